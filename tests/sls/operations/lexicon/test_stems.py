from lrs import grammar_from_text
from sls.operations.lexicon.stems import Paradigms
from tests.sls.operations.scenes import never, scene

FILED = grammar_from_text(
    "start: noun\n%declare _JOIN\n"
    'noun: first _JOIN "a" | first _JOIN "ae" | second _JOIN "a" | second _JOIN "um"\n'
    'first: "port"\nsecond: "tect"\n',
    "lark",
    "filed",
)


def paradigm(**uses):
    """Of "nota". The first paradigm mostly ends in -a, and the second seldom does."""
    found = scene(FILED, ["porta"] * 90 + ["portae"] * 10 + ["tecta"] * 20 + ["tectum"] * 80).evidence
    forms = {(word, "noun"): count for word, count in uses.items()}
    return next(Paradigms(found, never).stems("nota", "noun", forms)).paradigm


def test_a_lone_form_goes_to_the_paradigm_in_which_it_is_usual():
    assert paradigm(nota=2) == "first"


def test_the_stem_that_accounts_for_more_forms_is_preferred():
    assert paradigm(nota=2, notum=1) == "second"


def test_a_words_taste_for_one_form_does_not_outweigh_a_second_form():
    assert paradigm(nota=500, notum=1) == "second"
