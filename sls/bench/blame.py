"""The words and sequences to blame where a grammar fails, or is surprised.

A word is to blame where it costs far more than its frequency in the text would have it cost. Where a sentence
breaks into fragments, the words on the two sides share the blame by how often each is to blame elsewhere.
That is iterated, as Sagot and de la Clergerie (2006) do for whole sentences.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis, Derivation
from lrs.native.arrays import Floats, Integers, run_starts
from lrs.text.language import lower_case
from lrs.text.sentence import Sentence
from lrs.trees.tree import leaves

ROUNDS = 20
USUAL_BITS, FAILING_BITS = 6.0, 14.0
"""A word that costs so many bits over its frequency begins to be trouble, and is as bad as a break."""
_PRIOR = 2
"""The untroubled occurrences that are imagined of every word, so that a rare one does not take all blame."""
LONGEST = 3


class Culprit(NamedTuple):
    """Words, their blame, how often they occur, and the positions in the text where they trouble most."""

    words: tuple[str, ...]
    score: float
    occurrences: int
    places: list[int]


class Trouble:
    """Arrays run over the words of all sentences, one after another."""

    def __init__(self, parser: Parser, text: Sequence[Sentence], analyses: Sequence[Analysis]) -> None:
        self.first = run_starts(np.array([len(sentence.tokens) for sentence in text]))
        numbers: dict[str, int] = {}
        lower = lower_case(text[0].language)
        self._words = np.array([numbers.setdefault(lower(w), len(numbers)) for s in text for w in s.tokens])
        self._names, self._counts = list(numbers), np.bincount(self._words)
        self._inner = np.ones(len(self._words), bool)
        self._inner[self.first[:-1]] = False
        self._before, self._at = np.zeros((2, len(self._words)))
        """The breaks before each word, and the surprise at it."""
        usual = np.log2(len(self._words) / self._counts[self._words]) + USUAL_BITS
        for sentence, analysis, (low, high) in zip(
            text, analyses, pairwise(self.first.tolist()), strict=True
        ):
            if analysis.trees:
                excess = _costs(next(parser.derivations(sentence))[0], sentence) - usual[low:high]
                self._at[low:high] = np.clip(excess / (FAILING_BITS - USUAL_BITS), 0, 1)
            elif analysis.fragments:
                ends = np.cumsum([len(leaves(tree)) for tree in analysis.fragments])
                self._before[low + ends[:-1]] = 1
                self._at[high - 1] = len(ends) == 1  # It is a phrase, but no sentence.

    def words(self) -> Iterator[Culprit]:
        """The worst first."""
        suspicion, blame = np.ones(len(self._names)), self._before
        for _ in range(ROUNDS):
            own = suspicion[self._words]
            kept = own / np.maximum(own + np.roll(own, 1) * self._inner, 1e-300)
            blame = self._at + self._before * kept + np.roll(self._before * (1 - kept), -1)
            suspicion = np.bincount(self._words, blame) / (self._counts + _PRIOR)
        scores = np.bincount(self._words, blame).round(6)
        for word in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= 0.5)].tolist():
            places = np.flatnonzero((self._words == word) & (blame > blame[self._words == word].max() / 2))
            yield Culprit((self._names[word],), float(scores[word]), int(self._counts[word]), places.tolist())

    def sequences(self) -> Iterator[Culprit]:
        """Those that trouble several sentences, and more than their parts do elsewhere, the worst first."""
        found = []
        for length in range(2, LONGEST + 1):
            starts = np.arange(len(self._words) - length + 1)
            starts = starts[np.all([self._inner[starts + k] for k in range(1, length)], axis=0)]
            if not len(starts):
                break
            columns = [self._words[starts + k] for k in range(length)]
            harm = np.max([(self._before + self._at)[starts + k] for k in range(1, length)], axis=0)
            group, counts, sums = _grouped(columns, harm)
            expected = np.zeros(len(starts))
            for part in (columns[:-1], columns[1:]):
                wider, more, total = _grouped(part, harm)
                elsewhere = total[wider] - sums[group] + harm.mean()
                expected = np.maximum(expected, elsewhere / (more[wider] - counts[group] + 1))
            scores = np.bincount(group, harm - expected).round(6)
            places = defaultdict(list)
            for at in np.flatnonzero((harm > 0) & (scores[group] >= 0.5)).tolist():
                places[group[at]].append(int(starts[at]))
            for key, own in places.items():
                words = tuple(self._names[word] for word in self._words[own[0] : own[0] + length])
                if len(set(np.searchsorted(self.first, own, side="right").tolist())) > 1:
                    found.append(Culprit(words, float(scores[key]), int(counts[key]), own))
        return iter(sorted(found, key=lambda culprit: (-culprit.score, culprit.words)))


def _grouped(columns: list[Integers], harm: Floats) -> tuple[Integers, Integers, Floats]:
    group = columns[0]
    for column in columns[1:]:
        group = np.unique(group << 32 | column, return_inverse=True)[1]
    return group, np.bincount(group), np.bincount(group, harm).astype(float)


def _costs(derivation: Derivation, sentence: Sentence) -> Floats:
    """By word. A rule's bits are shared among its parts' first words, which are found by counting letters."""
    ends = np.cumsum([len(token.replace(" ", "")) for token in sentence.tokens])
    offset, offsets, bits = 0, [], []
    pending: list[tuple[Derivation | str, float]] = [(derivation, 0.0)]
    while pending:
        node, share = pending.pop()
        offsets.append(offset)
        bits.append(share)
        if isinstance(node, str):
            offset += len(node.replace(" ", ""))
        else:
            cost = -math.log2(node.rule.probability) if node.rule else 0.0
            pending += [(child, cost / len(node.children)) for child in node.children[::-1]]
    return np.bincount(np.searchsorted(ends[:-1], offsets, side="right"), bits, len(ends)).astype(float)
