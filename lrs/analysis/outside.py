"""The outside pass, as the inside pass run backwards: each step hands its derivative to what it read."""

import numpy as np

from lrs.analysis.chart import END, PREFIXES, SLOTS, SYMBOLS, Chart, biased
from lrs.analysis.inside import clear_row, enlist, enlist_children, place, scaled
from lrs.analysis.lattice import Lattice
from lrs.analysis.mixture import AFTER, BEFORE, Mixture, cover_backwards
from lrs.analysis.model import Uses, Weights
from lrs.analysis.network import Network
from lrs.analysis.rows import LANES, add_scaled, dot, fill
from lrs.native.arrays import Indices
from lrs.native.compiling import kernel, step
from lrs.native.vectors import raw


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
    """After `inside` and `mix` in `INSIDE`: fill in `chart.outside`, and add to the uses.

    Outside values are divided by 2^total. With the total that `mix` gave, inside × outside is an expected
    count; take log₂ n from it to count the sentence n times.
    """
    length = len(tokens)
    width = (length + LANES) & -LANES
    _seed(lattice, mixture, tokens, chart, total)
    for start in range(length):
        symbols, prefixes = 0, network.symbols
        for end in range(length, start, -1):
            first, middle = chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]
            slots, last = chart.cells[start, end, SLOTS], chart.cells[start, end, END]
            for item in range(first, slots):
                raw(chart.outside)[item] = 0.0
            if end < length and first < slots:
                _unapply_pieces(network, weights, chart, first, slots, last, end, length, uses)
                _unextend(network, chart, first, slots, end, length)
            for item in range(first, middle):
                chart.outside[item] += chart.outer_pool[chart.at[start, chart.state[item]] + end]
            for item in range(middle, slots):
                prefix = raw(chart.state)[item]
                prefixes = place(chart, prefix, prefixes, start, width, 0.0)
                raw(chart.row)[chart.place[prefix] + end] = raw(chart.outside)[item]
            if first < middle:
                _unclose(network, weights, chart, first, middle, uses)
            for item in range(first, middle):
                symbols = place(chart, chart.state[item], symbols, start, width, 0.0)
                chart.row[chart.place[chart.state[item]] + end] = biased(
                    chart, chart.outside[item], start, end
                )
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
        for symbol in range(chart.ends.shape[1]):
            if chart.ends[start, symbol]:
                fill(chart.outer_pool, chart.at[start, symbol], 0.0, start, length + 1)
        for end in range(start + 1, length + 1):
            first, last = chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]
            if first < last:
                around = cover[BEFORE, start] + mixture.fragment + cover[AFTER, end] - total
                share = np.exp2(min(around - (chart.shift[start] - chart.shift[end]), 1000.0))
                for item in range(first, last):
                    symbol = chart.state[item]
                    chart.outer_pool[chart.at[start, symbol] + end] = share * mixture.shown[symbol]
    at = chart.at[0, mixture.start] + length
    if chart.ends[0, mixture.start] and chart.pool[at] > 0:
        chart.outer_pool[at] += np.exp2(min(mixture.whole - total - chart.shift[0], 1000.0))


@step
def _unapply_pieces(
    network: Network,
    weights: Weights,
    chart: Chart,
    first: int,
    slots: int,
    last: int,
    end: int,
    length: int,
    uses: Uses,
) -> None:
    cell, state, value = raw(chart.cell), raw(chart.state), raw(chart.value)
    for item in range(slots, last):
        slot = state[item]
        cell[slot] = _unfollow(chart, network.parent[slot], value[item], network.last[slot], end, length)
    for index in range(enlist(chart, network.first_piece, first, slots)):
        work = raw(chart.agenda)[index]
        item, piece = first + (work >> 32), work & 0xFFFFFFFF
        share = raw(weights.pieces)[piece] * cell[raw(network.target)[piece]]
        raw(uses.pieces)[piece] += value[item] * share
        raw(chart.outside)[item] += share
    for item in range(slots, last):
        cell[state[item]] = 0.0


@step
def _unextend(network: Network, chart: Chart, first: int, slots: int, end: int, length: int) -> None:
    for index in range(enlist_children(network, chart, first, slots, end)):
        work = raw(chart.agenda)[index]
        item, child = first + (work >> 32), work & 0xFFFFFFFF
        symbol = raw(network.last)[child]
        raw(chart.outside)[item] += _unfollow(chart, child, raw(chart.value)[item], symbol, end, length)


@step
def _unfollow(chart: Chart, state: int, value: float, symbol: int, middle: int, length: int) -> float:
    """The reverse of state(start, j) += value × symbol(middle, j). Returns the derivative by the value."""
    to, at = raw(chart.place)[state], raw(chart.at[middle])[symbol]
    if not to:
        return 0.0
    add_scaled(chart.outer_pool, at, chart.row, to, value, middle + 1, length + 1)
    return dot(chart.row, to, chart.pool, at, middle + 1, length + 1)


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
        low, high = raw(weights.reach)[2 * symbol], raw(weights.reach)[2 * symbol + 1]
        chart.outside[item] += dot(weights.closure, network.closure_row[symbol], chart.raised, 0, low, high)
        unary = network.prefixes + symbol
        for piece in range(network.first_piece[unary], network.first_piece[unary + 1]):
            uses.pieces[piece] += chart.outside[item] * (
                weights.pieces[piece] * chart.cell[network.target[piece]]
            )
    for item in range(first, last):
        chart.cell[chart.state[item]] = 0.0
