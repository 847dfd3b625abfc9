"""One try at parsing a text, under the grammar's own probabilities."""

import math
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from lrs.analysis.counting import Counter
from lrs.analysis.kbest import ranked
from lrs.analysis.lattice import Reading
from lrs.analysis.model import Model
from lrs.analysis.semiring import CAPPED, INSIDE, VITERBI, zero_of
from lrs.analysis.survey import Findings, Shard, survey
from lrs.analysis.trees import Rows
from lrs.analysis.weighted import WeightedGrammar
from lrs.native.arrays import Floats

_UNDERFLOW = -900


class Search(NamedTuple):
    """What an attempt found in a shard, by sentence."""

    findings: Findings
    totals: list[float | None]
    counts: list[int | float | None]
    others: dict[int, list[tuple[Rows, float]]]
    """The parses after the best."""


class Attempt:
    """The full search."""

    pruning = False

    def __init__(self, parser: WeightedGrammar, reading: Reading) -> None:
        self._parser, self.reading = parser, reading

    @cached_property
    def best(self) -> Model:
        """The model for best parses."""
        return self._parser.weighting(VITERBI).model(self.reading)

    @cached_property
    def summed(self) -> Model:
        """The model for sums over parses."""
        return self._parser.weighting(INSIDE).model(self.reading)

    @cached_property
    def counter(self) -> Counter:
        """What counts the parses."""
        return Counter(self._parser.piece_counts, self.best)

    def search(self, shard: Shard, best: int, totals: bool) -> Search:
        """So many parses of each sentence, and if asked, their number and their sum."""
        findings, first = survey(self.best, shard), shard.first.tolist()
        found = Search(findings, [None] * len(shard.draws), [None] * len(shard.draws), {})
        if totals:
            found.totals[:] = self._totals(shard, findings.parsed).tolist()
            found.counts[:] = self.counter.count(shard, findings)
        for number in np.flatnonzero(findings.parsed > -math.inf).tolist() if best > 1 else ():
            parses = ranked(self.best, shard.tokens[first[number] : first[number + 1]])
            found.others[number] = list(islice(parses, 1, best))
        return found

    def _totals(self, shard: Shard, best: Floats) -> Floats:
        """The sums over parses, given the best ones.

        The chart scales each span by all its classes, so the start class can still underflow where another is
        vastly likelier. A sentence unlikely enough for that is summed again, scaled by its best parse.
        Either way can only lose probability, so the greater sum is right.
        """
        model = self.summed
        totals = np.maximum(survey(model, shard.only(best > -math.inf)).parsed, best)
        for number in np.flatnonzero((best > -math.inf) & (best < _UNDERFLOW)).tolist():
            length = shard.first[number + 1] - shard.first[number]
            shift = round(min(-totals[number] / length, 400))
            entries = np.ldexp(
                model.weights.entries, np.minimum(shift * model.lattice.length, 1000).astype(int)
            )
            scaled = model._replace(weights=model.weights._replace(ring=CAPPED, entries=entries))
            again = survey(scaled, shard.only(np.arange(len(best)) == number)).parsed[number]
            totals[number] = max(totals[number], again - shift * length)
        return totals


class NarrowAttempt(Attempt):
    """It prunes, if the parser does, and takes a listed first word only as it is written."""

    def __init__(self, wide: Attempt) -> None:
        super().__init__(wide._parser, wide.reading)
        self._wide, self.pruning = wide, wide._parser.beam is not None

    @cached_property
    def best(self) -> Model:
        model, beam = self._narrowed(self._wide.best), self._parser.beam
        if not beam:
            return model
        return model._replace(weights=model.weights._replace(prior=self._parser.prior, beam=beam))

    @cached_property
    def summed(self) -> Model:
        return self._narrowed(self._wide.summed)

    @cached_property
    def counter(self) -> Counter:
        return self._wide.counter.without(self.reading.withheld)

    def _narrowed(self, model: Model) -> Model:
        entries = np.where(self.reading.withheld, zero_of(model.weights.ring), model.weights.entries)
        return model._replace(weights=model.weights._replace(entries=entries))
