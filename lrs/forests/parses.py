"""The parses of a sentence that have some brackets and lack others."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrs import limits
from lrs.analysis.parses import Parse
from lrs.analysis.weighted import WeightedGrammar
from lrs.errors import LrsError
from lrs.forests.packing import Packed
from lrs.forests.trees import Chosen, built
from lrs.forests.unfolding import Demands, edge_posteriors, inside_values, unfolded
from lrs.native.arrays import Floats
from lrs.refined.blocks import ABSENT
from lrs.refined.decoding import ranked
from lrs.trees.spans import ANY, Bracket

RULE_WEIGHT = 0.02
"""How much the rules' posteriors count beside the brackets'."""

_SHOWN = 1
"""The mark of a chain that has a node which trees show."""
_MOST_ON_A_SPAN = 8


class Parses:
    """Probabilities are given the constraints, but for those of whole trees. The label `?` matches any."""

    def __init__(
        self,
        parser: WeightedGrammar,
        graph: Packed,
        accepted: Iterable[Bracket] = (),
        rejected: Iterable[Bracket] = (),
        preferred: Iterable[Bracket] = (),
    ) -> None:
        self._parser, self._graph = parser, graph
        compiled, state = parser.compiled, graph.items.state
        self._names = list(dict.fromkeys(compiled.labels))
        number = {name: at for at, name in enumerate(self._names)}
        shown = [
            -1 if inline else number[name]
            for name, inline in zip(compiled.labels, compiled.inline, strict=True)
        ]
        self._labels = np.array([*shown, -1])[np.minimum(state, len(shown))]
        self._labels[graph.root] = number[compiled.labels[compiled.start]]
        cyclic = parser.piece_counts.cyclic[np.minimum(state, compiled.network.symbols)]
        demands = self._demands(set(accepted), set(rejected), sorted(set(preferred)))
        self._unfolded = unfolded(graph, demands, cyclic, len(compiled.network.raised))
        self._inside = inside_values(self._unfolded.forest, self._unfolded.chances)
        self.share = min(float(self._inside[-2]), 1.0)
        """Of the sentence's probability. It is 0 if no parse is left."""

    def _demands(self, accepted: set[Bracket], rejected: set[Bracket], preferred: list[Bracket]) -> Demands:
        items, ways = self._graph.items, self._graph.ways
        allowed, marks = np.ones(len(items.state), bool), np.where(self._labels >= 0, _SHOWN, 0)
        needed, bits = np.zeros_like(marks), Counter[tuple[int, int]]()
        whole = allowed.copy()
        for bracket in rejected:
            allowed &= ~self._matching(bracket)
        for label, start, end in accepted:
            allowed &= ~((items.start < start) & (start < items.end) & (items.end < end))
            allowed &= ~((start < items.start) & (items.start < end) & (end < items.end))
            bits[start, end] += 1
            if bits[start, end] > _MOST_ON_A_SPAN:
                raise LrsError(f"at most {_MOST_ON_A_SPAN} labels may be accepted for one span")
            marks |= self._matching(Bracket(label, start, end)) << bits[start, end]
            needed |= ((items.start == start) & (items.end == end)) << bits[start, end]
            around = (items.start <= start) & (end <= items.end) & (items.end - items.start > end - start)
            whole &= ~around
        for bracket in preferred:
            bits[bracket[1:]] += 1
            marks |= (self._matching(bracket) << bits[bracket[1:]]) * (bits[bracket[1:]] <= _MOST_ON_A_SPAN)
        # One word may span several tokens, and leave no room for a bracket.
        return Demands(allowed[ways.head] & (whole[ways.head] | (ways.left != ABSENT)), marks, needed)

    def _matching(self, bracket: Bracket) -> NDArray[np.bool_]:
        items = self._graph.items
        fits = np.array([*(bracket.label in (ANY, name) for name in self._names), False])
        return (items.start == bracket.start) & (items.end == bracket.end) & fits[self._labels]

    @cached_property
    def count(self) -> float:
        """How many are left. A cycle is followed only so far, and what is below the token counts once."""
        return float(inside_values(self._unfolded.forest, (self._unfolded.chances > 0).astype(float))[-2])

    @cached_property
    def _posteriors(self) -> Floats:
        return edge_posteriors(self._unfolded.forest, self._unfolded.chances, self._inside)

    @cached_property
    def brackets(self) -> dict[Bracket, float]:
        """Each labelled bracket of some parse, with its probability."""
        items, (forest, heads, _, is_top, _) = self._graph.items, self._unfolded
        uses = np.bincount(forest.labels[heads], self._posteriors * ~is_top[heads], len(items.state))
        found: dict[Bracket, float] = {}
        for item in np.flatnonzero((uses > 0) & (self._labels >= 0)).tolist():
            bracket = Bracket(self._names[self._labels[item]], int(items.start[item]), int(items.end[item]))
            found[bracket] = min(found.get(bracket, 0.0) + float(uses[item]), 1.0)
        return found

    def likeliest(self, best: int = 1, morphs: bool = False) -> list[Parse]:
        """The most probable derivations."""
        return [Parse(*each[:2]) for each in self._trees(self._log2_weights(), best, morphs)]

    def nearest(self, shown_bits: Floats, label_bits: float) -> Chosen | None:
        """The best, with bits for each span [start, end] that it shows, and for each preferred bracket."""
        items, (forest, heads, _, is_top, marks) = self._graph.items, self._unfolded
        merits = self._log2_weights() + self._shows * shown_bits[items.start, items.end][forest.labels[heads]]
        labels = sum(marks[forest.edges[:, 1]] >> bit & 1 for bit in range(1, _MOST_ON_A_SPAN + 1))
        return next(iter(self._trees(merits + label_bits * labels * is_top[heads], 1, False)), None)

    def _log2_weights(self) -> Floats:
        ways, weights = self._graph.ways, self._graph.batch.wide.best.weights
        table = np.concatenate([weights.entries, weights.pieces, [0.0]])
        own = table[
            np.where(ways.piece == ABSENT, -1, ways.piece + len(weights.entries) * (ways.left != ABSENT))
        ]
        return np.append(own, 0.0)[self._unfolded.forest.edges[:, 0]]

    @cached_property
    def _shows(self) -> NDArray[np.bool_]:
        """By edge: it tops a chain that has a node which trees show."""
        forest, heads, _, is_top, marks = self._unfolded
        return is_top[heads] & (marks[forest.edges[:, 1]] & _SHOWN > 0)

    def surest(self, best: int = 1, morphs: bool = False) -> list[Parse]:
        """The trees with most spans that are more likely right than wrong (Goodman 1996)."""
        items, shows, (forest, heads, _, is_top, _) = self._graph.items, self._shows, self._unfolded
        spans = (items.start * (items.end.max() + 1) + items.end)[forest.labels[heads]]
        spanned = np.bincount(spans, self._posteriors * shows)
        rules = np.log(
            self._posteriors, out=np.zeros(len(heads)), where=(self._posteriors > 0) & ~is_top[heads]
        )
        merits = shows * (spanned[spans] - 0.5) + RULE_WEIGHT * rules
        return [Parse(*each[:2]) for each in self._trees(merits, best, morphs)]

    def _trees(self, merits: Floats, best: int, morphs: bool) -> list[Chosen]:
        if not self.share:
            return []
        merits = np.where(self._posteriors > 0, merits, -np.inf)
        counts, choices = ranked(self._unfolded.forest, merits, min(best, limits.MAX_PRUNED_TREES))
        made = self._parser.compiled, self._graph, self._unfolded.forest, choices
        return [built(*made, rank, morphs) for rank in range(counts[-2])]
