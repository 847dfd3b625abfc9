"""One cycle's statistics, and what classification finds in them."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import acs
from acs.arrays import Matrix, Membership
from ims.drafts import DraftStep
from interfaces import acs_ims
from interfaces.ims_acs.arrays import load_clumps, load_connections
from interfaces.ims_acs.strategy import class_entropy
from lrs.analysis.statistics import Relation, Statistics
from lrs.grammar import Grammar, Place, Rule
from lrs.text.sentence import Sentence

EXAMPLES = 3


class Clump(NamedTuple):
    """A result of classification."""

    relation: str
    """coincidence, concatenation, application or distribution."""
    kind: str
    """gr, k, component, domain, counterdomain or tag."""
    members: tuple[str, ...]


class Coincident(NamedTuple):
    """§8.1, Phases 1 and 2, on the classes that coincide with another."""

    names: list[str]
    connection: Matrix
    gr_clumps: Membership


class Applied(NamedTuple):
    """How often each rule of one class was applied at each of its places."""

    places: list[Place]
    rules: list[Rule]
    counts: Matrix
    cells: NDArray[np.intp]
    """Where these counts stand in the whole relation."""


@dataclass
class Classification:
    """The statistics of a grammar on some sentences."""

    grammar: Grammar
    statistics: Statistics
    sentences: Sequence[Sentence] = ()
    clumps: list[Clump] = field(default_factory=list)
    """Further clumps, which only explain a proposal."""
    accounts: dict[str, str] = field(default_factory=dict)
    """What each operation examined."""
    draft: DraftStep | None = None

    def stored(self, clumps: list[Clump]) -> list[Clump]:
        """Clumps that an operation is to go by: they are written to the store, and read back."""
        if not (self.draft and clumps):
            self.clumps += clumps
            return clumps
        with self.draft.writing() as writer:
            first = acs_ims.store_clumps(writer, self.draft.step, clumps)
            return list(map(Clump._make, load_clumps(writer, self.draft.step, first)))

    def stored_connections(self, relation: str, names: Sequence[str], connection: Matrix) -> Matrix:
        """The same for connections, of which the store keeps the strongest."""
        if not self.draft:
            return connection - np.diag(connection.diagonal())
        with self.draft.writing() as writer:
            acs_ims.store_connections(writer, self.draft.step, relation, names, connection)
            return load_connections(writer, self.draft.step, relation, names)

    @cached_property
    def frequency(self) -> Matrix:
        """F: class × class, the spans recognised as both."""
        return self._square(self.statistics.coincidence)

    @cached_property
    def concatenation(self) -> Matrix:
        """Class × class: the first followed by the second."""
        return self._square(self.statistics.concatenation)

    @cached_property
    def coincident(self) -> Coincident:
        """The connections and GR-clumps of coincidence."""
        kept, _, connection = acs.coincidence(self.frequency)
        names = [self.grammar.classes[index].name for index in kept]
        clumps = acs.gr_clumps(connection).clumps if names else np.zeros((0, 0), bool)
        return Coincident(names, connection, clumps)

    @property
    def entropy(self) -> float:
        """The connection entropy of coincidence."""
        return round(acs.connection_entropy(self.coincident.connection), 9)

    @cached_property
    def overlap(self) -> Matrix:
        """Class × class: of the spans recognised as either, the share recognised as both."""
        own = self.frequency.diagonal()
        return self.frequency / np.maximum(np.add.outer(own, own) - self.frequency, 1.0)

    @cached_property
    def applied(self) -> dict[str, Applied]:
        """The application statistics of each class that was used at some place."""
        relation, grammar = self.statistics.application, self.grammar
        cells: dict[str, list[int]] = defaultdict(list)
        for cell, rule in enumerate(relation.columns.tolist()):
            cells[grammar.rules[rule].left].append(cell)
        return {name: self._applied(np.array(cells[name])) for name in grammar.class_index if name in cells}

    @cached_property
    def entropies(self) -> dict[str, float]:
        """The connection entropy of each class that has several places and several rules (§7, step a)."""
        tables = ((name, applied.counts) for name, applied in self.applied.items())
        return {name: class_entropy(counts) for name, counts in tables if min(counts.shape) > 1}

    def examples(self, relation: Relation, cells: Iterable[int]) -> tuple[str, ...]:
        """The shortest sentences on record for those cells."""
        found = {int(index) for cell in cells for index in relation.examples[cell]}
        return shortest(self.sentences[index] for index in sorted(found) if 0 <= index < len(self.sentences))

    def pair_examples(self, relation: Relation, first: str, second: str) -> tuple[str, ...]:
        """The same for one cell of a class × class relation."""
        index = self.grammar.class_index
        cell = (relation.rows == index.get(first, -1)) & (relation.columns == index.get(second, -1))
        return self.examples(relation, np.flatnonzero(cell))

    def word_examples(self, words: set[str]) -> dict[str, tuple[str, ...]]:
        """The shortest sentences that have each word, found in one pass that keeps no others."""
        found: dict[str, list[tuple[str, ...]]] = {word: [] for word in words}
        for tokens, *_ in self.sentences if words else ():
            for word in words.intersection(tokens):
                if tokens not in (kept := found[word]):
                    insort(kept, tokens, key=len)
                    del kept[EXAMPLES:]
        return {word: tuple(map(" ".join, kept)) for word, kept in found.items()}

    def _square(self, relation: Relation) -> Matrix:
        table = np.zeros((len(self.grammar.classes),) * 2)
        table[relation.rows, relation.columns] = relation.counts
        return table

    def _applied(self, cells: NDArray[np.intp]) -> Applied:
        relation = self.statistics.application
        places, rows = np.unique(relation.rows[cells], return_inverse=True)
        rules, columns = np.unique(relation.columns[cells], return_inverse=True)
        counts = np.zeros((len(places), len(rules)))
        counts[rows, columns] = relation.counts[cells]
        return Applied(
            [self.grammar.places[index] for index in places],
            [self.grammar.rules[index] for index in rules],
            counts,
            cells,
        )


def shortest(sentences: Iterable[Sentence]) -> tuple[str, ...]:
    """A few of the sentences, as text: the short ones make a point best."""
    distinct = dict.fromkeys(sentence.tokens for sentence in sentences)
    return tuple(" ".join(tokens) for tokens in sorted(distinct, key=len)[:EXAMPLES])
