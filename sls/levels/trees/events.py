"""The statistics of §4 from given trees: what the operations would otherwise get from parsing."""

from collections import defaultdict
from dataclasses import replace
from functools import reduce

import numpy as np

from lrs.analysis.statistics import Relation, Score, Statistics, followed_by, summed
from lrs.grammar import Grammar, Symbol
from lrs.native.arrays import Integers, run_starts
from lrs.refined.blocks import ABSENT
from lrs.refined.folding import shared_classes
from lrs.refined.given import GivenTrees, derivations
from sls.levels.trees.model import Model


def tree_statistics(grammar: Grammar, model: Model, trees: Integers, score: Score, seed: int) -> Statistics:
    """Count in one derivation of each tree, drawn from its posterior. `model` is the grammar, laid out.

    Examples are positions in `trees`, which rise. Classes coincide where they stand over the same span, in
    that derivation or in a second one.
    """
    random, rules, chunks = np.random.default_rng(seed), _Rules(grammar, model), model.bank.given.chunks
    parts = (_of_chunk(rules, given, own, random) for given, own, _ in chunks.holding(trees))
    return replace(reduce(followed_by, parts), score=score)


def _of_chunk(rules: "_Rules", given: GivenTrees, trees: Integers, random: np.random.Generator) -> Statistics:
    grammar, model, labels = rules.grammar, rules.model, rules.model.blocks.labels
    lengths = np.diff(given.first_node)[trees]
    tree = np.repeat(np.arange(len(trees)), lengths)
    skeleton, *children = given.edges[given.nodes(trees)].T
    left, right = (np.where(child == ABSENT, ABSENT, child + run_starts(lengths)[tree]) for child in children)
    draws = random.random((2, len(tree)))
    drawn = [derivations(model.blocks, model.counts, given, trees, uniform) for uniform in draws]
    index = [grammar.class_index.get(entry.name, ABSENT) for members in model.subclasses for entry in members]
    first = run_starts(model.blocks.sizes)[labels[skeleton, 0]]
    kind, other_kind = (np.append(np.array(index)[first + subclass], ABSENT) for subclass in drawn)
    nodes = np.flatnonzero(drawn[0] != ABSENT)

    def relation(rows: Integers, columns: Integers, at: Integers) -> Relation:
        return summed([Relation(rows, columns, np.ones(len(rows)), tree[at, None])])

    paths = np.full((len(tree), _LONGEST_PATH), ABSENT)
    paths[nodes] = rules.paths(skeleton[nodes], kind[nodes], kind[left[nodes]], kind[right[nodes]])
    first_place = np.array(grammar.first_place)
    last_rule = paths[np.arange(len(paths)), (paths != ABSENT).sum(axis=1) - 1]
    events = []
    for position, child in enumerate((left, right)):
        at = nodes[child[nodes] != ABSENT]
        events.append((first_place[last_rule[at]] + position, paths[child[at], 0], at))
    for step in range(1, _LONGEST_PATH):
        at = np.flatnonzero(paths[:, step] != ABSENT)
        events.append((first_place[paths[at, step - 1]], paths[at, step], at))

    unary = np.array([len(skeleton.right) == 1 for skeleton in model.bank.skeletons])[skeleton] & (
        left != ABSENT
    )
    span = np.cumsum(~unary)  # An only child is the node just before its parent.
    keys = np.concatenate([span[nodes] << 32 | classes[nodes] for classes in (kind, other_kind)])
    keys, where = np.unique(keys, return_index=True)
    one, other = _within_runs(keys >> 32)
    before, after = _neighbours(left, right, nodes)
    return Statistics(
        Score(len(trees)),
        np.bincount(paths[paths != ABSENT], minlength=len(grammar.rules)).astype(float),
        relation(keys[one] & 0xFFFFFFFF, keys[other] & 0xFFFFFFFF, np.tile(nodes, 2)[where[one]]),
        relation(kind[before], kind[after], before),
        relation(*map(np.concatenate, zip(*events, strict=True))),
        {},
    )


_LONGEST_PATH = 3


class _Rules:
    """Finds the rules of a grammar that a node of a derivation stands for."""

    def __init__(self, grammar: Grammar, model: Model) -> None:
        self.grammar, self.model = grammar, model
        self._own = {(rule.left, rule.right): position for position, rule in enumerate(grammar.rules)}
        self._holders: dict[tuple[Symbol, ...], list[tuple[str, int]]] = defaultdict(list)
        for name in sorted(shared_classes(grammar)):
            for rule in grammar.rules_of[name]:
                self._holders[rule.right].append((name, self._own[name, rule.right]))

    def paths(self, *columns: Integers) -> Integers:
        """From each node's class to its children: its own rule, or else by way of shared classes."""
        keys = columns[0]
        for column in columns[1:]:
            keys = keys * (len(self.grammar.classes) + 1) + column + 1
        _, distinct, inverse = np.unique(keys, return_index=True, return_inverse=True)
        names, paths = list(self.grammar.class_index), []
        for skeleton, kind, *children in zip(*(column[distinct].tolist() for column in columns), strict=True):
            symbols = self.model.bank.skeletons[skeleton].right
            right = tuple([names[children.pop(0)] if isinstance(s, str) else s for s in symbols])
            *way, last = self._path(names[kind], right)
            paths.append([*way[: _LONGEST_PATH - 1], last, *[ABSENT] * _LONGEST_PATH][:_LONGEST_PATH])
        return np.array(paths, np.int64).reshape(-1, _LONGEST_PATH)[inverse]

    def _path(self, name: str, right: tuple[Symbol, ...]) -> list[int]:
        if (name, right) in self._own:
            return [self._own[name, right]]
        ways = ((self._path(name, (holder,)), position) for holder, position in self._holders.get(right, ()))
        return next(([*way, position] for way, position in ways if way), [])


def _within_runs(values: Integers) -> tuple[Integers, Integers]:
    """All ordered pairs of positions that hold the same value, in a sorted array."""
    positions = np.arange(len(values))
    firsts, seconds, distance = [positions], [positions], 1
    while len(at := np.flatnonzero(values[distance:] == values[:-distance])):
        firsts += [at, at + distance]
        seconds += [at + distance, at]
        distance += 1
    return np.concatenate(firsts), np.concatenate(seconds)


def _neighbours(left: Integers, right: Integers, nodes: Integers) -> tuple[Integers, Integers]:
    """Two siblings meet, and so does all that ends the first with all that begins the second."""
    parents = nodes[right[nodes] != ABSENT]
    pairs = np.stack([left[parents], right[parents]])
    for side, below in enumerate((np.where(right == ABSENT, left, right), left)):
        found = [pairs]
        while found[-1].size:
            lower = found[-1].copy()
            lower[side] = below[lower[side]]
            found.append(lower[:, lower[side] != ABSENT])
        pairs = np.concatenate(found, axis=1)
    return pairs[0], pairs[1]
