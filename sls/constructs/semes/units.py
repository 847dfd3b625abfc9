"""What semes are composed of: tagmemes under the first hypothesis of §5, semotagmemes under the second."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy import sparse

from lrs.grammar import Word
from lrs.native.arrays import Floats, Integers
from lrs.trees.tree import Tree
from sls.constructs.builder import identity_classes
from sls.constructs.semes.kernels import OPEN, Units
from sls.constructs.semes.treebank import Parsed
from sls.loop.description import JOINT_BITS, SEME_WEIGHT_BITS

Seme = tuple[int, ...]
"""Its units in preorder, with OPEN for each place."""

FEWEST_USES = 10
"""A rarer object is not classified."""
MOST_OBJECTS = 250


@dataclass(frozen=True, eq=False)
class Tagmemes:
    """The rules of the training trees, and the numbers of all the semes that have been made of them."""

    bank: Parsed
    sets: Sequence[Sequence[int]] = ()
    """The semotagmemes that have several rules. A set's first rule gives it its number."""
    semes: list[Seme] = field(default_factory=list)
    _numbers: dict[Seme, int] = field(default_factory=dict)

    @cached_property
    def uses(self) -> Integers:
        """How often the training trees apply each rule."""
        return self.bank.applications.uses(self.bank.slices.training)

    @cached_property
    def units(self) -> Units:
        unit = np.arange(len(self.uses))
        for members in self.sets:
            unit[list(members)] = members[0]
        share = np.maximum(self.uses, 1) / np.maximum(np.bincount(unit, self.uses), 1)[unit]
        return Units(unit, -np.log2(share), self.bank.applications.spelled_bits)

    @cached_property
    def unit_uses(self) -> Floats:
        return np.bincount(self.units.unit, self.uses, len(self.uses)).astype(float)

    @cached_property
    def degrees(self) -> list[int]:
        return [rule.degree for rule in self.bank.applications.rules]

    @cached_property
    def _unit_bits(self) -> list[float]:
        lefts = self.bank.applications.lefts
        totals = np.bincount(lefts, self.uses)[lefts]
        return [*np.log2(np.maximum(totals, 1) / np.maximum(self.unit_uses, 1)).tolist(), 0.0]

    def number(self, seme: Seme) -> int:
        """A seme's permanent number."""
        if self._numbers.setdefault(seme, len(self.semes)) == len(self.semes):
            self.semes.append(seme)
        return self._numbers[seme]

    def is_simple(self, seme: Seme) -> bool:
        """Whether it is one unit."""
        return len(seme) - seme.count(OPEN) == 1

    def bits(self, seme: Seme) -> float:
        """To list a seme: its units as the plain grammar draws them, and which places are open."""
        if self.is_simple(seme):
            return 0.0
        return sum(map(self._unit_bits.__getitem__, seme)) + JOINT_BITS * (len(seme) - 1) + SEME_WEIGHT_BITS

    def end(self, seme: Seme, start: int) -> int:
        """Where the part of a seme that begins there ends."""
        lacking = 1
        while lacking:
            lacking += (self.degrees[seme[start]] if seme[start] != OPEN else 0) - 1
            start += 1
        return start

    def tree(self, seme: Seme) -> Tree:
        """A seme as a fragment, in which an open place is a node with no children."""
        rules, done = self.bank.applications.rules, list[Tree | None]()
        for unit in reversed(seme):
            if unit == OPEN:
                done.append(None)
            else:
                left, right, _ = rules[unit]
                below = (s.text if isinstance(s, Word) else done.pop() or Tree(s, ()) for s in right)
                done.append(Tree(left, tuple(below)))
        assert done[0]
        return done[0]


def semotagmemes(bank: Parsed, guarded: bool) -> list[tuple[int, ...]]:
    """The identity classes of the rules: by where they apply, and by the rules beside them there."""
    applications, nodes = bank.applications, bank.applications.nodes
    parents = np.flatnonzero(
        nodes.end[: nodes.roots[len(bank.slices.training)]]
        > np.arange(nodes.roots[len(bank.slices.training)]) + 1
    )
    cells: list[tuple[Integers, Integers]] = []
    child, before = parents + 1, np.full(len(parents), -1)
    while len(child):
        rule, place = nodes.rule[child], nodes.rule[parents] * 64 + min(len(cells) // 3, 63)
        cells += [(rule, place * 3), (rule[before >= 0], before[before >= 0] * 3 + 1)]
        cells.append((before[before >= 0], rule[before >= 0] * 3 + 2))
        more = nodes.end[child] < nodes.end[parents]
        parents, child, before = parents[more], nodes.end[child[more]], rule[more]
    if not cells:
        return []
    kinds = [(rule.left, *rule.places) for rule in applications.rules]
    rows, columns = map(np.concatenate, zip(*cells, strict=True))
    return classified(rows, columns, enumerate(kinds), applications.uses(bank.slices.training), guarded)


def classified(
    rows: Integers,
    columns: Integers,
    kinds: Iterable[tuple[int, Hashable]],
    uses: Integers | Floats,
    guarded: bool,
) -> list[tuple[int, ...]]:
    """Step (e), from events that pair an object with a context. Only objects of one kind can be one class."""
    if not len(rows):
        return []
    contexts = np.unique(columns, return_inverse=True)[1]
    incidence = sparse.coo_array(
        (np.ones(len(rows)), (rows, contexts)), (len(uses), contexts.max() + 1)
    ).tocsr()
    groups = defaultdict(list)
    for number, kind in kinds:
        if uses[number] >= FEWEST_USES:
            groups[kind].append(number)
    return [
        tuple(sorted((group[member] for member in members), key=lambda number: -uses[number]))
        for group in groups.values()
        for members in identity_classes(incidence[group], MOST_OBJECTS, guarded)
        if len(members) > 1
    ]
