"""Brackets that the user gives, full or partial, as constraints on a grammar that learns from raw text.

They act twice. While anything is learned, an analysis that has them counts for more, and one that crosses
them for less. And the description of the evidence includes the corrections that the best trees still need,
so the guard keeps what brings those nearer.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis
from lrs.forests.packing import packed
from lrs.forests.parses import Parses
from lrs.grammar import Rule
from lrs.native.arrays import Floats
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from lrs.trees.scores import is_punctuation
from lrs.trees.spans import Bracket, brackets_of
from lrs.trees.tree import Tree
from sls.loop.anatomy import families

MATCHING, CROSSING = 32.0, 1 / 8
"""What a phrase counts for if the user has it, and if it crosses one of theirs."""
CORRECTION_BITS = 12.0
"""The cost of adding one bracket to a tree, or of taking one away."""
FAILURE = 4
"""The further corrections that it is worth for a sentence to have a parse at all."""
PARTIAL = 4
"""A bracket that the user has singled out counts as so many of a full tree."""
REPEATS = 2
"""A bracketed sentence counts as so many raw ones."""
MOST_RELABELLED = 50
_FLOOR = 2.0**-30
FULL, FULL_ALONE = 0.4, 0.25
"""Trees are taken to be full, so that what they lack is wrong, if they have so many phrases to a word."""

Span = tuple[int, int]


class Nearest(NamedTuple):
    """A parse, and the rules that it applies."""

    tree: Tree
    rules: list[Rule]


class Bracketing(NamedTuple):
    """One sentence's. Spans count words, as grammars and treebanks seldom agree on punctuation."""

    words_before: list[int]
    spans: frozenset[Span]
    """Of two words or more, short of the whole."""
    labelled: tuple[Bracket, ...]
    is_full: bool

    def span(self, start: int, end: int) -> Span | None:
        """The words among those tokens, if they could be one of the `spans`."""
        low, high = self.words_before[start], self.words_before[end]
        return (low, high) if 1 < high - low < self.words_before[-1] else None

    def spans_of(self, tree: Tree) -> frozenset[Span]:
        return frozenset(filter(None, (self.span(start, end) for _, start, end in brackets_of(tree))))

    def errors(self, tree: Tree | None, parser: Parser) -> int:
        """The brackets that a tree lacks, those that it must not have, and its wrong labels."""
        weight = 1 if self.is_full else PARTIAL
        if not tree:
            return weight * (len(self.spans) + len(self.binding(parser))) + FAILURE
        found = self.spans_of(tree)
        wrong = sum(self.is_full or self.crosses(span) for span in found - self.spans)
        return weight * (len(self.spans - found) + wrong + len(self.mislabelled(tree, parser)))

    def binding(self, parser: Parser) -> set[Bracket]:
        """The brackets whose labels are the grammar's, but for the root."""
        labels, whole = parser.compiled.labels, (0, len(self.words_before) - 1)
        return {each for each in self.labelled if each.label in labels and each[1:] != whole}

    def mislabelled(self, tree: Tree, parser: Parser) -> set[Bracket]:
        """A subclass answers to the name of the class that it was split from."""
        if not (wanted := self.binding(parser)):
            return set()
        family = families(parser.grammar)
        own = brackets_of(tree)
        return wanted - {*own, *(each._replace(label=family.get(each.label, each.label)) for each in own)}

    def nearest(self, parser: Parser, sentence: Sentence) -> Nearest | None:
        """The best parse, if each correction that it would need costs bits."""
        bias = self.bias()
        weight = 1 if self.is_full else PARTIAL
        if not (
            graph := packed(parser, sentence, _FLOOR, bias ** (weight * CORRECTION_BITS / np.log2(MATCHING)))
        ):
            return None
        scores = self.scores()[np.ix_(self.words_before, self.words_before)]
        bits = CORRECTION_BITS * np.where(scores > 0, bias > 1, scores)
        found = Parses(parser, graph, preferred=self.binding(parser)).nearest(
            weight * bits, weight * CORRECTION_BITS
        )
        return found and Nearest(found.tree, [parser.grammar.rules[at] for at in found.rules])

    def crosses(self, span: Span) -> bool:
        low, high = span
        return any(low < a < high < b or a < low < b < high for a, b in self.spans)

    def _crossing(self) -> NDArray[np.bool_]:
        low, high = np.indices((self.words_before[-1] + 1,) * 2)
        table = np.zeros(low.shape, bool)
        for a, b in self.spans:
            table |= ((low < a) & (a < high) & (high < b)) | ((a < low) & (low < b) & (b < high))
        return table

    def scores(self) -> Floats:
        """[low, high], in words: 1 for a bracket that the user has, and -1 for one that is wrong."""
        words = self.words_before[-1]
        low, high = np.ogrid[: words + 1, : words + 1]
        is_wrong = (high - low > 1) & (high - low < words) if self.is_full else self._crossing()
        table = -is_wrong.astype(float)
        for span in self.spans:
            table[span] = 1.0
        return table

    def bias(self) -> Floats:
        """[start, end]."""
        before = np.array(self.words_before)
        table = np.where(self._crossing()[np.ix_(before, before)], CROSSING, 1.0)
        for a, b in self.spans:
            table[np.searchsorted(before, a, side="right") - 1, np.searchsorted(before, b)] = MATCHING
        return table


class Corrections:
    """Of two trees of one sentence, the later holds."""

    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self.sentences = list({sentence.tokens: sentence for sentence in sentences}.values())
        own = [_bracketing(sentence) for sentence in self.sentences]
        are_full = _density(own) >= FULL
        self.of = {
            sentence.tokens: each._replace(is_full=are_full and _density([each]) >= FULL_ALONE)
            for sentence, each in zip(self.sentences, own, strict=True)
        }
        self._biases = {tokens: each.bias() for tokens, each in self.of.items()}

    def __bool__(self) -> bool:
        return bool(self.of)

    @cached_property
    def corpus(self) -> Corpus:
        """The sentences, without their brackets."""
        return Corpus(self.sentences)

    @cached_property
    def credit(self) -> float:
        """The most bits that matching phrases take off the text. Without them, a cost could be negative."""
        return REPEATS * math.log2(MATCHING) * sum(len(each.spans) for each in self.of.values())

    def constraining(self, corpus: Corpus) -> Corpus:
        """A corpus in which these sentences go by their brackets, and the others as before."""
        position = np.unique(corpus.distinct, return_index=True)[1].tolist() if self else []
        own = {
            n: table for n, at in enumerate(position) if (table := self._biases.get(corpus[at])) is not None
        }

        def bias(number: int) -> Floats:
            if number in own:
                return own[number]
            return (
                corpus.bias(slice(number, number + 1))
                if corpus.bias
                else np.ones((corpus.lengths[number] + 1) ** 2)
            )

        return corpus.leaning(bias) if own else corpus

    def errors(self, parser: Parser) -> list[int]:
        """For each sentence, the corrections that its best tree needs."""
        return [
            self.errors_of(each, parser) for each in parser.parse_all(self.sentences, totals=False, workers=1)
        ]

    def errors_of(self, analysis: Analysis, parser: Parser) -> int:
        return self.of[analysis.tokens].errors(analysis.tree, parser)

    def relabelling(self, parser: Parser) -> Floats:
        """Further uses of rules, for the labels that best trees lack. The chart is told only of spans."""
        uses, index = np.zeros(len(parser.probabilities)), parser.grammar.rule_index
        labelled = [each for each in self.sentences if self.of[each.tokens].binding(parser)]
        trees = (analysis.tree for analysis in parser.parse_all(labelled, totals=False, workers=1))
        wrong = (
            s
            for s, tree in zip(labelled, trees, strict=True)
            if tree and self.of[s.tokens].mislabelled(tree, parser)
        )
        for sentence in islice(wrong, MOST_RELABELLED):
            found = self.of[sentence.tokens].nearest(parser, sentence)
            for rule in found.rules if found else ():
                uses[index[rule.number]] += PARTIAL * REPEATS
        return uses


def _bracketing(sentence: Sentence) -> Bracketing:
    assert sentence.tree
    before = [0, *accumulate(int(not is_punctuation(token)) for token in sentence.tokens)]
    bare = Bracketing(before, frozenset(), tuple(brackets_of(sentence.tree)), False)
    return bare._replace(spans=bare.spans_of(sentence.tree))


def _density(bracketings: Sequence[Bracketing]) -> float:
    return sum(len(each.spans) for each in bracketings) / max(
        sum(max(each.words_before[-1] - 2, 0) for each in bracketings), 1
    )
