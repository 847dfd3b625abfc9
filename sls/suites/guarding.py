"""A suite as a guard: no item that passed may come to fail."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import TypeVar

from lrs.analysis.parser import Parser
from sls.suites.reading import Item
from sls.suites.verdicts import verdicts

Change = TypeVar("Change")


def passing(parser: Parser, suite: Sequence[Item], language: str | None) -> frozenset[Item]:
    """The items that pass."""
    return frozenset(
        each.item for each in (verdicts(parser, suite, language=language) if suite else ()) if each.passed
    )


def breaking(item: Item) -> str:
    """Why a change is refused."""
    return (
        f"it would fail the suite: line {item.line}, {'* ' * (not item.grammatical)}{' '.join(item.tokens)}"
    )


def breakers(
    changes: Sequence[Change], passed: Callable[[Sequence[Change]], frozenset[Item]]
) -> dict[int, Item]:
    """By position, the changes that would break an item if made after the sound ones before them.

    They are found by bisection, so that one bad rule does not take a whole batch with it.
    """
    found: dict[int, Item] = {}
    before, low = passed([]), 0

    def lost(last: int) -> frozenset[Item]:
        return before - passed([change for at, change in enumerate(changes[: last + 1]) if at not in found])

    while before and low < len(changes) and lost(len(changes) - 1):
        low = bisect_left(range(len(changes)), True, low, len(changes) - 1, key=lambda last: bool(lost(last)))
        found[low] = min(lost(low), key=lambda item: item.line)
        low += 1
    return found
