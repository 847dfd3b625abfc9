"""Which of some text is new to a run, so that nothing is counted twice."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from lrs.sentence import Sentence

PASSAGE = 8
"""So many sentences in a row that a run has seen are old text. Fewer may well recur by chance."""


class Addition(NamedTuple):
    """The text of a new period."""

    name: str
    sentences: list[Sentence]
    digests: list[str]
    """Of the whole texts that it comes from."""


def addition(
    texts: Mapping[str, Sequence[Sentence]], periods: Sequence[Sequence[Sentence]], digests: Collection[str]
) -> Addition:
    """The sentences that are not in the periods. A file that has grown adds its new part, under any name."""
    names: list[str] = []
    new = Addition("", [], [])
    for name, sentences in texts.items():
        digest = text_digest(sentences)
        if digest in digests or digest in new.digests:
            continue
        old: set[int] = set()
        for period in periods:
            length = min(PASSAGE, len(sentences), len(period))
            seen = set(_passages(period, length))
            for start, passage in enumerate(_passages(sentences, length)):
                if passage in seen:
                    old.update(range(start, start + length))
        if len(old) < len(sentences):
            names.append(name)
            new.sentences.extend(sentence for index, sentence in enumerate(sentences) if index not in old)
            new.digests.append(digest)
    return new._replace(name=", ".join(names))


def text_digest(sentences: Sequence[Sentence]) -> str:
    """The same for the same sentences in any order, however their file was laid out."""
    total = sum(int.from_bytes(_mark(sentence)) for sentence in sentences)
    return f"{len(sentences)}:{total:x}"


def _passages(sentences: Sequence[Sentence], length: int) -> Iterator[bytes]:
    marks = list(map(_mark, sentences))
    return (b"".join(marks[start : start + length]) for start in range(len(marks) - length + 1))


def _mark(sentence: Sentence) -> bytes:
    return hashlib.blake2b("\x1f".join(sentence.tokens).encode(), digest_size=8).digest()
