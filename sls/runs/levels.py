"""Which level a run learns at."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ims.store import Store
from sls.runs.state import Notify, RunState
from sls.runs.steps import advance


@contextmanager
def advancing(state: RunState, scheduler: str | None) -> Iterator[Callable[[Store, Notify, Notify], None]]:
    """`advance`, at the level of the run and for its kind of evidence. Only that level is imported."""
    periods, settings, dev = state.periods, state.settings, state.dev
    if state.run.level == "semantic":
        from lrs.semantic.classes import Classes
        from sls.levels.semantic.level import SemanticLevel

        if state.grammar:  # Before an edit is recorded: it may be a syntactic grammar, given by mistake.
            Classes(state.grammar).check()
        yield partial(advance, state, SemanticLevel(state.syntax, periods, settings, dev))
    elif state.run.method == "trees":
        from sls.levels.trees.level import TreeLevel

        trees = TreeLevel(periods, settings, dev)
        state.completed = trees.completed
        yield partial(advance, state, trees)
    else:
        from lrs.analysis.analyst import Analyst
        from sls.levels.text.level import TextLevel

        with Analyst(settings.workers, scheduler) as analyst:
            text = TextLevel(periods, settings, dev, analyst, *state.guidance)
            state.completed = text.completed
            yield partial(advance, state, text)
