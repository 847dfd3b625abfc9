"""The parser: a grammar, compiled once, that analyses sentences in every way that it allows (§2)."""

from collections.abc import Iterable, Iterator
from itertools import islice

from lrs.analysis.batch import Batch, Wanted, past_limit
from lrs.analysis.kbest import ranked
from lrs.analysis.parses import Analysis, Derivation, Parse
from lrs.analysis.spans import SentenceChart, sentence_chart
from lrs.analysis.weighted import WeightedGrammar
from lrs.analysis.workers import Threads
from lrs.errors import LrsError
from lrs.text.corpus import as_sentence, as_sentences
from lrs.text.sentence import Input, Sentence


class Parser(WeightedGrammar):
    """Analyses sentences, each given as tokens or as a string of prose. Threads may share one.

    With `guess`, an unknown word may be of any class that has words. A sentence of more than `longest` tokens
    is skipped. With a `beam`, in bits, the search for the best trees is pruned (§2 c); sums stay exact.
    """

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
