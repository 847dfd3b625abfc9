"""`propose`: offer the rules that a text calls for, and change nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from typing import NamedTuple

from ims.store import Store
from lrs.grammar import Grammar
from lrs.requests import in_numerals, to_json
from lrs.text.sentence import Sentence
from lrs.trees.brackets import to_brackets
from lrs.trees.tree import Tree
from sls.errors import SlsError
from sls.levels.text.level import TextLevel
from sls.levels.text.offers import Alternative, Gap, gaps
from sls.loop.evidence import check_protection
from sls.loop.guard import Verdict
from sls.loop.recording import changes_of
from sls.runs.accept import make
from sls.runs.checks import check_given_vetoes
from sls.runs.given import Text, bracketed, first_grammar, fitted, given_of
from sls.runs.guidance import Guidance
from sls.runs.history import last_run, resumable
from sls.runs.state import Notify, RunState, begun, resumed
from sls.settings import Settings
from sls.suites.reading import Item

OFFERED = "it was offered for review"
MOST_REVIEWED = 20
"""Gaps between two cycles. Each rule that is accepted changes the case for the others."""


class Proposed(NamedTuple):
    """The gaps, the greatest first, and the run that records them."""

    gaps: list[Gap]
    run: int
    given_version: int | None


class Answer(NamedTuple):
    """What a reviewer says of a gap. To say nothing skips it."""

    accepted: Alternative | None = None
    vetoed: tuple[str, ...] = ()
    stop: bool = False


Reviewer = Callable[[Gap], Answer]


def propose(
    grammar: Grammar | None = None,
    text: Text | None = None,
    settings: Settings | None = None,
    *,
    top: int = 10,
    brackets: Iterable[Sentence | Tree | str] = (),
    suite: Iterable[Item] = (),
    store: Store | None = None,
    resume: bool = False,
    notify: Notify = lambda message: None,
) -> Proposed:
    """It begins a run that has no cycle yet, or with `resume` goes by the last one."""
    settings = settings or Settings()
    guidance = Guidance(bracketed(brackets, settings.language), list(suite))
    given = given_of(grammar, text, settings)._replace(guidance=guidance)
    if not (resume or (grammar and given.texts)):
        raise SlsError("propose needs a grammar and a text, or a run to resume")
    if grammar:
        check_protection(grammar, given.settings.cycle.protect)
    with ExitStack() as resources:
        store = store or resources.enter_context(Store())
        check_given_vetoes(store, given, resume)
        if resume and not resumable(store):
            raise SlsError("there is no run to resume")
        given = fitted(given, first_grammar(store) if resume else grammar)
        with store.writing() as writer:
            run = last_run(writer.runs()) if resume else None
            state = resumed(writer, run, given, notify) if run else begun(writer, given, notify)
            if (state.run.method, state.run.level) != ("text", "syntactic") or not state.grammar:
                raise SlsError(f"run {state.run.number} has no syntactic grammar that learns from --text")
        found = list(islice(_gaps(state), top))
        _record(store, state, found)
        with store.writing() as writer:
            writer.set_offers(state.run.number, _offers(found))
            writer.update_run(state.run.number, finished=run.finished if run else True)
        return Proposed(found, state.run.number, state.given_version)


def review_rounds(store: Store, state: RunState, reviewer: Reviewer, advance: Callable[[], None]) -> None:
    """Ask, and cycle on what was accepted, until nothing is."""
    seen, again = set[str](), True
    while again:
        again = _reviewed(store, state, reviewer, seen)
        if not state.entries[-1].figures:
            advance()


def _reviewed(store: Store, state: RunState, reviewer: Reviewer, seen: set[str]) -> bool:
    """Put each gap that is not `seen` to the reviewer. Returns whether there is reason to go round again."""
    accepted, answer = 0, Answer()
    for gap in islice((gap for gap in _gaps(state) if gap.alternatives[0].key not in seen), MOST_REVIEWED):
        seen.update(alternative.key for alternative in gap.alternatives)
        _record(store, state, [gap])
        answer = reviewer(gap)
        with store.writing() as writer:  # Each answer is kept at once: it cannot be computed again.
            state.check_unchanged(writer)
            for key in answer.vetoed:
                writer.veto(key)
            state.forbid(answer.vetoed)
            if answer.accepted:
                make(writer, state, [answer.accepted.edit])
                accepted += 1
        if answer.stop:
            break
    return accepted > 0 and not answer.stop


def _gaps(state: RunState) -> Iterator[Gap]:
    assert state.grammar
    level = TextLevel(state.periods, state.settings, state.dev or (), None, *state.guidance)
    return gaps(level, state.grammar)


def _offers(found: list[Gap]) -> Iterator[tuple[int, int, str, float, str, str]]:
    for number, gap in enumerate(found, 1):
        for each in gap.alternatives:
            yield (
                number,
                gap.sentences,
                each.key,
                float(each.gain),
                to_brackets(each.before),
                to_brackets(each.after),
            )


def _record(store: Store, state: RunState, found: list[Gap]) -> None:
    grammar = state.grammar
    assert grammar
    verdicts = (Verdict(each.edit, False, each.gain, OFFERED) for gap in found for each in gap.alternatives)
    changes = changes_of(verdicts, lambda requests: map(to_json, in_numerals(requests, grammar)))
    with store.writing() as writer:
        state.check_unchanged(writer)
        writer.add_changes(state.entries[-1].step, changes)
