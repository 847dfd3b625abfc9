"""The probability of a token under every subclass. Tokens are read as `lrs.analysis.lattice` reads them."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrs.analysis.lattice import OTHER_CASE, OTHER_CASE_INITIALLY
from lrs.analysis.mixture import GUESS
from lrs.grammar import Pattern, Word
from lrs.grammar.patterns import matches
from lrs.native.arrays import run_starts
from lrs.refined.blocks import Reals, Values
from lrs.refined.folding import Folded
from lrs.text.language import lower_case
from lrs.text.spelling import case_share, spelling_bits
from lrs.trees.brackets import treebank_spellings

Patterns = list[tuple[str, int]]
"""Regular expressions, each with its number as a terminal."""


class Emission(NamedTuple):
    """Scores of the order of 1. A probability is a score × 2 ** `log2_scale`."""

    fine: Values
    """For each subclass, label by label."""
    coarse: Reals
    """For each label."""
    log2_scale: float
    listed: bool
    """False if only a fallback pattern takes it."""


class Emissions:
    """Looks tokens up. `frequency` weighs the subclasses of a label against each other.

    With `scoring`, a token is also charged for its case and spelling, as in `lrs.analysis.mixture`.
    """

    def __init__(self, parts: Folded, frequency: Reals, scoring: bool = False) -> None:
        self._parts, self._frequency, self._scoring = parts, frequency, scoring
        self._first = run_starts(parts.sizes)
        self._position = self._first[parts.label_of] + parts.subclass_of
        self._label_frequency = np.add.reduceat(frequency, self._first[:-1])
        self._words: dict[str, int] = {}
        levels: dict[int, Patterns] = {0: []}
        for (terminal,), number in parts.terminals.items():
            if isinstance(terminal, Pattern):
                levels.setdefault(min(terminal.priority, 0), []).append((terminal.regex, number))
            elif isinstance(terminal, Word):
                self._words[terminal.text] = number
        self._patterns, *self._fallbacks = (levels[level] for level in sorted(levels, reverse=True))
        self.of = lru_cache(maxsize=1 << 14)(self._of)

    def _of(self, text: str, initial: bool, language: str | None = None) -> Emission | None:
        """As written; or else in lower case and by fallbacks. A class takes the first reading that it has."""
        found: dict[int, float] = {}
        recased = OTHER_CASE_INITIALLY if initial else OTHER_CASE

        def add(spelled: str, patterns: Patterns) -> bool:
            writing = (1 - GUESS) * (1 - recased if spelled == text else recased * case_share(text, spelled))
            more = self._classes(spelled, patterns, writing if self._scoring else 1.0)
            found.update(more | found)
            return bool(more)

        listed = add(text, self._patterns)
        if not listed:
            lower = lower_case(language)(text)
            lowered = [] if text == lower else [lower[0] + text[1:], lower]
            listed = sum(add(spelled, self._patterns if initial else []) for spelled in lowered) > 0
            bracket = not listed and sum(add(other, []) for other in treebank_spellings(text)) > 0
            spellings = [text, *lowered[1:]] if initial and not found else [text]
            for patterns in () if bracket else self._fallbacks:
                if sum(add(spelled, patterns) for spelled in spellings):
                    break
            listed = listed or bracket
        via, user, share = self._parts.users.rows(np.fromiter(found, np.int64))
        scores = np.bincount(self._position[user], np.array([*found.values()])[via] * share, self._first[-1])
        joint = np.add.reduceat(scores * self._frequency, self._first[:-1])
        usual = 4 * math.fsum(joint) / math.fsum(self._label_frequency)
        if not usual > 0:
            return None
        coarse = joint / self._label_frequency / usual
        return Emission((scores / usual).astype(np.float32), coarse, math.log2(usual), listed)

    def _classes(self, text: str, patterns: Patterns, writing: float) -> dict[int, float]:
        """The classes that list the text or have such a pattern for it, each with its probability."""
        spelling = 2 ** -min(spelling_bits(text), 600) if self._scoring else 1.0
        terminals = [(number, spelling) for regex, number in patterns if matches(regex, text)]
        terminals += [(self._words[text], 1.0)] if text in self._words else []
        emitters, found = self._parts.emitters, dict[int, float]()
        for terminal, chance in terminals:
            entries = slice(*emitters.first[terminal : terminal + 2])
            for emitter, p in zip(
                emitters.columns[entries].tolist(), emitters.values[entries].tolist(), strict=True
            ):
                found[emitter] = found.get(emitter, 0.0) + p * chance * writing
        return found
