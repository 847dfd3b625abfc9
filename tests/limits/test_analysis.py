"""Analysis, synthesis and transfer just past each limit, at its real size."""

import math
from itertools import islice

import pytest

import sls
from lrs import (
    Analyst,
    Corpus,
    LrsError,
    Parser,
    RefinedParser,
    Synthesizer,
    Translator,
    grammar_from_text,
    grammar_of,
    spelling_bits,
)
from lrs.analysis.parses import Analysis, Parse
from lrs.grammar import JOIN, Pattern, Word
from lrs.trees.tree import Tree
from tests.grammars import OWLS, grammar
from tests.lrs.transfer.test_transfer import language
from tests.treebanks import random_refinement

limit = pytest.mark.limit
CHAIN = grammar("s -> a s .5 | a .5")


def rules(*sides):
    return grammar_of((left, right, 1.0) for left, *right in sides)


@limit("Tokens in a sentence |")
def test_a_long_sentence_is_skipped_and_the_rest_go_on(sls):
    long, vast, short = Parser(CHAIN).parse_all([["a"] * 251, ["a"] * 10**6, ["a"] * 250])
    assert "limit is 250" in long.skipped and vast.skipped and short.parses == 1
    assert "5000" in sls("parse", "--longest", 5001).err


@limit("Items in one sentence")
def test_a_chart_that_is_too_large_is_given_up():
    sides = [("s", f"c{n}") for n in range(2000)] + [(f"c{n}", Word("a"), "t") for n in range(2000)]
    anywhere = "t", Word("a"), "s", Word("a"), Word("b")  # So that no neighbour rules a class out.
    parser = Parser(rules(*sides, ("t", Word("a"), "t"), ("t", Word("a")), anywhere))
    large, small = parser.parse_all([["a"] * 250, ["a"] * 3], workers=1)
    assert "more than 50,000,000 items" in large.skipped and small.parses == 2000


@limit("Nodes in the trees")
def test_a_tree_of_exponential_size_is_refused():
    doubling = [(f"e{n}", f"e{n + 1}", f"e{n + 1}") for n in range(30)]
    with pytest.raises(LrsError, match="20,000,000 nodes"):
        Parser(rules(("s", Word("a"), "e0"), *doubling, ("e30",))).parse("a")


@limit("Classes with unary rules")
def test_too_many_unary_rules_are_refused():
    with pytest.raises(LrsError, match="limited to 50,000,000"):
        Parser(rules(*((f"c{n}", f"c{n + 1}") for n in range(7100)), ("c7100", Word("a"))))


@limit("Classes, for the statistics", "Classes that take a guess")
def test_thousands_of_classes_parse_but_are_not_tallied_and_few_take_a_guess():
    parser = Parser(rules(("s", "c0", "c1"), *((f"c{n}", Word(f"w{n}")) for n in range(8000))))
    assert parser.parse("w0 w1").parses == 1
    assert len(parser.chart("zebra").spans()) == 500
    with pytest.raises(LrsError, match="at most 8,000 classes"):
        Analyst(1).statistics(parser, Corpus(["w0 w1"]))


@limit("Characters in a sentence that is cut again")
def test_a_long_sentence_keeps_its_tokens():
    parser = Parser(grammar_from_text('start: /[0-9]+/ ":" /[0-9]+/'), guess=False)
    assert [parser.parse("1:" + "2" * size).parses for size in (1998, 1999)] == [1, 0]


@limit("Characters in a token that", "Cuts tried")
def test_a_long_token_is_not_cut_and_one_of_too_many_cuts_is_refused():
    parser = Parser(rules(("w", Pattern("a+"), JOIN, Word("s"))), guess=False)
    assert [parser.parse(["a" * size + "s"]).parses for size in (63, 64)] == [1, 0]
    token = "".join(map(chr, range(0x4E00, 0x4E40)))
    with pytest.raises(LrsError, match="more than 500,000 ways"):
        Parser(rules(("w", Pattern(".+")), ("w", *["w", JOIN] * 19, "w"))).parse([token])


@limit("Time to match")
def test_a_slow_pattern_is_named():
    with pytest.raises(LrsError, match="takes more than 2 s"):
        Parser(rules(("s", Pattern(r"(a|aa)+\1b")))).parse(["a" * 80 + "bc"])


@limit("Cost of spelling")
def test_a_very_long_match_is_scored_as_a_bare_word():
    parser = Parser(rules(("s", Pattern("a+"))))
    short, long = (Analyst(1).score(parser, Corpus([["a" * size]])) for size in (110, 10_000))
    assert short.bits < 600 and long.bits == pytest.approx(spelling_bits("a" * 10_000), abs=20)


@limit("Rules applied in vain", "Search steps")
def test_lengths_that_never_come_end_the_search():
    with pytest.raises(LrsError, match="too rare"):
        next(Synthesizer(OWLS).sample(min_words=4, max_words=4))
    assert not list(Synthesizer(OWLS).most_probable(min_words=40, max_words=40))


@limit("Length of a generated")
def test_a_long_sentence_is_not_generated(sls):
    sampled = islice(Synthesizer(grammar("s -> a s .99 | a .01")).sample(), 500)
    assert 95 < max(len(sentence.tokens) for sentence in sampled) <= 100
    assert "10000" in sls("generate", "--max-words", 10_001).err


@limit("A word made up")
def test_a_pattern_that_no_short_word_fits_is_named():
    assert next(Synthesizer(rules(("s", Pattern("a{200}")))).sample()).tokens == ("a" * 200,)
    with pytest.raises(LrsError, match=r"a\{201\}"):
        next(Synthesizer(rules(("s", Pattern("a{201}")))).sample())


@limit("Source parses that")
def test_only_the_best_parses_are_transferred():
    kinds = "".join(f"\n| c{n}  // [{20 - n}]" for n in range(1, 17))
    words = "".join(f'\nc{n}: "a" "b"' for n in range(17))
    source = language(f"s: c0  // [20]{kinds}{words}", 'LAST: s(c16("a" "b"))')
    translator = Translator(source, language('s: "x" "y"', 'LAST: s("x" "y")'))
    assert [translator.translate("a b", best)[0].complete for best in (8, 9)] == [False, True]


@limit("A sentence to translate")
def test_a_long_sentence_is_translated_word_for_word():
    [[found]] = sls.translate([["dog"] * 251], "english", "german")
    assert not found.complete and found.text.count("Hund") == 251


@limit("Sememe substitutions")
@pytest.mark.parametrize(("others", "complete"), [(190, True), (210, False)])
def test_only_so_many_substitutions_are_tried(others, complete):
    words = " | ".join(f'"w{n}"' for n in range(others + 1))
    source = language(f's: n "v"\nn: "good" | {words}', 'S: s(n "v")\nG: "good"')
    target = language('s: "x" n\nn: "gut"', 'S: s("x" n)\nG: "gut"')
    sememe = [Tree("n", (word,)) for word in [*(f"w{n}" for n in range(others + 1)), "good"]]
    [[found]] = sls.translate([["w0", "v"]], source, target, sememes=[sememe])
    assert found.complete == complete


@limit("Trees for one sentence")
def test_coarse_to_fine_gives_a_thousand_trees():
    analysis = RefinedParser(random_refinement(0, 2), beam=60).parse(list("abcabcab"), best=10**9)
    assert analysis.parses > len(analysis.trees) == 1000


@limit("Tokens² × labels")
def test_coarse_to_fine_skips_what_is_too_large():
    parser = RefinedParser(random_refinement(0, 2), longest=5000)
    assert "50,000,000 items" in parser.parse(["a"] * 5000).skipped


@limit("Trees ranked by")
def test_a_semantic_grammar_promotes_no_tree_past_the_fiftieth():
    semantics = rules(("s", Word("s→'good")))
    parses = [Parse(Tree("s", (word,)), -math.inf) for word in [*map(str, range(50)), "good"]]
    for given, place in ((parses[1:], 0), (parses, 50)):
        [found] = sls.ranked([Analysis((), trees=tuple(given))], semantics, 60)
        assert found.trees[place].tree == parses[-1].tree
