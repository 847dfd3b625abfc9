"""The densely connected clumps of concatenation (§4.3)."""

from collections.abc import Collection

import numpy as np

import acs
from sls.loop.classification import Clump
from sls.loop.evidence import Evidence

MOST_BLOCKS = 8

Block = tuple[tuple[str, ...], tuple[str, ...]]


def dense_blocks(evidence: Evidence, among: Collection[str], chance: bool) -> list[Block]:
    """The densely connected pairs of clumps (C, D), the most telling first."""
    analysis = evidence.classification
    names = [name for name in analysis.grammar.class_index if name in among]
    chosen = [analysis.grammar.class_index[name] for name in names]
    table = analysis.concatenation[np.ix_(chosen, chosen)]
    if not table.any():
        return []
    found = acs.binary_classification(table, chance=chance, most=MOST_BLOCKS)
    firsts, seconds = ([tuple(names[n] for n in clump) for clump in acs.members(side)] for side in found[:2])
    blocks = [(firsts[pair.domain], seconds[pair.counterdomain]) for pair in found.pairs]
    sides = [
        Clump("concatenation", kind, own) for block in blocks for kind, own in zip(_KINDS, block, strict=True)
    ]
    stored = set(analysis.stored(sides))
    return [
        block for block, *pair in zip(blocks, sides[::2], sides[1::2], strict=True) if stored.issuperset(pair)
    ]


_KINDS = "domain", "counterdomain"


def spelled_block(block: Block) -> tuple[str, ...]:
    return (*block[0], "⌢", *block[1])
