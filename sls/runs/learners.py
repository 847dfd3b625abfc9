"""Which learner a run has, and which grammar it starts from when it is given none."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from lrs.grammar import Grammar
from lrs.sentence import Sentence
from lrs.statistics import Statistics
from sls.cycles import Learner
from sls.runs.standing import Notify, Standing
from sls.slices import sample

BOOTSTRAP_WORDS = 2_000_000
"""A first grammar is made in memory, so a longer text gives only a sample to it. The cycles see it all."""


class Method(NamedTuple):
    """How a run learns."""

    learner: Learner
    starting_grammar: Callable[[], Grammar]
    statistics: Callable[[Grammar, Sequence[Sentence]], Statistics] | None = None
    """The statistics of any sentences, by which one period is compared with another."""


@contextmanager
def method_of(standing: Standing, scheduler: str | None, progress: Notify) -> Iterator[Method]:
    """The method for the run's level and its kind of evidence."""
    sentences, settings, dev = standing.sentences, standing.settings, standing.dev
    if standing.run.level == "semantic":
        from lrs.semantic.classes import Classes
        from sls.semantic.learner import SemanticLearner

        if standing.grammar:  # Before an edit is recorded: it may be a syntactic grammar, given by mistake.
            Classes(standing.grammar).check()
        semantic = SemanticLearner(standing.syntax, sentences, settings, dev, progress)
        yield Method(semantic, semantic.starting_grammar)
    elif standing.run.method == "trees":
        from sls.trees.learner import TreeLearner

        learner = TreeLearner(sentences, settings, dev, progress)
        yield Method(learner, learner.starting_grammar, learner.count)
    else:
        from lrs import Analyst, Parser
        from sls.chunks import Chunks
        from sls.learner import TextLearner

        def bootstrapped() -> Grammar:
            from sls.bootstrap import starting_grammar

            return starting_grammar(sample(sentences, BOOTSTRAP_WORDS), settings)

        with Analyst(settings.workers, scheduler) as analyst:
            yield Method(
                TextLearner(sentences, settings, dev, analyst, progress),
                bootstrapped,
                lambda grammar, text: Chunks(text).statistics(
                    analyst, Parser(grammar, longest=settings.cycle.longest), settings.seed
                ),
            )
