"""The k best derivations, in order of probability, each found only when it is asked for.

A derivation is a list of choices. Every other one first departs from a better one at some step, by taking the
next best option there and the best ones after it (Lawler's method). The chart knows what that costs, exactly.
"""

import heapq
import math
from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.backtrace import ROWS, SCRIPTED, STEP, derive, new_walk
from lrs.analysis.chart import new_chart
from lrs.analysis.inside import inside
from lrs.analysis.mixture import mix
from lrs.analysis.model import Model
from lrs.analysis.semiring import VITERBI
from lrs.analysis.survey import more_room
from lrs.native.arrays import Indices


def ranked(model: Model, tokens: Indices) -> Iterator[tuple[NDArray[np.int32], float]]:
    """The rows and log₂ probability of each full parse, under a model in `VITERBI`. They may never end."""
    chart = new_chart(model.network, len(tokens))
    if not inside(model.network, model.lattice, model.weights, tokens, chart):
        return
    best, _ = mix(model.mixture, model.lattice, VITERBI, tokens, chart)
    room = 16 * len(tokens) + 64
    walk = new_walk(model, len(tokens), room, 4 * room)
    order = count()  # Ties go by it, and so come in the same order on every run.
    agenda = [(-best, next(order), walk.chosen[:0], -1, 0)] if best > -math.inf else []
    while agenda:
        cost, _, choices, departure, option = heapq.heappop(agenda)
        while True:
            walk.chosen[: departure + 1] = choices[: departure + 1]
            walk.chosen[departure] = option
            walk.state[ROWS], walk.state[SCRIPTED] = 0, departure + 1
            if derive(model, tokens, chart, best, walk) and walk.state[STEP] <= len(walk.chosen):
                break
            room = more_room(room)
            walk = new_walk(model, len(tokens), room, 4 * room)
        yield walk.rows[: walk.state[ROWS]].copy(), 0.0 - cost
        choices, first = walk.chosen[: walk.state[STEP]].copy(), max(departure, 0)
        steps = first + np.flatnonzero(walk.rival[first : len(choices)] >= 0)
        for step, rival, regret in zip(
            steps.tolist(), walk.rival[steps].tolist(), walk.regret[steps].tolist(), strict=True
        ):
            heapq.heappush(agenda, (cost + regret, next(order), choices, step, rival))
