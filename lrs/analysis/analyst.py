"""Analysis of a whole text under the scoring distribution: its cost in bits, and the statistics of §7.1."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lrs import limits
from lrs.analysis.backtrace import KIND, MORPH, PARENT, POSITION, RULE, START, STOP
from lrs.analysis.cluster import Cluster
from lrs.analysis.derivations import Derivations, places_of
from lrs.analysis.lattice import Reading
from lrs.analysis.model import Model, Uses
from lrs.analysis.parser import Parser
from lrs.analysis.semiring import INSIDE, VITERBI
from lrs.analysis.statistics import Counts, Relation, Score, Statistics, summed
from lrs.analysis.survey import Shard, runs_of, shards, survey
from lrs.analysis.tally import relation_of, symmetric
from lrs.analysis.workers import Threads
from lrs.errors import LrsError
from lrs.grammar import Grammar
from lrs.native.arrays import Floats, Indices, Integers, offsets
from lrs.text.corpus import Corpus

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_FEWEST_USES = 1e-6
"""An unlisted word is not reported for a class that is expected to make it less often."""
_FEWEST_IN_A_SENTENCE = 0.004
_FEWEST_DRAWS, _MOST_DRAWS = 4, 64
"""Statistics draw one derivation for each occurrence of a sentence, but within these bounds."""


class Analyst:
    """Shares sentences out to local workers, or to those of a Dask scheduler. No result depends on which."""

    def __init__(self, workers: int | None = None, scheduler: str | None = None) -> None:
        self.workers = Cluster(scheduler) if scheduler else Threads(workers)

    def __enter__(self) -> Analyst:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Leave the scheduler, if there is one."""
        self.workers.close()

    def score(self, parser: Parser, corpus: Corpus) -> Score:
        """How well the grammar accounts for the text."""
        return self.counts(parser, corpus, rules=False).score

    def counts(
        self, parser: Parser, corpus: Corpus, rules: bool = True, only: NDArray[np.bool_] | None = None
    ) -> Counts:
        """The score, each sentence's share in it, and (unless not `rules`) the expected uses of each rule.

        With `only`, the other distinct sentences are skipped.
        """
        model, reading = parser.scoring(corpus)
        sums = _Sums(model, corpus)
        whole = _whole(parser, corpus, reading, 0, 0)
        work = whole if only is None else whole._replace(occurrences=whole.occurrences * only)
        results = self.workers.map(partial(survey, counting=rules), model, shards(work, corpus.bias))
        for run, findings in zip(runs_of(corpus.first), results, strict=True):
            sums.add(run, findings.parsed, findings.total, findings.uses if rules else None)
        return sums.counts(reading, parser.compiled.counts(model, sums.uses)[0] if rules else np.empty(0))

    def uses(self, parser: Parser, corpus: Corpus) -> tuple[csr_array, Floats]:
        """For each distinct sentence: the uses of the phrase rules that are not negligible, and its bits."""
        from scipy.sparse import csr_array

        model, reading = parser.scoring(corpus)
        work = shards(_whole(parser, corpus, reading, 0, 0), corpus.bias)
        rows = [row for found in self.workers.map(_uses, model, work) for row in found]
        rules = np.concatenate([np.empty(0), *(row[0] for row in rows)])
        counts = np.concatenate([np.empty(0), *(row[1] for row in rows)])
        first = np.cumsum([0, *(len(row[0]) for row in rows)])
        table = csr_array((counts, rules.astype(np.int64), first), (len(rows), len(parser.probabilities)))
        return table, np.nan_to_num([row[2] for row in rows])

    def statistics(self, parser: Parser, corpus: Corpus, seed: int = 0) -> Statistics:
        """All that the store takes. Concatenation and application are counted in sampled derivations."""
        if parser.compiled.network.classes > limits.MAX_TALLIED_CLASSES:
            raise LrsError(f"statistics are kept for at most {limits.MAX_TALLIED_CLASSES:,} classes")
        model, reading = parser.scoring(corpus)
        sums = _Sums(model, corpus)
        draws = np.clip(corpus.occurrences, _FEWEST_DRAWS, _MOST_DRAWS)
        runs, work = runs_of(corpus.first), shards(_whole(parser, corpus, reading, draws, seed), corpus.bias)
        positions = np.unique(corpus.distinct, return_index=True)[1]
        nothing = np.empty(0, np.int64)
        relations = [[Relation(nothing, nothing, np.empty(0), np.empty((0, 1), np.int64))] for _ in range(3)]
        first_symbol = offsets(len(rule.right) for rule in parser.grammar.rules)
        results = self.workers.map(
            _tally, (model, first_symbol), zip(work, (positions[run] for run in runs), strict=True)
        )
        for run, (parsed, total, uses, tallies) in zip(runs, results, strict=True):
            sums.add(run, parsed, total, uses)
            for pending, tally in zip(relations, tallies, strict=True):
                pending.append(tally)
                if len(pending) > 16:
                    pending[:] = [summed(pending)]
        coincidence, concatenation, application = map(summed, relations)
        rule_counts, edge_counts = parser.compiled.counts(model, sums.uses)
        return Statistics(
            sums.counts(reading, rule_counts).score,
            rule_counts,
            symmetric(coincidence),
            concatenation,
            _by_place(parser.grammar, application),
            _unlisted(parser.grammar, reading, sums.uses.entries, edge_counts),
        )

    def derivations(self, parser: Parser, corpus: Corpus, seed: int = 0, best: bool = False) -> Derivations:
        """For each sentence that is not skipped, a derivation drawn from its posterior, or the best."""
        model, reading = parser.scoring(corpus, VITERBI if best else INSIDE)
        whole = _whole(parser, corpus, reading, corpus.occurrences, seed)
        tables, sizes, drawn = [np.empty((0, 7), np.int64)], [np.empty(0, np.int64)], 0
        for findings in self.workers.map(survey, model, shards(whole, None if best else corpus.bias)):
            rows = findings.rows.astype(np.int64)
            rows[rows[:, PARENT] >= 0, PARENT] += drawn
            drawn += len(rows)
            tables.append(rows)
            sizes.append(np.diff(findings.first_row))
        rows = np.concatenate(tables)
        sentence = np.repeat(np.argsort(corpus.distinct, kind="stable"), np.concatenate(sizes))
        kept = np.flatnonzero((rows[:, KIND] >= 0) | ((rows[:, PARENT] < 0) & (rows[:, MORPH] < 0)))
        kept = kept[np.argsort(sentence[kept], kind="stable")]
        renumbered = np.full(len(rows) + 1, -1)
        renumbered[kept] = np.arange(len(kept))
        rule, kind, parent, position, start, end = (
            rows[kept, c] for c in (RULE, KIND, PARENT, POSITION, START, STOP)
        )
        parent = renumbered[parent]
        place = places_of(parser.grammar, rule, parent, position)
        return Derivations(rule, kind, parent, place, start, end, sentence[kept])


def _whole(parser: Parser, corpus: Corpus, reading: Reading, draws: Integers | int, seed: int) -> Shard:
    taken = parser.takes(corpus)
    seeds = corpus.fingerprints ^ (seed % 2**32 << 31) if np.any(draws) else corpus.lengths
    return Shard(
        reading.tokens, corpus.first, corpus.occurrences * taken, np.full(len(seeds), draws, np.int64), seeds
    )


class _Sums:
    """Adds shards up in their order, so that every sum is the same to the last bit."""

    def __init__(self, model: Model, corpus: Corpus) -> None:
        self._corpus = corpus
        self._parsed, self._total = np.empty((2, len(corpus.lengths)))
        self.uses = Uses(np.zeros(len(model.weights.pieces)), np.zeros(len(model.weights.entries)))

    def add(self, run: slice, parsed: Floats, total: Floats, uses: Uses | None) -> None:
        self._parsed[run], self._total[run] = parsed, total
        for ours, more in zip(self.uses, uses, strict=True) if uses else ():
            ours += more

    def counts(self, reading: Reading, rule_counts: Floats) -> Counts:
        corpus = self._corpus
        occurrences, skipped = corpus.occurrences, np.isnan(self._total)
        bits, parsed = np.where(skipped, 0.0, -self._total), self._parsed > -math.inf
        unknown = np.append(0, np.cumsum(reading.unknown[reading.tokens]))[corpus.first]
        score = Score(
            sentences=int(occurrences[~skipped].sum()),
            words=int((occurrences * corpus.lengths)[~skipped].sum()),
            parsed=int(occurrences[parsed].sum()),
            parsed_without_guesses=int(occurrences[parsed & (np.diff(unknown) == 0)].sum()),
            skipped=int(occurrences[skipped].sum()),
            bits=math.fsum((occurrences * bits).tolist()),
        )
        return Counts(score, rule_counts, bits[corpus.distinct], parsed[corpus.distinct])


def _uses(model: Model, shard: Shard) -> list[tuple[Integers, Floats, float]]:
    rows = []
    for one in shard.apart():
        found, size = survey(model, one, counting=True), model.layout.rules
        counts = np.bincount(model.layout.weight, found.uses.pieces, size)[:size] / max(one.occurrences[0], 1)
        rules = np.flatnonzero(counts > _FEWEST_IN_A_SENTENCE)
        rows.append((rules, counts[rules], -float(found.total[0])))
    return rows


def _tally(
    shared: tuple[Model, Indices], work: tuple[Shard, Integers]
) -> tuple[Floats, Floats, Uses, list[Relation]]:
    """One shard's statistics. In application, rows number all symbols of right sides, not just places."""
    (model, first_symbol), (shard, positions) = shared, work
    findings = survey(model, shard, counting=True, tallying=True)
    rows = findings.rows.astype(np.int64)
    sentence = np.repeat(np.repeat(np.arange(len(positions)), shard.draws), np.diff(findings.first_row))
    applied = (rows[:, RULE] >= 0) & (rows[:, PARENT] >= 0)
    places = first_symbol[rows[rows[applied, PARENT], RULE]] + rows[applied, POSITION]
    sentence = sentence[applied]
    weight = (shard.occurrences / shard.draws)[sentence]
    application = summed([Relation(places, rows[applied, RULE], weight, positions[sentence, None])])
    tables = [relation_of(table, positions) for table in (findings.coincidence, findings.concatenation)]
    return findings.parsed, findings.total, findings.uses, [*tables, application]


def _by_place(grammar: Grammar, application: Relation) -> Relation:
    is_place = [isinstance(symbol, str) for rule in grammar.rules for symbol in rule.right]
    return application._replace(rows=np.cumsum([0, *is_place])[application.rows])


def _unlisted(
    grammar: Grammar, reading: Reading, entries: Floats, edges: Floats
) -> dict[tuple[str, str], float]:
    found: dict[tuple[str, str], float] = {}
    lattice = reading.lattice
    forms = np.repeat(np.arange(len(reading.forms)), np.diff(lattice.first_entry))
    guesses = np.flatnonzero((entries > _FEWEST_USES) & (lattice.guessed[forms] > 0)).tolist()
    uses = [(lattice.symbol[entry], reading.forms[forms[entry]].text, entries[entry]) for entry in guesses]
    nodes = np.repeat(np.arange(len(reading.texts)), np.diff(reading.forest.first_edge))
    kinds = reading.forest.kind[nodes]
    for edge in np.flatnonzero(reading.unlisted & (kinds >= 0) & (edges > _FEWEST_USES)).tolist():
        uses.append((kinds[edge], reading.texts[nodes[edge]], edges[edge]))
    for kind, text, count in uses:
        key = grammar.classes[kind].name, text
        found[key] = found.get(key, 0.0) + float(count)
    return dict(sorted(found.items()))
