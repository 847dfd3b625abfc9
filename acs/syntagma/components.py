"""Words, classes and structures, with their collocations: the state that both phases work on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acs.syntagma.parameters import Parameters
from acs.tags.items import graph_of, items_of
from acs.tags.stream import Stream

SIDES = AFTER, BEFORE = 0, 1


class Entry(NamedTuple):
    """A line of the log."""

    text: str
    logged: bool
    displayed: bool


@dataclass
class WordClass:
    """A class. Its members are words, and from Phase 2 structures too."""

    members: list[int] = field(default_factory=list)
    count: int = 0
    collocations: tuple[Counter[int], ...] = field(default_factory=lambda: (Counter(), Counter()))


class Components:
    """Each has a number: the stream's words, then the full stop, then the composites as they are made."""

    def __init__(self, stream: Stream, names: Sequence[str]) -> None:
        self.stream = stream
        self.names = names
        self.graph = graph_of(items_of(stream))
        self.counts: list[int] = np.bincount(stream.tokens).tolist()
        self.counts[stream.boundary] = 2 * stream.size[0]  # A sentence has one at each end.
        self.significant: dict[int, tuple[set[int], set[int]]] = {}
        self.classes: dict[int, WordClass] = {}
        self.structures: dict[int, tuple[int, int]] = {}
        self.memberships: dict[int, list[int]] = {}
        self.parameters = Parameters()
        self.log: list[Entry] = []

    def note(self, level: int, text: str, display: int = 3) -> None:
        """Log a line at those levels of logging and display."""
        entry = Entry(text, level <= self.parameters.log_level, display <= self.parameters.display_level)
        if entry.logged or entry.displayed:
            self.log.append(entry)

    def name(self, component: int) -> str:
        """Classes take the user's names in the order in which they were made."""
        if component in self.structures:
            return "({}+{})".format(*map(self.name, self.structures[component]))
        if component in self.classes:
            place = list(self.classes).index(component)
            return self.names[place] if place < len(self.names) else f"Class{place + 1}"
        return "." if component == self.stream.boundary else self.stream.words[component]

    def new_composite(self, count: int) -> int:
        """The next number."""
        self.counts.append(count)
        return len(self.counts) - 1

    def collocations(self, component: int, side: int) -> dict[int, int]:
        """The words on one side of a word, with their frequencies. A structure records none."""
        if component in self.structures:
            return {}
        graph, width = self.graph, self.stream.boundary + 1
        span = slice(graph.starts[component], graph.starts[component + 1])
        pairs = zip(graph.neighbours[span].tolist(), graph.counts[span].tolist(), strict=True)
        found = {neighbour % width: count for neighbour, count in pairs if neighbour // width == side}
        return found | {component: int(graph.loops[component])} if graph.loops[component] else found

    def deviations(self, together: NDArray, first: NDArray | int, second: NDArray) -> NDArray[np.float64]:
        """(x − M) / √M, where M = Nₐ·N_b / C is the count that chance would give. −∞ below Parameter 2.

        C counts adjacent pairs, as in the source's `countCollocations`; in the notes it counts words.
        """
        mean = np.multiply(first, second, dtype=float) / (len(self.stream.tokens) - 1)
        return np.where(together >= self.parameters.occurrences, (together - mean) / np.sqrt(mean), -np.inf)
