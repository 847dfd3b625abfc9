"""What passes between the loop that rewrites a grammar and the run that records it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from lrs.grammar import Grammar
from lrs.sentence import Sentence
from lrs.statistics import Score, Statistics
from sls.guard import Verdict

if TYPE_CHECKING:
    from lrs.requests import Request


class Clump(NamedTuple):
    """A result of classification."""

    relation: str
    """coincidence, concatenation or application."""
    kind: str
    """gr, k, component, domain or counterdomain."""
    members: tuple[str, ...]


class Figures(NamedTuple):
    """How a version of the grammar stands."""

    training: Score
    held_out: Score
    """On the slice that no decision saw."""
    grammar_bits: float
    entropy: float
    """The connection entropy of coincidence, in the analysis that led to this version."""


@dataclass(frozen=True)
class Cycle:
    """One round of analysis, classification and rewriting."""

    grammar: Grammar
    figures: Figures
    clumps: tuple[Clump, ...]
    verdicts: tuple[Verdict[tuple["Request", ...]], ...]
    stable: bool


ThroughStore = Callable[[Grammar, Statistics, Sequence[Sentence]], Statistics]
"""Stores the statistics of a grammar on some sentences, and returns them as the store has them."""


class Learner(Protocol):
    """The loop over one body of evidence. A cycle depends on its arguments alone, so a run can resume."""

    def figures(self, grammar: Grammar) -> Figures:
        """How a grammar stands before any cycle."""

    def cycle(self, grammar: Grammar, past: Sequence[Figures], through_store: ThroughStore) -> Cycle:
        """The next cycle. `past` holds the figures of the starting grammar and of every cycle since."""
