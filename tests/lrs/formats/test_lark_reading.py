import re
from pathlib import Path

import lark
import pytest

from lrs import LrsError, grammar_from_text, read_grammar
from lrs.grammar import JOIN, Pattern, Word, spell_rule


def rules(text):
    grammar = grammar_from_text(text)
    return pytest.approx({spell_rule(rule.left, rule.right): rule.probability for rule in grammar.rules})


@pytest.mark.parametrize(
    ("weights", "expected", "is_rescaled"),
    [
        ([".5", None, None], [0.5, 0.25, 0.25], False),
        ([".33", ".33", ".33"], [1 / 3] * 3, True),
        (["3", "1"], [0.75, 0.25], True),
        (["1e-10", None], [1e-10, 1 - 1e-10], False),
        (["0.75", "0.25", None], [0.6, 0.2, 0.2], True),
        (["0.333333", "0.333333", "0.333333", None], [0.25] * 4, True),
        (["0", None], [0, 1], False),
    ],
)
def test_case_2_weights_become_probabilities(weights, expected, is_rescaled):
    body = "\n |".join(f' "w{n}"' + f" // [{weight}]" * bool(weight) for n, weight in enumerate(weights))
    grammar = grammar_from_text(f"start: one | two\none:{body}\ntwo:{body}")
    assert [rule.probability for rule in grammar.rules_of["two"]] == pytest.approx(expected, rel=1e-12, abs=0)
    assert all(rule.given == rule.probability for rule in grammar.rules)
    assert len(grammar.notices) == is_rescaled


def test_case_4_equal_expansions_add_up():
    assert rules('start: x? x? "b"\nx: "a"') == {
        'start -> x x "b"': 0.25,
        'start -> x "b"': 0.5,
        'start -> "b"': 0.25,
        'x -> "a"': 1,
    }


def test_a_weight_is_shared_among_expansions_and_may_stand_in_a_group():
    text = 'start: ["a"] "b" // [0.8]\n | ("c" // [0.75]\n | "d") "e" ~ 1..2'
    assert rules(text) == {
        'start -> "a" "b"': 0.4,
        'start -> "b"': 0.4,
        'start -> "c" "e" "e"': 0.075,
        'start -> "c" "e"': 0.075,
        'start -> "d" "e" "e"': 0.025,
        'start -> "d" "e"': 0.025,
    }


def test_each_repeat_has_an_inline_class_of_its_own():
    grammar = grammar_from_text('start: a+ "," a*\na: "a"')
    helpers = [entry.name for entry in grammar.classes if entry.inline]
    assert len(helpers) == 2
    for name in helpers:
        assert [rule[2:4] for rule in grammar.rules_of[name]] == [(("a",), 0.5), ((name, "a"), 0.5)]
    assert [rule.right for rule in grammar.rules_of["start"]] == [
        (helpers[0], Word(","), helpers[1]),
        (helpers[0], Word(",")),
    ]


def test_a_terminal_is_a_class_of_words_and_a_fallback_is_a_bare_pattern():
    grammar = grammar_from_text(
        '%declare _JOIN\nstart: N _JOIN "s"i | OTHER\nN.2: "dog" // [0.7]\n | /[a-z]+/i\nOTHER.-1: /.+/'
    )
    assert [rule[1:4] for rule in grammar.rules] == [
        ("start", ("N", JOIN, Word("s", any_case=True)), 0.5),
        ("start", (Pattern(".+", -1),), 0.5),
        ("N", (Word("dog"),), 0.7),
        ("N", (Pattern("(?i:[a-z]+)"),), pytest.approx(0.3)),
    ]
    assert [rule.line for rule in grammar.rules] == [2, 2, 3, 4]


def test_case_22_unused_rules_stay_and_the_first_rule_starts():
    grammar = grammar_from_text('N: "owls"\ns: N\nspare: "x"')
    assert (grammar.start, list(grammar.class_index)) == ("s", ["N", "s", "spare"])
    assert grammar_from_text('s: "a"\nt: "b"\n%start t').start == "t"


@pytest.mark.parametrize("noun", ['"dog"', "/[a-z]+/", '"dog" | /[a-z]+/', "WORD\n%import common.WORD"])
@pytest.mark.parametrize("determiner", ['"the"', '"a"', "/the|an?/"])
def test_case_23_an_upper_case_rule_is_a_phrase(determiner, noun):
    grammar = grammar_from_text(f"NP: DET N\nDET: {determiner}\nN: {noun}")
    assert grammar.start == "NP"
    assert [rule.right for rule in grammar.rules_of["NP"]] == [("DET", "N")]
    assert "phrases" in grammar.notices[0]


@pytest.mark.parametrize(
    ("definition", "token"),
    [
        ('X: D+ ("." D+)?\nD: "0".."9"', "3.14"),
        ('X: INT "%"\n%import common.INT', "12%"),
        ('X: /[ab]/ "-" /c/ ~ 2', "a-cc"),
        ("%import common.SIGNED_NUMBER -> X", "-1.5e3"),
        ("%import common.ESCAPED_STRING -> X", r'"a\"b"'),
    ],
)
def test_a_terminal_that_spells_a_word_matches_what_lark_matches(definition, token):
    text = f"start: X\n{definition}"
    grammar = grammar_from_text(text)
    assert list(grammar.class_index) == ["start", "X"]
    [(pattern,)] = [rule.right for rule in grammar.rules_of["X"]]
    [theirs] = [terminal.pattern.to_regexp() for terminal in lark.Lark(text).terminals]
    assert re.fullmatch(pattern.regex, token)
    for part in (token[start:end] for start in range(len(token)) for end in range(start, len(token) + 1)):
        assert bool(re.fullmatch(pattern.regex, part)) == bool(re.fullmatch(theirs, part))


def test_case_24_only_a_bracketed_number_alone_is_a_weight():
    assert rules('start: "a" // [3] see notebook\n | "//" # [0.25]\n | /#/') == {
        'start -> "a"': 0.375,
        'start -> "//"': 0.25,
        "start -> /#/": 0.375,
    }


def test_weights_survive_imports_templates_aliases_and_extensions(tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "words" / "nouns.lark").write_text('noun: "owl" // [0.5]\n | pet\npet: "cat"\nspare: "x"')
    (tmp_path / "main.lark").write_text(
        "%import .words.nouns.noun -> n\nstart: two{n} -> pair\ntwo{x}: x x // [0.9]\n | x\n"
        '%extend n: "bat" // [0.2]\nold: "a"\n%override old: "b"'
    )
    grammar = read_grammar(tmp_path / "main.lark")
    assert {spell_rule(rule.left, rule.right): rule.probability for rule in grammar.rules} == pytest.approx(
        {
            "start -> two{n}": 1,
            "two{n} -> n n": 0.9,
            "two{n} -> n": 0.1,
            'n -> "owl"': 0.5,
            "n -> words__nouns__pet": 0.3,
            'n -> "bat"': 0.2,
            'words__nouns__pet -> "cat"': 1,
            'old -> "b"': 1,
        }
    )
    assert grammar.rules_of["start"][0].alias == "pair"
    assert grammar.classes[grammar.class_index["two{n}"]].label == "two"


def test_flat_rules_are_those_that_lark_compiles():
    text = 'start: a (b | c a)? (a | b c?) ~ 1..2\na: "a"\nb: "b" |\nc: "c"'
    theirs = lark.Lark(text, parser=None, lexer="basic", maybe_placeholders=False).rules
    expected = {
        tuple(symbol.name for symbol in rule.expansion) for rule in theirs if rule.origin.name == "start"
    }
    assert {rule.right for rule in grammar_from_text(text).rules_of["start"]} == expected


@pytest.mark.parametrize(
    "path", sorted(Path(lark.__file__).parent.rglob("*.lark")), ids=lambda path: path.name
)
def test_every_grammar_that_comes_with_lark_loads(path):
    assert read_grammar(path).rules


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\t"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    text = 'start: a "é" // [0.2]\n\n // note\n | a\na: "b" \\\n "c"\n'
    assert grammar_from_text(saved(text.replace("é", "e\u0301"))) == grammar_from_text(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", ": the grammar has no rules"),
        ('start: "a"\n | b', ":2: b is used but never defined"),
        ('a: "a"\na: "b"', ":2: a is already defined on line 1"),
        ('a: "a"\nNoun: "b"', ":2: 'Noun' is not a Lark name"),
        ("a: Noun", ":1: 'Noun' is not a Lark name"),
        ('a: ("a"\nb: "b"', ":1: a ) is missing"),
        ('a: "a\nb: "b"', ':1: this " is never closed'),
        ('a: "a" [0.5]', ":1: a weight goes in a comment"),
        ("a: 'a'", ":1: a word goes in straight double quotes"),
        ("a -> 'a'", ".cfg or .pcfg"),
        ('a: "a"??', ":1: unexpected"),
        ('a: ""', ":1: a bad escape or an empty terminal"),
        ("a: /(/", ":1: bad pattern"),
        ("a: /(?R)/", ":1: a pattern cannot call itself"),
        ('a: "a" // [0]', ":1: the weights of these alternatives are all zero"),
        ('a: "a" // [1e999]', ":1: a weight is at most"),
        ("%import common.NOPE\na: NOPE", ":1: common.lark does not define NOPE"),
        ("%import .absent.x\na: x", ":1: cannot import absent.lark"),
        ("a: t{a, a}\nt{x}: x", ":1: t takes 1 arguments"),
        ('%extend a: "a"', ":1: cannot %extend a"),
        ('// @class a name=3\na: "a"', ":1: @class has a bad value for name"),
        ("a: " + "(" * 10_000, ":1: brackets nest at most"),
        ("a: " + " ".join(f'"w{n}"?' for n in range(60)), ":1: an alternative expands to at most"),
        ('a: "a" ~ 999999999', ":1: repeats and templates expand to at most"),
        ("a: t{a}\nt{x}: t{t{x}}", ":2: templates nest at most"),
        ("a: /((a{999}){999}){999}/", ":1: a pattern comes to at most"),
        (
            "a: T40\nT0: /a/\n" + "\n".join(f'T{n + 1}: T{n} "-" T{n}' for n in range(40)),
            "a pattern comes to at most",
        ),
    ],
    ids=lambda text: text[:30],
)
def test_a_broken_grammar_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(LrsError, match=re.escape(message)):
        grammar_from_text(text)


def test_files_that_import_each_other_are_refused(tmp_path):
    (tmp_path / "a.lark").write_text("%import .b.y\nx: y")
    (tmp_path / "b.lark").write_text("\n%import .a.x\ny: x")
    with pytest.raises(LrsError, match=r"b\.lark:2: .*imports itself"):
        read_grammar(tmp_path / "a.lark")
