"""The outside pass, as the inside pass run backwards: each step hands its derivative to what it read."""

import numpy as np

from lrs.analysis.agenda import LOW, enlist, enlist_children, enlist_pieces
from lrs.analysis.chart import END, PREFIXES, SLOTS, SYMBOLS, Chart, biased, clear_row, place, scaled
from lrs.analysis.lattice import Lattice
from lrs.analysis.mixture import AFTER, BEFORE, Mixture, cover_backwards
from lrs.analysis.model import Uses, Weights
from lrs.analysis.network import Network
from lrs.analysis.rows import LANES, add_scaled, dot, fill
from lrs.native.arrays import Indices, signed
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
    cover_backwards(mixture, lattice, tokens, chart)
    fill(chart.outer_pool, 0, 0.0, 0, chart.pooled[0] * width)
    whole = chart.at[0, mixture.start] + length
    if chart.ends[0, mixture.start] and chart.pool[whole] > 0:
        chart.outer_pool[whole] = np.exp2(min(mixture.whole - total - chart.shift[0], 1000.0))
    state, outer, row, places = raw(chart.state), raw(chart.outside), raw(chart.row), raw(chart.place)
    for start in range(length):
        symbols, prefixes, at = _place_symbols(chart, start, width), network.symbols, raw(chart.at[start])
        for end in range(length, start, -1):
            first, middle = chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]
            slots, last = chart.cells[start, end, SLOTS], chart.cells[start, end, END]
            if first == slots:
                continue
            share = _as_fragment(mixture, chart, start, end, total)
            for item in range(first, middle):
                symbol = state[item]
                outer[item] = share * raw(mixture.shown)[symbol] + raw(chart.outer_pool)[at[symbol] + end]
            for item in range(middle, slots):
                outer[item] = 0.0
            if end < length:
                _unapply_pieces(network, weights, chart, first, slots, last, end, length, uses)
                _unextend(network, chart, first, slots, end, length)
            for item in range(middle, slots):
                prefixes = place(chart, state[item], prefixes, start, width, 0.0)
                row[places[state[item]] + end] = outer[item]
            _unclose(network, weights, chart, first, middle, uses)
            bias = biased(chart, 1.0, start, end)
            for item in range(first, middle):
                row[places[state[item]] + end] = outer[item] * bias
        for entry in range(lattice.first_entry[tokens[start]], lattice.first_entry[tokens[start] + 1]):
            to, end = chart.place[lattice.symbol[entry]], start + lattice.length[entry]
            if to:
                uses.entries[entry] += scaled(chart, weights.entries[entry], start, end) * row[to + end]
        clear_row(network, chart, symbols, prefixes)


@step
def _place_symbols(chart: Chart, start: int, width: int) -> int:
    """Give a blank vector in the row to each symbol that begins there, and say how many there are."""
    symbols = chart.pooled[start] - chart.pooled[start + 1]
    for index in range(symbols):
        raw(chart.placed)[index] = symbol = raw(chart.owner)[chart.pooled[start + 1] + index]
        raw(chart.place)[symbol] = (index + 1) * width
    fill(chart.row, width, 0.0, 0, symbols * width)
    return symbols


@step
def _as_fragment(mixture: Mixture, chart: Chart, start: int, end: int, total: float) -> float:
    """The derivative of the mixture by a class that it reads as a fragment over that span."""
    around = chart.cover[BEFORE, start] + mixture.fragment + chart.cover[AFTER, end] - total
    return np.exp2(min(around - (chart.shift[start] - chart.shift[end]), 1000.0))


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
    for index in range(enlist_pieces(network, chart, first, slots, end)):
        work = raw(chart.agenda)[index]
        item, piece = first + (work >> 32), work & LOW
        share = raw(weights.pieces)[piece] * cell[raw(network.target)[piece]]
        raw(uses.pieces)[piece] += value[item] * share
        raw(chart.outside)[item] += share
    for item in range(slots, last):
        cell[state[item]] = 0.0


@step
def _unextend(network: Network, chart: Chart, first: int, slots: int, end: int, length: int) -> None:
    for index in range(enlist_children(network, chart, first, slots, end)):
        work = raw(chart.agenda)[index]
        item, child = first + (work >> 32), work & LOW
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
    """Items are taken from the last, so the symbols above each have all their share by then.

    No such order holds for tangled symbols, which take theirs from the closure.
    """
    state, outer, whole = raw(chart.state), raw(chart.outside), raw(chart.cell)
    tangled = 0
    for item in range(first, last):
        whole[state[item]] = outer[item]
        tangled += raw(network.tangled)[state[item]]
    if tangled:
        _untangle(network, weights, chart, first, last)
    for index in range(enlist(chart, network.first_rise, first, last) - 1, -1, -1):
        item, rise = first + (raw(chart.agenda)[index] >> 32), raw(chart.agenda)[index] & LOW
        piece, below = raw(network.rise_piece)[rise], state[item]
        above, weight = whole[raw(network.rise_symbol)[rise]], raw(weights.pieces)[piece]
        raw(uses.pieces)[piece] += above * (weight * raw(chart.value)[item])
        whole[below] += above * (weight * (1 - signed(raw(network.tangled)[below])))
    for item in range(first, last):
        outer[item], whole[state[item]] = whole[state[item]], 0.0


@step
def _untangle(network: Network, weights: Weights, chart: Chart, first: int, last: int) -> None:
    fill(chart.raised, 0, 0.0, 0, len(network.raised))
    for item in range(first, last):
        if network.column[chart.state[item]] >= 0:
            chart.raised[network.column[chart.state[item]]] = chart.outside[item]
    for item in range(first, last):
        symbol = chart.state[item]
        if network.tangled[symbol]:
            low, high = raw(weights.reach)[2 * symbol], raw(weights.reach)[2 * symbol + 1]
            chart.cell[symbol] += dot(
                weights.closure, network.closure_row[symbol], chart.raised, 0, low, high
            )
