"""The two searches for structural tags: the published one, and the default."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from acs.tags.annealing import BITS, first_bits, next_bit
from acs.tags.bits import best_moves, divided, placed
from acs.tags.exchange import compacted, exchanged, merged
from acs.tags.items import NO_TRAITS, Graph, Items, contracted, graph_of, grouped, most_frequent
from acs.tags.prefixes import exchanged_in_tree
from acs.tags.stream import Indices

EXCHANGE_BITS = 10
"""Exchange needs a dense table of class bigrams. Deeper bits only divide the classes of this depth."""
LEADERS = 60
"""So many of a class's most frequent words settle how it divides. The rest then choose a side."""
TRIES = 2


class Tagging(NamedTuple):
    """Classes, in the order of their paths. No path begins another."""

    classes: Indices
    paths: list[str]


Start = Sequence[str | None]
"""Each word's path in an earlier classification, if it has one."""


def published_tags(items: Items, bits: int, core: int, seed: int, start: Start | None = None) -> Tagging:
    """McMahon & Smith's search: one best move at a time for the `core` most frequent words, then the rest."""
    core = min(core, items.size)
    graph, core_graph = graph_of(items), graph_of(most_frequent(items, core))
    first = np.random.default_rng(seed).integers(2, size=(core, bits))
    for word, path in enumerate((start or ())[:core]):
        if path:
            first[word, : len(path)] = list(map(int, path[:bits]))
    tagging = Tagging(np.zeros(items.size, np.int64), [""])
    for bit in range(bits):
        settled = best_moves(core_graph, compacted(tagging.classes[:core]), first[:, bit])
        tagging = _longer(tagging, placed(graph, tagging.classes, settled))
    return tagging


def exchange_tags(
    items: Items, bits: int, effort: int, seed: int, start: Start | None = None, prefixes: float = 1.0
) -> Tagging:
    """Find the classes by division, exchange and merging; for `prefixes`, arrange them in a tree."""
    graph, depth = graph_of(items), min(bits, EXCHANGE_BITS)
    classes = np.zeros(items.size, np.int64)
    if start is not None:
        paths, classes = _resumed([path and path[: max(len(path) - bits + depth, 1)] for path in start])
        is_ours = {len(path) for path in start if path} == {bits} or len(paths) == min(1 << depth, items.size)
        if is_ours and not any(later.startswith(path) for path, later in pairwise(paths)):
            classes = (
                exchanged_in_tree(graph, classes, paths, prefixes)
                if prefixes
                else exchanged(graph, classes, settle=True)
            )
            return _deepened(graph, Tagging(classes, paths), bits - depth, seed)
        classes = _resumed(_coarse(start))[1]
    classes = _classes(items, graph, classes, 1 << depth, effort, np.random.default_rng(seed))
    paths = [f"{number:0{depth}b}" for number in range(classes.max() + 1)]
    if prefixes:
        order, paths = _arranged(contracted(items._replace(traits=NO_TRAITS), classes), seed)
        classes = exchanged_in_tree(graph, order[classes], paths, prefixes)
    return _deepened(graph, Tagging(classes, paths), bits - depth, seed)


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


def _arranged(classes: Items, seed: int) -> Tagging:
    """A path for each class: the first bits together, then the paper's search until each class is alone."""
    graph, random = graph_of(classes), np.random.default_rng(seed)
    tagging, first = Tagging(np.zeros(classes.size, np.int64), [""]), first_bits(classes, graph, random)
    for shift in reversed(range(BITS)):
        tagging = _longer(tagging, first >> shift & 1, branching=True)
    while len(tagging.paths) < classes.size:
        bits = _forced(tagging.classes, next_bit(graph, tagging.classes, random))
        tagging = _longer(tagging, bits, branching=True)
    return tagging._replace(paths=[path or "0" for path in tagging.paths])


def _deepened(graph: Graph, tagging: Tagging, bits: int, seed: int) -> Tagging:
    """Add so many bits to every path. They depend only on the paths so far, so a restart keeps them."""
    random = np.random.default_rng(seed)
    for _ in range(bits):
        tagging = _longer(tagging, divided(graph, tagging.classes, LEADERS, 1, random))
    return tagging


def _longer(tagging: Tagging, bits: Indices, branching: bool = False) -> Tagging:
    """Each item's path gains its bit; with `branching`, only if its class divides."""
    keys = 2 * tagging.classes + bits
    used = set(np.flatnonzero(np.bincount(keys)).tolist())
    paths = [
        tagging.paths[key // 2] + str(key % 2) * (key ^ 1 in used or not branching) for key in sorted(used)
    ]
    return Tagging(compacted(keys), paths)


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
