"""What it gains to replace several predicates by one. Identification and generalization share this."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

import numpy as np

from lrs.grammar import Rule, Symbol
from lrs.requests import MergeClasses
from sls.loop.description import CLASS_BITS, CLASS_TRUST, HALF_CHARGE, charged, choice_bits, rule_bits
from sls.loop.evidence import Edit, Evidence

Pairs = dict[tuple[str, str], tuple[str, ...]]
"""Pairs of classes, each with the clump that suggests it."""
COEXTENSIVE = 0.98
"""The overlap from which two classes are taken to denote the same strings."""
LEARNED_GAIN = 2.0
DUPLICATE_GAIN = 10.0
DISTINCTION_GAIN = 100.0
"""The bits that a merge must promise: of a learned class, of two of the user's with the same rules, and of
two of the user's that differ, whose merge changes the language."""


def merge(
    evidence: Evidence, operation: str, members: Sequence[str], clump: Sequence[str], gain: float
) -> Edit:
    """The proposal. A class of the user's names the result, so that the grammar stays theirs."""
    grammar, analysis = evidence.grammar, evidence.classification
    ordered = sorted(
        members, key=lambda name: (name != grammar.start, name in evidence.learned, grammar.class_index[name])
    )
    kept, *others = ordered
    relation = analysis.statistics.coincidence
    examples = analysis.pair_examples(relation, kept, others[0])
    why = "they cover the same strings" if examples else "they are used alike"
    return Edit(
        operation,
        "merge " + " ".join(sorted(members)),
        f"merge {', '.join(others)} into {kept}: {why}",
        (MergeClasses(tuple(ordered), tuple(evidence.uses[name] + 1 for name in ordered)),),
        round(gain, 3),
        frozenset(members),
        tuple(clump),
        examples or analysis.pair_examples(relation, others[0], others[0]),
        "coincidence" if examples else "like rules",
    )


def judged_pairs(evidence: Evidence, operation: str, pairs: Pairs) -> list[Edit]:
    """Proposals for those pairs, each given with its clump, whose estimated gain is enough."""
    alike: dict[str, str] = {}
    score = evidence.classification.statistics.score
    # Where most sentences parse only by guesses, which go into every class, all classes are coextensive.
    is_telling = evidence.settled or 2 * score.parsed_without_guesses >= score.parsed
    for first, second in coextensive_pairs(evidence) if is_telling else ():
        alike.setdefault(second, alike.get(first, first))
    needs = ((pair, _needed(evidence, *pair, alike)) for pair in pairs if len(mergeable(evidence, pair)) == 2)
    return [
        merge(evidence, operation, pair, pairs[pair], gain)
        for pair, needed in needs
        if needed is not None and (gain := merge_gain(evidence, *pair, alike)) >= needed
    ]


def _needed(evidence: Evidence, first: str, second: str, alike: Mapping[str, str]) -> float | None:
    """The least gain for which two classes may merge, or None if no gain is a reason."""
    one, other = (
        {_sides(rule, {}, alike)[1] for rule in evidence.grammar.rules_of[name]} for name in (first, second)
    )
    if learned := evidence.learned & {first, second}:
        if evidence.family[first] == evidence.family[second] and ((first,) in other or (second,) in one):
            return None  # A subclass that defers to its origin has the same strings by design.
        if (first in evidence.word_classes) != (second in evidence.word_classes):
            return None  # A word class stays apart from the phrases that it heads.
        own = [evidence.grammar.classes[evidence.grammar.class_index[name]] for name in (first, second)]
        if own[0].inline != own[1].inline and (
            len(learned) == 2 or evidence.family[first] == evidence.family[second]
        ):
            return None  # They differ in the trees that they give, which likelihood does not see.
        kin = evidence.family[first] == evidence.family[second] or 2 * len(one & other) >= min(
            len(one), len(other)
        )
        return LEARNED_GAIN if kin or len(learned) == 2 else None  # A class of the user's keeps its meaning.
    if second in evidence.includes(first) or first in evidence.includes(second):
        return None  # The user put one inside the other, and so meant two.
    uses = evidence.uses[first], evidence.uses[second]
    if sum(uses) < HALF_CHARGE or (one != other and evidence.anatomy.is_grown):
        return None
    if one == other:
        return DUPLICATE_GAIN
    return DISTINCTION_GAIN if evidence.settled and min(uses) >= HALF_CHARGE else None


def overlapping_pairs(evidence: Evidence, clumps: Iterable[tuple[str, ...]], least: float) -> Pairs:
    """The pairs within each clump that share that much of their spans."""
    index, overlap = evidence.classification.grammar.class_index, evidence.classification.overlap
    return {
        (first, second): clump
        for clump in clumps
        for first, second in combinations(clump, 2)
        if overlap[index[first], index[second]] >= least
    }


def coextensive_pairs(evidence: Evidence) -> list[tuple[str, str]]:
    """The pairs that were recognised on the same spans."""
    classes = evidence.classification.grammar.classes
    cells = np.argwhere(np.triu(evidence.classification.overlap >= COEXTENSIVE, 1))
    return [(classes[first].name, classes[second].name) for first, second in cells]


def mergeable(evidence: Evidence, members: Sequence[str]) -> list[str]:
    """Those that still exist and are free to change."""
    return [name for name in members if name in evidence.uses and name not in evidence.frozen]


def merge_gain(evidence: Evidence, first: str, second: str, alike: Mapping[str, str]) -> float:
    """The bits saved on rules that become one, less the bits that the text loses by the blur.

    A choice between coextensive classes tells nothing about the text, so `alike` hides those choices first.
    The user's weights are counted with the text's: they too are evidence that two classes differ.
    """
    grammar = evidence.grammar
    own = [*grammar.rules_of[first], *grammar.rules_of[second]]
    rules = list(dict.fromkeys([*own, *evidence.mentions[first], *evidence.mentions[second]]))
    merged = {second: first}
    after = dict.fromkeys((first, second), alike.get(first, first))
    saved = _rule_bits(evidence, rules, {}) - _rule_bits(evidence, rules, merged)
    lost = _text_bits(evidence, rules, merged, {**alike, **after}) - _text_bits(evidence, rules, {}, alike)
    rarer = min(evidence.uses[first], evidence.uses[second])
    one_class = 1.0 if {first, second} & evidence.learned else float(charged(rarer))
    return saved + CLASS_BITS * one_class - lost


def _sides(rule: Rule, left: Mapping[str, str], right: Mapping[str, str]) -> tuple[str, tuple[Symbol, ...]]:
    symbols = tuple(right.get(symbol, symbol) if isinstance(symbol, str) else symbol for symbol in rule.right)
    return left.get(rule.left, rule.left), symbols


def _loops(rule: Rule, merged: Mapping[str, str]) -> bool:
    left, right = _sides(rule, merged, merged)
    return right == (left,)


def _rule_bits(evidence: Evidence, rules: Sequence[Rule], merged: Mapping[str, str]) -> float:
    groups: dict[tuple[str, tuple[Symbol, ...]], list[Rule]] = defaultdict(list)
    for rule in rules:
        if not _loops(rule, merged):
            groups[_sides(rule, merged, merged)].append(rule)
    bits = 0.0
    for (left, right), group in groups.items():
        users_own = any(rule.given for rule in group) and evidence.learned.isdisjoint((left, *right))
        share = charged(sum(evidence.count[rule.number] for rule in group)) if users_own else 1.0
        bits += rule_bits(evidence.grammar, right) * float(share)
    return bits


def _text_bits(
    evidence: Evidence, rules: Sequence[Rule], merged: Mapping[str, str], alike: Mapping[str, str]
) -> float:
    """The bits for choosing among these rules, within each class."""
    choices: dict[str, dict[tuple[Symbol, ...], float]] = defaultdict(lambda: defaultdict(float))
    for rule in rules:
        if not _loops(rule, merged):
            left, right = _sides(rule, merged, alike)
            choices[left][right] += evidence.count[rule.number] + CLASS_TRUST * rule.given
    return sum(choice_bits(list(counts.values())) for counts in choices.values())
