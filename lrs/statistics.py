"""What analysis reports about a text: the statistics that §7.1 carries to the store."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Score(NamedTuple):
    """How well a grammar accounts for some sentences. Skipped sentences count in `skipped` alone."""

    sentences: int = 0
    words: int = 0
    parsed: int = 0
    parsed_without_guesses: int = 0
    skipped: int = 0
    bits: float = 0.0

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
