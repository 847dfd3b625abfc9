import pytest

import sls
from benchmarks.damage import damaged, language, text
from lrs import Analyst, Corpus, Parser
from lrs.formats import grammar_from_text, grammar_to_text, read_grammar
from lrs.grammar import Word, spell_rule
from lrs.text import read_sentences
from lrs.text.sentence import Sentence
from sls.bench.bundled import BUNDLED
from sls.loop.slices import sample, slices
from sls.settings import Settings
from tests.grammars import OWLS, grammar

NO_PP = grammar(
    "s -> np vp 1\nvp -> v np 1\npp -> p np 1\nnp -> owls 1 | mice 1 | barns 1\nv -> hunt 1\np -> in 1"
)


def learn(start, sentences, workers=1, **cycle):
    return sls.cycle(start, sentences, Settings(workers=workers, cycle=cycle)).grammar


def shortfall(learned, true):
    """Coverage, and the bits a word by which a grammar falls short of the true one, on fresh text."""
    test = Corpus(text(true, 1000, seed=99))
    ours, best = (Analyst(1).score(Parser(each), test) for each in (learned, true))
    return ours.coverage, ours.bits_per_word - best.bits_per_word


def rules(value):
    return {spell_rule(rule.left, rule.right) for rule in value.rules}


@pytest.mark.parametrize(
    ("name", "damage", "bits"),
    [
        ("sov", "deleted", 0.05),
        ("svo", "merged", 0.05),
        ("ovs", "all three", 0.05),
        ("vso", "word classes", 0.15),
    ],
)
def test_a_damaged_grammar_is_repaired(name, damage, bits):
    true = language(name)
    learned = learn(damaged(true, damage, seed=5), text(true, 3000, seed=5))
    coverage, gap = shortfall(grammar_from_text(grammar_to_text(learned, "lark"), "lark", "learned"), true)
    assert coverage >= 0.99
    assert gap < bits


@pytest.mark.parametrize("damage", ["none", "duplicated"])
def test_the_true_rules_are_all_that_is_left(damage):
    true = language("svo")
    assert rules(learn(damaged(true, damage, seed=5), text(true, 2000, seed=5))) == rules(true)


def test_agreement_takes_the_latent_split():
    words = "a -> x 1 | y 1 | z 1 | w 1\nb -> p 1 | q 1 | r 1 | t 1"
    true = grammar("s -> a b 1 | c d 1\na -> x 1 | y 1\nc -> z 1 | w 1\nb -> p 1 | q 1\nd -> r 1 | t 1")
    start = grammar(f"s -> a b 1\n{words}")
    true, start = (
        grammar_from_text(
            grammar_to_text(each, "pcfg") + "top -> s [0.4] | s top [0.6]\n%start top\n", "pcfg", "g"
        )
        for each in (true, start)
    )
    sentences = text(true, 1500, seed=1)
    assert shortfall(learn(start, sentences, operations=("specialization",)), true)[1] > 0.4
    assert shortfall(learn(start, sentences, operations=("latent",)), true)[1] < 0.05


def test_a_bare_lexicon_gets_a_start_class():
    lexicon = grammar("np -> owls 1 | mice 1 | barns 1\nv -> hunt 1\np -> in 1")
    assert shortfall(learn(lexicon, text(OWLS, 1000, seed=1)), OWLS)[0] > 0.99


def test_a_frequent_unknown_word_is_listed():
    true = grammar("s -> np v np 1 | s and s 0.5\nnp -> owls 1 | mice 1 | voles 1\nv -> hunt 1")
    start = grammar("s -> np v np 1 | s and s 0.5\nnp -> owls 1 | mice 1\nv -> hunt 1")
    assert rules(learn(start, text(true, 300, seed=1))) == rules(true)


def test_operations_and_vetoes_are_obeyed():
    sentences = text(OWLS, 500, seed=1)
    assert rules(learn(NO_PP, sentences, operations=())) == rules(NO_PP)
    start = grammar(
        "s -> np v np 1\nnp -> n 1\npp -> p np 1\nn -> owls 1 | mice 1 | barns 1\nv -> hunt 1\np -> in 1"
    )
    only = {"operations": ("generation",)}
    assert "np -> np pp" in rules(learn(start, sentences, **only))
    assert "np -> np pp" not in rules(learn(start, sentences, **only, veto=("add np -> np pp",)))


def test_the_published_control_runs_unguarded_and_stops():
    true = language("vso")
    learned = learn(true, text(true, 300, seed=1), control="1965")
    assert any(entry.name.startswith("phrase_") for entry in learned.classes)


def test_the_held_out_slice_decides_nothing():
    sentences = text(language("svo"), 800, seed=2)
    start, parts = damaged(language("svo"), "deleted", seed=2), slices(sentences)
    without = [sentence for sentence in sentences if sentence not in parts.held_out]
    assert len(without) < len(sentences)
    assert learn(start, without, cycles=2) == learn(start, sentences, workers=2, cycles=2)


@pytest.mark.limit("Words on which a change")
def test_a_long_text_is_tried_on_a_sample_and_weighed_whole():
    true = language("svo")
    sentences = text(true, 4000, seed=3)
    assert 2500 < sum(len(sentence.tokens) for sentence in sample(sentences, 3000)) < 3500
    assert shortfall(learn(damaged(true, "none", 3), sentences, sample=3000), true)[1] < 0.02


@pytest.mark.parametrize("words", ["owls hunt mice", "voles", "in in in"])
def test_one_sentence_changes_no_rule(words):
    assert rules(learn(OWLS, [Sentence(tuple(words.split()))])) == rules(OWLS)


def test_six_paragraphs_lose_no_rule_or_word():
    english = read_grammar(BUNDLED / "english.lark")
    learned = learn(english, list(read_sentences(BUNDLED / "six-paragraphs.txt")))
    assert rules(learned) >= rules(english)
    assert len(learned.classes) == len(english.classes)
    assert all(isinstance(rule.right[0], Word) for rule in learned.rules if not rule.given)
    assert min(rule.probability / rule.given for rule in learned.rules if rule.given) > 0.02
