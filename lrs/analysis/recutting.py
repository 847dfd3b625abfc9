"""A sentence in the tokens that a Lark grammar needs, where those that it came with give no parse."""

import math

import numpy as np

from lrs.analysis.backtrace import KIND, MORPH, START, STOP
from lrs.analysis.forest import TERMINAL
from lrs.analysis.lattice import Reading
from lrs.analysis.pieces import Piece, on_a_way
from lrs.analysis.semiring import VITERBI
from lrs.analysis.survey import Shard, survey
from lrs.analysis.weighted import WeightedGrammar
from lrs.native.arrays import indices, offsets, runs
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence

_PLACES_TO_A_TOKEN = 3


def recut(parser: WeightedGrammar, sentence: Sentence, pieces: list[Piece]) -> Sentence | None:
    """The pieces of the best parse over all ways to cut the text, with no word guessed.

    The chart's positions are the places where pieces meet, so a piece is like a literal of several tokens.
    """
    # Each piece is read by itself, and all but the first after a word that makes no run with it.
    corpus = Corpus(
        Sentence(("0\0",) * bool(start) + (text,), language=sentence.language) for start, _, text in pieces
    )
    reading = Reading(parser.compiled.lexicon, corpus, guess=False, fallbacks=True)
    form_of = dict(zip(pieces, reading.tokens[corpus.first[corpus.distinct + 1] - 1].tolist(), strict=True))
    is_known = np.diff(reading.lattice.first_entry) > 0
    pieces = on_a_way(
        [piece for piece in pieces if is_known[form_of[piece]]], max(end for _, end, _ in pieces)
    )
    places = {
        offset: place for place, offset in enumerate(sorted({at for piece in pieces for at in piece[:2]}))
    }
    if not pieces or len(places) > _PLACES_TO_A_TOKEN * parser.longest:
        return None
    forms = [form_of[piece] for piece in pieces]
    model, lattice = parser.weighting(VITERBI).model(reading), reading.lattice
    sizes = np.diff(lattice.first_entry).astype(np.int64)[forms]
    entries = runs(lattice.first_entry.astype(np.int64)[forms], sizes)
    starts, ends = np.array([(places[start], places[end]) for start, end, _ in pieces]).T
    count = len(places) - 1
    lattice = lattice._replace(
        first_entry=offsets(np.bincount(starts, sizes, count).astype(int).tolist()),
        symbol=lattice.symbol[entries],
        node=lattice.node[entries],
        length=np.repeat(ends - starts, sizes).astype(np.uint32),
        bare=np.zeros(count),
        guessed=np.zeros(count, np.uint32),
    )
    model = model._replace(
        lattice=lattice, weights=model.weights._replace(entries=model.weights.entries[entries])
    )
    once = np.ones(1, np.int64)
    findings = survey(model, Shard(indices(range(count)), np.array([0, count]), once, once, once))
    if findings.parsed[0] == -math.inf:
        return None
    rows = findings.rows
    leaves = rows[(rows[:, KIND] == TERMINAL) & (rows[:, MORPH] < 0)][:, [START, STOP]].tolist()
    texts = {
        (places[start], places[end]): text
        for start, end, text in sorted(pieces, key=lambda one: len(one.text))
    }
    return sentence._replace(tokens=tuple([texts[start, end] for start, end in leaves]), text=None)
