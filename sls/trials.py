"""A grammar on trial: analysed, re-estimated and measured on the training and validation slices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lrs.analyst import Analyst, Counts
from lrs.corpus import Corpus
from lrs.grammar import Grammar
from lrs.parser import Parser
from lrs.requests import apply
from sls.description import Description, Vector
from sls.guard import fault
from sls.operations.evidence import Change

MOST_STEPS = 12


@dataclass(frozen=True)
class Bench:
    """What every grammar of a run is measured on."""

    analyst: Analyst
    training: Corpus
    validation: Corpus
    longest: int
    scale: float = 1.0
    """How many sentences of the text each one of `training` stands for."""

    def trial(self, grammar: Grammar) -> "Trial":
        """The grammar as it is."""
        return Trial(self, Parser(grammar, longest=self.longest), Description(grammar))

    def attempt(self, present: "Trial", batch: Sequence[Change]) -> "Trial":
        """The changed grammar, re-estimated for as long as that may yet make it the shorter."""
        trial = self.trial(apply(present.grammar, [request for change in batch for request in change.change]))
        for _ in range(MOST_STEPS):
            if trial.description_bits < present.description_bits:
                break
            before, trial = trial, trial.stepped()
            progress = before.description_bits - trial.description_bits
            if trial.description_bits - 3 * progress > present.description_bits:
                break
        return trial


@dataclass(frozen=True)
class Trial:
    """Nothing is computed until it is asked for."""

    bench: Bench
    parser: Parser
    description: Description

    @property
    def grammar(self) -> Grammar:
        """The rules, at this trial's weights."""
        return self.parser.grammar

    @cached_property
    def counts(self) -> Counts:
        """The analysis of the training slice."""
        return self.bench.analyst.counts(self.parser, self.bench.training)

    @property
    def rule_counts(self) -> Vector:
        """How often each rule is expected to apply in all the training text."""
        return self.counts.rule_counts * self.bench.scale

    @cached_property
    def grammar_bits(self) -> float:
        """The bits for the grammar itself."""
        return self.description.bits(self.parser.probabilities, self.rule_counts)

    @property
    def description_bits(self) -> float:
        """The bits for the grammar and for the training slice."""
        return self.grammar_bits + self.counts.score.bits * self.bench.scale

    @cached_property
    def validation_bits(self) -> float:
        """The bits for the validation slice."""
        return self.bench.analyst.score(self.parser, self.bench.validation).bits

    def stepped(self, counts: Vector | None = None) -> "Trial":
        """One step of adaptation: the probabilities follow the expected counts."""
        weights = self.description.weights(self.rule_counts if counts is None else counts)
        return Trial(self.bench, self.parser.reweighted(weights), self.description)

    def adapted(self, steps: int, tolerance: float) -> "Trial":
        """So many steps, or fewer if one saves under that share of the description or worsens validation."""
        trial = self
        for _ in range(steps):
            following = trial.stepped()
            if fault(trial, following):
                break
            before, trial = trial, following
            if before.description_bits - trial.description_bits < tolerance * before.description_bits:
                break
        return trial
