"""Candidate rules compete all at once, by inside-outside, so that a specific rule displaces a catch-all.

Rules that need each other, such as a new phrase and its place, get their chance here too.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lrs.analysis.analyst import Analyst
from lrs.analysis.parser import Parser
from lrs.analysis.words import matches
from lrs.grammar import Class, Grammar, Pattern, Rule, Symbol, Word
from lrs.text.corpus import Corpus
from sls.loop.anatomy import is_lexical
from sls.loop.description import Description, Vector, rule_bits
from sls.operations.candidates.schemas import Schematic

PASSES = 10
DISCOUNT = 2.0
"""The uses that are taken off each candidate's count, which starves those that merely help out."""
NEGLIGIBLE = 0.03
"""A sentence that uses a rule less than this is not parsed again without it."""
ROUNDS = 3
"""How often the survivors are weighed, and the least useful dropped."""


class Survivor(NamedTuple):
    """A candidate that earns its place."""

    probability: float
    gain: float
    """The bits that the text would lose without it alone, less the bits that state it."""
    sentences: list[int]
    """The distinct sentences that use it, the surest first."""


class Contest:
    """A grammar with candidates in it. `scale` is how much text each sentence of the corpus stands for."""

    def __init__(self, grammar: Grammar, analyst: Analyst, corpus: Corpus, scale: float) -> None:
        self._given, self._analyst, self._corpus, self._scale = grammar, analyst, corpus, scale
        self._old = len(grammar.rules)
        self._imaginary = Description(grammar).imaginary
        self._lexical = np.array([is_lexical(rule) for rule in grammar.rules], bool)
        self._parser = Parser(grammar)

    def survivors(self, candidates: Mapping[Schematic, float], most: int) -> dict[Schematic, Survivor]:
        """At most so many. The candidates, each with its handicap, start with half of a class's weight."""
        rivals = Counter(left for left, _ in candidates)
        old = np.array([rule.probability for rule in self._given.rules])
        self._enter(old, {sides: 1 / rivals[sides[0]] for sides in candidates})
        for number in range(PASSES):
            self._step(DISCOUNT if number > 1 else DISCOUNT / 10, most if number >= PASSES - 3 else None)
        gains = self._gains()
        for left in range(ROUNDS - 1, -1, -1):
            net = {sides: round(gain - candidates[sides], 3) for sides, gain in gains.items()}
            losers = [sides for sides in sorted(net, key=net.__getitem__) if net[sides] < 0]
            if not losers:
                break
            # Two rules may each be idle only while the other is there.
            self._step(DISCOUNT, most, losers[: (len(losers) + 1) // 2] if left else losers)
            gains = self._gains()
        users = self._uses()[0].tocsc()
        found = {}
        for at, rule in enumerate(self._parser.grammar.rules[self._old :], self._old):
            column = users[:, [at]].tocoo()
            surest = column.coords[0][np.argsort(-np.minimum(column.data, 1).round(2), kind="stable")]
            found[rule[1:3]] = Survivor(float(f"{rule.probability:.6g}"), gains[rule[1:3]], surest.tolist())
        return found

    def _enter(self, old: Vector, new: Mapping[Schematic, float]) -> None:
        """Compile the grammar with those candidates that lead somewhere, and that something leads to."""
        grammar, entered = self._given, dict(new)
        while True:
            defined = {*grammar.class_index, *(left for left, right in entered if left not in right)}
            reached = {*grammar.class_index, *(s for left, right in entered for s in right if s != left)}
            live = {
                (left, right): weight
                for (left, right), weight in entered.items()
                if left in reached and all(s in defined for s in (left, *right) if isinstance(s, str))
            }
            if len(live) == len(entered):
                break
            entered = live
        helpers = [
            name for name in dict.fromkeys(left for left, _ in live) if name not in grammar.class_index
        ]
        classes = (
            Class(number, name, inline=name.startswith("_"))
            for number, name in enumerate(helpers, grammar.last_numeral + 1)
        )
        rules = (Rule(number, *sides, 0.0) for number, sides in enumerate(live, grammar.last_rule_number + 1))
        parser = Parser(
            replace(grammar, classes=(*grammar.classes, *classes), rules=(*grammar.rules, *rules))
        )
        self._parser = _normalised(parser, np.append(old, list(live.values())))

    def _step(self, discount: float, most: int | None, losers: Collection[Schematic] = ()) -> None:
        """The `most` used stay. Words keep their weights, or classes would drift from what the user meant."""
        parser, old = self._parser, self._old
        counts = self._analyst.counts(parser, self._corpus).rule_counts
        rules = parser.grammar.rules[old:]
        kept = {
            rule[1:3]: count - discount
            for rule, count in zip(rules, counts[old:].tolist(), strict=True)
            if count > 1.5 * discount and rule[1:3] not in losers
        }
        kept = {sides: kept[sides] for sides in _commonest(kept, self._given.class_index, most)}
        totals = np.bincount(parser.compiled.lefts, counts)[parser.compiled.lefts[:old]]
        words = parser.probabilities[:old] * (totals + 1)
        self._enter(np.where(self._lexical, words, counts[:old] + self._imaginary), kept)

    def _uses(self) -> tuple[csr_array, Vector]:
        """As the analyst has them, but a candidate that lists a word is used wherever the word stands."""
        corpus = self._corpus
        uses, bits = self._analyst.uses(self._parser, corpus)
        sentence = np.repeat(np.arange(len(corpus.lengths)), corpus.lengths)
        for at, rule in enumerate(self._parser.grammar.rules[self._old :], self._old):
            if len(rule.right) == 1 and isinstance(word := rule.right[0], Word | Pattern):
                made = [matches(word, text) or matches(word, text.lower()) for text, _ in corpus.forms]
                rows = sentence[np.array(made, bool)[corpus.tokens]]
                uses += csr_array((np.ones(len(rows)), (rows, np.full(len(rows), at))), uses.shape)
        return uses, bits

    def _gains(self) -> dict[Schematic, float]:
        """Each is measured by parsing its sentences without it."""
        parser, analyst, corpus = self._parser, self._analyst, self._corpus
        first = np.unique(corpus.distinct, return_index=True)[1]
        uses, present = self._uses()
        by_rule, lefts = uses.tocsc(), parser.compiled.lefts
        gains = {}
        for at, rule in enumerate(parser.grammar.rules[self._old :], self._old):
            users = np.zeros(len(first), bool)
            users[(by_rule[:, [at]] > NEGLIGIBLE).tocoo().coords[0]] = True
            without = _normalised(parser, parser.probabilities * (np.arange(len(lefts)) != at))
            lost = (analyst.counts(without, corpus, False, users).bits[first] - present) * corpus.occurrences
            others = (uses @ (lefts == lefts[at]) * corpus.occurrences)[~users].sum()
            bits = math.fsum(lost[users]) + others * math.log2(max(1 - rule.probability, 1e-9))
            gains[rule[1:3]] = round(bits * self._scale - rule_bits(self._given, rule.right), 3)
        return gains


def _commonest(uses: Mapping[Schematic, float], given: Collection[str], most: int | None) -> list[Schematic]:
    """In their own order. A helper's rules count as far as other rules lead to it, and not as fragments."""
    made, wanted = defaultdict[Symbol, float](float), defaultdict[Symbol, float](float)
    for (left, right), count in uses.items():
        made[left] += count
        for symbol in right:
            wanted[symbol] += count

    def worth(sides: Schematic) -> float:
        left = sides[0]
        return round(uses[sides] * (1 if left in given else min(wanted[left] / made[left], 1)), 3)

    best = set(sorted(uses, key=worth, reverse=True)[:most])
    return [sides for sides in uses if sides in best]


def _normalised(parser: Parser, weights: Vector) -> Parser:
    lefts = parser.compiled.lefts
    return parser.reweighted(weights / np.maximum(np.bincount(lefts, weights), 1e-300)[lefts])
