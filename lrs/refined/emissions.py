"""The probability of a token under every subclass. Tokens are read as `lrs.analysis.lattice` reads them."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrs.brackets import escaped, unescaped
from lrs.grammar import Pattern, Word
from lrs.patterns import matches
from lrs.refined.blocks import Reals, Values, offsets
from lrs.refined.folding import Folded
from lrs.spelling import spelling_bits

Patterns = list[tuple[str, int]]
"""Regular expressions, each with its number as a terminal."""


class Emission(NamedTuple):
    """Scores of the order of 1. A probability is a score × 2 ** `log2_scale`."""

    fine: Values
    """For each subclass, label by label."""
    coarse: Reals
    """For each label."""
    log2_scale: float
    listed_as: str | None
    """The spelling under which the grammar has it. None if only a fallback pattern takes it."""


class Emissions:
    """Looks tokens up. `frequency` weighs the subclasses of a label against each other."""

    def __init__(self, parts: Folded, frequency: Reals) -> None:
        self._parts, self._frequency = parts, frequency
        self._first = offsets(parts.sizes)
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

    def _of(self, text: str, initial: bool) -> Emission | None:
        """As written; or else in lower case and by fallbacks. A class takes the first reading that it has."""
        found: dict[int, float] = {}
        listed_as = text if self._add(found, text, self._patterns) else None
        if not found:
            lowered = [] if text == text.lower() else [text[0].lower() + text[1:], text.lower()]
            for spelled in dict.fromkeys([*lowered, unescaped(text), escaped(text)]):
                if self._add(found, spelled, self._patterns if initial else []):
                    listed_as = listed_as or spelled
            spellings = [text, *lowered[1:]] if initial and not found else [text]
            for patterns in self._fallbacks if listed_as in (None, *lowered) else ():
                if sum(self._add(found, spelled, patterns) for spelled in spellings):
                    break
        via, user, share = self._parts.users.rows(np.fromiter(found, np.int64))
        scores = np.bincount(self._position[user], np.array([*found.values()])[via] * share, self._first[-1])
        joint = np.add.reduceat(scores * self._frequency, self._first[:-1])
        usual = 4 * math.fsum(joint) / math.fsum(self._label_frequency)
        if not usual > 0:
            return None
        coarse = joint / self._label_frequency / usual
        return Emission((scores / usual).astype(np.float32), coarse, math.log2(usual), listed_as)

    def _add(self, found: dict[int, float], text: str, patterns: Patterns) -> bool:
        """Add the classes that list the text or have such a pattern for it, and say whether there are any."""
        terminals = [
            (n, 2 ** -min(spelling_bits(text), 600)) for regex, n in patterns if matches(regex, text)
        ]
        terminals += [(self._words[text], 1.0)] if text in self._words else []
        emitters, more = self._parts.emitters, dict[int, float]()
        for terminal, chance in terminals:
            entries = slice(*emitters.first[terminal : terminal + 2])
            for emitter, p in zip(
                emitters.columns[entries].tolist(), emitters.values[entries].tolist(), strict=True
            ):
                more[emitter] = more.get(emitter, 0.0) + p * chance
        found.update(more | found)
        return bool(more)
