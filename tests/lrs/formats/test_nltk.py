import re

import pytest

from lrs import LrsError, grammar_from_text, grammar_to_text, read_grammar
from lrs.grammar import Word


@pytest.mark.parametrize("file", ["atis/atis.cfg", "gum-tags/grammar.pcfg"])
def test_public_grammars_read_as_nltk_reads_them_and_survive_lark(corpora, file):
    import nltk

    grammar = read_grammar(corpora / file, encoding="latin-1")
    theirs = (nltk.PCFG if file.endswith("pcfg") else nltk.CFG).fromstring(grammar.source.text)
    expected = {
        (
            str(rule.lhs()),
            tuple(Word(each) if isinstance(each, str) else str(each) for each in rule.rhs()),
        ): rule
        for rule in theirs.productions()
    }
    assert grammar.start == str(theirs.start())
    assert {rule[1:3] for rule in grammar.rules} == expected.keys()
    ours = {rule[1:3]: rule.probability for rule in grammar.rules}
    if file.endswith("pcfg"):
        assert ours == pytest.approx({sides: rule.prob() for sides, rule in expected.items()})
    again = grammar_from_text(grammar_to_text(grammar, "lark"))
    assert {rule[1:3]: rule.probability for rule in again.rules} == pytest.approx(ours, rel=1e-10)
    assert grammar_to_text(grammar, grammar.source.format) == grammar.source.text


def test_an_undefined_class_matches_nothing_with_a_warning():
    grammar = grammar_from_text("S -> 'a'\nS -> NP 'b'", "cfg", "g.cfg")
    assert grammar.rules_of["NP"] == []
    assert grammar.notices == ("g.cfg:2: an undefined class matches nothing: NP",)


def test_a_written_pcfg_has_one_rule_to_a_line_and_plain_weights_that_sum_to_1():
    grammar = grammar_from_text("S -> 'a' [3] | 'b' [1]\nT->'c' [1e-7] |", "pcfg")
    assert (
        grammar_to_text(grammar, "pcfg")
        == "S -> 'a' [0.75]\nS -> 'b' [0.25]\nT -> 'c' [0.0000001]\nT -> [0.9999999]\n"
    )
    assert grammar_to_text(grammar, "cfg") == "S -> 'a'\nS -> 'b'\nT -> 'c'\nT ->\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "has no rules"),
        ("S -> 'a'\nS 'b'", ":2: expected `CLASS -> ...`"),
        ("S -> 'a", ":1: this ' has no partner"),
        ("S -> ‘a’", ":1: ‘a’ has curly quotes"),
        ("S -> 'a' [0,5]", ":1: [0,5] is not a weight"),
        ("S -> 'a' [0.5] 'b'", ":1: expected | or the end"),
        ("S -> A  A -> 'a'", ":1: a line holds the rules of one class"),
        ("%start T\nS -> 'a'", ":1: the start class T is never defined"),
    ],
)
def test_a_broken_grammar_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(LrsError, match=re.escape(message)):
        grammar_from_text(text, "pcfg")
