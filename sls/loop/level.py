"""What a level of description supplies to the cycle: its trial, statistics, operations and stopping rule."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from lrs.analysis.statistics import Score, Statistics
from lrs.grammar import Grammar
from lrs.requests import Request
from lrs.text.sentence import Sentence
from sls.loop.classification import Classification
from sls.loop.evidence import Edit
from sls.loop.guard import Measured
from sls.loop.homeostat import Turn


class Trial(Measured, Protocol):
    """A grammar, measured on a level's evidence."""

    @property
    def grammar(self) -> Grammar:
        """The grammar to which the next requests apply."""


T = TypeVar("T", bound=Trial)
Judged = Turn[T, tuple[Request, ...]]
"""What the guard made of a cycle's proposals."""
Batches = Sequence[Sequence[Request]]


class Figures(NamedTuple):
    """How a version of the grammar stands."""

    training: Score
    held_out: Score
    """On the slice that no decision saw."""
    grammar_bits: float
    entropy: float
    """The connection entropy of coincidence, in the analysis that led to this version."""
    shuffled_coverage: float | None = None
    """The share of held-out sentences that parse with their words shuffled. None where trees are given."""
    fruitful: frozenset[str] = frozenset()
    """The operations that made this version."""


class Ending(NamedTuple):
    """Why a run has no more cycles."""

    kind: Literal["stable", "stalled", "degenerate"]
    reason: str | None = None


STABLE = Ending("stable")


class Survey(NamedTuple):
    """The statistics of some sentences of one period. Its examples are positions among them."""

    statistics: Statistics
    sentences: Sequence[Sentence]


@dataclass(frozen=True)
class Round(Generic[T]):
    """What a cycle knows once its statistics have come back from the store."""

    given: T
    """The grammar as the last cycle left it."""
    analysed: T
    """The same with its weights adapted."""
    past: Sequence[Figures]
    """Those of the starting grammar and of every cycle since."""
    seed: int
    classification: Classification
    k: float
    """The K-clumping threshold, as the control strategy sets it."""


class Operation(NamedTuple, Generic[T]):
    """One of §4's operations, or an extension, under the name by which the settings switch it."""

    name: str
    propose: Callable[[T], Iterable[Edit]]


class Plan(NamedTuple, Generic[T]):
    """Each operation in order proposes changes to what the one before it left."""

    start: T
    operations: Iterable[Operation[T]]
    trials: int
    """The most batches that one operation may try."""
    price: float = 0.0
    """The bits that a batch must promise, to be worth an analysis."""


class Level(Protocol[T]):
    """One body of evidence. What a level answers depends on the arguments alone, so a run can resume."""

    def starting_grammar(self) -> Grammar:
        """What to start from when the user gives no grammar."""

    def trial(self, grammar: Grammar) -> T:
        """The grammar as it is."""

    def adapted(self, trial: T, past: Sequence[Figures]) -> T:
        """The same with the weights under which a cycle analyses the evidence."""

    def seed(self, trial: T, past: Sequence[Figures]) -> int:
        """The seed of a cycle."""

    def sample_statistics(self, trial: T) -> Statistics:
        """Enough statistics to tell the entropy of a grammar that no cycle made."""

    def surveys(self, trial: T, seed: int, whole: bool = False) -> list[Survey]:
        """The statistics of each period: of its training slice or a part of that, or of the `whole`."""

    def plan(self, round: Round[T]) -> Plan[T]:
        """The operations of a cycle."""

    def attempt(self, trial: T, requests: Sequence[Request]) -> T:
        """The trial of some changes, made together."""

    def rewritten(self, start: T, batches: Batches, weighed: T) -> Grammar:
        """The next version: the requests carried out, with the weights that their trial found."""

    def ending(self, round: Round[T], turn: Judged[T]) -> Ending | None:
        """The stopping rule."""

    def figures(self, trial: T, entropy: float) -> Figures:
        """How a trial stands."""
