"""Analysis of a long text, a chunk at a time: statistics add (§7.1), so only their sum need be held."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

from lrs.analysis.analyst import Analyst
from lrs.analysis.parser import Parser
from lrs.analysis.statistics import Score, Statistics, followed_by
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence

CHUNK_WORDS = 1_000_000
"""It is fixed, since the last bits of every sum depend on it."""


class Chunks:
    """The same sentences are always cut in the same places, whoever analyses them."""

    def __init__(self, sentences: Sequence[Sentence], whole: Corpus | None = None) -> None:
        """`whole` is the corpus of all the sentences, if there is one already."""
        self.sentences, self._whole = sentences, whole

    def score(self, analyst: Analyst, parser: Parser) -> Score:
        """How well a grammar accounts for the text."""
        return reduce(Score.plus, (analyst.score(parser, corpus) for corpus in self._corpora(parser)))

    def statistics(
        self, analyst: Analyst, parser: Parser, seed: int, taught: Callable[[Corpus], Corpus] | None = None
    ) -> Statistics:
        """The statistics of the text, whose examples are positions in all of it."""
        corpora = map(taught, self._corpora(parser)) if taught else self._corpora(parser)
        return reduce(followed_by, (analyst.statistics(parser, corpus, seed) for corpus in corpora))

    def _corpora(self, parser: Parser) -> Iterator[Corpus]:
        """A text of one chunk is interned once. Of a longer one, the parser is left with nothing."""
        remaining, left = iter(self.sentences), len(self.sentences)
        while self._whole is None:
            corpus = Corpus(_chunk(remaining))
            if len(corpus) == len(self.sentences):
                self._whole = corpus
                break
            yield corpus
            parser.forget(corpus)
            if not (left := left - len(corpus)):
                return
        yield self._whole


def _chunk(sentences: Iterator[Sentence]) -> Iterator[Sentence]:
    words = 0
    while words < CHUNK_WORDS and (sentence := next(sentences, None)) is not None:
        words += len(sentence.tokens)
        yield sentence
