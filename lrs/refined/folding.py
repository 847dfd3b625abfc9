"""A grammar as labels and their subclasses.

An inline class that is only ever the whole right side of a rule is *shared*: it holds rules that several
classes have in common. Trees never show it, so its rules are folded into the classes that use it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrs.grammar import Class, Grammar, Symbol
from lrs.native.arrays import Integers, run_starts, runs
from lrs.refined.blocks import Cells, Skeleton, label_table

FEWEST_RULES = 5000
FEWEST_SUBCLASSES = 20
_DEEPEST_SHARING = 8


@dataclass(frozen=True)
class Listing:
    """A sparse table, row by row."""

    first: Integers
    columns: Integers
    values: NDArray[np.float64]

    def rows(self, chosen: Integers) -> tuple[Integers, Integers, NDArray[np.float64]]:
        """The entries of some rows: each one's position in `chosen`, its column and its value."""
        lengths = self.first[chosen + 1] - self.first[chosen]
        entries = runs(self.first[chosen], lengths)
        return np.repeat(np.arange(len(chosen)), lengths), self.columns[entries], self.values[entries]


def listing(height: int, rows: NDArray, columns: NDArray, values: NDArray) -> Listing:
    """A table from its entries, in any order."""
    order = np.argsort(rows, kind="stable")
    first = run_starts(np.bincount(rows.astype(np.int64), minlength=height))
    return Listing(first, columns[order].astype(np.int64), values[order].astype(np.float64))


@dataclass(frozen=True)
class Folded:
    """Arrays of classes are indexed as the grammar's are."""

    subclasses: dict[str, list[Class]]
    """The classes of each label. The start class is the first of the first."""
    label_of: Integers
    """A position in `subclasses`, or -1 for a shared class."""
    subclass_of: Integers
    skeletons: dict[Skeleton, int]
    cells: Cells
    """The probabilities of the rules that mention one or two classes."""
    terminals: dict[tuple[Symbol, ...], int]
    """The right sides that mention no class."""
    emitters: Listing
    """Terminal × class, shared or not: the probability of that rule."""
    users: Listing
    """Class × class: the probability that the second, which is not shared, takes a rule of the first."""
    complete: bool
    """No rule was left out for mentioning more than two classes."""

    @property
    def sizes(self) -> Integers:
        """How many subclasses each label has."""
        return np.array([len(members) for members in self.subclasses.values()], np.int64)

    @cached_property
    def labels(self) -> Integers:
        """`Blocks.labels` for the skeletons."""
        return label_table(self.skeletons, {name: index for index, name in enumerate(self.subclasses)})


def label_name(entry: Class) -> str:
    """What trees call a class."""
    return entry.label or entry.name


def needs_pruning(grammar: Grammar) -> bool:
    """Whether it has so many rules and subclasses that it is parsed coarse to fine, if it has the form."""
    labels = [entry.label for entry in grammar.classes if entry.label]
    return len(grammar.rules) >= FEWEST_RULES and len(labels) - len(set(labels)) >= FEWEST_SUBCLASSES


def shared_classes(grammar: Grammar) -> set[str]:
    """The names of the shared classes."""
    mentioned = {symbol for rule in grammar.rules if len(rule.right) > 1 for symbol in rule.right}
    shared = {entry.name for entry in grammar.classes if entry.inline} - mentioned - {grammar.start}
    uses = {
        name: shared & {rule.right[0] for rule in grammar.rules_of[name] if rule.right} for name in shared
    }
    settled: set[str] = set()
    for _ in range(_DEEPEST_SHARING):  # Those on a cycle never settle, and stay ordinary classes.
        settled = {name for name in shared if uses[name] <= settled}
    return settled


def folded(grammar: Grammar) -> Folded:
    """Group a grammar's classes by label, and its rules by skeleton."""
    shared, index = shared_classes(grammar), grammar.class_index
    subclasses: dict[str, list[Class]] = {}
    label_of, subclass_of = np.full(len(index), -1), np.zeros(len(index), np.int64)
    for entry in sorted(grammar.classes, key=lambda entry: entry.name != grammar.start):
        if entry.name not in shared:
            members = subclasses.setdefault(label_name(entry), [])
            subclass_of[index[entry.name]] = len(members)
            members.append(entry)
    for position, members in enumerate(subclasses.values()):
        label_of[[index[entry.name] for entry in members]] = position

    label = {entry.name: label_name(entry) for entry in grammar.classes}
    outlines: dict[tuple[Symbol, ...], int] = {}
    terminals: dict[tuple[Symbol, ...], int] = {}
    sides: dict[tuple[Symbol, ...], int] = {}
    side_of = np.array([sides.setdefault(rule.right, len(sides)) for rule in grammar.rules], np.int64)
    kinds: list[tuple[int, ...]] = []
    for right in sides:
        children = [index[symbol] for symbol in right if isinstance(symbol, str)]
        if not children:
            kinds.append((_TERMINAL, terminals.setdefault(right, len(terminals)), -1, -1))
        elif len(children) > 2:
            kinds.append((_LONG, -1, -1, -1))
        elif right[0] in shared:
            kinds.append((_SHARING, -1, children[0], -1))
        else:
            outline = tuple([label[symbol] if isinstance(symbol, str) else symbol for symbol in right])
            kinds.append((_PHRASE, outlines.setdefault(outline, len(outlines)), *children, -1)[:4])
    kind, number, first, second = np.array(kinds, np.int64).reshape(-1, 4)[side_of].T
    left = np.array([index[rule.left] for rule in grammar.rules], np.int64)
    probability = np.array([rule.probability for rule in grammar.rules])

    sharing = kind == _SHARING
    users = _users(label_of, listing(len(index), first[sharing], left[sharing], probability[sharing]))
    phrases = np.flatnonzero(kind == _PHRASE)
    which, parent, share = users.rows(left[phrases])
    rules = phrases[which]
    keys, skeleton = np.unique(label_of[parent] * len(outlines) + number[rules], return_inverse=True)
    names, rights = list(subclasses), list(outlines)
    skeletons = [Skeleton(names[key // len(rights)], rights[key % len(rights)]) for key in keys.tolist()]
    subclass = np.append(subclass_of, 0)
    cells = Cells(
        skeleton,
        subclass[parent],
        subclass[first[rules]],
        subclass[second[rules]],
        probability[rules] * share,
    )
    lexical = kind == _TERMINAL
    return Folded(
        subclasses,
        label_of,
        subclass_of,
        {found: position for position, found in enumerate(skeletons)},
        cells,
        terminals,
        listing(len(terminals), number[lexical], left[lexical], probability[lexical]),
        users,
        not (kind == _LONG).any(),
    )


_TERMINAL, _PHRASE, _SHARING, _LONG = range(4)


def _users(label_of: Integers, direct: Listing) -> Listing:
    """Follow each class up through shared classes, to the ordinary ones that use it."""
    count = len(label_of)
    source, user, share = np.arange(count), np.arange(count), np.ones(count)
    keys, shares = [], []
    while len(source):
        done = label_of[user] >= 0
        keys.append(source[done] * count + user[done])
        shares.append(share[done])
        which, user, step = direct.rows(user[~done])
        source, share = source[~done][which], share[~done][which] * step
    pairs, pair_of = np.unique(np.concatenate(keys), return_inverse=True)
    return listing(count, pairs // count, pairs % count, np.bincount(pair_of, np.concatenate(shares)))
