"""The faults of a grammar."""

from typing import NamedTuple

from lrs.formats.checking import faults
from lrs.formats.files import read_draft, starting_at
from lrs.formats.gathering import Finding, Gathering
from lrs.grammar import Grammar, Source
from lrs.grammar.termination import ending_probabilities
from lrs.native.bulk import in_bulk


class Checked(NamedTuple):
    """What `check` found."""

    grammar: Grammar
    findings: list[Finding]
    ending_probability: float
    """The probability that a derivation from the start class ends."""


def check(grammar: Grammar | Source, start: str | None = None) -> Checked:
    """Check a grammar, or a file's text. Text may use undefined classes."""
    draft: Gathering | None
    with in_bulk():
        if isinstance(grammar, Source):
            draft = read_draft(grammar)
            grammar = draft.grammar()
        else:
            draft = read_draft(grammar.source) if grammar.source else None
            if draft and draft.grammar().rules != grammar.rules:
                draft = None
        return check_reading(starting_at(grammar, start), draft)


def check_reading(grammar: Grammar, draft: Gathering | None) -> Checked:
    """The same, for a file that has been read."""
    ending = float(ending_probabilities(grammar)[grammar.class_index[grammar.start]])
    return Checked(grammar, faults(grammar, ending, draft), ending)
