"""Sentences interned once, so that many grammars can analyse them."""

import re
import unicodedata
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from copy import copy
from functools import cache, cached_property
from io import IOBase
from itertools import chain, islice, pairwise
from os import PathLike
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lrs.errors import LrsError
from lrs.text.sentence import Input, Sentence

_SHORT_TEXT = 200_000
_INNER_MARK = re.compile(r"\w[^\w\s,]+\s*\S")
_ENDED_WORD = re.compile(r"\w(?:[^\w\s]+ |[^\w\s\0-\x7f]+.)$")


def as_sentence(given: Input, language: str | None = None) -> Sentence:
    """A sentence from a string of prose, or from its tokens. It is in that language, unless it names one."""
    if isinstance(given, Sentence):
        return given._replace(language=language) if language and not given.language else given
    if isinstance(given, str):
        return Sentence(
            _tokens_of_one(given, language), language=language, text=unicodedata.normalize("NFC", given)
        )
    try:
        tokens = tuple([unicodedata.normalize("NFC", token) for token in _sequence(given, "a sentence")])
    except TypeError:
        raise LrsError(f"a sentence is a string or a list of strings, and not {given!r:.60}") from None
    return Sentence(tokens, language=language)


def as_sentences(given: Iterable[Input], language: str | None = None) -> Iterator[Sentence]:
    """Each of the sentences; or if a string is given in their stead, the sentences of that prose."""
    if isinstance(given, str):
        from lrs.text import sentences_of

        given = sentences_of(given, language)
    sentences = [given] if isinstance(given, Sentence) else _sequence(given, "text")
    return (as_sentence(sentence, language) for sentence in sentences)


def _sequence(given: Any, what: str) -> Any:
    """A mapping, a set or bytes could be iterated, to no good end."""
    if isinstance(given, list | tuple):
        return given
    if isinstance(given, PathLike | IOBase):
        raise LrsError(f"expected {what}, and got a file; lrs.read_sentences(path) reads one")
    if (
        isinstance(given, Mapping | bytes)
        or (what != "text" and isinstance(given, Set))
        or not isinstance(given, Iterable)
    ):
        raise LrsError(f"expected {what}, as a string or a list, and got {type(given).__name__}")
    return given


def _tokens_of_one(text: str, language: str | None) -> tuple[str, ...]:
    """A stop that has spaces round it is a token, which a grammar may have anywhere."""
    from lrs.text import tokenize
    from lrs.text.sentence_ends import sentence_starts

    text = " ".join(text.split())
    for start in sentence_starts(text, language)[1:] if _INNER_MARK.search(text) else ():
        if _ENDED_WORD.search(text, max(start - 8, 0), start + 1):
            raise LrsError(f"{text[:60]!r} is more than one sentence; use parse_all, or lrs.sentences_of")
    return tokenize(text)


def with_language(given: Iterable[Input], language: str | None) -> tuple[Iterator[Sentence], str | None]:
    """The sentences, and the language of the first, for a job that treats them all alike."""
    sentences = as_sentences(given, language)
    first = list(islice(sentences, 1))
    return chain(first, sentences), first[0].language if first else language


class Form(NamedTuple):
    """A word type, as lexical analysis tells them apart."""

    text: str
    initial: bool
    """Nothing but punctuation comes before it in its sentence."""


class Corpus:
    """Sentences as numbers. Equal sentences are kept, and analysed, once.

    Distinct sentence d is `tokens[first[d]:first[d + 1]]`, as indices into `forms`, and the sentence at
    position p of the text is the distinct sentence `distinct[p]`.
    """

    bias: Callable[[slice], NDArray[np.float64]] | None = None

    def __init__(self, sentences: Iterable[Input]) -> None:
        self.forms: list[Form] = []
        inner, initial = _Numbering(self.forms, initial=False), _Numbering(self.forms, initial=True)
        seen: dict[bytes, int] = {}
        distinct = array("q")
        sentences, self.language = with_language(sentences, None)
        for tokens, *_ in sentences:
            opening = next(
                (n for n, token in enumerate(tokens, 1) if any(map(str.isalnum, token))), len(tokens)
            )
            numbers = array("I", map(initial.__getitem__, tokens[:opening]))
            numbers.extend(map(inner.__getitem__, tokens[opening:]))
            distinct.append(seen.setdefault(numbers.tobytes(), len(seen)))
        self.tokens: NDArray[np.uint32] = np.frombuffer(bytearray().join(seen), np.uint32)
        self.first: NDArray[np.int64] = np.cumsum([0, *map(len, seen)]) // self.tokens.itemsize
        self.distinct: NDArray[np.int64] = np.array(distinct, np.int64)

    def leaning(self, bias: Callable[[int], NDArray[np.float64]]) -> Self:
        """The same sentences, whose analyses are weighed by a factor for each of their spans.

        `bias` gives the factors of a distinct sentence, as [start, end]. Those of a short text are kept for
        the next analysis.
        """

        def joined(start: int, stop: int) -> NDArray[np.float64]:
            return np.concatenate([bias(number).ravel() for number in range(start, stop)])

        leaning, tables = copy(self), cache(joined) if len(self.tokens) <= _SHORT_TEXT else joined
        leaning.bias = lambda run: tables(run.start, run.stop)
        return leaning

    def __len__(self) -> int:
        return len(self.distinct)

    def __getitem__(self, position: int) -> tuple[str, ...]:
        """The tokens of the sentence at that position of the text."""
        number = self.distinct[position]
        numbers = self.tokens[self.first[number] : self.first[number + 1]]
        return tuple(self.forms[form].text for form in numbers.tolist())

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        """The number of tokens in each distinct sentence."""
        return np.diff(self.first)

    @cached_property
    def occurrences(self) -> NDArray[np.int64]:
        """How often each distinct sentence occurs."""
        return np.bincount(self.distinct, minlength=len(self.lengths))

    @cached_property
    def fingerprints(self) -> NDArray[np.int64]:
        """A hash of each distinct sentence, which does not depend on the others."""
        words = np.array([zlib.crc32(form.text.encode(errors="replace")) for form in self.forms], "<u4")
        spelled = words[self.tokens]
        return np.array([zlib.crc32(spelled[a:b].data) for a, b in pairwise(self.first.tolist())], np.int64)


class _Numbering(dict[str, int]):
    def __init__(self, forms: list[Form], initial: bool) -> None:
        self.forms, self.initial = forms, initial

    def __missing__(self, text: str) -> int:
        self[text] = len(self.forms)
        self.forms.append(Form(text, self.initial))
        return self[text]
