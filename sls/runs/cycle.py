"""`cycle`: run the self-organizing loop, keeping each cycle whole or not at all."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Literal, NamedTuple

from ims.rehearsal import rehearsal
from ims.store import Store
from lrs.errors import LrsError
from lrs.grammar import Grammar
from lrs.text.sentence import Sentence
from lrs.trees.tree import Tree
from sls.errors import SlsError
from sls.loop.evidence import check_openness, check_protection
from sls.runs.checks import check_given_vetoes, check_trees_are_full
from sls.runs.given import Sentences, Text, bracketed, first_grammar, fitted, given_of
from sls.runs.guidance import Guidance, standing
from sls.runs.history import COMMAND, History, history_of, last_run, resumable
from sls.runs.levels import advancing
from sls.runs.state import Notify, RunState, begun, resumed
from sls.settings import Settings
from sls.suites.reading import Item

if TYPE_CHECKING:
    from sls.operations.lexicon.files import Lexicon
    from sls.runs.propose import Reviewer


class Learned(NamedTuple):
    """The outcome of a run."""

    grammar: Grammar
    history: History
    given_version: int | None
    """The version that is the grammar that was given, if one was."""
    earlier: int
    """How many stages of the history were there before this call went on with the run."""


def cycle(
    grammar: Grammar | None = None,
    text: Text | None = None,
    settings: Settings | None = None,
    *,
    trees: Text | None = None,
    dev: Sentences | None = None,
    brackets: Iterable[Sentence | Tree | str] = (),
    suite: Iterable[Item] = (),
    lexicons: Iterable[Lexicon] = (),
    review: Reviewer | None = None,
    level: Literal["syntactic", "semantic"] | None = None,
    store: Store | None = None,
    resume: bool = False,
    dry_run: bool = False,
    scheduler: str | None = None,
    notify: Notify = lambda message: None,
    progress: Notify = lambda activity: None,
    deliver: Callable[[Learned], None] = lambda learned: None,
) -> Learned:
    """Improve a grammar, or learn one, from text or from trees.

    With no store, a temporary one is used. With `dry_run`, the store is only read. `notify` is told of each
    cycle, and `progress` of each part of one.
    `brackets`, and a `suite`, stay with the run. With `review`, only the rules that it accepts are added.
    `deliver` is handed the outcome before the run is marked as finished, so that it can be saved first.
    """
    settings = settings or Settings()
    guidance = Guidance(bracketed(brackets, settings.language), list(suite))
    if guidance.brackets and text is None and trees is None and not (resume and store and resumable(store)):
        text = {"brackets": [sentence._replace(tree=None) for sentence in guidance.brackets]}
    given = given_of(grammar, text, settings, trees, dev, level)._replace(
        guidance=guidance, lexicons=list(lexicons)
    )
    if grammar and not resume and level != "semantic":  # A first write would create the store's file.
        check_protection(grammar, given.settings.cycle.protect)
        check_openness(grammar, given.settings.cycle.open, given.settings.cycle.closed)
    with ExitStack() as resources:
        store = store or resources.enter_context(Store())
        check_given_vetoes(store, given, resume)
        check_trees_are_full(given)
        if dry_run:
            store = resources.enter_context(rehearsal(store, COMMAND if resume else None))
        if not given.texts and not (resume and resumable(store)):
            raise SlsError(
                "there is no run to resume, and no text" if resume else "there is no text to learn from"
            )
        if resume and (run := resumable(store)):
            if run.method == "text":
                from sls.runs.preparation import continued

                given = continued(given, store, run, notify)
        elif given.method == "text" and given.level != "semantic" and not grammar:
            from sls.runs.preparation import prepared

            given = prepared(given, notify)
        given = fitted(given, first_grammar(store) if resume and resumable(store) else grammar)
        with store.writing() as writer:
            run = last_run(writer.runs()) if resume else None
            earlier = len(writer.entries(run.number)) if run else 0
            state = resumed(writer, run, given, notify) if run else begun(writer, given, notify)
            if state.grammar:
                check_protection(state.grammar, state.settings.cycle.protect)
                check_openness(state.grammar, state.settings.cycle.open, state.settings.cycle.closed)
            elif given.lexicons:
                raise SlsError("a lexicon needs a grammar to go into")
            if review:
                state.settings = _for_review(state)
            advance = resources.enter_context(advancing(state, scheduler))
        try:
            if state.grammar and (state.run.method, state.run.level) == ("text", "syntactic"):
                from sls.runs.listing import list_words

                list_words(store, state, given.lexicons, given.texts.values(), notify)
            advance(store, notify, progress)
            if review:
                from sls.runs.propose import review_rounds

                review_rounds(store, state, review, lambda: advance(store, notify, progress))
        except (LrsError, SlsError):
            if not run:
                _take_back(store, state)
            raise
        with store.reading() as reader:
            history = history_of(reader, reader.run(state.run.number))
        assert state.grammar
        if any(state.guidance):
            notify(standing(state.grammar, state.guidance, state.settings.language))
        finished = history._replace(run=history.run._replace(finished=True))
        learned = Learned(state.grammar, finished, state.given_version, earlier)
        deliver(learned)
        with store.writing() as writer:
            writer.update_run(state.run.number, finished=True)
        return learned


def _take_back(store: Store, state: RunState) -> None:
    """A mistake that shows only in the first analysis leaves no run for `--resume` to find."""
    with store.writing() as writer:
        entries = writer.entries(state.run.number)
        if entries == state.entries and not any(entry.figures for entry in entries):
            writer.discard_run(state.run.number)


def _for_review(state: RunState) -> Settings:
    """These settings are not stored, so a later `resume` generates rules again."""
    own = state.settings.cycle
    if (state.run.method, state.run.level) != ("text", "syntactic") or not own.guarded:
        raise SlsError("--review goes with --text, at the syntactic level and under the guard")
    operations = tuple(name for name in own.operations if name != "generation")
    return state.settings.model_copy(update={"cycle": own.model_copy(update={"operations": operations})})
