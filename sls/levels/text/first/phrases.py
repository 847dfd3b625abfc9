"""The phrase rules of a first grammar: those that analysing the text's sequences of classes calls for.

Punctuation divides a sentence into phrases, and habits divide a phrase into chunks. Chunks and single words
then branch to the right.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, cycle, groupby, pairwise

import numpy as np

from sls.levels.text.first.habits import JOINER, Habits, Places
from sls.levels.text.first.words import Sides

Text = Sequence[Sequence[str]]

MARK = "mark"
BREAKS = (-1.0, -2.0, -1.0, 0.0)
"""Sentences take turns at these bounds for `Habits.binds`. So where habits leave a doubt, the grammar has
both analyses, and the cycles weigh them."""
NOISE, USUAL = 25, 0.004
"""A rule that shuffled sentences use NOISE times as often as real ones comes of a word in a wrong class,
unless it has USUAL uses a sentence."""


class Phrasing:
    """A text's classes, analysed. `rare` says of each token whether its word is."""

    def __init__(self, sequences: Text, rare: Sequence[Sequence[bool]]) -> None:
        self.sequences = sequences
        phrases = [list(run) for names in sequences for mark, run in groupby(names, _is_mark) if not mark]
        uses = Counter(chain(*phrases))
        edges = (Counter(phrase[at] for phrase in phrases) for at in (0, -1))
        tallies = uses, *edges, Counter(compress(chain(*sequences), chain(*rare)))
        places = Places(*np.array([[tally[name] for name in uses] for tally in tallies], float))
        self._habits = Habits(uses, places, Counter(chain.from_iterable(map(pairwise, phrases))))

    def coverage(self) -> float:
        """The Good–Turing estimate of how many new sentences the rules will parse."""
        users = Counter(rule for derivation in self._derivations for rule in set(derivation))
        common = sum(all(users[rule] > 1 for rule in derivation) for derivation in self._derivations)
        return common / len(self._derivations)

    def rules(self, seed: int) -> Counter[Sides]:
        """With their uses. A sentence that needs a rule of noise gives none, so no class is left dangling."""
        shuffle = random.Random(seed).sample
        heaps = [shuffle(names, len(names)) for names in self.sequences]
        real, mixed = Counter(chain(*self._derivations)), Counter(chain.from_iterable(self._analysed(heaps)))
        noise = {rule for rule, count in real.items() if count < min(mixed[rule] / NOISE, USUAL * len(heaps))}
        return Counter(chain.from_iterable(filter(noise.isdisjoint, self._derivations))) or real

    @cached_property
    def _derivations(self) -> list[list[Sides]]:
        return list(self._analysed(self.sequences))

    def _analysed(self, sequences: Text) -> Iterator[list[Sides]]:
        for names, bound in zip(sequences, cycle(BREAKS)):
            yield list(_sentence_rules(names, self._habits, bound))


def _is_mark(name: str) -> bool:
    return name.startswith(MARK)


def _sentence_rules(sequence: Sequence[str], habits: Habits, bound: float) -> Iterator[Sides]:
    """A sentence is a flat row of phrases and marks. Each mark chooses what comes after it."""
    yield "start", ("_row",)
    left, right = "_row", list[str]()
    for mark, run in groupby(sequence, _is_mark):
        names = list(run)
        if not mark:
            right.append("phrase")
            yield from _phrase_rules(names, habits, bound)
        for name in names if mark else ():
            yield left, (*right, "_pause")
            left, right = f"_after_{name}", [name]
            yield "_pause", (left,)
    yield left, tuple(right)


def _phrase_rules(names: Sequence[str], habits: Habits, bound: float) -> Iterator[Sides]:
    """`from_x` is a phrase, or the rest of one, that begins with class x. `chunk_x` is such a chunk."""
    yield "phrase", (f"from_{names[0]}",)
    cuts = [at for at, pair in enumerate(pairwise(names), 1) if not habits.binds(*pair, bound)]
    for start, end in pairwise([0, *cuts, len(names)]):
        left, rest = f"from_{names[start]}", (f"from_{names[end]}",) if end < len(names) else ()
        if end - start == 1:
            yield left, (names[start], *rest)
            continue
        chunks = []
        for at in range(start, end - 1):
            leans = at > start and (habits.clings(names[at - 1]) or names[at] == JOINER)
            chunks.append("_" * (leans or habits.governs(names[at])) + f"chunk_{names[at]}")
        yield left, (chunks[0], *["_after_chunk"] * len(rest))
        if rest:
            yield "_after_chunk", rest
        for chunk, name, inner in zip(chunks, names[start:], [*chunks[1:], names[end - 1]], strict=False):
            yield chunk, (name, inner)
