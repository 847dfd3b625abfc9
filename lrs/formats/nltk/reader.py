"""Reading NLTK's .cfg and .pcfg."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from lrs.errors import LrsError
from lrs.formats.gathering import Alternative, Gathering
from lrs.formats.line_ends import plain_text
from lrs.formats.notes import Note, noted_terminal, read_note
from lrs.formats.patterns import check_pattern
from lrs.formats.weights import bracketed_weight
from lrs.grammar import Pattern, Source, Symbol, Word

_HEAD = re.compile(r"""([^\s"|\[\]]+?)\s*(?:-?->|→)""")
_TOKEN = re.compile(r""""[^"]*"|'[^']*'|\[[^\[\]]*\]|[^\s"'\[\]|#]++(?:'+(?!\S))?|#.*|\S""")
_START = re.compile(r"%\s*start\s+(\S+)\s*(?:#.*)?")


class Line(NamedTuple):
    """One line of the file, or several that backslashes join."""

    number: int
    text: str
    left: str = ""
    alternatives: tuple[Alternative, ...] = ()
    comment: str = ""
    note: Note | None = None


def read_nltk(source: Source) -> tuple[Gathering, list[Line]]:
    """The draft, and the lines that it came from."""
    draft = Gathering(source)
    lines = list(_lines(source))
    symbols = _Symbols(draft, lines)
    rule_note: dict[str, Any] = {}
    for at, (number, text, *_, note) in enumerate(lines):
        content = text.replace("\\\n", " ").strip()
        symbols.line = number
        if note and note.kind == "rule":
            rule_note = note.values
        elif content.startswith("%"):
            if not (start := _START.fullmatch(content)):
                raise LrsError(f"{source.name}:{number}: the only directive is `%start CLASS`")
            draft.start = unicodedata.normalize("NFC", start[1])
            symbols[draft.start]
        elif content and content[0] != "#":
            line = lines[at] = _rule_line(number, text, content, symbols, rule_note)
            draft.alternatives.setdefault(line.left, []).extend(line.alternatives)
            draft.lines.setdefault(line.left, number)
            rule_note = {}
    if not draft.alternatives and draft.start not in draft.notes:
        raise LrsError(f"{source.name}: the grammar has no rules")
    draft.start = draft.start or next(iter(draft.alternatives))
    for line in lines:
        if line.note and line.note.kind == "class" and line.note.subject not in draft.alternatives:
            draft.alternatives[line.note.subject] = []
            draft.lines[line.note.subject] = line.number
    for spelling, number in symbols.mentions.items():
        if spelling == draft.start and spelling not in draft.alternatives:
            raise LrsError(f"{source.name}:{number}: the start class {spelling} is never defined")
        if spelling not in draft.alternatives:
            draft.undefined(spelling, number)
    return draft, lines


def _lines(source: Source) -> Iterator[Line]:
    held: list[str] = []
    texts = plain_text(source.text).split("\n")[:-1]
    for number, text in enumerate(texts, 1):
        content = text.strip()
        if not held and content.startswith("#"):
            yield Line(number, text, note=read_note(content, f"{source.name}:{number}"))
        elif content.endswith("\\") and number < len(texts):
            held.append(text.rstrip())
        else:
            yield Line(number - len(held), "\n".join([*held, text]) if held else text)
            held = []


class _Symbols(dict[str, Symbol | None]):
    """What each spelling means, worked out once. The empty string means nothing."""

    def __init__(self, draft: Gathering, lines: list[Line]) -> None:
        self.draft = draft
        self.line = 0
        self.mentions: dict[str, int] = {}
        self.stand_ins: dict[str, Word | Pattern] = {}
        for line in lines:
            if line.note and line.note.kind == "class":
                draft.notes[line.note.subject] = line.note.values
            elif line.note and line.note.kind == "terminal":
                terminal = self.stand_ins[line.note.subject] = noted_terminal(line.note.values)
                if isinstance(terminal, Pattern):
                    check_pattern(terminal.regex, f"{draft.source.name}:{line.number}")

    def fault(self, cause: str) -> LrsError:
        return LrsError(f"{self.draft.source.name}:{self.line}: {cause}")

    def __missing__(self, token: str) -> Symbol | None:
        text = unicodedata.normalize("NFC", token)
        symbol: Symbol | None
        if text in ("'", '"', "]"):
            raise self.fault(f"this {text} has no partner")
        if text[0] in "'\"":
            symbol = self.stand_ins.get(text[1:-1], Word(text[1:-1])) if text[1:-1] else None
        elif text[0] in "‘’“”":
            raise self.fault(f"{text[:40]} has curly quotes; a word goes in straight ones")
        elif text in ("->", "→"):
            raise self.fault("a line holds the rules of one class, and this has a second arrow")
        else:
            self.mentions.setdefault(text, self.line)
            symbol = self.draft.name(text)
        self[token] = symbol
        return symbol


def _rule_line(number: int, text: str, content: str, symbols: _Symbols, note: dict[str, Any]) -> Line:
    head = _HEAD.match(content)
    if not head:
        raise symbols.fault(f"expected `CLASS -> ...`, and found {content[:40]!r}")
    tokens = _TOKEN.findall(content, head.end())
    comment = tokens.pop() if tokens and tokens[-1][0] == "#" else ""
    alternatives = []
    right: list[Symbol] = []
    weight = None
    for token in [*tokens, "|"]:
        if token == "|":
            alternatives.append(Alternative({tuple(right): 1.0}, weight, number, **note))
            right, weight, note = [], None, {}
        elif weight is not None:
            raise symbols.fault(f"expected | or the end of the line after a weight, and found {token[:40]}")
        elif token[0] == "[":
            if (weight := bracketed_weight(token)) is None:
                raise symbols.fault(f"{token[:40]} is not a weight, which is written like [0.25]")
        elif symbol := symbols[token]:
            right.append(symbol)
    return Line(number, text, unicodedata.normalize("NFC", head[1]), tuple(alternatives), comment)
