"""Identification of classes (§4.1).

When an expression is recognised both as an A and as a B, that coincidence is counted. Classes that clumping
cannot tell apart by their coincidences are induced to be coextensive, and one predicate replaces them.
"""

import acs
from sls.loop.classification import Clump
from sls.loop.evidence import Edit, Evidence
from sls.operations.merging import Pairs, coextensive_pairs, judged_pairs, overlapping_pairs

LEAST_OVERLAP = 0.5
"""Component sets are coarse. Within one, only classes that share this much of their spans are one class."""


def component_sets(evidence: Evidence) -> list[tuple[str, ...]]:
    """The sets of classes that have identical clump membership."""
    names, _, clumps = evidence.classification.coincident
    evidence.classification.clumps += [
        Clump("coincidence", "gr", tuple(names[index] for index in clump)) for clump in acs.members(clumps)
    ]
    found = [tuple(names[index] for index in members) for members in acs.component_sets(clumps)]
    evidence.classification.clumps += [Clump("coincidence", "component", members) for members in found]
    return found


def identifications(evidence: Evidence) -> list[Edit]:
    """The pairs within a component set, and the coextensive pairs, that promise a shorter description."""
    pairs: Pairs = {pair: pair for pair in coextensive_pairs(evidence)}
    pairs |= overlapping_pairs(evidence, component_sets(evidence), LEAST_OVERLAP)
    return judged_pairs(evidence, "identification", pairs)
