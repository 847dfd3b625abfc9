"""The homeostat (§7): reorganise while things can get better, and stay put when they cannot.

One cycle is the same at every level. Only the state and the operations differ.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Generic

from sls.guard import Attempt, Change, Proposal, State, Verdict, guarded, unguarded

Operation = Callable[[State], Iterable[Proposal[Change]]]


@dataclass(frozen=True)
class Control:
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

    state: State
    verdicts: tuple[Verdict[Change], ...]
    stable: bool


def turn(
    state: State,
    operations: Iterable[Operation[State, Change]],
    attempt: Attempt[State, Change],
    control: Control,
) -> Turn[State, Change]:
    """One cycle: each operation in order proposes changes to what the one before it left."""
    before = state.description_bits
    forbidden = set().union(*map(_subjects, control.vetoed))
    verdicts: list[Verdict[Change]] = []
    for operation in operations:
        allowed = []
        for proposal in operation(state):
            if not forbidden.isdisjoint(_subjects(proposal.key)):
                verdicts.append(Verdict(proposal, False, proposal.gain, "it is vetoed"))
            else:
                allowed.append(proposal)
        if control.guarded:
            state, judged = guarded(state, allowed, attempt, control.trials, control.price)
        else:
            state, judged = unguarded(state, allowed, attempt)
        verdicts += judged
    changed = any(verdict.kept for verdict in verdicts)
    slight = control.guarded and before - state.description_bits < control.tolerance * before
    return Turn(state, tuple(verdicts), slight or not changed)


def homeostat(
    state: State,
    strategy: Callable[[State], Iterable[Operation[State, Change]]],
    attempt: Attempt[State, Change],
    control: Control,
    cycles: int | None = None,
) -> Iterator[Turn[State, Change]]:
    """Cycle until stable, or so many times. The strategy chooses each cycle's operations."""
    for _ in count() if cycles is None else range(cycles):
        outcome = turn(state, strategy(state), attempt, control)
        yield outcome
        if outcome.stable:
            return
        state = outcome.state


def _subjects(key: str) -> set[str]:
    """What a veto on this key forbids. A class has many splits, and vetoing one must not let in its twin."""
    match key.split():
        case ["split", name, "at", *_]:
            return {f"split {name}"}
        case ["halve", *names]:
            return {f"split {name}" for name in names}
        case ["merge", *names]:
            return {" ".join(["merge", *sorted(names)])}
        case words:
            return {" ".join(words)}
