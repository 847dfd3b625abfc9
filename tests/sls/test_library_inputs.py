import pytest

import sls
from lrs import Sentence, grammar_from_text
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
