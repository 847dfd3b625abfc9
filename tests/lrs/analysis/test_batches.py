import pytest

from lrs import LrsError, Parser, grammar_from_text, to_brackets
from lrs.text.sentence import Sentence
from tests.lrs.analysis import brute

GRAMMAR = grammar_from_text('start: word+\nword: "sea" | "horse" | "-" | "4" | "as well"\n')
TEXT = [("sea",) * (1 + at % 40) + ("horse",) * (at % 7) for at in range(400)]


@pytest.mark.parametrize("workers", [1, 2])
def test_batches_and_workers_change_no_analysis(workers):
    parser = Parser(GRAMMAR)
    assert list(parser.parse_all(TEXT, workers=workers, batch=50)) == list(map(parser.parse, TEXT))


@pytest.mark.parametrize("beam", [None, 4])
def test_second_tries_and_new_cuts_in_one_shard_are_as_they_are_alone(beam):
    rules = 'start: name verb | verb name name\nname: "Will" | "4" | "sea"\nverb: "will" | "swim" | "-"\n'
    parser = Parser(grammar_from_text(rules), guess=False, beam=beam)
    texts = [
        "Will swim",
        "Will sea 4",
        "4-",
        "Will 4",
        "-44",
        "sea cow",
        "Will 44",
        "4-",
        "Will sea 4",
        "4-4",
    ]
    sentences = [Sentence(tuple(text.split()), line) for line, text in enumerate(texts, 1)]
    together = list(parser.parse_all(sentences, best=2))
    assert together == [parser.parse(sentence, best=2) for sentence in sentences]
    assert [analysis.parses for analysis in together] == [1, 1, 1, 0, 1, 0, 1, 1, 1, 0]
    assert [analysis.line for analysis in together] == list(range(1, 11))
    assert together[6].tokens == ("Will", "4", "4")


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


@pytest.mark.parametrize("seed", range(12))
def test_brackets_are_those_of_the_trees(seed):
    grammar, texts = brute.random_grammar(seed, joins=seed % 2), brute.sentences(["a", "b", "ab", "("], 3)[1:]
    parser = Parser(grammar, guess=seed % 3 == 0)
    lines = [analysis.brackets for analysis in parser.bracket_all(texts)]
    assert lines == [to_brackets(analysis.shown[0].tree) for analysis in parser.parse_all(texts)]


def test_brackets_show_a_literal_of_several_words_and_a_bare_word():
    found = Parser(GRAMMAR, guess=False).bracket_all([("sea", "as", "well"), ("cow", "sea")])
    assert [analysis.brackets for analysis in found] == [
        "(start (word sea) (word as well))",
        "(NO-PARSE (? cow) (word sea))",
    ]


def test_brackets_keep_any_letters_and_spell_out_spaces():
    [found] = Parser(grammar_from_text("start: /[^-]+/+\n")).bracket_all([("été", "a b\n", "𝔵(", "\udc80")])
    assert found.brackets == "(start été a-SP-b-SP- 𝔵-LRB- \udc80)"


def test_a_symbol_may_end_more_than_64_tokens_on():
    parser = Parser(grammar_from_text('start: "x" "y" run "z"\nrun: "a" | "b" rest\nrest: "a"+ "c"\n'))
    for length in (62, 63, 64, 127):
        assert parser.parse(["x", "y", "b", *["a"] * length, "c", "z"]).parses == 1
