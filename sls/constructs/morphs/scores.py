"""Scores of a segmentation and of its morphemes, in per cent."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from typing import Any

from lrs.trees.f_score import Agreement
from sls.errors import SlsError

Segmentation = Mapping[str, Sequence[str]]


class Pieces(tuple[str, ...]):
    """Those of a word that is known as it was spelled, since `2 000` and `2000` are two words."""

    word: str

    @classmethod
    def of(cls, word: str, pieces: Iterable[str]) -> "Pieces":
        """The pieces of that word."""
        made = cls(pieces)
        made.word = word
        return made


def boundary_score(gold: Iterable[Sequence[str]], predicted: Segmentation) -> Agreement:
    """The cuts inside words. Each item of `gold` is a word, or an unspaced sentence, in its true pieces."""
    return _score(
        (set(_edges(true)[1:-1]), set(_edges(found)[1:-1])) for true, found in _paired(gold, predicted)
    )


def token_score(gold: Iterable[Sequence[str]], predicted: Segmentation) -> Agreement:
    """The pieces that have both edges right and no cut inside: word tokens, on unspaced text."""
    spans = ((pairwise(_edges(true)), pairwise(_edges(found))) for true, found in _paired(gold, predicted))
    return _score((set(true), set(found)) for true, found in spans)


def allomorph_score(gold: Iterable[Collection[str]], predicted: Iterable[Collection[str]]) -> Agreement:
    """The pairs of morphs that share a morpheme."""
    true, found = (
        {pair for morpheme in side for pair in combinations(sorted(morpheme), 2)}
        for side in (gold, predicted)
    )
    return _score([(true, found)])


def _paired(
    gold: Iterable[Sequence[str]], predicted: Segmentation
) -> Iterable[tuple[Sequence[str], Sequence[str]]]:
    joined = {"".join(word.split()): morphs for word, morphs in predicted.items()}
    for true in gold:
        word = "".join(true)
        if word not in joined:
            raise SlsError(f"the segmentation lacks {word[:40]!r}, which the gold file has")
        yield true, predicted.get(true.word if isinstance(true, Pieces) else word, joined[word])


def _edges(pieces: Sequence[str]) -> list[int]:
    return [0, *accumulate(map(len, pieces))]


def _score(pairs: Iterable[tuple[set[Any], set[Any]]]) -> Agreement:
    counts = [(len(true & found), len(true), len(found)) for true, found in pairs]
    return Agreement(*map(sum, zip((0, 0, 0), *counts, strict=True)))
