"""The outside pass, as the inside pass run backwards: each step hands its derivative to what it read."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lrs.analysis.arrays import Floats, Indices, kernel, step
from lrs.analysis.chart import AT, END, ENDS, HIGH, LOW, PREFIXES, SLOTS, SYMBOLS, Chart
from lrs.analysis.inside import clear_row, place, scaled
from lrs.analysis.mixture import AFTER, BEFORE, Mixture, cover_backwards
from lrs.analysis.semiring import LANES, add_scaled, dot, fill

if TYPE_CHECKING:
    from lrs.analysis.lattice import Lattice
    from lrs.analysis.network import Network
    from lrs.analysis.weights import Weights


class Uses(NamedTuple):
    """Expected numbers of uses."""

    pieces: Floats
    entries: Floats


@kernel
def outside(
    network: Network,
    lattice: Lattice,
    weights: Weights,
    mixture: Mixture,
    tokens: Indices,
    chart: Chart,
    total: float,
    uses: Uses,
) -> None:
    """After `inside` and `mix` in `SUM`: fill in `chart.outside`, and add to the uses.

    Outside values are divided by 2^total. With the total that `mix` gave, inside × outside is an expected count;
    take log₂ n from it to count the sentence n times.
    """
    length = len(tokens)
    width = (length + LANES) & -LANES
    _seed(lattice, mixture, tokens, chart, total)
    for start in range(length):
        symbols, prefixes = 0, network.symbols
        for end in range(length, start, -1):
            first, middle = chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]
            slots, last = chart.cells[start, end, SLOTS], chart.cells[start, end, END]
            for item in range(slots, last):
                slot = chart.state[item]
                chart.cell[slot] = _unfollow(
                    chart, network.parent[slot], chart.value[item], network.last[slot], end
                )
            for item in range(first, slots):
                state = chart.state[item]
                derivative = _onward(network, weights, chart, item, end, uses) if end < length else 0.0
                if item < middle:
                    chart.outside[item] = derivative + chart.outer_pool[chart.vectors[start, state, AT] + end]
                elif derivative > 0:
                    prefixes = place(chart, state, prefixes, start, width, 0.0)
                    chart.row[chart.place[state] + end] = derivative
            for item in range(slots, last):
                chart.cell[chart.state[item]] = 0.0
            if first < middle:
                _unclose(network, weights, chart, first, middle, uses)
            for item in range(first, middle):
                symbols = place(chart, chart.state[item], symbols, start, width, 0.0)
                chart.row[chart.place[chart.state[item]] + end] = chart.outside[item]
        for entry in range(lattice.first_entry[tokens[start]], lattice.first_entry[tokens[start] + 1]):
            at, end = chart.place[lattice.symbol[entry]], start + lattice.length[entry]
            if at:
                uses.entries[entry] += scaled(chart, weights.entries[entry], start, end) * chart.row[at + end]
        clear_row(network, chart, symbols, prefixes)


@step
def _seed(lattice: Lattice, mixture: Mixture, tokens: Indices, chart: Chart, total: float) -> None:
    """The derivative of the mixture by each class that it reads: as a fragment, or as the whole."""
    length, cover = len(tokens), chart.cover
    cover_backwards(mixture, lattice, tokens, chart)
    for start in range(length):
        for symbol in range(chart.vectors.shape[1]):
            if chart.vectors[start, symbol, ENDS]:
                fill(chart.outer_pool, chart.vectors[start, symbol, AT], 0.0, start, length + 1)
        for end in range(start + 1, length + 1):
            first, last = chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]
            if first < last:
                around = cover[BEFORE, start] + mixture.fragment + cover[AFTER, end] - total
                share = np.exp2(min(around - (chart.shift[start] - chart.shift[end]), 1000.0))
                for item in range(first, last):
                    symbol = chart.state[item]
                    chart.outer_pool[chart.vectors[start, symbol, AT] + end] = share * mixture.shown[symbol]
    at = chart.vectors[0, mixture.start, AT] + length
    if chart.vectors[0, mixture.start, ENDS] and chart.pool[at] > 0:
        chart.outer_pool[at] += np.exp2(min(mixture.whole - total - chart.shift[0], 1000.0))


@step
def _onward(network: Network, weights: Weights, chart: Chart, item: int, end: int, uses: Uses) -> float:
    """The derivative by an item, through the pieces and the longer prefixes that it leads to."""
    state, value = chart.state[item], chart.value[item]
    derivative = 0.0
    for piece in range(network.first_piece[state], network.first_piece[state + 1]):
        share = weights.pieces[piece] * chart.cell[network.target[piece]]
        uses.pieces[piece] += value * share
        derivative += share
    for child in range(network.first_child[state], network.first_child[state + 1]):
        if chart.vectors[end, network.last[child], ENDS] & chart.viable[child]:
            derivative += _unfollow(chart, child, value, network.last[child], end)
    return derivative


@step
def _unfollow(chart: Chart, state: int, value: float, symbol: int, middle: int) -> float:
    """The reverse of state(start, j) += value × symbol(middle, j). Returns the derivative by the value."""
    if not chart.place[state]:
        return 0.0
    at, low = chart.vectors[middle, symbol, AT], chart.vectors[middle, symbol, LOW]
    high = chart.vectors[middle, symbol, HIGH]
    add_scaled(chart.outer_pool, at, chart.row, chart.place[state], value, low, high)
    return dot(chart.row, chart.place[state], chart.pool, at, low, high)


@step
def _unclose(network: Network, weights: Weights, chart: Chart, first: int, last: int, uses: Uses) -> None:
    columns = len(network.raised)
    fill(chart.raised, 0, 0.0, 0, columns)
    for item in range(first, last):
        chart.cell[chart.state[item]] = chart.value[item]
        if network.column[chart.state[item]] >= 0:
            chart.raised[network.column[chart.state[item]]] = chart.outside[item]
    for item in range(first, last):
        symbol = chart.state[item]
        if network.closure_row[symbol] >= 0:
            chart.outside[item] += dot(
                weights.closure, network.closure_row[symbol], chart.raised, 0, 0, columns
            )
        unary = network.prefixes + symbol
        for piece in range(network.first_piece[unary], network.first_piece[unary + 1]):
            uses.pieces[piece] += chart.outside[item] * (
                weights.pieces[piece] * chart.cell[network.target[piece]]
            )
    for item in range(first, last):
        chart.cell[chart.state[item]] = 0.0
