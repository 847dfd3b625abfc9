"""The lines of one class in a .lark file: an alternative to a line with aligned weights, and word lists packed."""

import re
from typing import NamedTuple

from lrs.formats.lark_spelling import Spellings
from lrs.formats.notes import rule_note
from lrs.formats.weights import stated_weights
from lrs.grammar import Rule, Word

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


class Remark(NamedTuple):
    """A user's comment or blank line. One with a row stood at the end of that row, and follows its items."""

    text: str
    row: int = 0


def flat_item(rule: Rule, spellings: Spellings, row: int = 0) -> Item:
    """A rule spelled out."""
    text, note = spellings.right_side(rule.right), None
    if rule.alias or rule.superscripts:
        takes_alias = spellings[rule.left][0].islower() and bool(_ALIAS.fullmatch(rule.alias or ""))
        text = f"{text} -> {rule.alias}".lstrip() if takes_alias else text
        note = rule_note(rule, with_alias=not takes_alias)
    if len(rule.right) != 1 or type(rule.right[0]) is not Word:
        return Item(text, rule.probability, 0, note)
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
    lines: list[str] = []
    tails: list[str | None] = []
    opening, row, row_start, is_open = head, 0, 0, False
    for entry in entries:
        if isinstance(entry, Remark):
            if entry.row and entry.row == row and tails[-1] is None:
                lines[-1] += "  " + entry.text
            elif entry.row:
                at = row_start if entry.row == row else len(lines)
                is_inside = opening != head and (at == len(lines) or not lines[at].startswith(head))
                lines.insert(at, indent * is_inside + entry.text)
                tails.insert(at, None)
            else:
                lines.append(entry.text)
                tails.append(None)
            row, is_open = 0, False
            continue
        weight = weights.pop()
        if entry.row != row or not row:
            row, row_start, is_open = entry.row, len(lines), False
        if entry.note:
            lines.append(indent * (opening != head) + "// " + entry.note)
            tails.append(None)
        elif is_open and not weight and (row != WORD_LIST or len(lines[-1] + entry.text) + 3 <= _WIDTH):
            lines[-1] = f"{lines[-1]} | {entry.text}".rstrip()
            continue
        lines.append(f"{opening} {entry.text}" if entry.text else opening)
        tails.append(weight)
        opening, is_open = indent + "|", not weight
    widths = (len(line) for line, tail in zip(lines, tails, strict=True) if tail)
    column = max((width for width in widths if width <= _FURTHEST_WEIGHT), default=0)
    return [
        f"{line.ljust(column)}  // [{tail}]" if tail else line
        for line, tail in zip(lines, tails, strict=True)
    ]
