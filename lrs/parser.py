"""The parser: a grammar, compiled once, that analyses sentences in every way that it allows (§2)."""

from __future__ import annotations

from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from lrs import limits
from lrs.analysis.batch import Batch, Wanted, past_limit
from lrs.analysis.counting import PieceCounts
from lrs.analysis.lattice import Reading
from lrs.analysis.pruning import frequencies
from lrs.analysis.ranking import ranked
from lrs.analysis.semiring import BEST, SUM
from lrs.analysis.weights import Compiled, Model, Weighting, logarithms
from lrs.corpus import as_sentence, as_sentences
from lrs.errors import LrsError
from lrs.parses import Parse
from lrs.spans import SentenceChart, sentence_chart
from lrs.workers import Threads

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from numpy.typing import ArrayLike, NDArray

    from lrs.analysis.arrays import Floats
    from lrs.corpus import Corpus
    from lrs.grammar import Grammar
    from lrs.parses import Analysis, Derivation
    from lrs.sentence import Input, Sentence


class Parser:
    """Analyses sentences, each given as tokens or as a string of prose. Threads may share one.

    With `guess`, an unknown word may be of any class that has words. A sentence of more than `longest` tokens
    is skipped. With a `beam`, in bits, the search for the best trees is pruned (§2 c); sums stay exact.
    """

    def __init__(
        self,
        grammar: Grammar,
        guess: bool = True,
        longest: int = limits.MAX_SENTENCE_TOKENS,
        beam: float | None = None,
    ) -> None:
        if beam is not None and not beam > 0:
            raise LrsError(f"a beam is a positive number of bits, not {beam}")
        self.guess, self.longest, self.beam = guess, longest, beam and float(beam)
        self.compiled = Compiled(grammar)
        self.probabilities = np.array([rule.probability for rule in grammar.rules], float)
        self._original = self.__dict__["grammar"] = grammar
        self._readings: list[tuple[Corpus, Reading]] = []
        self._weightings: dict[tuple[float, bool], Weighting] = {}

    @cached_property
    def grammar(self) -> Grammar:
        """The grammar, with this parser's probabilities."""
        return self._original.reweighted(self.probabilities.tolist())

    def reweighted(self, probabilities: ArrayLike) -> Parser:
        """The same rules with new probabilities, in the order of `grammar.rules`. This is cheap."""
        new = np.array(probabilities, float)
        if new.shape != self.probabilities.shape or not np.all(np.isfinite(new) & (new >= 0)):
            raise LrsError(f"expected a probability for each of {len(self.probabilities):,} rules")
        parser = object.__new__(Parser)
        shared = ("guess", "longest", "beam", "compiled", "_original", "_readings")
        vars(parser).update({name: vars(self)[name] for name in shared}, probabilities=new, _weightings={})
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
        """`parse` for many sentences, in order, reading a batch at a time. This is much the faster way."""
        remaining, threads = as_sentences(sentences), Threads(workers)
        while taken := list(islice(remaining, batch)):
            yield from Batch(self, taken, Wanted(best, totals, morphs)).analyses(threads)

    def ranked(self, sentence: Input, morphs: bool = False) -> Iterator[Parse]:
        """Every parse, the best first, each found when it is asked for. There may be no end to them."""
        given = as_sentence(sentence)
        for batch, columns, log2_prob in self._ranked(given, morphs):
            yield Parse(batch.builder.trees(columns, given.tokens)[0], log2_prob)

    def derivations(self, sentence: Input) -> Iterator[tuple[Derivation, float]]:
        """Like `ranked`, but rule by rule: each derivation with its log₂ probability."""
        given = as_sentence(sentence)
        for batch, columns, log2_prob in self._ranked(given, morphs=True):
            yield batch.builder.derivation(columns, given.tokens), log2_prob

    def _ranked(self, sentence: Sentence, morphs: bool) -> Iterator[tuple[Batch, list[list[int]], float]]:
        for narrow in (True, False) if 0 < len(sentence.tokens) <= self.longest else ():
            batch = Batch(self, [sentence], Wanted(morphs=morphs), narrow)
            done = not batch.narrowed(0)
            for rows, log2_prob in ranked(batch.best, batch.reading.tokens):
                done = True
                yield batch, rows.T.tolist(), log2_prob
            if done:
                return

    def chart(self, sentence: Input) -> SentenceChart:
        """Every class over every span, with its inside probability and its posterior."""
        given, found = as_sentence(sentence), None
        names = tuple(self._original.class_index)
        for narrow in (True, False) if 0 < len(given.tokens) <= self.longest else ():
            batch = Batch(self, [given], Wanted(), narrow)
            found = sentence_chart(self.compiled, batch.summed, batch.reading.tokens, given.tokens, names)
            if found is None or found.log2_prob is not None or not batch.reading.withheld.any():
                break
        if found is None:
            raise LrsError(f"the sentence cannot be analysed: {past_limit(len(given.tokens), self.longest)}")
        return found

    # What follows serves `lrs.analysis` and `lrs.Analyst`.

    def takes(self, corpus: Corpus) -> NDArray[np.bool_]:
        """Which distinct sentences are of a length to be analysed."""
        return (corpus.lengths > 0) & (corpus.lengths <= self.longest)

    def weighting(self, ring: float, scoring: bool = False) -> Weighting:
        """The probabilities in a semiring."""
        if (ring, scoring) not in self._weightings:
            self._weightings[ring, scoring] = Weighting(self.compiled, self.probabilities, ring, scoring)
        return self._weightings[ring, scoring]

    @cached_property
    def piece_counts(self) -> PieceCounts:
        """The weights for counting parses."""
        return PieceCounts(self.compiled, self.weighting(BEST))

    @cached_property
    def prior(self) -> Floats:
        """The log₂ frequency of each state, for pruning."""
        pieces = self.weighting(SUM).phrases.pieces
        return logarithms(frequencies(self.compiled.network, pieces, self.compiled.start))

    def forget(self, corpus: Corpus) -> None:
        """Let go of the corpus's lexical analysis, which is otherwise kept for its next use."""
        self._readings[:] = [(known, reading) for known, reading in self._readings if known is not corpus]

    def scoring(self, corpus: Corpus, ring: float = SUM) -> tuple[Model, Reading]:
        """What the kernels need, to analyse the corpus under the scoring distribution."""
        reading = next((reading for known, reading in self._readings if known is corpus), None)
        if reading is None:  # Reweighted parsers share the list, and so each other's lexical analyses.
            reading = Reading(self.compiled.lexicon, corpus, self.guess)
            self._readings[:] = [*self._readings[-3:], (corpus, reading)]
        return self.weighting(ring, scoring=True).model(reading), reading
