"""Description length, the objective of every level, and the weights that make grammar and text shortest
together.

The user's grammar counts as evidence in two ways. Its weights are imaginary counts beside the text's. And a
rule that the user gave is charged for only as far as the text has used it, so that a short text, which uses
few rules, offers no reward for collapsing distinctions that it has no chance to show.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from lrs.grammar import Grammar, Symbol, Word
from lrs.text.spelling import spelling_bits
from sls.loop.anatomy import inner_origins, is_lexical

Vector = NDArray[np.float64]

WEIGHT_BITS = 6.0
"""A weight is worth stating to about half the bits of the count behind it."""
WORD_BITS = 12.0
"""The bits that pick a word from the vocabulary."""
CLASS_BITS = 10.0
UNDERIVED_BITS = 100.0
"""The charge for each word of a given tree that the grammar cannot derive."""
JOINT_BITS, SEME_WEIGHT_BITS = 1.0, 4.0
"""A seme says of each place whether it is open, and has one weight."""
ALTERNATION_BITS = 15.0
"""The bits that state one realisation of a morphophoneme."""
HALF_CHARGE = 20.0
"""The uses at which a given rule is charged half of its bits."""
CLASS_TRUST = 10.0
RULE_TRUST = 0.5
"""The user's weights for a class count as CLASS_TRUST uses, and RULE_TRUST more for each of its rules."""
LEXICON_TRUST = 30.0
"""The same for a first grammar's words and morphs. Their weights allow for new words, which the training text
cannot show."""
LEARNED_TRUST = 0.05
"""The imaginary count of a learned rule, which keeps its weight above zero."""


def rule_bits(grammar: Grammar, right: Sequence[Symbol]) -> float:
    """The bits that state one more rule: its symbols, where it ends, and its weight."""
    class_bits = math.log2(len(grammar.classes) + 1)
    words = sum(not isinstance(symbol, str) for symbol in right)
    return (len(right) - words + 1) * class_bits + words * WORD_BITS + WEIGHT_BITS


def left_classes(grammar: Grammar) -> NDArray[np.intp]:
    """The index of each rule's class."""
    index = grammar.class_index
    return np.array([index[rule.left] for rule in grammar.rules], np.intp)


def class_counts(grammar: Grammar, counts: Vector) -> Vector:
    """How often each class was used."""
    return np.bincount(left_classes(grammar), counts, len(grammar.classes)).astype(float)


def charged(uses: Vector | float) -> Vector | float:
    """The share of a given rule's bits that is charged after so many uses."""
    return uses / (uses + HALF_CHARGE)


class Description:
    """What one set of rules costs, at any weights and counts."""

    def __init__(self, grammar: Grammar) -> None:
        rules = grammar.rules
        learned = {entry.name for entry in grammar.classes if entry.learned}
        self.left = left_classes(grammar)
        given = np.array([rule.given for rule in rules])
        # Inner subclasses only repeat their origins' rules. The user's brackets limit them, and judge them.
        inner = inner_origins(grammar)
        self.bits_per_rule = np.array([rule_bits(grammar, r.right) * (r.left not in inner) for r in rules])
        self.bits_per_class = CLASS_BITS * np.array([name not in inner for name in grammar.class_index])
        self.users_own = (given > 0) & np.array([rule.left not in learned for rule in rules], bool)
        is_first = learned.issuperset(grammar.class_index.keys() - {grammar.start})
        each = [LEXICON_TRUST if is_first and is_lexical(rule) else RULE_TRUST for rule in rules]
        trust = CLASS_TRUST + np.bincount(self.left, (given > 0) * np.array(each))[self.left]
        self.imaginary = np.where(given > 0, trust * given, LEARNED_TRUST)
        self.given = given
        self.learned_classes = np.array([entry.learned for entry in grammar.classes], bool)
        known = {symbol for rule in rules if rule.given for symbol in rule.right}
        added = {symbol for rule in rules if not rule.given for symbol in rule.right} - known
        self.vocabulary_bits = math.fsum(spelling_bits(word.text) for word in added if isinstance(word, Word))

    def weights(self, counts: Vector) -> Vector:
        """The most probable weights, given the text's counts and the imaginary ones."""
        evidence = counts + self.imaginary
        return evidence / np.bincount(self.left, evidence)[self.left]

    def bits(self, weights: Vector, counts: Vector) -> float:
        """Bits for the classes, rules and new words, and the distance of the weights from the user's."""
        rules = self.bits_per_rule * np.where(self.users_own, charged(counts), 1.0)
        uses = np.bincount(self.left, counts, len(self.learned_classes)).astype(float)
        classes = self.bits_per_class * np.where(self.learned_classes, 1.0, charged(uses))
        own = np.flatnonzero(self.given)
        distance = self.imaginary[own] * np.log2(self.given[own] / np.maximum(weights[own], 1e-300))
        return round(math.fsum(rules) + math.fsum(classes) + self.vocabulary_bits + math.fsum(distance), 6)


def choice_bits(counts: Vector | Sequence[float]) -> float:
    """The bits for making choices with those frequencies, at their own rates: n times their entropy."""
    flat = np.ravel(counts)
    made = flat[flat > 0].tolist()
    total = math.fsum(made)
    return math.fsum(count * math.log2(total / count) for count in made)


def skeleton_bits(rules: Iterable[tuple[str, Sequence[Symbol]]], labels: int) -> float:
    """The bits that state a treebank's rules and words, before any class is split."""
    symbols = [symbol for left, right in rules for symbol in (left, *right)]
    words = [symbol.text for symbol in symbols if isinstance(symbol, Word)]
    naming = (len(symbols) - len(words)) * math.log2(labels + 1) + len(words) * WORD_BITS
    return naming + math.fsum(map(spelling_bits, set(words)))


def refined_bits(skeletons: float, classes: int, counts: NDArray[np.float32]) -> float:
    """Beyond the skeletons and the classes, each count is worth stating to half of its bits."""
    weights = float(np.log2(1 + counts[counts > 1e-3].astype(float)).sum()) / 2
    return round(skeletons + CLASS_BITS * classes + weights, 1)


def adaptive_bits(counts: Vector, choices: NDArray[np.int64] | int, prior: float = 0.5) -> float:
    """The cost of the events in a table of contexts × outcomes, each predicted from those before it."""
    totals = counts.sum(axis=1)
    masses = np.broadcast_to(choices, totals.shape) * prior
    nats = sum(
        math.lgamma(total + mass) - math.lgamma(mass)
        for total, mass in zip(totals, masses, strict=True)
        if total
    )
    return (
        nats - sum(math.lgamma(count + prior) - math.lgamma(prior) for count in counts[counts > 0])
    ) / math.log(2)
