"""The chart of a sentence as a graph: each item that is in some parse, with each way to make it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs import limits
from lrs.analysis.batch import Batch, attempts
from lrs.analysis.chart import SLOTS, SYMBOLS, Chart, biased, new_chart, scaled
from lrs.analysis.inside import inside
from lrs.analysis.mixture import mix
from lrs.analysis.model import Model, Uses
from lrs.analysis.outside import outside
from lrs.analysis.semiring import INSIDE
from lrs.analysis.weighted import WeightedGrammar
from lrs.native.arrays import Floats, Indices, Integers, runs, signed
from lrs.native.compiling import kernel, step
from lrs.refined.blocks import ABSENT
from lrs.text.sentence import Sentence

_FLOORS = 0.0, 2.0**-40, 2.0**-24, 2.0**-14, 2.0**-8
"""Where a graph would pass its limit, it is pruned at the next of these."""


class Items(NamedTuple):
    """A symbol, or the prefix of a rule, over a span."""

    state: Integers
    start: Integers
    end: Integers
    posterior: Floats
    in_chart: Integers


class Ways(NamedTuple):
    """Each makes its head out of a word (no children), one item or two."""

    head: Integers
    left: Integers
    right: Integers
    piece: Integers
    """The network's piece; for a word, the lattice's entry; for a prefix, ABSENT."""
    chance: Floats
    """Given its head."""


class Packed(NamedTuple):
    """The graph of a sentence that has a parse."""

    batch: Batch
    chart: Chart
    log2_prob: float
    items: Items
    ways: Ways
    root: int
    pruned: bool


def packed(
    parser: WeightedGrammar, sentence: Sentence, floor: float = 0.0, bias: Floats | None = None
) -> Packed | None:
    """Without the ways whose posterior is under the floor. None if there is no parse, or no room.

    Chances and posteriors are under the `bias`, which is a factor for each span, as [start, end].
    """
    for batch, attempt in attempts(parser, sentence):
        network, _, lattice, _, weights, mixture = model = attempt.summed
        tokens = batch.reading.tokens
        chart = new_chart(network, len(tokens))
        chart = chart if bias is None else chart._replace(bias=bias)
        if not inside(network, lattice, weights, tokens, chart):
            break
        parsed, total = mix(mixture, lattice, INSIDE, tokens, chart)
        if parsed > -math.inf:
            uses = Uses(np.zeros(len(weights.pieces)), np.zeros(len(weights.entries)))
            outside(network, lattice, weights, mixture, tokens, chart, total, uses)
            for least in (floor, *(higher for higher in _FLOORS if higher > floor)):
                items = _items(chart, len(tokens), least)
                if ways := _ways(model, tokens, chart, items, least):
                    whole = (items.end - items.start == len(tokens)) & (items.state == mixture.start)
                    return Packed(batch, chart, parsed, items, ways, int(whole.argmax()), least > 0)
    return None


def _items(chart: Chart, length: int, floor: float) -> Items:
    """In the order of their starts."""
    start, end = np.triu_indices(length + 1, 1)
    cells = chart.cells[start, end]
    sizes = cells[:, SLOTS] - cells[:, SYMBOLS]
    every = runs(cells[:, SYMBOLS], sizes)
    posterior = chart.value[every] * chart.outside[every]
    live = posterior > floor
    spans = np.repeat(start, sizes)[live], np.repeat(end, sizes)[live]
    return Items(chart.state[every[live]].astype(np.int64), *spans, posterior[live], every[live])


def _ways(model: Model, tokens: Indices, chart: Chart, items: Items, floor: float) -> Ways | None:
    size, network = len(tokens) + 1, model.network
    symbols, is_symbol = np.zeros((size, network.symbols, size), np.int32), items.state < network.symbols
    symbols[items.start[is_symbol], items.state[is_symbol], items.end[is_symbol]] = 1 + np.flatnonzero(
        is_symbol
    )
    row = np.zeros((network.prefixes, size), np.int32)
    first = np.searchsorted(items.start, np.arange(size))
    room = limits.MAX_FOREST_EDGES  # Memory that is never touched is never taken.
    ways = Ways._make([*np.empty((4, room), np.int64), np.empty(room)])
    found = _list_ways(model, tokens, chart, items, first, symbols, row, floor, ways)
    return Ways._make(column[:found].copy() for column in ways) if found <= room else None


@kernel
def _list_ways(
    model: Model,
    tokens: Indices,
    chart: Chart,
    items: Items,
    first: Integers,
    symbols: NDArray[np.int32],
    row: NDArray[np.int32],
    floor: float,
    ways: Ways,
) -> int:
    """`symbols[start, symbol, end]`, and `row[state, end]` for the start in hand, hold 1 + each item."""
    network, lattice, weights, found = model.network, model.lattice, model.weights, 0
    for start in range(len(tokens)):
        for item in range(first[start], first[start + 1]):
            row[items.state[item], items.end[item]] = item + 1
        for entry in range(lattice.first_entry[tokens[start]], lattice.first_entry[tokens[start] + 1]):
            end = start + lattice.length[entry]
            word = row[lattice.symbol[entry], end] - 1, ABSENT, ABSENT, signed(entry)
            found = _offer(
                chart, items, floor, ways, found, word, scaled(chart, weights.entries[entry], start, end)
            )
        for item in range(first[start], first[start + 1]):
            state, middle = items.state[item], items.end[item]
            for child in range(network.first_child[state], network.first_child[state + 1]):
                for end in range(middle + 1, len(tokens) + 1):
                    last = symbols[middle, network.last[child], end]
                    if last:
                        found = _offer(
                            chart,
                            items,
                            floor,
                            ways,
                            found,
                            (row[child, end] - 1, item, last - 1, ABSENT),
                            1.0,
                        )
            for piece in range(network.first_piece[state], network.first_piece[state + 1]):
                slot = network.target[piece]
                for end in range(middle + 1, len(tokens) + 1):
                    last = symbols[middle, network.last[slot], end]
                    if last:
                        way = row[network.parent[slot], end] - 1, item, last - 1, signed(piece)
                        found = _offer(chart, items, floor, ways, found, way, weights.pieces[piece])
            unary = network.prefixes + min(state, network.symbols - 1)
            for piece in range(network.first_piece[unary], network.first_piece[unary + 1]):
                below = row[network.target[piece], middle]
                if below and state < network.symbols:
                    way = item, below - 1, ABSENT, signed(piece)
                    found = _offer(chart, items, floor, ways, found, way, weights.pieces[piece])
        for item in range(first[start], first[start + 1]):
            row[items.state[item], items.end[item]] = 0
        if found > len(ways.head):
            break
    return found


@step
def _offer(
    chart: Chart,
    items: Items,
    floor: float,
    ways: Ways,
    found: int,
    way: tuple[int, int, int, int],
    weight: float,
) -> int:
    head, left, right, _ = way
    if head == ABSENT:
        return found
    chance = weight / chart.value[items.in_chart[head]]
    if items.state[head] < len(chart.wide) and (left == ABSENT or right != ABSENT):
        chance = biased(chart, chance, items.start[head], items.end[head])
    for child in (left, right):
        chance *= 1.0 if child == ABSENT else chart.value[items.in_chart[child]]
    is_kept = chance * items.posterior[head] > floor
    if is_kept and found < len(ways.head):
        ways.head[found], ways.left[found], ways.right[found], ways.piece[found] = way
        ways.chance[found] = chance
    return found + is_kept
