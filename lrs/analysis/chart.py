"""The chart: everything that is recognised over each span of one sentence.

Kernels fill one chart again and again. In `INSIDE`, values are scaled against underflow: over the span from i
to j, an inside value is stored times 2^(shift[i] − shift[j]) and an outside value is divided by the same, so
that their product needs no correction.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs import limits
from lrs.analysis.network import Network
from lrs.analysis.rows import LANES, fill, padded
from lrs.native.arrays import Floats, Indices, Integers, aligned
from lrs.native.compiling import kernel, step

SYMBOLS, PREFIXES, SLOTS, END = range(4)
WORDS = 8
"""The integers in a set of symbols."""


class Chart(NamedTuple):
    """An item is a state over a span. Symbols are also kept as vectors over the ends of their spans."""

    cells: Integers
    """[start, end]: where its items begin (`SYMBOLS`, `PREFIXES`, `SLOTS`) and `END`."""
    state: Indices
    value: Floats
    """The inside value of each item."""
    outside: Floats
    """For the item of a symbol: ∂ log P(sentence) / ∂ (its value before unary closure)."""
    ends: Integers
    """[start, symbol]: a bit for each end of its spans, modulo 64."""
    at: Integers
    """[start, symbol]: where its vector is in `pool`, if it has any ends."""
    wide: Indices
    """For each symbol, 1 once it may have spanned more than one token."""
    pool: Floats
    outer_pool: Floats
    owner: Indices
    """The symbol of each vector in `pool`."""
    pooled: Integers
    """[start]: how many vectors there are once its row is done. Its own begin at `pooled[start + 1]`."""
    shift: Integers
    cover: Floats
    """[start, end]: the log₂ weight of the span as one fragment. The last two rows run over fragments that
    cover all before a position, and all after it. The row before them holds the terms of a sum."""
    row: Floats
    """Vectors over ends, for the symbols and prefixes that begin at the position in hand."""
    place: Indices
    """For each state, the offset of its vector in `row`, or 0."""
    placed: Indices
    """The states that have a place: symbols, and from `network.symbols` on, prefixes."""
    viable: Integers
    """For each prefix, a bit for each position, modulo 64, from which some rule can be completed."""
    cell: Floats
    """The values of the states in the span in hand."""
    raised: Floats
    agenda: Integers
    """Work in hand: an item's offset in its cell, times 2³², plus a piece or a prefix that it leads to."""
    carried_state: Indices
    carried_value: Floats
    """Prefixes of the next cell that end in a symbol of one token. With one split, they need no vector."""
    fitting: Integers
    """[position]: the sets of the symbols that may begin after it, and end before it (`context`)."""
    bias: Floats
    """Unless it is empty, [start, end]: a factor for whatever a rule or a word makes over the span."""


def new_chart(network: Network, longest: int, biased: bool = False) -> Chart:
    """Room for any sentence of up to that many tokens, within the limit on the size of a chart."""
    width, states = padded(longest + 1), len(network.parent)
    items = min(states * (longest * (longest + 1) // 2 + 1), limits.MAX_CHART_ITEMS) + 1
    vectors = min(network.symbols * (longest + 1) * width, limits.MAX_CHART_ITEMS)
    return Chart(
        cells=np.empty((longest + 1, longest + 1, 4), np.int64),
        state=np.empty(items, np.uint32),
        value=np.empty(items),
        outside=np.empty(items),
        ends=np.empty((longest + 1, network.symbols), np.int64),
        at=np.empty((longest + 1, network.symbols), np.int64),
        wide=np.empty(network.symbols, np.uint32),
        pool=aligned(vectors),
        outer_pool=aligned(vectors),
        owner=np.empty(vectors // LANES + 1, np.uint32),
        pooled=np.empty(longest + 1, np.int64),
        shift=np.zeros(longest + 1, np.int64),
        cover=np.empty((longest + 4, longest + 2)),
        row=aligned((2 * network.prefixes + 1) * width),
        place=np.zeros(network.prefixes, np.uint32),
        placed=np.empty(network.prefixes + 1, np.uint32),
        viable=np.empty(network.prefixes + 1, np.int64),
        cell=np.empty(states),
        raised=aligned(padded(len(network.raised))),
        agenda=np.empty(network.prefixes + len(network.target) + LANES, np.int64),
        carried_state=np.empty(states, np.uint32),
        carried_value=np.empty(states),
        fitting=np.empty((longest + 1, 2, WORDS), np.int64),
        bias=np.ones((biased * (longest + 1),) * 2),
    )


@step
def symbol_value(chart: Chart, symbol: int, start: int, end: int, zero: float) -> float:
    """The inside value of a symbol over a span."""
    return chart.pool[chart.at[start, symbol] + end] if chart.ends[start, symbol] else zero


@step
def biased(chart: Chart, value: float, start: int, end: int) -> float:
    """A weight over that span, with the span's bias."""
    return value * chart.bias[start, end] if len(chart.bias) else value


@step
def place(chart: Chart, state: int, placed: int, end: int, width: int, zero: float) -> int:
    """Give the state a vector in the row, unless it has one, and return the new end of its list."""
    if chart.place[state]:
        return placed
    chart.placed[placed] = state
    chart.place[state] = (placed + 1) * width
    fill(chart.row, (placed + 1) * width, zero, end, width)
    return placed + 1


@step
def clear_row(network: Network, chart: Chart, symbols: int, prefixes: int) -> None:
    """Take back the places that were given."""
    for index in range(symbols):
        chart.place[chart.placed[index]] = 0
    for index in range(network.symbols, prefixes):
        chart.place[chart.placed[index]] = 0


@step
def scaled(chart: Chart, value: float, start: int, end: int) -> float:
    """A weight over that span, as the chart stores it."""
    shift = chart.shift[start] - chart.shift[end]
    return math.ldexp(value, shift) if shift else value


@kernel
def densify(chart: Chart, values: Floats, factors: Floats, kept: NDArray[np.bool_], dense: Floats) -> None:
    """Copy `chart.value` or `chart.outside` to dense[start, end, class], times the factor of each span.

    `kept` has a row of classes for phrases, and one for words.
    """
    for start in range(len(factors) - 1):
        for end in range(start + 1, len(factors)):
            for item in range(chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]):
                if chart.state[item] < kept.shape[1] and kept[int(end == start + 1), chart.state[item]]:
                    dense[start, end, chart.state[item]] = values[item] * factors[start, end]
