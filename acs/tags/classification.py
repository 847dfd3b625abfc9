"""A vocabulary with its structural tags."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acs.errors import AcsError
from acs.tags.items import Items, contracted, information, items_of
from acs.tags.search import Tagging, exchange_tags, published_tags
from acs.tags.spelling import spelling_traits
from acs.tags.stream import Indices, Stream

MAX_BITS = 16


class Neighbour(NamedTuple):
    """A word near another in the space of tags."""

    word: str
    path: str
    shared_bits: int
    similarity: float
    """The Bhattacharyya coefficient of the words next to the two: from 0 to 1."""


@dataclass(frozen=True, eq=False)
class StructuralTags:
    """A path of bits for each word of `stream`. The words that share a prefix are a class."""

    stream: Stream
    items: Items
    bits: int
    """There are at most 2 ** `bits` classes."""
    tagging: Tagging

    @property
    def tags(self) -> Indices:
        """Each word's class, numbered in the order of the paths."""
        return self.tagging.classes

    @cached_property
    def depth(self) -> int:
        """The length of the longest path."""
        return max(map(len, self.tagging.paths))

    def cut(self, bits: int | None) -> Tagging:
        """The classes of the first so many bits."""
        paths, numbers = self._cut_paths(bits)
        return Tagging(numbers[self.tagging.classes], paths.tolist())

    def prefixes(self, bits: int) -> Indices:
        """A number for the first so many bits of each word's tag."""
        return self.cut(bits).classes

    def information(self, bits: int | None = None) -> float:
        """The average class mutual information of the tags, or of a prefix of them."""
        return information(self._adjacent, self._cut_paths(bits)[1])

    @cached_property
    def _adjacent(self) -> Items:
        return contracted(self.items, self.tagging.classes)

    def _cut_paths(self, bits: int | None) -> tuple[NDArray[np.str_], Indices]:
        return np.unique([path[:bits] for path in self.tagging.paths], return_inverse=True)

    @cached_property
    def paths(self) -> dict[str, str]:
        """Each word's tag, most frequent word first."""
        classes, paths = self.tagging
        return dict(zip(self.stream.words, map(paths.__getitem__, classes.tolist()), strict=True))

    def classes(self, bits: int | None = None) -> dict[str, list[str]]:
        """The words of each prefix that is in use, most frequent first."""
        found: dict[str, list[str]] = {}
        for word, path in self.paths.items():
            found.setdefault(path[:bits], []).append(word)
        return dict(sorted(found.items()))

    def neighbours(self, word: str, count: int = 10) -> list[Neighbour]:
        """The words that share the longest prefix with one, and among equals, those used most like it."""
        if word not in self.paths:
            raise AcsError(f"the word {word!r} is not in the text")
        number, size = self.stream.index[word], self.items.size
        left, right, counts = self.items.bigrams
        overlap = np.zeros(size + 1)
        for own, other in ((left, right), (right, left)):
            profile = np.bincount(other, counts * (own == number), size + 1)
            overlap += np.bincount(own, np.sqrt(counts * profile[other]), size + 1)
        similarity = overlap[:size] / (2 * np.sqrt(self.stream.counts * self.stream.counts[number]))
        classes, paths = self.tagging
        shared = np.array([sum(takewhile(bool, map(eq, path, self.paths[word]))) for path in paths])[classes]
        nearest = [other for other in np.lexsort((-similarity, -shared))[: count + 1] if other != number]
        words = self.stream.words
        return [
            Neighbour(words[other], self.paths[words[other]], int(shared[other]), float(similarity[other]))
            for other in nearest[:count]
        ]


def structural_tags(
    stream: Stream,
    bits: int,
    *,
    core: int | None = None,
    spelling: float = 1.0,
    effort: int = 2,
    prefixes: float = 1.0,
    seed: int = 0,
    start: Mapping[str, str] | None = None,
) -> StructuralTags:
    """Tag every word, going on from the paths in `start` if there are any.

    With `core`, the search is the published one, on that many words. Otherwise `spelling` weighs the term
    over spelling, and `effort` is how many times the classes are divided and merged back. `prefixes` weighs
    the first bits. With 0, only whole paths mean anything, which saves time.
    """
    if not 1 <= bits <= MAX_BITS:
        raise AcsError(f"a tag has from 1 to {MAX_BITS} bits, not {bits}")
    paths = None if start is None else list(map(start.get, stream.words))
    if paths is not None and not any(paths):
        raise AcsError("no word of the text has a path to restart from")
    if any(path.strip("01") for path in set(paths or ()) if path):
        raise AcsError("a path to restart from must be made of 0s and 1s")
    items = items_of(stream)
    if core is not None:
        tags = published_tags(items, bits, core, seed, paths)
    else:
        spelled = items._replace(traits=spelling_traits(stream, spelling)) if spelling else items
        tags = exchange_tags(spelled, bits, effort, seed, paths, prefixes)
    return StructuralTags(stream, items, bits, tags)
