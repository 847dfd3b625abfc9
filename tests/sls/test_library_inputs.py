from pathlib import Path

import pytest

import sls
from lrs import LrsError, Parser, Sentence, grammar_from_text
from sls.settings import Settings

GRAMMAR = grammar_from_text('start: noun verb "."\nnoun: "René" | "owls"\nverb: "hunt" | "owls"')
SENTENCES = [Sentence(("René", "hunt", ".")), Sentence(("owls", "hunt", "."))]
ONE_CYCLE = Settings(cycle={"cycles": 1})
CALLS = {
    "cycle": lambda text: (
        sls.cycle(GRAMMAR, text, ONE_CYCLE).history.stages[-1].entry.figures["training_bits"]
    ),
    "experiment": lambda text: sls.experiment(GRAMMAR, text).results()["incidence"],
    "starting_grammar": sls.starting_grammar,
    "syntagma": lambda text: sls.syntagma(text).stream.words,
    "words": lambda text: sls.words(text).paths,
}


@pytest.mark.parametrize("name", CALLS)
def test_prose_strings_and_tokens_in_any_normal_form_are_the_same_text(name):
    call, decomposed = CALLS[name], "Rene\u0301"
    expected = call(SENTENCES)
    assert call(f"{decomposed} hunt.\n\nowls hunt.") == expected
    assert call([f"{decomposed} hunt.", "owls hunt."]) == expected
    assert call([[decomposed, "hunt", "."], ["owls", "hunt", "."]]) == expected


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("owls hunt. René owls.", "more than one sentence"),
        ("猫は寝る。犬も寝る。", "more than one sentence"),
        (Path("a.txt"), "read_sentences"),
        ({"owls": 1}, "got dict"),
        (b"owls hunt", "got bytes"),
        ([["owls", "hunt"]], "a list of strings"),
        (None, "got NoneType"),
    ],
)
def test_what_is_not_one_sentence_is_named(given, cause):
    with pytest.raises(LrsError, match=cause):
        Parser(GRAMMAR).parse(given)


def test_a_stop_that_stands_alone_is_a_token_like_any_other():
    assert Parser(GRAMMAR).parse("owls hunt . Mr. Li owls.").tokens == (
        "owls",
        "hunt",
        ".",
        "Mr.",
        "Li",
        "owls",
        ".",
    )
