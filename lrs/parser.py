"""The parser: a grammar, compiled once, that analyses sentences in every way that it allows (§2)."""

from __future__ import annotations

import copy
import unicodedata
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from lrs import limits
from lrs.analysis.batch import Batch, Wanted
from lrs.analysis.lattice import Reading
from lrs.analysis.mixture import scoring_mixture
from lrs.analysis.ranking import ranked
from lrs.analysis.semiring import SUM
from lrs.analysis.weights import Compiled, Model
from lrs.errors import LrsError
from lrs.parses import Parse
from lrs.sentence import Sentence
from lrs.workers import Threads

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from numpy.typing import ArrayLike, NDArray

    from lrs.corpus import Corpus
    from lrs.grammar import Grammar
    from lrs.parses import Analysis, Derivation

    Input = str | Sequence[str] | Sentence


class Parser:
    """Analyses sentences, each given as tokens or as a string of prose. Threads may share one.

    With `guess`, an unknown word may be of any class that has words. A sentence of more than `longest` tokens is
    skipped.
    """

    def __init__(
        self, grammar: Grammar, guess: bool = True, longest: int = limits.MAX_SENTENCE_TOKENS
    ) -> None:
        self.guess, self.longest = guess, longest
        self.compiled = Compiled(grammar)
        self.probabilities = np.array([rule.probability for rule in grammar.rules], float)
        self._rules = self.__dict__["grammar"] = grammar
        self._readings: list[tuple[Corpus, Reading]] = []

    @cached_property
    def grammar(self) -> Grammar:
        """The grammar, with this parser's probabilities."""
        return self._rules.reweighted(self.probabilities.tolist())

    def reweighted(self, probabilities: ArrayLike) -> Parser:
        """The same rules with new probabilities, in the order of `grammar.rules`. Nothing is compiled again."""
        parser = copy.copy(self)
        parser.__dict__.pop("grammar", None)
        parser.probabilities = np.array(probabilities, float)
        if parser.probabilities.shape != self.probabilities.shape:
            raise LrsError(f"{parser.probabilities.size} probabilities for {len(self.probabilities)} rules")
        return parser

    def parse(self, sentence: Input, best: int = 1, totals: bool = True, morphs: bool = False) -> Analysis:
        """The best trees of a sentence, or its fragments.

        With `totals`, also its probability and its number of parses. With `morphs`, trees show the stems and
        endings inside words.
        """
        return next(self.parse_all([sentence], best, totals, morphs, workers=1))

    def parse_all(
        self,
        sentences: Iterable[Input],
        best: int = 1,
        totals: bool = True,
        morphs: bool = False,
        workers: int | None = None,
        batch: int = 2048,
    ) -> Iterator[Analysis]:
        """`parse` for many sentences, in order, reading a batch of them at a time. This is much the faster way."""
        remaining, threads = map(_sentence, sentences), Threads(workers)
        while taken := list(islice(remaining, batch)):
            analyses = Batch(self, [s.tokens for s in taken], Wanted(best, totals, morphs)).analyses(threads)
            for sentence, analysis in zip(taken, analyses, strict=True):
                yield analysis._replace(line=sentence.line)

    def ranked(self, sentence: Input, morphs: bool = False) -> Iterator[Parse]:
        """Every parse, the best first, each found when it is asked for. There may be no end to them."""
        for batch, rows, log2_prob in self._ranked(sentence, morphs):
            yield Parse(batch.builder.trees(rows, 0, batch.corpus[0])[0], log2_prob)

    def derivations(self, sentence: Input) -> Iterator[tuple[Derivation, float]]:
        """Like `ranked`, but rule by rule: each derivation with its log₂ probability."""
        for batch, rows, log2_prob in self._ranked(sentence, morphs=True):
            yield batch.builder.derivation(rows, batch.corpus[0]), log2_prob

    def _ranked(self, sentence: Input, morphs: bool) -> Iterator[tuple[Batch, list[list[int]], float]]:
        for literally in (True, False):
            batch = Batch(self, [_sentence(sentence).tokens], Wanted(morphs=morphs), literally)
            done = not batch.reading.withheld.any()
            for rows, log2_prob in (
                ranked(batch.best, batch.reading.tokens) if self.takes(batch.corpus)[0] else ()
            ):
                done = True
                yield batch, rows.tolist(), log2_prob
            if done:
                return

    def takes(self, corpus: Corpus) -> NDArray[np.bool_]:
        """Which distinct sentences are of a length to be analysed."""
        return (corpus.lengths > 0) & (corpus.lengths <= self.longest)

    def scoring(self, corpus: Corpus, ring: float = SUM) -> tuple[Model, Reading]:
        """What the kernels need, to analyse the corpus under the scoring distribution."""
        compiled = self.compiled
        reading = next((reading for known, reading in self._readings if known is corpus), None)
        if reading is None:  # Reweighted parsers share the list, and so each other's lexical analyses.
            reading = Reading(compiled.lexicon, corpus, self.guess)
            self._readings[:] = [*self._readings[-3:], (corpus, reading)]
        network = compiled.network
        weights = compiled.weights(self.probabilities, reading, ring, scoring=True)
        mixture = scoring_mixture(compiled.start, network.classes, network.symbols)
        return Model(network, compiled.layout, reading.lattice, reading.forest, weights, mixture), reading


def _sentence(given: Input) -> Sentence:
    if isinstance(given, Sentence):
        return given
    if isinstance(given, str):
        from lrs.text import tokenize

        given = tokenize(given)
    return Sentence(tuple([unicodedata.normalize("NFC", token) for token in given]))
