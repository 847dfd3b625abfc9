"""The sentences on which a grammar is tried."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lrs.analysis.analyst import Analyst
from lrs.analysis.parser import Parser
from lrs.analysis.statistics import Counts
from lrs.grammar import Grammar
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from sls.loop.corrections import CORRECTION_BITS, Corrections
from sls.loop.leaning import leaning
from sls.loop.reestimation import Estimate
from sls.suites.guarding import passing
from sls.suites.reading import Item

RULES_PER_BIT = 60
"""At this many phrase rules, an analysis costs as much as the tolerance times one bit a word."""
LEANING, SLIGHT_LEANING = 0.5, 0.7
"""What a phrase that stops short of a pause counts for in training: more, if the user stated weights."""

TextTrial = Estimate[Parser]


@dataclass(frozen=True)
class TextBench:
    """The training and validation slices, or samples of them."""

    analyst: Analyst
    training: Corpus
    validation: Corpus
    longest: int
    tolerance: float
    scale: float = 1.0
    head_first: bool | None = None
    """Which way phrases lean, if they are to."""
    corrections: Corrections = field(default_factory=Corrections)
    suite: Sequence[Item] = ()
    lean: float = LEANING

    def parser(self, grammar: Grammar) -> Parser:
        return Parser(grammar, longest=self.longest)

    def counts(self, parser: Parser) -> Counts:
        """As training weighs the analyses, so that no change undoes what it has taught."""
        counts = self.analyst.counts(parser, self.taught)
        return counts._replace(rule_counts=counts.rule_counts + self.corrections.relabelling(parser))

    def passed(self, parser: Parser) -> frozenset[Item]:
        return passing(parser, self.suite, self.training.language)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those of `training`."""
        return [
            Sentence(self.training[at], language=self.training.language) for at in range(len(self.training))
        ]

    def correction_bits(self, parser: Parser) -> float:
        return CORRECTION_BITS * sum(self.corrections.errors(parser)) + self.corrections.credit

    def validation_bits(self, parser: Parser) -> float:
        return self.analyst.score(parser, self._validation).bits

    @cached_property
    def _validation(self) -> Corpus:
        return self.as_taught(self.validation)

    @cached_property
    def taught(self) -> Corpus:
        """The training sentences, as training weighs their analyses."""
        return self.as_taught(self.training)

    def as_taught(self, corpus: Corpus) -> Corpus:
        """The same for any sentences."""
        return self.corrections.constraining(
            corpus if self.head_first is None else leaning(corpus, self.head_first, self.lean)
        )

    def price(self, trial: TextTrial) -> float:
        """The bits for which one more analysis is worth its time: few for a small grammar or a short text."""
        phrase_rules = sum(len(rule.right) > 1 for rule in trial.grammar.rules)
        return self.tolerance * trial.counts.score.words * self.scale * phrase_rules / RULES_PER_BIT


def distinct_sentences(corpus: Corpus, numbers: Iterable[int]) -> list[Sentence]:
    """Some of a corpus's distinct sentences."""
    position = np.unique(corpus.distinct, return_index=True)[1]
    return [Sentence(corpus[position[number]], language=corpus.language) for number in numbers]


def shuffled(sentences: Iterable[Sentence], seed: int) -> list[Sentence]:
    """Each sentence with its tokens in a random order."""
    random = np.random.default_rng(seed)
    return [
        Sentence(
            tuple(each.tokens[at] for at in random.permutation(len(each.tokens))), language=each.language
        )
        for each in sentences
    ]
