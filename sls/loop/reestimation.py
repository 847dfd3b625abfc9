"""A grammar on trial by inside-outside: analysed, re-estimated and measured. Text and semantics share it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Generic, Protocol, Self, TypeVar

import numpy as np

from lrs.analysis.statistics import Counts
from lrs.grammar import Grammar
from lrs.requests import Request, apply
from sls.loop.description import Description, Vector
from sls.loop.guard import fault
from sls.suites.guarding import breaking
from sls.suites.reading import Item

VALIDATION_SHARE = 1 / 8
MOST_STEPS = 8
HOPE = 6.0
"""Re-estimation is expected to save at most this many times what its next step promises."""


class Weighted(Protocol):
    """A grammar that is compiled apart from its weights."""

    @property
    def grammar(self) -> Grammar:
        """The rules, at these weights."""

    @property
    def probabilities(self) -> Vector:
        """In the order of the rules."""

    def reweighted(self, probabilities: Vector) -> Self:
        """The same rules with other weights."""


P = TypeVar("P", bound=Weighted)


class Bench(Protocol[P]):
    """What every grammar of a run is measured on."""

    @property
    def tolerance(self) -> float:
        """Weights have settled when a step promises less than this share of the description."""

    @property
    def scale(self) -> float:
        """How many training sentences each one here stands for.

        Above 1, trials keep the weights that they are given: those come from all the text, and a sample could
        only make them worse.
        """

    def parser(self, grammar: Grammar) -> P:
        """The grammar, compiled."""

    def counts(self, parser: P) -> Counts:
        """The analysis of the training slice."""

    def validation_bits(self, parser: P) -> float:
        """The bits for the validation slice."""

    def correction_bits(self, parser: P) -> float:
        """The bits that would correct its best trees, where the user has given any."""

    def passed(self, parser: P) -> frozenset[Item]:
        """The items of the user's suite that pass."""


@dataclass(frozen=True)
class Estimate(Generic[P]):
    """Nothing is computed until it is asked for."""

    bench: Bench[P]
    parser: P
    description: Description

    @staticmethod
    def of(bench: Bench[P], grammar: Grammar) -> "Estimate[P]":
        """The grammar as it is."""
        return Estimate(bench, bench.parser(grammar), Description(grammar))

    @property
    def grammar(self) -> Grammar:
        """The rules, at this trial's weights."""
        return self.parser.grammar

    @cached_property
    def counts(self) -> Counts:
        """The analysis of the training slice."""
        return self.bench.counts(self.parser)

    @cached_property
    def rule_counts(self) -> Vector:
        """How often each rule is expected to apply in all the training text."""
        counts, left = self.counts.rule_counts, self.description.left
        if self.bench.scale == 1:
            return counts
        return self.bench.scale * np.bincount(left, counts)[left] * self.parser.probabilities

    @cached_property
    def grammar_bits(self) -> float:
        """The bits for the grammar itself."""
        return self.description.bits(self.parser.probabilities, self.rule_counts)

    @property
    def description_bits(self) -> float:
        """The bits for the grammar and for the training slice."""
        return self.grammar_bits + self.counts.score.bits * self.bench.scale + self.correction_bits

    @cached_property
    def correction_bits(self) -> float:
        """The bits that would correct its best trees."""
        return self.bench.correction_bits(self.parser)

    @cached_property
    def validation_bits(self) -> float:
        """The bits for the validation slice, and as great a share of those for corrections."""
        return self.bench.validation_bits(self.parser) + VALIDATION_SHARE * self.correction_bits

    @cached_property
    def passed(self) -> frozenset[Item]:
        """The items of the suite that pass."""
        return self.bench.passed(self.parser)

    def regression(self, before: "Estimate[P]") -> str | None:
        """The first item that passed, and now fails."""
        lost = before.passed - self.passed
        return breaking(min(lost, key=lambda item: item.line)) if lost else None

    def stepped(self, counts: Vector | None = None) -> "Estimate[P]":
        """One step of adaptation: the probabilities follow the expected counts."""
        weights = self.description.weights(self.counts.rule_counts if counts is None else counts)
        return Estimate(self.bench, self.parser.reweighted(weights), self.description)

    @cached_property
    def promise(self) -> float:
        """The least that one more step will save, known without an analysis."""
        description, counts = self.description, self.counts.rule_counts
        ratios = description.weights(counts) / np.maximum(self.parser.probabilities, 1e-300)
        return round(math.fsum((counts + description.imaginary) * np.log2(ratios)), 3)

    @property
    def unsettled(self) -> bool:
        """Whether one more step is worth its analysis."""
        return self.promise > self.bench.tolerance * self.description_bits

    def adapted(self, steps: int) -> "Estimate[P]":
        """So many steps, or fewer if the weights settle or the next step is no change for the better."""
        trial = self
        for _ in range(steps):
            if not trial.unsettled or fault(trial, following := trial.stepped()):
                break
            trial = following
        return trial

    def after(self, requests: Sequence[Request]) -> "Estimate[P]":
        """The changed grammar, re-estimated until it settles, or has no hope of being the shorter."""
        trial = Estimate.of(self.bench, apply(self.grammar, requests))
        for _ in range(MOST_STEPS if self.bench.scale == 1 else 0):
            excess = trial.description_bits - self.description_bits
            if not (trial.unsettled or excess >= 0) or excess > HOPE * trial.promise:
                break
            trial = trial.stepped()
        return trial

    def rewritten(self, batches: Sequence[Sequence[Request]], weighed: "Estimate[P]") -> Grammar:
        """The grammar with the requests carried out, at the weights that their trial found."""
        return reduce(apply, batches, self.grammar).reweighted(weighed.parser.probabilities.tolist())
