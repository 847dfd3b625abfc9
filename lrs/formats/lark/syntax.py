"""One alternative of a .lark file as an expression. This is the only module that touches Lark's loader."""

from __future__ import annotations

import re
import unicodedata
import warnings
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from lrs.errors import LrsError
from lrs.formats.lark.layout import NAME, TOKEN, bad_name
from lrs.formats.weights import comment_weight

PLAIN = re.compile(rf'[ \t]*+(?:(?:{NAME}|"[^"\\\n]++"i?)(?:[ \t]++|\Z))*+')
"""An alternative that is only names and simple strings, which is not worth Lark's time."""
PLAIN_ITEM = re.compile(r'"[^"]+"i?|\w+')

_WEIGHT_MARK = "\uffff"


@dataclass(frozen=True)
class Literal:
    """`"text"` or `"text"i`."""

    text: str
    any_case: bool


@dataclass(frozen=True)
class Regex:
    """`/regex/flags`, or the range `"a".."z"`."""

    source: str


@dataclass(frozen=True)
class Series:
    """One item after another."""

    items: tuple[Expression, ...]
    weight: float | None = None
    alias: str | None = None


@dataclass(frozen=True)
class Choice:
    """`(a | b)`."""

    options: tuple[Series, ...]


@dataclass(frozen=True)
class Repeat:
    """`x?`, `[x]`, `x*`, `x+` or `x ~ 2..4`."""

    item: Expression
    least: int
    most: int | None
    keeps_place: bool = False
    """In Lark's trees, None stands for an absent `[x]`."""


@dataclass(frozen=True)
class Call:
    """`template{a, b}`."""

    template: str
    arguments: tuple[Expression, ...]


Expression = str | Literal | Regex | Series | Choice | Repeat | Call


def plain_item(item: str) -> str | Literal:
    """One item of a PLAIN alternative."""
    return Literal(item[1 : item.rindex('"')], item[-1] == "i") if item[0] == '"' else item


def parse_alternative(piece: str, where: str) -> Series:
    """The expression that the text spells."""
    if PLAIN.fullmatch(piece):
        return Series(tuple(map(plain_item, PLAIN_ITEM.findall(piece))))
    try:
        return _parsed(piece)
    except LrsError as error:
        raise LrsError(f"{where}: {error}") from None


@lru_cache(maxsize=4096)
def _parsed(piece: str) -> Series:
    from lark.exceptions import GrammarError, UnexpectedInput
    from lark.load_grammar import _get_parser

    text = "x:" + TOKEN.sub(_prepared, piece) + "\n"
    try:
        [rule] = _get_parser().parse(text, "start").children
        return _series(rule.children[-1].children[0])
    except UnexpectedInput as error:
        raise LrsError(_syntax_fault(piece, text[error.pos_in_stream :].strip())) from None
    except (GrammarError, ValueError):
        raise LrsError(f"a bad escape or an empty terminal in {piece.strip()[:60]}") from None


def _prepared(token: re.Match[str]) -> str:
    """Lark drops comments, so a weight inside a group becomes a literal that marks its alternative."""
    if token.lastgroup == "name" and not re.fullmatch(rf"{NAME}|[0-9]{{1,9}}", token[0]):
        raise LrsError(bad_name(token[0]))
    if token.lastgroup == "comment":
        weight = comment_weight(token[0])
        is_alone = not token.string[token.string.rfind("\n", 0, token.start()) + 1 : token.start()].strip()
        return "" if weight is None or is_alone else f' "{_WEIGHT_MARK}{weight}"'
    return token[0]


def _syntax_fault(piece: str, rest: str) -> str:
    if re.search(r"\[\s*[0-9.]+\s*\]", piece):
        return "a weight goes in a comment at the end of its line, as in `// [0.25]`"
    if rest[:1] in ("'", "‘", "’", "“", "”"):
        return f"a word goes in straight double quotes, unlike {rest[:40]}"
    return f"unexpected {rest[:40]!r}" if rest else f"{piece.strip()[:60]!r} is unfinished"


def _series(tree: Any) -> Series:
    alias = None
    if tree.data == "alias":
        tree, alias = tree.children[0], str(tree.children[1].children[0])
    items = [_expression(child) for child in tree.children]
    if (
        items
        and isinstance(last := items[-1], Literal)
        and re.fullmatch(f"{_WEIGHT_MARK}[-+.e0-9]+", last.text)
    ):
        return Series(tuple(items[:-1]), float(last.text[1:]), alias)
    return Series(tuple(items), None, alias)


def _expression(tree: Any) -> Expression:
    first, *rest = tree.children
    match tree.data:
        case "value":
            return _expression(first)
        case "terminal" | "nonterminal":
            return str(first)
        case "literal":
            return _literal(first)
        case "range":
            ends = [end.text for end in map(_literal, tree.children) if isinstance(end, Literal)]
            if any(len(end) != 1 for end in ends):
                raise LrsError("each end of a range is one character")
            return Regex("[" + "-".join(map(re.escape, ends)) + "]")
        case "expansions":
            options = tuple(map(_series, tree.children))
            if any(option.alias for option in options):
                raise LrsError("an alias cannot stand inside brackets")
            return Choice(options)
        case "maybe":
            return Repeat(_expression(first), 0, 1, keeps_place=True)
        case "template_usage":
            return Call(str(first.children[0]), tuple(map(_expression, rest)))
    least, most = {"?": (0, 1), "*": (0, None), "+": (1, None)}.get(rest[0]) or (int(rest[1]), int(rest[-1]))
    if least < 0 or (most is not None and most < least):
        raise LrsError(f"{least}..{most} is not a range of repeats")
    return Repeat(_expression(first), least, most)


def _literal(token: Any) -> Literal | Regex:
    from lark.load_grammar import _literal_to_pattern

    if "\n" in token and (token.type == "STRING" or "x" not in token.rpartition("/")[2]):
        raise LrsError(f"this {token[0]} is not closed on its line")
    with warnings.catch_warnings(action="ignore"):
        pattern = _literal_to_pattern(token)
    pattern.value.encode()  # An escape can spell a lone surrogate, which no file could hold.
    if token.type == "STRING":
        return Literal(pattern.value, "i" in pattern.flags)
    source, flags = unicodedata.normalize("NFC", pattern.value), "".join(sorted(pattern.flags))
    return Regex(f"(?{flags}:{source}{chr(10) * ('x' in flags)})" if flags else source)


def library_text(path: str) -> str | None:
    """The text of one of the grammars that come with Lark, such as common.lark."""
    from lark.load_grammar import stdlib_loader

    try:
        return stdlib_loader(None, path)[1]
    except OSError:
        return None


def token_text(text: str) -> str:
    """A literal as tokens would have it: in NFC, with single spaces and none at either end."""
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=4096)
def suits_lark(regex: str) -> bool:
    """Whether stock Lark takes the regular expression, alone or as a part of a terminal."""
    from lark.utils import get_regexp_width

    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(regex)
            re.compile(f"(?:{regex})(?:{regex})")
            return get_regexp_width(regex)[0] > 0 and unicodedata.is_normalized("NFC", regex)
    except (re.error, ValueError, OverflowError, RecursionError, ImportError):
        return False
