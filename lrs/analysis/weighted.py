"""A grammar that is compiled once, with probabilities that can be changed cheaply."""

from collections.abc import Collection
from copy import copy
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrs import limits
from lrs.analysis.counting import PieceCounts
from lrs.analysis.lattice import Reading
from lrs.analysis.model import Model
from lrs.analysis.pruning import frequencies
from lrs.analysis.semiring import INSIDE, VITERBI, Semiring
from lrs.analysis.weights import Compiled, Weighting, logarithms
from lrs.errors import LrsError
from lrs.grammar import Grammar
from lrs.grammar.value import check_grammar
from lrs.native.arrays import Floats
from lrs.text.corpus import Corpus


class WeightedGrammar:
    """All of a parser that batches and the analyst go by."""

    def __init__(
        self,
        grammar: Grammar,
        guess: bool = True,
        longest: int = limits.MAX_SENTENCE_TOKENS,
        beam: float | None = None,
        *,
        fallbacks: bool = False,
    ) -> None:
        check_grammar(grammar)
        if beam is not None and not beam > 0:
            raise LrsError(f"a beam is a positive number of bits, not {beam}")
        self.fallbacks = fallbacks
        self.guess, self.longest, self.beam = guess, longest, beam and float(beam)
        self.compiled = Compiled(grammar)
        self.probabilities = np.array([rule.probability for rule in grammar.rules], float)
        self._original = self.__dict__["grammar"] = grammar
        self._readings: list[tuple[Corpus, Reading]] = []
        self._weightings: dict[tuple[Semiring, bool], Weighting] = {}

    @cached_property
    def grammar(self) -> Grammar:
        """The grammar, with this parser's probabilities."""
        return self._original.reweighted(self.probabilities.tolist())

    def reweighted(self, probabilities: ArrayLike) -> Self:
        """The same rules with new probabilities, in the order of `grammar.rules`. This is cheap."""
        new = np.array(probabilities, float)
        if new.shape != self.probabilities.shape or not np.all(np.isfinite(new) & (new >= 0)):
            raise LrsError(f"expected a probability for each of {len(self.probabilities):,} rules")
        parser = object.__new__(type(self))
        shared = ("guess", "fallbacks", "longest", "beam", "compiled", "_original", "_readings")
        vars(parser).update({name: vars(self)[name] for name in shared}, probabilities=new, _weightings={})
        return parser

    def guessing(self, classes: Collection[str]) -> Self:
        """The same parser, but that only these classes take guesses. This is cheap too."""
        parser = self.reweighted(self.probabilities)
        parser.compiled, parser._readings = copy(self.compiled), []
        parser.compiled.lexicon = lexicon = copy(self.compiled.lexicon)
        lexicon.openness = lexicon.openness * [name in classes for name in self._original.class_index]
        parser.__dict__["grammar"] = self.grammar
        return parser

    def takes(self, corpus: Corpus) -> NDArray[np.bool_]:
        """Which distinct sentences are of a length to be analysed."""
        return (corpus.lengths > 0) & (corpus.lengths <= self.longest)

    def weighting(self, ring: Semiring, scoring: bool = False) -> Weighting:
        """The probabilities in a semiring."""
        if (ring, scoring) not in self._weightings:
            self._weightings[ring, scoring] = Weighting(self.compiled, self.probabilities, ring, scoring)
        return self._weightings[ring, scoring]

    @cached_property
    def piece_counts(self) -> PieceCounts:
        """The weights for counting parses."""
        return PieceCounts(self.compiled, self.weighting(VITERBI))

    @cached_property
    def prior(self) -> Floats:
        """The log₂ frequency of each state, for pruning."""
        pieces = self.weighting(INSIDE).phrases.pieces
        return logarithms(frequencies(self.compiled.network, pieces, self.compiled.start))

    def forget(self, corpus: Corpus) -> None:
        """Let go of the corpus's lexical analysis, which is otherwise kept for its next use."""
        self._readings[:] = [
            (known, reading) for known, reading in self._readings if known.tokens is not corpus.tokens
        ]

    def scoring(self, corpus: Corpus, ring: Semiring = INSIDE) -> tuple[Model, Reading]:
        """What the kernels need, to analyse the corpus under the scoring distribution."""
        reading = next((reading for known, reading in self._readings if known.tokens is corpus.tokens), None)
        if reading is None:  # Reweighted parsers share the list, and so each other's lexical analyses.
            reading = Reading(self.compiled.lexicon, corpus, self.guess, self.fallbacks)
            self._readings[:] = [*self._readings[-3:], (corpus, reading)]
        return self.weighting(ring, scoring=True).model(reading), reading
