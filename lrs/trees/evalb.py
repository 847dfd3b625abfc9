"""Bracket scores as Sekine and Collins's EVALB gives them with COLLINS.prm, to set beside published ones."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from lrs.errors import LrsError
from lrs.trees.brackets import NO_PARSE, ROOTS, SKIPPED
from lrs.trees.f_score import Agreement
from lrs.trees.spans import Bracket, brackets_of
from lrs.trees.tree import Tree, tagged_leaves

CUTOFF = 40
TRACE = "-NONE-"
DELETED = frozenset([TRACE, ",", ":", "``", "''", "."])
_EQUAL = {"PRT": "ADVP"}
_FUNCTION_TAGS = re.compile(r"[-=].*")


class Summary(NamedTuple):
    """Every figure after the counts of sentences is of the valid ones alone. Ratios are percentages."""

    sentences: int
    error_sentences: int
    """Their words differ once punctuation is deleted, as when a mark is given another tag."""
    skipped_sentences: int
    """They have no parse."""
    valid_sentences: int
    recall: float
    precision: float
    f1: float
    complete_match: float
    average_crossing: float
    no_crossing: float
    two_or_less_crossing: float
    tagging_accuracy: float


class Evalb(NamedTuple):
    """EVALB's two summaries."""

    whole: Summary
    short: Summary
    """Of the sentences of up to 40 words, counting punctuation but not traces."""


class _Reduced(NamedTuple):
    """A tree without what is deleted."""

    length: int
    words: list[str]
    tags: list[str]
    brackets: list[Bracket]


def evalb(gold: Iterable[Tree], parses: Iterable[Tree | None]) -> Evalb:
    """Trees are taken as they stand, so X over X is two brackets. None stands for no parse.

    A root that has no label, or one such as ROOT, is deleted as TOP is.
    """
    true, found = list(gold), list(parses)
    if len(true) != len(found):
        raise LrsError(f"there are {len(found):,} parses for {len(true):,} gold trees")
    if not all(isinstance(tree, Tree) for tree in (*true, *filter(None, found))):
        raise LrsError("EVALB's scores are of trees; a sentence has its own as `.tree`")
    usable = (tree if tree and tree.label not in (NO_PARSE, SKIPPED) else Tree("", ()) for tree in found)
    pairs = list(zip(map(_reduced, true), map(_reduced, usable), strict=True))
    return Evalb(_summary(pairs), _summary([pair for pair in pairs if pair[0].length <= CUTOFF]))


def _reduced(tree: Tree) -> _Reduced:
    tagged, every = tagged_leaves(tree), brackets_of(tree)
    before = [0, *accumulate(tag not in DELETED for _, tag in tagged)]
    tags = Counter(Bracket(tag, at, at + 1) for at, (_, tag) in enumerate(tagged))
    phrases = Counter(every[:-1] if tree.label in ROOTS else every) - tags
    brackets = [
        Bracket(_EQUAL.get(label, label), before[start], before[end])
        for name, start, end in phrases.elements()
        if before[start] < before[end] and (label := _FUNCTION_TAGS.sub("", name)) not in DELETED | {"TOP"}
    ]
    kept = [(word, _EQUAL.get(tag, tag)) for word, tag in tagged if tag not in DELETED]
    length = sum(tag != TRACE for _, tag in tagged)
    return _Reduced(length, [word for word, _ in kept], [tag for _, tag in kept], brackets)


def _crossing(gold: Sequence[Bracket], found: Sequence[Bracket]) -> int:
    """How many of those found cross a gold bracket."""
    return sum(
        any(left < start < right < end or start < left < end < right for _, left, right in gold)
        for _, start, end in found
    )


def _summary(pairs: Sequence[tuple[_Reduced, _Reduced]]) -> Summary:
    parsed = [(gold, found) for gold, found in pairs if found.words]
    valid = [(gold, found) for gold, found in parsed if gold.words == found.words]
    brackets = [(Counter(gold.brackets), Counter(found.brackets)) for gold, found in valid]
    agreement = Agreement(
        sum((gold & found).total() for gold, found in brackets),
        *(sum(pair[side].total() for pair in brackets) for side in (0, 1)),
    )
    crossings = [_crossing(gold.brackets, found.brackets) for gold, found in valid]
    tags = [one == other for gold, found in valid for one, other in zip(gold.tags, found.tags, strict=True)]
    return Summary(
        len(pairs),
        len(parsed) - len(valid),
        len(pairs) - len(parsed),
        len(valid),
        agreement.recall,
        agreement.precision,
        agreement.f1,
        100 * _mean([gold == found for gold, found in brackets]),
        _mean(crossings),
        100 * _mean([count == 0 for count in crossings]),
        100 * _mean([count <= 2 for count in crossings]),
        100 * _mean(tags),
    )


def _mean(values: Sequence[int]) -> float:
    return sum(values) / len(values) if values else math.nan
