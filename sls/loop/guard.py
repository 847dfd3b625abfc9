"""The guard: a change must be a change for the better (§7). It serves every level."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable


class Measured(Protocol):
    """A description of the language, with what it costs."""

    @property
    def description_bits(self) -> float:
        """Bits for the description itself, plus bits for the training text under it."""

    @property
    def validation_bits(self) -> float:
        """Bits for the validation slice."""


@runtime_checkable
class Tested(Protocol):
    """A description that the user has set tests for."""

    def regression(self, before: Any) -> str | None:
        """A test that it fails, and that was passed before."""


VALIDATION_NOISE = 4.0
"""Any change moves the validation slice a little. Worse means at least 2⁴ times less probable."""
UNTRIED = "better proposals used up this cycle's trials"
SLIGHT = "it promises too little to be worth an analysis of this much text"

State = TypeVar("State", bound=Measured)
Change = TypeVar("Change")


@dataclass(frozen=True)
class Proposal(Generic[Change]):
    """A change that classification suggests, with its evidence."""

    operation: str
    key: str
    """Names the change in any run, so that it can be vetoed: `merge det det2`."""
    summary: str
    """The change in plain words."""
    change: Change
    gain: float
    """The bits that it is estimated to save, by itself."""
    touches: frozenset[Hashable] = frozenset()
    """Two proposals that touch the same thing are never tried together."""
    clump: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    source: str | None = None
    """What suggested it: a classification, or something else."""
    doubt: str | None = None
    """Why it is only to be put on record, for the user to review."""


@dataclass(frozen=True)
class Verdict(Generic[Change]):
    """What became of a proposal."""

    proposal: Proposal[Change]
    kept: bool
    gain: float
    """The bits that it saved: as measured if it was tried alone, and otherwise as estimated."""
    reason: str
    batch: int | None = None
    """If it was kept: the number, in its cycle, of the changes that were made together with it."""


Attempt = Callable[[State, Sequence[Proposal[Change]]], State]
"""Makes some changes together, and measures the result."""


def compatible(proposals: Iterable[Proposal[Change]]) -> list[Proposal[Change]]:
    """The proposals, best first, without those that touch what a better one does."""
    chosen = []
    touched: set[Hashable] = set()
    for proposal in sorted(proposals, key=lambda proposal: (-proposal.gain, proposal.key)):
        if touched.isdisjoint(proposal.touches):
            chosen.append(proposal)
            touched |= proposal.touches
    return chosen


def guarded(
    state: State,
    proposals: Iterable[Proposal[Change]],
    attempt: Attempt[State, Change],
    trials: int,
    price: float = 0.0,
    first: int = 1,
) -> tuple[State, list[Verdict[Change]]]:
    """Try the best compatible proposals as one batch, and halve a batch that fails, in so many trials.

    A batch that promises fewer bits than the price of an analysis is not tried. Kept batches are numbered
    from `first`.
    """
    verdicts: list[Verdict[Change]] = []
    waiting = [batch] if (batch := compatible(proposals)) else []
    while waiting and trials:
        batch = waiting.pop()
        if price and sum(proposal.gain for proposal in batch) < price:
            verdicts += [Verdict(proposal, False, proposal.gain, SLIGHT) for proposal in batch]
            continue
        trial = attempt(state, batch)
        trials -= 1
        gain = state.description_bits - trial.description_bits
        flaw = fault(state, trial)
        if not flaw:
            state = trial
            verdicts += _judged(batch, gain, first, "it shortens the description")
            first += 1
        elif len(batch) == 1:
            verdicts += _judged(batch, gain, None, flaw)
        elif trials:
            half = len(batch) // 2
            waiting += [batch[half:], batch[:half]]
        else:
            verdicts += _judged(batch, gain, None, flaw)
    untried = (proposal for batch in reversed(waiting) for proposal in batch)
    return state, verdicts + [Verdict(proposal, False, proposal.gain, UNTRIED) for proposal in untried]


def unguarded(
    state: State, proposals: Iterable[Proposal[Change]], attempt: Attempt[State, Change], first: int = 1
) -> tuple[State, list[Verdict[Change]]]:
    """Make every compatible change, as the paper does, and only record what it cost."""
    batch = compatible(proposals)
    if not batch:
        return state, []
    trial = attempt(state, batch)
    gain = state.description_bits - trial.description_bits
    return trial, _judged(batch, gain, first, "the published control refuses nothing")


def fault(before: Measured, after: Measured) -> str | None:
    """Why a change is not for the better, if it is not."""
    if not after.description_bits < before.description_bits:
        return "it does not shorten the description"
    if after.validation_bits > before.validation_bits + VALIDATION_NOISE:
        return "it worsens the validation text"
    return after.regression(before) if isinstance(after, Tested) else None


def _judged(
    batch: Sequence[Proposal[Change]], gain: float, number: int | None, reason: str
) -> list[Verdict[Change]]:
    """One analysis measures a whole batch, so each of its proposals keeps its own estimate."""
    if len(batch) == 1:
        return [Verdict(batch[0], bool(number), gain, reason, number)]
    reason += f", in a batch of {len(batch):,} that {'lost' if gain < 0 else 'saved'} {abs(gain):,.0f} bits"
    return [Verdict(proposal, bool(number), proposal.gain, reason, number) for proposal in batch]
