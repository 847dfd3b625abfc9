"""Generalization of classes (§4.2).

Each GR-clump of coincidence is a distributional predicate, which comprehends the ostensive predicates (the
classes) that are in it. Classes that are comprehended by much the same predicates have similar extensions.
The K-clumps of that similarity bring them together, and K says how much similarity is enough.
"""

from collections import Counter, defaultdict
from itertools import combinations

import acs
from ims.report.wording import counted
from lrs.grammar import Symbol
from sls.loop.classification import Clump
from sls.loop.evidence import Edit, Evidence
from sls.operations.merging import Pairs, judged_pairs, overlapping_pairs

LEAST_OVERLAP = 0.2


def k_clumps(evidence: Evidence, k: float) -> list[tuple[str, ...]]:
    """The sets of ostensive predicates that are similar relative to comprehension."""
    names, _, comprehension = evidence.classification.coincident
    found = [tuple(names[index] for index in members) for members in acs.k_clumps(comprehension, k)]
    return [
        clump.members
        for clump in evidence.classification.stored([Clump("coincidence", "k", members) for members in found])
    ]


def generalizations(evidence: Evidence, k: float) -> list[Edit]:
    """The pairs within a K-clump, or in like rules, that promise a shorter description."""
    pairs = _in_like_rules(evidence) | overlapping_pairs(evidence, k_clumps(evidence, k), LEAST_OVERLAP)
    evidence.classification.accounts["generalization"] = f"{counted(len(pairs), 'pair')} of like classes"
    return judged_pairs(evidence, "generalization", pairs)


def _in_like_rules(evidence: Evidence) -> Pairs:
    """Pairs that coincidence cannot show, as their extensions differ, though rules treat them alike."""
    frames: dict[tuple[Symbol | None, ...], list[str]] = defaultdict(list)
    shared: Counter[tuple[str, str]] = Counter()
    order = evidence.grammar.class_index.__getitem__
    for rule in evidence.grammar.rules:
        symbols = (rule.left, *rule.right)
        names = sorted({symbol for symbol in symbols if isinstance(symbol, str)}, key=order)
        if evidence.count[rule.number] >= 1:
            for name in names:
                frames[tuple(None if symbol == name else symbol for symbol in symbols)].append(name)
        if len(symbols) == len(names) == 2:
            shared[names[0], names[1]] += 1
    for fillers in frames.values():
        shared.update(combinations(sorted(fillers, key=order), 2))
    return {pair: pair for pair, times in shared.items() if times >= 3 or evidence.learned.intersection(pair)}
