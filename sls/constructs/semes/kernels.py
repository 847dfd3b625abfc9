"""Analysis of trees by an inventory of semes (§5; step a of §3, under application)."""

from math import log2
from typing import NamedTuple

import numpy as np

from lrs.native.arrays import Floats, Integers
from lrs.native.compiling import allocating, step
from lrs.semantic.applications import ESCAPE, Nodes

OPEN = -1
"""In a seme, which lists its units in preorder, a place at which nothing is applied yet."""


class Trie(NamedTuple):
    """The semes by their units. State 0 is the empty beginning."""

    first: Integers
    units: Integers
    """Those that lead out of each state, sorted."""
    targets: Integers
    seme: Integers
    """The seme that ends at each state, or -1."""
    bits: Floats


class Units(NamedTuple):
    """What each rule counts as."""

    unit: Integers
    realisation: Floats
    """The bits that choose the rule among those of its unit."""
    spelled: Floats


@step
def _following(trie: Trie, state: int, unit: int) -> int:
    low, high = trie.first[state], trie.first[state + 1]
    while low < high:
        middle = (low + high) >> 1
        if trie.units[middle] < unit:
            low = middle + 1
        else:
            high = middle
    return trie.targets[low] if low < trie.first[state + 1] and trie.units[low] == unit else 0


@allocating
def analyse(trie: Trie, units: Units, nodes: Nodes, trees: Integers, best: Integers) -> Floats:
    """The bits of each tree, over all derivations. `best` gets the best first seme of each subtree."""
    bits, size = np.empty(len(trees)), len(nodes.rule)
    total, least = np.empty(size), np.empty(size)
    kept, escaped = -log2(1 - ESCAPE), -log2(ESCAPE)
    for index, tree in enumerate(trees):
        for node in range(nodes.roots[tree + 1] - 1, nodes.roots[tree] - 1, -1):
            total[node] = least[node] = escaped + units.spelled[nodes.rule[node]]
            child, best[node] = node + 1, -1
            while child < nodes.end[node]:
                total[node], least[node] = total[node] + total[child], least[node] + least[child]
                child = nodes.end[child]
            waiting = [(0, node, kept, kept)]
            while waiting:
                state, at, summed, single = waiting.pop()
                if at == nodes.end[node]:
                    summed, single = summed + trie.bits[state], single + trie.bits[state]
                    total[node] = min(total[node], summed) - log2(1 + 2.0 ** -abs(total[node] - summed))
                    if single < least[node] - 1e-9:
                        least[node], best[node] = single, trie.seme[state]
                    continue
                following = _following(trie, state, OPEN) if state else 0
                if following:
                    waiting.append((following, nodes.end[at], summed + total[at], single + least[at]))
                following, cost = (
                    _following(trie, state, units.unit[nodes.rule[at]]),
                    units.realisation[nodes.rule[at]],
                )
                if following:
                    waiting.append((following, at + 1, summed + cost, single + cost))
        bits[index] = total[nodes.roots[tree]]
    return bits


@allocating
def derive(starts: Integers, listed: Integers, nodes: Nodes, trees: Integers, best: Integers) -> Integers:
    """Rows of (seme, the seme that it is applied to, the place there), for the best derivations.

    Seme s lists its units in `listed[starts[s]:starts[s + 1]]`. A rule that was spelled out is seme -1.
    """
    rows, above = np.empty((len(nodes.rule), 3), np.int64), np.full((len(nodes.rule), 2), -1)
    inner, filled = np.zeros(len(nodes.rule), np.bool_), 0
    for tree in trees:
        for node in range(nodes.roots[tree], nodes.roots[tree + 1]):
            if inner[node]:
                continue
            seme, at = best[node], node
            rows[filled, 0], rows[filled, 1], rows[filled, 2] = seme, above[node, 0], above[node, 1]
            filled += 1
            for place in range(starts[seme + 1] - starts[seme] if seme >= 0 else 0):
                if listed[starts[seme] + place] == OPEN:
                    above[at, 0], above[at, 1] = seme, place
                    at = nodes.end[at]
                else:
                    inner[at], at = True, at + 1
    return rows[:filled]
