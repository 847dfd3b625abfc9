import itertools
import json
import sqlite3
import unicodedata
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sls as library
from benchmarks.planted_morphs import planted_language
from sls.constructs.builder import build
from sls.constructs.morphs.files import read_segmentation
from sls.constructs.morphs.graphemes import graphemes
from sls.constructs.morphs.kernels import analyse, spelled_bits
from sls.constructs.morphs.letters import encoded, string_at
from sls.constructs.morphs.revisions import first_guess
from sls.constructs.morphs.segmentation import STEM, Segmentation
from sls.loop.homeostat import Policy
from sls.settings import Settings

LANGUAGE = planted_language(1)
WORDS = ["".join(word) for word in LANGUAGE.words]
METHODS = list(itertools.product(["guarded", "1965"], ["morph", "morphophonemic"]))


def settings(**own):
    return Settings.model_validate({"morphs": own})


def analysis_of(words, sweeps):
    alphabet, random = {}, np.random.default_rng(0)
    letters = encoded(words, alphabet)
    return first_guess(letters, tuple(alphabet), 0.3, random).reanalysed(sweeps, random)


@pytest.fixture(scope="module")
def found():
    return library.morphs(WORDS)


@given(st.lists(st.text("abc", min_size=1, max_size=7), min_size=1, max_size=6))
def test_just_the_recurrent_strings_are_numbered(words):
    letters, numbers = encoded(words, {}), {}
    spans = [
        (w, at + j, j - i, w[i:j])
        for w, at in zip(words, letters.starts, strict=False)
        for j in range(len(w) + 1)
        for i in range(j)
    ]
    counts = Counter(span[3] for span in spans)
    for _, end, length, text in spans:
        number = string_at(letters, np.array([end]), np.array([length]))[0]
        assert (number > 0) == (counts[text] > 1)
        assert not number or numbers.setdefault(number, text) == text
    assert len(numbers) == sum(count > 1 for count in counts.values())


def test_the_best_analysis_is_that_of_brute_force():
    words = [word for word in WORDS[:300] if len(word) <= 6]
    analysis = analysis_of(words, 2)
    letters, model, classes = analysis.letters, analysis.model(), analysis.classes.copy()
    analyse(letters, model, classes, np.full(len(words), -1.0), False)

    def emission(begin, end, kind):
        span = np.array([begin]), np.array([end])
        count = model.counts[string_at(letters, span[1], span[1] - span[0])[0], kind]
        spelled = 2 ** -spelled_bits(letters, model.spelling, *span, np.array([kind]))[0]
        return max(count - model.discount[kind], 0) * model.repeat[kind] + model.novelty[kind] * spelled

    def probability(begin, marks):
        cuts = [at for at, kind in enumerate(marks) if kind >= 0]
        kinds = [marks[at] for at in cuts]
        order = np.prod([model.transitions[pair] for pair in itertools.pairwise([3, *kinds, 3])])
        spans = zip(itertools.pairwise([*cuts, len(marks)]), kinds, strict=True)
        return order and order * np.prod([emission(begin + i, begin + j, kind) for (i, j), kind in spans])

    for word, begin in list(zip(words, letters.starts, strict=False))[:6]:
        every = itertools.product(range(3), *[range(-1, 3)] * (len(word) - 1))
        best = max(probability(begin, marks) for marks in every)
        assert probability(begin, classes[begin : begin + len(word)].tolist()) == pytest.approx(best)


def test_constructs_shrink_as_well_as_grow():
    stems = list(dict.fromkeys(word[0] for word in LANGUAGE.words))[:40]
    endings = [["NI"], ["KA"], ["NI", "KA"], ["KA", "NI"], ["ZU", "LO"]]
    words = [[stem, *ending] for stem in stems[2:] for ending in endings] + [[s, "NIKA"] for s in stems[:2]]
    marks = [[STEM + bool(at)] + [-1] * (len(morph) - 1) for word in words for at, morph in enumerate(word)]
    alphabet = {}
    letters = encoded(["".join(word) for word in words], alphabet)
    analysis = Segmentation(letters, tuple(alphabet), np.concatenate(marks).astype(np.int8), (0, 1, 2))
    built, steps = build(analysis, Policy(), 1)
    kept = {verdict.proposal.summary for verdict in steps[1].verdicts if verdict.kept}
    assert {"combine ZU and LO into ZULO", "divide NIKA into NI and KA"} <= kept
    assert built.description_bits < analysis.description_bits


def test_planted_morphs_and_allomorphs_are_found(found):
    assert library.boundary_score(LANGUAGE.words, found.segmentation).f1 > 90
    assert library.allomorph_score(LANGUAGE.morphemes, [one.allomorphs for one in found.morphemes]).f1 > 80
    bits = [step.description_bits for step in found.steps]
    assert bits == sorted(bits, reverse=True) and bits[-1] < bits[0]


def test_harmonic_vowels_are_one_morphophoneme():
    found = library.morphs(WORDS, settings(approach="morphophonemic"))
    assert any({"a", "e"} <= set(phonemes) for phonemes in found.morphophonemes)
    assert library.allomorph_score(LANGUAGE.morphemes, [one.allomorphs for one in found.morphemes]).f1 > 60


def test_the_1965_control_combines_until_entropy_falls_and_then_divides():
    found = library.morphs(WORDS[:800], settings(control="1965"))
    *rising, fallen, _ = [step.entropy for step in found.steps]
    assert rising == sorted(rising) and fallen < rising[-1]
    assert [step.verdicts[0].proposal.operation for step in found.steps[-2:]] == ["combination", "division"]
    assert any(len(morpheme.allomorphs) > 1 for morpheme in found.morphemes)


def test_a_lexicon_segments_new_words_whatever_comes_with_them():
    lexicon = library.morphs(WORDS[200:]).lexicon
    together = lexicon.segment([*WORDS[:200], "ЖЖ"])
    assert library.boundary_score(LANGUAGE.words[:200], together).f1 > 90
    assert all(lexicon.segment([word])[word] == together[word] for word in WORDS[:5])


def test_the_order_of_the_words_does_not_count(found):
    assert library.morphs(WORDS[::-1] + WORDS[:9]).segmentation == found.segmentation


@pytest.mark.parametrize(("control", "approach"), METHODS)
@pytest.mark.parametrize("words", [["a"], ["ab", "Ab", "ab c"], ["x" * 3000], ["=1+1", "<b>", "'; --", "İi"]])
def test_the_morphs_join_back_into_any_word(words, control, approach):
    found = library.morphs(words, settings(control=control, approach=approach))
    assert ["".join(found.segmentation[word]) for word in words] == [word.replace(" ", "") for word in words]


def test_no_cut_falls_inside_a_grapheme():
    assert graphemes("ɔ́kɔ̀t͡ʃʰaː") == ["ɔ́", "k", "ɔ̀", "t͡ʃʰ", "aː"]
    words = [word.replace("a", "ɔ́").replace("e", "ɔ̀").replace("z", "ch") for word in WORDS[:1500]]
    for control in ("guarded", "1965"):
        found = library.morphs(words, settings(control=control, digraphs=["ch"], cycles=2))
        firsts = {morph[0] for morphs in found.segmentation.values() for morph in morphs}
        assert "h" not in firsts and not any(map(unicodedata.combining, firsts))


def test_scores():
    gold, predicted = [("un", "do", "ing"), ("cat",)], {"undoing": ("un", "doing"), "cat": ("c", "at")}
    assert library.boundary_score(gold, predicted) == (1, 2, 2)
    assert library.token_score(gold, predicted) == (1, 4, 4)
    overcut = library.boundary_score([("owl", "s")], {"owls": ("o", "wl", "s")})
    assert (overcut.precision, overcut.recall) == (50, 100)
    assert library.allomorph_score([{"a", "e", "i"}], [{"a", "e"}, {"i", "o"}]).f1 == 40


def test_the_command_saves_exports_and_records(sls):
    Path("words.tok").write_text("\n".join(WORDS[:1500]), "utf-8")
    files = "--out", "m.tsv", "--save", "m.json", "--export", "m.lark", "--morphemes", "morphemes.tsv"
    assert sls("morphs", "--text", "words.tok", *files).status == 0
    assert ["".join(morphs) for morphs in read_segmentation("m.tsv")] == WORDS[:1500]
    assert sls("morphs", "--text", "words.tok", "--lexicon", "m.json").out == Path("m.tsv").read_text("utf-8")
    Path("two.tok").write_text(f"{WORDS[0]}\n\n{WORDS[1]} {WORDS[1600]}\n", "utf-8")
    lines = sls("morphs", "--text", "two.tok", "--lexicon", "m.json", "--lines", "--json").records
    assert [line["line"] for line in lines] == [1, 3]
    parsed = sls("parse", "--grammar", "m.lark", "--text", "two.tok", "--json", "--no-guess", "--morphs")
    assert all("stem" in record["trees"][0]["tree"] for record in parsed.records)
    assert "Allomorphs" in sls("report").out
    assert sqlite3.connect("ims.sqlite").execute("select count(*) from concatenation").fetchone()[0] > 10


def test_mistakes_get_one_line(sls):
    Path("words.tok").write_text("cats dogs")
    Path("mine.tsv").write_text("precious")
    Path("long.tok").write_text("a" * 100_001)
    assert sls("morphs", "--text", "words.tok", "--save", "m.json").status == 0
    Path("bad.json").write_text(json.dumps(json.loads(Path("m.json").read_text()) | {"roles": [1]}))
    for arguments in (
        ["--out", "mine.tsv"],
        ["--lexicon", "bad.json"],
        ["--lexicon", "mine.tsv"],
        ["long.tok"],
    ):
        outcome = sls("morphs", "--text", "words.tok", *arguments)
        assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert Path("mine.tsv").read_text() == "precious"


def test_words_are_found_in_unspaced_speech(corpora):
    gold = read_segmentation(corpora / "segmentation/br-phono.txt")
    assert library.token_score(gold, library.morphs(map("".join, gold)).segmentation).f1 > 60
