"""The derivations of many sentences as flat arrays: the one form in which every level hands them on."""

from typing import NamedTuple

import numpy as np

from lrs.grammar import Grammar
from lrs.native.arrays import Integers


class Derivations(NamedTuple):
    """The nodes of one derivation of each sentence, in the order of the text, and each in preorder.

    A full parse has one root, and fragments have one each. A bare word is a root of class -1. The parts of a
    joined word have the span of its token, and an empty node starts where it ends. At the semantic level,
    spans are of syntactic nodes.
    """

    rule: Integers
    """An index into `grammar.rules`, or -1 for a guess or a bare word."""
    kind: Integers
    """An index into `grammar.classes`."""
    parent: Integers
    """An index into these arrays, or -1."""
    place: Integers
    """Which of the places of the parent's rule the node stands at, counting from 0; or -1."""
    start: Integers
    end: Integers
    sentence: Integers
    """The position in the text."""


def places_of(grammar: Grammar, rule: Integers, parent: Integers, position: Integers) -> Integers:
    """Each node's place, from its position among all the symbols of its parent's rule."""
    before = np.cumsum([0, *(isinstance(symbol, str) for each in grammar.rules for symbol in each.right)])
    first = np.cumsum([0, *(len(each.right) for each in grammar.rules)])[rule[parent]] * (parent >= 0)
    return np.where(parent >= 0, before[first + position * (parent >= 0)] - before[first], -1)
