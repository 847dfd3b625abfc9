"""The parser: a grammar, compiled once, that analyses sentences in every way that it allows (§2)."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, repeat, takewhile

from lrs.analysis.batch import Batch, Wanted, analysed, attempts, has_failed, past_limit
from lrs.analysis.kbest import ranked
from lrs.analysis.parses import Analysis, Derivation, Parse
from lrs.analysis.pieces import Piece
from lrs.analysis.recutting import recut
from lrs.analysis.spans import SentenceChart, sentence_chart
from lrs.analysis.trees import Rows
from lrs.analysis.weighted import WeightedGrammar
from lrs.errors import LrsError
from lrs.text.corpus import as_sentence, as_sentences
from lrs.text.sentence import Input, Sentence

BATCH = 8192
"""Sentences that share one lexical analysis. The first batch is smaller, so that results come soon."""
_TREES_IN_A_BATCH = 50_000
_SHARDS_AHEAD = 32
"""So that the workers are busy during the lexical analysis of the next."""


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
        batch: int = BATCH,
    ) -> Iterator[Analysis]:
        """`parse` for many sentences, in order, reading a batch at a time. This is much the faster way."""
        wanted, batch = Wanted(best, totals, morphs), min(batch, _TREES_IN_A_BATCH // max(best, 1) + 1)
        return (analysis for _, analysis in self._analysed(sentences, wanted, workers, batch))

    def bracket_all(
        self, sentences: Iterable[Input], totals: bool = True, workers: int | None = None
    ) -> Iterator[Analysis]:
        """Like `parse_all`, but with `brackets` in the place of trees, wherever that is faster."""
        wanted = Wanted(totals=totals, brackets=self.compiled.nodes.are_plain)
        return (analysis for _, analysis in self._analysed(sentences, wanted, workers, BATCH))

    def fitted(
        self, sentences: Iterable[Input], batch: int = BATCH, workers: int | None = 1
    ) -> Iterator[Sentence]:
        """The sentences in the tokens that `parse` would take.

        Those are their own, unless they give no parse without a guess and the terminals of a Lark grammar do.
        """
        if not self.compiled.cutter:
            return as_sentences(sentences)
        wanted = Wanted(totals=False, trees=False)
        return chain.from_iterable(
            run if are_given else (sentence for sentence, _ in self._analysed(run, wanted, workers, batch))
            for are_given, run in groupby(as_sentences(sentences), _has_given_tokens)
        )

    def _analysed(
        self, sentences: Iterable[Input], wanted: Wanted, workers: int | None, size: int
    ) -> Iterator[tuple[Sentence, Analysis]]:
        remaining = as_sentences(sentences)
        lists = (list(islice(remaining, most)) for most in chain([size // 4 + 1], repeat(size)))
        batches = (Batch(self, taken, wanted) for taken in takewhile(bool, lists))
        for answers in analysed(batches, workers, _SHARDS_AHEAD):
            pieces = {
                at: found
                for at, (sentence, analysis) in enumerate(answers)
                if not _is_sound(analysis) and (found := self._pieces(sentence, analysis.guessed))
            }
            cuts = recut(self, [(answers[at][0], own) for at, own in pieces.items()])
            if others := {at: other for at, other in zip(pieces, cuts, strict=True) if other}:
                again = chain.from_iterable(analysed([Batch(self, list(others.values()), wanted)]))
                for at, answer in zip(others, again, strict=True):
                    answers[at] = answer if _is_sound(answer[1]) else answers[at]
            yield from answers

    def _pieces(self, sentence: Sentence, guessed: Iterable[str] = ()) -> list[Piece]:
        """What else the sentence could be cut into."""
        if _has_given_tokens(sentence) or len(sentence.tokens) > self.longest:
            return []
        cutter = self.compiled.cutter
        return cutter.pieces(sentence) if cutter and all(map(cutter.may_cover, guessed)) else []

    def _one(self, given: Input) -> Sentence:
        """A string of several sentences is one, if the grammar takes it so."""
        try:
            return as_sentence(given)
        except LrsError:
            if not (isinstance(given, str) and self.compiled.cutter):
                raise
            whole = Sentence(tuple(given.split()), text=given)
            if not ((pieces := self._pieces(whole)) and (found := recut(self, [(whole, pieces)])[0])):
                raise
            return found

    def ranked(self, sentence: Input, morphs: bool = False) -> Iterator[Parse]:
        """Every parse, the best first, each found when it is asked for. There may be no end to them."""
        given = next(self.fitted([self._one(sentence)]))
        for batch, rows, log2_prob in self._ranked(given, morphs):
            yield Parse(batch.builder.trees(rows, given.tokens)[0], log2_prob)

    def derivations(self, sentence: Input) -> Iterator[tuple[Derivation, float]]:
        """Like `ranked`, but rule by rule: each derivation with its log₂ probability."""
        given = next(self.fitted([self._one(sentence)]))
        for batch, rows, log2_prob in self._ranked(given, morphs=True):
            yield batch.builder.derivation(rows, given.tokens), log2_prob

    def _ranked(self, sentence: Sentence, morphs: bool) -> Iterator[tuple[Batch, Rows, float]]:
        done = False
        for batch, attempt in attempts(self, sentence, morphs):
            for rows, log2_prob in ranked(attempt.best, batch.reading.tokens):
                done = True
                yield batch, rows, log2_prob
            if done:
                return

    def chart(self, sentence: Input) -> SentenceChart:
        """Every class over every span, with its inside probability and its posterior."""
        given, found = next(self.fitted([self._one(sentence)])), None
        names = tuple(self._original.class_index)
        for batch, attempt in attempts(self, given):
            found = sentence_chart(self.compiled, attempt.summed, batch.reading.tokens, given.tokens, names)
            if found is None or found.log2_prob is not None:
                break
        if found is None:
            raise LrsError(f"the sentence cannot be analysed: {past_limit(len(given.tokens), self.longest)}")
        return found


def _has_given_tokens(sentence: Sentence) -> bool:
    return bool(sentence.tags or sentence.tree or sentence.conllu)


def _is_sound(analysis: Analysis) -> bool:
    return not (has_failed(analysis) or analysis.guessed)
