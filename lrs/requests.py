"""Requests: how a linguist, and the self-organizing system alike, changes a grammar (§7.4).

A class is called by its name or its numeral, and a rule by its permanent number. A probability in a request
is final: the other rules of that class share what is left, in their old proportions.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, get_args

from lrs.errors import LrsError
from lrs.grammar import JOIN, Class, Grammar, Join, Pattern, Place, Symbol, Word
from lrs.grammar.editing import ClassName, Draft


@dataclass(frozen=True)
class AddClass:
    """A new class, with no rules yet. It takes the next numeral unless it is given one.

    To ask again for a class that was made under the same name and numeral does nothing.
    """

    name: str
    numeral: int | None = None
    origins: tuple[str, ...] = ()
    label: str | None = None
    inline: bool = False
    learned: bool = False
    start: bool = False
    """It becomes the start class."""


@dataclass(frozen=True)
class ChangeClass:
    """Rename a class wherever it occurs."""

    target: ClassName
    name: str


@dataclass(frozen=True)
class DeleteClass:
    """Delete a class, its rules, and the rules that mention it."""

    target: ClassName


@dataclass(frozen=True)
class AddRule:
    """A new rule. If it is a variant of another, it inherits that one's line, alias and superscripts."""

    left: ClassName
    right: tuple[Symbol | int, ...]
    probability: float
    given: float = 0.0
    variant_of: int | None = None
    found: bool = False
    """It lists a word that the loop found, which fallback patterns are to go on taking."""


@dataclass(frozen=True)
class ChangeRule:
    """Change what is not None in a rule. It keeps its number."""

    number: int
    right: tuple[Symbol | int, ...] | None = None
    probability: float | None = None
    superscripts: tuple[int, ...] | None = None
    given: float | None = None


@dataclass(frozen=True)
class DeleteRule:
    """Delete a rule."""

    number: int


@dataclass(frozen=True)
class MergeClasses:
    """The macro-request that eliminates the distinction between classes (§7.4).

    The first member stands for them all, under `name` if there is one. Their rules are mixed in proportion to
    `shares` (equal by default), and rules that become equal become one.
    """

    members: tuple[ClassName, ...]
    shares: tuple[float, ...] = ()
    name: str | None = None


@dataclass(frozen=True)
class SplitClass:
    """The macro-request that replaces a class, at some of its places, by a new subclass (§4.4).

    `weights` holds (rule number, weight in the class, weight in the subclass), and a zero drops the rule from
    that side. A rule that is not listed has its old probability in both. `within` holds (class, subclass): in
    the new rules the one gives way to the other, which hands a distinction down.
    """

    target: ClassName
    name: str
    places: tuple[Place, ...]
    weights: tuple[tuple[int, float, float], ...] = ()
    numeral: int | None = None
    within: tuple[tuple[ClassName, ClassName], ...] = ()
    inline: bool | None = None
    """Whether trees splice the subclass out, if that is not as with its origin."""


Request = AddClass | ChangeClass | DeleteClass | AddRule | ChangeRule | DeleteRule | MergeClasses | SplitClass


def apply(grammar: Grammar, requests: Iterable[Request]) -> Grammar:
    """The grammar with the requests carried out, in order."""
    draft = Draft(grammar)
    for request in requests:
        match request:
            case AddClass(name, numeral, origins, label, inline, learned, start):
                draft.add_class(Class(numeral or 0, name, origins, label, inline, learned), start)
            case ChangeClass(target, name):
                draft.rename(target, name)
            case DeleteClass(target):
                draft.delete_class(target)
            case AddRule():
                draft.add_rule(**vars(request))
            case ChangeRule():
                draft.change_rule(**vars(request))
            case DeleteRule(number):
                draft.delete_rule(number)
            case MergeClasses(members, shares, merged):
                draft.merge(members, shares, merged)
            case SplitClass(target, name, places, weights, numeral, within, inline):
                draft.split(target, name, places, weights, numeral, within, inline)
    return draft.finished()


def in_numerals(requests: Iterable[Request], grammar: Grammar) -> tuple[Request, ...]:
    """The same requests, calling by its numeral each class of the grammar and each that they make (§7.4)."""
    made: dict[str, int] = {}

    def numeral(symbol: Any) -> Any:
        if isinstance(symbol, tuple) and not isinstance(symbol, Word | Pattern):
            return tuple(map(numeral, symbol))
        at = grammar.class_index.get(symbol)
        return made.get(symbol, symbol if at is None else grammar.classes[at].numeral)

    found = []
    for request in requests:
        called = {name: numeral(value) for name, value in vars(request).items() if name in _CALLING}
        found.append(replace(request, **called))
        if isinstance(request, AddClass | SplitClass) and request.numeral:
            made[request.name] = request.numeral
    return tuple(found)


def renumbered(edited: Grammar, previous: Grammar) -> Grammar:
    """A grammar that was edited by hand, with the rule numbers and numerals that it had before."""
    numbers = {(rule.left, rule.right): rule.number for rule in previous.rules}
    last_number, last_numeral = previous.last_rule_number, previous.last_numeral
    rules, classes = [], []
    for rule in edited.rules:
        number = numbers.get((rule.left, rule.right))
        last_number += number is None
        rules.append(rule._replace(number=number or last_number))
    for entry in edited.classes:
        if entry.name in previous.class_index:
            old = previous.classes[previous.class_index[entry.name]]
            classes.append(entry._replace(numeral=old.numeral, origins=entry.origins or old.origins))
        else:
            last_numeral += 1
            classes.append(entry._replace(numeral=last_numeral))
    return replace(
        edited,
        classes=tuple(classes),
        rules=tuple(rules),
        last_rule_number=last_number,
        last_numeral=last_numeral,
    )


_CALLING = ("target", "left", "right", "members", "within")
_KINDS = {kind.__name__: kind for kind in get_args(Request)}
_RECORDS = {kind.__name__: kind for kind in (Word, Pattern, Place)}


def to_json(request: Request) -> str:
    """A request as the store keeps it. Fields at their defaults are left out."""
    stated = {
        field.name: _encoded(value)
        for field in fields(request)
        if (value := getattr(request, field.name)) != field.default
    }
    return json.dumps({"request": type(request).__name__, **stated}, ensure_ascii=False)


def from_json(text: str) -> Request:
    """The inverse of `to_json`."""
    try:
        values = json.loads(text)
        return _KINDS[values.pop("request")](**{name: _decoded(value) for name, value in values.items()})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise LrsError(f"not a request: {text[:80]}") from error


def _encoded(value: Any) -> Any:
    if isinstance(value, Join):
        return {"Join": []}
    if isinstance(value, Word | Pattern | Place):
        return {type(value).__name__: list(value)}
    return [_encoded(item) for item in value] if isinstance(value, tuple) else value


def _decoded(value: Any) -> Any:
    if isinstance(value, dict):
        [(kind, parts)] = value.items()
        return JOIN if kind == "Join" else _RECORDS[kind](*parts)
    return tuple(map(_decoded, value)) if isinstance(value, list) else value
