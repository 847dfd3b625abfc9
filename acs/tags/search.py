"""The two searches for structural tags: the published one, and the default."""

from collections.abc import Sequence

import numpy as np

from acs.tags.bits import best_moves, divided, halved, placed
from acs.tags.exchange import compacted, exchanged, merged
from acs.tags.items import NO_TRAITS, Graph, Items, contracted, graph_of, grouped, most_frequent
from acs.tags.stream import Indices

EXCHANGE_BITS = 10
"""Exchange needs a dense table of class bigrams. Deeper bits only divide the classes of this depth."""
LEADERS = 60
"""So many of a class's most frequent words settle how it divides. The rest then choose a side."""
TRIES = 2
HALVING_TRIES = 8

Start = Sequence[str | None]
"""Each word's path in an earlier classification, if it has one."""


def published_tags(items: Items, bits: int, core: int, seed: int, start: Start | None = None) -> Indices:
    """McMahon & Smith's search: one best move at a time for the `core` most frequent words, then the rest."""
    core = min(core, items.size)
    graph, core_graph = graph_of(items), graph_of(most_frequent(items, core))
    first = np.random.default_rng(seed).integers(2, size=(core, bits))
    for word, path in enumerate((start or ())[:core]):
        if path:
            first[word, : len(path)] = list(map(int, path[:bits]))
    tags = np.zeros(items.size, np.int64)
    for bit in range(bits):
        settled = best_moves(core_graph, compacted(tags[:core]), first[:, bit])
        tags = 2 * tags + placed(graph, compacted(tags), settled)
    return tags


def exchange_tags(items: Items, bits: int, effort: int, seed: int, start: Start | None = None) -> Indices:
    """Find the classes by division, exchange and merging; then arrange them so that prefixes are good."""
    graph, depth = graph_of(items), min(bits, EXCHANGE_BITS)
    classes = np.zeros(items.size, np.int64)
    if start is not None:
        if {len(path) for path in start if path} == {bits}:
            prefixes, classes = _resumed([path and path[:depth] for path in start])
            tags = np.array([int(prefix, 2) for prefix in prefixes])[exchanged(graph, classes, settle=True)]
            return _deepened(graph, tags, depth, bits, seed)
        classes = _resumed(_coarse(start))[1]
    classes = _classes(items, graph, classes, 1 << depth, effort, np.random.default_rng(seed))
    tags = _arranged(contracted(items._replace(traits=NO_TRAITS), classes, 1 << depth), depth, seed)
    return _deepened(graph, tags[classes], depth, bits, seed)


def _classes(
    items: Items, graph: Graph, classes: Indices, count: int, effort: int, random: np.random.Generator
) -> Indices:
    """Divide until there are too many classes and merge back, `effort` times."""
    for _ in range(effort):
        while (before := classes.max() + 1) <= count and before < items.size:
            bits = divided(graph, classes, LEADERS, max(TRIES, 4 // before), random)
            classes = exchanged(graph, compacted(2 * classes + _forced(classes, bits)))
        classes = exchanged(graph, merged(items, classes, count))
    return exchanged(graph, classes, settle=True)


def _forced(classes: Indices, bits: Indices) -> Indices:
    """Deal out a class that did not divide. Two that agree with each other gain only if both divide."""
    starts, members = grouped(classes, 0)
    ones = np.bincount(classes, bits)
    whole = (ones == 0) | (ones == np.diff(starts))
    return np.where(whole[classes], np.argsort(members) % 2, bits)


def _arranged(classes: Items, bits: int, seed: int) -> Indices:
    """A tag for each of 2^bits classes: the paper's search from the top bit down, with equal halves."""
    graph, random = graph_of(classes), np.random.default_rng(seed)
    tags = np.zeros(classes.size, np.int64)
    for _ in range(bits):
        tags = 2 * tags + halved(graph, tags, HALVING_TRIES, random)
    return tags


def _deepened(graph: Graph, tags: Indices, depth: int, bits: int, seed: int) -> Indices:
    """Add the bits past `depth`. They depend only on which words are together, so a restart keeps them."""
    random = np.random.default_rng(seed)
    for _ in range(depth, bits):
        tags = 2 * tags + divided(graph, compacted(tags), LEADERS, 1, random)
    return tags


def _resumed(start: Start) -> tuple[list[str], Indices]:
    """The distinct paths, and each word's. New words begin in the class that has most words."""
    paths = sorted({path for path in start if path})
    number: dict[str | None, int] = {path: index for index, path in enumerate(paths)}
    classes = np.array([number.get(path, -1) for path in start])
    return paths, np.where(classes < 0, np.bincount(classes[classes >= 0]).argmax(), classes)


def _coarse(start: Start) -> Start:
    """The paths, cut short if there are too many of them for a dense table."""
    paths = {path for path in start if path}
    length = max(map(len, paths))
    while len({path[:length] for path in paths}) > 2 << EXCHANGE_BITS:
        length -= 1
    return [path and path[:length] for path in start]
