import pytest

from lrs import LrsError, grammar_from_text
from lrs.transfer.reader import language_from_text

GRAMMAR = grammar_from_text('start: "a" | "b" | "c"\n')


@pytest.mark.parametrize("comment", ['//  | "b"', '    // B: "a" | "b"', "// this | that", "// |\n\n// |"])
def test_a_bar_in_a_comment_is_no_alternative(comment):
    language = language_from_text(f'A: "a"\n{comment}\n    | "c"\n{comment}', GRAMMAR)
    assert [group.rule.right[0].text for _, group in language.named] == ["a", "c"]


def test_a_second_grammar_is_refused():
    with pytest.raises(LrsError, match=":2: a language has one %grammar"):
        language_from_text('%grammar "a.lark"\n%grammar "b.lark"\nA: "a"\n', GRAMMAR)
