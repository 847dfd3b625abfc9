"""Tagged text: `word/TAG`, a sentence to a line, or spread over lines as the Penn Treebank has it."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache

from lrs.text.columns import MARKUP
from lrs.text.decoding import OpenText
from lrs.text.sentence import Sentence
from lrs.trees.brackets import unescaped
from lrs.trees.faults import Fault

_SEPARATORS = "/_|"
_BRACKETS = frozenset("[]")
_RULE = re.compile(r"={5,}|\*x\*.*")
_CHUNK_LINE = re.compile(r"^\s*\[ [^][\n]* \]\s*$|^={5,}\s*$", re.MULTILINE)
_CLOSERS = frozenset(["''", "'", ")", "}", "”", "’", "»"])
_FEWEST_ITEMS = 3


def separator_of(lines: Sequence[str]) -> str | None:
    """What stands between word and tag in nine tenths of the items, if anything does."""
    items = [item for line in lines[:50] for item in _items(line.strip())]
    for mark in _SEPARATORS if len(items) >= _FEWEST_ITEMS else "":
        pairs = [item.rpartition(mark) for item in items]
        if sum(
            bool(word and tag and mark * 2 not in word) and not tag.isdigit() for word, _, tag in pairs
        ) >= 0.9 * len(items):
            return mark
    return None


def read_tagged(text: OpenText) -> Iterator[Sentence | Fault]:
    """The brackets of chunks are dropped. If chunks or words have a line each, sentences run over lines."""
    first = [line for line in text.head.split("\n", 200)[:200] if line.strip()]
    mark = separator_of(first) or "/"
    is_vertical = (
        len(first) > 1
        and all(len(line.split()) == 1 for line in first)
        and any(line.startswith("." + mark) for line in first)
    )
    is_spread = is_vertical or bool(_CHUNK_LINE.search(text.head))

    @cache
    def split(item: str) -> tuple[str, str] | None:
        word, _, tag = item.rpartition(mark)
        return (sys.intern(unescaped(word)), sys.intern(tag)) if word and tag else None

    for line, items in (
        _spread(text.lines, mark) if is_spread else enumerate(map(_items, map(str.strip, text.lines)), 1)
    ):
        if None in (pairs := list(map(split, items))):
            yield Fault(
                text.name, line, f"expected word{mark}TAG, and found {items[pairs.index(None)][:40]!r}"
            )
        elif pairs:
            words, tags = zip(*pairs, strict=True)
            yield Sentence(words, line, tags)


def _items(line: str) -> list[str]:
    if line[:1] in "<=*" and (MARKUP.fullmatch(line) or _RULE.fullmatch(line)):
        return []
    items = line.split()
    return items if _BRACKETS.isdisjoint(items) else [item for item in items if item not in _BRACKETS]


def _spread(lines: Iterator[str], mark: str) -> Iterator[tuple[int, list[str]]]:
    """Each sentence's first line and items. A stop or a blank line ends it, before a capital."""
    items: list[str] = []
    first_line, stopped = 0, False
    for number, line in enumerate(lines, 1):
        found = _items(line.strip())
        words = [word for item in found if (word := unescaped(item.rpartition(mark)[0])) not in _CLOSERS]
        if items and stopped and words and not words[0][:1].islower() and words[0] not in ",;:":
            yield first_line, items
            items = []
        first_line = first_line if items else number
        items += found
        stopped = words[-1] in (".", "?", "!") if words else stopped or not found
    yield first_line, items
