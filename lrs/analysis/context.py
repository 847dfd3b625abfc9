"""What the words on either side of a span rule out, when only full parses are wanted.

A symbol is part of a full parse only if some rule lets it follow the word on its left, and some rule lets it
precede a symbol that is recognised on its right. To drop the others loses no parse.

A set of symbols is `WORDS` integers, with a bit for each symbol modulo their length. So the sets of a large
grammar take no more room, and only rule out less.
"""

from collections import defaultdict, deque

import numpy as np

from lrs.analysis.chart import WORDS, Chart
from lrs.analysis.lattice import Lattice
from lrs.analysis.network import Network
from lrs.native.arrays import Indices, Integers
from lrs.native.compiling import step
from lrs.native.vectors import raw

AFTER, BEFORE = range(2)
NO_CONTEXT = np.empty((0, 2, WORDS), np.int64)

Links = set[tuple[int, int]]


def neighbours(network: Network, start: int) -> Integers:
    """[symbol]: what may begin `AFTER` it ends, and what may end just `BEFORE` it as its sister.

    The last row is for the edges of the sentence.
    """
    firsts, lasts, sisters = _links(network)
    own = [1 << symbol % (64 * WORDS) for symbol in range(network.symbols)]
    beginning, ending = (_handed_on(own, {(b, a) for a, b in links}) for links in (firsts, lasts))
    after, before = ([0] * network.symbols + [sets[start]] for sets in (beginning, ending))
    for left, right in sisters:
        after[left] |= beginning[right]
        before[right] |= ending[left]
    rows = zip(_handed_on(after, lasts), before, strict=True)
    table = bytearray().join(bits.to_bytes(8 * WORDS, "little") for row in rows for bits in row)
    return np.frombuffer(table, "<i8").astype(np.int64).reshape(-1, 2, WORDS)


def _links(network: Network) -> tuple[Links, Links, Links]:
    """Each symbol with its first children, and with its last ones; and adjacent children."""
    symbols, prefixes, parent, last = network.symbols, network.prefixes, network.parent, network.last
    source = np.repeat(np.arange(prefixes + symbols), np.diff(network.first_piece))
    is_unary = source >= prefixes
    unary = _pairs(source[is_unary] - prefixes, network.target[is_unary])
    source, slot, first = source[~is_unary], network.target[~is_unary], parent[:prefixes]
    while (first >= symbols).any():
        first = first[first]
    return (
        unary | _pairs(parent[slot], first[source]),
        unary | _pairs(parent[prefixes:], last[prefixes:]),
        _pairs(last[source], last[slot]) | _pairs(last[parent[symbols:prefixes]], last[symbols:prefixes]),
    )


def _pairs(lefts: Indices | Integers, rights: Indices) -> Links:
    return set(zip(lefts.tolist(), rights.tolist(), strict=True))


def _handed_on(sets: list[int], links: Links) -> list[int]:
    """The least sets that hold those, and in which the second of each link holds all of the first."""
    sets, takers = list(sets), defaultdict(list)
    for giver, taker in links:
        takers[giver].append(taker)
    waiting, is_waiting = deque(takers), set(takers)
    while waiting:
        is_waiting.remove(giver := waiting.popleft())
        for taker in takers.get(giver, ()):
            if (more := sets[taker] | sets[giver]) != sets[taker]:
                sets[taker] = more
                if taker not in is_waiting:
                    is_waiting.add(taker)
                    waiting.append(taker)
    return sets


@step
def note_words(context: Integers, lattice: Lattice, tokens: Indices, chart: Chart) -> None:
    """Before the inside pass: what may begin at each position, and what may end at the last."""
    for at in range((len(tokens) + 1) * 2 * WORDS):
        raw(chart.fitting)[at] = 0
    _admit(context, len(context) - 1, AFTER, chart, 0)
    _admit(context, len(context) - 1, BEFORE, chart, len(tokens))
    for start in range(len(tokens)):
        for entry in range(lattice.first_entry[tokens[start]], lattice.first_entry[tokens[start] + 1]):
            _admit(context, lattice.symbol[entry], AFTER, chart, start + lattice.length[entry])


@step
def note_row(context: Integers, chart: Chart, start: int) -> None:
    """After all that begins at a position is known: what may end there."""
    for vector in range(chart.pooled[start + 1], chart.pooled[start]):
        _admit(context, raw(chart.owner)[vector], BEFORE, chart, start)


@step
def _admit(context: Integers, symbol: int, side: int, chart: Chart, position: int) -> None:
    for word in range(WORDS):
        raw(chart.fitting)[(2 * position + side) * WORDS + word] |= raw(context)[
            (2 * symbol + side) * WORDS + word
        ]


@step
def fits(chart: Chart, symbol: int, side: int, position: int) -> int:
    """1 if the symbol may begin after the position, or end before it; otherwise 0."""
    return raw(chart.fitting)[(2 * position + side) * WORDS + (symbol >> 6 & WORDS - 1)] >> (symbol & 63) & 1


@step
def fitting_symbols(chart: Chart, first: int, last: int, start: int, end: int) -> int:
    """Drop the items of the symbols that do not fit the span, and return where the others end."""
    state, value = raw(chart.state), raw(chart.value)
    for item in range(first, last):
        symbol = state[item]
        state[first], value[first] = symbol, value[item]
        first += fits(chart, symbol, AFTER, start) & fits(chart, symbol, BEFORE, end)
    return first


@step
def fitting_slots(network: Network, chart: Chart, first: int, last: int, start: int) -> int:
    """The same for slots, by the symbols that they would make."""
    state, value = raw(chart.state), raw(chart.value)
    for item in range(first, last):
        slot = state[item]
        state[first], value[first] = slot, value[item]
        first += fits(chart, raw(network.parent)[slot], AFTER, start)
    return first
