"""The four operations as §4 publishes them, in the order that §7 plans."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache

from interfaces.ims_acs.strategy import to_specialize
from lrs.requests import AddClass, AddRule, ChangeClass, Request
from sls.loop.evidence import Edit, Evidence
from sls.operations.generalization import k_clumps
from sls.operations.generation import dense_blocks, spelled_block
from sls.operations.identification import component_sets
from sls.operations.merging import merge, mergeable
from sls.operations.specialization import clump_pairs, split_gain, split_proposal

Step = tuple[str, Callable[[Evidence], list[Edit]]]
"""The name by which the settings switch an operation, and the operation."""


def as_published(analysed: Evidence, k: float) -> Iterator[Step]:
    """Specialize the classes of low entropy, generate rules among the rest, and identify or generalize."""
    entropies = analysed.classification.entropies
    split = cache(lambda name: specialized(analysed, name))
    unstable = to_specialize(entropies, lambda name: split(name) is not None)
    stable = [name for name in analysed.grammar.class_index if name not in unstable]
    yield "specialization", lambda _: [proposal for name in unstable if (proposal := split(name))]
    yield "generation", lambda evidence: generated(evidence, stable)
    if k == 1:
        yield "identification", identified
    else:
        yield "generalization", lambda evidence: generalized(evidence, k)


def specialized(evidence: Evidence, name: str) -> Edit | None:
    """The most telling pair: at its places, the class gives way to a subclass that has only its rules."""
    for places, rules in clump_pairs(evidence, name, chance=False)[:1]:
        applied = evidence.classification.applied[name]
        chosen = {rule.number for rule, inside in zip(applied.rules, rules, strict=True) if inside}
        weights = tuple(
            (rule.number, rule.probability, rule.probability * (rule.number in chosen))
            for rule in evidence.grammar.rules_of[name]
        )
        return split_proposal(evidence, name, places, weights, 0.0, split_gain(applied.counts, places))
    return None


def generated(evidence: Evidence, stable: Collection[str]) -> list[Edit]:
    """For each dense pair of clumps of stable classes: A ⊆ C, B ⊆ D and C⌢D ⊆ E."""
    proposals = []
    free = {name for name in stable if name in evidence.uses and name not in evidence.morphs}
    for block in dense_blocks(evidence, free, chance=False):
        requests: list[Request] = []
        predicates = []
        for members in block:
            name, numeral = evidence.new_class(members[0])
            requests += [AddClass(name, numeral, members, learned=True)]
            requests += [AddRule(name, (member,), 1 / len(members)) for member in members]
            predicates.append(name)
        whole, numeral = evidence.new_class("phrase")
        requests += [AddClass(whole, numeral, learned=True), AddRule(whole, tuple(predicates), 1.0)]
        first, second = (" | ".join(members) for members in block)
        summary = f"add the class {whole}, for ({first}) followed by ({second})"
        examples = evidence.examples((block[0][0], block[1][0]))
        key = f"join {first} with {second}"
        proposals.append(
            Edit(
                "generation", key, summary, tuple(requests), 0.0, frozenset(), spelled_block(block), examples
            )
        )
    return proposals


def identified(evidence: Evidence) -> list[Edit]:
    """Each component set becomes one class."""
    sets = [(members, mergeable(evidence, members)) for members in component_sets(evidence)]
    return [merge(evidence, "identification", free, members, 0.0) for members, free in sets if len(free) > 1]


def generalized(evidence: Evidence, k: float) -> list[Edit]:
    """The classes of each K-clump are replaced by a new predicate, whose extension is the union of theirs."""
    proposals = []
    for members in k_clumps(evidence, k):
        if len(free := mergeable(evidence, members)) > 1:
            proposal = merge(evidence, "generalization", free, members, len(free))
            if evidence.grammar.start not in free:
                first = proposal.change[0].members[0]  # type: ignore[union-attr]
                name, _ = evidence.new_class(str(first))
                summary = f"replace {', '.join(free)} by their union, {name}"
                proposal = replace(
                    proposal, summary=summary, change=(*proposal.change, ChangeClass(first, name))
                )
            proposals.append(proposal)
    return proposals
