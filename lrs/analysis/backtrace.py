"""Reading one derivation out of a filled chart, from the top down, in terms of the user's rules.

At each choice, `INSIDE` draws an option in proportion to its weight, and `VITERBI` takes the best. Of tied
options it takes the first: a word, then a unary rule, then the earliest split before a rule's last symbol.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.chart import END, PREFIXES, SLOTS, SYMBOLS, Chart, biased, scaled, symbol_value
from lrs.analysis.forest import HELPER, TERMINAL
from lrs.analysis.mixture import BEFORE
from lrs.analysis.model import Model
from lrs.analysis.semiring import Semiring, times, zero_of
from lrs.native.arrays import Floats, Indices, Integers, signed
from lrs.native.compiling import kernel, routine, step

RULE, KIND, PARENT, POSITION, START, STOP, MORPH = range(7)
"""The columns of a derivation, whose rows are its nodes in preorder. `KIND` is a class, or `TERMINAL` for a
leaf. The leaf of a joined word is followed by its parts, whose `MORPH` is their node in the forest."""
ROWS, DEPTH, STEP, SCRIPTED, RANDOM = range(5)
_SYMBOL, _EMPTY, _INNER, _BARE = range(4)

_TIE = 1e-9
"""The same rules in another order differ by less than so many bits, through rounding alone."""


class Walk(NamedTuple):
    """Room for derivations, and for the choices that make one."""

    rows: NDArray[np.int32]
    stack: Integers
    weight: Floats
    option: Integers
    """The options of the choice in hand."""
    chosen: Integers
    """The option taken at each step. The first `SCRIPTED` of them are given by the caller."""
    rival: Integers
    regret: Floats
    """At each step, the next best option after the one taken, or -1, and how much worse it is."""
    state: Integers


def new_walk(model: Model, longest: int, rows: int, steps: int = 0) -> Walk:
    """Room for that many rows, and for a record of that many choices."""
    network = model.network
    options = (
        (len(network.parent) - network.prefixes + 1) * (longest + 1) + len(network.target) + network.symbols
    )
    options += len(model.forest.edge_weight) + 1
    return Walk(
        np.empty((rows, 7), np.int32),
        np.empty((rows + longest + len(model.layout.position) + len(model.forest.tail), 6), np.int64),
        np.empty(options),
        np.empty(options, np.int64),
        np.empty(steps, np.int64),
        np.empty(steps, np.int64),
        np.empty(steps),
        np.zeros(5, np.int64),
    )


@kernel
def derive(model: Model, tokens: Indices, chart: Chart, parsed: float, walk: Walk) -> bool:
    """After `inside` and `mix`, which gave `parsed`: append a derivation to the rows, if they have room."""
    walk.state[STEP] = walk.state[DEPTH] = 0
    _roots(model, tokens, chart, parsed, walk)
    while walk.state[DEPTH]:
        if walk.state[ROWS] + 2 + walk.state[DEPTH] > len(walk.rows):
            return False
        walk.state[DEPTH] -= 1
        top = walk.stack[walk.state[DEPTH]]
        sort, what, parent, position, start, end = top[0], top[1], top[2], top[3], top[4], top[5]
        if sort == _SYMBOL:
            option = _choose(
                model.weights.ring, walk, _symbol_options(model, tokens, chart, walk, what, start, end)
            )
            if option >= 0:
                _phrase(model, chart, walk, option, what, parent, position, start, end)
                continue
            what = model.lattice.node[~option]
        if sort == _BARE:
            _emit(walk, -1, TERMINAL, parent, position, start, end, -1)
        else:
            _below_token(model, walk, sort, what, parent, position, start, end)
    return True


@step
def _push(walk: Walk, sort: int, what: int, parent: int, position: int, start: int, end: int) -> None:
    top = walk.stack[walk.state[DEPTH]]
    top[0], top[1], top[2], top[3], top[4], top[5] = sort, what, parent, position, start, end
    walk.state[DEPTH] += 1


@step
def _emit(
    walk: Walk, rule: int, kind: int, parent: int, position: int, start: int, end: int, morph: int
) -> int:
    row = walk.rows[walk.state[ROWS]]
    row[RULE], row[KIND], row[PARENT], row[POSITION] = rule, kind, parent, position
    row[START], row[STOP], row[MORPH] = start, end, morph
    walk.state[ROWS] += 1
    return walk.state[ROWS] - 1


@step
def _offer(ring: Semiring, walk: Walk, count: int, option: int, weight: float) -> int:
    walk.option[count], walk.weight[count] = option, weight
    return count + (weight > zero_of(ring))


@step
def _uniform(walk: Walk) -> float:
    """The next number of SplitMix64, in [0, 1)."""
    walk.state[RANDOM] -= 0x61C8864680B583EB
    bits = np.uint64(walk.state[RANDOM])
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53


@routine
def _choose(ring: Semiring, walk: Walk, count: int) -> int:
    weight, taken = walk.weight, 0
    if ring.scaled:
        total = 0.0
        for index in range(count):
            total += weight[index]
        total *= _uniform(walk)
        while taken < count - 1 and total >= weight[taken]:
            total -= weight[taken]
            taken += 1
        return walk.option[taken]
    for index in range(count):
        if np.rint(weight[index] / _TIE) > np.rint(weight[taken] / _TIE):
            taken = index
    now = walk.state[STEP]
    walk.state[STEP] += 1
    if now < len(walk.chosen):
        taken = walk.chosen[now] if now < walk.state[SCRIPTED] else taken
        rival, level = -1, np.rint(weight[taken] / _TIE)
        for index in range(count):
            own = np.rint(weight[index] / _TIE)
            after = own < level or (own == level and index > taken)
            if after and (rival < 0 or own > np.rint(weight[rival] / _TIE)):
                rival = index
        walk.chosen[now], walk.rival[now], walk.regret[now] = (
            taken,
            rival,
            max(weight[taken] - weight[max(rival, 0)], 0.0),
        )
    return walk.option[taken]


@step
def _from_log(ring: Semiring, weight: float) -> float:
    return weight if ring.viterbi else np.exp2(weight)


@step
def _roots(model: Model, tokens: Indices, chart: Chart, parsed: float, walk: Walk) -> None:
    ring, mixture, cover, end = model.weights.ring, model.mixture, chart.cover, len(tokens)
    whole, broken = mixture.whole + parsed, cover[BEFORE, end]
    count = _offer(ring, walk, 0, 1, _from_log(ring, whole - max(whole, broken)))
    if _choose(ring, walk, _offer(ring, walk, count, 0, _from_log(ring, broken - max(whole, broken)))):
        _push(walk, _SYMBOL, mixture.start, -1, 0, 0, end)
        return
    while end > 0:
        count = 0
        for start in range(end):
            weight = cover[BEFORE, start] + cover[start, end] - cover[BEFORE, end]
            count = _offer(ring, walk, count, start, _from_log(ring, weight))
        weight = (
            cover[BEFORE, end - 1] + mixture.bare + model.lattice.bare[tokens[end - 1]] - cover[BEFORE, end]
        )
        start = _choose(ring, walk, _offer(ring, walk, count, -1, _from_log(ring, weight)))
        if start < 0:
            start = end - 1
            _push(walk, _BARE, 0, -1, 0, start, end)
        else:
            count = 0
            for item in range(chart.cells[start, end, SYMBOLS], chart.cells[start, end, PREFIXES]):
                if mixture.shown[chart.state[item]]:
                    count = _offer(ring, walk, count, chart.state[item], chart.value[item])
            _push(walk, _SYMBOL, _choose(ring, walk, count), -1, 0, start, end)
        end = start


@step
def _symbol_options(
    model: Model, tokens: Indices, chart: Chart, walk: Walk, symbol: int, start: int, end: int
) -> int:
    """An option is ~entry, a unary piece, or slot + (split << 32)."""
    network, lattice, weights = model.network, model.lattice, model.weights
    ring, zero, count = weights.ring, zero_of(weights.ring), 0
    for entry in range(lattice.first_entry[tokens[start]], lattice.first_entry[tokens[start] + 1]):
        if lattice.symbol[entry] == symbol and lattice.length[entry] == end - start:
            weight = biased(chart, scaled(chart, weights.entries[entry], start, end), start, end)
            count = _offer(ring, walk, count, -1 - signed(entry), weight)
    unary = network.prefixes + symbol
    for piece in range(network.first_piece[unary], network.first_piece[unary + 1]):
        below = symbol_value(chart, network.target[piece], start, end, zero)
        count = _offer(ring, walk, count, piece, times(ring, weights.pieces[piece], below))
    for middle in range(start + 1, end):
        for item in range(chart.cells[start, middle, SLOTS], chart.cells[start, middle, END]):
            slot = chart.state[item]
            if network.parent[slot] == symbol:
                last = symbol_value(chart, network.last[slot], middle, end, zero)
                weight = biased(chart, times(ring, chart.value[item], last), start, end)
                count = _offer(ring, walk, count, slot + (middle << 32), weight)
    return count


@step
def _phrase(
    model: Model,
    chart: Chart,
    walk: Walk,
    option: int,
    symbol: int,
    parent: int,
    position: int,
    start: int,
    end: int,
) -> None:
    """Emit the node of a piece, and push its parts from right to left."""
    network, layout, weights = model.network, model.layout, model.weights
    ring = weights.ring
    piece, middle = option & 0xFFFFFFFF, option >> 32
    if middle:
        slot, count = piece, 0
        for item in range(chart.cells[start, middle, SYMBOLS], chart.cells[start, middle, SLOTS]):
            source = signed(chart.state[item])
            for other in range(network.first_piece[source], network.first_piece[source + 1]):
                if network.target[other] == slot:
                    weight = times(ring, chart.value[item], weights.pieces[other])
                    count = _offer(ring, walk, count, signed(other) + (source << 32), weight)
        option = _choose(ring, walk, count)
        piece, rest, last = option & 0xFFFFFFFF, option >> 32, signed(network.last[slot])
    else:
        middle, rest, last = start, -1, signed(network.target[piece])
    if symbol < network.classes:
        parent = _emit(walk, layout.weight[piece], symbol, parent, position, start, end, -1)
    for part in range(signed(layout.first_part[piece + 1]) - 1, signed(layout.first_part[piece]) - 1, -1):
        if layout.empty[part] >= 0:
            _push(walk, _EMPTY, layout.empty[part], parent, layout.position[part], end, end)
            continue
        _push(walk, _SYMBOL, last, parent, layout.position[part], middle, end)
        end = middle
        if rest >= network.symbols:
            middle = _choose(ring, walk, _split_options(model, chart, walk, rest, start, end))
            rest, last = signed(network.parent[rest]), signed(network.last[rest])
        else:
            middle, rest, last = start, -1, rest


@step
def _split_options(model: Model, chart: Chart, walk: Walk, prefix: int, start: int, end: int) -> int:
    network, ring = model.network, model.weights.ring
    zero, count = zero_of(ring), 0
    for middle in range(start + 1, end):
        last = symbol_value(chart, network.last[prefix], middle, end, zero)
        if last > zero:
            for item in range(chart.cells[start, middle, SYMBOLS], chart.cells[start, middle, SLOTS]):
                if chart.state[item] == network.parent[prefix]:
                    count = _offer(ring, walk, count, middle, times(ring, chart.value[item], last))
    return count


@step
def _below_token(
    model: Model, walk: Walk, sort: int, node: int, parent: int, position: int, start: int, end: int
) -> None:
    forest, ring, count = model.forest, model.weights.ring, 0
    for other in range(forest.first_edge[node], forest.first_edge[node + 1]):
        count = _offer(ring, walk, count, other, model.weights.edges[other])
    edge, kind = _choose(ring, walk, count), forest.kind[node]
    rule = signed(forest.edge_weight[edge]) if forest.edge_weight[edge] < model.layout.rules else -1
    if kind >= 0 or (sort == _INNER and kind != HELPER):
        parent = _emit(walk, rule, kind, parent, position, start, end, node if sort == _INNER else -1)
    if sort == _SYMBOL:
        _emit(walk, -1, TERMINAL, parent, 0 if kind >= 0 else position, start, end, -1)
    for tail in range(signed(forest.first_tail[edge + 1]) - 1, signed(forest.first_tail[edge]) - 1, -1):
        below = _EMPTY if sort == _EMPTY else _INNER
        _push(walk, below, forest.tail[tail], parent, forest.tail_position[tail], start, end)
