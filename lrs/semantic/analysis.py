"""Semantic analysis: the probability of a tree under a semantic grammar, and the statistics of §7.1."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np

from lrs.analysis.derivations import Derivations, places_of
from lrs.analysis.statistics import Counts, Relation, Score, Statistics, followed_by, summed
from lrs.grammar import Grammar
from lrs.native.arrays import Floats, Integers
from lrs.semantic.applications import Applications, applications_of
from lrs.semantic.classes import Classes, Use
from lrs.semantic.kernels import Layout, derive, tree_bits
from lrs.trees.tree import Tree

DERIVED_WORDS = 200_000


@dataclass(frozen=True, eq=False)
class SemanticParser:
    """A semantic grammar, laid out for the rules of some trees."""

    classes: Classes
    applications: Applications
    layout: Layout
    probabilities: Floats

    @staticmethod
    def of(classes: Classes, applications: Applications) -> SemanticParser:
        """At the grammar's own weights."""
        weights = np.array([rule.probability for rule in classes.grammar.rules])
        return SemanticParser(classes, applications, _layout(classes, applications), weights)

    @cached_property
    def grammar(self) -> Grammar:
        """The rules, at this parser's weights."""
        return self.classes.grammar.reweighted(self.probabilities)

    def reweighted(self, probabilities: Floats) -> SemanticParser:
        """The same rules with other weights."""
        return replace(self, probabilities=probabilities)

    def counts(self, trees: Integers, rules: bool = True) -> Counts:
        """The bits of some trees and, if `rules`, the expected uses of each semantic rule in them."""
        applications, weights = self.applications, np.append(self.probabilities, 1.0)
        counts = np.zeros(len(weights) * rules)
        bits = np.empty(len(trees))
        for nodes, own, at in applications.chunks.holding(trees):
            bits[at] = tree_bits(self.layout, weights, nodes, own, counts)
        listed = applications.totals(np.diff(self.layout.first_use) == 0)[trees] == 0
        words, total = int(applications.words[trees].sum()), round(math.fsum(bits), 6)
        score = Score(len(trees), words, len(trees), int(listed.sum()), 0, total)
        return Counts(score, counts[:-1].round(9), bits, np.ones(len(trees), bool))

    def derivations(self, trees: Integers, seed: int) -> tuple[Derivations, Integers]:
        """A derivation of each tree (the likeliest, if the seed is negative), and what coincides."""
        grammar, nodes = self.classes.grammar, self.applications.nodes_of(trees)
        coincidence = np.zeros((len(grammar.classes),) * 2, np.int64)
        weights = np.append(self.probabilities, 1.0)
        rows = derive(self.layout, weights, nodes, np.arange(len(trees)), seed, coincidence)
        rule, parent, position, node = rows.T.copy()
        kind = np.array([grammar.class_index[each.left] for each in grammar.rules])[rule]
        sentence = np.searchsorted(nodes.roots, node, side="right") - 1
        place = places_of(grammar, rule, parent, position)
        return Derivations(rule, kind, parent, place, node, nodes.end[node], sentence), coincidence

    def statistics(self, trees: Integers, seed: int) -> Statistics:
        """Classes coincide on a subtree that both recognise, and are concatenated at successive places."""
        parts = enumerate(np.array_split(trees, self.portions(trees)))
        return reduce(followed_by, (self._statistics(part, seed + at * (seed >= 0)) for at, part in parts))

    def portions(self, trees: Integers) -> int:
        """Into how many parts some trees must go, for the derivations of one to be held together."""
        return 1 + int(self.applications.words[trees].sum()) // DERIVED_WORDS

    def _statistics(self, trees: Integers, seed: int) -> Statistics:
        grammar, counts = self.classes.grammar, self.counts(trees)
        found, together = self.derivations(trees, seed)
        inner = np.flatnonzero(found.parent >= 0)
        inner = inner[np.lexsort((found.place[inner], found.parent[inner]))]
        place = np.array(grammar.first_place)[found.rule[found.parent[inner]]] + found.place[inner]
        sisters = np.flatnonzero(np.diff(found.parent[inner]) == 0)

        def relation(rows: Integers, columns: Integers, at: Integers) -> Relation:
            return summed([Relation(rows, columns, np.ones(len(at)), found.sentence[at, None])])

        uses = relation(found.kind, found.kind, np.arange(len(found.kind)))
        examples = np.full((len(together), uses.examples.shape[1]), -1)
        examples[uses.rows] = uses.examples
        rows, columns = np.nonzero(together)
        shown = np.where((rows == columns)[:, None], examples[rows], -1)
        return Statistics(
            counts.score,
            counts.rule_counts,
            Relation(rows, columns, together[rows, columns].astype(float), shown),
            relation(found.kind[inner[sisters]], found.kind[inner[sisters + 1]], inner[sisters]),
            relation(place, found.rule[inner], inner),
            {},
        )


class Semantics:
    """A semantic grammar, ready for any trees."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.classes = grammar, Classes(grammar)
        self.classes.check()
        self.root = self.classes.label[grammar.start]

    def parser(self, trees: Iterable[Tree]) -> SemanticParser:
        """The grammar, laid out for these trees."""
        return SemanticParser.of(self.classes, applications_of(trees, self.root))

    def log2_probs(self, trees: Iterable[Tree]) -> list[float]:
        """The probability of each tree, summed over the semantic classes of its nodes."""
        parser = self.parser(trees)
        return (-parser.counts(np.arange(len(parser.applications.words)), rules=False).bits).tolist()


def _layout(classes: Classes, applications: Applications) -> Layout:
    """A class that takes no rule is left out, with the rules that call for it."""
    grammar, labels = classes.grammar, applications.labels
    members: list[list[int]] = [[] for _ in labels]
    number = {}
    for name, at in grammar.class_index.items():
        if classes.label.get(name) in labels:
            own = members[labels[classes.label[name]]]
            number[name] = len(own)
            own.append(at)
    by_rule: dict[tuple[object, ...], list[Use]] = defaultdict(list)
    for use in classes.uses:
        by_rule[use.tagmeme[:2]].append(use)
    places: list[tuple[int, int]] = []
    index, uses, first_use = grammar.rule_index, [], [0]
    for tagmeme in applications.rules:
        for rule, member, named in by_rule.get(tagmeme[:2], ()):
            positions = named.superscripts or range(1, len(rule.right))
            below = [(number.get(str(rule.right[position]), -1), position) for position in positions]
            if all(kind >= 0 for kind, _ in below):
                uses.append(
                    (
                        index[rule.number],
                        index[member.number] if member else -1,
                        number[rule.left],
                        len(places),
                    )
                )
                places += below
        first_use.append(len(uses))
    inclusions: list[list[tuple[int, ...]]] = [[] for _ in labels]
    for rule in classes.inclusions:
        if rule.left in number and rule.right[0] in number:
            row = index[rule.number], -1, number[rule.left], number[str(rule.right[0])]
            inclusions[labels[classes.label[rule.left]]].append(row)
    sizes = np.array([max(len(own), 1) for own in members], np.int64)
    table = np.zeros((len(sizes), sizes.max(initial=1)), np.int64)
    for cells, own in zip(table, members, strict=True):
        cells[: len(own)] = own
    return Layout(
        applications.lefts,
        2.0**-applications.spelled_bits,
        np.array(first_use, np.int64),
        np.array(uses, np.int64).reshape(-1, 4),
        np.array(places, np.int64).reshape(-1, 2),
        np.cumsum([0, *map(len, inclusions)]),
        np.array([row for own in inclusions for row in own], np.int64).reshape(-1, 4),
        sizes,
        table,
        number.get(grammar.start, 0),
    )
