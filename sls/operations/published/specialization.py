"""Specialization of classes, as §4.4 publishes it."""

import numpy as np

import acs
from acs.arrays import Indices, Vector
from lrs.grammar import Grammar, Place, spell_rule
from lrs.requests import SplitClass
from sls.loop.classification import Clump
from sls.loop.evidence import Edit, Evidence

MOST_OBJECTS = 400
"""A class's rarer places and rules are left out of its clumping, whose cost is cubic."""


def specialized(evidence: Evidence, name: str) -> Edit | None:
    """At the densest pair's clump of places, the class gives way to a subclass: that pair's rules."""
    analysis = evidence.classification
    applied = analysis.applied[name]
    rows, columns = (_commonest(applied.counts.sum(axis=axis)) for axis in (1, 0))
    found = acs.binary_classification(applied.counts[np.ix_(rows, columns)], chance=False, most=1)
    if not found.pairs:
        return None
    [pair] = found.pairs
    places = tuple(applied.places[row] for row in rows[found.domain[pair.domain]])
    rules = [applied.rules[column] for column in columns[found.counterdomain[pair.counterdomain]]]
    domain = tuple(_spelled(analysis.grammar, place) for place in places)
    counterdomain = tuple(spell_rule(name, rule.right) for rule in rules)
    analysis.clumps += [
        Clump("application", "domain", domain),
        Clump("application", "counterdomain", counterdomain),
    ]

    chosen = {rule.number for rule in rules}
    own = evidence.grammar.rules_of[name]
    weights = tuple(
        (rule.number, rule.probability, rule.probability * (rule.number in chosen)) for rule in own
    )
    subclass, numeral = evidence.new_class(name)
    relation, grammar = analysis.statistics.application, analysis.grammar
    cells = (
        cell
        for cell in applied.cells.tolist()
        if grammar.places[relation.rows[cell]] == places[0]
        and grammar.rules[relation.columns[cell]].number in chosen
    )
    more = f" and {len(places) - 1} more" * (len(places) > 1)
    return Edit(
        "specialization",
        f"split {name} at {domain[0]}",
        f"split {subclass} from {name} at {domain[0]}{more}, with {len(rules)} of its {len(own)} rules",
        (SplitClass(name, subclass, places, weights, numeral),),
        0.0,
        frozenset({name}),
        (*domain, "←", *counterdomain),
        analysis.examples(relation, cells),
    )


def _commonest(totals: Vector) -> Indices:
    return np.argsort(-totals.round(6), kind="stable")[:MOST_OBJECTS]


def _spelled(grammar: Grammar, place: Place) -> str:
    rule = grammar.rule(place.rule)
    return spell_rule(rule.left, [f"[{s}]" if i == place.position else s for i, s in enumerate(rule.right)])
