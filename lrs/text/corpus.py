"""Sentences interned once, so that many grammars can analyse them."""

import unicodedata
import zlib
from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.text.sentence import Input, Sentence


def as_sentence(given: Input, language: str | None = None) -> Sentence:
    """A sentence from a string of prose, or from its tokens. It is in that language, unless it names one."""
    if isinstance(given, Sentence):
        return given._replace(language=language) if language and not given.language else given
    if isinstance(given, str):
        from lrs.text import tokenize

        given = tokenize(given)
    return Sentence(tuple([unicodedata.normalize("NFC", token) for token in given]), language=language)


def as_sentences(given: Iterable[Input], language: str | None = None) -> Iterator[Sentence]:
    """Each of the sentences; or if a string is given in their stead, the sentences of that prose."""
    if isinstance(given, str):
        from lrs.text import sentences_of

        given = sentences_of(given, language)
    return (as_sentence(sentence, language) for sentence in given)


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
