"""The first bits of finished classes, chosen together.

One bit at a time, the best first cut can leave nothing good for the third. Here a class moves to any prefix,
by simulated annealing on the information of all the depths at once.
"""

import numpy as np
from numpy.typing import NDArray

from acs.compiling import kernel
from acs.tags.bigrams import Bigrams, classes_in, enter, gather, move, move_gain, release, table_of
from acs.tags.items import Graph, Items, information
from acs.tags.stream import Indices

BITS = 5
"""The information at depth d weighs 1 / d²."""
TRIES = 3
TEMPERATURES = (*(0.3 * 0.88**sweep for sweep in range(30)), 0, 0, 0, 0)
"""In nats for each bigram of an average class."""


def first_bits(classes: Items, graph: Graph, random: np.random.Generator) -> Indices:
    """A number of so many bits for each class. Classes may share one."""

    def worth(tags: Indices) -> float:
        return round(
            sum(information(classes, tags >> shift) / (BITS - shift) ** 2 for shift in range(BITS)), 9
        )

    return max((_annealed(graph, classes.size, random) for _ in range(TRIES)), key=worth)


def _annealed(graph: Graph, size: int, random: np.random.Generator) -> Indices:
    tags, items = random.integers(1 << BITS, size=size), np.arange(size)
    tables = tuple(
        table_of(graph, tags >> shift, 1 << BITS - shift, 1 << BITS - shift) for shift in range(BITS)
    )
    for table in tables:
        enter(graph, table, items, 0, 1)
    scale = graph.totals[:, 0].sum() / size
    for temperature in TEMPERATURES:  # The greatest gain plus Gumbel noise is a draw at that temperature.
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
                    gain = move_gain(graph, table, item, extents[shift], prefix, first) / (BITS - shift) ** 2
                    for tag in range(prefix << shift, prefix + 1 << shift):
                        gains[item, tag] += gain
        best = 0
        for tag in range(1 << BITS):
            best = tag if gains[item, tag] > gains[item, best] else best
        for shift in range(BITS):
            if best >> shift != tables[shift].columns[item]:
                move(graph, tables[shift], item, extents[shift], best >> shift, first)
            release(tables[shift], extents[shift])
