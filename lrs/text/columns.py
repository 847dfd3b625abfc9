"""Text with a word to a line: CoNLL-U, and the older CoNLL formats."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from lrs.text.decoding import OpenText
from lrs.text.sentence import Sentence
from lrs.trees.brackets import unescaped
from lrs.trees.faults import Fault

MARKUP = re.compile(r"</?[A-Za-z][\w:-]*(?:\s[^<>]*)?/?>")
"""A tag of SGML or XML, such as stands on a line of its own between the sentences of many corpora."""
_POSITION = re.compile(r"\d+(?:[-.]\d+)?")
_CONLLU_COLUMNS = 10
_CONLLU_PLUS = "# global.columns ="

Block = list[tuple[int, str]]


class _Layout(NamedTuple):
    """Where each thing is among the columns."""

    word: int
    tag: int | None = None
    position: int | None = None
    head: int | None = None
    relation: int | None = None


_CONLLU, _ONTONOTES = _Layout(1, 3, 0, 6, 7), _Layout(3, 4)


def rows_in(lines: Iterable[str]) -> list[list[str]]:
    """The cells of each line: between its tabs, or if it has none, between its spaces."""
    return [line.strip().split("\t") if "\t" in line.strip() else line.split() for line in lines]


def is_numbered(rows: Sequence[Sequence[str]]) -> bool:
    """Whether the first column counts the words."""
    counting = sum(len(row) > 1 and bool(_POSITION.fullmatch(row[0])) for row in rows)
    return bool(rows) and counting > 0.8 * len(rows)


def read_conllu(text: OpenText) -> Iterator[Sentence | Fault]:
    """The syntactic words with their universal tags."""
    for block in _blocks(text.lines):
        rows = [(number, line.split("\t")) for number, line in block if line[0] != "#"]
        if rows:
            yield _sentence(text.name, rows, _CONLLU, _CONLLU_COLUMNS, "\n".join([line for _, line in block]))


def read_conll(text: OpenText) -> Iterator[Sentence | Fault]:
    """Any of the layouts of the shared tasks, which the first lines tell apart."""
    lines = [line for block in _blocks(text.head.split("\n")) for _, line in block]
    sample = rows_in([line for line in lines if line[0] != "#"][:200])
    width = max(map(len, sample), key=list(map(len, sample)).count, default=_CONLLU_COLUMNS)
    if lines and lines[0].startswith(_CONLLU_PLUS):
        width = len(lines[0][len(_CONLLU_PLUS) :].split()) or width
    layout = _layout([row for row in sample if len(row) == width], width, lines[0] if lines else "")
    for block in _blocks(text.lines):
        numbers, cells = [number for number, _ in block], rows_in(line for _, line in block)
        # Where the word comes first, it may be a #.
        rows = [
            (number, row)
            for number, row in zip(numbers, cells, strict=True)
            if row[0][0] != "#" or (layout.word == 0 and len(row) == width and row[2:3] != ["="])
        ]
        if rows:
            is_conllu = layout == _CONLLU and width == _CONLLU_COLUMNS and "\t" in block[-1][1]
            kept = "\n".join([line for _, line in block]) if is_conllu else None
            yield _sentence(text.name, rows, layout, 0 if layout == _ONTONOTES else width, kept)


def _layout(rows: Sequence[Sequence[str]], width: int, first_line: str) -> _Layout:
    def counts(column: int) -> bool:
        return column < width and all(row[column].isdecimal() for row in rows)

    if first_line.startswith(_CONLLU_PLUS) and "FORM" in (names := first_line[len(_CONLLU_PLUS) :].split()):
        others = (names.index(name) if name in names else None for name in ("UPOS", "ID", "HEAD", "DEPREL"))
        return _Layout(names.index("FORM"), *others)
    if not rows or is_numbered(rows):
        if width > 12 and counts(8):  # 2009
            return _Layout(1, 4, 0, 8, 10)
        return _CONLLU if width >= 8 else _Layout(1, min(width - 1, 3) if width > 2 else None, 0)
    if width > 10 and counts(1) and counts(2):  # 2012, whose sentences differ in their number of columns.
        return _ONTONOTES
    if counts(2):  # Malt-TAB
        return _Layout(0, 1, None, 2, 3 if width > 3 else None)
    return _Layout(0, 1 if width > 1 else None)


def _blocks(lines: Iterable[str]) -> Iterator[Block]:
    block: Block = []
    for number, line in enumerate(chain(lines, [""]), 1):
        line = line.strip()
        if line and not (line[0] in "<-" and (MARKUP.fullmatch(line) or line.startswith("-DOCSTART-"))):
            block.append((number, line))
        elif block:
            yield block
            block = []


def _sentence(
    name: str, rows: list[tuple[int, list[str]]], layout: _Layout, width: int, conllu: str | None
) -> Sentence | Fault:
    kept: list[list[str]] = []
    word, tag, counter = layout.word, layout.tag, layout.position
    for number, row in rows:
        if len(row) != (width or max(len(row), word + 2)):
            expected = (
                f"CoNLL-U has {width} columns between tabs"
                if conllu
                else f"the text has {width or 'more'} columns"
            )
            return Fault(name, number, f"{expected}, and this line has {len(row)}")
        if row[word].strip() and (counter is None or row[counter] == str(len(kept) + 1)):
            kept.append(row)
        elif counter is None or not (
            "-" in row[counter] or "." in row[counter]
        ):  # Else a multiword token, or an empty node.
            found = f"{row[counter or 0][:20]!r} {row[word][:40]!r}"
            return Fault(name, number, f"expected word {len(kept) + 1} of the sentence, and found {found}")
    if not kept:
        return Fault(name, rows[0][0], "this sentence has no words")
    words = tuple([sys.intern(row[word].strip()) for row in kept])
    if layout.word != 1:  # These were made from the Penn Treebank, and have its escapes.
        words = tuple(map(unescaped, words))
    tags = tuple([sys.intern(row[tag].strip()) for row in kept]) if tag is not None else None
    if conllu is None and layout.head is not None:
        conllu = _as_conllu(kept, layout)
    return Sentence(words, rows[0][0], tags if set(tags or "_") != {"_"} else None, conllu=conllu)


def _as_conllu(rows: Sequence[Sequence[str]], layout: _Layout) -> str:
    """So that dependencies have one reader."""
    columns = layout.word, None, layout.tag, None, None, layout.head, layout.relation, None, None
    return "\n".join(
        "\t".join([str(position), *("_" if column is None else row[column] for column in columns)])
        for position, row in enumerate(rows, 1)
    )
