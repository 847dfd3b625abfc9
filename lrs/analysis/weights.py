"""The weights of everything that the chart reads, in one semiring."""

import math
from functools import cached_property

import numpy as np

from lrs.analysis.context import neighbours
from lrs.analysis.forest import Forest, Growth, solve, spread
from lrs.analysis.lattice import Reading
from lrs.analysis.lexicon import Lexicon
from lrs.analysis.mixture import GUESS, printing_mixture, scoring_mixture
from lrs.analysis.model import Model, Uses, Weights
from lrs.analysis.network import close, network_of
from lrs.analysis.pieces import Cutter
from lrs.analysis.productions import Productions
from lrs.analysis.semiring import Semiring
from lrs.formats.habits import habits_of
from lrs.formats.nodes import Nodes
from lrs.grammar import Grammar
from lrs.native.arrays import Floats, Integers, aligned
from lrs.native.compiling import kernel

_ALMOST_CERTAIN = 1 - 2.0**-37


class Compiled:
    """A grammar's rules, compiled apart from their probabilities."""

    def __init__(self, grammar: Grammar) -> None:
        self.productions = Productions(grammar)
        self.lexicon = Lexicon(self.productions)
        empties = Growth(self.productions)
        self.network, self.layout = network_of(self.productions, empties.empty)
        self.empties = empties.grown().forest
        numbers = grammar.class_index
        self.start = numbers[grammar.start]
        self.lefts = np.array([numbers[rule.left] for rule in grammar.rules], np.int64)
        self.labels = [entry.label or entry.name for entry in grammar.classes]
        self.inline = [entry.inline for entry in grammar.classes]
        self._grammar = grammar

    @cached_property
    def nodes(self) -> Nodes:
        """How trees show each rule."""
        return Nodes(self._grammar)

    @cached_property
    def context(self) -> Integers:
        """Which symbols may be neighbours."""
        return neighbours(self.network, self.start)

    @cached_property
    def cutter(self) -> Cutter | None:
        """What cuts text at the terminals, if the grammar is Lark's."""
        habits = habits_of(self._grammar)
        return habits and Cutter(self.lexicon, habits)

    @cached_property
    def left_out(self) -> tuple[Integers, Integers]:
        """The piece and the forest's node, for each empty part that a piece leaves out."""
        parts = np.flatnonzero(self.layout.empty >= 0)
        return np.searchsorted(self.layout.first_part, parts, side="right") - 1, self.layout.empty[parts]

    def closed(self, ring: Semiring, pieces: Floats) -> Weights:
        """The weights of the pieces, with those of all chains of unary ones."""
        closure = aligned(self.network.closure_size)
        reach = np.zeros((self.network.symbols, 2), np.uint32)
        close(self.network, ring, pieces, closure, reach)
        return Weights(ring, pieces, closure, reach)

    def counts(self, model: Model, uses: Uses) -> tuple[Floats, Floats]:
        """The expected uses of each rule, and of each edge of the forest."""
        weights, size = model.weights, self.productions.certain + 1
        piece, node = self.left_out
        used = np.concatenate([uses.entries, uses.pieces[piece]])
        nodes = np.bincount(np.concatenate([model.lattice.node, node]), used, len(weights.nodes))
        edges = np.zeros(len(weights.edges))
        spread(model.forest, weights.nodes, weights.edges, nodes.astype(float), edges)
        above = np.bincount(self.layout.weight, uses.pieces, size)
        below = np.bincount(model.forest.edge_weight, edges, size)
        return (above + below)[: self.productions.rules].astype(float), edges


class Weighting:
    """A grammar's probabilities in `INSIDE` or `VITERBI`: as they are, or as the scoring distribution has
    them."""

    def __init__(self, compiled: Compiled, probabilities: Floats, ring: Semiring, scoring: bool) -> None:
        self._compiled, self._scoring = compiled, scoring
        lexicon, network = compiled.lexicon, compiled.network
        of_words = np.bincount(lexicon.word_rule_class, probabilities[lexicon.word_rules], network.classes)
        self._vector = np.concatenate([probabilities, GUESS * of_words * lexicon.openness, [1.0]])
        if scoring:
            self._vector[lexicon.word_rules] *= 1 - GUESS
            self._mixture = scoring_mixture(compiled.start, network.classes, network.symbols)
        else:
            self._mixture = printing_mixture(
                compiled.start, compiled.inline, network.symbols, compiled.context
            )
        if ring.viterbi:
            # A cycle of rules whose probabilities round to 1 would tie with leaving it, and never end.
            rivals = np.bincount(compiled.lefts[probabilities > 0], minlength=network.classes)
            rounded = (rivals[compiled.lefts] > 1) & (probabilities > _ALMOST_CERTAIN)
            self._vector[np.flatnonzero(rounded)] *= _ALMOST_CERTAIN
        self._ring, self._times = ring, np.add if ring.viterbi else np.multiply
        empty, self.empty_edges = self._solved(compiled.empties, 1.0)
        pieces = self._in_ring(self._vector[compiled.layout.weight])
        piece, node = compiled.left_out
        self._times.at(pieces, piece, empty[node])
        self.phrases = compiled.closed(ring, pieces)

    def model(self, reading: Reading) -> Model:
        """What the kernels need for the corpus that was read."""
        nodes, edges = self._solved(reading.forest, reading.spelling if self._scoring else 1.0)
        entries = nodes[reading.lattice.node]
        if self._scoring or self._compiled.lexicon.found_words:
            entries = self._times(entries, self._in_ring(reading.writing if self._scoring else reading.doubt))
        weights = self.phrases._replace(entries=entries, nodes=nodes, edges=edges)
        network, layout = self._compiled.network, self._compiled.layout
        return Model(network, layout, reading.lattice, reading.forest, weights, self._mixture)

    def _in_ring(self, probabilities: Floats) -> Floats:
        return logarithms(probabilities) if self._ring.viterbi else probabilities

    def _solved(self, forest: Forest, spelling: Floats | float) -> tuple[Floats, Floats]:
        own = self._in_ring(self._vector[forest.edge_weight] * spelling)
        nodes, edges = np.empty(len(forest.kind)), np.empty(len(own))
        solve(forest, self._ring, own, nodes, edges)
        return nodes, edges


def logarithms(values: Floats) -> Floats:
    """log₂. NumPy's own differs in the last bit from one processor to another, which would reorder ties."""
    logs = values.astype(float)
    _take_logs(logs)
    return logs


@kernel
def _take_logs(values: Floats) -> None:
    for index in range(len(values)):
        values[index] = math.log2(values[index]) if values[index] > 0 else -math.inf
