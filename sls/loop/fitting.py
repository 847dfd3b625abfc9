"""Weights under which the best trees have the user's brackets.

Re-estimation makes the text probable, and so cares for a tree only as a way to its words. Here the weights
move from there as far as the brackets repay. Each tree gets a score: 1 for a bracket that the user has, and
-WRONG for one that is wrong. What is raised, over all the sentences, is

    log Σ p·e^(REWARD·score) - log Σ p·e^(-MARGIN·score).

Unlike the likelihood of the right tree, this gives up on a sentence that the grammar cannot analyse well.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from lrs.analysis.parser import Parser
from lrs.analysis.semiring import VITERBI
from lrs.forests.packing import Packed, packed
from lrs.native.arrays import Floats, Integers, offsets
from lrs.native.compiling import allocating
from lrs.refined.blocks import ABSENT
from lrs.text.sentence import Sentence
from sls.loop.corrections import Bracketing, Corrections
from sls.loop.slices import sample

WRONG = 0.6
"""F1 weighs a wrong bracket against a right one as F / (2 - F), which is this at 75%."""
REWARD, MARGIN = 1.0, 0.5
SPREAD = 0.3
"""The deviation of the Gaussian prior on the change in a weight's logarithm."""
STEPS = 15
MOST_WORDS = 40_000
_FLOOR, _PULL = 2.0**-14, 0.125
"""Forests are pruned under the square roots of the weights, and under this power of the brackets' bias. So
they keep both the trees that a small change would make best, and those that the user wants."""


class Forests(NamedTuple):
    """Children come before parents. The last node stands for an absent child."""

    head: Integers
    left: Integers
    right: Integers
    """By edge. A child that has all the words of the head is the left."""
    rule: Integers
    """The rule that an edge applies, or one past the last."""
    weight: Floats
    words: Integers
    shown: NDArray[np.bool_]
    score: Floats
    """By node: how many words it spans, whether trees show it, and what a bracket there scores."""
    roots: Integers


def fitted(parser: Parser, corrections: Corrections) -> Parser:
    """The parser with new weights."""
    old, lefts = parser.probabilities, parser.compiled.lefts
    if not (forests := forests_of(parser, corrections, sample(corrections.sentences, MOST_WORDS))):
        return parser

    def factors(change: Floats) -> Floats:
        raised = np.exp(SPREAD * change)
        return raised / np.bincount(lefts, old * raised)[lefts]

    def loss(change: Floats) -> tuple[float, Floats]:
        own = factors(change)
        weights, uses = forests.weight * np.append(own, 1.0)[forests.rule], np.zeros((2, len(old) + 1))
        right = expect(forests, weights, np.exp(REWARD * forests.score), uses[0])
        wrong = expect(forests, weights, np.exp(-MARGIN * forests.score), uses[1])
        excess = (uses[1] - uses[0])[:-1]
        slope = SPREAD * (excess - old * own * np.bincount(lefts, excess)[lefts]) + change
        return round(wrong - right + math.fsum(change**2) / 2, 6), slope.round(6)

    best = minimize(loss, np.zeros(len(old)), jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    return parser.reweighted(old * factors(best.x.round(2)))


def forests_of(parser: Parser, corrections: Corrections, sentences: Iterable[Sentence]) -> Forests | None:
    """Those of the sentences that have a parse, as one."""
    flatter, parts = parser.reweighted(np.sqrt(parser.probabilities)), []
    for sentence in sentences:
        bracketing = corrections.of[sentence.tokens]
        if graph := packed(flatter, sentence, _FLOOR, bracketing.bias() ** _PULL):
            parts.append(_forest(parser, graph, bracketing))
    if not parts:
        return None
    whole = Forests._make(map(np.concatenate, zip(*parts, strict=True)))
    first = offsets(len(part.words) for part in parts).astype(np.int64)
    shift = np.repeat(first[:-1], [len(part.head) for part in parts])
    head, left, right = (np.where(nodes == ABSENT, first[-1], nodes + shift) for nodes in whole[:3])
    words = np.append(whole.words, -1)
    turned = words[right] == words[head]
    left, right = np.where(turned, right, left), np.where(turned, left, right)
    shown, score = np.append(whole.shown, False), np.append(whole.score, 0.0)
    return Forests(head, left, right, whole.rule, whole.weight, words, shown, score, first[:-1] + whole.roots)


def _forest(parser: Parser, graph: Packed, bracketing: Bracketing) -> Forests:
    compiled, items, ways = parser.compiled, graph.items, graph.ways
    kept, order = _ordered(graph)
    # Of the rules inside a word, only the topmost of its best analysis has its weight changed.
    _, _, lattice, inner, weights, _ = parser.weighting(VITERBI).model(graph.batch.reading)
    first = inner.first_edge
    tops = [first[node] + weights.edges[first[node] : first[node + 1]].argmax() for node in lattice.node]
    rules = np.concatenate([inner.edge_weight[tops], compiled.layout.weight, [compiled.layout.rules]])
    is_word = ways.left == ABSENT
    at = np.where(ways.piece == ABSENT, -1, ways.piece + len(tops) * ~is_word)
    bits = np.concatenate([weights.entries, weights.pieces, [0.0]])[at]
    # The words share out about the sentence's probability, which keeps the sums in range.
    bits -= is_word * (items.end - items.start)[ways.head] * graph.log2_prob * 2 / items.end.max()
    number, before = np.append(np.argsort(order), ABSENT), np.array(bracketing.words_before)
    low, high = before[items.start[order]], before[items.end[order]]
    shown = np.append(np.logical_not(compiled.inline), False)[np.minimum(items.state, len(compiled.inline))]
    return Forests(
        number[ways.head[kept]],
        number[ways.left[kept]],
        number[ways.right[kept]],
        np.minimum(rules, compiled.layout.rules).astype(np.int64)[at[kept]],
        np.exp2(bits[kept]),
        high - low,
        shown[order],
        np.maximum(bracketing.scores()[low, high], -WRONG),
        number[[graph.root]],
    )


def _ordered(graph: Packed) -> tuple[Integers, Integers]:
    """The ways and the items, children first. A cycle of unary rules is cut at its least probable way."""
    items, ways, size = graph.items, graph.ways, len(graph.items.state)
    unary, is_kept = (
        np.flatnonzero((ways.left != ABSENT) & (ways.right == ABSENT)),
        np.ones(len(ways.head), bool),
    )
    looping = unary = unary[np.argsort((ways.chance * items.posterior[ways.head])[unary], kind="stable")]
    while len(looping):
        above, below = ways.head[looping], ways.left[looping]
        links = csr_array((np.ones(len(looping)), (above, below)), (size, size))
        cycle = connected_components(links, connection="strong")[1]
        looping = looping[cycle[above] == cycle[below]]
        is_kept[looping[np.unique(cycle[ways.head[looping]], return_index=True)[1]]] = False
        looping = looping[is_kept[looping]]
    above, below = ways.head[unary[is_kept[unary]]], ways.left[unary[is_kept[unary]]]
    height = np.zeros(size, np.int64)
    while (height[above] <= height[below]).any():
        np.maximum.at(height, above, height[below] + 1)
    order, kept = np.lexsort((height, items.end - items.start)), np.flatnonzero(is_kept)
    return kept[np.argsort(np.argsort(order)[ways.head[kept]], kind="stable")], order


@allocating
def expect(forests: Forests, weights: Floats, factors: Floats, uses: Floats) -> float:
    """The summed logarithms of the sentences' weights, with the expected uses of the rules added to `uses`.

    A span of words counts its factor once, however many of the nodes over it are shown. So a node has two
    values: for its trees in which none is shown as yet, and for the others.
    """
    hidden, shown = np.zeros(len(factors)), np.zeros(len(factors))
    hidden[-1] = 1.0
    for edge in range(len(weights)):
        head, left, right = forests.head[edge], forests.left[edge], forests.right[edge]
        weight = weights[edge] * (hidden[right] + shown[right] * factors[right])
        without, within = hidden[left] * weight, shown[left] * weight
        if forests.words[left] != forests.words[head]:
            without, within = without + within * factors[left], 0.0
        hidden[head] += 0.0 if forests.shown[head] else without
        shown[head] += within + (without if forests.shown[head] else 0.0)
    by_hidden, by_shown, total = np.zeros(len(factors)), np.zeros(len(factors)), 0.0
    for root in forests.roots:
        if 1e-300 < hidden[root] + shown[root] < 1e300:  # Pruning may have left a long sentence no tree.
            total += math.log(hidden[root] + shown[root])
            by_hidden[root] = by_shown[root] = 1 / (hidden[root] + shown[root])
    for edge in range(len(weights) - 1, -1, -1):
        head, left, right = forests.head[edge], forests.left[edge], forests.right[edge]
        if by_shown[head] == 0.0:
            continue
        within = by_shown[head] * weights[edge]
        without = within if forests.shown[head] else by_hidden[head] * weights[edge]
        if forests.words[left] != forests.words[head]:
            within = without * factors[left]
        closed, rest = (
            hidden[right] + shown[right] * factors[right],
            without * hidden[left] + within * shown[left],
        )
        by_hidden[left] += without * closed
        by_shown[left] += within * closed
        by_hidden[right] += rest
        by_shown[right] += rest * factors[right]
        uses[forests.rule[edge]] += rest * closed
    return total
