"""Choosing dependencies by their posteriors, for a grammar of `lrs.trees.relations`.

Many trees share an arc, though they differ in its words' tags and in all else. The arcs that are likeliest in
sum are more often right than those of the likeliest tree.
"""

import numpy as np
from numpy.typing import NDArray

from lrs.native.arrays import Integers
from lrs.native.compiling import allocating
from lrs.refined.blocks import ABSENT, Reals
from lrs.refined.forest import Forest
from lrs.refined.parser import FLOOR, RefinedParser
from lrs.text.sentence import Sentence
from lrs.trees.dependencies import Arc
from lrs.trees.relations import Dependencies, one_rooted
from lrs.trees.tree import HELPER


def likeliest_dependencies(parser: RefinedParser, sentence: Sentence) -> Dependencies | None:
    """The projective tree with the most arcs expected to be right. None if the pruned search finds none."""
    found = parser.posteriors(sentence)
    if not found:
        return None
    relations = np.array([label.islower() and not label.endswith(HELPER) for label in parser.labels])
    arcs, tags = arc_posteriors(*found, relations, len(sentence.tokens))
    heads = best_heads(arcs.sum(axis=2) + arcs.max(axis=2)).tolist()
    labels = (
        parser.labels[arcs[head, word].argmax()] if arcs[head, word].any() else "_"
        for word, head in enumerate(heads, 1)
    )
    return Dependencies(
        tuple(parser.labels[tag] for tag in tags.argmax(axis=1)),
        tuple(one_rooted(list(map(Arc, heads, labels)))),
    )


@allocating
def arc_posteriors(
    forest: Forest, positions: Integers, posteriors: Reals, relations: NDArray[np.bool_], length: int
) -> tuple[NDArray[np.float32], Reals]:
    """Head × dependent × relation, with words counted from 1; and word × tag.

    Edges are taken to be independent given their node, so a node's head is that of each edge in its share.
    """
    nodes = len(forest.labels)
    heads, tags = np.zeros((nodes, length + 1), np.float32), np.zeros((length, len(relations)))
    arcs = np.zeros((length + 1, length + 1, len(relations)), np.float32)
    for node in range(nodes):
        if positions[node] != ABSENT:
            heads[node, positions[node] + 1] = 1
        total = 0.0
        for edge in range(forest.first_edge[node], forest.first_edge[node + 1]):
            total += posteriors[edge]
        for edge in range(forest.first_edge[node], forest.first_edge[node + 1]):
            chance, own, other = posteriors[edge], forest.edges[edge, 1], forest.edges[edge, 2]
            if chance <= FLOOR:
                continue
            if other != ABSENT and relations[forest.labels[own]]:
                own, other = other, own
            if positions[own] != ABSENT:
                tags[positions[own], forest.labels[own]] += chance
            for word in range(1, length + 1):
                heads[node, word] += heads[own, word] * chance / total
                if node == nodes - 1:
                    arcs[0, word, forest.labels[own]] += chance * heads[own, word]
                elif other != ABSENT and heads[other, word] > 0:
                    for head in range(1, length + 1):
                        arcs[head, word, forest.labels[other]] += (
                            chance * heads[own, head] * heads[other, word]
                        )
    return arcs, tags


@allocating
def best_heads(scores: NDArray[np.float32]) -> Integers:
    """Each word's head in the best projective tree with one root (Eisner 1996), from head × dependent.

    `whole[h, e]` is h with all that it governs as far as e, and `arc[h, d]` as far as its dependent d.
    """
    size = len(scores)
    whole, arc = np.zeros((size, size)), np.zeros((size, size))
    last, split = np.zeros((size, size), np.int64), np.zeros((size, size), np.int64)
    for width in range(1, size - 1):
        for low in range(1, size - width):
            high, best = low + width, -np.inf
            for middle in range(low, high):
                if whole[low, middle] + whole[high, middle + 1] > best:
                    best, split[low, high] = whole[low, middle] + whole[high, middle + 1], middle
            for head, end, step in ((low, high, 1), (high, low, -1)):
                arc[head, end], whole[head, end] = best + scores[head, end], -np.inf
                for word in range(head + step, end + step, step):
                    if arc[head, word] + whole[word, end] > whole[head, end]:
                        whole[head, end], last[head, end] = arc[head, word] + whole[word, end], word
    root = 1
    for word in range(1, size):
        if (
            scores[0, word] + whole[word, 1] + whole[word, -1]
            > scores[0, root] + whole[root, 1] + whole[root, -1]
        ):
            root = word
    heads, pending = np.zeros(size - 1, np.int64), [(root, 1), (root, size - 1)]
    while pending:
        head, end = pending.pop()
        if head != end:
            word = last[head, end]
            low, high = min(head, word), max(head, word)
            heads[word - 1] = head
            pending.extend([(word, end), (low, split[low, high]), (high, split[low, high] + 1)])
    return heads
