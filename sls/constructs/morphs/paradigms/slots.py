"""The order of the morphs in a class's endings: their slots, and which may follow which."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from sls.loop.description import adaptive_bits

USUAL = 0.005
"""The slots are those of the morphs, and the pairs of morphs, in this share of a class's words."""

Ending = tuple[str, ...]
State = tuple[str, ...]
"""The last morph, after the one before it if that matters. The stem's is empty."""
Step = tuple[State, str, State]
"""From a state, by a morph, to a state. The empty morph ends the word."""


def steps_of(endings: Mapping[Ending, int]) -> Counter[Step]:
    """An automaton that takes the endings, and the other ways to put their morphs together.

    A morph is one state wherever it stands, unless what follows it is told more briefly by what precedes it:
    then it is several morphs that are spelled alike.
    """
    around: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for ending, count in endings.items():
        for before, morph, after in zip(("", *ending), ending, (*ending[1:], ""), strict=False):
            around[morph][before, after] += count
    several = {morph for morph, contexts in around.items() if _depends(contexts)}
    steps: Counter[Step] = Counter()
    for ending, count in endings.items():
        states = [(), *(pair[pair[1] not in several :] for pair in pairwise(("", *ending))), ()]
        for morph, (source, target) in zip((*ending, ""), pairwise(states), strict=True):
            steps[source, morph, target] += count
    return steps


def _depends(contexts: Mapping[tuple[str, str], int]) -> bool:
    before, after = (np.unique(side, return_inverse=True)[1] for side in zip(*contexts, strict=True))
    table = np.zeros((before.max() + 1, after.max() + 1))
    table[before, after] = list(contexts.values())
    return adaptive_bits(table, table.shape[1]) < adaptive_bits(table.sum(axis=0)[None], table.shape[1])


def slots_of(endings: Mapping[Ending, int]) -> list[list[str]]:
    """Each morph goes in the slot after the last that precedes it. Where orders clash, the commoner holds."""
    import networkx

    uses, pairs, order = Counter[str](), Counter[tuple[str, str]](), networkx.DiGraph()
    for ending, count in endings.items():
        uses.update(dict.fromkeys(ending, count))
        pairs.update(dict.fromkeys(pairwise(ending), count))
    fewest = USUAL * sum(endings.values())
    order.add_nodes_from(morph for morph, count in uses.items() if count >= fewest)
    for (first, second), count in pairs.most_common():
        if count >= fewest and not networkx.has_path(order, second, first):
            order.add_edge(first, second)
    opening = {ending[0] for ending in endings if ending}
    order.remove_nodes_from([morph for morph in order if not order.in_degree(morph) and morph not in opening])
    return [
        sorted(slot, key=lambda morph: (-uses[morph], morph))
        for slot in networkx.topological_generations(order)
    ]
