"""Analysing a shard of sentences in one kernel, which holds no lock and so runs beside others."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs import limits
from lrs.analysis.backtrace import RANDOM, ROWS, Walk, derive, new_walk
from lrs.analysis.chart import Chart, new_chart
from lrs.analysis.inside import NO_FLOOR, inside
from lrs.analysis.mixture import mix
from lrs.analysis.model import NONE, Model, Uses
from lrs.analysis.network import Network
from lrs.analysis.outside import outside
from lrs.analysis.tally import (
    ClassSets,
    PairCounts,
    count_pairs,
    new_class_sets,
    new_pair_counts,
    note_coincidence,
    note_concatenation,
)
from lrs.errors import LrsError
from lrs.native.arrays import Floats, Indices, Integers, run_starts, runs
from lrs.native.compiling import kernel, step

_KEPT = threading.local()


class Shard(NamedTuple):
    """Sentence s is `tokens[first[s]:first[s + 1]]`."""

    tokens: Indices
    first: Integers
    occurrences: Integers
    """How many times each sentence counts. With 0 it is skipped."""
    draws: Integers
    """How many derivations to read from each."""
    seeds: Integers
    bias: Floats = NONE
    """Unless it is empty, the sentences' tables of `Chart.bias`, one after another."""

    def only(self, wanted: NDArray[np.bool_]) -> Shard:
        """The shard with the other sentences skipped, and no derivations."""
        return self._replace(occurrences=wanted.astype(np.int64), draws=np.zeros_like(self.draws))

    def part(self, sentences: Integers) -> Shard:
        """Those sentences alone, with no bias."""
        lengths = np.diff(self.first)[sentences]
        rest = self.occurrences[sentences], self.draws[sentences], self.seeds[sentences]
        return Shard(self.tokens[runs(self.first[sentences], lengths)], run_starts(lengths), *rest)

    def apart(self) -> Iterator[Shard]:
        """A shard for each sentence."""
        cells = np.cumsum([0, *(np.diff(self.first) + 1) ** 2])
        for at, (low, high) in enumerate(pairwise(self.first.tolist())):
            one, bias = slice(at, at + 1), self.bias[cells[at] : cells[at + 1]]
            first = np.array([0, high - low])
            yield Shard(
                self.tokens[low:high], first, self.occurrences[one], self.draws[one], self.seeds[one], bias
            )


class Findings(NamedTuple):
    """What a shard showed. What was not asked for is empty."""

    parsed: Floats
    """For each sentence, the log₂ weight of the start class."""
    total: Floats
    """For each sentence, the log₂ weight of the mixture, or NaN if it was skipped."""
    uses: Uses
    coincidence: PairCounts
    concatenation: PairCounts
    first_row: Integers
    """Where each derivation starts in `rows`, and where the last one ends."""
    rows: NDArray[np.int32]


def runs_of(first: Integers) -> list[slice]:
    """Cut sentences into runs. The cuts, and so the order of sums, do not depend on the workers."""
    size = min(max(int(first[-1]) // 16, 256), 4096)
    cuts = np.flatnonzero(np.diff(first[:-1] // size, prepend=-1)).tolist()
    return [slice(*ends) for ends in pairwise([*cuts, len(first) - 1])]


def shards(whole: Shard, bias: Callable[[slice], Floats] | None = None) -> Iterator[Shard]:
    """A shard for each of those runs, made when it is asked for."""
    for run in runs_of(whole.first):
        first = whole.first[run.start : run.stop + 1]
        rest = whole.occurrences[run], whole.draws[run], whole.seeds[run], bias(run) if bias else NONE
        yield Shard(whole.tokens[first[0] : first[-1]], first - first[0], *rest)


def survey(model: Model, shard: Shard, counting: bool = False, tallying: bool = False) -> Findings:
    """Weigh each sentence and read its derivations; if asked, count uses, and with them §4's events."""
    lengths = np.diff(shard.first) * (shard.occurrences > 0)
    longest = int(lengths.max(initial=0))
    chart = _chart_for(model.network, longest, len(shard.bias) > 0)
    tallied = model.network.classes * tallying
    room = 16 * int(lengths @ shard.draws) + 1024
    while True:
        walk = new_walk(model, longest, room)
        sizes = (len(model.weights.pieces), len(model.weights.entries)) if counting else (0, 0)
        findings = Findings(
            np.full(len(lengths), -math.inf),
            np.full(len(lengths), math.nan),
            Uses(*map(np.zeros, sizes)),
            new_pair_counts(tallied, tallied),
            new_pair_counts(tallied, tallied),
            np.zeros(shard.draws.sum() + 1, np.int64),
            walk.rows,
        )
        work = model, shard, NO_FLOOR, chart, walk, findings
        if _count(*work, new_class_sets(tallied)) if counting else _read(*work):
            return findings._replace(rows=walk.rows[: walk.state[ROWS]].copy())
        room = more_room(room)


def _chart_for(network: Network, longest: int, biased: bool) -> Chart:
    """This thread's last one, if it will serve. The system takes long to clear the pages of a new one."""
    kept = vars(_KEPT).setdefault("charts", {})
    key = id(network), biased
    if key not in kept or len(kept[key][0].shift) <= longest:
        kept.clear()  # So that there are never two.
        kept[key] = new_chart(network, longest, biased), network
    return kept[key][0]


def more_room(rows: int) -> int:
    """The number of rows to try next, for derivations that did not fit."""
    if rows >= limits.MAX_DERIVATION_NODES:
        raise LrsError(f"the grammar gives trees of more than {limits.MAX_DERIVATION_NODES:,} nodes")
    return min(8 * rows, limits.MAX_DERIVATION_NODES)


@kernel
def _read(model: Model, shard: Shard, floor: Floats, chart: Chart, walk: Walk, findings: Findings) -> bool:
    """Weigh and derive. It is apart from `_count` so that a first `parse` has less to compile."""
    drawn = cell = 0
    for sentence in range(len(shard.occurrences)):
        tokens = shard.tokens[shard.first[sentence] : shard.first[sentence + 1]]
        cell = _weigh(model, shard, sentence, tokens, cell, floor, chart, findings)
        drawn = _draw(model, shard, sentence, tokens, drawn, chart, walk, findings)
        if drawn < 0:
            return False
    return True


@kernel
def _count(
    model: Model, shard: Shard, floor: Floats, chart: Chart, walk: Walk, findings: Findings, sets: ClassSets
) -> bool:
    """The same, with the uses, and with the events of §4 if there are tables for them."""
    network, lattice, weights, mixture = model.network, model.lattice, model.weights, model.mixture
    tallying, drawn, cell = len(findings.coincidence.counts) > 0, 0, 0
    for sentence in range(len(shard.occurrences)):
        tokens = shard.tokens[shard.first[sentence] : shard.first[sentence + 1]]
        occurrences, draws = float(shard.occurrences[sentence]), shard.draws[sentence]
        cell = _weigh(model, shard, sentence, tokens, cell, floor, chart, findings)
        if not math.isnan(findings.total[sentence]):
            total = findings.total[sentence] - math.log2(occurrences)
            outside(network, lattice, weights, mixture, tokens, chart, total, findings.uses)
            if tallying:
                note_coincidence(sets, findings.coincidence, lattice, tokens, chart, occurrences, sentence)
        drawn = _draw(model, shard, sentence, tokens, drawn, chart, walk, findings)
        if drawn < 0:
            return False
        for draw in range(drawn - draws, drawn if tallying else 0):
            first, last = findings.first_row[draw], findings.first_row[draw + 1]
            note_concatenation(findings.concatenation, walk.rows, first, last, occurrences / draws, sentence)
    count_pairs(sets, findings.coincidence)
    return True


@step
def _weigh(
    model: Model,
    shard: Shard,
    sentence: int,
    tokens: Indices,
    cell: int,
    floor: Floats,
    chart: Chart,
    findings: Findings,
) -> int:
    """Fill the chart. The sentence's bias begins at that cell of the shard's; returns where it ends."""
    size, context, is_taken = len(tokens) + 1, model.mixture.context, shard.occurrences[sentence] > 0
    for at in range(size * size if len(shard.bias) and is_taken else 0):
        chart.bias[at // size, at % size] = shard.bias[cell + at]
    while is_taken and inside(model.network, model.lattice, model.weights, tokens, chart, floor, context):
        parsed, total = mix(model.mixture, model.lattice, model.weights.ring, tokens, chart)
        if parsed > -math.inf or not len(context):
            findings.parsed[sentence], findings.total[sentence] = parsed, total
            break
        context = context[:0]  # Fragments need the whole chart.
    return cell + size * size


@step
def _draw(
    model: Model,
    shard: Shard,
    sentence: int,
    tokens: Indices,
    drawn: int,
    chart: Chart,
    walk: Walk,
    findings: Findings,
) -> int:
    """Add the sentence's derivations to so many. Returns how many that makes, or -1 for lack of room."""
    walk.state[RANDOM], is_analysed = shard.seeds[sentence], not math.isnan(findings.total[sentence])
    for _ in range(shard.draws[sentence]):
        if is_analysed and not derive(model, tokens, chart, findings.parsed[sentence], walk):
            return -1
        drawn += 1
        findings.first_row[drawn] = walk.state[ROWS]
    return drawn
