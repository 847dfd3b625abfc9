import pytest

import sls as library
from lrs import Parser, grammar_from_text
from lrs.requests import apply
from sls.runs.accept import _edit
from tests.sls.runs.owls import ROUGH

RULES = grammar_from_text(ROUGH + 'conj: "and"\n', "lark")


def reasons(sentence):
    return next(library.why(RULES, library.parse(RULES, [sentence], guess=False), guess=False))[1]


def parses(sentence, keys):
    requests = [request for key in keys for request in _edit(RULES, key, None).change]
    return bool(Parser(apply(RULES, requests), guess=False).parse(sentence).tree)


@pytest.mark.parametrize(
    ("sentence", "key"),
    [
        ("owls in barns hunt mice", "add np -> np pp"),
        ("owls and mice hunt mice", "add np -> np conj np"),
        ("owls hunt voles", 'add n -> "voles"'),
        ("owls hunt", "add vp -> v"),
    ],
)
def test_each_repair_alone_gives_a_parse(sentence, key):
    found = reasons(sentence)
    assert key in found.repairs and not found.together and not found.choices
    assert all(parses(sentence, [each]) for each in found.repairs)


@pytest.mark.parametrize(
    "sentence", ["owls in barns near owls hunt voles", "in in and , hunt hunt see in", "and " * 90]
)
def test_any_sentence_has_repairs_that_give_a_parse_together(sentence):
    found = reasons(sentence)
    assert parses(sentence, found.repairs if found.together else found.repairs[:1])


def test_two_gaps_get_two_rules():
    assert reasons("owls in barns near owls hunt voles")[1:] == (
        ["add np -> np pp", 'add n -> "voles"'],
        True,
    )
