"""Syntactic rules as the words of a semantic grammar, and trees as its sentences."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from lrs.errors import LrsError
from lrs.grammar import Word
from lrs.trees.tree import Tree

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RESERVED = re.compile(f"[\\s%·→{_RAISED}]|^'")
_FIELD = re.compile(f"([^{_RAISED}]*)([{_RAISED}]{{0,6}})")


class Tagmeme(NamedTuple):
    """A syntactic rule as a tree shows it."""

    left: str
    right: tuple[str | Word, ...]
    superscripts: tuple[int, ...] = ()
    """The name of each place, counting from 1. Empty when they are named by position."""

    @property
    def places(self) -> tuple[str, ...]:
        """The syntactic class of each place, in the order of their names."""
        classes = [symbol for symbol in self.right if isinstance(symbol, str)]
        return tuple(classes[index] for index in self.order)

    @property
    def degree(self) -> int:
        """How many places it has."""
        return sum(isinstance(symbol, str) for symbol in self.right)

    @property
    def order(self) -> list[int]:
        """The positions of its places, in the order of their names."""
        return sorted(range(self.degree), key=self.superscripts.__getitem__ if self.superscripts else None)

    @property
    def name(self) -> str:
        """One token, such as `s→np³·'is·v²·'by·np¹`."""
        return _name(self)

    def applied(self, below: Sequence[Tree]) -> Tree:
        """The rule with those trees at its places, given in the order of their names."""
        filling = (below[name - 1] for name in self.superscripts or range(1, len(below) + 1))
        return Tree(self.left, tuple(next(filling) if isinstance(s, str) else s.text for s in self.right))


def as_in_a_url(found: re.Match[str]) -> str:
    """What was found, in per cent escapes."""
    return "".join(f"%{byte:02X}" for byte in found[0].encode())


@lru_cache(maxsize=1 << 18)
def _name(rule: Tagmeme) -> str:
    def escaped(text: str) -> str:
        return _RESERVED.sub(as_in_a_url, text)

    marks = iter(str(number).translate(str.maketrans("0123456789", _RAISED)) for number in rule.superscripts)
    fields = (
        escaped(s) + next(marks, "") if isinstance(s, str) else f"'{escaped(s.text)}" for s in rule.right
    )
    return f"{escaped(rule.left)}→{'·'.join(fields)}"


@lru_cache(maxsize=1 << 18)
def named(name: str) -> Tagmeme:
    """The rule that a word of a semantic grammar names."""
    left, arrow, right = name.partition("→")
    fields = [_FIELD.fullmatch(field) for field in right.split("·")] if right else []
    symbols = tuple(Word(unquote(f[1][1:])) if f[1][:1] == "'" else unquote(f[1]) for f in fields if f)
    marks = tuple(int(f[2].translate(str.maketrans(_RAISED, "0123456789"))) for f in fields if f and f[2])
    rule = Tagmeme(unquote(left), symbols, marks)
    if not arrow or not all(fields) or (marks and sorted(marks) != list(range(1, rule.degree + 1))):
        raise LrsError(f"this is not a semantic grammar: its word {name[:40]!r} names no syntactic rule")
    return rule


def tree_of(names: Iterable[str]) -> Tree:
    """The tree that a sentence of the semantic level stands for."""
    done: list[Tree] = []
    for rule in map(named, reversed(list(names))):
        if tuple(tree.label for tree in done[: -rule.degree - 1 : -1]) != rule.places:
            raise LrsError(f"the semantic grammar applies rules of the wrong classes at {rule.name[:60]}")
        done.append(rule.applied([done.pop() for _ in range(rule.degree)]))
    if len(done) != 1:
        raise LrsError("the semantic grammar applies more rules than there are places, or none")
    return done[0]
