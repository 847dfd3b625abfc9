"""A sentence in the tokens that a Lark grammar needs, where those that it came with give no parse."""

import math
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import compress

import numpy as np

from lrs.analysis.backtrace import KIND, MORPH, START, STOP
from lrs.analysis.forest import TERMINAL
from lrs.analysis.lattice import Lattice, Reading
from lrs.analysis.model import Model
from lrs.analysis.pieces import Piece, on_a_way
from lrs.analysis.semiring import VITERBI
from lrs.analysis.survey import Shard, survey
from lrs.analysis.weighted import WeightedGrammar
from lrs.native.arrays import Integers, group_offsets, indices, run_starts, runs
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence

_PLACES_TO_A_TOKEN = 3


def recut(parser: WeightedGrammar, texts: Sequence[tuple[Sentence, list[Piece]]]) -> list[Sentence | None]:
    """Each sentence in the pieces of the best parse over all ways to cut its text, with no word guessed.

    The chart's positions are the places where pieces meet, so a piece is like a literal of several tokens.
    """
    if not texts:
        return []
    # Each piece is read by itself, and all but the first after a word that makes no run with it.
    alone = list(dict.fromkeys((start > 0, text) for _, pieces in texts for start, _, text in pieces))
    language = texts[0][0].language
    corpus = Corpus(Sentence(("0\0",) * is_later + (text,), language=language) for is_later, text in alone)
    reading = Reading(parser.compiled.lexicon, corpus, guess=False, fallbacks=True)
    forms = reading.tokens[corpus.first[corpus.distinct + 1] - 1]
    is_known = np.diff(reading.lattice.first_entry)[forms] > 0
    known = dict(compress(zip(alone, forms.tolist(), strict=True), is_known))
    ways = [_ways(pieces, known, _PLACES_TO_A_TOKEN * parser.longest) for _, pieces in texts]
    first = run_starts(indices(max((end for _, end in own), default=0) for own in ways))
    if not first[-1]:
        return [None] * len(texts)
    spans = [
        (low + start, end - start, known[start > 0, text])
        for low, own in zip(first.tolist(), ways, strict=False)
        for (start, end), spellings in own.items()
        for text in spellings
    ]
    model = _over_places(parser.weighting(VITERBI).model(reading), np.array(spans), first[-1])
    once = np.minimum(np.diff(first), 1)
    findings = survey(model, Shard(indices(range(first[-1])), first, once, once, once))
    found: list[Sentence | None] = [None] * len(texts)
    for at, rows in enumerate(np.split(findings.rows, findings.first_row[np.cumsum(once)])[:-1]):
        if findings.parsed[at] > -math.inf:
            leaves = rows[(rows[:, KIND] == TERMINAL) & (rows[:, MORPH] < 0)][:, [START, STOP]].tolist()
            tokens = tuple(max(reversed(ways[at][start, end]), key=len) for start, end in leaves)
            found[at] = texts[at][0]._replace(tokens=tokens, text=None)
    return found


def _ways(
    pieces: list[Piece], known: Container[tuple[bool, str]], most: int
) -> dict[tuple[int, int], list[str]]:
    """The known pieces that are on a way through the text, by their places. Empty, if those are too many."""
    last = max(end for _, end, _ in pieces)
    pieces = on_a_way([piece for piece in pieces if (piece.start > 0, piece.text) in known], last)
    offsets = sorted({offset for piece in pieces for offset in piece[:2]})
    places, ways = {offset: place for place, offset in enumerate(offsets)}, defaultdict(list)
    for start, end, text in pieces if len(places) <= most else ():
        ways[places[start], places[end]].append(text)
    return ways


def _over_places(model: Model, spans: Integers, places: int) -> Model:
    """A form for each place, with the entries of all the pieces that start there.

    Each piece is a row of `spans`: its start, its length and its form.
    """
    starts, lengths, forms = spans.T
    lattice, first_entry = model.lattice, model.lattice.first_entry.astype(np.int64)
    sizes = np.diff(first_entry)[forms]
    entries = runs(first_entry[forms], sizes)
    lattice = Lattice(
        group_offsets(np.repeat(starts, sizes), places),
        lattice.symbol[entries],
        lattice.node[entries],
        np.repeat(lengths, sizes).astype(np.uint32),
        np.zeros(places),
        np.zeros(places, np.uint32),
    )
    weights = model.weights._replace(entries=model.weights.entries[entries])
    return model._replace(lattice=lattice, weights=weights)
