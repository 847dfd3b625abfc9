"""The latent split of classes that agree (an extension, after Petrov et al. 2006).

§4.4 takes the places of one rule to be independent, so it cannot see that a plural subject goes with a plural
verb. Where the rules applied at two places of one rule do depend on each other, both classes are split in two,
every mention of them is left open, and re-estimation separates the halves.
"""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from acs.arrays import Matrix
from lrs.analyst import Derivations
from lrs.grammar import JOIN, Rule, spell_rule
from lrs.requests import AddRule, Request, SplitClass
from sls.description import CLASS_BITS, choice_bits, rule_bits
from sls.operations.evidence import Change, Evidence

MOST_PROPOSALS = 4
LEAST_GAIN = 40.0
_SLIGHT = 0.01


class Agreement(NamedTuple):
    """Two places of a rule, as a mixture of two cases within which they are independent."""

    rule: Rule
    positions: tuple[int, int]
    cases: dict[str, dict[int, Matrix]]
    """For each class and each of its rules, the uses in either case."""
    share: float
    """Of the second case."""
    gain: float


def latent_splits(evidence: Evidence, derivations: Derivations) -> list[Change]:
    """The agreements that promise to repay the rules that they double."""
    found = [
        (round(agreement.gain - _cost(evidence, agreement), 3), agreement)
        for agreement in _agreements(evidence, derivations)
    ]
    best = sorted((pair for pair in found if pair[0] > LEAST_GAIN), key=lambda pair: -pair[0])[
        :MOST_PROPOSALS
    ]
    return [_proposal(evidence, agreement, gain) for gain, agreement in best]


def _agreements(evidence: Evidence, nodes: Derivations) -> Iterator[Agreement]:
    rules = evidence.grammar.rules
    below = np.flatnonzero(nodes.parent >= 0)
    applied = np.full((len(nodes.rule), int(nodes.position[below].max(initial=0)) + 1), -1)
    applied[nodes.parent[below], nodes.position[below]] = nodes.rule[below]
    for index in np.flatnonzero(np.bincount(nodes.rule[nodes.rule >= 0]) > LEAST_GAIN).tolist():
        rule = rules[index]
        free = [at for at, s in enumerate(rule.right) if isinstance(s, str) and s not in evidence.frozen]
        uses = applied[nodes.rule == index] if len(free) > 1 and JOIN not in rule.right else applied[:0]
        for first, second in combinations(free, 2) if len(uses) else ():
            pairs = uses[(uses[:, first] >= 0) & (uses[:, second] >= 0)]
            (rows, row), (columns, column) = (
                np.unique(pairs[:, at], return_inverse=True) for at in (first, second)
            )
            table = np.zeros((len(rows), len(columns)))
            np.add.at(table, (row, column), 1)
            if choice_bits(table.sum(axis=0)) - sum(map(choice_bits, table)) < LEAST_GAIN:
                continue
            cases, gain = two_cases(table)
            seen: dict[str, dict[int, Matrix]] = {}
            for indices, counts in ((rows, cases.sum(axis=2)), (columns, cases.sum(axis=1))):
                for child, both in zip(indices.tolist(), counts.T, strict=True):
                    of_class = seen.setdefault(rules[child].left, {})
                    of_class[rules[child].number] = of_class.get(rules[child].number, 0) + both
            yield Agreement(rule, (first, second), seen, float(cases[1].sum() / table.sum()), gain)


def two_cases(table: Matrix) -> tuple[Matrix, float]:
    """A table of counts as the sum of two whose sides are independent, and the bits that this saves."""
    independent = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    excess = (table - independent) / np.sqrt(independent)
    side = np.sign(excess[np.square(excess).sum(axis=1).round(6).argmax()].round(6))
    fitted = np.stack([independent * (1 + 0.5 * side), independent * (1 - 0.5 * side)])
    for _ in range(60):
        cases = table * fitted / fitted.sum(axis=0) + 1e-9
        fitted = cases.sum(axis=2, keepdims=True) * cases.sum(axis=1, keepdims=True)
        fitted /= cases.sum(axis=(1, 2), keepdims=True)
    gain = xlogy(table, fitted.sum(axis=0) / independent).sum() / np.log(2)
    return cases[np.argsort(-cases.sum(axis=(1, 2)).round(6), kind="stable")].round(6), float(gain)


def _weights(evidence: Evidence, agreement: Agreement, name: str) -> list[tuple[int, float, float]]:
    """Each rule's weight in the class and in its twin. A rule that keeps to one case leaves the other."""
    rules = evidence.grammar.rules_of[name]
    seen = np.array([agreement.cases[name].get(rule.number, np.zeros(2)) for rule in rules])
    absent = (seen < 0.03 * seen.sum(axis=1, keepdims=True)) & (seen.sum(axis=1, keepdims=True) >= 8)
    weights = np.where(absent, 0.0, seen + np.array([[rule.probability] for rule in rules]))
    weights /= np.maximum(weights.sum(axis=0), 1e-9)
    return [(rule.number, old, new) for rule, (old, new) in zip(rules, weights.tolist(), strict=True)]


def _cost(evidence: Evidence, agreement: Agreement) -> float:
    grammar = evidence.grammar
    doubled = [rule for name in agreement.cases for rule in evidence.mentions[name]]
    for name in agreement.cases:
        doubled += [
            grammar.rule(number) for number, old, new in _weights(evidence, agreement, name) if old and new
        ]
    return CLASS_BITS * len(agreement.cases) + sum(rule_bits(grammar, rule.right) for rule in doubled)


def _proposal(evidence: Evidence, agreement: Agreement, gain: float) -> Change:
    requests: list[Request] = []
    twins: dict[str, str] = {}
    homes: dict[int, list[tuple[str, float]]] = {}
    for name in agreement.cases:
        twins[name], numeral = evidence.new_class(name)
        weights = _weights(evidence, agreement, name)
        requests.append(SplitClass(name, twins[name], (), tuple(weights), numeral))
        homes |= {number: [(name, old), (twins[name], new)] for number, old, new in weights}
    mentioning = list(dict.fromkeys(rule for name in twins for rule in evidence.mentions[name]))
    for rule in mentioning:
        options = [
            (symbol, twins[symbol]) if isinstance(symbol, str) and symbol in twins else (symbol,)
            for symbol in rule.right
        ]
        _, *variants = product(*options)
        for left, weight in homes.get(rule.number, [(rule.left, rule.probability)]):
            for right in variants if weight else ():
                changed = (
                    [right[at] != rule.right[at] for at in agreement.positions]
                    if rule == agreement.rule
                    else [True]
                )
                share = (agreement.share if all(changed) else _SLIGHT) / max(len(variants) - 2, 1)
                requests.append(AddRule(left, right, max(weight * share, 1e-9)))
    first, second = (agreement.rule.right[at] for at in agreement.positions)
    spelled = spell_rule(agreement.rule.left, agreement.rule.right)
    return Change(
        "latent",
        f"agree {first} {second} in {spelled}",
        f"split {' and '.join(f'{new} from {old}' for old, new in twins.items())}: they agree in {spelled}",
        tuple(requests),
        gain,
        frozenset({*twins, *(rule.left for rule in mentioning)}),
        (str(first), str(second)),
        evidence.examples((first, second)),
    )
