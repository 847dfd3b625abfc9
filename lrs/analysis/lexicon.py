"""The productions below the token, indexed by what they match."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from lrs.analysis.forest import Edge
from lrs.analysis.productions import Part, Production, Productions
from lrs.grammar import Pattern, Word
from lrs.grammar.patterns import matching
from lrs.text.language import caseless
from lrs.text.tokens import clitics_apart

_WORDS_OF_HALF_OPEN_CLASS = 20
_MOST_OPEN_CLASSES = 500


class Tier(NamedTuple):
    """The patterns of one priority."""

    priority: int
    patterns: tuple[str, ...]
    edges: dict[str, list[Edge]]


class Index:
    """Finds the productions that may make a text, without trying them all."""

    def __init__(self, words: list[Production], joins: list[Production], nullable: set[Part]) -> None:
        self.exact: dict[str, list[Edge]] = {}
        self.any_case: dict[str, list[Edge]] = {}
        patterns: dict[int, dict[str, list[Edge]]] = defaultdict(dict)
        for left, parts, _, weight in words:
            terminal: Any = parts[0]
            if type(terminal) is Pattern:
                found = patterns[terminal.priority].setdefault(terminal.regex, [])
            elif terminal.any_case:
                found = self.any_case.setdefault(caseless(terminal.text), [])
            else:
                found, terminal = self.exact.setdefault(terminal.text, []), None
            found.append((left, weight, terminal, (), ()))
        self.tiers = [Tier(key, tuple(tier), tier) for key, tier in sorted(patterns.items(), reverse=True)]
        self.endings: dict[str, dict[Part, list[Production]]] = {}
        """The commonest joins, a stem class and a literal ending, by the ending and then the class."""
        self.other_joins: list[Production] = []
        for join in joins:
            stem, ending = join.parts[0], literal(join.parts[-1])
            if len(join.parts) == 2 and ending and isinstance(stem, int) and stem not in nullable:
                self.endings.setdefault(ending, {}).setdefault(stem, []).append(join)
            else:
                self.other_joins.append(join)
        self.ending_lengths: dict[str, list[int]] = {}
        """By the last letter."""
        for last, length in sorted({(ending[-1], len(ending)) for ending in self.endings}):
            self.ending_lengths.setdefault(last, []).append(length)
        self.only_lists = not (self.any_case or self.tiers or joins)
        """Nothing is made but what is in `exact`."""


class Lexicon:
    """What makes `whole` tokens, and what makes the `inner` morphs of joined ones."""

    def __init__(self, productions: Productions) -> None:
        self.productions = productions
        words, joins = productions.words, productions.joins
        self.wrappers: dict[Part, list[tuple[Production, int]]] = defaultdict(list)
        """The productions of morph classes in which one part may be the whole, by that part."""
        morphs = self._follow_morphs()
        self.bound = self._bound(morphs)
        """The classes that occur only inside words."""
        self.whole = Index(words, joins, productions.nullable)
        inner_words = [word for word in words if word.left in morphs] if morphs else []
        self.inner = Index(inner_words, [join for join in joins if join.left in morphs], productions.nullable)
        literals = (*self.whole.exact, *self.whole.any_case)
        self.runs = {tuple(caseless(text).split(" ")) for text in literals if " " in text}
        """The literals that may match a run of tokens, in lower case."""
        self.contractions = {
            text: tokens
            for text in literals
            if ("'" in text or "’" in text or "annot" in text)
            and len(tokens := clitics_apart(text)) > text.count(" ") + 1
        }
        """The literals that prose cuts up, such as "don't", with their tokens."""
        joined = [part.priority for part in morphs if isinstance(part, Pattern)]
        self.morph_patterns = bool(joined or self.inner.tiers)
        priorities = {*joined, *(tier.priority for tier in self.whole.tiers)}
        self.fallbacks = sorted((priority for priority in priorities if priority < 0), reverse=True)
        self.found_words = frozenset[str]().union(*productions.found.values())
        self._found_stems = frozenset[str]().union(
            *(productions.found.get(n, ()) for n in morphs if type(n) is int)
        )
        self._weigh_guesses()

    def was_found(self, text: str) -> bool:
        """Whether it is the loop that listed this word, or its stem."""
        for length in self.whole.ending_lengths.get(text[-1:], ()) if self._found_stems else ():
            if text[:-length] in self._found_stems and text[-length:] in self.whole.endings:
                return True
        return text in self.found_words

    def levels(self, spellings: list[str]) -> Iterator[int]:
        """The priorities of the fallbacks that may match one of the spellings, the highest first."""
        if self.morph_patterns:
            yield from self.fallbacks
            return
        first, last = spellings[0], spellings[-1]
        for priority, patterns, _ in self.whole.tiers:
            if priority < 0 and (matching(patterns, first) or (last != first and matching(patterns, last))):
                yield priority

    def _follow_morphs(self) -> set[Part]:
        """All that joins are made of, through joins and unary rules."""
        productions = self.productions
        below: dict[Part, list[Production]] = defaultdict(list)
        unary = [phrase for phrase in productions.phrases if len(phrase.parts) == 1]
        for production in productions.joins + unary if productions.joins else []:
            below[production.left].append(production)
        agenda = list(dict.fromkeys(part for join in productions.joins for part in join.parts))
        morphs = set(agenda)
        for symbol in agenda:
            for production in below[symbol]:
                parts = production.parts
                for index, part in enumerate(parts):
                    if productions.nullable.issuperset(parts[:index] + parts[index + 1 :]):
                        self.wrappers[part].append((production, index))
                    if part not in morphs:
                        morphs.add(part)
                        agenda.append(part)
        return morphs

    def _bound(self, morphs: set[Part]) -> set[Part]:
        bound = morphs - {self.productions.start}
        while bound:
            used = {
                part for left, parts, _, _ in self.productions.phrases if left not in bound for part in parts
            }
            if bound.isdisjoint(used):
                break
            bound -= used
        return bound

    def _weigh_guesses(self) -> None:
        productions = self.productions
        classes = productions.classes
        own = [
            production for production in productions.words + productions.joins if production.left < classes
        ]
        self.word_rules = np.array([production.weight for production in own], np.int64)
        self.word_rule_class = np.array([production.left for production in own], np.int64)
        sizes = [1 if len(production.parts) == 1 else _WORDS_OF_HALF_OPEN_CLASS for production in own]
        words = np.bincount(self.word_rule_class, sizes, classes)
        words[np.argsort(-words, kind="stable")[_MOST_OPEN_CLASSES:]] = 0
        self.openness = words / (words + _WORDS_OF_HALF_OPEN_CLASS)
        """How readily each class takes an unknown word: the more it lists, the nearer to 1."""


def literal(part: Part) -> str:
    """The one text that the part matches, if it is such a terminal."""
    return part.text if isinstance(part, Word) and not part.any_case else ""
