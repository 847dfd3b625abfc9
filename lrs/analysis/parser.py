"""The parser: a grammar, compiled once, that analyses sentences in every way that it allows (§2)."""

from collections.abc import Iterable, Iterator
from itertools import islice

from lrs.analysis.batch import Batch, Wanted, past_limit
from lrs.analysis.kbest import ranked
from lrs.analysis.parses import Analysis, Derivation, Parse
from lrs.analysis.pieces import Piece
from lrs.analysis.recutting import recut
from lrs.analysis.spans import SentenceChart, sentence_chart
from lrs.analysis.weighted import WeightedGrammar
from lrs.analysis.workers import Threads
from lrs.errors import LrsError
from lrs.text.corpus import as_sentence, as_sentences
from lrs.text.sentence import Input, Sentence


class Parser(WeightedGrammar):
    """Analyses sentences, each given as tokens or as a string of prose. Threads may share one.

    With `guess`, an unlisted word goes by the fallback patterns, or else may be of any class that has words.
    With `fallbacks` alone, only the first. A sentence of more than `longest` tokens
    is skipped. With a `beam`, in bits, the search for the best trees is pruned (§2 c); sums stay exact.
    """

    def parse(self, sentence: Input, best: int = 1, totals: bool = True, morphs: bool = False) -> Analysis:
        """The best trees of a sentence, or its fragments.

        With `totals`, also its probability and its number of parses. With `morphs`, trees show the stems and
        endings inside words.
        """
        return next(self.parse_all([self._one(sentence)], best, totals, morphs, workers=1))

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
            wanted = Wanted(best, totals, morphs)
            for sentence, analysis in zip(taken, Batch(self, taken, wanted).analyses(threads), strict=True):
                other = None if _is_sound(analysis) else self._recut(sentence, self._pieces(sentence))
                again = other and next(Batch(self, [other], wanted).analyses(Threads(1)))
                yield again if again and _is_sound(again) else analysis

    def fitted(self, sentences: Iterable[Input], batch: int = 2048) -> Iterator[Sentence]:
        """The sentences in the tokens that `parse` would take.

        Those are their own, unless they give no parse without a guess and the terminals of a Lark grammar do.
        """
        remaining = as_sentences(sentences)
        while taken := list(islice(remaining, batch)):
            doubtful = {at: pieces for at, one in enumerate(taken) if (pieces := self._pieces(one))}
            tried = Batch(self, [taken[at] for at in doubtful], Wanted(totals=False)) if doubtful else None
            for (at, pieces), analysis in zip(
                doubtful.items(), tried.analyses(Threads(1)) if tried else (), strict=True
            ):
                if not _is_sound(analysis):
                    taken[at] = self._recut(taken[at], pieces) or taken[at]
            yield from taken

    def _pieces(self, sentence: Sentence) -> list[Piece]:
        """The tokens of a treebank or of tagged text are given."""
        is_free = (
            not (sentence.tags or sentence.tree or sentence.conllu) and len(sentence.tokens) <= self.longest
        )
        return self.compiled.cutter.pieces(sentence) if is_free and self.compiled.cutter else []

    def _recut(self, sentence: Sentence, pieces: list[Piece]) -> Sentence | None:
        return recut(self, sentence, pieces) if pieces else None

    def _one(self, given: Input) -> Sentence:
        """A string of several sentences is one, if the grammar takes it so."""
        try:
            return as_sentence(given)
        except LrsError:
            if not (isinstance(given, str) and self.compiled.cutter):
                raise
            whole = Sentence(tuple(given.split()), text=given)
            if not (found := self._recut(whole, self._pieces(whole))):
                raise
            return found

    def ranked(self, sentence: Input, morphs: bool = False) -> Iterator[Parse]:
        """Every parse, the best first, each found when it is asked for. There may be no end to them."""
        given = next(self.fitted([self._one(sentence)]))
        for batch, columns, log2_prob in self._ranked(given, morphs):
            yield Parse(batch.builder.trees(columns, given.tokens)[0], log2_prob)

    def derivations(self, sentence: Input) -> Iterator[tuple[Derivation, float]]:
        """Like `ranked`, but rule by rule: each derivation with its log₂ probability."""
        given = next(self.fitted([self._one(sentence)]))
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
        given, found = next(self.fitted([self._one(sentence)])), None
        names = tuple(self._original.class_index)
        for narrow in (True, False) if 0 < len(given.tokens) <= self.longest else ():
            batch = Batch(self, [given], Wanted(), narrow)
            found = sentence_chart(self.compiled, batch.summed, batch.reading.tokens, given.tokens, names)
            if found is None or found.log2_prob is not None or not batch.reading.withheld.any():
                break
        if found is None:
            raise LrsError(f"the sentence cannot be analysed: {past_limit(len(given.tokens), self.longest)}")
        return found


def _is_sound(analysis: Analysis) -> bool:
    return not (analysis.fragments or analysis.guessed)
