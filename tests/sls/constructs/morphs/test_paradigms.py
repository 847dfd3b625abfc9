from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

import lrs
import sls as library
from benchmarks.known_words import words_and_gold
from benchmarks.morphs import accepted
from benchmarks.planted_morphs import planted_language, planted_paradigms
from sls.constructs.morphs.paradigms.classes import inflections
from sls.constructs.morphs.paradigms.slots import slots_of, steps_of


@pytest.mark.parametrize("slots", [1, 3])
def test_the_grammar_takes_unseen_forms_and_refuses_wrong_ones(slots):
    language = planted_paradigms(0, slots)
    grammar = library.morphs(language.seen).lexicon.grammar()
    assert accepted(grammar, language.seen) == 100
    assert accepted(grammar, language.unseen[::7]) > 90 and accepted(grammar, language.wrong[::3]) < 10


def test_adjectives_do_not_make_one_class_of_two_declensions():
    random = np.random.default_rng(0)
    kinds = np.array([[1] * 6 + [0] * 5, [0] * 5 + [1] * 6, [1] * 11])[np.arange(1500) % 3]
    seen = kinds * (random.random(kinds.shape) < random.uniform(0.1, 0.7, (1500, 1)))
    found = inflections(sparse.csr_array(seen.astype(float)), np.zeros((1500, 0), int), random)
    assert sorted(one.affixes.tolist() for one in found) == [[0, 1, 2, 3, 4, 5], [5, 6, 7, 8, 9, 10]]
    assert (np.intersect1d(*(one.stems for one in found)) % 3 == 2).mean() > 0.95


def test_a_stem_of_one_form_is_filed_by_its_shape_or_not_at_all():
    seen = np.array([[1, 1, 1, 0, 0], [1, 0, 0, 1, 1]] * 40 + [[1, 0, 0, 0, 0]] * 3, float)
    shapes = np.array([[0], [1]] * 41 + [[2]])
    found = inflections(sparse.csr_array(seen), shapes, np.random.default_rng(0))
    assert {(*one.affixes, *one.stems[one.stems >= 80]) for one in found} == {(0, 1, 2, 80), (0, 3, 4, 81)}


def test_slots_keep_their_order_though_some_are_empty():
    endings = Counter({("ler", "im", "de"): 5, ("ler", "in"): 4, ("de",): 9, ("im", "e"): 3, ("e", "ler"): 1})
    assert slots_of(endings) == [["ler"], ["im", "in"], ["de", "e"]]


def test_morphs_that_are_spelled_alike_are_kept_apart():
    steps = steps_of(
        Counter({("or",): 30, ("at", "or", "um"): 30, ("is", "que"): 1, ("is",): 3, ("at", "is"): 2})
    )
    assert (("at", "or"), "um", ("um",)) in steps and (("", "or"), "um", ("um",)) not in steps
    assert (("at",), "is", ("is",)) in steps and (("is",), "que", ("que",)) in steps


def test_allomorphs_have_conditions_and_examples_and_harmony_is_kept(sls):
    language = planted_language(1)
    Path("words.tok").write_text("\n".join(map("".join, language.words)), "utf-8")
    files = "--morphemes", "morphemes.tsv", "--paradigms", "tables.tsv", "--export", "m.lark"
    assert sls("morphs", "--text", "words.tok", *files).status == 0
    rows = [line.split("\t") for line in Path("morphemes.tsv").read_text("utf-8").splitlines()]
    harmonic = [row for row in rows if row[0] == "suffix" and row[1].count(" ") == 1 and "vowel" in row[3]]
    assert harmonic
    for _, morphs, _, conditions, examples in harmonic:
        assert {
            frozenset(one.partition("vowel")[2].split()) <= set("auo") for one in conditions.split("; ")
        } == {True, False}
        assert all(morph in word for morph, word in zip(morphs.split(), examples.split(), strict=True))
    kinds = {line.split("\t")[1] for line in Path("tables.tsv").read_text("utf-8").splitlines()}
    assert {"endings", "slot 1", "slot 2", "stems", "example"} <= kinds
    grammar, swapped = lrs.read_grammar("m.lark"), str.maketrans("aeui", "eaiu")
    wrong = {stem + end.translate(swapped) for stem, end, *_ in filter(lambda w: len(w) == 2, language.words)}
    assert accepted(grammar, sorted(wrong - {*map("".join, language.words)})) < 10
    new = lrs.Parser(grammar).parse(["zazazan" + language.words[0][-1]], morphs=True)
    assert lrs.to_brackets(new.tree).count(" zazazan)") == 1


def test_prefixes_of_one_letter_are_found(corpora):
    words, gold = words_and_gold(corpora, "tsez")
    found = library.morphs(words)
    prefixed = [word for word, morphs in gold.items() if morphs[0] in ("b", "r", "y")]
    assert np.mean([len(found.segmentation[word][0]) == 1 for word in prefixed]) > 0.8
    assert {prefix for prefix, _ in found.lexicon.paradigms[0].bases} == {"", "b", "r", "y"}


def test_the_declensions_of_cicero(corpora):
    lexicon = library.morphs(lrs.read_sentences(corpora / "cicero/cicero.txt")).lexicon
    classes = [{"".join(ending) for ending, _ in one.endings.most_common(12)} for one in lexicon.paradigms]
    signs = [{"ae", "am", "arum"}, {"us", "os", "orum"}, {"em", "ibus"}, {"are", "avit"}]
    for sign in signs:
        others = set().union(*signs) - sign
        assert any(sign <= endings and endings.isdisjoint(others - {"us"}) for endings in classes)
    assert accepted(lexicon.grammar(), ["consulorum", "causibus", "dicorum"]) == 0


@pytest.mark.parametrize("control", ["guarded", "1965"])
@pytest.mark.parametrize("words", ["a", "1 2 .", 'owl owls "x\\ =1+1 İi cat cats dog dogs', "我們 我 們的"])
def test_any_words_are_exported(sls, words, control):
    Path("words.tok").write_text(words, "utf-8")
    files = "--export", "m.lark", "--paradigms", "tables.tsv"
    assert sls("morphs", "--text", "words.tok", "--control", control, *files).status == 0
    assert accepted(lrs.read_grammar("m.lark"), words.split()) == 100
