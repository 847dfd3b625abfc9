"""Reading the corpus as Syntagma does: punctuation only marks the ends of sentences."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple


class Punctuation(NamedTuple):
    """Day's initial parameters: three lists of characters."""

    opening: str = "\"'`([{<_*-–—“‘„«‹¿¡"
    closing: str = "\"'`)]}>_*-–—”’“»›,;:…"
    sentence_ends: str = ".?!。？！।؟"

    def trimmed(self, chunk: str) -> tuple[str, bool]:
        """The word inside a run of characters, and whether a sentence ends after it."""
        inner = chunk.rstrip(self.closing + self.sentence_ends)
        return inner.lstrip(self.opening), any(mark in self.sentence_ends for mark in chunk[len(inner) :])


def trimmed_sentences(passages: Iterable[Sequence[str]], punctuation: Punctuation) -> Iterator[list[str]]:
    """The sentences of some passages, each given as what stands between its spaces."""
    trimmed = cache(punctuation.trimmed)
    for passage in passages:
        sentence = []
        for word, ends in map(trimmed, passage):
            if word:
                sentence.append(word)
            if ends and sentence:
                yield sentence
                sentence = []
        if sentence:
            yield sentence
