"""Text with no spaces is cut into words before anything is learned from it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from lrs.text.language import is_unspaced
from lrs.text.sentence import Sentence
from sls.constructs.morphs.graphemes import graphemes
from sls.constructs.morphs.job import morphs
from sls.constructs.morphs.unspaced import Recutting
from sls.settings import Settings

Segmenter = Callable[[Iterable[Sentence]], Iterator[Sentence]]

LONGEST_WORDS = 3.5
"""In a script that has no spaces, tokens are not words if they have more letters than this on average."""
_BATCH = 2000


def segmenter(training: Sequence[Sentence], settings: Settings) -> Segmenter | None:
    """What cuts sentences into words, by the morphs of these; or None if they are in words already."""
    if not is_uncut(training):
        return None
    return partial(_segmented, morphs(_runs(training), settings).lexicon.segment)


def segmenter_like(training: Sequence[Sentence]) -> Segmenter | None:
    """What cuts sentences into words like those of these; or None if these show no such words."""
    if is_uncut(training) or not (words := _runs(training)):
        return None
    recutting = Recutting(Counter(tuple(graphemes(word)) for word in words), rounds=1)

    def cuts(runs: Collection[str]) -> dict[str, list[str]]:
        return {run: list(map("".join, recutting.words(tuple(graphemes(run))))) for run in runs}

    return partial(_segmented, cuts)


def is_uncut(text: Sequence[Sentence]) -> bool:
    """Whether its tokens are whole clauses of a script that has no spaces. Tags show that they are words."""
    runs = _runs(text)
    return sum(map(len, runs)) > LONGEST_WORDS * len(runs) and not any(one.tags for one in text)


def _runs(text: Sequence[Sentence]) -> list[str]:
    tokens = [token for sentence in text for token in sentence.tokens]
    return [token for token in tokens if is_unspaced([token])] if is_unspaced(tokens) else []


def _segmented(
    cut: Callable[[Collection[str]], Mapping[str, Sequence[str]]], sentences: Iterable[Sentence]
) -> Iterator[Sentence]:
    remaining = iter(sentences)
    while batch := list(islice(remaining, _BATCH)):
        cuts = cut({token for one in batch for token in one.tokens if is_unspaced([token])})
        for one in batch:
            words = tuple(word for token in one.tokens for word in cuts.get(token, (token,)))
            yield Sentence(words, one.line, language=one.language)
