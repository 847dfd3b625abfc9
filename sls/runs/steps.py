"""The steps of a run, each of which the store keeps whole or not at all."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ims.records import Size
from ims.store import Store
from ims.writer import Writer
from interfaces import acs_ims, lrs_ims
from interfaces.ims_acs.arrays import load_cells
from lrs.grammar import Grammar
from lrs.requests import to_json
from lrs.sentence import Sentence
from lrs.statistics import Relation, Statistics
from sls.cycles import Figures, Learner
from sls.recording import changes_of
from sls.runs.figures import figures_from, named_figures
from sls.runs.learners import Method
from sls.runs.standing import Standing

RELATIONS = ("coincidence", "concatenation", "application")


def measure(store: Store, standing: Standing, method: Method) -> None:
    """Find the figures of a version that no cycle made, and count each period if there are several."""
    grammar, entry = standing.grammar, standing.entries[-1]
    assert grammar
    figures = method.learner.figures(grammar)
    counted = []
    if method.statistics and len(standing.periods) > 1:
        counted = [method.statistics(grammar, period) for period in standing.periods]
    with store.writing() as writer:
        standing.check_unchanged(writer)
        writer.add_figures(entry.step, named_figures(figures, grammar))
        first = 0
        for number, (statistics, period) in enumerate(zip(counted, standing.periods, strict=False), 1):
            tallies = lrs_ims.tallies_of(grammar, statistics)
            examples = lrs_ims.cited(tallies, period)
            writer.add_examples(entry.step, {first + position: text for position, text in examples.items()})
            shifted = (
                tally
                if (own := tally.examples) is None
                else replace(tally, examples=own + first * (own >= 0))
                for tally in tallies
            )
            size = Size(statistics.score.sentences, statistics.score.words)
            writer.add_tallies(entry.step, shifted, size, entry.version, number)
            first += len(period)
        standing.entries = writer.entries(standing.run.number)


def is_over(standing: Standing) -> bool:
    """Whether the run has had its cycles, or is stable under its present settings."""
    last, limit = standing.entries[-1], standing.settings.cycle.cycles
    return (limit is not None and last.cycle >= limit) or (last.stable and last.basis == standing.basis)


def one_cycle(store: Store, standing: Standing, learner: Learner) -> None:
    """Analyse, store, classify, store, request and rewrite. One transaction, at the end, keeps it all."""
    last = standing.entries[-1]
    assert standing.grammar
    analyses: list[tuple[Grammar, Statistics, Sequence[Sentence]]] = []

    def begin(writer: Writer) -> int:
        standing.check_unchanged(writer)
        step = writer.add_step(standing.run.number, last.cycle + 1, "cycle", standing.basis)
        if analyses and last.version:
            lrs_ims.store_statistics(writer, step, last.version, *analyses[-1])
        return step

    def through_store(grammar: Grammar, statistics: Statistics, sentences: Sequence[Sentence]) -> Statistics:
        """This first writing is taken back, or other writers would be locked out until the cycle ends."""
        assert last.version
        analyses.append((grammar, statistics, sentences))
        with store.writing(keep=False) as writer:
            step = begin(writer)
            uses = writer.rule_uses(last.version)
            return replace(
                statistics,
                rule_counts=np.array([uses.get(rule.number, 0.0) for rule in grammar.rules]),
                unlisted=writer.tally(step, "unlisted").pairs(),
                **{name: Relation(*load_cells(writer, step, name)) for name in RELATIONS},  # type: ignore[arg-type]
            )

    outcome = learner.cycle(standing.grammar, _past(standing), through_store)
    kept = [request for verdict in outcome.verdicts if verdict.kept for request in verdict.proposal.change]
    with store.writing() as writer:
        step = begin(writer)
        acs_ims.store_clumps(writer, step, outcome.clumps)
        writer.add_changes(step, changes_of(outcome.verdicts, lambda requests: map(to_json, requests)))
        writer.add_figures(step, named_figures(outcome.figures, outcome.grammar))
        writer.update_step(step, stable=bool(outcome.stable))
        standing.add_version(writer, outcome.grammar, "cycle", step=step, requests=kept)


def _past(standing: Standing) -> list[Figures]:
    """Figures can be compared only since the last edit, undo or new text."""
    start = max(index for index, entry in enumerate(standing.entries) if entry.cause != "cycle")
    return [figures_from(entry.figures) for entry in standing.entries[start:]]
