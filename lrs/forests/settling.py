"""Telling the trees of a sentence apart by a few brackets, as a treebanker does."""

from collections.abc import Iterable
from typing import NamedTuple

from lrs.analysis.parses import Parse
from lrs.analysis.weighted import WeightedGrammar
from lrs.errors import LrsError
from lrs.forests.packing import packed
from lrs.forests.parses import Parses
from lrs.text.corpus import as_sentence
from lrs.text.sentence import Input
from lrs.trees.spans import ANY, Bracket, brackets_of

MOST_CHOICES = 5
_CERTAIN = 1e-9


class Choice(NamedTuple):
    """A bracket that some trees have and others lack."""

    label: str
    start: int
    end: int
    words: tuple[str, ...]
    probability: float
    in_best: bool
    """The best tree has it."""


class Settled(NamedTuple):
    """What is left of a sentence's parses."""

    share: float
    """Of the sentence's probability."""
    left: float
    """How many. Those that differ only in empty parts, or inside words, count as one."""
    trees: list[Parse]
    choices: list[Choice]
    """Empty once all the trees that are left have the same brackets."""


def settle(
    parser: WeightedGrammar,
    sentence: Input,
    accepted: Iterable[tuple[str, int, int]] = (),
    rejected: Iterable[tuple[str, int, int]] = (),
    best: int = 1,
    most: int = MOST_CHOICES,
) -> Settled:
    """The best trees that have the accepted brackets and not the rejected, and the choices that remain.

    A bracket is (label, start, end), and the label `?` matches any. Each choice is the one most in doubt once
    the earlier ones are made as the best tree has them, so no two say the same.
    """
    given = as_sentence(sentence)
    answers = [
        [_checked(parser, len(given.tokens), bracket) for bracket in side] for side in (rejected, accepted)
    ]
    if not (graph := packed(parser, given)):
        return Settled(0.0, 0.0, [], [])
    first = rest = Parses(parser, graph, answers[True], answers[False])
    trees = first.likeliest(best)
    choices: list[Choice] = []
    own = set(brackets_of(trees[0].tree)) if trees else set()
    while trees and len(choices) < most:
        doubts = {bracket: min(chance, 1 - chance) for bracket, chance in rest.brackets.items()}
        bracket = max(doubts, key=lambda b: (float(f"{doubts[b]:.6g}"), b in own, b.start - b.end, -b.start))
        if doubts[bracket] < _CERTAIN:
            break
        words = given.tokens[bracket.start : bracket.end]
        choices.append(Choice(*bracket, words, first.brackets[bracket], bracket in own))
        answers[bracket in own].append(bracket)
        rest = Parses(parser, graph, answers[True], answers[False])
    return Settled(first.share, first.count, trees, choices)


def _checked(parser: WeightedGrammar, length: int, given: tuple[str, int, int]) -> Bracket:
    match given:
        case (str(label), int(start), int(end)) if 0 <= start < end <= length:
            if label != ANY and label not in parser.compiled.labels:
                raise LrsError(f"the grammar has no class {label}")
            return Bracket(label, start, end)
    raise LrsError(f"a bracket is (label, start, end), within the {length:,} tokens, and not {given!r:.60}")
