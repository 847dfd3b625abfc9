"""What analysis reports about a text: the statistics that §7.1 carries to the store."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

EXAMPLES = 3


class Score(NamedTuple):
    """How well a grammar accounts for some sentences. Skipped sentences count in `skipped` alone."""

    sentences: int = 0
    words: int = 0
    parsed: int = 0
    parsed_without_guesses: int = 0
    skipped: int = 0
    bits: float = 0.0

    def plus(self, other: "Score") -> "Score":
        """The score of both texts."""
        return Score._make(one + more for one, more in zip(self, other, strict=True))

    @property
    def coverage(self) -> float:
        """The share of sentences with a full parse."""
        return self.parsed / max(self.sentences, 1)

    @property
    def coverage_without_guesses(self) -> float:
        """The share with a full parse, and no word that only a guess or a fallback pattern takes."""
        return self.parsed_without_guesses / max(self.sentences, 1)

    @property
    def bits_per_word(self) -> float:
        """The mean cost of a token."""
        return self.bits / max(self.words, 1)


class Relation(NamedTuple):
    """The non-zero cells of a table of counts, sorted by row and then by column."""

    rows: NDArray[np.int64]
    columns: NDArray[np.int64]
    counts: NDArray[np.float64]
    examples: NDArray[np.int64]
    """For each cell, the positions in the text of a few sentences that show it, padded with -1."""


@dataclass(frozen=True)
class Statistics:
    """Counts that add across shards and periods, indexed by a grammar's `classes`, `rules` and `places`."""

    score: Score
    rule_counts: NDArray[np.float64]
    """How often each rule is expected to have applied."""
    coincidence: Relation
    """Class × class: the spans recognised as both (§4.1). The diagonal counts each class's spans."""
    concatenation: Relation
    """Class × class: how often the first is expected to end where the second begins (§4.3)."""
    application: Relation
    """Place × rule: how often the rule is applied at the place (§4.4)."""
    unlisted: Mapping[tuple[str, str], float]
    """(class, word): the expected uses of a word that was guessed, or matched by a fallback pattern."""

    @property
    def relations(self) -> tuple[Relation, Relation, Relation]:
        """Coincidence, concatenation and application."""
        return self.coincidence, self.concatenation, self.application


class Counts(NamedTuple):
    """What one round of expectation gives."""

    score: Score
    rule_counts: NDArray[np.float64]
    bits: NDArray[np.float64]
    """The cost of each sentence of the text, or 0 if it was skipped."""
    parsed: NDArray[np.bool_]
    """Whether each sentence of the text has a full parse."""


def summed(relations: list[Relation]) -> Relation:
    """Add up equal cells, in the order given, and keep their earliest examples."""
    rows = np.concatenate([relation.rows for relation in relations])
    columns = np.concatenate([relation.columns for relation in relations])
    counts = np.concatenate([relation.counts for relation in relations])
    keys, cells = np.unique(rows << 32 | columns, return_inverse=True)
    shown = np.concatenate([relation.examples.ravel() for relation in relations])
    widths = np.concatenate([np.full(len(r.rows), r.examples.shape[1]) for r in relations])
    pairs = np.sort((np.repeat(cells, widths) << 32 | shown)[shown >= 0])
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    cell = pairs >> 32
    rank = np.arange(len(pairs)) - np.searchsorted(cell, cell)
    examples = np.full((len(keys), EXAMPLES), -1)
    examples[cell[rank < EXAMPLES], rank[rank < EXAMPLES]] = pairs[rank < EXAMPLES] & 0xFFFFFFFF
    return Relation(
        keys >> 32, keys & 0xFFFFFFFF, np.bincount(cells, counts, len(keys)).astype(float), examples
    )


def scaled(statistics: Statistics, factor: float, first: int = 0) -> Statistics:
    """The counts times a factor, for sentences that begin at that position of a longer text."""

    def moved(relation: Relation) -> Relation:
        examples = relation.examples + first * (relation.examples >= 0)
        return relation._replace(counts=relation.counts * factor, examples=examples)

    unlisted = {key: count * factor for key, count in statistics.unlisted.items()}
    coincidence, concatenation, application = map(moved, statistics.relations)
    counts = statistics.rule_counts * factor
    return Statistics(statistics.score, counts, coincidence, concatenation, application, unlisted)


def followed_by(first: Statistics, second: Statistics) -> Statistics:
    """The statistics of one text and then another."""
    second = scaled(second, 1, first.score.sentences + first.score.skipped)
    pairs = zip(first.relations, second.relations, strict=True)
    coincidence, concatenation, application = (summed(list(pair)) for pair in pairs)
    unlisted = Counter(first.unlisted)
    unlisted.update(second.unlisted)
    score, counts = first.score.plus(second.score), first.rule_counts + second.rule_counts
    return Statistics(score, counts, coincidence, concatenation, application, dict(sorted(unlisted.items())))
