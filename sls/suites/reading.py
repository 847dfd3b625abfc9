"""A suite has an item to a line, split at spaces. A leading * marks an ungrammatical one, and # a comment."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lrs.grammar import Grammar, Word
from lrs.text.decoding import file_name, filled_lines
from lrs.trees.brackets import unescaped
from lrs.trees.spans import ANY, Bracket
from sls.errors import SlsError

_CLOSERS = {"(": ")", "[": "]"}
_PIECE = re.compile(r"([(\[]*)(.*?)([)\]]*)")


class Item(NamedTuple):
    """One line of a suite."""

    tokens: tuple[str, ...]
    line: int = 0
    grammatical: bool = True
    brackets: tuple[Bracket, ...] = ()
    """Those that its best tree must have."""


def read_suite(path: str | Path, grammar: Grammar, encoding: str | None = None) -> list[Item]:
    """The items of a file. The grammar tells a label from a word, and a bracket from a word that has one."""
    return items_of(filled_lines(path, encoding), grammar, file_name(path))


def items_of(lines: Iterable[tuple[int, str]], grammar: Grammar, name: str = "the suite") -> list[Item]:
    """The items among numbered lines."""
    notation, items = _Notation(grammar), []
    for number, line in lines:
        if (text := line.strip()) and not text.startswith("#"):
            try:
                tokens, brackets = notation.read(text.removeprefix("*"))
            except SlsError as error:
                raise SlsError(f"{name}:{number}: {error}") from None
            items.append(Item(tokens, number, not text.startswith("*"), brackets))
    if not items:
        raise SlsError(f"{name} has no item")
    return items


class _Notation:
    """`(np the owl) sleeps`, or `[the owl] sleeps`. What touches an opening bracket may be its label."""

    def __init__(self, grammar: Grammar) -> None:
        self._labels = {
            (entry.label or entry.name).casefold(): entry.label or entry.name
            for entry in grammar.classes
            if not entry.inline
        }
        self._labels |= {label: label for label in (ANY, *self._labels.values())}
        self._words = {
            symbol.text.casefold()
            for rule in grammar.rules
            for symbol in rule.right
            if isinstance(symbol, Word)
        }

    def read(self, text: str) -> tuple[tuple[str, ...], tuple[Bracket, ...]]:
        tokens: list[str] = []
        brackets: list[Bracket] = []
        unclosed: list[tuple[str, str, int]] = []
        for piece in text.split():
            since = tokens[unclosed[-1][2] :] if unclosed else []
            awaited = unclosed[-1][0] if unclosed and since.count("(") <= since.count(")") else ""
            opening, word, closing = self._cut(piece, awaited)
            unclosed += [(_CLOSERS[mark], ANY, len(tokens)) for mark in opening]
            if opening and word and not closing and (label := self._label(word, opening[-1])):
                unclosed[-1] = unclosed[-1][0], label, len(tokens)
            elif word:
                tokens.append(unescaped(word))
            for mark in closing:
                if not unclosed or unclosed[-1][0] != mark:
                    raise SlsError(f"{piece} closes no bracket; as a word, write {mark} apart")
                _, label, start = unclosed.pop()
                if start == len(tokens):
                    raise SlsError("a bracket holds no word")
                brackets.append(Bracket(label, start, len(tokens)))
        if unclosed:
            raise SlsError("a bracket is not closed")
        if not tokens:
            raise SlsError("the item has no word")
        return tuple(tokens), tuple(brackets)

    def _cut(self, piece: str, awaited: str) -> tuple[str, str, str]:
        """A word that the grammar lists is whole. So is a lone round bracket that closes none."""
        if piece == "(" or (piece != awaited and (piece == ")" or piece.casefold() in self._words)):
            return "", piece, ""
        opening, word, closing = _PIECE.fullmatch(piece).groups()  # type: ignore[union-attr]
        return opening, word, closing

    def _label(self, text: str, mark: str) -> str | None:
        """A label that is no class binds nothing. `[to bed]` begins with a word, though `to` be a class."""
        label = self._labels.get(text) or self._labels.get(text.casefold())
        is_word = text.casefold() in self._words
        if mark == "[":
            return label if label == ANY or not is_word else None
        return label or (None if is_word else ANY)
