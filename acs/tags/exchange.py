"""Moves between any two classes, and merges: what the default search adds to the published one.

Pricing every class for every word is what makes exchange slow. Here the gain is first taken as linear in the
word's counts, which is a sum of a few rows of slopes. Only the best classes by that are priced exactly.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acs.compiling import inlined, kernel
from acs.tags.bigrams import (
    LEAST_GAIN,
    Bigrams,
    classes_in,
    enter,
    gather,
    move,
    move_gain,
    release,
    rise,
    table_of,
)
from acs.tags.items import Graph, Items, contracted, graph_of
from acs.tags.stream import Indices

NEAR = 1.0
"""A word whose best move would lose fewer nats than this is looked at again before the others are."""
SETTLED = 0.005
"""Words are settled when a round would move no more than this share of them."""
MOST_ROUNDS = 100
CANDIDATES = 3
MERGE_CANDIDATES = 8


class Screen(NamedTuple):
    """What one more count would gain in each class: a row for each column of the table, total and trait."""

    slopes: NDArray[np.float32]
    estimates: NDArray[np.float32]
    candidates: Indices


class Offers(NamedTuple):
    """Each item's best other class, and what moving there gains."""

    targets: Indices
    gains: NDArray[np.float64]


def compacted(classes: Indices) -> Indices:
    """The same classes, numbered from 0 with none empty."""
    return (np.cumsum(np.bincount(classes) > 0) - 1)[classes]


def exchanged(graph: Graph, classes: Indices, settle: bool = False) -> Indices:
    """Move words to their best classes: once, or until settled. No class is emptied."""
    table, screen, offers = prepared(graph, classes, CANDIDATES)
    return rounds(
        lambda words: _sweep(graph, table, screen, words, offers, LEAST_GAIN), table, offers, settle
    )


def rounds(sweep: Callable[[Indices], int], table: Bigrams, offers: Offers, settle: bool) -> Indices:
    """The classes after sweeping all words, and then those that nearly moved: once, or until settled.

    The round that finds them settled is thrown away, so that starting again from the result changes nothing.
    """
    classes = classes_in(table)
    words = np.arange(len(classes))
    for _ in range(MOST_ROUNDS if settle else 1):
        moved = sweep(words)
        if settle and moved <= SETTLED * len(words):
            break
        unsettled = words
        for _ in range(4 if settle else 2):
            unsettled = unsettled[offers.gains[unsettled] > -NEAR]
            sweep(unsettled)
        classes = classes_in(table)
    return classes


def merged(items: Items, classes: Indices, count: int) -> Indices:
    """Merge the classes that lose least by it, a batch at a time, until `count` remain."""
    items = contracted(items, classes)
    while items.size > count:
        graph, labels = graph_of(items), np.arange(items.size)
        table, screen, offers = prepared(graph, labels, MERGE_CANDIDATES)
        _sweep(graph, table, screen, labels, offers, np.inf)
        wanted = max((items.size - count) // 2, min(items.size - count, count // 16), 1)
        busy: set[int] = set()
        # Each pair may be offered from both sides. Later offers can wait for the next batch.
        for source in np.argsort(-offers.gains, kind="stable")[: 2 * wanted].tolist():
            target = int(offers.targets[source])
            if len(busy) < 2 * wanted and busy.isdisjoint((source, target)):
                labels[source] = target
                busy |= {source, target}
        labels = compacted(labels)
        items, classes = contracted(items, labels), labels[classes]
    return classes


def prepared(graph: Graph, classes: Indices, candidates: int) -> tuple[Bigrams, Screen, Offers]:
    """The counts and slopes of these classes, with room for so many candidates."""
    count = int(classes.max()) + 1
    table = table_of(graph, classes, count, rows=count)
    slopes = np.zeros((2 * table.width + 2 + len(graph.priors), count), np.float32)
    screen = Screen(slopes, np.zeros(count, np.float32), np.zeros(min(candidates, count - 1), np.int64))
    _fill(graph, table, screen, np.arange(len(classes)))
    return table, screen, Offers(np.zeros(len(classes), np.int64), np.zeros(len(classes)))


@inlined
def _trait_slope(graph: Graph, table: Bigrams, screen: Screen, row: int, trait: int) -> None:
    slope = graph.weights[trait] * math.log(table.traits[row, trait] + graph.priors[trait])
    screen.slopes[2 * table.width + 2 + trait, row] = slope


@inlined
def _total_slopes(table: Bigrams, screen: Screen, row: int) -> None:
    for end in range(2):
        screen.slopes[2 * table.width + end, row] = -rise(table, table.totals[row, end], 1)


@inlined
def _cell_slope(table: Bigrams, screen: Screen, row: int, column: int) -> None:
    screen.slopes[column, row] = rise(table, table.cells[row, column], 1)


@kernel
def _fill(graph: Graph, table: Bigrams, screen: Screen, items: Indices) -> None:
    enter(graph, table, items, np.int64(0), np.int64(1))
    for row in range(len(table.cells)):
        for column in range(2 * table.width):
            _cell_slope(table, screen, row, column)
        _total_slopes(table, screen, row)
        for trait in range(len(graph.priors)):
            _trait_slope(graph, table, screen, row, trait)


@kernel
def refresh(graph: Graph, table: Bigrams, screen: Screen, item: int, extent: int, row: int) -> None:
    """Bring up to date the slopes that an item changed by entering or leaving a class."""
    width = table.width
    for at in range(extent):
        column = np.int64(table.touched[at])
        _cell_slope(table, screen, row, column)
        other = column - width * (column >= width)
        if other < len(table.cells):
            _cell_slope(table, screen, other, row + width * (column < width))
    for end in range(2):
        _cell_slope(table, screen, row, row + end * width)
    _total_slopes(table, screen, row)
    for at in range(graph.trait_starts[item], graph.trait_starts[item + 1]):
        _trait_slope(graph, table, screen, row, graph.traits[at])


@inlined
def _add(screen: Screen, row: int, count: int) -> None:
    slopes, times = screen.slopes[row], np.float32(count)
    for target in range(len(slopes)):
        screen.estimates[target] += times * slopes[target]


@inlined
def estimate(graph: Graph, table: Bigrams, screen: Screen, item: int, extent: int) -> None:
    """Put what a gathered item would gain in each class, by the slopes, in `estimates`."""
    for target in range(len(screen.estimates)):
        screen.estimates[target] = 0.0
    for at in range(extent):
        _add(screen, table.touched[at], table.profile[table.touched[at]])
    for end in range(2):
        _add(screen, 2 * table.width + end, graph.totals[item, end] - graph.loops[item])
    for at in range(graph.trait_starts[item], graph.trait_starts[item + 1]):
        _add(screen, 2 * table.width + 2 + graph.traits[at], graph.trait_counts[at])


@inlined
def shortlist(graph: Graph, table: Bigrams, screen: Screen, item: int) -> int:
    """Put the other classes with the best estimates in `candidates`, and say how many."""
    estimates, candidates = screen.estimates, screen.candidates
    estimates[table.columns[item]] = -np.inf

    # The rarer the word, the better the estimate.
    wanted = min(len(candidates), 1 + graph.totals[item, 0] // 4)
    for place in range(wanted):
        best, top = 0, np.float32(-np.inf)
        for target in range(len(estimates)):
            if estimates[target] > top:
                best, top = target, estimates[target]
        candidates[place] = best
        estimates[best] = -np.inf
    return wanted


@kernel
def _sweep(graph: Graph, table: Bigrams, screen: Screen, items: Indices, offers: Offers, least: float) -> int:
    """Find each item's best offer, and take it if it exceeds `least`. Returns how many moved."""
    moved, first = 0, np.int64(0)
    for item in items:
        source = np.int64(table.columns[item])
        extent = gather(graph, table, item)
        best, target = -np.inf, source
        estimate(graph, table, screen, item, extent)
        for place in range(shortlist(graph, table, screen, item)):
            gain = move_gain(graph, table, item, extent, screen.candidates[place], first)
            if gain > best:
                best, target = gain, screen.candidates[place]
        offers.targets[item], offers.gains[item] = target, best
        if best > least and table.totals[source, 0] > graph.totals[item, 0]:
            move(graph, table, item, extent, target, first)
            refresh(graph, table, screen, item, extent, source)
            refresh(graph, table, screen, item, extent, target)
            moved += 1
        release(table, extent)
    return moved
