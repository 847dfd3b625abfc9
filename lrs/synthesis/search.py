"""The distinct outputs of a weighted rewriting system, cheapest first. Synthesis and transfer share it."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from math import log2
from typing import Any, NamedTuple

from lrs.limits import MAX_SEARCH_STEPS

COST_OF_A_BIT = 1 << 40
"""Costs are whole numbers, so that equal products tie exactly, and on every machine."""


class Goal(NamedTuple):
    """Something that is still to be rewritten."""

    key: Any


class Choice(NamedTuple):
    """One way to rewrite a goal. A part that is not a goal is output."""

    cost: int
    parts: tuple[Hashable, ...]
    note: Any = None


class Found(NamedTuple):
    """An output, with the notes of the cheapest choices that make it, in leftmost order."""

    cost: int
    output: tuple[Any, ...]
    notes: tuple[Any, ...]


def cost_of(probability: float) -> int:
    """Never zero, so that no cycle of choices is free."""
    return max(1, round(-log2(probability) * COST_OF_A_BIT))


def cheapest_first(
    root: Goal, choices_of: Callable[[Goal], list[Choice]], wanted: Callable[[Found], bool] | None = None
) -> Iterator[Found]:
    """A* over leftmost derivations, with each goal's least cost as an exact heuristic.

    A state is the output so far and the parts still pending. Only the first arrival at a state goes on, so
    ambiguity and cycles cost little. The search ends after MAX_SEARCH_STEPS without a wanted output.
    """
    least, ranked = _ranked(root, choices_of)
    if root not in least:
        return
    outputs, stacks = _Lists(), _Lists()
    seen: set[tuple[int, int]] = set()
    order = count(1)
    # An entry is a state whose first pending part is a goal, and the rank of the choice to take for it.
    agenda: list[tuple[int, int, int, int, int, Any]] = [(least[root], 0, 0, stacks.push(0, root), 0, None)]
    steps = 0
    while agenda:
        cost, _, output, stack, rank, notes = heapq.heappop(agenda)
        while stack:
            if (steps := steps + 1) > MAX_SEARCH_STEPS:
                return
            rest, part = stacks.cells[stack]
            if not isinstance(part, Goal):
                output, stack = outputs.push(output, part), rest
                continue
            if rank == 0 and (output, stack) in seen:
                break
            seen.add((output, stack))
            total, choice = ranked[part][rank]
            if rank + 1 < len(ranked[part]):
                dearer = cost - total + ranked[part][rank + 1][0]
                heapq.heappush(agenda, (dearer, next(order), output, stack, rank + 1, notes))
            stack, rank, notes = rest, 0, (notes, choice.note)
            for part in reversed(choice.parts):
                stack = stacks.push(stack, part)
        else:
            if (output, 0) not in seen:
                seen.add((output, 0))
                found = Found(cost, outputs.items(output), _unlinked(notes))
                steps += len(found.output)
                if wanted is None or wanted(found):
                    steps = 0
                    yield found


class _Lists:
    """Linked lists, numbered so that equal lists have equal numbers. The empty list is 0."""

    def __init__(self) -> None:
        self.cells: list[tuple[int, Any]] = [(0, None)]
        self._numbers: dict[tuple[int, type, Hashable], int] = {}

    def push(self, rest: int, item: Hashable) -> int:
        # Named tuples of different types may be equal.
        number = self._numbers.setdefault((rest, type(item), item), len(self.cells))
        if number == len(self.cells):
            self.cells.append((rest, item))
        return number

    def items(self, number: int) -> tuple[Any, ...]:
        """In the order in which they were pushed."""
        found = []
        while number:
            number, item = self.cells[number]
            found.append(item)
        return tuple(reversed(found))


def _unlinked(notes: Any) -> tuple[Any, ...]:
    found = []
    while notes:
        notes, note = notes
        found.append(note)
    return tuple(reversed(found))


def _ranked(
    root: Goal, choices_of: Callable[[Goal], list[Choice]]
) -> tuple[dict[Goal, int], dict[Goal, list[tuple[int, Choice]]]]:
    """Each goal's least cost (Knuth 1977), and its choices that can be completed, by their least total."""
    edges: list[tuple[Goal, Choice]] = []
    waiting: list[int] = []
    users: dict[Goal, list[int]] = {root: []}
    goals = [root]
    for goal in goals:
        for choice in choices_of(goal):
            below = [part for part in choice.parts if isinstance(part, Goal)]
            for part in below:
                if part not in users:
                    users[part] = []
                    goals.append(part)
                users[part].append(len(edges))
            edges.append((goal, choice))
            waiting.append(len(below))
    totals = [choice.cost for _, choice in edges]
    ready = sorted((totals[edge], edge) for edge in range(len(edges)) if not waiting[edge])
    least: dict[Goal, int] = {}
    ranked: dict[Goal, list[tuple[int, Choice]]] = defaultdict(list)
    while ready:
        total, edge = heapq.heappop(ready)
        goal, choice = edges[edge]
        ranked[goal].append((total, choice))
        if goal not in least:
            least[goal] = total
            for user in users[goal]:
                totals[user] += total
                waiting[user] -= 1
                if not waiting[user]:
                    heapq.heappush(ready, (totals[user], user))
    return least, ranked
