"""How like the user's own rules a new one is. ACS says which classes are alike, by their places and their
rules."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

import acs
from acs.arrays import Matrix
from lrs.analysis.rule_gain import LONGEST
from lrs.grammar import JOIN, Symbol
from lrs.native.arrays import Floats, Integers
from sls.loop.evidence import Evidence

FREE = 0.05
"""The chance that a rule follows no other, and that a class in it is like none."""
ORPHANS = 0.3
"""Of that, the share of the classes that nothing mentions."""
LIKE_A_HEAD = 0.2
"""The connection from which a class may stand for a phrase's head."""
PAIRS = 1500
"""The pairs of classes that are tried as right sides, beside those that the grammar has."""


class Analogy:
    """A new rule is one of the grammar's, with each class kept or else exchanged for one that is like it."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self.names = evidence, list(evidence.grammar.class_index)
        index = evidence.grammar.class_index
        self.rules = [
            (index[rule.left], tuple(index[str(s)] for s in rule.right))
            for rule in evidence.grammar.rules
            if rule.right and JOIN not in rule.right and rule.left not in evidence.morphs
            if all(isinstance(s, str) for s in rule.right)
        ]
        mentioned = {s for left, right in self.rules for s in right if s != left} | {
            index[evidence.grammar.start]
        }
        self.usable = np.array([name not in evidence.morphs for name in self.names], bool)
        self.orphans = self.usable & ~np.isin(np.arange(len(self.names)), list(mentioned))

    @cached_property
    def likeness(self) -> Matrix:
        """Class × class, from 0 to 1, as the store has it."""
        properties: dict[Hashable, int] = {}
        cells = Counter((at, properties.setdefault(key, len(properties))) for at, key in self._properties())
        incidence = np.zeros((len(self.names), max(len(properties), 1)))
        for cell in cells:
            incidence[cell] = 1
        connection = acs.connections(incidence, "cosine").round(6)
        return self._evidence.classification.stored_connections("places", self.names, connection)

    def _properties(self) -> Iterator[tuple[int, Hashable]]:
        for left, right in self.rules:
            yield from ((left, key) for key in (("has", right), ("opens", right[0]), ("ends", right[-1])))
            for at, symbol in enumerate(right):
                before, after = right[:at][-1:], right[at + 1 :][:1]
                yield from (
                    (symbol, key)
                    for key in (("in", left, not before, not after), ("beside", before, after))
                    if key != ("beside", (), ())
                )
                yield from ((symbol, ("after", other)) for other in before)
                yield from ((symbol, ("before", other)) for other in after)

    @cached_property
    def _background(self) -> Floats:
        shares = self.usable / max(self.usable.sum(), 1)
        return (1 - ORPHANS) * shares + ORPHANS * (
            self.orphans / self.orphans.sum() if self.orphans.any() else shares
        )

    @cached_property
    def _exchange(self) -> Matrix:
        """Old class × new class."""
        like = self.likeness**2
        totals = like.sum(axis=1, keepdims=True)
        alike = np.where(totals > 0, like / np.maximum(totals, 1e-9), self._background)
        return (1 - 2 * FREE) * (np.eye(len(like)) + alike) / 2 + 2 * FREE * self._background

    def bits(self, lefts: Integers, right: tuple[int, ...]) -> Floats:
        """The cost of giving that right side to each of some classes."""
        chances = np.full(len(lefts), FREE / 4 / len(self.names) * self._background[list(right)].prod())
        if len(right) in self._by_length:
            models, symbols = self._by_length[len(right)]
            weights = np.prod([self._exchange[symbols[:, at], new] for at, new in enumerate(right)], axis=0)
            by_left = np.bincount(models, weights, len(self.names))
            chances += (
                (1 - FREE) / len(self.rules) * (by_left[:, None] * self._exchange[:, lefts]).sum(axis=0)
            )
        return -np.log2(chances).round(6)

    def bits_of(self, left: str, right: Sequence[Symbol]) -> float:
        """The same for one rule."""
        index = self._evidence.grammar.class_index
        return float(self.bits(np.array([index[left]]), tuple(index[str(symbol)] for symbol in right))[0])

    @cached_property
    def _by_length(self) -> dict[int, tuple[Integers, Integers]]:
        sizes = {len(right) for _, right in self.rules}
        groups = {size: [rule for rule in self.rules if len(rule[1]) == size] for size in sizes}
        return {
            size: (np.array([left for left, _ in own]), np.array([right for _, right in own]))
            for size, own in groups.items()
        }

    def rights(self) -> list[tuple[str, ...]]:
        """Every class, the grammar's right sides and the pairs within them, and the likeliest other pairs."""
        found: dict[tuple[int, ...], None] = dict.fromkeys(
            (at,) for at in np.flatnonzero(self.usable).tolist()
        )
        found |= dict.fromkeys(pair for _, right in self.rules for pair in pairwise(right))
        pairs = np.zeros((len(self.names),) * 2)
        for right in found:
            if len(right) == 2:
                pairs[right[0]] += self._exchange[right[1]]
                pairs[:, right[1]] += self._exchange[right[0]]
        order = np.argsort(-(pairs * np.outer(self.usable, self.usable)).round(9), axis=None, kind="stable")
        found |= dict.fromkeys(divmod(at, len(pairs)) for at in order[:PAIRS].tolist() if pairs.flat[at])
        found |= dict.fromkeys(right for _, right in self.rules if len(right) <= LONGEST)
        return [tuple(self.names[at] for at in right) for right in found if self.usable[list(right)].all()]

    @cached_property
    def heads(self) -> Matrix:
        """Class × class: whether the second may head a phrase of the first.

        It is the class itself, a head that it has, one like that, or one that is nowhere yet. A union of
        other classes has no head to keep, and nor has a class that the loop made.
        """
        anatomy, index = self._evidence.anatomy, self._evidence.grammar.class_index
        allowed = np.ones((len(self.names),) * 2, bool)
        for name, root in self._evidence.family.items():
            if root in anatomy.rules:
                own = [index[s] for s in (root, *anatomy.heads(root)) if isinstance(s, str)]
                allowed[index[name]] = self.orphans | (self.likeness[own] >= LIKE_A_HEAD).any(axis=0)
                allowed[index[name], [index[name], *own]] = True
                allowed[index[name]] |= root in anatomy.unions
        return allowed
