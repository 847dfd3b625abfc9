"""Parsing a batch of sentences, which share one lexical analysis."""

from __future__ import annotations

import math
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lrs import limits
from lrs.analysis.counting import Counter
from lrs.analysis.lattice import Reading
from lrs.analysis.mixture import scoring_mixture
from lrs.analysis.ranking import ranked
from lrs.analysis.semiring import BEST, SUM
from lrs.analysis.survey import Shard, shards, survey
from lrs.analysis.trees import Builder
from lrs.analysis.weights import Model
from lrs.corpus import Corpus
from lrs.parses import Analysis, Parse

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lrs.parser import Parser
    from lrs.workers import Threads

_BARE_BITS = 1e4
"""So much that a printed fragment is a bare word only where no class will do."""


class Wanted(NamedTuple):
    """How much to find out about each sentence."""

    best: int = 1
    totals: bool = True
    morphs: bool = False


class Batch:
    """Sentences under the grammar's own probabilities."""

    def __init__(
        self, parser: Parser, sentences: Sequence[Sequence[str]], wanted: Wanted, literally: bool = True
    ) -> None:
        self._parser, self._wanted = parser, wanted
        self.corpus = Corpus(sentences)
        self.reading = Reading(parser.compiled.lexicon, self.corpus, parser.guess, literally)
        self.builder = Builder(parser.grammar, self.reading.nodes, wanted.morphs)

    def _model(self, ring: float) -> Model:
        compiled, reading = self._parser.compiled, self.reading
        network = compiled.network
        mixture = scoring_mixture(compiled.start, network.classes, network.symbols)
        mixture.shown[: network.classes] = [not entry.inline for entry in self._parser.grammar.classes]
        mixture = mixture._replace(whole=0.0, bare=-_BARE_BITS, last_resort=True)
        weights = compiled.weights(self._parser.probabilities, reading, ring, scoring=False)
        return Model(network, compiled.layout, reading.lattice, reading.forest, weights, mixture)

    @cached_property
    def best(self) -> Model:
        """The model for best parses."""
        return self._model(BEST)

    @cached_property
    def summed(self) -> Model:
        """The model for sums over parses."""
        return self._model(SUM)

    @cached_property
    def _counter(self) -> Counter:
        return Counter(self._parser.compiled, self.best)

    def analyses(self, workers: Threads) -> list[Analysis]:
        """The analysis of each sentence, without its line."""
        corpus = self.corpus
        taken = self._parser.takes(corpus).astype(np.int64)
        whole = Shard(self.reading.tokens, corpus.first, taken, taken, taken)
        found = [
            a for run in workers.map(Batch._analyse, self, (shard for _, shard in shards(whole))) for a in run
        ]
        withheld = np.append(0, np.cumsum(self.reading.withheld[self.reading.tokens]))[corpus.first]
        again = [n for n in np.flatnonzero(np.diff(withheld)).tolist() if found[n].fragments]
        if again:
            recased = Batch(self._parser, [found[n].tokens for n in again], self._wanted, literally=False)
            for number, analysis in zip(again, recased.analyses(workers), strict=True):
                found[number] = analysis
        return [found[number] for number in corpus.distinct.tolist()]

    def _analyse(self, shard: Shard) -> list[Analysis]:
        wanted, forms = self._wanted, self.reading.forms
        findings = survey(self.best, shard)
        parsed = findings.parsed > -math.inf
        totals: Sequence[float | None] = [None] * len(parsed)
        counts: Sequence[int | float | None] = totals
        if wanted.totals:
            full = shard._replace(occurrences=parsed.astype(np.int64), draws=np.zeros_like(shard.draws))
            totals = np.maximum(survey(self.summed, full).parsed, findings.parsed).tolist()
            counts = self._counter.count(full)
        unknown = set(np.flatnonzero(self.reading.lattice.guessed).tolist()) if self._parser.guess else set()
        first_row = findings.first_row[np.append(0, np.cumsum(shard.draws))].tolist()
        rows, found = findings.rows.tolist(), []
        for number, (total, best) in enumerate(
            zip(findings.total.tolist(), findings.parsed.tolist(), strict=True)
        ):
            numbers = shard.tokens[shard.first[number] : shard.first[number + 1]]
            tokens = tuple([forms[form].text for form in numbers.tolist()])
            if math.isnan(total):
                found.append(Analysis(tokens, skipped=self._limit(len(tokens))))
                continue
            guessed = tuple(dict.fromkeys(forms[form].text for form in numbers.tolist() if form in unknown))
            roots = self.builder.trees(
                rows[first_row[number] : first_row[number + 1]], first_row[number], tokens
            )
            if best == -math.inf:
                found.append(Analysis(tokens, fragments=tuple(roots), guessed=guessed))
                continue
            trees = [Parse(roots[0], best)][: wanted.best]
            for more, log2_prob in (
                islice(ranked(self.best, numbers), 1, wanted.best) if wanted.best > 1 else ()
            ):
                trees.append(Parse(self.builder.trees(more.tolist(), 0, tokens)[0], log2_prob))
            found.append(Analysis(tokens, 0, None, totals[number], counts[number], tuple(trees), (), guessed))
        return found

    def _limit(self, length: int) -> str:
        if length > self._parser.longest:
            return f"{length:,} tokens, and the limit is {self._parser.longest:,}"
        return f"the chart needs more than {limits.MAX_CHART_ITEMS:,} items" if length else "no tokens"
