"""Why a grammar is too dense to clump, when it is.

Two classes are connected if any class coincides with both. So a class that takes in many others by rules like
C → A connects them all, a pivot's first split holds most of the universe, and the rest follow it in.
"""

from typing import NamedTuple

import numpy as np

import acs
from ims.report import Block, Cell, Mono, Note, Table, Text
from lrs.grammar import Grammar, spell_rule
from sls.experiment.data_base import inclusions, narrowest, unary_rules
from sls.experiment.phases import Phases

RULES_SHOWN = 10
LARGEST_IN_1965 = 14
"""A component set no larger than the paper's is no failure, however few the classes."""


class Density(NamedTuple):
    """The causes of a dense connection matrix."""

    rules: dict[str, int]
    """The unary rules, the broadest first, each with how many classes it brings under its left side."""
    without: float | None
    """The density once the entries that they add are struck out."""


def too_dense(found: Phases, grammar: Grammar | None) -> Density | None:
    """The causes, if most pairs are connected and the clumps leave most classes undivided."""
    undivided = _undivided(found)
    is_readable = len(found.search.clumps) and undivided <= LARGEST_IN_1965
    if found.figures["density"] <= 0.5 or 2 * undivided <= len(found.kept) or is_readable:
        return None
    narrow = narrowest(found.table, grammar) if grammar else found.table
    if not grammar or narrow.values.nnz == found.table.values.nnz:
        return Density({}, None)
    below = dict(zip(found.kept, inclusions(grammar, found.kept).sum(axis=1).tolist(), strict=True))
    rules = [(left, right) for left, right in unary_rules(grammar) if left in below and right in below]
    rules.sort(key=lambda rule: (-below[rule[1]], -below[rule[0]]))
    connection = acs.coincidence(acs.frequency(narrow.values)).connection
    without = int(np.count_nonzero(connection)) / max(connection.size, 1)
    return Density({spell_rule(left, [right]): below[right] for left, right in rules}, without)


def _undivided(found: Phases) -> int:
    return max([len(found.unplaced), *map(len, acs.component_sets(found.search.clumps))])


def warning(found: Phases, density: Density) -> list[Block]:
    """What the report says at its top."""
    partners = np.count_nonzero(found.frequency, axis=1) - 1
    text: Text = (
        f"These classes are too dense to clump: {found.figures['density']:.0%} of their connections are "
        f"non-zero, and no GR-clump divides {_undivided(found):,} of the {len(found.kept):,}. "
        "Two classes are connected if any class coincides with both, and ",
        Mono(found.table.objects[partners.argmax()]),
        f" coincides with {partners.max():,} of the other {len(partners) - 1:,}.",
    )
    if density.without is None:
        return [Note(text)]
    cause = "The cause is the" if density.without <= 0.5 else "Ambiguity causes this, as well as the"
    remedy = (
        f" {cause} unary rules: under C → A, every A is a C too. Without the entries that they add, the "
        f"density is {density.without:.0%}, and ",
        Mono("--classes narrowest"),
        " runs the experiment so.",
    )
    rows: list[list[Cell]] = [[Mono(rule), count] for rule, count in density.rules.items()]
    caption = f"The broadest unary rules, of {len(rows):,}."
    return [Note((*text, *remedy)), Table(["Rule", "Classes that it takes in"], rows[:RULES_SHOWN], caption)]
