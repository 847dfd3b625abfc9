import math
from collections import Counter
from functools import partial

import pytest

import sls as library
from ims import Store
from lrs import Parser, RefinedParser
from lrs.grammar import Word
from lrs.requests import AddRule, SplitClass, apply
from lrs.text import read_sentences
from lrs.text.sentence import Sentence
from lrs.trees.brackets import from_brackets, to_brackets
from lrs.trees.tree import leaves
from sls.errors import SlsError
from sls.levels.trees.level import TreeLevel, treebank_grammar
from sls.levels.trees.shapes import Shapes
from sls.loop.slices import slices
from sls.settings import Settings
from tests.grammars import OWLS
from tests.treebanks import planted_treebank, tree_probability

BANK = planted_treebank(600)
PLAIN = {"shapes": False}


def run(sentences=BANK, grammar=None, cycles=6, trees=PLAIN, dev=None, **cycle):
    settings = Settings(cycle={"cycles": cycles, **cycle}, trees=trees)
    return library.cycle(grammar, None, settings, trees=sentences, dev=dev)


def kept(learned):
    return [change for stage in learned.history.stages for change in stage.kept.values()]


def preference(grammar, good, bad):
    parser = Parser(grammar)
    return parser.parse(good.split()).log2_prob - parser.parse(bad.split()).log2_prob


def sentences_of(*texts):
    return [Sentence(tuple(leaves(tree)), tree=tree) for tree in map(from_brackets, texts)]


def test_the_first_grammar_has_the_relative_frequencies_of_all_the_trees():
    grammar = treebank_grammar(BANK, Settings(trees=PLAIN))
    pronouns = Counter(
        token for sentence in BANK for token in sentence.tokens if token in {"she", "her", "they", "them"}
    )
    found = {rule.right[0].text: rule.probability for rule in grammar.rules_of["PRP"]}
    assert found == pytest.approx(
        {word: count / pronouns.total() for word, count in pronouns.items()}, rel=1e-4
    )
    assert all(tree_probability(grammar, sentence.tree) > 0 for sentence in BANK[:50])


def test_specialization_tells_subjects_from_objects_but_cannot_see_below_a_node():
    learned = run(operations=["specialization"])
    grammar = learned.grammar
    assert {proposal.operation for proposal in kept(learned)} == {"specialization"}
    assert learned.history.records()[-1]["bits_per_word"] < learned.history.records()[0]["bits_per_word"]
    assert preference(grammar, "she sees her .", "her sees she .") > 5
    assert abs(preference(grammar, "the owl of her sees her .", "the owl near her sees her .")) < 1


def test_the_latent_split_finds_what_lies_below_a_node():
    learned = run()
    grammar = learned.grammar
    assert learned.history.stages[-1].entry.stable and {"specialization", "latent"} <= {
        p.operation for p in kept(learned)
    }
    assert preference(grammar, "the owl of her sees her .", "the owl near her sees her .") > 3
    for rules in grammar.rules_of.values():
        assert math.fsum(rule.probability for rule in rules) == pytest.approx(1)
    assert len({rule.number for rule in grammar.rules}) == len(grammar.rules)
    assert len({entry.numeral for entry in grammar.classes}) == len(grammar.classes)
    dev = planted_treebank(50, seed=9)
    scores = [
        library.score_trees(dev, (a.tree for a in RefinedParser(g).parse_all(dev))).labelled.f1
        for g in (treebank_grammar(BANK), grammar)
    ]
    assert scores[0] < scores[1] > 95
    assert all(proposal.examples for proposal in kept(learned) if proposal.clump)


def test_the_reported_bits_are_those_of_the_written_grammar():
    """With a `dev` and no validation trees, the grammar is written from the training trees alone."""
    training, dev = slices(BANK, []).training, planted_treebank(15, seed=4)
    learned = run(training, cycles=1, trees={}, dev=dev, operations=["specialization"])
    bits = -sum(math.log2(tree_probability(learned.grammar, sentence.tree)) for sentence in dev)
    assert learned.history.records()[-1]["held_out_bits"] == pytest.approx(bits, rel=0.01)


def test_rules_keep_their_numbers():
    start, learned = (
        treebank_grammar(BANK),
        run(cycles=2, trees={"kept": 0.05}, operations=["latent"]).grammar,
    )
    before, after = ({(r.left, r.right): r.number for r in g.rules} for g in (start, learned))
    assert all(after[sides] == before[sides] for sides in before.keys() & after.keys())
    assert min(after[sides] for sides in after.keys() - before.keys()) > start.last_rule_number


def test_the_statistics_count_every_node():
    level = TreeLevel([BANK])
    for given in treebank_grammar(BANK), run(cycles=1, trees={}).grammar:
        grammar, [(statistics, text)] = level.trial(given).grammar, level.surveys(level.trial(given), 1)
        labels = [entry.label for entry in grammar.classes]
        clauses = sum(
            n
            for rule, n in zip(grammar.rules, statistics.rule_counts, strict=True)
            if labels[grammar.class_index[rule.left]] == "S"
        )
        assert clauses == len(text) == statistics.score.sentences
        assert statistics.application.counts.sum() == statistics.rule_counts.sum() - len(text)
        for row, column in zip(*statistics.application[:2], strict=True):
            place = grammar.places[row]
            assert grammar.rule(place.rule).right[place.position] == grammar.rules[column].left
        meetings = zip(*statistics.concatenation[:3], strict=True)
        assert sum(
            n for first, second, n in meetings if (labels[first], labels[second]) == ("VP", ".")
        ) == len(text)
        together = {
            (labels[first], labels[second]) for first, second in zip(*statistics.coincidence[:2], strict=True)
        }
        assert {("NP", "PRP"), ("PRP", "NP"), ("TOP", "S")} <= together and ("NP", "VP") not in together


def test_protection_vetoes_and_the_choice_of_operations():
    learned = run(protect=["N", 'V -> "see"'], veto=["split S"], operations=["latent"])
    labels = Counter(entry.label for entry in learned.grammar.classes)
    assert labels["N"] == labels["V"] == labels["S"] == 1 < labels["NP"]
    unchanged = run(operations=[])
    assert unchanged.history.stages[-1].entry.stable and len(unchanged.grammar.classes) == len(
        treebank_grammar(BANK, Settings(trees=PLAIN)).classes
    )


def test_the_published_control_refuses_nothing_and_has_no_latent_split(corpora):
    learned = run(list(read_sentences(corpora / "masc" / "train.mrg")), control="1965", cycles=1)
    verdicts = [change for stage in learned.history.stages for change in stage.changes.values()]
    assert verdicts and all(verdict.kept and verdict.operation != "latent" for verdict in verdicts)


def test_duplicate_subclasses_are_merged():
    start = treebank_grammar(BANK, Settings(trees=PLAIN))
    uses = [rule for rule in start.rules if "JJ" in rule.right]
    copies = [
        AddRule(r.left, tuple("JJ_2" if s == "JJ" else s for s in r.right), r.probability / 2) for r in uses
    ]
    learned = run(
        grammar=apply(start, [SplitClass("JJ", "JJ_2", ()), *copies]),
        operations=["identification", "generalization"],
    )
    assert [proposal.key for proposal in kept(learned)] == ["merge JJ JJ_2"]


def test_a_rule_of_the_users_outlives_a_cycle_and_new_trees_are_taken_in():
    first = run(cycles=1)
    edited = apply(first.grammar, [AddRule("IN", (Word("beyond"),), 0.1, given=0.1)])
    new = sentences_of("(TOP (S (INTJ (UH alas)) (NP (PRP she)) (VP (V sleeps))))")
    second = run(BANK + new, edited, cycles=1)
    assert (Word("beyond"),) in [rule.right for rule in second.grammar.rules_of["IN"]]
    assert tree_probability(second.grammar, new[0].tree) > 0


def test_pruning_by_probability_makes_the_grammar_smaller():
    small, large = (run(cycles=2, trees={"least_count": least}).grammar for least in (5, 0))
    assert len(small.rules) < len(large.rules)
    assert all(tree_probability(small, sentence.tree) > 0 for sentence in BANK[:5])


@pytest.mark.parametrize(
    "texts",
    [
        ["(S a)"],
        ["(S (NP (PRP$ my) (, ,)) (VP (V go)))", "(NP (N a) (N b) (N c))"],
        ["(S (NP the owl) hunts (S (NP mice) run))"] * 30,
    ],
)
def test_a_tiny_or_odd_treebank_is_all_learned(texts):
    sentences = sentences_of(*texts)
    parser = Parser(run(sentences, trees={}).grammar)
    for sentence, text in zip(sentences, texts, strict=True):
        assert text in to_brackets(parser.parse(sentence.tokens).tree)


def test_mistakes_are_named():
    with pytest.raises(SlsError, match="starts from s, but the trees from TOP"):
        run(grammar=OWLS)
    with pytest.raises(SlsError, match="needs bracketed trees"):
        treebank_grammar([Sentence(("a",))])


def test_a_shape_is_the_pattern_of_highest_priority_that_matches():
    from lrs.grammar.patterns import matches

    words = [
        stem + ending
        for stem in ["walk", "Talk", "ÉTÉ", "x-y", "p53", "çay"]
        for ending in ["", "ing", "ed", "s"]
    ]
    shapes = Shapes(words, fewest=2)
    assert shapes.of("singing").name == "word_ing"
    for word in [*words, "ing", "3.5", "%", "_", "Éa", "a b", "猫"]:
        matching = [shape for shape in shapes.all if matches(shape.pattern.regex, word)]
        assert matching[0] == shapes.of(word)
        assert all(shape.pattern.priority < matching[0].pattern.priority for shape in matching[1:])


def test_the_command_learns_from_a_treebank_as_published_and_resumes(sls, corpora, tmp_path):
    trees = corpora / "craft" / "as-published.tree"
    assert sls("cycle", "--trees", trees, "--cycles", 2, "--out", "whole.lark", "--store", "a.db").status == 0
    sls("cycle", "--trees", trees, "--cycles", 1, "--out", "half.lark")
    assert sls("cycle", "--resume", "--cycles", 2, "--out", "resumed.lark").status == 0
    assert (tmp_path / "whole.lark").read_bytes() == (tmp_path / "resumed.lark").read_bytes()
    (tmp_path / "a.tok").write_text("The mice were fed .\n")
    [record] = sls("parse", "--grammar", "whole.lark", "--text", "a.tok", "--json").records
    assert (
        record["pruned"] and record["parses"] >= 1 and record["trees"][0]["log2_prob"] <= record["log2_prob"]
    )
    assert (
        record["trees"][0]["tree"]
        == "(TOP (S (NP (DT The) (NNS mice)) (VP (VBD were) (VP (VBN fed))) (. .)))"
    )


def test_new_labels_and_new_subclasses_get_different_numerals():
    learned = run(grammar=treebank_grammar(sentences_of("(TOP (S (V go)))")), cycles=1)
    assert kept(learned)
    assert len({entry.numeral for entry in learned.grammar.classes}) == len(learned.grammar.classes)


def decided(learned):
    """What a run found in its cycles."""
    return [
        (record["grammar_bits"], record["entropy"], record["changes"]) for record in learned.history.records()
    ]


def test_the_held_out_trees_have_no_hand_in_any_cycle_and_the_last_grammar_has_their_words():
    odd = sentences_of(*(f"(TOP (Q (Z{n % 3} odd{n}) (NP (PRP she))))" for n in range(200)))
    others = slices(odd).held_out
    usual, learned = run(trees={}, cycles=3), run(BANK + others, trees={}, cycles=3)
    assert others and decided(usual) == decided(learned)
    assert all(tree_probability(learned.grammar, sentence.tree) > 0 for sentence in others)


@pytest.mark.parametrize("first", [0, 1])
def test_a_run_goes_on_from_the_grammar_before_its_completion(first):
    with Store() as store:
        library.cycle(None, None, Settings(cycle={"cycles": first}), trees=BANK, store=store)
        again = partial(library.cycle, None, None, Settings(cycle={"cycles": 2}), store=store, resume=True)
        rehearsed, resumed = again(dry_run=True), again()
    assert rehearsed.grammar == resumed.grammar
    whole = run(trees={}, cycles=2)
    assert [rule[1:4] for rule in resumed.grammar.rules] == [rule[1:4] for rule in whole.grammar.rules]
