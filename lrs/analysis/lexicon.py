"""Lexical analysis of one word: the classes that it belongs to, as a whole or as stem + ending."""

from __future__ import annotations

import math
import unicodedata
from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from lrs import limits
from lrs.analysis.forest import TERMINAL, Edge, Node, empty_nodes, kind_of
from lrs.errors import LrsError
from lrs.grammar import Pattern, Word
from lrs.spelling import case_share, spelling_bits

if TYPE_CHECKING:
    from collections.abc import Iterator

    from lrs.analysis.productions import Part, Production, Productions, Terminal

LITERALS_ONLY = math.inf
"""A priority that no pattern has."""
_WORDS_OF_HALF_OPEN_CLASS = 20

Edges = dict[int, list[Edge]]


class Lexicon:
    """The productions below the token, indexed by what they match."""

    def __init__(self, productions: Productions) -> None:
        self.productions = productions
        self.empty_nodes, self.empty = empty_nodes(productions)
        self.exact: dict[str, list[Production]] = {}
        self.any_case: dict[str, list[Production]] = {}
        self.patterns: list[Production] = []
        for production in productions.words:
            terminal = production.parts[0]
            if not isinstance(terminal, Word):
                self.patterns.append(production)
            elif terminal.any_case:
                self.any_case.setdefault(terminal.text.lower(), []).append(production)
            else:
                self.exact.setdefault(terminal.text, []).append(production)
        self.runs = {tuple(text.lower().split(" ")) for text in (*self.exact, *self.any_case) if " " in text}
        """The literals that may match a run of tokens, in lower case."""
        self.terminals = set(productions.terminals.values())
        parts = [part for production in self.patterns + productions.joins for part in production.parts]
        fallbacks = {part.priority for part in parts if isinstance(part, Pattern) and part.priority < 0}
        self.fallbacks = sorted(fallbacks, reverse=True)
        self._index_joins()
        self._weigh_guesses()

    def _index_joins(self) -> None:
        productions = self.productions
        self.joins: dict[str, list[Production]] = defaultdict(list)
        """By the literal that they end in, or else under the empty string."""
        below: dict[Part, list[Production]] = defaultdict(list)
        for production in productions.joins:
            self.joins[_literal(production.parts[-1])].append(production)
            below[production.left].append(production)
        self.ending_lengths = sorted(set(map(len, self.joins)))
        for production in productions.phrases if productions.joins else []:
            if len(production.parts) == 1:
                below[production.left].append(production)
        agenda = list(dict.fromkeys(part for join in productions.joins for part in join.parts))
        self.morph_classes = set(agenda)
        self.wrappers: dict[Part, list[tuple[Production, int]]] = defaultdict(list)
        """The productions of morph classes in which one part may be the whole, by that part."""
        for symbol in agenda:
            for production in below[symbol]:
                for index, part in enumerate(production.parts):
                    if productions.nullable.issuperset(
                        production.parts[:index] + production.parts[index + 1 :]
                    ):
                        self.wrappers[part].append((production, index))
                    if part not in self.morph_classes:
                        self.morph_classes.add(part)
                        agenda.append(part)

    def _weigh_guesses(self) -> None:
        productions = self.productions
        own = [p for p in productions.words + productions.joins if p.left < productions.classes]
        self.word_rules = np.array([production.weight for production in own], np.int64)
        self.word_rule_class = np.array([production.left for production in own], np.int64)
        sizes = [1 if len(production.parts) == 1 else _WORDS_OF_HALF_OPEN_CLASS for production in own]
        words = np.bincount(self.word_rule_class, sizes, productions.classes)
        self.openness = words / (words + _WORDS_OF_HALF_OPEN_CLASS)
        """How readily each class takes an unknown word: the more it lists, the nearer to 1."""


class WordAnalysis:
    """Grows one forest for all the words of a text, in which words share their stems."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.nodes = list(lexicon.empty_nodes)
        self._words: dict[tuple[str, float], dict[int, int]] = {}
        self._morphs: dict[tuple[str, float], dict[Part, int]] = {}
        self._guesses: dict[int, int] = {}

    def word(self, text: str, priority: float) -> dict[int, int]:
        """The node of each symbol that makes the token, by literals and patterns of that priority or more."""
        if (text, priority) not in self._words:
            found = self._edges(text, priority, inner=False)
            self._words[text, priority] = {left: self._node(left, text, found[left]) for left in found}
        return self._words[text, priority]

    def guesses(self) -> dict[int, int]:
        """The node by which each class that has words takes an unknown one."""
        if not self._guesses:
            rules = self.lexicon.productions.rules
            for left in np.flatnonzero(self.lexicon.openness).tolist():
                self._guesses[left] = self._node(left, "", [Edge(rules + left)])
        return self._guesses

    def _node(self, symbol: int | None, text: str, edges: list[Edge]) -> int:
        terminal = symbol is None or symbol in self.lexicon.terminals
        kind = TERMINAL if terminal else kind_of(self.lexicon.productions, symbol or 0)
        self.nodes.append(Node(kind, text, edges))
        return len(self.nodes) - 1

    def _edges(self, text: str, priority: float, inner: bool) -> Edges:
        """Inside a word, a part that is the whole text is left to `_morph_classes`, or it would recur."""
        lexicon = self.lexicon
        found: Edges = {}
        candidates = lexicon.exact.get(text, []) + lexicon.any_case.get(text.lower(), [])
        for left, (terminal,), _, weight in candidates + lexicon.patterns:
            wanted = not inner or left in lexicon.morph_classes
            if wanted and (edge := _match(terminal, text, priority, weight)):  # type: ignore[arg-type]
                found.setdefault(left, []).append(edge)
        for length in lexicon.ending_lengths if len(text) <= limits.MAX_JOINED_CHARACTERS else ():
            if length > len(text):
                break
            for left, parts, positions, weight in lexicon.joins.get(text[len(text) - length :], ()):
                if not inner or left in lexicon.morph_classes:
                    for tails in self._cuts(parts, text, priority, len(text) - inner):
                        found.setdefault(left, []).append(Edge(weight, tails, positions))
        return found

    def _cuts(self, parts: tuple[Part, ...], text: str, priority: float, longest: int) -> Iterator[list[int]]:
        """The nodes of the parts, for each way to cut the text among them."""
        if len(parts) == 1:
            if (node := self._morph(parts[0], text, priority, longest)) is not None:
                yield [node]
            return
        ending, prefix = _literal(parts[-1]), _literal(parts[0]) if len(parts) == 2 else ""
        cuts = [len(text) - len(ending)] if ending else [len(prefix)] if prefix else range(len(text) + 1)
        for cut in cuts:
            if 0 <= cut <= len(text) and not (
                0 < cut < len(text) and unicodedata.category(text[cut])[0] == "M"
            ):
                if (prefix and text[:cut] != prefix) or (ending and text[cut:] != ending):
                    continue
                if (last := self._morph(parts[-1], text[cut:], priority, longest)) is not None:
                    yield from (
                        [*rest, last] for rest in self._cuts(parts[:-1], text[:cut], priority, longest)
                    )

    def _morph(self, part: Part, text: str, priority: float, longest: int) -> int | None:
        if not text:
            return self.lexicon.empty.get(part)
        if isinstance(part, int):
            return self._morph_classes(text, priority).get(part) if len(text) <= longest else None
        edge = _match(part, text, priority, self.lexicon.productions.certain)
        return self._node(None, text, [edge]) if edge else None

    def _morph_classes(self, text: str, priority: float) -> dict[Part, int]:
        if (text, priority) in self._morphs:
            return self._morphs[text, priority]
        edges = self._edges(text, priority, inner=True)
        found: dict[Part, int] = {left: self._node(left, text, edges[left]) for left in edges}
        agenda = list(found)
        for symbol in agenda:
            for (left, parts, positions, weight), whole in self.lexicon.wrappers.get(symbol, ()):
                if left not in found:
                    found[left] = self._node(left, text, [])
                    agenda.append(left)
                tails = [found[p] if n == whole else self.lexicon.empty[p] for n, p in enumerate(parts)]
                self.nodes[found[left]].edges.append(Edge(weight, tails, positions))
        self._morphs[text, priority] = found
        return found


def spelling_chance(text: str) -> float:
    """The spelling model's probability, or 0 for a word so long that it could make the chart underflow."""
    bits = spelling_bits(text)
    return 2.0**-bits if bits < 600 else 0.0


def _literal(part: Part) -> str:
    return part.text if isinstance(part, Word) and not part.any_case else ""


def _match(terminal: Terminal, text: str, priority: float, weight: int) -> Edge | None:
    if isinstance(terminal, Pattern):
        if terminal.priority >= priority and _matches(terminal.regex, text):
            return Edge(weight, spelling=spelling_chance(text), unlisted=terminal.priority < 0)
    elif text == terminal.text:
        return Edge(weight, spelling=0.5 if terminal.any_case else 1.0)
    elif terminal.any_case and text.lower() == terminal.text.lower():
        return Edge(weight, spelling=0.5 * case_share(text, terminal.text))
    return None


@lru_cache(maxsize=1 << 12)
def _compiled(pattern: str) -> Any:
    import regex

    try:
        return regex.compile(pattern)
    except regex.error as error:
        raise LrsError(f"the pattern /{pattern}/ is not a regular expression: {error}") from None


@lru_cache(maxsize=1 << 19)
def _matches(pattern: str, text: str) -> bool:
    try:
        return bool(_compiled(pattern).fullmatch(text, timeout=limits.MAX_PATTERN_SECONDS))
    except TimeoutError:
        limit = limits.MAX_PATTERN_SECONDS
        raise LrsError(f"the pattern /{pattern}/ takes more than {limit:g} s on {text[:40]!r}") from None
