"""Words as arrays of graphemes, with a number for every string that recurs in them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.native.compiling import allocating

LONGEST = 24
"""The most graphemes in one morph."""


class Letters(NamedTuple):
    """Words laid end to end. A position is an index into `units`."""

    units: NDArray[np.int32]
    starts: NDArray[np.int64]
    """Where each word starts, and where the last one ends."""
    offsets: NDArray[np.int64]
    strings: NDArray[np.int32]
    """`strings[offsets[p] + n - 1]` numbers the n units that end at p, for each n at which they recur."""
    places: NDArray[np.int64]
    """For each numbered string, a position at which it ends."""
    lengths: NDArray[np.int32]
    grams: NDArray[np.int32]
    """For each position, the strings of one, two and three units that end there; 0 for one that is unique."""


def letters_of(units: NDArray[np.int32], starts: NDArray[np.int64]) -> Letters:
    """Number the recurrent strings, shortest first. Only they can be constructs. Number 0 stands for none."""
    depth = np.arange(len(units)) - np.repeat(starts[:-1], np.diff(starts))
    alive = np.argsort(units, kind="stable")
    numbers = np.zeros(len(units), np.int32)
    levels = []
    places = [np.zeros(1, np.int64)]
    reach = np.zeros(len(units) + 1, np.int64)
    for length in range(1, LONGEST + 1):
        first = sum(map(len, places))
        alive, numbers, found = _refined(units, depth, alive, numbers, length, first)
        levels.append((alive, numbers))
        places.append(found)
        reach[alive + 1] = length
    offsets = np.cumsum(reach)
    strings = np.empty(offsets[-1], np.int32)
    grams = np.zeros((len(units), 3), np.int32)
    for shorter, (alive, numbers) in enumerate(levels):
        strings[offsets[alive] + shorter] = numbers
        if shorter < 3:
            grams[alive, shorter] = numbers
    lengths = np.repeat(np.arange(LONGEST + 1, dtype=np.int32), [len(found) for found in places])
    return Letters(units, starts, offsets, strings, np.concatenate(places), lengths, grams)


@allocating
def _refined(
    units: NDArray[np.int32],
    depth: NDArray[np.int64],
    alive: NDArray[np.int64],
    numbers: NDArray[np.int32],
    length: int,
    first: int,
) -> tuple[NDArray[np.int64], NDArray[np.int32], NDArray[np.int64]]:
    """Divide each run of positions that end alike by the unit before, and drop those left alone."""
    tally = np.zeros(units.max() + 1 if len(units) else 0, np.int64)
    slot = np.full(len(tally), -1, np.int64)
    kept, renumbered, places = np.empty_like(alive), np.empty_like(numbers), np.empty_like(alive)
    filled = made = start = 0
    while start < len(alive):
        end = start
        while end < len(alive) and numbers[end] == numbers[start]:
            if depth[alive[end]] >= length - 1:
                tally[units[alive[end] - length + 1]] += 1
            end += 1
        for position in alive[start:end]:
            if depth[position] < length - 1:
                continue
            unit = units[position - length + 1]
            if slot[unit] < 0 and tally[unit] > 1:
                slot[unit] = filled
                for index in range(filled, filled + tally[unit]):
                    renumbered[index] = first + made
                places[made] = position
                filled += tally[unit]
                made += 1
            if slot[unit] >= 0:
                kept[slot[unit]] = position
                slot[unit] += 1
            tally[unit] -= 1
            if tally[unit] == 0:
                slot[unit] = -1
        start = end
    return kept[:filled], renumbered[:filled], places[:made].copy()


def encoded(words: Sequence[Sequence[str]], alphabet: dict[str, int]) -> Letters:
    """Words of graphemes as units. A grapheme that the alphabet lacks is added to it."""
    units = [alphabet.setdefault(grapheme, len(alphabet)) for word in words for grapheme in word]
    return letters_of(np.array(units, np.int32), np.cumsum([0, *map(len, words)]))


def string_at(letters: Letters, ends: NDArray[np.int64], lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """The numbers of the strings of those lengths that stop just before `ends`; 0 for a unique one."""
    index = letters.offsets[ends - 1] + lengths - 1
    recurs = index < letters.offsets[ends]
    numbers = np.zeros(len(ends), np.int64)
    numbers[recurs] = letters.strings[index[recurs]]
    return numbers
