"""Specialization of classes (§4.4).

For one class, the incidence data say how often each of its rules was applied at each place that mentions it.
Binary classification pairs a clump of places with a clump of rules. At those places, a new predicate for that
subclass replaces the class.
"""

from collections.abc import Iterable

import numpy as np
from scipy.special import xlogy

import acs
from acs.arrays import Mask, Matrix
from lrs.grammar import Grammar, Place, spell_rule
from lrs.requests import Request, SplitClass
from sls.loop.classification import Applied, Clump
from sls.loop.description import CLASS_BITS, choice_bits
from sls.loop.evidence import Edit, Evidence
from sls.operations.division import SMOOTHING, Divider, information

MOST_PLACES = 400
MOST_RULES = 400
"""A class's rarer places and rules are left out of its clumping, whose cost is cubic."""
MOST_PAIRS = 12


def clump_pairs(evidence: Evidence, name: str, chance: bool) -> list[tuple[Mask, Mask]]:
    """The densely connected clumps of a class's places and of its rules, the most telling first."""
    applied = evidence.classification.applied.get(name)
    if applied is None or name in evidence.frozen or min(applied.counts.shape) < 2:
        return []
    rows = np.sort(np.argsort(-applied.counts.sum(axis=1), kind="stable")[:MOST_PLACES])
    columns = np.sort(np.argsort(-applied.counts.sum(axis=0), kind="stable")[:MOST_RULES])
    found = acs.binary_classification(applied.counts[np.ix_(rows, columns)], chance=chance, most=MOST_PAIRS)
    pairs = []
    for pair in found.pairs:
        places, rules = np.zeros(len(applied.places), bool), np.zeros(len(applied.rules), bool)
        places[rows], rules[columns] = found.domain[pair.domain], found.counterdomain[pair.counterdomain]
        pairs.append((places, rules))
    return pairs


def specializations(
    evidence: Evidence, names: Iterable[str] | None = None, weighed: bool = True
) -> list[Edit]:
    """For each class, the split of its places that promises the shortest description, if any does.

    Unless `weighed`, the requests leave the weights to the caller, whose subclasses share their rules.
    """
    proposals = []
    for name in evidence.classification.applied if names is None else names:
        counts = evidence.classification.applied[name].counts
        ceiling = choice_bits(counts.sum(axis=0)) - sum(map(choice_bits, counts))
        if name not in evidence.uses or name in evidence.frozen or ceiling < 4 * CLASS_BITS:
            continue
        starts = [places for places, _ in clump_pairs(evidence, name, chance=True)]
        splits = [settled(counts, places) for places in (*starts, _oddest(counts))]
        best = max(splits, key=lambda places: round(split_gain(counts, places), 6))
        smaller = ~best if counts[best].sum() > counts[~best].sum() else best
        if not weighed:
            gain = split_gain(counts, smaller) - CLASS_BITS - np.count_nonzero(counts[smaller].sum(axis=0))
            proposals += [split_proposal(evidence, name, smaller, (), gain)] if gain > 4 * CLASS_BITS else []
        elif smaller.any() and (proposal := _split(evidence, name, smaller)):
            proposals.append(proposal)
    return proposals


def split_gain(counts: Matrix, places: Mask) -> float:
    """The bits saved on choosing rules, once these places have rates of their own."""
    return information(counts[places].sum(axis=0), counts[~places].sum(axis=0))


def _rates(counts: Matrix, places: Mask) -> Matrix:
    seen = counts[places].sum(axis=0) + SMOOTHING * counts.sum(axis=0) / counts.sum()
    return seen / seen.sum()


def _oddest(counts: Matrix) -> Mask:
    """The one place that differs most from the class. Two or three places are too few to clump."""
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    surprise = xlogy(counts, counts / expected).sum(axis=1).round(6)
    return np.arange(len(counts)) == surprise.argmax()


def settled(counts: Matrix, places: Mask) -> Mask:
    """Clumps weigh a rare place like a common one. Move each to the side that predicts its rules better."""
    for _ in range(10):
        moved = (counts @ np.log(_rates(counts, places) / _rates(counts, ~places))).round(6) > 0
        if (moved == places).all() or moved.all() or not moved.any():
            break
        places = moved
    return places


def _split(evidence: Evidence, name: str, places: Mask) -> Edit | None:
    """Weights for both sides, and the gain net of the rules that must be written twice."""
    applied, rules = evidence.classification.applied[name], evidence.grammar.rules_of[name]
    column = {rule.number: index for index, rule in enumerate(applied.rules)}
    sides = np.stack([applied.counts[places].sum(axis=0), applied.counts[~places].sum(axis=0)])
    seen = np.pad(sides, ((0, 0), (0, 1)))[:, [column.get(rule.number, -1) for rule in rules]]
    gain, old, new, _ = Divider(evidence.grammar, rules).copied(*seen)
    if gain < CLASS_BITS or not (old.any() and new.any()):
        return None
    weights = tuple(zip((rule.number for rule in rules), old.tolist(), new.tolist(), strict=True))
    return split_proposal(evidence, name, places, weights, gain)


def split_proposal(
    evidence: Evidence,
    name: str,
    inside: Mask,
    weights: tuple[tuple[int, float, float], ...],
    gain: float,
) -> Edit:
    analysis = evidence.classification
    applied = analysis.applied[name]
    order = np.argsort(-applied.counts.sum(axis=1), kind="stable")
    places = tuple(applied.places[row] for row in order if inside[row])
    subclass, numeral = evidence.new_class(name)
    requests: tuple[Request, ...] = (SplitClass(name, subclass, places, weights, numeral),)
    favoured = _favoured(applied, inside)
    spelled = tuple(spell_place(analysis.grammar, place) for place in places)
    rules = tuple(spell_rule(name, applied.rules[column].right) for column in favoured)
    evidence.classification.clumps += [
        Clump("application", "domain", spelled),
        Clump("application", "counterdomain", rules),
    ]
    relation = analysis.statistics.application
    first_rule = analysis.grammar.rule_index[applied.rules[favoured[0]].number]
    cells = [
        cell
        for cell in applied.cells[relation.columns[applied.cells] == first_rule]
        if analysis.grammar.places[relation.rows[cell]] in places[:3]
    ]
    more = f" and {len(places) - 1} more" if len(places) > 1 else ""
    return Edit(
        "specialization",
        f"split {name} at {spelled[0]}",
        f"split {subclass} from {name} at {spelled[0]}{more}, where {rules[0]} is favoured",
        requests,
        round(gain, 3),
        frozenset({name}),
        spelled,
        analysis.examples(relation, cells),
        "clumps",
    )


def _favoured(applied: Applied, inside: Mask) -> list[int]:
    """The rules that apply at these places more than their share, the greatest excess first."""
    seen = applied.counts[inside].sum(axis=0)
    excess = (seen - applied.counts.sum(axis=0) * seen.sum() / applied.counts.sum()).round(6)
    return np.argsort(-excess, kind="stable")[: np.clip((excess > 0).sum(), 1, 20)].tolist()


def spell_place(grammar: Grammar, place: Place) -> str:
    """Its rule, with the place in square brackets."""
    rule = grammar.rule(place.rule)
    return spell_rule(rule.left, [f"[{s}]" if i == place.position else s for i, s in enumerate(rule.right)])
