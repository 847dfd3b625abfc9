"""The whole chart of one sentence, for users of the library."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lrs.analysis.chart import densify, new_chart
from lrs.analysis.inside import inside
from lrs.analysis.mixture import mix
from lrs.analysis.model import Model, Uses
from lrs.analysis.outside import outside
from lrs.analysis.semiring import INSIDE
from lrs.analysis.weights import Compiled
from lrs.native.arrays import Floats, Indices


class Span(NamedTuple):
    """A class that is recognised over `tokens[start:end]`."""

    start: int
    end: int
    name: str
    log2_inside: float
    posterior: float


@dataclass(frozen=True)
class SentenceChart:
    """Arrays are indexed [start, end, class], with classes in the order of `classes`."""

    tokens: tuple[str, ...]
    classes: tuple[str, ...]
    log2_prob: float | None
    """None if there is no parse. Expectations are then over the ways to cover the sentence with fragments."""
    log2_inside: Floats
    """The probability that the class derives the span; -inf if it is not recognised there."""
    posterior: Floats
    """The expected number of such nodes in the sentence's tree: a probability, but for unary cycles."""
    rule_counts: Floats
    """The expected uses of each of the grammar's `rules`."""

    def spans(self, least: float = 0.0) -> list[Span]:
        """All that is recognised, with that posterior or more."""
        cells = np.argwhere((self.log2_inside > -math.inf) & (self.posterior >= least)).tolist()
        return [
            Span(i, j, self.classes[c], float(self.log2_inside[i, j, c]), float(self.posterior[i, j, c]))
            for i, j, c in cells
        ]


def sentence_chart(
    compiled: Compiled, model: Model, numbers: Indices, tokens: tuple[str, ...], classes: tuple[str, ...]
) -> SentenceChart | None:
    """Inside and outside under a model in `INSIDE`. None if the chart has no room."""
    network, _, lattice, _, weights, mixture = model
    chart = new_chart(network, len(tokens))
    if not inside(network, lattice, weights, numbers, chart):
        return None
    parsed, total = mix(mixture, lattice, INSIDE, numbers, chart)
    uses = Uses(np.zeros(len(weights.pieces)), np.zeros(len(weights.entries)))
    outside(network, lattice, weights, mixture, numbers, chart, total, uses)
    inner, outer = np.zeros((2, len(tokens) + 1, len(tokens) + 1, len(classes)))
    for values, dense in (chart.value, inner), (chart.outside, outer):
        densify(chart, values, np.ones(dense.shape[:2]), np.ones((2, len(classes)), bool), dense)
    with np.errstate(divide="ignore"):
        logs = np.log2(inner) - np.subtract.outer(chart.shift, chart.shift)[:, :, None]
    log2_prob = parsed if parsed > -math.inf else None
    return SentenceChart(tokens, classes, log2_prob, logs, inner * outer, compiled.counts(model, uses)[0])
