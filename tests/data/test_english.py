import pytest

import lrs
from benchmarks.english import shuffled
from lrs.trees.tree import leaves
from sls.bench.bundled import BUNDLED


@pytest.fixture(scope="module")
def parser():
    return lrs.Parser(lrs.read_grammar(BUNDLED / "english.lark"), guess=False, fallbacks=True)


def coverage(parser, sentences):
    parsed = [bool(analysis.trees) for analysis in parser.parse_all(sentences, totals=False, workers=1)]
    return sum(parsed) / len(parsed)


def phrases(tree):
    below = [child for child in tree.children if not isinstance(child, str)]
    return {(tree.label, " ".join(leaves(tree)))}.union(*map(phrases, below))


def test_it_is_broad_and_needs_no_rescaling(parser):
    assert sum(not entry.inline for entry in parser.grammar.classes) > 200
    assert not parser.grammar.notices


@pytest.mark.parametrize(("name", "least"), [("sample.txt", 0.95), ("six-paragraphs.txt", 1)])
def test_the_bundled_texts_parse(parser, name, least):
    assert coverage(parser, lrs.read_sentences(BUNDLED / name)) >= least


def test_the_1965_text_parses(parser, corpora):
    assert coverage(parser, lrs.read_sentences(corpora / "six-paragraphs" / "english.txt")) == 1


def test_it_parses_treebank_sentences_and_refuses_most_of_them_shuffled(parser, corpora):
    sentences = [s for s in lrs.read_sentences(corpora / "masc" / "train.mrg") if len(s.tokens) <= 25][::3]
    assert coverage(parser, sentences) > 0.9
    assert coverage(parser, shuffled(sentences)) < 0.35


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("The cities that we visited were small.", ("subject_pl", "The cities that we visited")),
        ("She said that the plan had failed.", ("that_clause", "that the plan had failed")),
        ("He stopped the carriage in order to rest.", ("adverbial_clause", "in order to rest")),
        ("Why didn't the zorbs frobnicate it?", ("vp_base", "frobnicate it")),
        ("What it is, one cannot say.", ("vp_modal", "can not say")),
    ],
)
def test_trees_are_sensible(parser, sentence, phrase):
    assert phrase in phrases(parser.parse(sentence).tree)


@pytest.mark.parametrize("sentence", ["They is happy.", "He are happy.", "She have eaten.", "We has eaten."])
def test_subject_and_verb_agree(parser, sentence):
    assert not parser.parse(sentence).trees
