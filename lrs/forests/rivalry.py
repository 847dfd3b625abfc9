"""Which rules make a sentence ambiguous.

The entropy of its derivations is the sum, over items, of the item's posterior times the entropy of the ways
to make it. Each item's part is shared among the pairs of its ways, by the product of their chances.
"""

from collections import defaultdict
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from lrs.analysis.weights import Compiled
from lrs.forests.packing import Packed
from lrs.refined.blocks import ABSENT

_LEAST_BITS = 0.01


class Rivalry(NamedTuple):
    """What a pair of rules adds to the entropy of a sentence, and the span where it adds most."""

    bits: float
    start: int
    end: int


def rivalries(compiled: Compiled, graph: Packed) -> dict[tuple[int, int], Rivalry]:
    """By the indices of two rules that make one class over one span; a rule is its own rival at another cut.

    A class that is made by a word is given as `~class`.
    """
    items, ways = graph.items, graph.ways
    chances = ways.chance / np.bincount(ways.head, ways.chance, len(items.state))[ways.head]
    bits = items.posterior * np.bincount(ways.head, -chances * np.log2(chances), len(items.state))
    rules = _rules(compiled, graph)
    chosen = np.flatnonzero((bits[ways.head] > _LEAST_BITS) & (rules < compiled.layout.rules))
    shares: dict[int, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for head, rule, chance in zip(
        *(column[chosen].tolist() for column in (ways.head, rules, chances)), strict=True
    ):
        shares[head][rule].append(chance)
    found: dict[tuple[int, int], Rivalry] = {}
    for head in sorted(shares, key=lambda head: -bits[head]):
        sums = {rule: sum(own) for rule, own in shares[head].items()}
        pairs = {
            (a, b): 2 * sums[a] * sums[b] if a != b else sums[a] ** 2 - sum(p**2 for p in shares[head][a])
            for a, b in combinations_with_replacement(sorted(sums), 2)
        }
        total = sum(pairs.values())
        for pair, share in pairs.items():
            if share > 0:
                so_far = found.get(pair, Rivalry(0.0, int(items.start[head]), int(items.end[head])))
                found[pair] = so_far._replace(bits=so_far.bits + float(bits[head]) * share / total)
    return found


def _rules(compiled: Compiled, graph: Packed) -> np.ndarray:
    """By way. A prefix that several rules share goes with the one most likely to complete it."""
    items, ways, layout = graph.items, graph.ways, compiled.layout
    is_word, is_prefix = ways.left == ABSENT, ways.piece == ABSENT
    rules = np.where(is_word, ~items.state[ways.head], layout.rules)
    rules[~is_word & ~is_prefix] = layout.weight[ways.piece[~is_word & ~is_prefix]]
    rules[rules < -compiled.network.classes] = layout.rules
    order = np.argsort(-ways.chance * items.posterior[ways.head], kind="stable")
    children, first = np.unique(ways.left[order], return_index=True)
    user = np.zeros(len(items.state) + 1, np.int64)
    user[children] = order[first]
    for _ in range(int(np.diff(layout.first_part).max(initial=2)) - 2):
        rules[is_prefix] = rules[user[ways.head[is_prefix]]]
    return rules
