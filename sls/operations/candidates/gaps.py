"""What a search for absent rules finds."""

from collections.abc import Sequence
from typing import NamedTuple

from lrs.grammar import Symbol
from lrs.text.sentence import Sentence
from sls.operations.candidates.mixture import Alternative, Field, winners


class Candidate(NamedTuple):
    """An absent rule."""

    left: str
    right: tuple[Symbol, ...]
    source: str
    raises: bool = False
    """It would put a phrase in a word class, so it goes to a new class that comprehends that one."""


class Gap(NamedTuple):
    """Something that the grammar lacks, with the rules that would supply it, the best first."""

    alternatives: list[tuple[Candidate, Alternative]]
    sentences: list[Sentence]
    """Those of the sample that the best one helps."""
    affected: float
    """How many sentences of the text they stand for."""


def gaps_in(field: Field, candidates: Sequence[Candidate], sentences: Sequence[Sentence]) -> list[Gap]:
    """The greatest first. The field has a row for each candidate, and a column for each sentence."""
    return [
        Gap(
            [(candidates[each.row], each) for each in alternatives],
            [sentences[at] for at in users],
            float(field.weights[users].sum()),
        )
        for alternatives, users in winners(field)
    ]
