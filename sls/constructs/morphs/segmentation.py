"""A word list analysed into morphs: the construct-builder's inventory under concatenation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import lgamma, log
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lrs.native.arrays import Floats, Integers, runs
from sls.constructs.builder import Joint, Pairs
from sls.constructs.morphs.kernels import Model, Spelling, analyse, spelled_bits, spelling_of
from sls.constructs.morphs.letters import LONGEST, Letters, string_at
from sls.loop.description import adaptive_bits

PREFIX, STEM, SUFFIX, EDGE = range(4)
ROLES = ("prefix", "stem", "suffix")
_FOLLOWS = np.array([[1, 1, 0, 0], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 0, 0]], bool)
"""Role × role: a word is (prefix* stem suffix*)+."""
MOST_CLASSES = 64
"""A construct's number is its string's times this, plus its class."""
_CONCENTRATIONS = [2.0**power for power in range(-1, 20)]
_DISCOUNTS = [0.01, *(tenth / 10 for tenth in range(1, 10))]


class Tokens(NamedTuple):
    """Every morph of every word, in order."""

    begins: Integers
    ends: Integers
    kinds: Integers
    """Their classes."""
    constructs: Integers
    """Below `MOST_CLASSES` for a string that occurs nowhere else."""
    opens: NDArray[np.bool_]
    """Whether it starts its word."""
    closes: NDArray[np.bool_]


class Entries(NamedTuple):
    """The lexicon: each construct once, with one place where it is spelled. The recurrent ones are sorted."""

    constructs: Integers
    uses: Integers
    begins: Integers
    ends: Integers
    roles: Integers


class Habits(NamedTuple):
    """How each class chooses its morphs (see `Model`), and what all those choices cost."""

    repeat: Floats
    discount: Floats
    novelty: Floats
    bits: float


@dataclass(frozen=True, eq=False)
class Segmentation:
    """Words, cut into morphs that have classes."""

    letters: Letters
    alphabet: tuple[str, ...]
    """What each unit is called."""
    classes: NDArray[np.int8]
    """At each position, the class of the morph that starts there, or -1."""
    roles: tuple[int, ...]
    """For each class, whether it holds prefixes, stems or suffixes."""
    realisation_bits: float = 0.0
    """Where the units are morphophonemes, the cost of saying which phoneme represents each."""
    settled: bool = False
    """Whether the cuts are to stay as they are."""
    validation_bits = 0.0
    """No words are set aside: the code predicts each morph before it is counted, and so cannot overfit."""

    @cached_property
    def tokens(self) -> Tokens:
        begins = np.flatnonzero(self.classes >= 0)
        ends = np.append(begins, len(self.classes))[1:]
        kinds = self.classes[begins].astype(np.int64)
        edge = np.zeros(len(self.classes) + 1, bool)
        edge[self.letters.starts] = True
        constructs = string_at(self.letters, ends, ends - begins) * MOST_CLASSES + kinds
        return Tokens(begins, ends, kinds, constructs, edge[begins], edge[ends])

    @cached_property
    def entries(self) -> Entries:
        tokens = self.tokens
        alone = tokens.constructs < MOST_CLASSES
        constructs, uses = np.unique(tokens.constructs[~alone], return_counts=True)
        begins, ends = self.spans(constructs)
        constructs = np.r_[tokens.constructs[alone], constructs]
        return Entries(
            constructs,
            np.r_[np.ones(alone.sum(), np.int64), uses],
            np.r_[tokens.begins[alone], begins],
            np.r_[tokens.ends[alone], ends],
            np.array(self.roles)[constructs % MOST_CLASSES],
        )

    @cached_property
    def successions(self) -> Floats:
        """Class × class: how often the second follows the first. The last of each is the word's edge."""
        tokens, edge = self.tokens, len(self.roles)
        before = np.where(tokens.opens, edge, np.roll(tokens.kinds, 1))
        cells = np.r_[before * (edge + 1) + tokens.kinds, tokens.kinds[tokens.closes] * (edge + 1) + edge]
        return np.bincount(cells, minlength=(edge + 1) ** 2).reshape(edge + 1, -1).astype(float)

    @cached_property
    def habits(self) -> Habits:
        return habits_of(self.entries.constructs % MOST_CLASSES, self.entries.uses, len(self.roles))

    @cached_property
    def spelling(self) -> Spelling:
        return self._spelled(lay=True)

    def _spelled(self, lay: bool) -> Spelling:
        entries = self.entries
        return spelling_of(self.letters, entries.begins, entries.ends, entries.roles, len(self.alphabet), lay)

    @cached_property
    def description_bits(self) -> float:
        """Bits to spell the lexicon, and to give each word's classes and morphs."""
        spelled = self._spelled(lay=False)
        order = adaptive_bits(self.successions, _allowed(self.roles).sum(axis=1))
        return round(spelled.bits + order + self.habits.bits + self.realisation_bits, 3)

    @property
    def size(self) -> int:
        return len(self.entries.constructs)

    def model(self) -> Model:
        """A fresh copy of the counts, for analysis to use and change."""
        return model_of(self.letters, self.entries, self.successions, self.roles, self.habits, self.spelling)

    def spans(self, constructs: Integers) -> tuple[Integers, Integers]:
        """One place where each recurrent construct is spelled."""
        strings = constructs // MOST_CLASSES
        ends = self.letters.places[strings] + 1
        return ends - self.letters.lengths[strings], ends

    def uses(self, constructs: Integers) -> Floats:
        """How often each recurrent construct is used."""
        entries = self.entries
        alone = np.count_nonzero(entries.constructs < MOST_CLASSES)
        known, uses = np.append(entries.constructs[alone:], -1), np.append(entries.uses[alone:], 0)
        index = np.searchsorted(known[:-1], constructs)
        return np.where(known[index] == constructs, uses[index], 0).astype(float)

    @cached_property
    def _adjacent(self) -> tuple[Integers, Integers]:
        """The tokens that are followed by another in their word, and a key for each such pair."""
        tokens = self.tokens
        at = np.flatnonzero(~tokens.closes)
        return at, tokens.constructs[at] << 32 | tokens.constructs[at + 1]

    @cached_property
    def incidence(self) -> Floats:
        keys = self._adjacent[1]
        alone = (keys >> 32 < MOST_CLASSES) | (keys & 0xFFFFFFFF < MOST_CLASSES)
        return np.r_[np.ones(alone.sum()), np.unique(keys[~alone], return_counts=True)[1]]

    def neighbours(self) -> Pairs:
        tokens, (at, keys) = self.tokens, self._adjacent
        roles = np.array(self.roles)[tokens.kinds]
        begins, ends = tokens.begins[at], tokens.ends[at + 1]
        fit = (ends - begins <= LONGEST * (not self.settled)) & (
            (roles[at] != SUFFIX) | (roles[at + 1] != PREFIX)
        )
        fit &= np.minimum(tokens.constructs[at], tokens.constructs[at + 1]) >= MOST_CLASSES
        keys, example, together = np.unique(keys[fit], return_index=True, return_counts=True)
        keys, example, together = keys[together > 1], example[together > 1], together[together > 1]
        first, second = keys >> 32, keys & 0xFFFFFFFF
        kind = self._kind_of_whole(first % MOST_CLASSES, second % MOST_CLASSES)
        spans = begins[fit][example], tokens.begins[at + 1][fit][example], ends[fit][example]
        return self._pairs(first, second, kind, together, spans, apart=True)

    def parts(self) -> Pairs:
        entries, roles = self.entries, np.array(self.roles)
        entry, cuts = self.inner_positions((entries.uses > 1) & (not self.settled))
        begins, ends, kind = (
            entries.begins[entry],
            entries.ends[entry],
            entries.constructs[entry] % MOST_CLASSES,
        )
        left, right = string_at(self.letters, cuts, cuts - begins), string_at(self.letters, ends, ends - cuts)
        # One part keeps the class. The other must be a known morph, and takes its own commonest class.
        first = np.r_[left * MOST_CLASSES + kind, self.commonest[left]]
        second = np.r_[self.commonest[right], right * MOST_CLASSES + kind]
        entry, kind, begins, cuts, ends = (np.tile(array, 2) for array in (entry, kind, begins, cuts, ends))
        fit = np.minimum(first, second) >= MOST_CLASSES
        before, after = first % MOST_CLASSES, second % MOST_CLASSES
        fit &= _FOLLOWS[roles[before], roles[after]] & (self._kind_of_whole(before, after) == kind)
        fit &= (roles[before] != SUFFIX) | (roles[after] == SUFFIX)
        fit &= (roles[after] != PREFIX) | (roles[before] == PREFIX)
        spans = begins[fit], cuts[fit], ends[fit]
        return self._pairs(first[fit], second[fit], kind[fit], entries.uses[entry[fit]], spans, apart=False)

    def inner_positions(self, chosen: NDArray[np.bool_]) -> tuple[Integers, Integers]:
        """Every position at which a chosen entry could be cut, with the index of that entry."""
        entries = self.entries
        lengths = np.where(chosen, entries.ends - entries.begins - 1, 0)
        entry = np.repeat(np.arange(len(lengths)), lengths)
        return entry, runs(entries.begins + 1, lengths)

    @cached_property
    def commonest(self) -> Integers:
        """For each string, the construct that most often spells it, or 0."""
        order = np.argsort(self.entries.uses, kind="stable")
        constructs = self.entries.constructs[order]
        found = np.zeros(len(self.letters.places), np.int64)
        found[constructs // MOST_CLASSES] = constructs
        found[0] = 0
        return found

    def _kind_of_whole(self, first: Integers, second: Integers) -> Integers:
        """A construct takes the class of its stem; failing that, of its outer part."""
        roles = np.array(self.roles)
        heads = (roles[first] == STEM) & (roles[second] != STEM) | (roles[second] == PREFIX)
        return np.where(heads, first, second)

    def _pairs(
        self,
        first: Integers,
        second: Integers,
        kind: Integers,
        together: Integers,
        spans: tuple[Integers, Integers, Integers],
        apart: bool,
    ) -> Pairs:
        begins, cuts, ends = spans
        before, after = first % MOST_CLASSES, second % MOST_CLASSES
        added = 0 if apart else together
        first_uses, second_uses = self.uses(first) + added, self.uses(second) + added
        sizes, chances = self.successions.sum(axis=1), transitions_of(self.successions, self.roles)
        # The part whose class the whole does not take is the choice that is saved.
        room = (sizes[np.where(kind == after, before, after)] + added) / np.maximum(
            chances[before, after], 1e-9
        )

        def cost(begins: Integers, ends: Integers, kind: Integers) -> Floats:
            fresh = self.habits.novelty[kind] / self.habits.repeat[kind]
            return spelled_bits(
                self.letters, self.spelling, begins, ends, np.array(self.roles)[kind]
            ) - np.log2(fresh)

        grown = cost(begins, ends, kind)
        grown -= (first_uses == together) * cost(begins, cuts, before)
        grown -= (second_uses == together) * cost(cuts, ends, after)
        whole = string_at(self.letters, ends, ends - begins)
        return Pairs(first, whole, second, together.astype(float), first_uses, second_uses, room, grown)

    def spell(self, string: int) -> str:
        """The text of a recurrent string."""
        end = self.letters.places[string] + 1
        units = self.letters.units[end - self.letters.lengths[string] : end]
        return "".join([self.alphabet[unit] for unit in units.tolist()])

    def names(self, joint: Joint) -> tuple[str, str, str]:
        first, second = self.spell(joint.first // MOST_CLASSES), self.spell(joint.second // MOST_CLASSES)
        return first, second, first + second

    def touches(self, joint: Joint) -> frozenset[Any]:
        """A string has one place, so `place` is free to carry the number of the two as one string."""
        longer = max(joint.first, joint.second) // MOST_CLASSES
        return frozenset({joint.place, longer})

    def rejoined(self, joints: Sequence[Joint]) -> Self:
        first, whole, second, closed = np.array(joints, np.int64).T
        classes = self.classes.copy()
        self._close(classes, (first << 32 | second)[closed == 1])
        self._open(classes, first[closed == 0], whole[closed == 0], second[closed == 0])
        return replace(self, classes=classes)

    def _close(self, classes: NDArray[np.int8], keys: Integers) -> None:
        tokens = self.tokens
        at = self._adjacent[0][np.isin(self._adjacent[1], keys)]
        # In a run of overlapping pairs, every other one is combined.
        rank = np.arange(len(at))
        at = at[(rank - np.maximum.accumulate(np.where(np.diff(at, prepend=-2) > 1, rank, 0))) % 2 == 0]
        classes[tokens.begins[at]] = self._kind_of_whole(tokens.kinds[at], tokens.kinds[at + 1])
        classes[tokens.begins[at + 1]] = -1

    def _open(self, classes: NDArray[np.int8], first: Integers, whole: Integers, second: Integers) -> None:
        tokens = self.tokens
        constructs = whole * MOST_CLASSES + self._kind_of_whole(first % MOST_CLASSES, second % MOST_CLASSES)
        order = np.argsort(constructs, kind="stable")
        at = np.flatnonzero(np.isin(tokens.constructs, constructs))
        joint = order[np.searchsorted(constructs[order], tokens.constructs[at])]
        classes[tokens.begins[at]] = first[joint] % MOST_CLASSES
        classes[tokens.begins[at] + self.letters.lengths[first[joint] // MOST_CLASSES]] = (
            second[joint] % MOST_CLASSES
        )

    def reanalysed(self, sweeps: int, random: np.random.Generator) -> Self:
        """Step (a): draw each word's analysis from the others' so many times, and then take the best."""
        analysis, words = self, len(self.letters.starts) - 1
        for done in range(0, sweeps + 1, 3):
            model, classes = analysis.model(), analysis.classes.copy()
            for sweep in range(done, min(done + 3, sweeps + 1)):
                chances = random.random(words) - (sweep == sweeps)
                analyse(self.letters, model, classes, chances, True, self.settled)
            analysis = replace(analysis, classes=classes)
        return analysis


class PlainAnalysis(Segmentation):
    """As published: one class, and words are analysed afresh by the lexicon alone whenever it changes."""

    def rejoined(self, joints: Sequence[Joint]) -> Self:
        changed = super().rejoined(joints)
        classes = changed.classes.copy()
        best = np.full(len(self.letters.starts) - 1, -1.0)
        analyse(self.letters, without_guesses(changed.model()), classes, best, False)
        return replace(changed, classes=classes)


def model_of(
    letters: Letters,
    entries: Entries,
    successions: Floats,
    roles: Sequence[int],
    habits: Habits,
    spelling: Spelling,
) -> Model:
    """The counts of a lexicon, by the numbers that its strings have in those letters."""
    counts = np.zeros((len(letters.places), len(roles)), np.int32)
    strings, kinds = np.divmod(entries.constructs, MOST_CLASSES)
    counts[strings, kinds] = np.where(strings > 0, entries.uses, 0)
    used = np.bincount(strings, counts[strings, kinds], len(counts)).astype(np.int32)
    return Model(counts, used, transitions_of(successions, roles), *habits[:3], np.array(roles), spelling)


def without_guesses(model: Model) -> Model:
    """The same lexicon, spelling a new morph only where nothing in it fits."""
    return model._replace(novelty=np.full_like(model.novelty, 1e-12), discount=np.zeros_like(model.discount))


def _allowed(roles: Sequence[int]) -> NDArray[np.bool_]:
    return _FOLLOWS[np.ix_([*roles, EDGE], [*roles, EDGE])]


def transitions_of(successions: Floats, roles: Sequence[int]) -> Floats:
    """The probability of each class after each."""
    weights = (successions + 0.5) * _allowed(roles)
    return weights / weights.sum(axis=1, keepdims=True)


def habits_of(kinds: Integers, uses: Integers, size: int) -> Habits:
    """For each class, the Pitman–Yor process that makes its counts most probable."""
    found, bits = np.empty((3, size)), 0.0
    for kind in range(size):
        values, times = (array.tolist() for array in np.unique(uses[kinds == kind], return_counts=True))
        types, total = sum(times), int(np.dot(values, times))
        fits = []
        for d in _DISCOUNTS:
            repeats = sum(n * lgamma(value - d) for value, n in zip(values, times, strict=True))
            shared = repeats + types * (log(d) - lgamma(1 - d))
            fits += [
                (
                    round(shared + lgamma(a / d + types) - lgamma(a / d) - lgamma(a + total) + lgamma(a), 6),
                    a,
                    d,
                )
                for a in _CONCENTRATIONS
            ]
        nats, a, d = max(fits)
        found[:, kind] = 1 / (total + a), d, (a + d * types) / (total + a)
        bits -= nats / log(2)
    return Habits(found[0], found[1], found[2], bits)
