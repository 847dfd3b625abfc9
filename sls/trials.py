"""A grammar on trial: analysed, re-estimated and measured on the training and validation slices."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrs.absent import lifts
from lrs.analyst import Analyst, Counts, Derivations
from lrs.corpus import Corpus
from lrs.grammar import Grammar
from lrs.parser import Parser
from lrs.requests import apply
from lrs.sentence import Sentence
from sls.description import Description, Vector
from sls.guard import fault
from sls.operations.evidence import Change
from sls.operations.generation import Probed

PROBED_TOKENS = 30
PROBED_WORDS = 4000
"""Absent rules are sought in sentences that short: so many words that parse, twice that which fail."""
RULES_PER_BIT = 60
"""At this many phrase rules, an analysis costs as much as the tolerance times one bit a word."""
MOST_STEPS = 8
HOPE = 6.0
"""Re-estimation is expected to save at most this many times what its next step promises."""


@dataclass(frozen=True)
class Bench:
    """What every grammar of a run is measured on."""

    analyst: Analyst
    training: Corpus
    validation: Corpus
    longest: int
    tolerance: float
    """Weights have settled when a step promises less than this share of the description."""
    scale: float = 1.0
    """How many sentences of the text each one of `training` stands for. Above 1, trials keep the weights that
    they are given: those come from all the text, and a sample could only make them worse."""

    def trial(self, grammar: Grammar) -> "Trial":
        """The grammar as it is."""
        return Trial(self, Parser(grammar, longest=self.longest), Description(grammar))

    def attempt(self, present: "Trial", batch: Sequence[Change]) -> "Trial":
        """The changed grammar, re-estimated until it settles, or has no hope of being the shorter."""
        trial = self.trial(apply(present.grammar, [request for change in batch for request in change.change]))
        for _ in range(MOST_STEPS if self.scale == 1 else 0):
            excess = trial.description_bits - present.description_bits
            if not (trial.unsettled or excess >= 0) or excess > HOPE * trial.promise:
                break
            trial = trial.stepped()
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
        return self.grammar_bits + self.counts.score.bits * self.bench.scale

    @cached_property
    def validation_bits(self) -> float:
        """The bits for the validation slice."""
        return self.bench.analyst.score(self.parser, self.bench.validation).bits

    def stepped(self, counts: Vector | None = None) -> "Trial":
        """One step of adaptation: the probabilities follow the expected counts."""
        weights = self.description.weights(self.counts.rule_counts if counts is None else counts)
        return Trial(self.bench, self.parser.reweighted(weights), self.description)

    @cached_property
    def promise(self) -> float:
        """The least that one more step will save, known without an analysis."""
        description, counts = self.description, self.counts.rule_counts
        ratios = description.weights(counts) / np.maximum(self.parser.probabilities, 1e-300)
        return round(math.fsum((counts + description.imaginary) * np.log2(ratios)), 3)

    @property
    def price(self) -> float:
        """The bits for which one more analysis is worth its time: few for a small grammar or a short text."""
        phrase_rules = sum(len(rule.right) > 1 for rule in self.grammar.rules)
        return (
            self.bench.tolerance * self.counts.score.words * self.bench.scale * phrase_rules / RULES_PER_BIT
        )

    @property
    def unsettled(self) -> bool:
        """Whether one more step is worth its analysis."""
        return self.promise > self.bench.tolerance * self.description_bits

    def adapted(self, steps: int) -> "Trial":
        """So many steps, or fewer if the weights settle or the next step is no change for the better."""
        trial = self
        for _ in range(steps):
            if not trial.unsettled or fault(trial, following := trial.stepped()):
                break
            trial = following
        return trial

    def derivations(self, seed: int) -> Derivations:
        """A derivation of each training sentence, drawn from its posterior."""
        return self.bench.analyst.derivations(self.parser, self.bench.training, seed)

    def probed(self, seed: int, usable: NDArray[np.bool_], proposed: list[tuple[str, ...]]) -> Probed:
        """The lifts of absent rules, on a sample in which the sentences that fail have the larger part."""
        corpus, counts = self.bench.training, self.counts
        position = np.unique(corpus.distinct, return_index=True)[1]
        short = (corpus.lengths <= PROBED_TOKENS) & (counts.bits[position] > 0)
        random = np.random.default_rng(seed)
        sentences, weights = [], []
        for parsed, words in ((False, 2 * PROBED_WORDS), (True, min(PROBED_WORDS, len(corpus.tokens) // 6))):
            stratum = random.permutation(np.flatnonzero(short & (counts.parsed[position] == parsed)))
            taken = stratum[np.cumsum(corpus.lengths[stratum]) <= words]
            sentences += [Sentence(corpus[at]) for at in position[taken]]
            weights += (
                corpus.occurrences[taken] * self.bench.scale * len(stratum) / max(len(taken), 1)
            ).tolist()
        found = lifts(self.parser, Corpus(sentences), usable, proposed, seed=seed)
        return Probed(found, sentences, np.array(weights))
