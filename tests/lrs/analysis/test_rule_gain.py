import math

import numpy as np
import pytest

from lrs import Analyst, Corpus, Parser
from lrs.analysis.mixture import GUESS
from lrs.analysis.rule_gain import LEAST_LIFT, Prober
from lrs.analysis.workers import Threads
from lrs.grammar import Word
from lrs.requests import AddRule, apply
from tests.grammars import OWLS

SENTENCES = [
    "owls hunt",
    "owls hunt mice barns",
    "mice owls hunt hunt mice",
    "owls hunt mice in barns",
    "in hunt mice",
]


def probability(grammar, sentence):
    found = Parser(grammar).parse(sentence.split()).log2_prob
    return 0.0 if found is None else 2**found


@pytest.fixture(scope="module")
def found():
    corpus = Corpus(sentence.split() for sentence in SENTENCES)
    every = np.ones(len(OWLS.classes), bool)
    prober = Prober(Parser(OWLS), corpus, every, every, Threads(1))
    return prober.lifts(list(dict.fromkeys([*prober.nominees(range(len(SENTENCES)), 300, 1), ("p", "p")])))


def entries(found):
    for sentence, left, right, lift in zip(*found[1:], strict=True):
        yield SENTENCES[sentence], OWLS.classes[left].name, found.rights[right], lift


def test_a_lift_is_the_derivative_of_the_sentence_by_the_rule(found):
    """Against a finite difference, on the sentences that fail, where the other rules' loss does not count."""
    share, checked = 1e-7, 0
    for sentence, left, right, lift in entries(found):
        if probability(OWLS, sentence) == 0:
            tokens = sentence.split()
            present = 2 ** -Analyst(1).score(Parser(OWLS), Corpus([tokens])).bits
            changed = probability(apply(OWLS, [AddRule(left, right, share)]), sentence)
            # The scoring distribution also charges for the case of each word.
            assert 0.45 < lift / (changed / share / present) < 1 + GUESS, (sentence, left, right)
            checked += 1
    assert checked > 20


def test_the_missing_rules_are_nominated(found):
    lifted = {(sentence, left, right): lift for sentence, left, right, lift in entries(found)}
    assert ("owls hunt", "vp", ("v",)) in lifted
    assert ("owls hunt mice barns", "np", ("np", "np")) in lifted
    assert ("mice owls hunt hunt mice", "np", ("np", "np", "v")) in lifted
    assert ("in hunt mice", "np", (Word("in"),)) in lifted
    assert all(LEAST_LIFT < lift < math.inf for lift in lifted.values())


def test_joining_fragments_earns_nothing(found):
    assert ("owls hunt", "pp", ("np", "v")) not in {entry[:3] for entry in entries(found)}
