"""Rule generation, as §4.3 publishes it."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

import acs
from acs.arrays import Membership
from lrs.requests import AddClass, AddRule, Request
from sls.loop.classification import Clump
from sls.loop.evidence import Edit, Evidence

Block = tuple[tuple[str, ...], tuple[str, ...]]
"""A clump of first classes, and a clump of second ones."""
MOST_NAMED = 5


def generated(evidence: Evidence, stable: Collection[str]) -> list[Edit]:
    """For dense pairs of clumps (C, D) of stable classes: A ⊆ C, B ⊆ D and C⌢D ⊆ E."""
    names = [name for name in stable if name in evidence.uses and name not in evidence.morphs]
    return [_rules_for(evidence, block) for block in _new_blocks(evidence, names)]


def _new_blocks(evidence: Evidence, names: Sequence[str]) -> Iterator[Block]:
    """The densest pairs first. Clumps overlap heavily, and the aim is "new syntactic rules", so a pair is
    passed over if a generated rule already joins one of its A's to one of its B's.
    """
    analysis = evidence.classification
    chosen = [analysis.grammar.class_index[name] for name in names]
    table = analysis.concatenation[np.ix_(chosen, chosen)]
    if not table.any():
        return
    found = acs.binary_classification(table, chance=False)
    joined = _joined(evidence, names)
    for pair in found.pairs:
        sides = found.domain[pair.domain], found.counterdomain[pair.counterdomain]
        if not joined[np.ix_(*sides)].any():
            joined[np.ix_(*sides)] = True
            first, second = (tuple(names[at] for at in np.flatnonzero(side).tolist()) for side in sides)
            yield first, second


def _joined(evidence: Evidence, names: Sequence[str]) -> Membership:
    """Class × class: whether a rule of an earlier cycle takes the first followed by the second."""
    joined = np.zeros((len(names), len(names)), bool)
    for rule in evidence.grammar.rules:
        classes = [symbol for symbol in rule.right if isinstance(symbol, str)]
        if not rule.given and len(classes) == len(rule.right) == 2:
            joined |= np.outer(*(np.isin(names, [name, *evidence.includes(name)]) for name in classes))
    return joined


def _rules_for(evidence: Evidence, block: Block) -> Edit:
    analysis = evidence.classification
    requests: list[Request] = []
    predicates = []
    for kind, members in zip(("domain", "counterdomain"), block, strict=True):
        analysis.clumps.append(Clump("concatenation", kind, members))
        name, numeral = evidence.new_class("clump")
        requests += [AddClass(name, numeral, members, learned=True)]
        requests += [AddRule(name, (member,), 1 / len(members)) for member in members]
        predicates.append(name)
    whole, numeral = evidence.new_class("phrase")
    requests += [AddClass(whole, numeral, learned=True), AddRule(whole, tuple(predicates), 1.0)]

    rows, columns = ([analysis.grammar.class_index[name] for name in members] for members in block)
    counts = analysis.concatenation[np.ix_(rows, columns)].round(6)
    row, column = divmod(int(counts.argmax()), len(columns))
    first, second = (
        " | ".join(members[:MOST_NAMED]) + " | …" * (len(members) > MOST_NAMED) for members in block
    )
    return Edit(
        "generation",
        "join {} with {}".format(*map(" | ".join, block)),
        f"add the class {whole}, for ({first}) followed by ({second})",
        tuple(requests),
        0.0,
        frozenset(),
        (*block[0], "⌢", *block[1]),
        analysis.pair_examples(analysis.statistics.concatenation, block[0][row], block[1][column]),
    )
