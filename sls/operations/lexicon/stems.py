"""Where a grammar files stems by paradigm, a new word goes in as a stem, and brings its other forms with
it."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from lrs.grammar import JOIN, Word
from sls.loop.evidence import Evidence

Uses = Mapping[tuple[str, str], float]
"""By word and class."""


class Slot(NamedTuple):
    """One form of a paradigm: the stem with this ending is a word of this class."""

    name: str
    ending: str


class Stem(NamedTuple):
    """A stem, with the uses of words that it accounts for."""

    paradigm: str
    text: str
    forms: list[tuple[str, str]]


class Paradigms:
    """The stem classes that take endings, as the grammar has them."""

    def __init__(self, evidence: Evidence, is_listed: Callable[[str], bool]) -> None:
        self._is_listed = is_listed
        uses: dict[str, dict[Slot, float]] = defaultdict(dict)
        for rule in evidence.grammar.rules:
            match rule.right:
                case (str(stem),) if stem in evidence.morphs and rule.left not in evidence.morphs:
                    uses[stem][Slot(rule.left, "")] = evidence.count[rule.number] + 1
                case (str(stem), join, Word(ending)) if join is JOIN:
                    uses[stem][Slot(rule.left, ending)] = evidence.count[rule.number] + 1
        self.slots: dict[str, dict[Slot, float]] = {}
        """The share of each form in its paradigm's uses."""
        self._finals: dict[str, Counter[str]] = {}
        for name, own in uses.items():
            stems = [r.right[0].text for r in evidence.grammar.rules_of[name] if isinstance(r.right[0], Word)]
            if stems and any(slot.ending for slot in own) and name not in evidence.protect:
                self.slots[name] = {slot: count / sum(own.values()) for slot, count in own.items()}
                self._finals[name] = Counter(stem[-1] for stem in stems)

    def stems(self, word: str, name: str, uses: Uses) -> Iterator[Stem]:
        """The ways to file a word of a class, the likeliest first, given all the uses that are to be
        listed."""
        found = []
        for paradigm, slots in self.slots.items():
            for own, ending in slots:
                stem = word.removesuffix(ending)
                if own != name or len(stem) + len(ending) != len(word) or len(stem) < 2:
                    continue
                if any(self._is_listed(stem + slot.ending) for slot in slots):
                    continue  # A listed word keeps its classes.
                shown = {(stem + slot.ending, slot.name): share for slot, share in slots.items()}
                forms = [form for form in shown if form in uses]
                # A form that is left out must be listed by itself. Few stems end as this one does, or many.
                bits = sum(
                    _ENTRY_BITS + min(uses[form], _MOST_USES) * math.log2(shown[form]) for form in forms
                )
                found.append(
                    (
                        round(bits + math.log2(self._finals[paradigm][stem[-1]] + 0.01), 6),
                        paradigm,
                        stem,
                        forms,
                    )
                )
        return (Stem(*entry[1:]) for entry in sorted(found, reverse=True))


_ENTRY_BITS = 20.0
_MOST_USES = 3.0
"""A word's own taste for one form soon says more than its paradigm does."""
