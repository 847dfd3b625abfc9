"""Step (e): the identity classes of morphs, whose members are the allomorphs of one morpheme."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from scipy import sparse

import acs
from lrs.native.arrays import Integers
from sls.constructs.builder import identity_classes
from sls.constructs.morphs.phonemes import STEM_END, Phonemes, morphophonemes, realisation
from sls.constructs.morphs.segmentation import EDGE, MOST_CLASSES, PREFIX, ROLES, STEM, SUFFIX, Segmentation
from sls.loop.description import adaptive_bits

FEWEST_USES = 3
MOST_AFFIXES = 400
OVERLAP = 0.2
"""Allomorphs share at most this much of their surroundings on the side that conditions them."""
LIKENESS = 0.6
"""And at least this much on the other side."""
EVIDENCE_BITS = 8.0
"""What knowing the surroundings must save in saying which of two morphs appears."""
REGULARITY = 1 / 3
"""The share of the stems with some last or first phoneme that must take part in its alternation."""
_LARGEST_FRAME = 40
_TIERS = {PREFIX: (2, 3, 5), STEM: (0, 2), SUFFIX: (0, 1, 4)}
"""The rows of `_surroundings` that may condition each role."""
_PLACES = (
    "after",
    "after the vowel",
    "before",
    "before the vowel",
    "after the stem vowel",
    "before the stem vowel",
)

Context = Mapping[int, float]
Contexts = Callable[[int], Sequence[Context]]


class Morpheme(NamedTuple):
    """Its allomorphs, commonest first, with the number of times that each stands in a word type."""

    role: str
    allomorphs: tuple[str, ...]
    uses: tuple[int, ...]
    conditions: tuple[str, ...] = ()
    """Where there are several, the sounds beside which each appears, such as `after the vowel a ı`."""
    examples: tuple[str, ...] = ()
    """A word for each."""


class Morphs:
    """The morphs of an analysis whose classes are the three roles and whose units are the phonemes."""

    def __init__(self, phonemes: Phonemes, analysis: Segmentation) -> None:
        self.phonemes, self.analysis, tokens = phonemes, analysis, analysis.tokens
        keys = np.where(tokens.constructs >= MOST_CLASSES, tokens.constructs, -tokens.begins - 1)
        _, first, self.of_token, self.uses = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        self.begins, self.roles = tokens.begins[first], tokens.kinds[first].tolist()
        units = tuple(phonemes.units.tolist())
        self.forms = [units[begin:end] for begin, end in zip(self.begins, tokens.ends[first], strict=True)]
        self.texts = ["".join([phonemes.names[unit] for unit in form]) for form in self.forms]

    def table(self, contexts: Integers) -> sparse.csr_array:
        """Morph × context, from the context of each token."""
        return sparse.coo_array((np.ones(len(contexts)), (self.of_token, contexts))).tocsr()

    def beside(self, values: Integers, edge: int) -> list[sparse.csr_array]:
        """Morph × the value of the token before it, and the same for the token after it."""
        tokens = self.analysis.tokens
        sides = (tokens.opens, 1), (tokens.closes, -1)
        return [self.table(np.where(outermost, edge, np.roll(values, step))) for outermost, step in sides]

    def morphemes(self, sets: Iterable[Sequence[int]]) -> list[Morpheme]:
        """A morpheme for each set, and one for each morph that is in none; the commonest first."""
        grouped = [
            sorted(members, key=lambda morph: (-self.uses[morph], self.texts[morph])) for members in sets
        ]
        taken, uses = {morph for members in grouped for morph in members}, self.uses.tolist()
        grouped += [[morph] for morph in range(len(uses)) if morph not in taken]
        found = (
            Morpheme(
                ROLES[self.roles[members[0]]],
                tuple(self.texts[m] for m in members),
                tuple(uses[m] for m in members),
                self._conditions(members) if len(members) > 1 else (),
                tuple(self._example(m) for m in members),
            )
            for members in grouped
        )
        return sorted(found, key=lambda morpheme: (-sum(morpheme.uses), morpheme))

    @cached_property
    def sounds(self) -> Contexts:
        """For a morph, how often each sound stands in each place of `_surroundings`."""
        tables = [self.table(row) for row in _surroundings(self)]
        return cache(lambda morph: [_row(table, morph) for table in tables])

    def _conditions(self, members: Sequence[int]) -> tuple[str, ...]:
        """Each allomorph has the sounds beside which it is usual, where those best tell them apart."""

        def told(tier: int) -> float:
            rows = [self.sounds(morph)[tier] for morph in members]
            table = np.array([[row.get(sound, 0) for row in rows] for sound in set().union(*rows)], float)
            return round(adaptive_bits(table, len(members)), 6)

        tier, names = min(_TIERS[self.roles[members[0]]], key=told), (*self.phonemes.names, "#")
        rows, found = [self.sounds(morph)[tier] for morph in members], []
        for row in rows:
            own = [sound for sound in row if row[sound] >= max(other.get(sound, 0) for other in rows) / 2]
            listed = " ".join(names[sound] for sound in sorted(own, key=lambda sound: -row[sound]))
            found.append(f"{_PLACES[tier]} {listed}" if own else "rarely")
        return tuple(found)

    def _example(self, morph: int) -> str:
        starts, units, names = self.phonemes.starts, self.phonemes.units, self.phonemes.names
        word = starts.searchsorted(self.begins[morph], "right")
        return "".join([names[unit] for unit in units[starts[word - 1] : starts[word]].tolist()])


def component_sets(morphs: Morphs) -> list[tuple[int, ...]]:
    """As published: the morphs that are in just the same clumps under concatenation."""
    return identity_classes(sparse.hstack(morphs.beside(morphs.of_token, len(morphs.uses))).tocsr())


def same_morphophonemes(morphs: Morphs, analysis: Segmentation, guarded: bool) -> list[list[int]]:
    """The morphs that represent one construct of morphophonemes.

    Under the guard, two phonemes count as one only where their surroundings choose between them.
    """
    conditioned = realisation(morphs.phonemes, analysis)
    members = morphophonemes(morphs.phonemes, analysis.letters.units)
    names = {
        (phoneme, site): -unit - 1
        for (unit, site), (_, by_surroundings) in conditioned.items()
        for phoneme in members[unit]
        if by_surroundings or not guarded
    }
    found = defaultdict(list)
    for morph, (form, role) in enumerate(zip(morphs.forms, morphs.roles, strict=True)):
        sites = [role] * (len(form) - 1) + [STEM_END if role == STEM else role]
        found[role, *map(names.get, zip(form, sites, strict=True), form)].append(morph)
    return list(found.values())


def complementary_sets(morphs: Morphs) -> list[list[int]]:
    """Guarded: morphs alike in form, whose distributions differ only as the sounds beside them do.

    The paper's test cannot find these: allomorphs never share a context, and morphs that do contrast.
    """
    contexts = morphs.sounds
    pairs = [*_affix_pairs(morphs, PREFIX, contexts), *_affix_pairs(morphs, SUFFIX, contexts)]
    pairs += _stem_pairs(morphs, contexts)
    support = Counter(pair.alternation for pair in pairs)
    sets: dict[int, list[int]] = {}
    # Every pair within a set must be complementary, so the closest pairs go first and shut out their rivals.
    for pair in sorted(pairs, key=lambda pair: (pair.distance, -support[pair.alternation], -pair.uses)):
        one, other = (sets.get(morph, [morph]) for morph in pair.morphs)
        tiers = _TIERS[morphs.roles[one[0]]]
        if one is not other and all(
            any(_overlap(contexts(a)[tier], contexts(b)[tier]) <= OVERLAP for tier in tiers)
            for a, b in product(one, other)
        ):
            sets.update(dict.fromkeys(one + other, one + other))
    return [members for morph, members in sets.items() if morph == members[0]]


class _Pair(NamedTuple):
    morphs: tuple[int, int]
    distance: float
    """The share of their phonemes that differ."""
    alternation: frozenset[frozenset[int]]
    uses: int


def _surroundings(morphs: Morphs) -> list[Integers]:
    """The phoneme and the vowel before each token, those after it, and the nearest stem vowel each way."""
    tokens, around = morphs.analysis.tokens, morphs.phonemes.surroundings
    before, after = around[:2, tokens.begins], around[2:, tokens.ends - 1]
    stems, index = np.flatnonzero(tokens.kinds == STEM), np.arange(len(tokens.kinds))
    earlier = stems[np.maximum(np.searchsorted(stems, index) - 1, 0)]
    later = stems[np.minimum(np.searchsorted(stems, index), len(stems) - 1)]
    return [*before, *after, np.roll(before[1], -1)[earlier], np.roll(after[1], 1)[later]]


def _affix_pairs(morphs: Morphs, role: int, contexts: Contexts) -> Iterator[_Pair]:
    chosen = np.flatnonzero((np.array(morphs.roles) == role) & (morphs.uses >= FEWEST_USES))
    chosen = chosen[np.argsort(-morphs.uses[chosen], kind="stable")[:MOST_AFFIXES]]
    if len(chosen) < 2:
        return
    far = morphs.beside(morphs.analysis.tokens.kinds, EDGE)[role == SUFFIX]
    near = [morphs.table(_surroundings(morphs)[tier]) for tier in _TIERS[role]]
    alike, *overlaps = (acs.connections(acs.normalised_rows(table[chosen])) for table in (far, *near))
    possible = np.triu((alike >= LIKENESS) & (np.min(overlaps, axis=0) <= OVERLAP), 1)
    forms = [morphs.forms[morph] for morph in chosen]
    lengths = np.array(list(map(len, forms)))
    cells = np.repeat(np.arange(len(forms)), lengths), np.concatenate(forms)
    shared, longer = (
        acs.connections(sparse.coo_array((np.ones(lengths.sum()), cells))),
        np.maximum.outer(lengths, lengths),
    )
    possible &= longer - shared <= np.maximum(1, longer // 2)
    for first, second in chosen[np.argwhere(possible)].tolist():
        pair = _pair(morphs, first, second)
        if pair and any(_conditioned(contexts(first)[tier], contexts(second)[tier]) for tier in _TIERS[role]):
            yield pair


def _stem_pairs(morphs: Morphs, contexts: Contexts) -> Iterator[_Pair]:
    """One stem is seldom common enough to judge, so all that alternate alike are judged together."""
    for tier, step in ((0, -1), (2, 1)):
        frames, sizes = defaultdict(list), Counter[int]()
        for morph in np.flatnonzero(np.array(morphs.roles) == STEM).tolist():
            if len(form := morphs.forms[morph][::step]) > 2:
                frames[form[:-1]].append((form[-1], morph))
                frames[form].append((-1, morph))
                sizes.update((form[-1], -1))
        pooled = defaultdict(list)
        for frame in frames.values():
            for (one, first), (other, second) in combinations(sorted(frame[:_LARGEST_FRAME]), 2):
                pooled[one, other].append((first, second))
        for edges, found in pooled.items():
            if len(found) < max(FEWEST_USES, REGULARITY * min(sizes[edge] for edge in edges)):
                continue
            totals: tuple[Counter[int], ...] = Counter(), Counter()
            for members in found:
                for total, morph in zip(totals, members, strict=True):
                    total.update(contexts(morph)[tier])
            if _conditioned(*totals):
                yield from filter(None, (_pair(morphs, *members) for members in found))


def _pair(morphs: Morphs, first: int, second: int) -> _Pair | None:
    """Two morphs are alike if they differ by one phoneme, or only in their vowels."""
    short, long = sorted((morphs.forms[first], morphs.forms[second]), key=len)
    gap = (-1,) * (len(long) - len(short))
    alignments = (zip(short[:at] + gap + short[at:], long, strict=True) for at in range(len(short) + 1))
    changes = min(
        ([frozenset(two) for two in aligned if two[0] != two[1]] for aligned in alignments), key=len
    )
    if len(changes) > 1 and (gap or not morphs.phonemes.vowels[list(frozenset().union(*changes))].all()):
        return None
    uses = int(min(morphs.uses[first], morphs.uses[second]))
    return _Pair((first, second), len(changes) / len(long), frozenset(changes), uses)


def _row(table: sparse.csr_array, row: int) -> dict[int, float]:
    cells = slice(table.indptr[row], table.indptr[row + 1])
    return dict(zip(table.indices[cells].tolist(), table.data[cells].tolist(), strict=True))


def _overlap(one: Context, other: Context) -> float:
    """The sum of minima of §8, on shares."""
    a, b = sum(one.values()), sum(other.values())
    return sum(min(count / a, other.get(context, 0) / b) for context, count in one.items())


def _conditioned(one: Context, other: Context) -> bool:
    """Whether the contexts are nearly disjoint, and too common for that to be chance."""
    if _overlap(one, other) > OVERLAP:
        return False
    table = np.array([[one.get(context, 0), other.get(context, 0)] for context in {**one, **other}], float)
    return adaptive_bits(table.sum(axis=0, keepdims=True), 2) - adaptive_bits(table, 2) > EVIDENCE_BITS
