"""The homeostat (§7): reorganise while things can get better, and stay put when they cannot.

One cycle is the same at every level. Only the state and the operations differ.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, groupby
from typing import Generic

from sls.loop.guard import Attempt, Change, Proposal, State, Verdict, guarded, unguarded
from sls.loop.vetoes import vetoing

Operation = Callable[[State], Iterable[Proposal[Change]]]


@dataclass(frozen=True)
class Policy:
    """How changes are judged."""

    guarded: bool = True
    trials: int = 6
    """The most analyses that one operation may spend in one cycle."""
    tolerance: float = 1e-4
    """A cycle that saves less than this share of the description is the last."""
    vetoed: Collection[str] = ()
    price: float = 0.0
    """The bits that a batch must promise, to be worth an analysis."""


@dataclass(frozen=True)
class Turn(Generic[State, Change]):
    """The outcome of one cycle."""

    start: State
    state: State
    verdicts: tuple[Verdict[Change], ...]
    stable: bool

    @property
    def batches(self) -> list[list[Change]]:
        """The changes that were kept, as they were made."""
        kept = groupby((verdict for verdict in self.verdicts if verdict.kept), lambda verdict: verdict.batch)
        return [[verdict.proposal.change for verdict in batch] for _, batch in kept]


def turn(
    state: State,
    operations: Iterable[Operation[State, Change]],
    attempt: Attempt[State, Change],
    policy: Policy,
) -> Turn[State, Change]:
    """One cycle: each operation in order proposes changes to what the one before it left."""
    start, before = state, state.description_bits
    is_vetoed = vetoing(policy.vetoed)
    verdicts: list[Verdict[Change]] = []
    for operation in operations:
        allowed = []
        for proposal in operation(state):
            if is_vetoed(proposal.key):
                verdicts.append(Verdict(proposal, False, proposal.gain, "it is vetoed"))
            elif proposal.doubt:
                verdicts.append(Verdict(proposal, False, proposal.gain, proposal.doubt))
            else:
                allowed.append(proposal)
        batch = 1 + max((verdict.batch or 0 for verdict in verdicts), default=0)
        if policy.guarded:
            state, judged = guarded(state, allowed, attempt, policy.trials, policy.price, batch)
        else:
            state, judged = unguarded(state, allowed, attempt, batch)
        verdicts += judged
    changed = any(verdict.kept for verdict in verdicts)
    slight = policy.guarded and before - state.description_bits < policy.tolerance * before
    return Turn(start, state, tuple(verdicts), slight or not changed)


def homeostat(
    state: State,
    strategy: Callable[[State], Iterable[Operation[State, Change]]],
    attempt: Attempt[State, Change],
    policy: Policy,
    cycles: int | None = None,
) -> Iterator[Turn[State, Change]]:
    """Cycle until stable, or so many times. The strategy chooses each cycle's operations."""
    for _ in count() if cycles is None else range(cycles):
        outcome = turn(state, strategy(state), attempt, policy)
        yield outcome
        if outcome.stable:
            return
        state = outcome.state
