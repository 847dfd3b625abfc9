"""The inside pass: all analyses of all spans, in any semiring (§2 a).

Start positions are taken from right to left, and for each its ends from left to right. When the span (i, k)
is complete, everything that begins at k is known already. So each of its items is extended over all later
ends at once, by one vector operation, and an item that could never complete a rule is not made at all.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.agenda import LOW, enlist_children, enlist_pieces
from lrs.analysis.chart import END, PREFIXES, SLOTS, SYMBOLS, Chart, biased, clear_row, place, scaled
from lrs.analysis.context import NO_CONTEXT, fitting_slots, fitting_symbols, note_row, note_words
from lrs.analysis.lattice import Lattice
from lrs.analysis.model import Weights
from lrs.analysis.network import Network
from lrs.analysis.pruning import least_merit, prune
from lrs.analysis.rows import LANES, fill
from lrs.analysis.semiring import VITERBI, Semiring, accumulate, plus, reduce, times, zero_of
from lrs.native.arrays import Floats, Indices, Integers, signed
from lrs.native.compiling import kernel, step
from lrs.native.vectors import doubles, load, lowest_bit, passing, raw

NO_FLOOR = np.empty((0, 0, 0))
_SAFE_EXPONENT = 200


@kernel
def inside(
    network: Network,
    lattice: Lattice,
    weights: Weights,
    tokens: Indices,
    chart: Chart,
    floor: Floats = NO_FLOOR,
    context: Integers = NO_CONTEXT,
) -> bool:
    """Fill the chart, and say whether it had room.

    Unless it is empty, floor[start, end, class] is a further, unscaled weight of the class over that span,
    added before unary closure. With a `context` from `neighbours`, only full parses are sure to be kept.
    """
    ring, length = weights.ring, len(tokens)
    width = (length + LANES) & -LANES
    _set_all(chart.viable, 0)
    chart.viable[network.prefixes] = -1
    _set_all(chart.wide, 0)
    _set_all(chart.cell, zero_of(ring))
    chart.shift[length] = chart.pooled[length] = items = 0
    fitted = len(context) > 0
    if fitted:
        note_words(context, lattice, tokens, chart)
    for start in range(length - 1, -1, -1):
        if (chart.pooled[start + 1] + network.symbols) * width > len(chart.pool):
            return False
        _set_all(chart.ends[start], 0)
        chart.shift[start] = chart.shift[start + 1]
        symbols = _begin(lattice, weights, tokens, floor, chart, start, width)
        # The row is inlined twice, so that no inner loop has to ask which semiring it is in.
        if ring.viterbi:
            items = _row(network, VITERBI, weights, chart, start, length, symbols, items, fitted)
        else:
            items = _row(network, ring, weights, chart, start, length, symbols, items, fitted)
        if items < 0:
            return False
        if ring.scaled:
            _rescale(chart, start, length, width)
        _mark_viable(network, chart, start, length)
        if fitted:
            note_row(context, chart, start)
    return True


@step
def _set_all(values: NDArray[Any], value: float) -> None:
    for at in range(len(values)):
        raw(values)[at] = value


@step
def _row(
    network: Network,
    ring: Semiring,
    weights: Weights,
    chart: Chart,
    start: int,
    length: int,
    symbols: int,
    items: int,
    fitted: bool,
) -> int:
    """Fill the cells of one start. Returns where the items end, or -1 for lack of room."""
    zero, width, pruning = zero_of(ring), (length + LANES) & -LANES, ring.viterbi and len(weights.prior) > 0
    prefixes = cleaned = network.symbols
    carried = 0
    pooled = blank = chart.pooled[start + 1]
    for end in range(start + 1, length + 1):
        if items + len(chart.cell) >= len(chart.state):
            items = -1
            break
        first = items
        closed = _made(chart, symbols, end, width, first, biased(chart, 1.0, start, end), zero)
        if fitted:
            closed = fitting_symbols(chart, first, closed, start, end)
        if closed > first:
            closed = _close(network, ring, weights, chart, first, closed)
            if fitted:
                closed = fitting_symbols(chart, first, closed, start, end)
        items = middle = _gather(network, chart, prefixes, carried, end, width, closed, zero)
        reduce(ring, chart.value, first, middle)
        most = min(pooled + closed - first, chart.pooled[start + 1] + network.symbols)
        fill(chart.pool, 0, zero, blank * width, most * width)
        blank, pooled = max(blank, most), _pool(chart, first, closed, start, end, width, pooled)
        carried, least = 0, zero
        if pruning:
            least = least_merit(weights, chart, first, middle)
            items = middle = prune(weights, chart, closed, middle, least)
        if end < length and middle > first:
            carried, longer = _lengthen(network, ring, chart, first, middle, end)
            fill(chart.row, width, zero, cleaned * width, (prefixes + longer) * width)
            cleaned = max(cleaned, prefixes + longer)
            prefixes = _extend(network, ring, chart, first, longer, end, length, width, prefixes)
            items = _apply_pieces(network, ring, weights, chart, first, middle, end)
            if fitted:
                items = fitting_slots(network, chart, middle, items, start)
            reduce(ring, chart.value, middle, items)
            if pruning:
                items = prune(weights, chart, middle, items, least)
            symbols = _complete(network, ring, chart, middle, items, end, length, width, symbols)
        cell = chart.cells[start, end]
        cell[SYMBOLS], cell[PREFIXES], cell[SLOTS], cell[END] = first, closed, middle, items
    clear_row(network, chart, symbols, prefixes)
    chart.pooled[start] = pooled
    return items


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
            chart.row[at] = plus(ring, chart.row[at], extra)
    return symbols


@step
def _made(chart: Chart, symbols: int, end: int, width: int, items: int, bias: float, zero: float) -> int:
    """Make the items of the symbols that words and longer rules have made over one span."""
    state, value, row, placed = raw(chart.state), raw(chart.value), raw(chart.row), raw(chart.placed)
    for index in range(symbols):
        state[items], value[items] = placed[index], row[(index + 1) * width + end] * bias
        items += value[items] > zero
    return items


@step
def _close(network: Network, ring: Semiring, weights: Weights, chart: Chart, items: int, last: int) -> int:
    """Apply every chain of unary pieces to those items, and return where the new ones end."""
    zero, columns, state, value = zero_of(ring), len(network.raised), raw(chart.state), raw(chart.value)
    reduce(ring, chart.value, items, last)
    raised = raw(chart.raised)
    fill(raised, 0, zero, 0, columns)
    for item in range(items, last):
        symbol = state[item]
        low, high = raw(weights.reach)[2 * symbol], raw(weights.reach)[2 * symbol + 1]
        accumulate(ring, raised, 0, weights.closure, network.closure_row[symbol], value[item], low, high)
    for item in range(items, last):
        column = network.column[state[item]]
        if column >= 0:
            raised[column] = plus(ring, raised[column], value[item])
        else:
            state[items], value[items] = state[item], value[item]
            items += 1
    for first in range(0, columns, 64):
        found = 0
        for lane in range(0, min(columns - first, 64), LANES):
            found |= passing(load(raised, first + lane), doubles(zero)) << lane
        while found:
            column = first + lowest_bit(found)
            state[items], value[items] = raw(network.raised)[column], raised[column]
            items, found = items + 1, found & found - 1
    return items


@step
def _gather(
    network: Network, chart: Chart, prefixes: int, carried: int, end: int, width: int, items: int, zero: float
) -> int:
    """Make the items of the prefixes over one span."""
    state, value, row = raw(chart.state), raw(chart.value), raw(chart.row)
    for index in range(network.symbols, prefixes):
        prefix, weight = raw(chart.placed)[index], row[(index + 1) * width + end]
        state[items], value[items] = prefix, weight
        items += (weight > zero) & (raw(chart.viable)[prefix] >> (end & 63))
    for index in range(carried):
        state[items + index], value[items + index] = (
            raw(chart.carried_state)[index],
            raw(chart.carried_value)[index],
        )
    return items + carried


@step
def _pool(chart: Chart, first: int, last: int, start: int, end: int, width: int, pooled: int) -> int:
    """Put symbols in their vectors, and return how many vectors there now are. New ones are blank already."""
    ends, at = raw(chart.ends[start]), raw(chart.at[start])
    for item in range(first, last):
        raw(chart.owner)[pooled] = symbol = raw(chart.state)[item]
        new = signed(ends[symbol] == 0)
        at[symbol] = to = at[symbol] * (1 - new) + pooled * width * new
        pooled += new
        ends[symbol] |= 1 << (end & 63)
        raw(chart.pool)[to + end] = raw(chart.value)[item]
    return pooled


@step
def _lengthen(
    network: Network, ring: Semiring, chart: Chart, first: int, last: int, end: int
) -> tuple[int, int]:
    """Carry the prefixes that grow by one token, leave the others on the agenda, and say how many of each."""
    agenda, carried, longer = raw(chart.agenda), 0, 0
    for index in range(enlist_children(network, chart, first, last, end)):
        agenda[longer] = work = agenda[index]
        symbol = raw(network.last)[work & LOW]
        token = raw(chart.pool)[raw(chart.at[end])[symbol] + end + 1]
        raw(chart.carried_state)[carried] = work & LOW
        raw(chart.carried_value)[carried] = times(ring, raw(chart.value)[first + (work >> 32)], token)
        wide = signed(raw(chart.wide)[symbol])
        longer += wide
        carried += 1 - wide
    return carried, longer


@step
def _extend(
    network: Network,
    ring: Semiring,
    chart: Chart,
    first: int,
    longer: int,
    end: int,
    length: int,
    width: int,
    prefixes: int,
) -> int:
    """prefix(start, j) ⊕= item(start, end) ⊗ symbol(end, j), for every j. New vectors are clean already."""
    places, at = raw(chart.place), raw(chart.at[end])
    for index in range(longer):
        work = raw(chart.agenda)[index]
        child, value = work & LOW, raw(chart.value)[first + (work >> 32)]
        new = places[child] == 0
        raw(chart.placed)[prefixes] = child
        prefixes += new
        places[child] = to = places[child] + new * prefixes * width
        accumulate(ring, chart.row, to, chart.pool, at[raw(network.last)[child]], value, end + 1, length + 1)
    return prefixes


@step
def _apply_pieces(
    network: Network, ring: Semiring, weights: Weights, chart: Chart, first: int, items: int, end: int
) -> int:
    """Make the items of the slots over one span."""
    zero = zero_of(ring)
    agenda, cell, value = raw(chart.agenda), raw(chart.cell), raw(chart.value)
    count = enlist_pieces(network, chart, first, items, end)
    for index in range(count):
        work = agenda[index]
        agenda[index] = slot = raw(network.target)[work & LOW]
        weight = times(ring, value[first + (work >> 32)], raw(weights.pieces)[work & LOW])
        cell[slot] = plus(ring, cell[slot], weight)
    for index in range(count):
        slot = agenda[index]
        weight, cell[slot] = cell[slot], zero
        raw(chart.state)[items], value[items] = slot, weight
        items += weight > zero
    return items


@step
def _complete(
    network: Network,
    ring: Semiring,
    chart: Chart,
    first: int,
    last: int,
    end: int,
    length: int,
    width: int,
    symbols: int,
) -> int:
    """A(start, j) ⊕= slot(start, end) ⊗ symbol(end, j), for every j."""
    for item in range(first, last):
        slot, value = raw(chart.state)[item], raw(chart.value)[item]
        left, at = raw(network.parent)[slot], raw(chart.at[end])[raw(network.last)[slot]]
        symbols = place(chart, left, symbols, end, width, zero_of(ring))
        accumulate(ring, chart.row, chart.place[left], chart.pool, at, value, end + 1, length + 1)
    return symbols


@step
def _rescale(chart: Chart, start: int, length: int, width: int) -> None:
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
        for at in range(chart.pooled[start + 1] * width, chart.pooled[start] * width):
            chart.pool[at] *= factor


@step
def _mark_viable(network: Network, chart: Chart, start: int, length: int) -> None:
    """Note what the finished row means for those to its left."""
    viable, bit = raw(chart.viable), 1 << (start & 63)
    for vector in range(chart.pooled[start + 1], chart.pooled[start]):
        symbol = raw(chart.owner)[vector]
        ends = raw(chart.ends[start])[symbol]
        raw(chart.wide)[symbol] |= (ends != 1 << (start + 1 & 63)) | (length > start + 64)
        for use in range(raw(network.first_use)[symbol], raw(network.first_use)[symbol + 1]):
            viable[raw(network.use_prefix)[use]] |= bit if ends & viable[raw(network.use_child)[use]] else 0
