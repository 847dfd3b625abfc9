import pytest

from lrs import LrsError, grammar_from_text
from lrs.transfer import Translator, language_from_text, read_language

HEAD_FIRST = """
s: np vp
vp: v np | v | v np adverb
np: "owls" | "mice" | "bats" | number
v: "hunt" | "like"
adverb: "often"
number: /[0-9]+/
"""
HEAD_FIRST_NAMES = """
ACT: s(np vp(v np))
DO: s(np vp(v))
LIKE: s(np vp(v("like") np))
OFTEN: s(np vp(v np adverb("often")))
OWL: "owls"
MOUSE: "mice"
BAT: "bats"
HUNT: "hunt"
NUMBER: number(/*/)
"""
HEAD_LAST = """
%declare _JOIN
s: subject rest
rest: object verb | verb | "to" subject liking | object adverb verb
subject: noun | /[0-9]+/
object: noun _JOIN case
case: "m"
noun: "strix"  // [0.3]
    | "bubo"   // [0.2]
    | "mus"
verb: "venat"
liking: "placet"
adverb: "saepe"
"""
HEAD_LAST_NAMES = """
ACT: s(subject^1 rest(object^3 verb^2))   // The verb is last.
LIKE: s(subject^2 rest("to" subject^1 liking("placet")))
OFTEN: s(subject^1 rest(object^3 adverb("saepe") verb^2))
_: object(noun + case("m"))
OWL: "strix"
   // A second word for it.
   | "bubo"
MOUSE: "mus"
HUNT: "venat"
NUMBER: subject(/*/)
"""


def language(rules, names):
    return language_from_text(names, grammar_from_text(rules, "lark", "test"), "test")


FIRST, LAST = language(HEAD_FIRST, HEAD_FIRST_NAMES), language(HEAD_LAST, HEAD_LAST_NAMES)


def texts(source, target, sentence, best=1, method="rule"):
    return [translation.text for translation in Translator(source, target).translate(sentence, best, method)]


@pytest.mark.parametrize(
    ("first", "last"),
    [("owls hunt mice", "strix musm venat"), ("owls like mice", "mus to strix placet")],
)
def test_superscripts_reorder_the_places_in_both_directions(first, last):
    assert texts(FIRST, LAST, first) == [last]
    assert texts(LAST, FIRST, last) == [first]


def test_a_group_of_rules_becomes_a_group_of_another_size():
    target = language(
        's: np verb np "often"\nnp: "o" | "m"\nverb: "h"',
        'OFTEN: s(np verb np "often")\nOWL: "o"\nMOUSE: "m"\nHUNT: "h"',
    )
    assert texts(LAST, target, "strix musm saepe venat") == ["o h m often"]
    assert texts(target, LAST, "o h m often") == ["strix musm saepe venat"]


def test_the_most_probable_alternative_wins():
    found = Translator(FIRST, LAST).translate("owls hunt owls", best=9)
    assert [t.text for t in found[::3]] == ["strix strixm venat", "bubo bubom venat"]
    source = 1 / 4 * 1 / 3 * 1 / 2 * 1 / 4
    expected = [source * 1 / 2 * 1 / 4 * p for p in (0.09, 0.06, 0.06, 0.04)]
    assert [2**t.log2_prob for t in found] == pytest.approx(expected)
    assert found[0].names == ("ACT", "OWL", "OWL", "HUNT")


def test_word_for_word_keeps_the_order():
    assert texts(FIRST, LAST, "owls hunt mice often !", method="word") == ["strix venat mus [often]!"]


def test_what_a_pattern_matched_is_carried_over():
    assert texts(FIRST, LAST, "12 hunt mice") == ["12 musm venat"]


@pytest.mark.parametrize("word", ["bats", "voles"])
def test_a_word_that_either_language_lacks_is_marked(word):
    [found] = Translator(FIRST, LAST).translate(f"{word} hunt mice")
    assert (found.text, found.untransferred, found.complete) == (f"[{word}] musm venat", (word,), False)


@pytest.mark.parametrize(
    ("sentence", "expected"), [("mice hunt", "{mus venat}"), ("hunt hunt", "{venat venat}")]
)
def test_a_rule_with_no_counterpart_and_a_sentence_with_no_parse_are_marked(sentence, expected):
    [found] = Translator(FIRST, LAST).translate(sentence)
    assert (found.text, found.untransferred, found.complete) == (expected, (), False)


def test_a_word_of_a_rule_with_no_name_is_never_dropped_in_silence():
    source = language('s: "not" v | v\nv: "hunt"', 'HUNT: "hunt"')
    assert texts(source, source, "not hunt") == ["{[not] hunt}"]


def test_an_empty_ending_does_not_join_two_words():
    target = language(
        '%declare _JOIN\ns: n v\nn: stem _JOIN end\nend:\nstem: "o"\nv: "h"',
        'DO: s(n v)\n_: n(stem + end())\nOWL: "o"\nHUNT: "h"',
    )
    assert texts(FIRST, target, "owls hunt") == ["o h"]
    assert texts(target, FIRST, "o h") == ["owls hunt"]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ('OWL: "owls"\nCAT: "cats"', 'test:2: no rule has just the word "cats"'),
        ("A: s(np vp)\n  | s(vp np)", "test:2: no rules of the grammar fit"),
        ("A: s(np^1 vp^1)", "test:1: the superscripts must be 1 to 2"),
        ("A: s(np^1 vp)", "test:1: the superscripts must be 1 to 2"),
        ("_: s(np vp)", "must have one open place"),
        ("\nA: s(np vp", "test:2: unexpected end of line"),
        ("A = s(np vp)", "test:1: unexpected '= s"),
        ('%spell "a"', 'expected %spell "text" "text"'),
        ("%include x", "unknown directive %include"),
        ("// nothing", "names no rules"),
        ("A: " + "s(" * 3000 + ")" * 3000, "nest at most"),
    ],
    ids=range(11),
)
def test_a_faulty_transfer_file_gets_its_line_and_cause(names, cause):
    with pytest.raises(LrsError, match=cause):
        language(HEAD_FIRST, names)


def test_a_file_as_windows_saves_it(tmp_path):
    (tmp_path / "rules.lark").write_text(HEAD_LAST)
    text = '%grammar "rules.lark"\n' + HEAD_LAST_NAMES
    (tmp_path / "last.transfer").write_bytes(text.replace("\n", " \r\n").encode("utf-8-sig"))
    assert read_language(tmp_path / "last.transfer").named == LAST.named
