"""Generation of semantic rules, and the renaming of places (§6).

Syntactic rules of one degree become one class, if what is applied at their places is alike. All
the members must then have it applied at places of the same name. Binary classification of places against what
fills them shows which places correspond, and superscripts rename them.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

import acs
from lrs.grammar import Rule, Symbol, Word, spell_symbol
from lrs.requests import AddClass, AddRule, DeleteClass, DeleteRule, Request
from lrs.semantic.classes import Classes
from lrs.semantic.tagmemes import Tagmeme
from sls.loop.classification import Clump
from sls.loop.description import CLASS_BITS, choice_bits, rule_bits
from sls.loop.evidence import Edit, Evidence

FEWEST_USES = 10
MOST_HEADS = 40
"""Of the rules that have the same classes at their places, only so many of the commonest are compared."""
LIKENESS = 0.5
"""Two classes of rules are candidates if this share of their applications is the same."""


class Head(NamedTuple):
    """A syntactic rule, or a class of them, with the semantic rules that begin with it."""

    symbol: Symbol
    members: dict[Tagmeme, float]
    """With their shares."""
    rules: list[Rule]
    uses: float

    @property
    def places(self) -> tuple[str, ...]:
        return next(iter(self.members)).places


def generations(evidence: Evidence, guarded: bool) -> Iterator[Edit]:
    """One class for each pair of like heads; under the guard, only if that promises to be shorter."""
    for heads in _comparable(evidence):
        connection, first = _connections(evidence, heads, chance=guarded)
        for (a, one), (b, other) in combinations(enumerate(heads), 2):
            block = connection[first[a] : first[a + 1], first[b] : first[b + 1]]
            same = np.equal.outer(one.places, other.places)
            order = linear_sum_assignment(
                block.round(6) + 1e-7 * np.eye(len(block)) + 10 * same, maximize=True
            )[1]
            proposal = _proposal(evidence, one, other, order.tolist())
            if proposal and (proposal.gain > CLASS_BITS or not guarded):
                yield proposal


def _comparable(evidence: Evidence) -> Iterator[list[Head]]:
    """The heads of each syntactic class whose places call for the same classes, in whatever order."""
    rules: dict[Symbol, dict[Rule, None]] = defaultdict(dict)
    members: dict[Symbol, dict[Tagmeme, float]] = defaultdict(dict)
    for rule, member, tagmeme in Classes(evidence.grammar).uses:
        if tagmeme.degree:
            rules[rule.right[0]][rule] = None
            members[rule.right[0]][tagmeme] = member.probability if member else 1.0
    groups = defaultdict(list)
    for symbol, own in rules.items():
        head = Head(symbol, members[symbol], list(own), sum(evidence.count[rule.number] for rule in own))
        free = (
            evidence.protected_rules.isdisjoint(rule.number for rule in own) and symbol not in evidence.frozen
        )
        if free and head.uses >= FEWEST_USES:
            groups[next(iter(head.members)).left, *sorted(head.places)].append(head)
    for heads in groups.values():
        if len(heads) > 1:
            yield sorted(heads, key=lambda head: -round(head.uses, 3))[:MOST_HEADS]


def _connections(evidence: Evidence, heads: Sequence[Head], chance: bool) -> tuple[np.ndarray, list[int]]:
    """Place × place: their sum of minima, and 1 more if binary classification gives them the same clumps.

    A filler is a class with the classes beside it, so that places differ even if the same words fill them.
    """
    fillers: dict[Hashable, int] = {}
    cells, names, first = [], [], [0]
    for head in heads:
        for rule in head.rules:
            company = tuple(sorted(map(str, rule.right[1:])))
            for place, filler in enumerate(rule.right[1:]):
                for key in (filler, (filler, company)):
                    cells.append(
                        (
                            first[-1] + place,
                            fillers.setdefault(key, len(fillers)),
                            evidence.count[rule.number],
                        )
                    )
        names += [f"{spell_symbol(head.symbol)} at {place + 1}" for place in range(len(head.places))]
        first.append(len(names))
    incidence = np.zeros((len(names), len(fillers)))
    for row, column, count in cells:
        incidence[row, column] += count
    clumps = acs.side_clumps(incidence, chance=chance)
    sets = acs.component_sets(clumps)
    connection = acs.connections(acs.normalised_rows(incidence))
    for members in sets:
        connection[np.ix_(members, members)] += 1
    evidence.classification.clumps += [
        Clump("application", "domain", tuple(names[at] for at in members)) for members in sets
    ]
    return connection, first


def _proposal(evidence: Evidence, one: Head, other: Head, order: list[int]) -> Edit | None:
    """`order[i]` is the place of the other that corresponds to the first one's place i."""
    grammar = evidence.grammar
    counts: tuple[Counter[tuple[Symbol, ...]], ...] = Counter(), Counter()
    weights: dict[tuple[Symbol, ...], float] = defaultdict(float)
    for head, places, count in zip((one, other), (range(len(order)), order), counts, strict=True):
        for rule in head.rules:
            key = rule.left, *(rule.right[1 + place] for place in places)
            count[key] += evidence.count[rule.number]  # type: ignore[assignment]
            weights[key] += rule.probability
    if sum(min(count / one.uses, counts[1][key] / other.uses) for key, count in counts[0].items()) < LIKENESS:
        return None

    total = one.uses + other.uses
    members: dict[Tagmeme, float] = defaultdict(float)
    for head, renamed in (
        (one, one.members),
        (other, {_renamed(m, order): p for m, p in other.members.items()}),
    ):
        for member, share in renamed.items():
            members[member] += share * head.uses / total
    lost = choice_bits([one.uses, other.uses]) - sum(
        choice_bits([side[key] for side in counts]) for key in weights
    )
    name, numeral = evidence.new_class(f"{next(iter(members)).left}_rules")
    old = [
        rule for head in (one, other) for rule in (*head.rules, *grammar.rules_of.get(str(head.symbol), ()))
    ]
    added = [AddRule(str(key[0]), (name, *key[1:]), weight) for key, weight in weights.items()]
    added += [AddRule(name, (Word(member.name),), share) for member, share in members.items()]
    saved = sum(rule_bits(grammar, rule.right) for rule in old)
    saved -= sum(rule_bits(grammar, [s for s in rule.right if not isinstance(s, int)]) for rule in added)
    requests: list[Request] = [AddClass(name, numeral, learned=True), *added]
    for head in (one, other):
        is_class = isinstance(head.symbol, str)
        requests += (
            [DeleteClass(str(head.symbol))] if is_class else [DeleteRule(rule.number) for rule in head.rules]
        )

    first, second = spell_symbol(one.symbol), spell_symbol(other.symbol)
    moved = [f"its place {old + 1} is renamed {new + 1}" for new, old in enumerate(order) if new != old]
    summary = f"put {first} and {second} in one class, {name}" + (f": {', '.join(moved)}" if moved else "")
    gain = round(
        saved - lost - CLASS_BITS * (1 - sum(isinstance(head.symbol, str) for head in (one, other))), 3
    )
    return Edit(
        "generation",
        f"class {first} {second}",
        summary,
        tuple(requests),
        gain,
        frozenset({one.symbol, other.symbol}),
        tuple(member.name for member in members),
    )


def _renamed(member: Tagmeme, order: list[int]) -> Tagmeme:
    positional = tuple(range(1, len(order) + 1))
    names = tuple(order.index(name - 1) + 1 for name in member.superscripts or positional)
    return member._replace(superscripts=() if names == positional else names)
