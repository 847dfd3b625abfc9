import random
from pathlib import Path
from statistics import mean

import pytest

import lrs
import sls as library
from benchmarks.planted_morphs import planted_paradigms
from ims import Store
from interfaces.ims_lrs import load_text
from lrs import Sentence
from lrs.grammar import Word
from sls.levels.text.first.direction import direction_of
from sls.levels.text.level import TextLevel
from sls.loop.slices import slices
from sls.settings.reading import read_settings
from tests.planted_text import as_lines, planted

LANGUAGE = planted_paradigms(0)


def verb_final(count=1500):
    choice = random.Random(0).choice
    verbs = [stem[:5] + "yor" for stem in LANGUAGE.seen]
    return [
        Sentence(
            (choice(["şu", "bu"]), choice(LANGUAGE.seen), "şey", choice(LANGUAGE.seen), choice(verbs), ".")
        )
        for _ in range(count)
    ]


def test_unseen_forms_parse_by_their_morphs_and_held_out_words_are_not_read():
    held = next(one for n in range(99) if slices([one := Sentence(("bu", "xqxqxq", str(n)))]).held_out)
    text = verb_final()
    grammar = library.starting_grammar([*text, held])
    assert not any(
        "xq" in symbol.text for rule in grammar.rules for symbol in rule.right if isinstance(symbol, Word)
    )
    assert any(entry.name.endswith("_sey") for entry in grammar.classes)
    unseen = [("bu", word, *text[0].tokens[2:]) for word in LANGUAGE.unseen[::20]]
    plain = library.starting_grammar(text, read_settings(bootstrap={"morphs": False}))
    ours, theirs = (library.evaluate(one, unseen).score.coverage_without_guesses for one in (grammar, plain))
    assert ours > 0.7 and theirs == 0


def test_the_direction_comes_from_the_language_the_tags_or_the_text():
    text = verb_final()
    mirrored = [Sentence(one.tokens[::-1]) for one in text]
    assert [direction_of(some).branching for some in (text, mirrored)] == ["left", "right"]
    assert direction_of(text, "en").branching == "right" and direction_of(mirrored, "ja").branching == "left"
    tagged = [one._replace(tags=("PUNCT", "NOUN", "NOUN", "NOUN", "NOUN", "VERB")) for one in mirrored]
    assert direction_of(tagged) == ("left", "as 100% of the sentences end in a verb")


@pytest.mark.parametrize(
    ("name", "branching"),
    [
        ("masc/dev.mrg", "right"),
        ("craft/dev.mrg", "right"),
        ("ud/vi_vtb-ud-test.conllu", "right"),
        ("ud/tr_imst-ud-dev.conllu", "left"),
    ],
)
def test_the_direction_of_real_text(corpora, name, branching):
    text = list(lrs.read_sentences(corpora / name))
    assert (
        direction_of(text).branching
        == direction_of([Sentence(one.tokens) for one in text]).branching
        == branching
    )


def test_the_direction_is_printed_and_can_be_overruled(sls):
    Path("text.tok").write_text(as_lines(planted(100)))
    cycle = "cycle", "--text", "text.tok", "--cycles", 0, "--language", "tr"
    assert "branch to the left" in sls(*cycle, "--out", "left.lark").err
    assert "branch to" not in sls(*cycle, "--out", "right.lark", "--branching", "right").err
    assert lrs.read_grammar("left.lark").rules != lrs.read_grammar("right.lark").rules


def test_the_tags_of_a_text_are_its_classes():
    text = [Sentence(("the", noun, "hunts"), tags=("DET", "NOUN", "VERB")) for noun in ("owl", "vole")]
    assert "w2_noun" in library.starting_grammar(text).class_index
    assert (
        "w2_noun"
        not in library.starting_grammar(text, read_settings(bootstrap={"classes": "tags"})).class_index
    )


def unspaced(count, seed):
    """Each word of a planted language as one or two Han characters."""

    def spelled(word):
        rng = random.Random(word)
        return "".join(chr(0x4E00 + rng.randrange(300)) for _ in range(1 + (len(word) > 3)))

    return [tuple(map(spelled, words)) for words in planted(count, seed=seed)]


def test_unspaced_text_is_cut_into_words_first(sls):
    text = unspaced(400, 0) + [(chr(0x5000 + n) + chr(0x6000 + n),) for n in range(30)]
    Path("text.txt").write_text("".join("".join(words) + "。\n" for words in text), "utf-8")
    Path("new.txt").write_text("".join("".join(words) + "。\n" for words in unspaced(20, 9)), "utf-8")
    assert "first cut into words" in sls("cycle", "--text", "text.txt", "--cycles", 1, "--out", "g.lark").err
    records = sls("parse", "--grammar", "g.lark", "--text", "new.txt", "--json").records
    assert sum(len(record["tokens"]) > 2 and bool(record["trees"]) for record in records) > 15


def test_cutting_a_sentence_into_words_leaves_it_in_its_slice():
    cut = [Sentence(words) for words in unspaced(200, 0)]
    whole = [Sentence(("".join(one.tokens),)) for one in cut]
    assert all(slices(cut)) and [["".join(one.tokens) for one in part] for part in slices(cut)] == [
        [one.tokens[0] for one in part] for part in slices(whole)
    ]


def test_unspaced_text_for_a_resumed_run_is_cut_like_its_own_and_not_counted_twice(tmp_path):
    old, new = ([["".join(words), "。"] for words in unspaced(*size)] for size in ((400, 0), (30, 9)))
    settings, said = read_settings(cycle={"cycles": 0}), []
    with Store(tmp_path / "ims.sqlite") as store:
        library.cycle(None, old, settings, store=store)
        run = library.cycle(None, old + new, settings, store=store, resume=True, notify=said.append).history
        with store.reading() as reader:
            first, second = (list(load_text(reader, one.text)) for one in reader.periods(run.run.number))
    assert any("cut into words" in line for line in said)
    assert ["".join(one.tokens) for one in second] == list(map("".join, new))
    known = {token for one in first for token in one.tokens}
    assert mean(token in known for one in second for token in one.tokens) > 0.9


def test_rare_words_of_unspaced_text_are_not_left_joined():
    rng = random.Random(0)
    words = [
        "".join(chr(0x4E00 + rng.randrange(1500)) for _ in range(1 + (rank > 15))) for rank in range(4000)
    ]
    gold = [rng.choices(words, [1 / (rank + 3) for rank in range(4000)], k=6) for _ in range(600)]
    assert library.token_score(gold, library.morphs(map("".join, gold)).segmentation).f1 > 70


def test_reestimation_keeps_the_stems_that_rare_words_do_not_need():
    first = library.starting_grammar(text := verb_final())
    trial = TextLevel([text], read_settings()).trial(first)
    for _ in range(5):
        trial = trial.stepped()
    pairs = zip(first.rules, trial.grammar.rules, strict=True)
    kept = [after.probability / before.probability for before, after in pairs if before.left == "stem"]
    assert kept and min(kept) > 0.7
