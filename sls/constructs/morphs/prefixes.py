"""Prefixes of one letter, such as Tsez b-, r- and y-.

No one word gains by shedding such a prefix, and no one stem: the stems of a whole class must shed theirs at
once. The letters show themselves by standing before the same remainders far more often than others do.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy import sparse

from lrs.native.arrays import Integers
from sls.constructs.builder import Change
from sls.constructs.morphs.letters import string_at
from sls.constructs.morphs.segmentation import PREFIX, STEM, Segmentation
from sls.loop.guard import Proposal

ABOVE_CHANCE = 3.0
"""How many times as many stems the letters must share as any other two do, which only rhyme."""
_FEWEST_BY_CHANCE = 3
_SWEEPS = 2


def short_prefixes(most: int, analysis: Segmentation) -> Iterator[Proposal[Change]]:
    """Take the letters that alternate off the stems that they alternate on, into two new classes."""
    tokens, letters = analysis.tokens, analysis.letters
    at = np.flatnonzero(
        tokens.opens & (np.array(analysis.roles)[tokens.kinds] == STEM) & (tokens.ends - tokens.begins > 2)
    )
    if len(analysis.roles) + 2 > most or not len(at):
        return
    begins, ends = tokens.begins[at], tokens.ends[at]
    initials, rests = letters.units[begins], string_at(letters, ends, ends - begins - 1)
    table = (sparse.coo_array((rests > 0, (initials, rests))).tocsr() > 0).astype(float)
    shared = (table @ table.T).tocoo()
    first, second, counts = (
        column[shared.row != shared.col] for column in (shared.row, shared.col, shared.data)
    )
    if not len(counts):
        return
    best = counts.argmax()
    chosen = np.unique(np.r_[first[best], second[(first == first[best]) & (counts > counts[best] / 2)]])
    by_chance = counts[~(np.isin(first, chosen) & np.isin(second, chosen))].max(initial=_FEWEST_BY_CHANCE)
    if counts[best] < ABOVE_CHANCE * by_chance:
        return
    alternating = table[chosen].sum(axis=0) > 1
    shed = at[np.isin(initials, chosen) & alternating[rests]]
    bare = at[np.isin(string_at(letters, ends, ends - begins), np.flatnonzero(alternating))]
    names = ", ".join(f"{analysis.alphabet[unit]}-" for unit in chosen)
    yield Proposal(
        "division",
        f"shed {names}",
        f"take {names} for prefixes",
        partial(_shed, tokens.begins[shed], tokens.begins[bare]),
        0.0,
    )


def _shed(prefixed: Integers, bare: Integers, analysis: Segmentation) -> Segmentation:
    classes, size = analysis.classes.copy(), len(analysis.roles)
    classes[bare] = classes[prefixed + 1] = size + 1
    classes[prefixed] = size
    changed = replace(analysis, classes=classes, roles=(*analysis.roles, PREFIX, STEM))
    return changed.reanalysed(_SWEEPS, np.random.default_rng(0))
