"""Counting the events of §4: coincidence, concatenation and application, each with a few examples."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.backtrace import KIND, MORPH, START, STOP
from lrs.analysis.chart import PREFIXES, SYMBOLS, Chart
from lrs.analysis.lattice import Lattice
from lrs.analysis.statistics import EXAMPLES, Relation, summed
from lrs.native.arrays import Floats, Indices, Integers, signed
from lrs.native.compiling import step
from lrs.native.vectors import raw


class PairCounts(NamedTuple):
    """Class × class counts, with the first sentences to show each, numbered from 1."""

    counts: Floats
    examples: NDArray[np.int32]


def new_pair_counts(classes: int) -> PairCounts:
    """An empty table."""
    return PairCounts(np.zeros((classes, classes)), np.zeros((classes, classes, EXAMPLES), np.int32))


@step
def _note(table: PairCounts, row: int, column: int, weight: float, sentence: int) -> None:
    cell = row * len(table.counts) + column
    raw(table.counts)[cell] += weight
    examples, at = raw(table.examples), EXAMPLES * cell
    if not examples[at + EXAMPLES - 1]:
        while examples[at] and examples[at] != sentence + 1:
            at += 1
        examples[at] = sentence + 1


@step
def note_coincidence(
    table: PairCounts, lattice: Lattice, tokens: Indices, chart: Chart, weight: float, sentence: int
) -> None:
    """Count every pair of classes that are recognised over one span (§4.1), in one order or the other.

    A guess recognises nothing.
    """
    classes, state = len(table.counts), raw(chart.state)
    for start in range(len(tokens)):
        for end in range(start + 1 + lattice.guessed[tokens[start]], len(tokens) + 1):
            last = chart.cells[start, end, PREFIXES]
            for one in range(chart.cells[start, end, SYMBOLS], last):
                for other in range(one, last if state[one] < classes else 0):
                    if state[other] < classes:
                        _note(table, signed(state[one]), signed(state[other]), weight, sentence)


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
                    _note(table, signed(rows[one, KIND]), signed(rows[other, KIND]), weight, sentence)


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
