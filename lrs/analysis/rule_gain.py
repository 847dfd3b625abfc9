"""What a rule that the grammar lacks would do for each sentence.

Give X → C D a small probability θ, and a sentence becomes 1 + θg times as probable, where the *lift* g is
outside(X) × inside(C) × inside(D), summed over spans, over the sentence's present probability. Outside values
count full parses only, so a rule gets no credit for merely joining fragments.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.chart import Chart, densify, new_chart
from lrs.analysis.inside import inside
from lrs.analysis.mixture import mix
from lrs.analysis.model import Model, Uses
from lrs.analysis.outside import outside
from lrs.analysis.parser import Parser
from lrs.analysis.semiring import INSIDE
from lrs.analysis.survey import NO_FLOOR
from lrs.grammar import Symbol, Word
from lrs.native.arrays import Floats, Indices, Integers
from lrs.native.compiling import kernel
from lrs.text.corpus import Corpus
from lrs.text.language import lower_case

LONGEST = 4
"""The most symbols on the right side of a nominee."""
LEAST_LIFT = 2.0
"""Smaller lifts are left out."""
_DRAWS = 48
_KEPT_CELLS = 20_000_000
"""DenseChart are kept from nomination for scoring, up to this size."""


class Lifts(NamedTuple):
    """Entry e says that rule (`left[e]`, `rights[right[e]]`) lifts distinct sentence `sentence[e]`."""

    rights: list[tuple[Symbol, ...]]
    sentence: Integers
    left: Integers
    right: Integers
    lift: Floats


class DenseChart(NamedTuple):
    """One sentence's values as [start, end, class]. A span's are scaled by the `exponents` of its tokens."""

    inside: Floats
    outside: Floats
    exponents: Integers


def lifts(
    parser: Parser,
    corpus: Corpus,
    usable: NDArray[np.bool_],
    proposed: Iterable[tuple[str, ...]] = (),
    nominees: int = 300,
    seed: int = 0,
) -> Lifts:
    """The lifts, for any usable class, of the proposed right sides, of nominees, and of each single word.

    Nominees are the runs of usable classes that would most often complete a parse.
    """
    names, index = list(parser.grammar.class_index), parser.grammar.class_index
    model, reading = parser.scoring(corpus)
    chart = new_chart(model.network, int(corpus.lengths.max(initial=0)))

    def tables_of(sentence: int) -> DenseChart:
        return _tables(
            model, chart, reading.tokens[corpus.first[sentence] : corpus.first[sentence + 1]], usable
        )

    kept: list[DenseChart] = []
    merit: Counter[tuple[int, ...]] = Counter()
    cells = np.cumsum(2 * (corpus.lengths + 1) ** 2 * len(names))
    for sentence in range(int(np.searchsorted(cells, _KEPT_CELLS))):
        kept.append(tables_of(sentence))
        merit.update(dict(_nominated(kept[-1], np.random.default_rng([seed, corpus.fingerprints[sentence]]))))
    runs = dict.fromkeys(sorted(merit, key=lambda run: (-round(merit[run], 6), run))[:nominees])
    runs |= dict.fromkeys(tuple(index[name] for name in right) for right in proposed)
    table = np.array([(*run, *[-1] * LONGEST)[:LONGEST] for run in runs], np.int64).reshape(-1, LONGEST)
    rights: dict[tuple[Symbol, ...], int] = {
        tuple(names[n] for n in run): row for row, run in enumerate(runs)
    }

    lower = lower_case(corpus.language)
    found = [(np.empty(0, np.int64),) * 3 + (np.empty(0),)]
    for sentence in range(len(corpus.lengths)):
        tables = kept[sentence] if sentence < len(kept) else tables_of(sentence)
        forms = corpus.tokens[corpus.first[sentence] : corpus.first[sentence + 1]].tolist()
        texts = [lower(text) if initial else text for text, initial in map(corpus.forms.__getitem__, forms)]
        words = [rights.setdefault((Word(text),), len(rights)) for text in texts]
        lift = np.zeros((len(table) + len(words), len(names)))
        _lift(tables.inside, tables.outside, table, np.empty((2, len(words) + 1)), lift)
        at = np.arange(len(words))
        own_rows = len(table) + np.array([words.index(word) for word in words], np.int64)
        np.add.at(lift, own_rows, np.ldexp(tables.outside[at, at + 1], -tables.exponents[:, None]))
        rows, lefts = np.nonzero(lift > LEAST_LIFT)
        numbers = np.concatenate([np.arange(len(table)), words]).astype(np.int64)[rows]
        found.append((np.full(len(rows), sentence), lefts, numbers, np.minimum(lift[rows, lefts], 2.0**200)))
    return Lifts(list(rights), *map(np.concatenate, zip(*found, strict=True)))


def _tables(model: Model, chart: Chart, tokens: Indices, usable: NDArray[np.bool_]) -> DenseChart:
    """Outside visits only what is recognised, so a second inside pass recognises everything, faintly."""
    network, lattice, weights, mixture = model.network, model.lattice, model.weights, model.mixture
    length = len(tokens)
    inner, outer = np.zeros((2, length + 1, length + 1, len(usable)))
    entries = (
        weights.entries[lattice.first_entry[form] : lattice.first_entry[form + 1]] for form in tokens.tolist()
    )
    exponents = np.array([math.frexp(max(found.tolist(), default=0.0))[1] for found in entries], np.int64)
    before = np.append(0, np.cumsum(exponents))
    scale = np.triu(before - before[:, None])

    def copy(values: Floats, dense: Floats, sign: int) -> None:
        densify(chart, values, length, dense)
        shift = chart.shift[: length + 1] - chart.shift[: length + 1, None]
        dense *= np.ldexp(1.0, np.clip(sign * (shift - scale), -1000, 1000))[:, :, None] * usable

    if inside(network, lattice, weights, tokens, NO_FLOOR, chart):
        total = mix(mixture, lattice, INSIDE, tokens, chart)[1]
        copy(chart.value, inner, 1)
        spans = np.triu(np.arange(length + 1) - np.arange(length + 1)[:, None])
        floor = np.ldexp(1.0, scale - 8 * spans - 60)[:, :, None] * usable
        if inside(network, lattice, weights, tokens, floor, chart):
            whole = mixture._replace(shown=np.zeros_like(mixture.shown))
            mix(whole, lattice, INSIDE, tokens, chart)
            uses = Uses(np.zeros(len(weights.pieces)), np.zeros(len(weights.entries)))
            outside(network, lattice, weights, whole, tokens, chart, total, uses)
            copy(chart.outside, outer, -1)
    return DenseChart(inner, outer, exponents)


def _nominated(tables: DenseChart, random: np.random.Generator) -> Iterator[tuple[tuple[int, ...], float]]:
    """Draw runs of classes by the root of their lift, which gives the runners-up a chance."""
    roots, gaps = np.sqrt(tables.inside), tables.outside.max(axis=2)
    covers = np.zeros((LONGEST + 1, *gaps.shape))
    covers[0], covers[1] = np.eye(len(gaps)), roots.sum(axis=2) / 4
    for pieces in range(2, LONGEST + 1):
        covers[pieces] = np.einsum("ik,kj->ij", covers[1], covers[pieces - 1])
    chances = np.cumsum(covers[1:] * np.sqrt(gaps))
    if not 0 < chances[-1] < math.inf:
        return
    draws = random.random((_DRAWS, 2 * LONGEST + 1))
    cells = np.searchsorted(chances, draws[:, -1] * chances[-1], side="right")
    spans = np.stack(np.unravel_index(cells, covers[1:].shape), axis=1)
    runs, products = np.full((_DRAWS, LONGEST), -1), gaps[spans[:, 1], spans[:, 2]]
    _draw(roots, covers, spans, draws, runs, products)
    for run, size, lift in zip(runs.tolist(), spans[:, 0].tolist(), products.tolist(), strict=True):
        if lift > 16:
            yield tuple(run[: size + 1]), math.log2(lift / 16)


@kernel
def _draw(
    roots: Floats, covers: Floats, spans: Integers, draws: Floats, runs: Integers, products: Floats
) -> None:
    for draw in range(len(spans)):
        pieces, start, end = spans[draw, 0] + 1, spans[draw, 1], spans[draw, 2]
        for piece in range(pieces):
            left, middle = draws[draw, 2 * piece] * covers[pieces - piece, start, end], start + 1
            for split in range(start + 1, end + 1):
                share = covers[1, start, split] * covers[pieces - piece - 1, split, end]
                middle = split if share > 0 and left >= 0 else middle
                left -= share
            left, chosen = draws[draw, 2 * piece + 1] * covers[1, start, middle] * 4, 0
            for symbol in range(roots.shape[2]):
                chosen = symbol if roots[start, middle, symbol] > 0 and left >= 0 else chosen
                left -= roots[start, middle, symbol]
            runs[draw, piece] = chosen
            products[draw] *= roots[start, middle, chosen] ** 2
            start = middle


@kernel
def _lift(inner: Floats, outer: Floats, rights: Integers, reach: Floats, lift: Floats) -> None:
    """lift[right, X] += outside(X, i, j) × inside(right, i, j). `reach` holds a prefix, by its end."""
    size = len(inner)
    for right in range(len(rights)):
        for start in range(size - 1):
            for end in range(start + 1, size):
                reach[0, end] = inner[start, end, rights[right, 0]]
            piece = 1
            while piece < LONGEST and rights[right, piece] >= 0:
                for end in range(start + 1, size):
                    reach[piece & 1, end] = 0.0
                for middle in range(start + 1, size - 1):
                    so_far = reach[(piece - 1) & 1, middle]
                    if so_far > 0:
                        for end in range(middle + 1, size):
                            reach[piece & 1, end] += so_far * inner[middle, end, rights[right, piece]]
                piece += 1
            for end in range(start + 1, size):
                whole = reach[(piece - 1) & 1, end]
                if whole > 0:
                    for left in range(outer.shape[2]):
                        lift[right, left] += whole * outer[start, end, left]
