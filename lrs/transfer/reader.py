"""Reading a `.transfer` file. docs/translation.md specifies the format."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import lark

from lrs.errors import LrsError
from lrs.formats import read_grammar
from lrs.formats.line_ends import plain_text
from lrs.grammar import JOIN, Grammar, Pattern, Symbol, Word
from lrs.limits import MAX_GRAMMAR_NESTING
from lrs.text.decoding import read_lines
from lrs.transfer.groups import SILENT, Group, Open, Shape, TransferRule, groups_of
from lrs.transfer.language import Language
from lrs.transfer.orthography import Orthography

_SYNTAX = r"""
start: _BREAK? ((entry | directive) _BREAK)*
entry: NAME ":" (group | WORD) (_OR (group | WORD))*
directive: DIRECTIVE (NAME | WORD)*
group: NAME "(" (group | place | WORD | JOIN | PATTERN)* ")"
place: NAME SUPERSCRIPT?

NAME: /[\w*$][\w*$.-]*/
DIRECTIVE: /%\w+/
WORD: /"(\\.|[^"\\\n])*"/
SUPERSCRIPT: /\^[0-9]{1,4}/
JOIN: "+"
PATTERN: "/*/"
_OR.2: /(\n[ \t]*(\/\/[^\n]*(?=\n))?)*\|/  // The lookahead keeps a bar inside a comment from counting.
_BREAK: /(\n[ \t]*(\/\/[^\n]*)?)+/
%ignore /[ \t]+/
%ignore /\/\/[^\n]*/
"""
_DIRECTIVES = {
    "%grammar": ("WORD",),
    "%word": ("NAME", "WORD"),
    "%spell": ("WORD", "WORD"),
    "%read": ("WORD", "WORD"),
}


def read_language(path: str | Path, encoding: str | None = None) -> Language:
    """The language of a transfer file. Its grammar is the `.lark` beside it, or the one in `%grammar`."""
    path = Path(path)
    lines = _statements("".join(read_lines(path, encoding)), str(path))
    named = [_text(line.children[1]) for line in lines if line.children[0] == "%grammar"]
    grammar = read_grammar(path.parent / named[0] if named else path.with_suffix(".lark"), None, encoding)
    return _language(lines, grammar, path.stem, str(path))


def language_from_text(text: str, grammar: Grammar, name: str = "language") -> Language:
    """The language that the text of a transfer file makes of a grammar."""
    return _language(_statements(text, name), grammar, name, name)


@cache
def _parser() -> lark.Lark:
    import lark

    return lark.Lark(_SYNTAX, parser="lalr")


def _statements(text: str, file: str) -> list[Any]:
    import lark

    text = unicodedata.normalize("NFC", plain_text(text))
    try:
        lines: list[Any] = _parser().parse(text).children
    except lark.UnexpectedInput as error:
        rest = text[error.pos_in_stream :].partition("\n")[0][:30]
        raise LrsError(f"{file}:{error.line}: unexpected {repr(rest) if rest else 'end of line'}") from None
    for line in lines:
        head, *arguments = line.children
        if line.data == "directive" and tuple(token.type for token in arguments) != _DIRECTIVES.get(head):
            usage = " ".join([head, *_DIRECTIVES.get(head, ())]).replace("WORD", '"text"')
            cause = f"expected {usage}" if head in _DIRECTIVES else f"unknown directive {head}"
            raise LrsError(f"{file}:{head.line}: {cause}")
    if again := [line.children[0] for line in lines if line.children[0] == "%grammar"][1:]:
        raise LrsError(f"{file}:{again[0].line}: a language has one %grammar, and this is a second")
    return lines


def _language(lines: list[Any], grammar: Grammar, name: str, file: str) -> Language:
    alone: dict[str, list[Group]] = {}
    for rule in grammar.rules:
        if len(rule.right) == 1 and isinstance(rule.right[0], Word):
            alone.setdefault(rule.right[0].text, []).append(Group(rule, ()))
    named: list[TransferRule] = []
    loose, reading, writing = [], [], []
    for line in lines:
        head, *items = line.children
        number = head.line
        try:
            if line.data == "entry":
                for item in items:
                    number = getattr(item, "children", [item])[0].line
                    named += [TransferRule(str(head), group) for group in _groups(head, item, grammar, alone)]
            elif head == "%word":
                loose.append((str(items[0]), _text(items[1])))
            elif head != "%grammar":
                first, second = (tuple(_text(item).split()) for item in items)
                if not (first and second):
                    raise LrsError(f"{head} needs a word on each side")
                written, meant = (second, first) if head == "%spell" else (first, second)
                reading.append((tuple(map(str.lower, written)), meant))
                writing += [(tuple(map(str.lower, meant)), written)] if head == "%spell" else []
        except LrsError as error:
            raise LrsError(f"{file}:{number}: {error}") from None
    if not named:
        raise LrsError(f"{file}: it names no rules")
    orthography = Orthography(tuple(reading), tuple(writing))
    return Language(name, grammar, tuple(dict.fromkeys(named)), tuple(loose), orthography)


def _groups(name: str, item: Any, grammar: Grammar, alone: dict[str, list[Group]]) -> list[Group]:
    if isinstance(item, str):
        superscripts, groups, cause = [], alone.get(_text(item), []), f"no rule has just the word {item}"
    else:
        places = list(item.find_data("place"))
        superscripts = sorted(int(token[1:]) for place in places for token in place.children[1:])
        if superscripts and superscripts != list(range(1, len(places) + 1)):
            raise LrsError(
                f"the superscripts must be 1 to {len(places)}, one on each place, or else left out"
            )
        superscripts = list(range(len(places)))
        groups = groups_of(_shape(item, count(1), 0), grammar)
        cause = f"no rules of the grammar fit this group of {item.children[0]}"
    if name == SILENT and len(superscripts) != 1:
        raise LrsError(f"a group named {SILENT} must have one open place")
    if not groups:
        raise LrsError(cause)
    return groups


def _shape(item: Any, positions: Iterator[int], depth: int) -> Shape:
    if depth > MAX_GRAMMAR_NESTING:
        raise LrsError(f"groups nest at most {MAX_GRAMMAR_NESTING} deep")
    parts: list[Shape | Open | Symbol] = []
    for part in item.children[1:]:
        if isinstance(part, str):
            parts.append(JOIN if part == "+" else Pattern("") if part == "/*/" else Word(_text(part)))
        elif part.data == "group":
            parts.append(_shape(part, positions, depth + 1))
        else:
            label, *superscript = part.children
            parts.append(Open(str(label), int(superscript[0][1:]) if superscript else next(positions)))
    return Shape(str(item.children[0]), tuple(parts))


def _text(quoted: str) -> str:
    return re.sub(r"\\(.)", r"\1", quoted[1:-1])
