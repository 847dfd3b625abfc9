"""Lexical analysis of one word: the classes that it belongs to, as a whole or as stem + ending."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import numpy as np

from lrs import limits
from lrs.analysis.forest import Edge, Growth
from lrs.analysis.lexicon import Index, Lexicon, literal
from lrs.analysis.productions import Part, Terminal
from lrs.errors import LrsError
from lrs.grammar import Pattern
from lrs.grammar.patterns import matching
from lrs.text.language import caseless
from lrs.text.spelling import case_share, spelling_bits

LITERALS_ONLY = math.inf
"""A priority that no pattern has."""
_SYMBOL = itemgetter(0)

Found = dict[Any, int]
"""The key of the node of each symbol over one text."""


class WordAnalysis:
    """Grows one forest for all the words of a text, in which words share their stems."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.growth = Growth(lexicon.productions)
        self._words: dict[float, dict[str, int]] = defaultdict(dict)
        self._morphs: dict[float, dict[str, Found]] = defaultdict(dict)
        self._terminals: dict[tuple[Terminal, str], int | None] = {}
        self._token, self._cuts_tried = "", 0

    def word(self, text: str, priority: float) -> int:
        """The forest's string for the whole token, by literals and patterns of that priority or more; or 0.

        A mere stem is no word: that the grammar has "rat-e" does not make "rat" known.
        """
        known = self._words[priority]
        if (string := known.get(text)) is None:
            self._token, self._cuts_tried = text, 0
            edges = self._made(self.lexicon.whole, text, priority, len(text))
            is_word = edges and not self.lexicon.bound.issuperset(map(_SYMBOL, edges))
            string = known[text] = self.growth.add(text, edges) if is_word else 0
        return string

    def guesses(self) -> int:
        """A new string, by which the classes that have words take an unknown one."""
        rules, lefts = self.lexicon.productions.rules, np.flatnonzero(self.lexicon.openness).tolist()
        return self.growth.add("", [(left, rules + left, None, (), ()) for left in lefts])

    def _made(self, index: Index, text: str, priority: float, longest: int) -> list[Edge]:
        """By one production, in which no class is longer than `longest`."""
        edges = [*index.exact.get(text, ())]
        if index.any_case:
            edges += index.any_case.get(caseless(text), ())
        for least, patterns, made in index.tiers:
            if least < priority:
                break
            for pattern in matching(patterns, text):
                edges += made[pattern]
        if len(text) > limits.MAX_JOINED_CHARACTERS:
            return edges
        for length in index.ending_lengths.get(text[-1:], ()):
            joins = index.endings.get(text[-length:]) if length < len(text) else None
            if joins and (stems := self._classes(text[:-length], priority)) and _may_cut(text, -length):
                for stem, node in stems.items():
                    for left, parts, positions, weight in joins.get(stem, ()):
                        ending: Any = self._morph(parts[1], text[-length:], priority, longest)
                        edges.append((left, weight, None, (node, ending), positions))
        for left, parts, positions, weight in index.other_joins:
            for tails in self._cuts(parts, text, priority, longest):
                edges.append((left, weight, None, tails, positions))
        return edges

    def _cuts(self, parts: tuple[Part, ...], text: str, priority: float, longest: int) -> Iterator[list[int]]:
        """The nodes of the parts, for each way to cut the text among them."""
        prefix, ending = literal(parts[0]), literal(parts[-1])
        if not (text.startswith(prefix) and text.endswith(ending)):
            return
        if len(parts) == 1:
            if (node := self._morph(parts[0], text, priority, longest)) is not None:
                yield [node]
            return
        only = len(text) - len(ending) if ending else len(prefix) if prefix and len(parts) == 2 else None
        for cut in range(len(text) + 1) if only is None else [only]:
            self._cuts_tried += 1
            if self._cuts_tried > limits.MAX_WORD_CUTS:
                limit = limits.MAX_WORD_CUTS
                raise LrsError(f"the rules with _JOIN cut {self._token!r} in more than {limit:,} ways")
            if cut in (0, len(text)) or _may_cut(text, cut):
                last = self._morph(parts[-1], text[cut:], priority, longest)
                for rest in self._cuts(parts[:-1], text[:cut], priority, longest) if last is not None else ():
                    yield [*rest, last]  # type: ignore[list-item]

    def _morph(self, part: Part, text: str, priority: float, longest: int) -> int | None:
        if not text:
            return part if isinstance(part, int) and part in self.growth.empty else None
        if isinstance(part, int):
            return self._classes(text, priority).get(part) if len(text) <= longest else None
        if isinstance(part, Pattern) and part.priority < priority:
            return None
        if (part, text) not in self._terminals:
            self._terminals[part, text], growth = None, self.growth
            if matches(part, text):
                edge = growth.morph, self.lexicon.productions.certain, part, (), ()
                self._terminals[part, text] = growth.add(text, [edge]) * growth.width + growth.morph
        return self._terminals[part, text]

    def _classes(self, text: str, priority: float) -> Found:
        """The morph classes over a part of a word. Those that wrap another come last, or they would recur."""
        lexicon = self.lexicon
        if lexicon.inner.only_lists and text not in lexicon.inner.exact:
            return {}
        known = self._morphs[priority if lexicon.morph_patterns else 0]
        if (found := known.get(text)) is None:
            edges, found = self._made(lexicon.inner, text, priority, len(text) - 1), {}
            if edges:
                first = self.growth.add(text, edges) * self.growth.width
                for symbol in map(_SYMBOL, edges):  # The list grows meanwhile.
                    if symbol not in found:
                        found[symbol] = first + symbol
                        for (left, parts, positions, weight), whole in lexicon.wrappers.get(symbol, ()):
                            tails: Any = (*parts[:whole], first + symbol, *parts[whole + 1 :])
                            edges.append((left, weight, None, tails, positions))
            known[text] = found
        return found


def match_chance(terminal: Terminal, text: str) -> float:
    """What the scoring distribution charges for the letters that a terminal matched."""
    if isinstance(terminal, Pattern):
        return spelling_chance(text)
    if not terminal.any_case:
        return 1.0
    return 0.5 if text == terminal.text else 0.5 * case_share(text, terminal.text)


def spelling_chance(text: str) -> float:
    """The spelling model's probability, or 0 for a word so long that it could make the chart underflow."""
    bits = spelling_bits(text)
    return 2.0**-bits if bits < 600 else 0.0


def _may_cut(text: str, cut: int) -> bool:
    """Not before a combining mark."""
    return unicodedata.category(text[cut])[0] != "M"


def matches(terminal: Terminal, text: str) -> bool:
    """Whether the terminal makes that very text."""
    if isinstance(terminal, Pattern):
        return bool(matching((terminal.regex,), text))
    return caseless(text) == caseless(terminal.text) if terminal.any_case else text == terminal.text
