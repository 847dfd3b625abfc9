"""Reading NLTK's .cfg and .pcfg."""

import re
import unicodedata
from functools import cache
from typing import Any

from lrs.errors import LrsError
from lrs.formats.gathering import Alternative, Gathering
from lrs.formats.nltk.lines import Line, lines_of, quoting, unescaped
from lrs.formats.notes import noted_terminal
from lrs.formats.patterns import check_pattern
from lrs.formats.weights import bracketed_weight
from lrs.grammar import Pattern, Source, Symbol, Word

_HEAD = re.compile(r"""([^\s"|\[\]]+?)\s*(?:-?->|→)""")
_OTHER_TOKENS = r"""\[[^\[\]]*\]|[^\s"'\[\]|#]++(?:'+(?!\S))?|#.*|\S"""
_START = re.compile(r"%\s*start\s+(\S+)\s*(?:#.*)?")


def read_nltk(source: Source) -> tuple[Gathering, list[Line]]:
    """The draft, and the lines that it came from."""
    draft = Gathering(source)
    lines = list(lines_of(source))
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


@cache
def _tokens(words: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile(f"{words.pattern}|{_OTHER_TOKENS}")


def _rule_line(number: int, text: str, content: str, symbols: _Symbols, note: dict[str, Any]) -> Line:
    head = _HEAD.match(content)
    if not head:
        raise symbols.fault(f"expected `CLASS -> ...`, and found {content[:40]!r}")
    body = content[head.end() :]
    words = quoting(body)
    tokens = _tokens(words).findall(body)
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
        elif symbol := symbols[unescaped(token, words)]:
            right.append(symbol)
    return Line(number, text, unicodedata.normalize("NFC", head[1]), tuple(alternatives), comment)
