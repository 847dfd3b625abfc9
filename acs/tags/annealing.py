"""The first bits of finished classes, chosen together.

One bit at a time, the best first cut can leave nothing good for the third. Here a class moves to any prefix,
by simulated annealing on the information of all the depths at once.

Moving one class at a time, annealing from random tags often freezes under a poor first cut. So further starts
come from the paper's search, which settles the top bit first, and are annealed only gently.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from acs.compiling import kernel
from acs.tags.bigrams import Bigrams, classes_in, enter, gather, move, move_gain, release, table_of
from acs.tags.bits import divided, redivided
from acs.tags.exchange import compacted
from acs.tags.items import Graph, Items, information
from acs.tags.stream import Indices

BITS = 5
WEIGHTS = tuple(4.0**-depth for depth in range(BITS))
"""What the information at each depth weighs. With more for the second, the first cut is given up for it."""
TRIES, TRIES_FROM_TOP = 3, 8
TEMPERATURES = (*(0.3 * 0.88**sweep for sweep in range(30)), 0, 0, 0, 0)
"""In nats for each bigram of an average class."""
GENTLE = (*(0.1 * 0.8**sweep for sweep in range(10)), 0, 0, 0)
DIVIDING_TRIES = 4


def first_bits(classes: Items, graph: Graph, random: np.random.Generator) -> Indices:
    """A number of so many bits for each class. Classes may share one."""

    def worth(tags: Indices) -> float:
        return round(
            sum(information(classes, tags >> shift) * WEIGHTS[-1 - shift] for shift in range(BITS)), 9
        )

    size = classes.size
    found = [
        _annealed(graph, random.integers(1 << BITS, size=size), TEMPERATURES, random) for _ in range(TRIES)
    ]
    found += [_annealed(graph, _from_top(graph, size, random), GENTLE, random) for _ in range(TRIES_FROM_TOP)]
    return max(found, key=worth)


def next_bit(graph: Graph, groups: Indices, random: np.random.Generator) -> Indices:
    """The best division of each group of classes, whatever it leaves for deeper bits."""
    bits = divided(graph, groups, len(groups), DIVIDING_TRIES, random)
    return redivided(graph, groups, bits, DIVIDING_TRIES, random)


def _from_top(graph: Graph, size: int, random: np.random.Generator) -> Indices:
    tags = np.zeros(size, np.int64)
    for _ in range(BITS):
        tags = 2 * tags + next_bit(graph, compacted(tags), random)
    return tags


def _annealed(
    graph: Graph, tags: Indices, temperatures: Sequence[float], random: np.random.Generator
) -> Indices:
    size, items = len(tags), np.arange(len(tags))
    tables = tuple(
        table_of(graph, tags >> shift, 1 << BITS - shift, 1 << BITS - shift) for shift in range(BITS)
    )
    for table in tables:
        enter(graph, table, items, 0, 1)
    scale = graph.totals[:, 0].sum() / size
    for temperature in temperatures:  # The greatest gain plus Gumbel noise is a draw at that temperature.
        _sweep(
            graph,
            tables,
            random.gumbel(size=(size, 1 << BITS)) * temperature * scale,
            np.zeros(BITS, np.int64),
        )
    return classes_in(tables[0])


@kernel
def _sweep(graph: Graph, tables: tuple[Bigrams, ...], gains: NDArray[np.float64], extents: Indices) -> None:
    """Move each item to its best tag. `gains` is item × tag, and comes with the noise."""
    first = np.int64(0)
    for item in range(len(gains)):
        for shift in range(BITS):
            table = tables[shift]
            extents[shift] = gather(graph, table, item)
            for prefix in range(len(table.cells)):
                if prefix != table.columns[item]:
                    gain = move_gain(graph, table, item, extents[shift], prefix, first) * WEIGHTS[-1 - shift]
                    for tag in range(prefix << shift, prefix + 1 << shift):
                        gains[item, tag] += gain
        best = 0
        for tag in range(1 << BITS):
            best = tag if gains[item, tag] > gains[item, best] else best
        for shift in range(BITS):
            if best >> shift != tables[shift].columns[item]:
                move(graph, tables[shift], item, extents[shift], best >> shift, first)
            release(tables[shift], extents[shift])
