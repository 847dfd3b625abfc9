"""The construct-builder: steps (a)–(d) of §3, with the shrinking that §7 adds.

It knows a constitutive relation only as an `Inventory`. Under concatenation the constructs are morphs, and
under application they are semes (§5). The homeostat drives it, and the guard judges it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

import numpy as np

import acs
from lrs.native.arrays import Floats, Integers
from sls.loop.guard import Measured, Proposal, Verdict
from sls.loop.homeostat import Operation, Policy, homeostat

MOST_PROPOSALS = 3000
"""How many changes one guarded operation may propose in one cycle."""
EAGERNESS = 20.0
"""Under the 1965 control, the inventory grows by this multiple of the entropy's rate of increase."""


class Pairs(NamedTuple):
    """Incidence data (step b): how often the second construct stands at a place of the first.

    The counts are those of the text with the two apart, whether or not they are apart now.
    """

    first: Integers
    place: Integers
    second: Integers
    together: Floats
    first_uses: Floats
    second_uses: Floats
    room: Floats
    """Among how many choices the second construct's uses fall."""
    cost: Floats
    """The bits that the inventory grows by when the two are one."""


class Joint(NamedTuple):
    """A joint between two constructs, to be closed or opened."""

    first: int
    place: int
    second: int
    closed: bool


class Inventory(Measured, Protocol):
    """A set of constructs, and a text analysed by them (step a). A construct's number never changes."""

    @property
    def size(self) -> int:
        """How many constructs are in use."""

    @property
    def incidence(self) -> Floats:
        """How often each pair of constructs that stands in the relation does so."""

    def neighbours(self) -> Pairs:
        """The pairs that could be combined."""

    def parts(self) -> Pairs:
        """The pairs that constructs could be divided into."""

    def names(self, joint: Joint) -> tuple[str, str, str]:
        """The first construct, the second, and the two as one."""

    def touches(self, joint: Joint) -> frozenset[Any]:
        """What a change uses up: two changes that share any of it are not made together."""

    def rejoined(self, joints: Sequence[Joint]) -> Self:
        """The text analysed with those joints closed or opened."""


Held = TypeVar("Held", bound=Inventory)
Change = Joint | Callable[[Any], Any]
"""A joint, or a level's own revision of its inventory."""
Revision = Callable[[Held], Iterable[Proposal[Change]]]


class Step(NamedTuple):
    """How things stood after a cycle."""

    constructs: int
    entropy: float
    description_bits: float
    verdicts: tuple[Verdict[Change], ...]


@dataclass(frozen=True)
class _State(Generic[Held]):
    inventory: Held
    earlier_entropy: float = 0.0
    latest: tuple[Proposal[Change], ...] = ()

    @property
    def description_bits(self) -> float:
        return self.inventory.description_bits

    @property
    def validation_bits(self) -> float:
        return self.inventory.validation_bits

    @cached_property
    def entropy(self) -> float:
        """Step (c). The connection of two constructs is how often they stand in the relation."""
        return float(acs.entropy(self.inventory.incidence))


def build(
    inventory: Held, control: Policy, cycles: int | None, revisions: Sequence[Revision[Held]] = ()
) -> tuple[Held, list[Step]]:
    """Grow and shrink the constructs until they are stable. A guarded cycle ends with the `revisions`."""
    operations = [_lifted(revision) for revision in (combinations, divisions, *revisions)]
    strategy = (lambda _: operations) if control.guarded else _published
    state = _State(inventory)
    steps = [Step(inventory.size, state.entropy, state.description_bits, ())]
    for outcome in homeostat(state, strategy, _attempt if control.guarded else _made, control, cycles):
        state = outcome.state
        if outcome.verdicts:
            steps.append(Step(state.inventory.size, state.entropy, state.description_bits, outcome.verdicts))
    return state.inventory, steps


def saving(pairs: Pairs) -> Floats:
    """The bits saved by treating each pair as one construct: the text's, less the inventory's."""

    def weight(count: Floats) -> Floats:
        return count * np.log2(np.maximum(count, 1e-9))

    def loss(total: Floats) -> Floats:
        return weight(total) - weight(np.maximum(total - pairs.together, 0.0))

    text = weight(pairs.together) - loss(pairs.first_uses) - loss(pairs.second_uses) + loss(pairs.room)
    return text - pairs.cost


def combinations(inventory: Inventory) -> Iterator[Proposal[Change]]:
    """Step (d): pairs so strongly connected that one construct would describe them more briefly."""
    pairs = inventory.neighbours()
    return _proposals(inventory, pairs, saving(pairs), MOST_PROPOSALS, closed=True)


def divisions(inventory: Inventory) -> Iterator[Proposal[Change]]:
    """§7: "the system must be able to deliver smaller as well as larger constructs"."""
    pairs = inventory.parts()
    return _proposals(inventory, pairs, -saving(pairs), MOST_PROPOSALS, closed=False)


def _proposals(
    inventory: Inventory, pairs: Pairs, gains: Floats, most: int, closed: bool
) -> Iterator[Proposal[Change]]:
    gains = gains.round(6)
    hopeful = np.flatnonzero(gains > 0)
    for index in hopeful[np.argsort(-gains[hopeful], kind="stable")[:most]]:
        joint = Joint(int(pairs.first[index]), int(pairs.place[index]), int(pairs.second[index]), closed)
        yield _proposal(inventory, joint, float(gains[index]))


def _proposal(inventory: Inventory, joint: Joint, gain: float) -> Proposal[Change]:
    first, second, whole = inventory.names(joint)
    if joint.closed:
        words = "combination", f"combine {whole}", f"combine {first} and {second} into {whole}"
    else:
        words = "division", f"divide {whole}", f"divide {whole} into {first} and {second}"
    return Proposal(*words, joint, gain, inventory.touches(joint), (first, second))


def _lifted(revision: Revision[Held]) -> Operation[_State[Held], Change]:
    return lambda state: revision(state.inventory)


def _attempt(state: _State[Held], batch: Sequence[Proposal[Change]]) -> _State[Held]:
    inventory = state.inventory
    if joints := [proposal.change for proposal in batch if isinstance(proposal.change, Joint)]:
        inventory = inventory.rejoined(joints)
    for proposal in batch:
        if not isinstance(proposal.change, Joint):
            inventory = proposal.change(inventory)
    return _State(inventory)


def _made(state: _State[Held], batch: Sequence[Proposal[Change]]) -> _State[Held]:
    """The published control remembers the entropy of the preceding cycle, and what it then did."""
    return _State(_attempt(state, batch).inventory, state.entropy, tuple(batch))


def _published(state: _State[Held]) -> list[Operation[_State[Held], Change]]:
    """Combine while the entropy rises (d). When it falls, divide the last constructs (§7), and stop."""
    if state.latest and state.latest[0].operation == "division":
        return []
    if state.entropy > state.earlier_entropy:
        return [_strongest]
    return [_undoing] if state.entropy < state.earlier_entropy else []


def _strongest(state: _State[Held]) -> Iterator[Proposal[Change]]:
    """ "One or more, depending upon the rate of increase." The first cycle has no rate, and takes one."""
    rate = state.entropy / state.earlier_entropy - 1 if state.earlier_entropy else 0.0
    most = max(1, ceil(state.inventory.size * min(1.0, EAGERNESS * rate)))
    pairs = state.inventory.neighbours()
    for proposal in _proposals(state.inventory, pairs, pairs.together, most, closed=True):
        yield replace(proposal, touches=frozenset())


def _undoing(state: _State[Held]) -> Iterator[Proposal[Change]]:
    for proposal in state.latest:
        if isinstance(proposal.change, Joint):
            division = _proposal(state.inventory, proposal.change._replace(closed=False), proposal.gain)
            yield replace(division, touches=frozenset())


def identity_classes(incidence: Any, most: int = 400, guarded: bool = False) -> list[tuple[int, ...]]:
    """Step (e): the component sets of the commonest rows of a sparse table of objects and their contexts.

    Component sets chip under noise. If `guarded`, chance is subtracted and the clumps are reduced to cores.
    """
    totals = np.asarray(incidence.sum(axis=1)).ravel()
    rows = np.sort(np.argsort(-totals, kind="stable")[: min(most, np.count_nonzero(totals))])
    if len(rows) < 2:
        return []
    found = acs.component_sets(acs.side_clumps(incidence[rows], chance=guarded, cores=guarded))
    return [tuple(int(rows[member]) for member in members) for members in found]
