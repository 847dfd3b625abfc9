import pytest

from lrs import LrsError, Parser, grammar_from_text
from lrs.text.sentence import Sentence

GRAMMAR = grammar_from_text('start: word+\nword: "sea" | "horse" | "-" | "4" | "as well"\n')
TEXT = [("sea",) * (1 + at % 40) + ("horse",) * (at % 7) for at in range(400)]


@pytest.mark.parametrize("workers", [1, 2])
def test_batches_and_workers_change_no_analysis(workers):
    parser = Parser(GRAMMAR)
    assert list(parser.parse_all(TEXT, workers=workers, batch=50)) == list(map(parser.parse, TEXT))


@pytest.mark.parametrize("workers", [1, 2])
def test_an_error_in_the_text_comes_after_the_batches_before_it(workers):
    def text():
        yield from TEXT[:50]
        raise LrsError("broken")

    found = []
    with pytest.raises(LrsError, match="broken"):
        found.extend(Parser(GRAMMAR).parse_all(text(), workers=workers, batch=20))
    assert [analysis.tokens for analysis in found] == TEXT[:46]


@pytest.mark.parametrize(
    ("token", "is_cut"),
    [
        ("sea-horse", True),
        ("44", True),
        ("horse4", True),
        ("sea-cow", False),
        ("45", False),
        ("seahorse", False),
    ],
)
def test_a_guessed_word_is_cut_again_only_if_literals_may_cover_it(token, is_cut):
    parser = Parser(GRAMMAR)
    assert parser.compiled.cutter.may_cover(token) == is_cut
    assert bool(parser.compiled.cutter.pieces(Sentence((token,)))) == is_cut
    assert parser.parse([token]).guessed == (() if is_cut else (token,))
