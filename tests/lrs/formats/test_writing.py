import lark
import pytest

from lrs import LrsError, grammar_from_text, grammar_of, grammar_to_text, read_grammar, requests
from lrs.grammar import Word, spell_rule

COMMENTED = """// Owls, from the notebook.

start: np   "hunt"  np?   // [3] see notebook

// Noun phrases
np: adj* N    // [.60]
  | np "and" np

adj: "old" | "grey"  # more to come
N: "owls" | "mice" | "bats" | "voles" | "rats"
"""


def probabilities(grammar):
    return {spell_rule(rule.left, rule.right): rule.probability for rule in grammar.rules}


def patched(text, *changes):
    return grammar_to_text(requests.apply(grammar_from_text(text), changes))


@pytest.mark.parametrize("text", [COMMENTED, COMMENTED.rstrip(), "\ufeff" + COMMENTED.replace("\n", "\r\n")])
def test_case_24_an_unchanged_grammar_gives_the_same_bytes(text):
    assert grammar_to_text(grammar_from_text(text)) == text


@pytest.mark.parametrize("format", ["lark", "pcfg"])
def test_case_3_labels_and_small_weights_survive(format):
    import nltk

    rules = [
        ("S", ["PRP$", ","], 1e-05),
        ("S", ["PRP$"], 0.99999),
        ("PRP$", [Word("my")], 1),
        (",", [Word(",")], 1),
    ]
    grammar = grammar_of(rules)
    text = grammar_to_text(grammar, format)
    again = grammar_from_text(text, format)
    assert (again.start, again.classes) == ("S", grammar.classes)
    assert probabilities(again) == pytest.approx(probabilities(grammar), rel=1e-12)
    if format == "lark":
        assert lark.Lark(text).parse("my ,")
    else:
        assert next(
            nltk.ViterbiParser(nltk.PCFG.fromstring(text)).parse(["my", ","])
        ).prob() == pytest.approx(1e-05)


def test_only_the_changed_class_is_touched_and_its_equal_words_stay_packed():
    text = patched(COMMENTED, requests.AddRule("N", (Word("hares"),), 0.1))
    assert text == COMMENTED + '    | "hares"  // [0.1]\n'


def test_new_weights_leave_ebnf_alone_where_they_can():
    text = patched(COMMENTED, requests.ChangeRule(5, probability=0.2))
    assert text == COMMENTED.replace("np: adj* N    // [.60]", "np: adj* N       // [0.8]").replace(
        '"and" np', '"and" np  // [0.2]'
    )


def test_a_weight_inside_ebnf_spells_the_alternative_out_and_moves_its_comment_up():
    text = patched(COMMENTED, requests.ChangeRule(1, probability=0.9))
    spelled = '// [3] see notebook\nstart: np "hunt" np  // [0.9]\n    | np "hunt"      // [0.1]\n'
    assert text == COMMENTED.replace('start: np   "hunt"  np?   // [3] see notebook\n', spelled)


def test_a_new_class_follows_its_origin():
    new = requests.AddClass("adj_7", origins=("adj",), learned=True)
    text = patched(COMMENTED, new, requests.AddRule("adj_7", (Word("pale"),), 1))
    assert 'more to come\n\n// @class adj_7 origins=["adj"] learned\nadj_7: "pale"\n\nN: ' in text


def test_line_ends_are_kept():
    text = patched(COMMENTED.replace("\n", "\r\n"), requests.ChangeRule(1, probability=0.9))
    assert text.count("\n") == text.count("\r\n") > 10


def test_the_start_rule_that_lark_needs_is_no_class():
    text = grammar_to_text(grammar_from_text('s: "a"\n'))
    assert lark.Lark(text).parse("a")
    assert list(grammar_from_text(text).class_index) == ["s"]
    assert grammar_from_text(text.replace("start: s", 'start: s | "b"')).start == "start"


def test_a_grammar_whose_import_has_gone_is_still_written_with_its_comments(tmp_path):
    (tmp_path / "nouns.lark").write_text('noun: "owl"')
    (tmp_path / "main.lark").write_text("%import .nouns.noun\n// The top.\nstart: noun")
    grammar = read_grammar(tmp_path / "main.lark")
    (tmp_path / "nouns.lark").unlink()
    text = grammar_to_text(grammar)
    assert "// The top.\nstart: noun" in text
    assert probabilities(grammar_from_text(text)) == probabilities(grammar)


def test_comments_go_with_their_classes_into_another_format_and_back():
    as_pcfg = grammar_to_text(grammar_from_text(COMMENTED), "pcfg")
    assert as_pcfg.startswith("# Owls, from the notebook.\n# [3] see notebook\nstart -> ")
    assert "# more to come\nadj -> 'old' [0.5]\n" in as_pcfg
    assert "// Noun phrases\nnp: " in grammar_to_text(grammar_from_text(as_pcfg, "pcfg"))


def test_stems_and_endings_are_spelled_out_for_nltk():
    text = '%declare _JOIN\nstart: "the" stem ending\nending: _JOIN "s" // [0.25]\n |\n'
    text += 'stem: "owl" | "barn" _JOIN "owl"'
    grammar = grammar_from_text(grammar_to_text(grammar_from_text(text), "pcfg"), "pcfg")
    assert probabilities(grammar) == {
        'start -> "the" "owls"': 0.125,
        'start -> "the" "barnowls"': 0.125,
        'start -> "the" stem': 0.75,
        'stem -> "owl"': 0.5,
        'stem -> "barnowl"': 0.5,
    }


def test_endless_words_cannot_be_spelled_out():
    with pytest.raises(LrsError, match=":2: stem joins morphs into too many words"):
        grammar_to_text(grammar_from_text('%declare _JOIN\nstem: stem _JOIN "er" | "a"'), "cfg")
