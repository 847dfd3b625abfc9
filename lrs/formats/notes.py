"""Structured comments, which say what a grammar's format cannot.

@class np_sbj name="NP-SBJ" label="NP" origins=["np"] learned
@terminal PATTERN_1 regex="\\p{Lu}+" priority=-1
@rule superscripts=[2, 1]
"""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from lrs.errors import LrsError
from lrs.grammar import Class, Pattern, Rule, Word

_NOTE = re.compile(r"(?://|#)\s*@(?:(class|terminal) +(\S+)|rule)(?= +[a-z]+(?:[= ]|$))")
_KEY = re.compile(r"\s*([a-z]+)(=?)")
_KEYS: dict[str, dict[str, Any]] = {
    "class": {"name": str, "label": str, "origins": [str], "found": [str]}
    | dict.fromkeys(["inline", "learned", "entry", "declared"], bool),
    "terminal": {"word": str, "anycase": bool, "regex": str, "priority": int},
    "rule": {"superscripts": [int], "alias": str},
}

HEADER, FOOTER = "\0header", "\0footer"
Carried = Callable[[str], dict[str, list[str]]]
"""A source's comments under a given marker: by their class, or as the header or the footer."""


class Note(NamedTuple):
    """What one structured comment says of a class, of a terminal or of the next rule."""

    kind: str
    subject: str
    values: dict[str, Any]


def read_note(comment: str, where: str) -> Note | None:
    """The note in a comment, if it is one."""
    found = _NOTE.match(comment) if "@" in comment else None
    if not found:
        return None
    kind, at = found[1] or "rule", found.end()
    values: dict[str, Any] = {}
    comment = comment.rstrip()
    while at < len(comment):
        key = _KEY.match(comment, at)
        if not key or key[1] not in _KEYS[kind]:
            if not values:
                return None
            raise LrsError(f"{where}: @{kind} takes only {', '.join(_KEYS[kind])}")
        try:
            value, at = json.JSONDecoder().raw_decode(comment, key.end()) if key[2] else (True, key.end())
        except (ValueError, RecursionError):
            value = None
        if not _fits(value, _KEYS[kind][key[1]]):
            raise LrsError(f"{where}: @{kind} has a bad value for {key[1]}")
        values[key[1]] = tuple(value) if isinstance(value, list) else value
    if kind == "terminal" and not (values.get("word") or values.get("regex")):
        raise LrsError(f"{where}: @terminal needs a word or a regex")
    return Note(kind, found[2] or "", values)


def _fits(value: Any, kind: Any) -> bool:
    if isinstance(kind, list):
        return isinstance(value, list) and all(_fits(item, kind[0]) for item in value)
    return type(value) is kind and not (kind is str and re.search("[\0\ud800-\udfff]", value))


def noted_class(entry: Class, values: dict[str, Any]) -> Class:
    """The class as its note describes it."""
    return entry._replace(**{key: value for key, value in values.items() if key in Class._fields})


def noted_terminal(values: dict[str, Any]) -> Word | Pattern:
    """The terminal that a stand-in stands for."""
    if values.get("regex"):
        return Pattern(values["regex"], min(values.get("priority", 0), 0))
    return Word(values["word"], values.get("anycase", False))


def class_note(entry: Class, spelling: str, inline: bool = False) -> str | None:
    """What has to be said of a class that is so spelled, where `inline` is what the spelling implies."""
    plain = Class(entry.numeral, spelling, inline=inline)
    if entry == plain:
        return None
    triples = zip(Class._fields, entry, plain, strict=True)
    return _note(f"@class {spelling}", {key: value for key, value, usual in triples if value != usual})


def terminal_note(terminal: Word | Pattern, spelling: str) -> str:
    """Says which terminal a stand-in stands for."""
    keys = ("word", "anycase") if isinstance(terminal, Word) else ("regex", "priority")
    return _note(f"@terminal {spelling}", {k: v for k, v in zip(keys, terminal, strict=False) if v})


def rule_note(rule: Rule, with_alias: bool) -> str | None:
    """What has to be said above a rule."""
    values = {"superscripts": rule.superscripts, "alias": rule.alias if with_alias else None}
    values = {key: value for key, value in values.items() if value}
    return _note("@rule", values) if values else None


def _note(opening: str, values: dict[str, Any]) -> str:
    spelled = (
        key if value is True else f"{key}={json.dumps(value, ensure_ascii=not str(value).isprintable())}"
        for key, value in values.items()
    )
    return " ".join([opening, *spelled])
