"""Identification of classes (§4.1).

When an expression is recognised both as an A and as a B, that coincidence is counted. Classes that clumping
cannot tell apart by their coincidences are induced to be coextensive, and one predicate replaces them.
"""

import acs
from ims.report.wording import counted
from sls.loop.classification import Clump
from sls.loop.evidence import Edit, Evidence
from sls.operations.merging import Pairs, coextensive_pairs, judged_pairs, overlapping_pairs

LEAST_OVERLAP = 0.5
"""Component sets are coarse. Within one, only classes that share this much of their spans are one class."""


def component_sets(evidence: Evidence) -> list[tuple[str, ...]]:
    """The sets of classes that have identical clump membership."""
    names, _, clumps = evidence.classification.coincident
    found = [Clump("coincidence", "gr", tuple(names[at] for at in own)) for own in acs.members(clumps)]
    found += [
        Clump("coincidence", "component", tuple(names[at] for at in own))
        for own in acs.component_sets(clumps)
    ]
    return [clump.members for clump in evidence.classification.stored(found) if clump.kind == "component"]


def identifications(evidence: Evidence) -> list[Edit]:
    """The pairs within a component set, and the coextensive pairs, that promise a shorter description."""
    pairs: Pairs = {pair: pair for pair in coextensive_pairs(evidence)}
    pairs |= overlapping_pairs(evidence, component_sets(evidence), LEAST_OVERLAP)
    evidence.classification.accounts["identification"] = (
        f"{counted(len(pairs), 'pair')} of classes that coincide"
    )
    return judged_pairs(evidence, "identification", pairs)
