"""The tree that a choice of ways makes."""

from collections.abc import Sequence
from typing import NamedTuple

from lrs.analysis.weights import Compiled
from lrs.forests.packing import Packed
from lrs.native.arrays import Integers
from lrs.refined.blocks import ABSENT
from lrs.refined.forest import Forest
from lrs.trees.tree import Tree

Children = tuple[Tree | str, ...]


class Chosen(NamedTuple):
    """A parse, with the rules that it applies to whole tokens and above."""

    tree: Tree
    log2_prob: float
    rules: list[int]
    """Indices into the grammar's."""


def built(
    compiled: Compiled, graph: Packed, forest: Forest, choices: Integers, rank: int, morphs: bool
) -> Chosen:
    """The root's tree of that rank. Empty parts and the insides of words get their best analyses."""
    model, items, ways, layout = graph.batch.wide.best, graph.items, graph.ways, compiled.layout
    tokens, texts = graph.batch.corpus[0], graph.batch.reading.texts

    def wrapped(kind: int, children: Children) -> Children:
        is_shown = 0 <= kind < len(compiled.inline) and not compiled.inline[kind]
        return (Tree(compiled.labels[kind], children),) if is_shown else children

    def best_edge(node: int) -> int:
        low, high = model.forest.first_edge[node : node + 2]
        return low + model.weights.edges[low:high].argmax()

    def parts_of(node: int) -> Children:
        edge = best_edge(node)
        tails = model.forest.tail[model.forest.first_tail[edge] : model.forest.first_tail[edge + 1]]
        return _joined([whole(tail) for tail in tails.tolist()])

    def whole(node: int) -> Children:
        return wrapped(model.forest.kind[node], parts_of(node) or (texts[node],) * bool(texts[node]))

    top_down, taken = [(len(forest.labels) - 1, rank)], []
    for node, own_rank in top_down:
        edge, *ranks = choices[node, own_rank].tolist()
        way, *nodes = forest.edges[edge].tolist()
        below = [pair for pair in zip(nodes, ranks, strict=True) if pair[0] != ABSENT]
        taken.append((way, range(len(top_down), len(top_down) + len(below))))
        top_down += below
    made: list[list[Children]] = [[] for _ in taken]  # For a prefix, each of its symbols; otherwise, one.
    log2_prob, rules = 0.0, []
    for at, (way, children) in reversed(list(enumerate(taken))):
        made[at] = parts = [part for child in children for part in made[child]]
        if way == ABSENT or (piece := ways.piece[way]) == ABSENT:
            continue
        item = ways.head[way]
        if children:
            kept, empty = iter(parts), layout.empty[layout.first_part[piece] : layout.first_part[piece + 1]]
            inside = _joined([next(kept) if node < 0 else whole(node) for node in empty.tolist()])
        else:
            inside = parts_of(model.lattice.node[piece]) if morphs else ()
            inside = inside or tokens[items.start[item] : items.end[item]]
        rules.append(
            int(
                layout.weight[piece]
                if children
                else model.forest.edge_weight[best_edge(model.lattice.node[piece])]
            )
        )
        made[at] = [wrapped(items.state[item], inside)]
        log2_prob += (model.weights.pieces if children else model.weights.entries)[piece]
    tree = Tree(compiled.labels[compiled.start], inside)
    return Chosen(tree, float(log2_prob), [rule for rule in rules if rule < layout.rules])


def _joined(parts: Sequence[Children]) -> Children:
    return tuple(child for part in parts for child in part)
