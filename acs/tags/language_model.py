"""The multilevel class bigram model (McMahon & Smith 1996), beside word bigram models on the same counts.

P(w | v) = Σₛ λₛ(frequency of v) · P(Cₛ(w) | Cₛ(v)) · P(w | Cₛ(w)), where Cₛ is the first s bits of a tag.
Level 0 is the unigram model, and in the last level each word is a class of its own.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acs.errors import AcsError
from acs.tags.classification import StructuralTags
from acs.tags.items import Cells, contracted, tally
from acs.tags.stream import Indices, Stream

Floats = NDArray[np.float64]
ITERATIONS = 40


class Perplexities(NamedTuple):
    """Of each model on a test text. Sentence ends are predicted. Words that the counts lack are not."""

    predicted: int
    unknown: int
    unigram: float
    word_bigram: float
    multilevel: float
    kneser_ney: float
    multilevel_with_kneser_ney: float

    @property
    def reduction(self) -> float:
        """The per cent by which the classes lower the word bigram's perplexity."""
        return 100 * (1 - self.multilevel / self.word_bigram)


@dataclass(frozen=True, eq=False)
class Components:
    """The models that can be mixed: one for each level of the tags, the word bigram, and Kneser–Ney."""

    tags: StructuralTags

    def probabilities(self, before: Indices, after: Indices) -> Floats:
        """Component × bigram. After an unknown word (−1), each falls back on its lowest order."""
        items = self.tags.items
        counts = np.bincount(items.bigrams.columns, items.bigrams.counts)
        unigram = counts[after] / counts.sum()
        rows = [unigram]
        for classes in [*map(self.tags.prefixes, range(1, self.tags.depth + 1)), np.arange(items.size)]:
            labels = np.append(classes, classes.max() + 1)
            sizes, left, right = np.bincount(labels, counts), labels[before], labels[after]
            together = _counts(contracted(items, classes).bigrams, left, right)
            rows.append(np.where(before < 0, unigram, together / sizes[left] * counts[after] / sizes[right]))
        return np.stack([*rows, _kneser_ney(items.bigrams, before, after)])

    def bands(self, before: Indices) -> Indices:
        """Words within a factor of two in frequency share their weights. The boundary has its own."""
        return np.append(np.frexp(self.tags.stream.counts)[1], 0)[before]


@dataclass(frozen=True, eq=False)
class MultilevelModel:
    """A mixture of the components, with weights that depend on how frequent the previous word is."""

    components: Components
    weights: Floats
    """Component × band of frequency."""

    def probabilities(self, before: Indices, after: Indices) -> Floats:
        """P(after | before), for words numbered as in the tags' stream."""
        weights = self.weights[:, self.components.bands(before)]
        return (weights * self.components.probabilities(before, after)).sum(axis=0)

    def probability(self, word: str | None, previous: str | None) -> float:
        """P(word | previous), where None is the sentence boundary. It is 0 for an unknown word."""
        stream = self.components.tags.stream
        pair = np.array(
            [[stream.boundary if w is None else stream.index.get(w, -1)] for w in (previous, word)]
        )
        return 0.0 if pair[1, 0] < 0 else float(self.probabilities(*pair)[0])


def multilevel_model(tags: StructuralTags, sentences: Iterable[Sequence[str]]) -> MultilevelModel:
    """The model, with weights that best predict some sentences that the tags did not count."""
    components = Components(tags)
    held, _ = _bigrams(tags.stream, sentences)
    table = components.probabilities(held.rows, held.columns)
    return MultilevelModel(components, _weights(components, held, table, range(tags.depth + 2)))


def perplexities(
    tags: StructuralTags, weighting: Iterable[Sequence[str]], test: Iterable[Sequence[str]]
) -> Perplexities:
    """Fit each mixture's weights on one text, and measure it on another."""
    components = Components(tags)
    (held, _), (tested, unknown) = _bigrams(tags.stream, weighting), _bigrams(tags.stream, test)
    held_table, table = (components.probabilities(text.rows, text.columns) for text in (held, tested))

    def perplexity(mixed: Sequence[int]) -> float:
        weights = _weights(components, held, held_table, mixed)[:, components.bands(tested.rows)]
        return float(np.exp(-np.average(np.log((weights * table).sum(axis=0)), weights=tested.counts)))

    word, kneser_ney = tags.depth + 1, tags.depth + 2
    mixtures = [0], [0, word], range(word + 1), [kneser_ney], range(kneser_ney + 1)
    return Perplexities(int(tested.counts.sum()), unknown, *map(perplexity, mixtures))


def _bigrams(stream: Stream, sentences: Iterable[Sequence[str]]) -> tuple[Cells, int]:
    """The bigrams that end in a known word, and how many do not."""
    numbers = [stream.boundary]
    for sentence in filter(None, sentences):
        numbers += [stream.index.get(word, -1) for word in sentence]
        numbers.append(stream.boundary)
    if len(numbers) == 1:
        raise AcsError("the held-out text has no words")
    tokens = np.array(numbers)
    known = tokens[1:] >= 0
    found = tally(tokens[:-1][known] + 1, tokens[1:][known])
    return found._replace(rows=found.rows - 1), int((~known).sum())


def _weights(components: Components, held: Cells, table: Floats, mixed: Sequence[int]) -> Floats:
    """Deleted interpolation, by expectation-maximisation. One more count keeps the weights above zero."""
    bands = components.bands(held.rows)
    width = int(np.frexp(components.tags.stream.counts[0])[1]) + 1
    weights = np.zeros((len(table), width))
    table, rows = table[list(mixed)], list(mixed)
    for band in range(width):
        part, counts = table[:, bands == band], held.counts[bands == band]
        shares = np.full(len(rows), 1 / len(rows))
        for _ in range(ITERATIONS):
            shares = shares * (part @ (counts / (shares @ part))) + 1 / len(rows)
            shares /= shares.sum()
        weights[rows, band] = shares
    return weights


def _counts(cells: Cells, rows: Indices, columns: Indices) -> Indices:
    keys, wanted = cells.rows << 32 | cells.columns, rows << 32 | columns
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[at] == wanted, cells.counts[at], 0)


def _kneser_ney(bigrams: Cells, before: Indices, after: Indices) -> Floats:
    """Interpolated Kneser–Ney, with separate discounts for counts of 1, 2, and 3 or more."""
    rows, columns, counts = bigrams
    seen = np.maximum(np.bincount(counts, minlength=5)[1:5], 1)
    scale, times = seen[0] / (seen[0] + 2 * seen[1]), np.arange(1, 4)
    discounts = np.append(0, np.clip(times - (times + 1) * scale * seen[1:] / seen[:-1], 0.1, times))
    continuation = np.bincount(columns)[after] / len(columns)
    freed = np.bincount(rows, discounts[np.minimum(counts, 3)])
    together = _counts(bigrams, before, after)
    kept = together - discounts[np.minimum(together, 3)]
    mixed = (kept + freed[before] * continuation) / np.bincount(rows, counts)[before]
    return np.where(before < 0, continuation, mixed)
