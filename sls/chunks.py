"""Analysis of a long text, a chunk at a time: statistics add (§7.1), so only their sum need be held."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import add

from lrs.analysis.tally import summed
from lrs.analyst import Analyst
from lrs.corpus import Corpus
from lrs.parser import Parser
from lrs.sentence import Sentence
from lrs.statistics import Relation, Score, Statistics

CHUNK_WORDS = 1_000_000
"""It is fixed, since the last bits of every sum depend on it."""


class Chunks:
    """The same sentences are always cut in the same places, whoever analyses them."""

    def __init__(self, sentences: Sequence[Sentence], whole: Corpus | None = None) -> None:
        """`whole` is the corpus of all the sentences, if there is one already."""
        self._sentences, self._whole = sentences, whole

    def score(self, analyst: Analyst, parser: Parser) -> Score:
        """How well a grammar accounts for the text."""
        return reduce(_both_scores, (analyst.score(parser, corpus) for corpus in self._corpora(parser)))

    def statistics(self, analyst: Analyst, parser: Parser, seed: int) -> Statistics:
        """The statistics of the text, whose examples are positions in all of it."""
        return reduce(_both, (analyst.statistics(parser, corpus, seed) for corpus in self._corpora(parser)))

    def _corpora(self, parser: Parser) -> Iterator[Corpus]:
        """A text of one chunk is interned once. Of a longer one, the parser is left with nothing."""
        remaining, left = iter(self._sentences), len(self._sentences)
        while self._whole is None:
            corpus = Corpus(_chunk(remaining))
            if len(corpus) == len(self._sentences):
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


def _both_scores(first: Score, second: Score) -> Score:
    return Score._make(map(add, first, second))


def _both(first: Statistics, second: Statistics) -> Statistics:
    """The statistics of one text followed by another."""
    start = first.score.sentences + first.score.skipped

    def joined(earlier: Relation, later: Relation) -> Relation:
        return summed([earlier, later._replace(examples=later.examples + start * (later.examples >= 0))])

    unlisted = Counter(first.unlisted)
    unlisted.update(second.unlisted)
    return Statistics(
        _both_scores(first.score, second.score),
        first.rule_counts + second.rule_counts,
        joined(first.coincidence, second.coincidence),
        joined(first.concatenation, second.concatenation),
        joined(first.application, second.application),
        dict(sorted(unlisted.items())),
    )
