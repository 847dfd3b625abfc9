"""Where the statements, alternatives and comments of a .lark file lie. Lark's own loader drops all that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lrs.errors import LrsError
from lrs.formats.line_ends import plain_text
from lrs.formats.weights import NUMBER, comment_weight
from lrs.limits import MAX_GRAMMAR_NESTING

NAME = r"_?(?:[a-z][_a-z0-9]*+|[A-Z][_A-Z0-9]*+)"
TOKEN = re.compile(
    r"""(?P<comment>(?://|\#)[^\n]*)
      | "(?:\\.|[^"\\\n])*+"i? | /(?:\\.|[^/\\])++/[imslux]* | \\[ ]*\n
      | (?P<name>\w+) | [ \t]+ | .""",
    re.VERBOSE | re.DOTALL,
)

_PLAIN = rf'(?:[ |]++|(?:{NAME}|"[^"\\|\s]++"i?)(?![\w"]))*+'
_PLAIN_ROW = re.compile(rf"([ \t]*+\|({_PLAIN})(// \[({NUMBER})\]|))\n")
_PLAIN_PIECES = re.compile(_PLAIN)
_HEAD = re.compile(
    rf"""[ \t]*+(?:%(?P<directive>ignore|import|declare|start)\b
      | (?:%(?P<change>extend|override)[ \t]+)? (?:!\??|\?!?)? (?P<name>{NAME}) [ \t]*+
        (?:\{{(?P<parameters>[\w \t,]+)\}})? [ \t]*+ (?:\.[ \t]*+(?P<priority>[-+]?[0-9]{{1,9}}))? [ \t]*+ :
      | (?P<bar>\|) | (?=//|\#|\n))""",
    re.VERBOSE,
)
_BAR_FOLLOWS = re.compile(r"(?:\s++|(?://|#)[^\n]*+)*+\|")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Row(NamedTuple):
    """One line, or several that a bracket or a backslash joins."""

    line: int
    text: str
    pieces: list[str]
    """The text of each alternative on it. There are none on a blank line or a comment line."""
    comment: str
    weight: float | None
    """The comment's, which belongs to the last alternative."""
    is_plain: bool
    """Its alternatives are names and simple strings between spaces, as in the bulk of any large grammar."""


@dataclass
class Statement:
    """A definition or a directive, with the comments and blank lines above it."""

    kind: str
    """define, extend, override, ignore, import, declare or start; or end, which holds the last comments."""
    above: list[Row]
    head: str = ""
    """Its text up to the first alternative."""
    name: str = ""
    parameters: tuple[str, ...] = ()
    priority: int = 0
    rows: list[Row] = field(default_factory=list)

    @property
    def line(self) -> int:
        """The line that it starts on."""
        return self.rows[0].line

    def pieces(self) -> Iterator[str]:
        """The text of each of its alternatives."""
        return (piece for row in self.rows for piece in row.pieces)


def names_in(piece: str) -> list[str]:
    """The names that an alternative mentions."""
    return [token[0] for token in TOKEN.finditer(piece) if token.lastgroup == "name"]


def comments_in(piece: str) -> list[str]:
    """The comments inside an alternative that runs over several lines."""
    return [t[0] for t in TOKEN.finditer(piece) if t.lastgroup == "comment"] if "\n" in piece else []


def read_layout(text: str, name: str) -> list[Statement]:
    """The statements of a file. Their rows, joined by line feeds, are its text."""
    text = plain_text(text)
    statements: list[Statement] = []
    gap: list[Row] = []
    rows: list[Row] | None = None
    at, line = 0, 1
    while at < len(text):
        if rows and not gap:
            while found := _PLAIN_ROW.match(text, at):
                whole, body, comment, weight = found.groups()
                fields = line, whole, body.split("|"), comment, float(weight) if weight else None, True
                rows.append(tuple.__new__(Row, fields))
                at, line = found.end(), line + 1
            if at == len(text):
                break
        head = _HEAD.match(text, at)
        if not head:
            raise LrsError(f"{name}:{line}: {_head_fault(text[at : text.index(chr(10), at)].strip())}")
        end, pieces, comment = _rest_of_row(text, head.end(), f"{name}:{line}")
        is_plain = bool(head.lastgroup) and all(map(_PLAIN_PIECES.fullmatch, pieces))
        row = Row(
            line, text[at:end], pieces if head.lastgroup else [], comment, comment_weight(comment), is_plain
        )
        at, line = end + 1, line + 1 + row.text.count("\n")
        if not head.lastgroup:
            gap.append(row)
            continue
        if head["bar"]:
            if not rows:
                raise LrsError(f"{name}:{row.line}: this | continues no rule")
            rows += [*gap, row]
        else:
            kind = head["directive"] or head["change"] or "define"
            parameters = tuple((head["parameters"] or "").replace(",", " ").split())
            priority = int(head["priority"] or 0)
            statements.append(Statement(kind, gap, head[0], head["name"] or "", parameters, priority, [row]))
            rows = statements[-1].rows if head["name"] or kind == "ignore" else None
        gap = []
    return [*statements, Statement("end", gap)]


def _head_fault(content: str) -> str:
    if content.startswith("%"):
        return f"cannot read the directive {content[:40]!r}"
    if found := re.match(r"([^\s:\"]+)\s*:", content):
        return bad_name(found[1])
    hint = "; a grammar with arrows goes in a .cfg or .pcfg file" if re.match(r"\S+\s*->", content) else ""
    return f"expected `name: ...` or `| ...`, and found {content[:40]!r}{hint}"


def bad_name(name: str) -> str:
    """Why Lark cannot take the name."""
    return f"{name[:40]!r} is not a Lark name, which has ASCII letters all of one case, digits and _"


def _rest_of_row(text: str, start: int, where: str) -> tuple[int, list[str], str]:
    """Where the row ends, its alternatives, and its last comment."""
    pieces = []
    awaited: list[str] = []
    next_bar = 0
    for token in TOKEN.finditer(text, start):
        mark = token[0]
        if mark in _CLOSERS:
            awaited.append(_CLOSERS[mark])
            if len(awaited) > MAX_GRAMMAR_NESTING:
                raise LrsError(f"{where}: brackets nest at most {MAX_GRAMMAR_NESTING} deep")
        elif mark in (")", "]", "}") and (not awaited or awaited.pop() != mark):
            raise LrsError(f"{where}: this {mark} closes nothing")
        elif mark in ('"', "/"):
            raise LrsError(f"{where}: this {mark} is never closed")
        elif mark == "|" and not awaited:
            pieces.append(text[start : token.start()])
            start = token.end()
        elif mark == "\n" or token.lastgroup == "comment":
            if not awaited:
                pieces.append(text[start : token.start()])
                return (token.start(), pieces, "") if mark == "\n" else (token.end(), pieces, mark)
            if token.start() >= next_bar:
                if not (bar := _BAR_FOLLOWS.match(text, token.start())):
                    raise LrsError(f"{where}: a {awaited[-1]} is missing")
                next_bar = bar.end()
    raise LrsError(f"{where}: the file ends in a backslash")
