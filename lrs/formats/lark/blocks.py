"""The lines of one class in a .lark file: an alternative to a line, with aligned weights."""

import re
from typing import NamedTuple

from lrs.formats.lark.spelling import Spellings, is_spellable
from lrs.formats.notes import class_note, rule_note
from lrs.formats.weights import DIGITS, stated_weights
from lrs.grammar import Class, Pattern, Rule, Word
from lrs.grammar.value import LarkHabits

IGNORE_SPACE = r"%ignore /\s+/"
INDENT = "    "
WORD_LIST = -1
"""The row of a new word, which may share a line with others."""

_WIDTH = 100
_FURTHEST_WEIGHT = 72
_ALIAS = re.compile(r"_?[a-z][_a-z0-9]*")


class Item(NamedTuple):
    """An alternative to write."""

    text: str
    probability: float
    row: int = 0
    """Alternatives of the same row, other than 0, stay on one line while they need no weights."""
    note: str | None = None
    shares_line: bool = True


class Remark(NamedTuple):
    """A user's comment or blank line."""

    text: str
    row: int | None = None
    """The row that it stood at the end of, 0 if it stood inside one, or None if it had a line of its own."""


def flat_item(rule: Rule, spellings: Spellings, row: int = 0) -> Item:
    """A rule spelled out."""
    text, note = spellings.right_side(rule.right), None
    if rule.alias or rule.superscripts:
        takes_alias = spellings[rule.left][0].islower() and bool(_ALIAS.fullmatch(rule.alias or ""))
        text = f"{text} -> {rule.alias}".lstrip() if takes_alias else text
        note = rule_note(rule, with_alias=not takes_alias)
    if len(rule.right) != 1 or type(rule.right[0]) is not Word:
        return Item(text, rule.probability, row, note, shares_line=False)
    return Item(text, rule.probability, row or WORD_LIST, note)


def weights_of(entries: list[Item | Remark], digits: int) -> list[str | None]:
    """The weight to state for each item of a class, last first."""
    items = [entry for entry in entries if isinstance(entry, Item)]
    are_words = [item.text.startswith('"') and item.text.endswith(('"', '"i')) for item in items]
    return stated_weights([item.probability for item in items], are_words, digits)[::-1]


def block(
    head: str, entries: list[Item | Remark], weights: list[str | None], indent: str = INDENT
) -> list[str]:
    """The lines of one statement. It pops a weight for each item."""
    lines: list[tuple[str, str | None]] = []
    opening, margin, row, is_open = head, "", 0, False
    row_start, row_margin = 0, ""
    for entry in entries:
        if isinstance(entry, Remark):
            if entry.row is None:
                lines.append((entry.text, None))
            elif not row or entry.row != row:
                lines.append((margin + entry.text, None))
            elif is_open:
                lines[-1] = f"{lines[-1][0]}  {entry.text}", None
            else:  # Its place is taken by a weight, or its row has become several.
                lines.insert(row_start, (row_margin + entry.text, None))
            row, is_open = 0, False
            continue
        weight = weights.pop()
        if entry.row != row or not row:
            row, row_start, row_margin, is_open = entry.row, len(lines), margin, False
        if entry.note:
            lines.append((f"{margin}// {entry.note}", None))
        elif is_open and entry.shares_line and not weight and _has_room(lines[-1][0], entry):
            lines[-1] = f"{lines[-1][0]} | {entry.text}".rstrip(), None
            continue
        lines.append((f"{opening} {entry.text}" if entry.text else opening, weight))
        opening, margin, is_open = indent + "|", indent, entry.shares_line and not weight
    column = max((len(line) for line, weight in lines if weight and len(line) <= _FURTHEST_WEIGHT), default=0)
    return [f"{line.ljust(column)}  // [{weight}]" if weight else line for line, weight in lines]


def _has_room(line: str, item: Item) -> bool:
    return item.row != WORD_LIST or len(f"{line} | {item.text}") <= _WIDTH


def entry_lines(start: str) -> list[str]:
    """Lark wants a rule named start. The note keeps this one out of the grammar that is read back."""
    return [] if start == "start" else ["// @class start entry", f"start: {start}"]


def ignore_lines(habits: LarkHabits | None) -> list[str]:
    """White space is ignored, and all else that the user ignored."""
    others = (Pattern(regex) for regex in habits.ignored) if habits else ()
    return [IGNORE_SPACE, *(f"%ignore {Spellings({}, set())[one]}" for one in others if is_spellable(one))]


def note_lines(entry: Class, spelling: str) -> list[str]:
    """The structured comment that goes above a class, if it needs one."""
    note = class_note(entry, spelling, inline=spelling[0] == "_")
    return [f"// {note}"] if note else []


def class_lines(entry: Class, rules: list[Rule], spellings: Spellings, digits: int = DIGITS) -> list[str]:
    """A whole class, written anew."""
    spelling = spellings[entry.name]
    items: list[Item | Remark] = [flat_item(rule, spellings) for rule in rules]
    lines = block(f"{spelling}:", items, weights_of(items, digits)) if rules else [f"%declare {spelling}"]
    return note_lines(entry, spelling) + lines
