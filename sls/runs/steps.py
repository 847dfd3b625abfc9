"""The steps of a run, each of which the store keeps whole or not at all."""

import math
import secrets

from ims.drafts import DraftStep
from ims.reader import Reader
from ims.store import Store
from interfaces import lrs_ims
from sls.loop.classification import Classification
from sls.loop.cycle import cycle
from sls.loop.evidence import check_protection
from sls.loop.level import Figures, Level, T
from sls.runs.account import ending_line, progress_line
from sls.runs.figures import figures_from, named_figures
from sls.runs.history import Stage
from sls.runs.state import Notify, RunState


def advance(state: RunState, level: Level[T], store: Store, notify: Notify, progress: Notify) -> None:
    """Take a run from where it stands to its end."""
    if state.grammar is None:
        notify(f"Making a first grammar from the {state.run.method}.")
        first = level.starting_grammar()
        check_protection(first, state.settings.cycle.protect)
        with store.writing() as writer:
            state.check_unchanged(writer)
            add = state.add_last_version if state.settings.cycle.cycles == 0 else state.add_version
            add(writer, first, "start")
    if not state.entries[-1].figures:
        count = sum(map(len, state.periods))
        longest = state.settings.cycle.longest if state.run.method == "text" else math.inf
        skipped = sum(len(sentence.tokens) > longest for period in state.periods for sentence in period)
        less = f", less {skipped:,} of more than {longest} tokens" if skipped else ""
        notify(f"Analysing {count:,} sentence{'s' * (count != 1)}{less}.")
        _measure(state, level, store)
        notify(progress_line(Stage(state.entries[-1], {})))
    if _is_over(state) and (last := state.entries[-1]).cycle:
        notify(ending_line(last) or f"The run has had its {last.cycle} cycles.")
    while not _is_over(state):
        _one_cycle(state, level, store, progress)
        with store.reading() as reader:
            notify(progress_line(Stage(state.entries[-1], reader.changes(state.entries[-1].step))))


def _measure(state: RunState, level: Level[T], store: Store) -> None:
    """Find the figures of a version that no cycle made, and count each period if there are several."""
    grammar, entry = state.grammar, state.entries[-1]
    assert grammar and entry.version
    with store.reading() as reader:
        grammar = state.working_grammar(reader)
    trial = level.trial(grammar)
    figures = level.figures(trial, Classification(trial.grammar, level.sample_statistics(trial)).entropy)
    surveys = level.surveys(trial, state.settings.seed, whole=True) if len(state.periods) > 1 else []
    with store.writing() as writer:
        state.check_unchanged(writer)
        writer.add_figures(entry.step, named_figures(figures, state.grammar or grammar))
        lrs_ims.store_periods(writer, entry.step, entry.version, trial.grammar, surveys)
        state.entries = writer.entries(state.run.number)


def _is_over(state: RunState) -> bool:
    """Whether the run has had its cycles, or has come to an end under its present settings."""
    last, limit = state.entries[-1], state.settings.cycle.cycles
    return (limit is not None and last.cycle >= limit) or (bool(last.ending) and last.basis == state.basis)


def _one_cycle(state: RunState, level: Level[T], store: Store, progress: Notify) -> None:
    last, run, token = state.entries[-1], state.run.number, secrets.token_hex(8)
    assert state.grammar and last.version
    with store.writing() as writer:
        state.check_unchanged(writer)
        grammar, past = state.working_grammar(writer), _past(state, writer)
        draft = DraftStep(
            store, run, writer.add_step(run, last.cycle + 1, "cycle", state.basis, token), token
        )
    outcome = cycle(level, grammar, last.version, past, state.settings.cycle, draft, progress)
    with draft.writing(publish=True) as writer:
        ending, reason = outcome.ending or (None, None)
        writer.update_step(draft.step, stable=ending == "stable", ending=ending, reason=reason)
        is_last = ending or last.cycle + 1 == state.settings.cycle.cycles
        add = state.add_last_version if is_last else state.add_version
        add(writer, outcome.grammar, "cycle", step=draft.step, requests=outcome.requests)
        writer.add_figures(draft.step, named_figures(outcome.figures, state.grammar))
        state.entries = writer.entries(run)


def _past(state: RunState, reader: Reader) -> list[Figures]:
    """Figures can be compared only since the last edit, undo or new text."""
    start = max(index for index, entry in enumerate(state.entries) if entry.cause != "cycle")
    return [figures_from(entry.figures, reader.fruitful(entry.step)) for entry in state.entries[start:]]
