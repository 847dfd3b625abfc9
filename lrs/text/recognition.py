"""The format of a text whose extension names none, by its first lines."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

from lrs.errors import LrsError
from lrs.text.columns import MARKUP, is_numbered, rows_in
from lrs.text.tagged import separator_of
from lrs.trees.blocks import blocks

_LINES = 200
_FEWEST_ROWS = 4
"""Fewer lines of prose could fall into columns by chance."""
_COMMENT = re.compile(r"#|%%|;;|//|\*x\*")
_NESTED = re.compile(r"\([^()]*\(")
_TAG = re.compile(r"[A-Z][^\s,]*|[^\w\s]+|[a-z]{1,4}[\d$*+-]*")
_CHUNK = re.compile(r"O|[BIES]-\S+")
_DOCUMENTS = {
    r"<!doctype html|<html[\s>]|<(?:head|body|p|div|h1)[\s>].*</\w+>": "HTML",
    r"<\?xml|<!doctype|<(\w+)[\s>].*(?:</\w+>|/>)": "XML",
    r"""\[?\s*\{\s*"[^"\n]*"\s*:|\[\s*\[?\s*"[^"\n]*"\s*[,\]]""": "JSON",
    r"(?:%.*?\n\s*)*?\\(?:documentclass|section|chapter|begin)\b": "LaTeX",
    r"(?:\\\w+(?: [^\n]*)?\n+){2}": "interlinear text with \\markers",
    r"@(?:UTF8|Begin)\n": "a CHAT transcript",
    r"WEBVTT|1\n\d\d:\d\d:\d\d,\d+ -->": "a file of subtitles",
}
_EXTENSIONS = dict.fromkeys([".lark", ".cfg", ".pcfg", ".fcfg"], "a grammar") | {
    ".csv": "a table",
    ".html": "HTML",
    ".htm": "HTML",
    ".xml": "XML",
    ".json": "JSON",
    ".jsonl": "JSON",
}


def recognised(head: str, name: str, extension: str = "") -> str:
    """The format that the lines show. A file of a kind that is not read at all is refused."""
    lines = [line for line in head.split("\n", 10 * _LINES)[:-1] or [head] if line.strip()]
    body = [line for line in lines if not _COMMENT.match(line) and not MARKUP.fullmatch(line.strip())][
        :_LINES
    ]
    if _are_trees(head.split("\n")):
        return "trees"
    rows = rows_in(body)
    widths = {len(row) for row in rows}
    if (is_numbered(rows) and min(widths) >= 6 and "\t" in body[0]) or (
        lines and lines[0].startswith(("# sent_id", "# newdoc", "# global.columns", "-DOCSTART-"))
    ):
        return "conll"
    if separator_of(body):
        return "tagged"
    is_table = len(rows) >= _FEWEST_ROWS and len(widths) == 1 and min(widths) > 1
    if is_table and _has_tags(rows, "\t" in body[0].strip()):
        return "conll"
    kind = _EXTENSIONS.get(extension) or _document(head[:2000].lstrip())
    if not kind and len(rows) >= _FEWEST_ROWS and _most(lambda line: "\t" in line.strip(), body, 0.9):
        kind = "a table"
    if (
        not kind
        and is_table
        and widths == {2}
        and any(all(row[n].isdecimal() for row in rows) for n in (0, 1))
    ):
        kind = "a list of words and numbers"
    if kind:
        advice = "take the text out of it, or give --format prose to read it as it stands"
        raise LrsError(f"{name}: this is {kind}, and not prose; {advice}")
    return "prose"


def _document(head: str) -> str | None:
    return next((kind for sign, kind in _DOCUMENTS.items() if re.match(sign, head, re.I | re.S)), None)


def _are_trees(lines: Sequence[str]) -> bool:
    """Broken ones count. In prose, few passages are wholly in nested brackets."""
    texts = [text.rstrip() for _, text in islice(blocks(lines), 20)]
    return bool(texts) and _most(lambda text: text[-1] == ")" and bool(_NESTED.match(text)), texts, 0.5)


def _has_tags(rows: Sequence[Sequence[str]], tabbed: bool) -> bool:
    """A word and then its tag; or last, the mark of its chunk."""
    if all(_CHUNK.fullmatch(row[-1]) for row in rows) and len({row[-1] for row in rows}) > 1:
        return True
    if is_numbered(rows):
        return tabbed and len(rows[0]) > 2 and not any(" " in row[1] for row in rows)
    tagged = _most(
        lambda row: bool(_TAG.fullmatch(row[1])) and (tabbed or row[1] == row[1].upper()), rows, 0.9
    )
    return tagged and _most(lambda row: row[0] != row[0].upper() or not row[0].isascii(), rows, 0.4)


def _most(holds: Callable[..., bool], items: Sequence[object], share: float) -> bool:
    return sum(map(holds, items)) >= share * len(items)
