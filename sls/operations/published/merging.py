"""Identification (§4.1) and generalization (§4.2), as published. §7 chooses between them by the entropy."""

from collections.abc import Iterable, Iterator, Sequence

import acs
from lrs.grammar import Grammar
from lrs.requests import MergeClasses
from sls.loop.classification import Clump
from sls.loop.evidence import Edit, Evidence

MOST_NAMED = 8


def identified(evidence: Evidence) -> list[Edit]:
    """The classes of a component set are induced to be coextensive, and one predicate replaces them."""
    sets = acs.component_sets(evidence.classification.coincident.gr_clumps)
    return [
        _merge(evidence, "identification", clump, free, free[0], f"merge {_named(free[1:])} into {free[0]}")
        for clump, free in _mergeable(evidence, "component", sets)
    ]


def generalized(evidence: Evidence, k: float) -> list[Edit]:
    """The classes of a K-clump are replaced by a new predicate, whose extension is the union of theirs.

    K-clumps overlap, and a class can go to only one: the largest.
    """
    clumps = acs.k_clumps(evidence.classification.coincident.gr_clumps, k)
    proposals = []
    for clump, free in _mergeable(evidence, "k", clumps):
        union = _union_name(evidence.grammar, free[0])
        summary = f"replace {_named(free)} by their union, {union}"
        proposals.append(_merge(evidence, "generalization", clump, free, union, summary))
    return proposals


def _union_name(grammar: Grammar, first: str) -> str:
    """A union has its first member's numeral. The start class keeps its name too."""
    name = f"union_{grammar.classes[grammar.class_index[first]].numeral}"
    return first if first == grammar.start or name in grammar.class_index else name


def _mergeable(
    evidence: Evidence, kind: str, found: Iterable[Sequence[int]]
) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """Each clump with those of its classes that may change: the start class first, and then the user's."""
    analysis, grammar = evidence.classification, evidence.grammar
    names, _, gr_clumps = analysis.coincident
    for members in acs.members(gr_clumps):
        analysis.clumps.append(Clump("coincidence", "gr", tuple(names[at] for at in members)))
    for positions in found:
        clump = tuple(names[at] for at in positions)
        analysis.clumps.append(Clump("coincidence", kind, clump))
        free = [name for name in clump if name in grammar.class_index and name not in evidence.frozen]
        if len(free) > 1:
            yield clump, sorted(free, key=lambda name: (name != grammar.start, name in evidence.learned))


def _merge(
    evidence: Evidence, operation: str, clump: tuple[str, ...], free: list[str], name: str, summary: str
) -> Edit:
    analysis = evidence.classification
    shares = tuple(evidence.uses[member] + 1 for member in free)
    shown = (analysis.pair_examples(analysis.statistics.coincidence, free[0], other) for other in free[1:])
    return Edit(
        operation,
        "merge " + " ".join(sorted(free)),
        summary,
        (MergeClasses(tuple(free), shares, None if name == free[0] else name),),
        len(free),
        frozenset(free),
        clump,
        next(filter(None, shown), ()),
    )


def _named(names: Sequence[str]) -> str:
    rest = len(names) - MOST_NAMED
    return ", ".join(names) if rest < 2 else f"{', '.join(names[:MOST_NAMED])} and {rest} more"
