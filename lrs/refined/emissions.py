"""The probability of a token under every subclass. Tokens are read as `lrs.analysis.lattice` reads them."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrs.analysis.lattice import OTHER_CASE, OTHER_CASE_INITIALLY
from lrs.analysis.mixture import GUESS
from lrs.grammar import Pattern, Word
from lrs.grammar.patterns import matching
from lrs.native.arrays import Integers, run_starts
from lrs.native.compiling import allocating
from lrs.refined.blocks import Reals, Values
from lrs.refined.folding import Folded
from lrs.text.language import lower_case
from lrs.text.spelling import case_share, spelling_bits
from lrs.trees.brackets import treebank_spellings

Patterns = dict[str, list[int]]
"""Regular expressions, each with its numbers as a terminal."""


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
        self._user_positions = (self._first[parts.label_of] + parts.subclass_of)[parts.users.columns]
        self._words: dict[str, int] = {}
        levels: dict[int, Patterns] = {0: {}}
        for (terminal,), number in parts.terminals.items():
            if isinstance(terminal, Pattern):
                levels.setdefault(min(terminal.priority, 0), {}).setdefault(terminal.regex, []).append(number)
            elif isinstance(terminal, Word):
                self._words[terminal.text] = number
        self._patterns, *fallbacks = (levels[level] for level in sorted(levels, reverse=True))
        self._fallbacks = [(tuple(patterns), patterns) for patterns in fallbacks]
        self.of = lru_cache(maxsize=1 << 14)(self._of)

    def for_scoring(self) -> "Emissions":
        """The same, with `scoring`."""
        return Emissions(self._parts, self._frequency, scoring=True)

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
            listed = sum(add(spelled, self._patterns if initial else {}) for spelled in lowered) > 0
            bracket = not listed and sum(add(other, {}) for other in treebank_spellings(text)) > 0
            spellings = [text, *lowered[1:]] if initial and not found else [text]
            for regexes, patterns in () if bracket else self._fallbacks:
                if sum(add(spelled, patterns) for spelled in spellings if matching(regexes, spelled)):
                    break
            listed = listed or bracket
        users, classes, chances = self._parts.users, np.array([*found], np.int64), np.array([*found.values()])
        fine, coarse, usual = _scores(
            (users.first, self._user_positions, users.values), classes, chances, self._frequency, self._first
        )
        return Emission(fine, coarse, math.log2(usual), listed) if usual > 0 else None

    def _classes(self, text: str, patterns: Patterns, writing: float) -> dict[int, float]:
        """The classes that list the text or have such a pattern for it, each with its probability."""
        spelling = 2 ** -min(spelling_bits(text), 600) if self._scoring else 1.0
        matched = matching(tuple(patterns), text) if patterns else ()
        terminals = [(number, spelling) for regex in matched for number in patterns[regex]]
        terminals += [(self._words[text], 1.0)] if text in self._words else []
        emitters, found = self._parts.emitters, dict[int, float]()
        for terminal, chance in terminals:
            entries = slice(*emitters.first[terminal : terminal + 2])
            for emitter, p in zip(
                emitters.columns[entries].tolist(), emitters.values[entries].tolist(), strict=True
            ):
                found[emitter] = found.get(emitter, 0.0) + p * chance * writing
        return found


@allocating
def _scores(
    users: tuple[Integers, Integers, Reals],
    classes: Integers,
    chances: Reals,
    frequency: Reals,
    first: Integers,
) -> tuple[Values, Reals, float]:
    """Hand each class's chance to the subclasses that use it. Returns `fine`, `coarse` and their scale."""
    starts, positions, shares = users
    scores = np.zeros(len(frequency))
    for index, name in enumerate(classes):
        for entry in range(starts[name], starts[name + 1]):
            scores[positions[entry]] += chances[index] * shares[entry]
    fine, coarse = np.empty(len(scores), np.float32), np.empty(len(first) - 1)
    usual = whole = 0.0
    for label in range(len(coarse)):
        joint = uses = 0.0
        for subclass in range(first[label], first[label + 1]):
            joint += scores[subclass] * frequency[subclass]
            uses += frequency[subclass]
        coarse[label], usual, whole = joint / uses, usual + 4 * joint, whole + uses
    usual /= whole
    for subclass in range(len(fine)):
        fine[subclass] = scores[subclass] / usual
    for label in range(len(coarse)):
        coarse[label] /= usual
    return fine, coarse, usual
