"""Lexical analysis of words (§3, step a), and the cost of spelling a morph.

A word is a chain of morphs. Each morph has a class, which depends on the class before it. A class repeats one
of its morphs in proportion to its count, or spells a new one (a Pitman–Yor process, one table to a morph).
"""

from math import log2
from typing import NamedTuple

import numpy as np
from numba import uint64
from numpy.typing import NDArray

from lrs.native.arrays import Floats, Integers, signed
from lrs.native.compiling import allocating, bare, step
from sls.constructs.morphs.letters import LONGEST, Letters

DEPTHS = 8
"""Whether a morph stops depends on its last unit and on its length, up to this."""
BACKOFF = 20.0
"""How many events a context must have shown before it outweighs the shorter context."""
NEGLIGIBLE = 1e-5
"""Of the analyses that have a cut at one position, a class with less than this share is not carried on."""


class Spelling(NamedTuple):
    """A trigram model of the morphs of a lexicon, laid over the text."""

    unit: Floats
    """Position × (first, second, later in a morph): the probability of the unit there."""
    stop: Floats
    """Role × unit × length: the probability that the morph ends there."""
    bits: float
    """What the lexicon costs when each entry is predicted from those before it."""


class Model(NamedTuple):
    """What analysis consults. The last row and column of `transitions` stand for the edge of the word."""

    counts: NDArray[np.int32]
    """String × class."""
    used: NDArray[np.int32]
    """The row sums of `counts`."""
    transitions: Floats
    repeat: Floats
    """For each class, what one use of a morph adds to its probability."""
    discount: Floats
    novelty: Floats
    """For each class, the probability of spelling a morph afresh."""
    roles: Integers
    spelling: Spelling


class _Chart(NamedTuple):
    """Rows are cuts in one word. Each rescales what follows it, so that a long line cannot underflow."""

    enter: Floats
    """Cut × class: the word up to the cut, and then a morph of that class."""
    leave: Floats
    """Cut × class: the word up to the cut, ending in a morph of that class."""
    spelled: Floats
    """Cut × length × role: spelling the string that ends at the cut."""
    scale: Floats


class _Bounds(NamedTuple):
    """For each position: the longest morph that may reach it, and whether one may end with it."""

    reach: NDArray[np.uint8]
    may_end: NDArray[np.bool_]


@step
def _unit_probability(
    grams: NDArray[np.int32], tally: Floats, position: int, depth: int, base: float
) -> float:
    """Rows of `tally`: strings and contexts anywhere, then morph-initially. Column 0 is no context."""
    one, two, three = grams[position]
    probability = ((tally[0, one] if one else 0.0) + BACKOFF * base) / (tally[1, 0] + BACKOFF)
    if depth == 0:
        return ((tally[2, one] if one else 0.0) + BACKOFF * probability) / (tally[3, 0] + BACKOFF)
    before = grams[position - 1, 0]
    if before:
        probability = ((tally[0, two] if two else 0.0) + BACKOFF * probability) / (tally[1, before] + BACKOFF)
    row, string, context = (2, two, before) if depth == 1 else (0, three, grams[position - 1, 1])
    if context:
        seen = tally[row, string] if string else 0.0
        probability = (seen + BACKOFF * probability) / (tally[row + 1, context] + BACKOFF)
    return probability


@step
def _stop_probability(stops: Floats, unit: int, depth: int) -> float:
    """`stops[unit, depth]` counts going on and stopping. Its last row is for any unit."""
    overall = (stops[-1, depth, 1] + 0.5) / (stops[-1, depth, 0] + stops[-1, depth, 1] + 2.0)
    return (stops[unit, depth, 1] + BACKOFF * overall) / (
        stops[unit, depth, 0] + stops[unit, depth, 1] + BACKOFF
    )


@allocating
def spelling_of(
    letters: Letters, begins: Integers, ends: Integers, roles: Integers, alphabet: int, lay: bool
) -> Spelling:
    """Spell the entries `begins[i]:ends[i]` in turn. Only if `lay` is the model laid over the whole text."""
    grams, base = letters.grams, 1.0 / max(alphabet, 1)
    tally = np.zeros((4, (grams.max() if len(grams) else 0) + 1))
    all_stops = np.zeros((3, alphabet + 1, DEPTHS, 2))
    bits = 0.0
    for entry in range(len(begins)):
        probability, stops = 1.0, all_stops[roles[entry]]
        for position in range(begins[entry], ends[entry]):
            depth, unit = position - begins[entry], letters.units[position]
            capped, last = min(depth, DEPTHS - 1), int(position == ends[entry] - 1)
            stop = _stop_probability(stops, unit, capped)
            probability *= _unit_probability(grams, tally, position, depth, base) * (
                stop if last else 1 - stop
            )
            stops[unit, capped, last] += 1
            stops[-1, capped, last] += 1
            for order in range(min(depth + 1, 3)):
                context = grams[position - 1, order - 1] if order else 0
                if context or not order:
                    tally[0, grams[position, order]] += 1
                    tally[1, context] += 1
                    if order == depth and order < 2:
                        tally[2, grams[position, order]] += 1
                        tally[3, context] += 1
        bits -= log2(probability)
    laid = np.empty((len(grams) if lay else 0, 3))
    first_seen = np.zeros(tally.shape[1], np.int64)
    for position in range(len(laid)):
        earlier = first_seen[grams[position, 2]]
        for depth in range(3):
            if earlier:
                laid[position, depth] = laid[earlier, depth]
            else:
                laid[position, depth] = _unit_probability(grams, tally, position, depth, base)
        if grams[position, 2] and not earlier:
            first_seen[grams[position, 2]] = position
    stop_table = np.empty((3, alphabet, DEPTHS))
    for role, unit, depth in np.ndindex(stop_table.shape):
        stop_table[role, unit, depth] = _stop_probability(all_stops[role], unit, depth)
    return Spelling(laid, stop_table, bits)


@allocating
def spelled_bits(
    letters: Letters, spelling: Spelling, begins: Integers, ends: Integers, roles: Integers
) -> Floats:
    """What each string `begins[i]:ends[i]` would cost as a new entry."""
    bits = np.empty(len(begins))
    for entry in range(len(begins)):
        probability = 1.0
        for position in range(begins[entry], ends[entry]):
            depth = position - begins[entry]
            stop = spelling.stop[roles[entry], letters.units[position], min(depth, DEPTHS - 1)]
            probability *= spelling.unit[position, min(depth, 2)]
            probability *= stop if position == ends[entry] - 1 else 1 - stop
        bits[entry] = -log2(probability)
    return bits


@step
def _count(
    letters: Letters, model: Model, classes: NDArray[np.int8], begin: int, end: int, factor: int
) -> None:
    """Add the morphs of one word to the counts, or take them away."""
    stop = end
    for position in range(end - 1, begin - 1, -1):
        if classes[position] >= 0:
            index = letters.offsets[stop - 1] + stop - position - 1
            if index < letters.offsets[stop]:
                model.counts[letters.strings[index], classes[position]] += factor
                model.used[letters.strings[index]] += factor
            stop = position


def analyse(
    letters: Letters,
    model: Model,
    classes: NDArray[np.int8],
    chances: Floats,
    learn: bool,
    keep: bool = False,
) -> None:
    """Analyse each word that has a chance other than NaN, and write the class of each morph at its start.

    A chance in [0, 1) draws an analysis in proportion to its probability; a negative one takes the best.
    When learning, a word is analysed by the evidence of all the others, and then counted. With `keep`, the
    cuts stay where they are, and only the classes are chosen.
    """
    size, starts = len(model.repeat), letters.starts
    room = (np.diff(starts).max() if len(starts) > 1 else 0) + 1
    chart = _Chart(
        np.empty((room, size)), np.empty((room, size)), np.empty((room, LONGEST, 3)), np.ones(room)
    )
    chart.enter[0] = model.transitions[size, :size]
    weights, unfinished = np.empty(max(LONGEST, size)), np.empty((LONGEST, 3))
    at = np.arange(len(classes))
    edges = classes >= 0 if keep else np.isin(at, starts, kind="table")
    reach = np.minimum(at - np.maximum.accumulate(at * edges) + 1, LONGEST)
    bounds = _Bounds(reach.astype(np.uint8), np.append(edges[1:], True) | (not keep))
    _analyse(letters, model, bounds, classes, chances, learn, chart, weights, unfinished)


@bare
def _analyse(
    letters: Letters,
    model: Model,
    bounds: _Bounds,
    classes: NDArray[np.int8],
    chances: Floats,
    learn: bool,
    chart: _Chart,
    weights: Floats,
    unfinished: Floats,
) -> None:
    starts = letters.starts
    for word in range(len(starts) - 1):
        if not np.isnan(chances[word]):
            begin, end = starts[word], starts[word + 1]
            if learn:
                _count(letters, model, classes, begin, end, -1)
            _forward(letters, model, bounds, chart, unfinished, begin, end - begin, chances[word] < 0)
            _backward(letters, model, bounds, chart, weights, classes, begin, end - begin, chances[word])
            if learn:
                _count(letters, model, classes, begin, end, 1)


@step
def _forward(
    letters: Letters,
    model: Model,
    bounds: _Bounds,
    chart: _Chart,
    unfinished: Floats,
    begin: int,
    length: int,
    best: bool,
) -> None:
    """Sum the analyses of each beginning of the word, or keep the best. Unsigned indices save a test each."""
    enter, leave, spelled, scale = chart
    counts, used, transitions, repeat, discount, novelty, roles, (unit, stop, _) = model
    units, offsets, strings, size = letters.units, letters.offsets, letters.strings, uint64(len(repeat))
    for filled in range(length):
        position, end = uint64(begin + filled), uint64(filled + 1)
        reach, first, letter = signed(bounds.reach[position]), offsets[position], uint64(units[position])
        for back in range(reach):
            depth = uint64(reach - 1 - back)
            factor, capped = unit[position, min(depth, uint64(2))], min(depth, uint64(DEPTHS - 1))
            factor *= scale[uint64(filled)] if depth else 1.0
            for role in range(3):
                so_far = unfinished[depth - uint64(1), role] * factor if depth else factor
                spelled[end, depth, role] = so_far * stop[role, letter, capped]
                unfinished[depth, role] = so_far - spelled[end, depth, role]
        if not bounds.may_end[position]:
            scale[end] = 1.0
            for kind in range(size):
                enter[end, kind] = 0.0
            continue
        for kind in range(size):
            fresh, role = 0.0, uint64(roles[kind])
            for back in range(reach):
                path = enter[uint64(filled - back), kind] * spelled[end, uint64(back), role]
                fresh = max(fresh, path) if best else fresh + path
            leave[end, kind], enter[end, kind] = fresh * novelty[kind], 0.0
        scaled = 1.0
        for back in range(min(offsets[position + uint64(1)] - first, reach)):
            start, string = uint64(filled - back), uint64(strings[uint64(first + back)])
            for kind in range(size if used[string] else uint64(0)):
                if counts[string, kind]:
                    path = (
                        enter[start, kind] * (counts[string, kind] - discount[kind]) * repeat[kind] * scaled
                    )
                    if best:
                        path += enter[start, kind] * spelled[end, back, roles[kind]] * novelty[kind]
                    leave[end, kind] = max(leave[end, kind], path) if best else leave[end, kind] + path
            scaled *= scale[start]
        total = 1e-300
        for kind in range(size):
            total += leave[end, kind]
        scale[end] = 1 / total
        for before in range(size if filled + 1 < length else uint64(0)):
            share = leave[end, before] * scale[end]
            for kind in range(size if share > NEGLIGIBLE else uint64(0)):
                path = share * transitions[before, kind]
                enter[end, kind] = max(enter[end, kind], path) if best else enter[end, kind] + path


@step
def _backward(
    letters: Letters,
    model: Model,
    bounds: _Bounds,
    chart: _Chart,
    weights: Floats,
    classes: NDArray[np.int8],
    begin: int,
    end: int,
    chance: float,
) -> None:
    """Choose the last morph's class and then its length, and so on to the start of the word."""
    enter, leave, spelled, scale = chart
    counts, _, transitions, repeat, discount, novelty, roles, _ = model
    offsets, strings, size = letters.offsets, letters.strings, len(repeat)
    kind = size
    while end > 0:
        position = begin + end - 1
        for before in range(size):
            weights[before] = leave[end, before] * transitions[before, kind]
        kind, chance = _chosen(weights, size, chance)
        reach, known, scaled = signed(bounds.reach[position]), offsets[position + 1] - offsets[position], 1.0
        for depth in range(reach):
            path = spelled[end, depth, roles[kind]] * novelty[kind]
            string = strings[offsets[position] + depth] if depth < known else 0
            if counts[string, kind]:
                path += (counts[string, kind] - discount[kind]) * repeat[kind] * scaled
            weights[depth] = enter[end - depth - 1, kind] * path
            scaled *= scale[end - depth - 1]
        depth, chance = _chosen(weights, reach, chance)
        for inner in range(depth):
            classes[position - inner] = -1
        classes[position - depth] = kind
        end -= depth + 1


@step
def _chosen(weights: Floats, size: int, chance: float) -> tuple[int, float]:
    """An index drawn by weight, and the next chance; or, for a negative chance, the first of the heaviest."""
    total, heaviest = 0.0, 0
    for index in range(size):
        total += weights[index]
        if weights[index] > weights[heaviest]:
            heaviest = index
    if chance < 0:
        return heaviest, chance
    following = (int(chance * 2147483647) * 48271 + 1) % 2147483647 / 2147483647
    left = chance * total
    for index in range(size):
        left -= weights[index]
        if left < 0:
            return index, following
    return heaviest, following
