"""What a rule that the grammar lacks would do for each sentence.

Give X → C D a small probability θ, and a sentence becomes 1 + θg times as probable, where the *lift* g is
outside(X) × inside(C) × inside(D), summed over spans, over the sentence's present probability. Outside values
count full parses only, so a rule gets no credit for merely joining fragments.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.chart import Chart, densify, new_chart
from lrs.analysis.inside import inside
from lrs.analysis.mixture import mix
from lrs.analysis.model import Model, Uses
from lrs.analysis.outside import outside
from lrs.analysis.parser import Parser
from lrs.analysis.rows import add_scaled, fill, padded
from lrs.analysis.semiring import INSIDE
from lrs.analysis.workers import Threads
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
_RUN = 16

Result = TypeVar("Result")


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


class Prober:
    """Finds what absent rules would do for some sentences.

    Rules are made of the `usable` classes. Those that `span` may be given a phrase, and the others only a
    word.
    """

    def __init__(
        self,
        parser: Parser,
        corpus: Corpus,
        usable: NDArray[np.bool_],
        span: NDArray[np.bool_],
        workers: Threads,
    ) -> None:
        self._names, self._index = list(parser.grammar.class_index), parser.grammar.class_index
        self._corpus, self._masks, self._workers = corpus, (usable, span), workers
        self._model, self._reading = parser.scoring(corpus)

    def nominees(self, sentences: Sequence[int], most: int, seed: int) -> list[tuple[str, ...]]:
        """The runs of classes that would most often complete a parse of those sentences."""

        def nominate(dense: DenseChart, sentence: int) -> dict[tuple[int, ...], float]:
            return dict(_nominated(dense, np.random.default_rng([seed, self._corpus.fingerprints[sentence]])))

        merit: Counter[tuple[int, ...]] = Counter()
        for found in self._each(nominate, sentences):
            merit.update(found)
        best = sorted(merit, key=lambda run: (-round(merit[run], 6), run))[:most]
        return [tuple(self._names[at] for at in run) for run in best]

    def lifts(self, runs: Sequence[tuple[str, ...]], words: bool = True) -> Lifts:
        """The lifts, for every class, of those right sides and of each single word."""
        corpus, lower = self._corpus, lower_case(self._corpus.language)
        padded_runs = [(*map(self._index.__getitem__, run), *[-1] * LONGEST)[:LONGEST] for run in runs]
        table = np.array(padded_runs, np.int64).reshape(-1, LONGEST)
        rights: dict[tuple[Symbol, ...], int] = {run: row for row, run in enumerate(runs)}
        texts = (lower(text) if initial else text for text, initial in corpus.forms)
        word_rows = np.array([rights.setdefault((Word(text),), len(rights)) for text in texts], np.int64)

        def lifted(dense: DenseChart, sentence: int) -> tuple[Integers, Integers, Integers, Floats]:
            size, classes = len(dense.inside), len(self._names)
            inner = np.zeros((classes, size, padded(size)))
            inner[:, :, :size] = dense.inside[:, :, :classes].transpose(2, 0, 1)
            cells, lift = np.empty(len(table) * classes, np.int64), np.empty(len(table) * classes)
            space = np.empty((2, padded(size))), np.empty(padded(classes))
            count = _lift(inner, inner.max(axis=2) > 0, dense.outside, table, space, cells, lift)
            tokens = corpus.tokens[corpus.first[sentence] : corpus.first[sentence + 1]]
            own, at = np.unique(word_rows[tokens], return_inverse=True)
            outer = dense.outside[range(size - 1), range(1, size), :classes] * words
            alone = np.zeros((len(own), classes))
            for row, more in zip(at.tolist(), np.ldexp(outer, -dense.exponents[:, None]), strict=True):
                alone[row] += more
            rows, lefts = np.nonzero(alone > LEAST_LIFT)
            numbers, lefts = np.divmod(np.append(cells[:count], own[rows] * classes + lefts), classes)
            lift = np.append(lift[:count], alone[alone > LEAST_LIFT])
            return np.full(len(lift), sentence), lefts, numbers, np.minimum(lift, 2.0**200)

        nothing = np.empty(0, np.int64)
        found = [(nothing, nothing, nothing, np.empty(0)), *self._each(lifted, range(len(corpus.lengths)))]
        return Lifts(list(rights), *map(np.concatenate, zip(*found, strict=True)))

    def _each(
        self, function: Callable[[DenseChart, int], Result], sentences: Sequence[int]
    ) -> Iterator[Result]:
        corpus, model, tokens = self._corpus, self._model, self._reading.tokens

        def run(_: None, own: Sequence[int]) -> list[Result]:
            chart = new_chart(model.network, int(corpus.lengths[list(own)].max()), bool(corpus.bias))
            found = []
            for n in own:
                numbers, size = tokens[corpus.first[n] : corpus.first[n + 1]], corpus.lengths[n] + 1
                if corpus.bias:
                    chart.bias[:size, :size] = corpus.bias(slice(n, n + 1)).reshape(size, size)
                found.append(function(_tables(model, chart, numbers, *self._masks), n))
            return found

        runs = (sentences[low : low + _RUN] for low in range(0, len(sentences), _RUN))
        return chain.from_iterable(self._workers.map(run, None, runs))


def _tables(
    model: Model, chart: Chart, tokens: Indices, usable: NDArray[np.bool_], span: NDArray[np.bool_]
) -> DenseChart:
    """Outside visits only what is recognised, so a second inside pass recognises everything, faintly."""
    network, lattice, weights, mixture = model.network, model.lattice, model.weights, model.mixture
    length = len(tokens)
    inner, outer = np.zeros((2, length + 1, length + 1, padded(len(usable))))
    entries = (
        weights.entries[lattice.first_entry[form] : lattice.first_entry[form + 1]] for form in tokens.tolist()
    )
    exponents = np.array([math.frexp(max(found.tolist(), default=0.0))[1] for found in entries], np.int64)
    before = np.append(0, np.cumsum(exponents))
    scale = np.triu(before - before[:, None])

    def factors(sign: int) -> Floats:
        shift = chart.shift[: length + 1] - chart.shift[: length + 1, None]
        return np.ldexp(1.0, np.clip(sign * (shift - scale), -1000, 1000))

    if inside(network, lattice, weights, tokens, chart):
        total = mix(mixture, lattice, INSIDE, tokens, chart)[1]
        densify(chart, chart.value, factors(1), np.array([usable, usable]), inner)
        places, allowed = np.arange(length + 1), np.array([usable & span, usable])
        faint = np.ldexp(1.0, scale - 8 * np.triu(places - places[:, None]) - 60)
        floor = faint[:, :, None] * allowed[0].astype(float)
        floor[places[:-1], places[1:]] = faint.diagonal(1)[:, None] * usable
        if inside(network, lattice, weights, tokens, chart, floor):
            whole = mixture._replace(shown=np.zeros_like(mixture.shown))
            mix(whole, lattice, INSIDE, tokens, chart)
            uses = Uses(np.zeros(len(weights.pieces)), np.zeros(len(weights.entries)))
            outside(network, lattice, weights, whole, tokens, chart, total, uses)
            bias = chart.bias[: length + 1, : length + 1] if len(chart.bias) else 1.0
            densify(chart, chart.outside, factors(-1) * bias, allowed, outer)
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
def _lift(
    inner: Floats,
    begins: NDArray[np.bool_],
    outer: Floats,
    rights: Integers,
    space: tuple[Floats, Floats],
    cells: Integers,
    lifts: Floats,
) -> int:
    """lift(right, X) = Σ outside(X, i, j) × inside(right, i, j), with `inner` as [class, start, end].

    Lists those that are not negligible, each in the cell right × classes + X, and returns how many.
    `reach` holds the weight of a prefix of the right side, by its end.
    """
    (reach, lift), size, ends, width, count = space, len(outer), inner.shape[2], outer.shape[2], 0
    for right in range(len(rights)):
        fill(lift, 0, 0.0, 0, width)
        for start in range(size - 1):
            if not begins[rights[right, 0], start]:
                continue
            fill(reach, 0, 0.0, start, size)
            add_scaled(reach, 0, inner, (rights[right, 0] * size + start) * ends, 1.0, start, size)
            piece = 1
            while piece < LONGEST and rights[right, piece] >= 0:
                fill(reach, (piece & 1) * ends, 0.0, start, size)
                for middle in range(start + 1, size - 1):
                    so_far = reach[(piece - 1) & 1, middle]
                    if so_far > 0 and begins[rights[right, piece], middle]:
                        at = (rights[right, piece] * size + middle) * ends
                        add_scaled(reach, (piece & 1) * ends, inner, at, so_far, middle, size)
                piece += 1
            for end in range(start + 1, size):
                whole = reach[(piece - 1) & 1, end]
                if whole > 0:
                    add_scaled(lift, 0, outer, (start * size + end) * width, whole, 0, width)
        for left in range(len(inner)):
            if lift[left] > LEAST_LIFT:
                cells[count], lifts[count] = right * len(inner) + left, lift[left]
                count += 1
    return count
