"""The weights of everything that the chart reads, in one semiring."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lrs.analysis.arrays import Floats, Integers, aligned, kernel
from lrs.analysis.forest import Forest, solve, spread
from lrs.analysis.lexicon import Lexicon
from lrs.analysis.mixture import GUESS
from lrs.analysis.network import Layout, Network, close, network_of
from lrs.analysis.productions import Productions
from lrs.analysis.semiring import BEST

if TYPE_CHECKING:
    from lrs.analysis.lattice import Lattice, Reading
    from lrs.analysis.mixture import Mixture
    from lrs.analysis.outside import Uses
    from lrs.grammar import Grammar

_ALMOST_CERTAIN = 1 - 2.0**-37


class Weights(NamedTuple):
    """Arrays beside the network's pieces, the lattice's entries, and the forest's nodes and edges."""

    ring: float
    pieces: Floats
    closure: Floats
    entries: Floats
    nodes: Floats
    edges: Floats


class Model(NamedTuple):
    """All that a worker needs to analyse any sentence of one corpus."""

    network: Network
    layout: Layout
    lattice: Lattice
    forest: Forest
    weights: Weights
    mixture: Mixture


class Compiled:
    """A grammar's rules, compiled apart from their probabilities."""

    def __init__(self, grammar: Grammar) -> None:
        self.productions = Productions(grammar)
        self.lexicon = Lexicon(self.productions)
        self.network, self.layout = network_of(self.productions, self.lexicon.empty)
        numbers = grammar.class_index
        self.start = numbers[grammar.start]
        self.lefts = np.array([numbers[rule.left] for rule in grammar.rules], np.int64)

    @cached_property
    def left_out(self) -> tuple[Integers, Integers]:
        """The piece and the forest's node, for each empty part that a piece leaves out."""
        parts = np.flatnonzero(self.layout.empty >= 0)
        return np.searchsorted(self.layout.first_part, parts, side="right") - 1, self.layout.empty[parts]

    def weights(self, probabilities: Floats, reading: Reading, ring: float, scoring: bool) -> Weights:
        """In `SUM` or `BEST`: the grammar's own probabilities, or those of the scoring distribution."""
        lexicon, classes = self.lexicon, self.network.classes
        of_words = np.bincount(lexicon.word_rule_class, probabilities[lexicon.word_rules], classes)
        vector = np.concatenate([probabilities, GUESS * of_words * lexicon.openness, [1.0]])
        if scoring:
            vector[lexicon.word_rules] *= 1 - GUESS
        if ring == BEST:
            # A cycle of rules whose probabilities round to 1 would tie with leaving it, and never end.
            rivalled = np.bincount(self.lefts[probabilities > 0], minlength=classes)[self.lefts] > 1
            vector[: len(rivalled)][rivalled & (vector[: len(rivalled)] > _ALMOST_CERTAIN)] = _ALMOST_CERTAIN
        own = vector[reading.forest.edge_weight] * (reading.spelling if scoring else 1.0)
        pieces = vector[self.layout.weight]
        writing = reading.writing.copy() if scoring else np.ones(len(reading.writing))
        for values in (own, pieces, writing) if ring == BEST else ():
            _take_logs(values)
        nodes, edges = np.empty(len(reading.nodes)), np.empty(len(own))
        solve(reading.forest, ring, own, nodes, edges)
        times = np.add if ring == BEST else np.multiply
        piece, node = self.left_out
        times.at(pieces, piece, nodes[node])
        return self.closed(ring, pieces, times(nodes[reading.lattice.node], writing))._replace(
            nodes=nodes, edges=edges
        )

    def closed(self, ring: float, pieces: Floats, entries: Floats) -> Weights:
        """Weights that are enough for the inside pass."""
        closure = aligned(self.network.closure_size)
        close(self.network, ring, pieces, closure)
        return Weights(ring, pieces, closure, entries, np.empty(0), np.empty(0))

    def counts(self, model: Model, uses: Uses) -> tuple[Floats, Floats]:
        """The expected uses of each rule, and of each edge of the forest."""
        weights, size = model.weights, self.productions.certain + 1
        piece, node = self.left_out
        used = np.concatenate([model.lattice.node, node]), np.concatenate([uses.entries, uses.pieces[piece]])
        edges = np.zeros(len(weights.edges))
        spread(
            model.forest,
            weights.nodes,
            weights.edges,
            np.bincount(*used, len(weights.nodes)).astype(float),
            edges,
        )
        rules = np.bincount(self.layout.weight, uses.pieces, size) + np.bincount(
            model.forest.edge_weight, edges, size
        )
        return rules[: self.productions.rules].astype(float), edges


@kernel
def _take_logs(values: Floats) -> None:
    # NumPy's own log2 differs in the last bit from one processor to another, which would reorder ties.
    for index in range(len(values)):
        values[index] = math.log2(values[index]) if values[index] > 0 else -math.inf
