import pytest

from lrs.text import read_sentences
from lrs.trees.brackets import from_brackets
from lrs.trees.f_score import Agreement
from lrs.trees.scores import labelled_score, right_branching, unlabelled_score

GOLD = from_brackets("(TOP (S (NP (DT the) (N owl)) (VP (V hunts) (NP (N mice))) (. .)))")


def test_the_root_and_the_tags_do_not_count():
    assert labelled_score([GOLD], [GOLD]) == Agreement(4, 4, 4)
    retagged = from_brackets("(start (s (np (X the) (X owl)) (vp (X hunts) (np (X mice))) (X .)))")
    assert labelled_score([GOLD], [retagged]) == Agreement(4, 4, 4)


def test_punctuation_counts_in_the_labelled_score_alone():
    moved = from_brackets("(TOP (S (NP (DT the) (N owl)) (VP (V hunts) (NP (N mice)) (. .))))")
    assert labelled_score([GOLD], [moved]) == Agreement(3, 4, 4)
    assert unlabelled_score([GOLD], [moved]) == Agreement(2, 2, 2)


def test_x_over_x_counts_once():
    doubled = from_brackets("(TOP (S (NP (NP (DT the) (N owl))) (VP (V hunts) (NP (N mice))) (. .)))")
    assert labelled_score([GOLD], [doubled]).f1 == 100


def test_a_sentence_with_no_parse_keeps_its_gold_brackets():
    score = labelled_score([GOLD, GOLD], [GOLD, None])
    assert (score.precision, score.recall, score.f1) == (100, 50, pytest.approx(200 / 3))


def test_leaves_may_be_morphs_or_runs_of_tokens():
    other = from_brackets("(TOP (S (NP the-SP-owl) (VP (V (STEM hunt) s) (NP (N mice))) (. .)))")
    assert labelled_score([GOLD], [other]) == Agreement(3, 4, 4)


def test_the_right_branching_baseline(corpora):
    sentences = list(read_sentences(corpora / "masc" / "dev.mrg"))
    score = unlabelled_score((s.tree for s in sentences), (right_branching(s.tokens) for s in sentences))
    assert round(score.f1, 1) == 37.4
