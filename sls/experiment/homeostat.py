"""The experiments that §7 only planned: the homeostat as published, and the guarded loop beside it."""

import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from ims.store import Store
from lrs.analysis.analyst import Analyst
from lrs.analysis.parser import Parser
from lrs.grammar import Grammar
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from sls.runs.cycle import cycle
from sls.runs.history import Stage
from sls.settings import Settings

SHUFFLES = 200
"""About how many shuffled sentences a grammar is tried on."""


class Standing(NamedTuple):
    """How a grammar stands on the whole text, with no word guessed."""

    classes: int
    rules: int
    coverage: float
    shuffled_coverage: float
    """On the same sentences, with all but the last token of each in a random order."""
    bits_per_word: float


class Cycle(NamedTuple):
    """A cycle, with what its control went by."""

    stage: Stage
    k: float
    entropies: dict[str, float]
    """Of each class, the lowest first."""


class Trial(NamedTuple):
    """A run under one control."""

    cycles: list[Cycle]
    grammar: Grammar
    standing: Standing


class Homeostat(NamedTuple):
    """Two runs from one grammar."""

    start: Standing
    published: Trial
    guarded: Trial

    def results(self) -> dict[str, Any]:
        """Its part of `results.json`."""
        runs = {"1965": self.published, "guarded": self.guarded}
        return {"start": self.start._asdict(), **{name: _results(run) for name, run in runs.items()}}


def homeostat(grammar: Grammar, sentences: Sequence[Sentence], settings: Settings) -> Homeostat:
    """Run `cycle` under each control. In the user's store, `--resume` would take these runs up."""
    chance = random.Random(settings.seed)
    shuffled = [
        sentence._replace(tokens=(*chance.sample(words, len(words)), last))
        for sentence in [*sentences] * max(1, SHUFFLES // len(sentences))
        for *words, last in [sentence.tokens]
    ]
    texts = Corpus(sentences), Corpus(shuffled)
    with Store() as store, Analyst(settings.workers) as analyst:

        def standing(grammar: Grammar) -> Standing:
            parser = Parser(grammar, guess=False, fallbacks=True)
            real, control = (analyst.score(parser, text) for text in texts)
            sizes = len(grammar.classes), len(grammar.rules)
            return Standing(*sizes, real.coverage, control.coverage, real.bits_per_word)

        def trial(control: str) -> Trial:
            own = settings.model_copy(
                update={"cycle": settings.cycle.model_copy(update={"control": control})}
            )
            learned = cycle(grammar, sentences, own, store=store)
            stages = [stage for stage in learned.history.stages if stage.entry.cause == "cycle"]
            return Trial(
                [_cycle(store, stage) for stage in stages], learned.grammar, standing(learned.grammar)
            )

        return Homeostat(standing(grammar), trial("1965"), trial("guarded"))


def _cycle(store: Store, stage: Stage) -> Cycle:
    where = f"WHERE run = {stage.entry.run} AND cycle = {stage.entry.cycle}"
    [step] = store.sql(f"SELECT k FROM grammars {where}")
    rows = store.sql(f"SELECT class, entropy FROM entropies {where} ORDER BY entropy, class")
    return Cycle(stage, step["k"], {row["class"]: row["entropy"] for row in rows})


def _results(trial: Trial) -> dict[str, Any]:
    cycles = [
        {
            "entropy": stage.entry.figures["entropy"],
            "k": k,
            "entropies": entropies,
            "changes": [{"operation": made.operation, "key": made.key} for made in stage.kept.values()],
            "ending": stage.entry.ending,
            "reason": stage.entry.reason,
        }
        for stage, k, entropies in trial.cycles
    ]
    return {"cycles": cycles, **trial.standing._asdict()}
