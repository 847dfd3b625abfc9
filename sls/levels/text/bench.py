"""The sentences on which a grammar is tried."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.analyst import Analyst
from lrs.analysis.parser import Parser
from lrs.analysis.rule_gain import lifts
from lrs.analysis.statistics import Counts
from lrs.grammar import Grammar
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from sls.loop.reestimation import Estimate
from sls.operations.generation import Probed

PROBED_TOKENS = 30
PROBED_WORDS = 4000
"""Absent rules are sought in sentences that short: so many words that parse, twice that which fail."""
RULES_PER_BIT = 60
"""At this many phrase rules, an analysis costs as much as the tolerance times one bit a word."""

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

    def parser(self, grammar: Grammar) -> Parser:
        return Parser(grammar, longest=self.longest)

    def counts(self, parser: Parser) -> Counts:
        return self.analyst.counts(parser, self.training)

    def validation_bits(self, parser: Parser) -> float:
        return self.analyst.score(parser, self.validation).bits

    def price(self, trial: TextTrial) -> float:
        """The bits for which one more analysis is worth its time: few for a small grammar or a short text."""
        phrase_rules = sum(len(rule.right) > 1 for rule in trial.grammar.rules)
        return self.tolerance * trial.counts.score.words * self.scale * phrase_rules / RULES_PER_BIT

    def probed(
        self, trial: TextTrial, seed: int, usable: NDArray[np.bool_], proposed: list[tuple[str, ...]]
    ) -> Probed:
        """The lifts of absent rules, on a sample in which the sentences that fail have the larger part."""
        corpus, counts = self.training, trial.counts
        position = np.unique(corpus.distinct, return_index=True)[1]
        short = (corpus.lengths <= PROBED_TOKENS) & (counts.bits[position] > 0)
        random = np.random.default_rng(seed)
        sentences, weights = [], []
        for parsed, words in ((False, 2 * PROBED_WORDS), (True, min(PROBED_WORDS, len(corpus.tokens) // 6))):
            stratum = random.permutation(np.flatnonzero(short & (counts.parsed[position] == parsed)))
            taken = stratum[np.cumsum(corpus.lengths[stratum]) <= words]
            sentences += [Sentence(corpus[at], language=corpus.language) for at in position[taken]]
            weights += (corpus.occurrences[taken] * self.scale * len(stratum) / max(len(taken), 1)).tolist()
        found = lifts(trial.parser, Corpus(sentences), usable, proposed, seed=seed)
        return Probed(found, sentences, np.array(weights))
