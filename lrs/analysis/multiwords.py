"""Literals that match a run of tokens: those with spaces, and contractions such as "don't"."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from lrs.analysis.lexicon import Lexicon
from lrs.analysis.words import WordAnalysis
from lrs.text.corpus import Corpus
from lrs.text.language import caseless


class Multiwords:
    """Those of one lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._contractions: dict[tuple[str, ...], list[str]] = defaultdict(list)
        """By their tokens. A grammar that lists `do` and `n't` means its "don't" for other formats."""
        word = WordAnalysis(lexicon).word
        for text, tokens in lexicon.contractions.items():
            if not all(word(token, 0) or word(token.lower(), 0) for token in tokens):
                self._contractions[tuple(map(caseless, tokens))].append(text)
        self.contracted = {caseless(text) for texts in self._contractions.values() for text in texts}
        self._lengths: dict[tuple[str, ...], set[int]] = {}
        """By the first two tokens."""
        for run in (*lexicon.runs, *self._contractions):
            self._lengths.setdefault(run[:2], set()).add(len(run))
        self._firsts, self._seconds = ({pair[side] for pair in self._lengths} for side in (0, 1))

    def candidates(self, corpus: Corpus) -> Iterator[tuple[int, tuple[int, ...]]]:
        """The place in `corpus.tokens`, and the forms, of each run that begins as one of them does."""
        if not self._lengths:
            return
        lowered, tokens = [caseless(text) for text, _ in corpus.forms], corpus.tokens
        may_begin = np.fromiter(map(self._firsts.__contains__, lowered), bool)[tokens[:-1]]
        may_follow = np.fromiter(map(self._seconds.__contains__, lowered), bool)[tokens[1:]]
        starts = np.flatnonzero(may_begin & may_follow)
        ends = corpus.first[np.searchsorted(corpus.first, starts, side="right")]
        columns = starts, ends, tokens[starts], tokens[starts + 1]
        for start, end, first, second in zip(*(column.tolist() for column in columns), strict=True):
            if lengths := self._lengths.get((lowered[first], lowered[second])):
                for length in sorted(lengths):
                    if start + length <= end:
                        yield start, tuple(tokens[start : start + length].tolist())

    def spellings(self, tokens: list[str]) -> list[str]:
        """A run of tokens as one text, in its own case: with spaces, and as each contraction is typed."""
        spellings = [" ".join(tokens)]
        for literal in self._contractions.get(tuple(map(caseless, tokens)), ()):
            letters = iter("".join(tokens).replace("'", ""))
            spellings.append("".join(mark if mark in " '’" else next(letters, "") for mark in literal))
        return list(dict.fromkeys(spellings))


multiwords_of = lru_cache(maxsize=4)(Multiwords)
