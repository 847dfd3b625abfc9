"""Interlinear text, whatever its file format."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from lrs.text.sentence import Sentence
from sls.constructs.morphs.knowledge import Analysis

BOUNDARIES = "-=~"
"""What stands between morphs: for an affix, a clitic and a reduplication."""


class Interlinear(NamedTuple):
    """A text of which some words are analysed."""

    sentences: list[Sentence]
    """Its words, without punctuation."""
    known: list[Analysis]
    filled: Callable[[Mapping[str, Analysis]], str]
    """The file with these analyses wherever it has none. All else in it stays."""
    unaligned: tuple[int, ...] = ()
    """The lines whose morphs could not be matched with their words."""
    is_xml: bool = False


def bare(analysis: Analysis) -> list[tuple[str, str, str]]:
    """Each morph with its gloss and role, and with no hyphen of the spelling to be taken for a boundary."""
    blank = ("",) * len(analysis.morphs)
    morphs = (morph.strip(BOUNDARIES) for morph in analysis.morphs)
    found = zip(morphs, analysis.glosses or blank, analysis.roles or blank, strict=True)
    return [morph for morph in found if morph[0]]
