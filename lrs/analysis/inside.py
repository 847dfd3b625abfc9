"""The inside pass: all analyses of all spans, in any semiring (§2 a).

Start positions are taken from right to left, and for each its ends from left to right. When the span (i, k) is
complete, everything that begins at k is known already. So each of its items is extended over all later ends at
once, by one vector operation, and an item that could never complete a rule is not made at all.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from lrs.analysis.arrays import Floats, Indices, kernel, step
from lrs.analysis.chart import AT, END, ENDS, HIGH, LOW, PREFIXES, SLOTS, SYMBOLS, Chart
from lrs.analysis.semiring import LANES, accumulate, add_product, fill, one_of, zero_of

if TYPE_CHECKING:
    from lrs.analysis.lattice import Lattice
    from lrs.analysis.network import Network
    from lrs.analysis.weights import Weights

_SAFE_EXPONENT = 200


@kernel
def inside(
    network: Network, lattice: Lattice, weights: Weights, tokens: Indices, floor: Floats, chart: Chart
) -> bool:
    """Fill the chart, and say whether it had room.

    Unless it is empty, floor[start, end, class] is a further, unscaled weight of the class over that span, added
    before unary closure.
    """
    ring, length = weights.ring, len(tokens)
    zero, width = zero_of(ring), (length + LANES) & -LANES
    for state in range(network.prefixes):
        chart.viable[state] = 0
    chart.viable[network.prefixes] = -1
    for state in range(len(chart.cell)):
        chart.cell[state] = zero
    chart.shift[length] = 0
    items = pooled = 0
    for start in range(length - 1, -1, -1):
        for symbol in range(network.symbols):
            chart.vectors[start, symbol, ENDS] = 0
        chart.shift[start] = chart.shift[start + 1]
        symbols = _begin(lattice, weights, tokens, floor, chart, start, width)
        prefixes = network.symbols
        first_pooled = pooled
        room = pooled + network.symbols * width <= len(chart.pool)
        for end in range(start + 1, length + 1):
            room &= items + len(chart.cell) < len(chart.state)
            if not room:
                break
            chart.cells[start, end, SYMBOLS] = first = items
            items = _close(network, weights, chart, symbols, end, width, items)
            pooled = _pool(chart, first, items, start, end, width, pooled, zero)
            chart.cells[start, end, PREFIXES] = items
            items = _viable_prefixes(network, chart, prefixes, end, width, items, zero)
            chart.cells[start, end, SLOTS] = middle = items
            if end < length and items > first:
                prefixes = _extend(network, ring, chart, first, middle, end, width, prefixes)
                items = _apply_pieces(network, weights, chart, first, middle, end)
                symbols = _complete(network, ring, chart, middle, items, end, width, symbols)
            chart.cells[start, end, END] = items
        clear_row(network, chart, symbols, prefixes)
        if not room:
            return False
        if ring == 0:
            _rescale(network, chart, start, length, first_pooled, pooled)
        _mark_viable(network, chart, start)
    return True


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


@step
def _begin(
    lattice: Lattice, weights: Weights, tokens: Indices, floor: Floats, chart: Chart, start: int, width: int
) -> int:
    ring, zero = weights.ring, zero_of(weights.ring)
    symbols = 0
    for entry in range(lattice.first_entry[tokens[start]], lattice.first_entry[tokens[start] + 1]):
        symbol, end = lattice.symbol[entry], start + lattice.length[entry]
        symbols = place(chart, symbol, symbols, start, width, zero)
        chart.row[chart.place[symbol] + end] = scaled(chart, weights.entries[entry], start, end)
    for symbol in range(floor.shape[2]):
        symbols = place(chart, symbol, symbols, start, width, zero)
        for end in range(start + 1, len(tokens) + 1):
            at, extra = chart.place[symbol] + end, scaled(chart, floor[start, end, symbol], start, end)
            chart.row[at] = add_product(ring, chart.row[at], extra, one_of(ring))
    return symbols


@step
def _close(
    network: Network, weights: Weights, chart: Chart, symbols: int, end: int, width: int, items: int
) -> int:
    """Make the items of the symbols over one span, by applying every chain of unary pieces."""
    ring, zero, columns = weights.ring, zero_of(weights.ring), len(network.raised)
    raising = False
    for index in range(symbols):
        value = chart.row[(index + 1) * width + end]
        if value > zero:
            symbol = chart.placed[index]
            row, column = network.closure_row[symbol], network.column[symbol]
            if not raising and (row >= 0 or column >= 0):
                raising = True
                fill(chart.raised, 0, zero, 0, columns)
            if row >= 0:
                accumulate(ring, chart.raised, 0, weights.closure, row, value, 0, columns)
            if column >= 0:
                chart.cell[symbol] = value
            else:
                chart.state[items], chart.value[items] = symbol, value
                items += 1
    for column in range(columns if raising else 0):
        symbol = network.raised[column]
        value = add_product(ring, chart.raised[column], chart.cell[symbol], one_of(ring))
        chart.cell[symbol] = zero
        chart.state[items], chart.value[items] = symbol, value
        items += value > zero
    return items


@step
def _pool(
    chart: Chart, first: int, last: int, start: int, end: int, width: int, pooled: int, zero: float
) -> int:
    for item in range(first, last):
        symbol = chart.state[item]
        if not chart.vectors[start, symbol, ENDS]:
            chart.vectors[start, symbol, AT], chart.vectors[start, symbol, LOW] = pooled, end
            fill(chart.pool, pooled, zero, 0, width)
            pooled += width
        chart.vectors[start, symbol, ENDS] |= 1 << (end & 63)
        chart.vectors[start, symbol, HIGH] = end + 1
        chart.pool[chart.vectors[start, symbol, AT] + end] = chart.value[item]
    return pooled


@step
def _viable_prefixes(
    network: Network, chart: Chart, prefixes: int, end: int, width: int, items: int, zero: float
) -> int:
    for index in range(network.symbols, prefixes):
        state, value = chart.placed[index], chart.row[(index + 1) * width + end]
        chart.state[items], chart.value[items] = state, value
        items += (value > zero) & (chart.viable[state] >> (end & 63))
    return items


@step
def _extend(
    network: Network, ring: float, chart: Chart, first: int, last: int, end: int, width: int, prefixes: int
) -> int:
    for item in range(first, last):
        state = chart.state[item]
        for child in range(network.first_child[state], network.first_child[state + 1]):
            symbol = network.last[child]
            if chart.vectors[end, symbol, ENDS] & chart.viable[child]:
                prefixes = place(chart, child, prefixes, end, width, zero_of(ring))
                _follow(ring, chart, child, chart.value[item], symbol, end)
    return prefixes


@step
def _apply_pieces(network: Network, weights: Weights, chart: Chart, first: int, items: int, end: int) -> int:
    ring, zero = weights.ring, zero_of(weights.ring)
    slots = 0
    for item in range(first, items):
        state, value = chart.state[item], chart.value[item]
        for piece in range(network.first_piece[state], network.first_piece[state + 1]):
            slot = network.target[piece]
            before = chart.cell[slot]
            chart.cell[slot] = after = add_product(ring, before, value, weights.pieces[piece])
            chart.agenda[slots] = slot
            slots += (before == zero) & (after > zero)
    for index in range(slots):
        slot = chart.agenda[index]
        chart.state[items], chart.value[items] = slot, chart.cell[slot]
        chart.cell[slot] = zero
        items += chart.vectors[end, network.last[slot], ENDS] != 0
    return items


@step
def _complete(
    network: Network, ring: float, chart: Chart, first: int, last: int, end: int, width: int, symbols: int
) -> int:
    for item in range(first, last):
        slot = chart.state[item]
        symbols = place(chart, network.parent[slot], symbols, end, width, zero_of(ring))
        _follow(ring, chart, network.parent[slot], chart.value[item], network.last[slot], end)
    return symbols


@step
def _follow(ring: float, chart: Chart, state: int, value: float, symbol: int, middle: int) -> None:
    """state(start, j) ⊕= value ⊗ symbol(middle, j), for every j."""
    at, low = chart.vectors[middle, symbol, AT], chart.vectors[middle, symbol, LOW]
    accumulate(
        ring, chart.row, chart.place[state], chart.pool, at, value, low, chart.vectors[middle, symbol, HIGH]
    )


@step
def _rescale(network: Network, chart: Chart, start: int, length: int, first_pooled: int, pooled: int) -> None:
    """Bring the values over the longest span from this start back about 1, if they have strayed far."""
    end = length
    while end > start and chart.cells[start, end, SYMBOLS] == chart.cells[start, end, PREFIXES]:
        end -= 1
    if end == start:
        return
    least, most = math.inf, 0.0
    for item in range(chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]):
        least, most = min(least, chart.value[item]), max(most, chart.value[item])
    top = math.frexp(most)[1]
    exponent = max((math.frexp(least)[1] + top) // 2, top - 3 * _SAFE_EXPONENT)
    if abs(exponent) > _SAFE_EXPONENT:
        factor = math.ldexp(1.0, -max(exponent, -1000))
        chart.shift[start] -= max(exponent, -1000)
        for item in range(chart.cells[start, start + 1, SYMBOLS], chart.cells[start, length, END]):
            chart.value[item] *= factor
        for at in range(first_pooled, pooled):
            chart.pool[at] *= factor


@step
def _mark_viable(network: Network, chart: Chart, start: int) -> None:
    for symbol in range(network.symbols):
        ends = chart.vectors[start, symbol, ENDS]
        if ends:
            for use in range(network.first_use[symbol], network.first_use[symbol + 1]):
                completes = ends & chart.viable[network.use_child[use]] != 0
                chart.viable[network.use_prefix[use]] |= completes << (start & 63)
