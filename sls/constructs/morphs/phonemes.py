"""The morphophonemic approach (§3): phonemes are classified, and constructs are made of their classes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations
from math import log2

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lrs.native.arrays import Integers
from sls.constructs.builder import Change, identity_classes
from sls.constructs.morphs.letters import LONGEST, letters_of
from sls.constructs.morphs.segmentation import MOST_CLASSES, STEM, Segmentation
from sls.loop.description import ALTERNATION_BITS, adaptive_bits
from sls.loop.guard import Proposal

STEM_END = 3
"""A site of its own beside the three roles, since that is where stems alternate."""
_CANDIDATES = 12
_RULE_PRIOR = 0.02
"""A context nearly always settles which phoneme appears."""


@dataclass(frozen=True, eq=False)
class Phonemes:
    """The words as they were written, whatever their units have become since."""

    units: NDArray[np.int32]
    starts: Integers
    names: tuple[str, ...]

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """Phoneme × phoneme: how often the second follows the first. The last stands for the word's edge."""
        edged = np.insert(self.units, self.starts, len(self.names))
        shape = (len(self.names) + 1,) * 2
        return sparse.coo_array((np.ones(len(edged) - 1), (edged[:-1], edged[1:])), shape=shape).tocsr()

    @cached_property
    def vowels(self) -> NDArray[np.bool_]:
        """By Sukhotin's test: a vowel stands beside consonants more often than beside vowels."""
        beside = (self.adjacency + self.adjacency.T)[:-1, :-1].tocsr()
        margin = beside.sum(axis=1) - beside.diagonal()
        found = np.zeros(len(self.names), bool)
        while margin.max() > 0:
            vowel = margin.argmax()
            found[vowel] = True
            margin = np.where(found, 0, margin - 2 * beside[[vowel]].toarray()[0])
        return found

    @cached_property
    def surroundings(self) -> Integers:
        """For each position: the phoneme and the vowel before it, and the phoneme and the vowel after."""
        size, found = len(self.units), []
        word, positions = np.repeat(self.starts[:-1], np.diff(self.starts)), np.arange(size)
        for step in (1, -1):
            units, words = self.units[::step], word[::step]
            for tier in (np.ones(size, bool), self.vowels[units]):
                last = np.r_[-1, np.maximum.accumulate(np.where(tier, positions, -1))[:-1]]
                found.append(
                    np.where((last >= 0) & (words[last] == words), units[last], len(self.names))[::step]
                )
        return np.array(found, np.int64)

    def identity_classes(self) -> list[tuple[int, ...]]:
        """As published: the component sets of the phonemes under concatenation."""
        return identity_classes(sparse.hstack([self.adjacency, self.adjacency.T]).tocsr()[:-1])


def merged(phonemes: Phonemes, analysis: Segmentation, sets: Iterable[Sequence[int]]) -> Segmentation:
    """The same analysis with each set of units as one morphophoneme, which is named after its phonemes."""
    into, alphabet = np.arange(len(phonemes.names), dtype=np.int32), list(analysis.alphabet)
    for members in sets:
        into[list(members)] = members[0]
    units = into[analysis.letters.units]
    for unit, members in morphophonemes(phonemes, units).items():
        alphabet[unit] = "{" + " ".join(sorted(phonemes.names[member] for member in members)) + "}"
    result = replace(analysis, letters=letters_of(units, phonemes.starts), alphabet=tuple(alphabet))
    return replace(result, realisation_bits=sum(bits for bits, _ in realisation(phonemes, result).values()))


def morphophonemes(phonemes: Phonemes, units: NDArray[np.int32]) -> dict[int, list[int]]:
    """The phonemes of each unit that has more than one."""
    unit_of = np.zeros(len(phonemes.names), np.int64)
    unit_of[phonemes.units] = units
    return {
        int(unit): np.flatnonzero(unit_of == unit).tolist()
        for unit in np.flatnonzero(np.bincount(unit_of) > 1)
    }


def realisation(phonemes: Phonemes, analysis: Segmentation) -> dict[tuple[int, int], tuple[float, bool]]:
    """For each morphophoneme and site: the bits to choose a phoneme, and whether surroundings choose it.

    The other possibility is that each morph keeps to a phoneme of its own.
    """
    tokens, units = analysis.tokens, analysis.letters.units
    token = np.repeat(np.arange(len(tokens.begins)), tokens.ends - tokens.begins)
    roles = np.array(analysis.roles)[tokens.kinds[token]]
    roles[tokens.ends[roles[tokens.begins] == STEM] - 1] = STEM_END
    found = {}
    for unit, members in morphophonemes(phonemes, units).items():
        for role in np.unique(roles[units == unit]).tolist():
            at = np.flatnonzero((units == unit) & (roles == role))
            outcome = np.searchsorted(members, phonemes.units[at])
            strings = tokens.constructs[token[at]] // MOST_CLASSES
            own = np.where(strings > 0, strings * LONGEST + at - tokens.begins[token[at]], -at - 1)
            costs = [
                _bits(context, outcome, len(members)) for context in (own, *phonemes.surroundings[:, at])
            ]
            found[unit, role] = min(costs) + log2(len(costs)), min(costs) + ALTERNATION_BITS < costs[0]
    return found


def _bits(context: Integers, outcome: Integers, choices: int) -> float:
    rows = np.unique(context, return_inverse=True)[1]
    table = np.bincount(rows * choices + outcome, minlength=(rows.max() + 1) * choices).reshape(-1, choices)
    return adaptive_bits(table.astype(float), choices, _RULE_PRIOR)


def alternations(phonemes: Phonemes, analysis: Segmentation) -> Iterator[Proposal[Change]]:
    """Guarded: two phonemes may be one morphophoneme if entries of the lexicon differ by nothing else."""
    entries = analysis.entries
    frames: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
    for uses, begin, end, role in zip(
        *(array[entries.uses > 1].tolist() for array in entries[1:]), strict=True
    ):
        units = analysis.letters.units[begin:end].tolist()
        for unit in dict.fromkeys(units):
            frames[role, *(-1 if other == unit else other for other in units)][unit] += uses
    savings: dict[tuple[int, int], float] = defaultdict(float)
    for frame in frames.values():
        for (first, a), (second, b) in combinations(sorted(frame.most_common(_CANDIDATES)), 2):
            savings[first, second] += ALTERNATION_BITS + a * log2(1 + b / a) + b * log2(1 + a / b)
    for pair in sorted(savings, key=lambda pair: -round(savings[pair], 6))[:_CANDIDATES]:
        change = partial(merged, phonemes, sets=[pair])
        trial = change(analysis)
        gain = analysis.description_bits - trial.description_bits
        if gain > 0 and any(
            rule for (unit, _), (_, rule) in realisation(phonemes, trial).items() if unit == pair[0]
        ):
            names = tuple(analysis.alphabet[unit] for unit in pair)
            summary = "take {} and {} for one morphophoneme".format(*names)
            yield Proposal(
                "morphophoneme", f"identify {' '.join(names)}", summary, change, gain, frozenset(pair), names
            )
