"""Subclasses, as the nodes of one derivation of each sentence show them."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

import acs
from lrs.analysis.derivations import Derivations
from lrs.grammar import Place, Word, spell_rule
from lrs.native.arrays import Integers, runs
from lrs.requests import AddRule, Request, SplitClass
from sls.loop.classification import Clump
from sls.loop.description import CLASS_BITS
from sls.loop.evidence import Evidence
from sls.operations.division import Divider, Division
from sls.operations.specialization import MOST_PAIRS, MOST_PLACES, MOST_RULES, settled, spell_place

DEPTH = 3
"""The most steps that a distinction is handed down."""
FEWEST_USES = 12
LEAST_GAIN = 2 * CLASS_BITS
"""For each new class: one more name to read must be worth more than it costs to state."""


class Subclass(NamedTuple):
    """Some uses of a class, and the subclasses within it."""

    name: str
    nodes: Integers
    division: Division
    within: tuple["Subclass", ...]

    @property
    def all(self) -> list["Subclass"]:
        """Those within it first, and itself last."""
        return [*(each for inner in self.within for each in inner.all), self]

    @property
    def gain(self) -> float:
        """The bits that they save together."""
        return sum(each.division.gain for each in self.all)

    @property
    def merit(self) -> float:
        """The same beyond what is asked of each. Of two sides, the one with fewer rules gets the new name."""
        rules = sum(int(np.count_nonzero(each.division.new)) for each in self.all)
        return round(self.gain - LEAST_GAIN * len(self.all) - rules / 100, 3)


class Seed(NamedTuple):
    """Places at which a class might be split, as indices into the grammar's."""

    name: str
    places: tuple[int, ...]
    source: str


class Uses:
    """The nodes of one derivation of each sentence. Those that a split has taken no longer count."""

    def __init__(self, evidence: Evidence, derivations: Derivations, scale: float) -> None:
        grammar, (rule, self._kind, parent, place, *_) = evidence.grammar, derivations
        self._evidence, self._names, self._rule = evidence, list(grammar.class_index), rule
        first = np.array(grammar.first_place)
        self._free = (rule >= 0) & (self._kind >= 0)
        self._place = np.where(self._free & (parent >= 0), first[rule[parent]] + place, -1)
        below = np.flatnonzero(self._place >= 0)
        self._children = sparse.csr_array((np.ones(len(below)), (parent[below], below)), (len(rule),) * 2)
        column = {r.number: at for own in grammar.rules_of.values() for at, r in enumerate(own)}
        self._column = np.array([column[each.number] for each in grammar.rules])[rule]
        self._nodes = cache(
            lambda name: np.flatnonzero(self._free & (self._kind == grammar.class_index[name]))
        )
        self._divider = cache(lambda name: Divider(grammar, grammar.rules_of[name], scale))
        self._totals = cache(lambda name: self._counts(name, self._nodes(name)))

    def seeds(self, name: str) -> Iterator[Seed]:
        """ACS's clumps of places, by way of the store; each common place alone; and all the other places."""
        nodes = self._nodes(name)[self._place[self._nodes(name)] >= 0]
        places, rows, uses = np.unique(self._place[nodes], return_inverse=True, return_counts=True)
        if len(nodes) < 2 * FEWEST_USES or len(places) + (len(nodes) < len(self._nodes(name))) < 2:
            return
        table, every = self._incidence(nodes, rows), np.arange(len(places))
        starts: dict[tuple[int, ...], str] = {
            (row,): "a single place" for row in np.flatnonzero(uses >= FEWEST_USES).tolist()
        }
        starts |= dict.fromkeys(self._clumps(places, table, np.argsort(-uses, kind="stable")), "clumps")
        found: dict[tuple[int, ...], str] = {}
        for own, source in starts.items():
            inside = np.isin(every, own)
            moved = settled(table, inside)
            for side in inside, moved, ~moved:
                found.setdefault(tuple(places[side].tolist()), source)
        yield from (Seed(name, own, source) for own, source in found.items() if own)

    def _incidence(self, nodes: Integers, rows: Integers) -> np.ndarray:
        """Place × rule, for the commonest rules at the nodes and just below them."""
        below = self._children[nodes].tocoo()
        rules = np.append(self._rule[nodes], self._rule[below.col] + len(self._evidence.grammar.rules))
        columns = np.unique(rules, return_inverse=True)[1]
        table = sparse.csr_array((np.ones(len(rules)), (np.append(rows, rows[below.row]), columns)))
        return table[:, np.argsort(-table.sum(axis=0), kind="stable")[:MOST_RULES]].toarray()

    def _clumps(self, places: Integers, table: np.ndarray, order: Integers) -> list[tuple[int, ...]]:
        rows, grammar = np.sort(order[:MOST_PLACES]), self._evidence.grammar
        if len(rows) < 3:
            return []
        found = acs.binary_classification(table[rows], most=MOST_PAIRS)
        spelled = [spell_place(grammar, grammar.places[at]) for at in places.tolist()]
        domains = dict.fromkeys(tuple(rows[found.domain[pair.domain]].tolist()) for pair in found.pairs)
        clumps = [Clump("application", "domain", tuple(spelled[row] for row in own)) for own in domains]
        row = {text: at for at, text in enumerate(spelled)}
        return [
            tuple(sorted(map(row.__getitem__, c.members)))
            for c in self._evidence.classification.stored(clumps)
        ]

    def at(self, seed: Seed) -> Subclass | None:
        """The best subclass for those places."""
        nodes = self._nodes(seed.name)
        return self._grown(seed.name, nodes[np.isin(self._place[nodes], seed.places)], {seed.name}, DEPTH)

    def _grown(self, name: str, nodes: Integers, above: set[str], depth: int) -> Subclass | None:
        nodes = nodes[self._free[nodes]]
        inside = self._counts(name, nodes)
        outside = self._totals(name) - inside
        if min(len(nodes), outside.sum()) < FEWEST_USES:
            return None
        divider = self._divider(name)
        pays = divider.most(inside, outside) > LEAST_GAIN
        ways = [Subclass(name, nodes, divider.best(inside, outside), ())] if pays else []
        if within := self._within(nodes, above, depth - 1) if depth else ():
            # Only a full copy has all its uses go through its own rules.
            copied = divider.copied(inside, outside)
            ways += [Subclass(name, nodes, copied, within)] * int(copied.gain > -len(nodes))
        sound = (way for way in ways if way.division.old.any() and way.division.new.any())
        return max(sound, key=lambda way: way.merit, default=None)

    def _within(self, nodes: Integers, above: set[str], depth: int) -> tuple[Subclass, ...]:
        """The subclasses that pay, among the children of those nodes."""
        first = self._children.indptr[nodes]
        children = self._children.indices[runs(first, self._children.indptr[nodes + 1] - first)]
        taken, within, kinds = set(above), [], self._kind[children]
        for kind in np.flatnonzero(np.bincount(kinds) >= FEWEST_USES).tolist():
            child = self._names[kind]
            if child not in taken and child not in self._evidence.frozen:
                inner = self._grown(child, children[kinds == kind], taken | {child}, depth)
                if inner and inner.merit > 0:
                    within.append(inner)
                    taken |= {each.name for each in inner.all}
        return tuple(within)

    def _counts(self, name: str, nodes: Integers) -> np.ndarray:
        return np.bincount(self._column[nodes], minlength=len(self._evidence.grammar.rules_of[name])).astype(
            float
        )

    def take(self, found: Subclass) -> None:
        """Later splits share out what this one leaves to each origin."""
        for name, nodes, division, _ in found.all:
            self._free[nodes] = False
            self._totals(name)[:] -= self._counts(name, nodes) * (1 - division.deferred)
            self._divider(name).weights = division.old


def phrase_rules(evidence: Evidence, found: Subclass) -> int:
    """How many it would add."""
    return sum(
        int(np.count_nonzero(each.division.new)) + bool(each.division.deference)
        for each in found.all
        if each.name not in evidence.word_classes
    )


def requested(
    evidence: Evidence, found: Subclass, places: tuple[Place, ...], host: str
) -> tuple[list[Request], str, str]:
    """The requests that make it at those places, its name, and what sets it apart, in words."""
    grammar, requests, names = evidence.grammar, list[Request](), dict[str, str]()
    telling = max(found.all, key=lambda each: each.division.gain)
    favourite = grammar.rules_of[telling.name][_favourite(evidence, telling)]
    holds = [s.text if isinstance(s, Word) else s for s in favourite.right if isinstance(s, str | Word)]
    holds = [evidence.family.get(part, part) for part in holds if part != telling.name]
    for each in found.all:
        names[each.name], numeral = evidence.new_class(each.name, *holds, f"in {evidence.family[host]}")
        _, old, new, deference = each.division
        scale = 1 / (1 - deference)
        weights = tuple(
            (rule.number, float(f"{stays:.6g}"), float(f"{goes * scale:.6g}"))
            for rule, stays, goes in zip(grammar.rules_of[each.name], old, new, strict=True)
        )
        within = tuple((inner.name, names[inner.name]) for inner in each.within)
        own: tuple[Place, ...] = places if each is found else ()
        requests.append(SplitClass(each.name, names[each.name], own, weights, numeral, within))
        requests += [AddRule(names[each.name], (each.name,), round(deference, 9))] if deference else []
    inner = ", with " + ", ".join(names[each.name] for each in found.all[:-1]) if found.within else ""
    return (
        requests,
        names[found.name],
        f"{inner}, where {spell_rule(favourite.left, favourite.right)} is favoured",
    )


def _favourite(evidence: Evidence, found: Subclass) -> int:
    """The rule that does most to set the subclass apart."""
    _, old, new, deference = found.division
    new = new + deference * old
    return int(np.argmax((new * np.log((new + 1e-9) / (old + 1e-3))).round(9)))
