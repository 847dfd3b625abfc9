import itertools
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import sls as library
from benchmarks.planted_morphs import planted_language
from sls.constructs.morphs.knowledge import Analysis, knowledge_of, surface
from sls.constructs.morphs.known.conventions import posteriors
from sls.constructs.morphs.known.features import spans_of
from sls.constructs.morphs.letters import encoded
from sls.errors import SlsError

WORDS = planted_language(1).words[:1500]
TOOLBOX = "\\ref 1\n"
TOOLBOX += "\\t Kediler uyudu, evde.\n\\m kedi-ler uyu-du ev-de\n\\g cat-PL sleep-PST house-LOC\n\\l x\n\n"
FLEX = """<?xml version="1.0" encoding="utf-8"?>
<document version="2"><interlinear-text><paragraphs><paragraph><phrases><phrase><words>
<word><item type="txt" lang="tr">kediler</item><morphemes>
  <morph type="stem"><item type="txt" lang="tr">kedi</item><item type="gls" lang="de">Katze</item></morph>
  <morph type="suffix"><item type="txt" lang="tr">-ler</item><item type="gls" lang="de">PL</item></morph>
</morphemes></word>
<word><item type="txt" lang="tr">Kediler</item><item type="pos" lang="de">n</item></word>
<word><item type="punct" lang="tr">&lt;</item></word>
</words><item type="gls" lang="de">Katzen</item></phrase></phrases></paragraph></paragraphs>
</interlinear-text></document>"""


def test_the_posteriors_are_those_of_brute_force():
    spans = spans_of(encoded(["abcde"], {}), np.array([0]))
    scores = np.random.default_rng(0).normal(size=len(spans.ends))
    every = [spans.morphs(np.array([True, *cuts])) for cuts in itertools.product([False, True], repeat=4)]
    weights = np.exp(np.array(every) @ scores)
    found, total = posteriors(spans, scores)
    assert total == pytest.approx(np.log(weights.sum()))
    assert found == pytest.approx(weights @ np.array(every) / weights.sum())


def test_the_users_convention_is_learned_and_their_cuts_are_kept():
    theirs = [(stem, "".join(rest)) if rest else (stem,) for stem, *rest in WORDS]
    text, known = ["".join(word) for word in WORDS], [*theirs[:100], ("zz", "z", "zzz")]
    alone, taught = library.morphs(text), library.morphs(text, known=known)
    before, after = (library.boundary_score(theirs[100:], one.segmentation).f1 for one in (alone, taught))
    assert after > max(before + 8, 90)
    assert list(taught.lexicon.segment(map("".join, known)).values()) == known
    assert list(taught.segmentation) == text


@pytest.mark.parametrize(
    ("word", "morphs", "pieces"),
    [
        ("cities", ["city", "s"], ("citie", "s")),
        ("went", ["go", "PAST"], ()),
        ("Owls", ["owl", "s"], ("Owl", "s")),
    ],
)
def test_underlying_forms_are_found_in_the_word(word, morphs, pieces):
    assert surface(word, morphs) == pieces


def test_the_commonest_gloss_holds_and_a_null_morph_is_no_cut():
    owls, hunts = (
        Analysis("owls", ("owl", "s"), ("owl", "PL")),
        Analysis("hunts", ("hunt", "s"), ("hunt", "3")),
    )
    known = knowledge_of([hunts, owls, owls, Analysis("sheep", ("sheep", "∅"), ("sheep", "PL"))])
    assert known.glossed("cats", ["cat", "s"]).glosses == ("", "PL")
    assert known.glossed("hunts", ["hunts"]) == hunts
    assert known.cut("Sheep") == ("Sheep",)
    with pytest.raises(SlsError, match="list of its morphs"):
        knowledge_of(["owl s"])


@pytest.mark.parametrize(
    "text",
    [
        "kediler\tkedi ler\nuyudu\tuyu du\nevde\tev de\n",
        "\ufeffword,morphs\r\nkediler,kedi ler\r\nuyudu,uyu du\r\nevde,ev de\r\n",
        '"kediler"\t"kedi ler"\n"uyudu"\t"uyu du"\n"evde"\t"ev de"\n',
        "# Morfessor's\nkediler kedi ler, ke diler\nuyudu uyu du\nevde ev de\n",
        TOOLBOX,
        "\ufeff" + TOOLBOX.replace("\n", "\r\n"),
        "\\_sh v3.0 400 Text\n\n\\tx Kediler   uyudu   evde .\n\\mb kedi -ler uyu -du ev -de\n",
        "\\tx Kediler  uyudu   evde\n\\mb kedi ler uyu -du ev de\n",
        "\\t Kediler uyudu\nevde\n\\m kedi-ler uyu=du\nev-de\n",
    ],
)
def test_known_words_are_read_however_they_were_saved(tmp_path, text):
    (tmp_path / "known.txt").write_bytes(text.encode())
    found = knowledge_of(library.read_known(tmp_path / "known.txt").known)
    assert list(found.cuts.values()) == [("kedi", "ler"), ("uyu", "du"), ("ev", "de")]


@pytest.mark.parametrize("text", [TOOLBOX, "Kediler Kedi ler\nuyudu uyu du, uy udu\nevde ev de\n"])
def test_segments_markers_and_glosses_are_not_words(sls, text):
    Path("text.txt").write_text(text)
    assert sls("morphs", "--text", "text.txt").out == "Kediler\tKedi ler\nuyudu\tuyu du\nevde\tev de\n"


def test_toolbox_text_is_written_back_with_what_it_lacked(sls):
    odd = "\\t bir iki\n\\m b-ir-iki\n\n"
    Path("text.txt").write_text(TOOLBOX + odd + "\\t Evler, uyudu !\n\\l Houses slept.\n")
    Path("known.tsv").write_text("evler\tev ler\n")
    outcome = sls("morphs", "--text", "text.txt", "--known", "known.tsv", "--interlinear", "new.txt")
    assert "not used, at line 7" in outcome.err
    added = "\\t Evler, uyudu !\n\\m Ev-ler uyu-du !\n\\g house-PL sleep-PST !\n\\l Houses slept.\n"
    assert Path("new.txt").read_text() == TOOLBOX + odd + added


def test_flextext_is_written_back_with_guesses_that_are_not_read_as_known(sls):
    Path("text.flextext").write_text(FLEX)
    assert sls("morphs", "--text", "text.flextext", "--interlinear", "new.flextext").status == 0
    document = ElementTree.parse("new.flextext")
    guess = document.find(".//morphemes[@analysisStatus='guess']")
    assert [(item.get("lang"), item.text) for item in guess.iterfind(".//item[@type='gls']")] == [
        ("de", "Katze"),
        ("de", "PL"),
    ]
    assert {"Katzen", "n", "<"} <= {item.text for item in document.iter("item")}
    assert library.read_known("new.flextext").known == library.read_known("text.flextext").known


def test_a_saved_lexicon_glosses_plain_text(sls):
    Path("known.txt").write_text(TOOLBOX)
    Path("new.tok").write_text("kediler evde\n")
    assert sls("morphs", "--known", "known.txt", "--save", "m.json").status == 0
    for name in ("new.txt", "new.flextext"):
        assert sls("morphs", "--text", "new.tok", "--lexicon", "m.json", "--interlinear", name).status == 0
        assert "LOC" in Path(name).read_text()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tsv", "owls\nhunt\n", "no word of it is cut"),
        ("a.txt", "\\t owls hunt\n", "no word of it is cut"),
        ("a.tsv", "owls\towl s\nwent\tgo ed\n", "a.tsv:2: expected"),
        ("a.flextext", FLEX[:200], "not well-formed"),
    ],
)
def test_a_mistake_in_known_words_is_named(sls, name, text, cause):
    Path(name).write_text(text)
    outcome = sls("morphs", "--known", name)
    assert outcome.status == 2 and cause in outcome.err
