"""Counting the events of §4: coincidence, concatenation and application, each with a few examples."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.backtrace import KIND, MORPH, START, STOP
from lrs.analysis.chart import PREFIXES, SYMBOLS, Chart
from lrs.analysis.lattice import Lattice
from lrs.analysis.statistics import EXAMPLES, Relation, summed
from lrs.native.arrays import Floats, Indices, Integers, signed
from lrs.native.compiling import routine, step
from lrs.native.vectors import raw

MOST_SETS = 8192
"""A power of two."""
_MIXER = 0x2545F4914F6CDD1D


class PairCounts(NamedTuple):
    """Class × class counts, with the first sentences to show each, numbered from 1."""

    counts: Floats
    examples: NDArray[np.int32]


class ClassSets(NamedTuple):
    """The sets of classes over spans. Most recur, so each is counted, and its pairs only at the end."""

    size: Integers
    keys: Integers
    numbers: Indices
    """A hash table, from the 64-bit hash of a set to its number."""
    first: Integers
    members: Indices
    tally: PairCounts
    """Set × 1."""


def new_pair_counts(rows: int, columns: int) -> PairCounts:
    """An empty table."""
    return PairCounts(np.zeros((rows, columns)), np.zeros((rows, columns, EXAMPLES), np.int32))


def new_class_sets(classes: int) -> ClassSets:
    """An empty table. It takes no room if there are no classes."""
    sets = MOST_SETS * bool(classes)
    keys, numbers = np.zeros(4 * sets, np.int64), np.empty(4 * sets, np.uint32)
    first, members = np.zeros(sets + 1, np.int64), np.empty(32 * sets + classes + 1, np.uint32)
    return ClassSets(np.zeros(1, np.int64), keys, numbers, first, members, new_pair_counts(sets, 1))


@step
def _note(table: PairCounts, cell: int, weight: float, sentence: int) -> None:
    raw(table.counts)[cell] += weight
    _exemplify(table, cell, sentence + 1)


@step
def _exemplify(table: PairCounts, cell: int, example: int) -> None:
    """Keep the least examples, in order."""
    examples = raw(table.examples)
    if 0 < examples[EXAMPLES * (cell + 1) - 1] <= example:
        return
    for at in range(EXAMPLES * cell, EXAMPLES * (cell + 1)):
        other = signed(examples[at])
        if example == other or not example:
            return
        if example < other or not other:
            examples[at], example = example, other


@step
def note_coincidence(
    sets: ClassSets,
    table: PairCounts,
    lattice: Lattice,
    tokens: Indices,
    chart: Chart,
    weight: float,
    sentence: int,
) -> None:
    """Count the classes that are recognised over each span (§4.1). A guess recognises nothing."""
    classes, members = len(table.counts), raw(sets.members)
    for start in range(len(tokens)):
        for end in range(start + 1 + lattice.guessed[tokens[start]], len(tokens) + 1):
            if sets.size[0] == len(sets.tally.counts) or sets.first[sets.size[0]] + classes >= len(
                sets.members
            ):
                count_pairs(sets, table)
            last, key = sets.first[sets.size[0]], 0
            for item in range(chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]):
                members[last] = symbol = raw(chart.state)[item]
                last += symbol < classes
                mixed = (symbol + 1) * _MIXER
                key += (mixed ^ mixed >> 29) * (mixed | 1)
            at = key >> 32 & len(sets.keys) - 1
            while sets.keys[at] and sets.keys[at] != key | 1:
                at = at + 1 & len(sets.keys) - 1
            if not sets.keys[at]:
                sets.keys[at], sets.numbers[at] = key | 1, sets.size[0]
                sets.size[0] += 1
                sets.first[sets.size[0]] = last
            _note(sets.tally, sets.numbers[at], weight, sentence)


@routine
def count_pairs(sets: ClassSets, table: PairCounts) -> None:
    """Empty the sets into a table of pairs, each in one order or the other."""
    members, examples = raw(sets.members), raw(sets.tally.examples)
    for number in range(sets.size[0]):
        weight, own, last = raw(sets.tally.counts)[number], EXAMPLES * number, sets.first[number + 1]
        for one in range(sets.first[number], last):
            for other in range(one, last):
                cell = members[one] * len(table.counts) + members[other]
                raw(table.counts)[cell] += weight
                if not 0 < raw(table.examples)[EXAMPLES * (cell + 1) - 1] <= examples[own]:
                    for at in range(own, own + EXAMPLES):
                        _exemplify(table, cell, examples[at])
        raw(sets.tally.counts)[number] = 0.0
        for at in range(own, own + EXAMPLES):
            examples[at] = 0
    for at in range(len(sets.keys)):
        sets.keys[at] = 0
    sets.size[0] = 0


@step
def note_concatenation(
    table: PairCounts, rows: NDArray[np.int32], first: int, last: int, weight: float, sentence: int
) -> None:
    """Count every pair of constituents of one derivation of which the first ends where the second begins."""
    for one in range(first, last):
        end = rows[one, STOP]
        if rows[one, KIND] >= 0 and rows[one, MORPH] < 0 and rows[one, START] < end:
            for other in range(one + 1, last):
                if rows[other, START] > end:
                    break
                if (
                    rows[other, START] == end < rows[other, STOP]
                    and rows[other, KIND] >= 0 > rows[other, MORPH]
                ):
                    _note(table, rows[one, KIND] * len(table.counts) + rows[other, KIND], weight, sentence)


def relation_of(table: PairCounts, positions: Integers) -> Relation:
    """The table's non-zero cells. `positions` says where each of its sentences is in the text."""
    rows, columns = np.nonzero(table.counts)
    examples = np.append(-1, positions)[table.examples[rows, columns]]
    return Relation(rows, columns, table.counts[rows, columns], examples)


def symmetric(relation: Relation) -> Relation:
    """The relation in both orders."""
    apart = relation.rows != relation.columns
    rows, columns, counts, examples = (field[apart] for field in relation)
    return summed([relation, Relation(columns, rows, counts, examples)])
