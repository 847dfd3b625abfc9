"""Coarse-to-fine parsing (§2 c), for a large grammar whose classes are subclasses of a few labels."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from lrs import limits
from lrs.analysis.analyst import Analyst
from lrs.analysis.batch import Wanted, past_limit
from lrs.analysis.mixture import FRAGMENTS
from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis, Parse, led_by
from lrs.analysis.statistics import Score
from lrs.analysis.workers import Threads
from lrs.errors import LrsError
from lrs.formats.nodes import Nodes
from lrs.grammar import Grammar, Pattern, Symbol, Word
from lrs.native.arrays import Integers, run_starts, runs
from lrs.refined.blocks import ABSENT, Cells, Reals, Values, blocked, joined, label_table
from lrs.refined.coarse_to_fine import coarse_inside, frequencies, projection, pruned_forest
from lrs.refined.decoding import chosen_tree, edge_merits, ranked, tree_count
from lrs.refined.emissions import Emission, Emissions
from lrs.refined.folding import Folded, folded
from lrs.refined.forest import Forest, Scores, inside_pass, outside_pass, token_scores
from lrs.text.corpus import Corpus, as_sentences, with_language
from lrs.text.sentence import Input, Sentence
from lrs.trees.tree import Tree

BEAM = 14.0
"""An edge is dropped if its posterior among labels is less than 2 ** -BEAM."""
FEWEST_RULES = 5000
FEWEST_SUBCLASSES = 20
_WIDENINGS = (0, 7, 14, 28)
_RUN = 16
FLOOR = 1e-7
"""A node with a smaller posterior is not considered for the first tree."""


def refined_parser(
    grammar: Grammar, guess: bool = True, longest: int = limits.MAX_SENTENCE_TOKENS, beam: float | None = None
) -> RefinedParser | None:
    """A coarse-to-fine parser, if the grammar is large enough to need one and of the form to have one."""
    labels = [entry.label for entry in grammar.classes if entry.label]
    if len(grammar.rules) < FEWEST_RULES or len(labels) - len(set(labels)) < FEWEST_SUBCLASSES:
        return None
    if not Nodes(grammar).are_plain:
        return None
    parts = folded(grammar)
    return RefinedParser(grammar, guess, longest, beam, parts) if _fits(parts) else None


def _fits(parts: Folded) -> bool:
    def plain(right: tuple[Symbol, ...]) -> bool:
        only = right[0] if len(right) == 1 else None
        return isinstance(only, Pattern) or (isinstance(only, Word) and not only.any_case)

    return (
        parts.complete
        and all(isinstance(symbol, str) for _, right in parts.skeletons for symbol in right)
        and all(map(plain, parts.terminals))
        and all(len({entry.inline for entry in members}) == 1 for members in parts.subclasses.values())
    )


class RefinedParser:
    """Gives trees of labels, each summed over its subclasses. Threads may share one.

    A word that only a fallback pattern takes counts as guessed. Sentences that have no parse go to `Parser`,
    which finds their fragments.
    """

    def __init__(
        self,
        grammar: Grammar,
        guess: bool = True,
        longest: int = limits.MAX_SENTENCE_TOKENS,
        beam: float | None = None,
        parts: Folded | None = None,
    ) -> None:
        parts = parts or folded(grammar)
        if not _fits(parts):
            raise LrsError("coarse-to-fine parsing needs rules of one word, one class or two classes")
        self.grammar, self.guess, self.longest, self.beam = grammar, guess, longest, beam or BEAM
        sizes, self.labels = parts.sizes, list(parts.subclasses)
        self._shown = np.array([not members[0].inline for members in parts.subclasses.values()])
        self._first = run_starts(sizes)
        labels = label_table(parts.skeletons, {name: index for index, name in enumerate(self.labels)})
        frequency = frequencies(sizes, labels, parts.cells)
        self._coarse = projection(sizes, labels, parts.cells, frequency)
        self._parts, self._frequency, self._emissions = parts, frequency, Emissions(parts, frequency)
        # Each label takes a token by one more skeleton, which hands the token's scores up unchanged.
        every, subclass = np.arange(len(sizes)), runs(np.zeros_like(sizes), sizes)
        skeleton = np.repeat(every + len(labels), sizes)
        to_tokens = Cells(skeleton, subclass, subclass, np.zeros_like(subclass), np.ones(len(subclass)))
        labels = np.concatenate([labels, np.column_stack([every, every, np.full_like(every, ABSENT)])])
        self._blocks, self._weights = blocked(sizes, labels, joined(parts.cells, to_tokens))

    @cached_property
    def exact(self) -> Parser:
        """The parser that prunes nothing."""
        return Parser(self.grammar, self.guess, self.longest)

    def parse(self, sentence: Input, best: int = 1, totals: bool = True) -> Analysis:
        """As `Parser.parse`. The totals are those of the trees that survive pruning."""
        return next(self.parse_all([sentence], best, totals, workers=1))

    def parse_all(
        self,
        sentences: Iterable[Input],
        best: int = 1,
        totals: bool = True,
        morphs: bool = False,
        workers: int | None = None,
    ) -> Iterator[Analysis]:
        """As `Parser.parse_all`."""
        remaining = iter(as_sentences(sentences))
        batches = iter(lambda: list(islice(remaining, _RUN)), [])
        for analyses in Threads(workers).map(self._analyses, Wanted(best, totals), batches):
            yield from analyses

    def score(self, sentences: Iterable[Input], workers: int | None = None) -> Score:
        """As `Analyst.score`, but the bits are an upper bound, as what was pruned is not summed."""
        scorer = copy.copy(self)
        scorer._emissions = Emissions(self._parts, self._frequency, scoring=True)
        sentences, language = with_language(sentences, None)
        analyses = list(scorer.parse_all(sentences, workers=workers))
        pruned = [analysis for analysis in analyses if analysis.pruned]
        others = [analysis.tokens for analysis in analyses if not analysis.pruned and not analysis.skipped]
        rest = (
            Analyst(workers).score(scorer.exact, Corpus(as_sentences(others, language)))
            if others
            else Score()
        )
        bits = (-math.log2(1 - FRAGMENTS) - (analysis.log2_prob or 0.0) for analysis in pruned)
        return Score(
            rest.sentences + len(pruned),
            rest.words + sum(len(analysis.tokens) for analysis in pruned),
            rest.parsed + len(pruned),
            rest.parsed_without_guesses + sum(not analysis.guessed for analysis in pruned),
            rest.skipped + sum(bool(analysis.skipped) for analysis in analyses),
            math.fsum([rest.bits, *bits]),
        )

    def _analyses(self, wanted: Wanted, sentences: list[Sentence]) -> list[Analysis]:
        return [self._analysis(wanted, sentence)._replace(line=sentence.line) for sentence in sentences]

    def posteriors(self, sentence: Sentence) -> tuple[Forest, Integers, Reals] | None:
        """What survives pruning, if anything does: with its tokens' positions, and its edges' posteriors."""
        emissions = self._read(sentence) if self._fits(sentence.tokens) else None
        if not (found := emissions and self._forest(emissions)):
            return None
        forest, positions, scores, _, _ = found
        return (
            forest,
            positions,
            outside_pass(self._blocks, self._weights, forest, scores, self._weights[:0], FLOOR),
        )

    def _analysis(self, wanted: Wanted, sentence: Sentence) -> Analysis:
        tokens = sentence.tokens
        if not self._fits(tokens):
            return Analysis(tokens, skipped=past_limit(len(tokens), self.longest))
        emissions = self._read(sentence)
        found = self._pruned(wanted, tokens, emissions) if emissions else None
        return found or self.exact.parse(sentence, wanted.best, wanted.totals)

    def _fits(self, tokens: Sequence[str]) -> bool:
        return (
            0 < len(tokens) <= self.longest and len(tokens) ** 2 * len(self.labels) <= limits.MAX_CHART_ITEMS
        )

    def _read(self, sentence: Sentence) -> list[Emission] | None:
        tokens = sentence.tokens
        opening = next((at for at, token in enumerate(tokens) if any(map(str.isalnum, token))), len(tokens))
        read = (
            self._emissions.of(token, at <= opening, sentence.language) for at, token in enumerate(tokens)
        )
        emissions = [found for found in read if found and (self.guess or found.listed)]
        return emissions if len(emissions) == len(tokens) else None

    def _forest(self, emissions: list[Emission]) -> tuple[Forest, Integers, Scores, Values, float] | None:
        """The narrowest beam's that has a parse, with its positions, inside scores, tokens and log₂ total."""
        coarse = np.array([emission.coarse for emission in emissions])
        fine = np.array([emission.fine for emission in emissions])
        inside = coarse_inside(self._coarse, coarse)
        for widening in _WIDENINGS if 1e-290 < inside[0, -1, 0] < math.inf else ():
            forest, positions = pruned_forest(self._coarse, coarse, inside, 2.0 ** -(self.beam + widening))
            scores = token_scores(self._blocks, forest, positions, fine, self._first)
            if (total := inside_pass(self._blocks, self._weights, forest, scores)) > -math.inf:
                return forest, positions, scores, fine, total
        return None

    def _pruned(self, wanted: Wanted, tokens: tuple[str, ...], emissions: list[Emission]) -> Analysis | None:
        if not (found := self._forest(emissions)):
            return None
        forest, positions, scores, fine, total = found
        scale = math.fsum(emission.log2_scale for emission in emissions)

        def surest(count: int, floor: float) -> Iterator[Parse]:
            posteriors = outside_pass(self._blocks, self._weights, forest, scores, self._weights[:0], floor)
            merits = edge_merits(forest, posteriors, self._shown)
            counts, choices = ranked(forest, merits, min(count, limits.MAX_PRUNED_TREES))
            for rank in range(counts[-2]):
                tree, nodes = chosen_tree(forest, choices, rank)
                log2_prob = min(self._log2_prob(tree, positions[nodes], fine), total) + scale
                yield Parse(self._built(tree, positions[nodes], tokens), log2_prob)

        if not (trees := tuple(surest(1, FLOOR))):
            return None
        if wanted.best > 1:
            scores.outside[:] = 0
            others = sorted(surest(wanted.best, 0.0), key=lambda parse: -parse.log2_prob)
            trees = led_by(trees[0], others)
        unlisted = (token for token, emission in zip(tokens, emissions, strict=True) if not emission.listed)
        return Analysis(
            tokens,
            log2_prob=total + scale if wanted.totals else None,
            parses=tree_count(forest, positions) if wanted.totals else None,
            trees=trees,
            guessed=tuple(dict.fromkeys(unlisted)),
            pruned=True,
        )

    def _log2_prob(self, tree: Forest, positions: Integers, fine: Values) -> float:
        scores = token_scores(self._blocks, tree, positions, fine, self._first)
        return inside_pass(self._blocks, self._weights, tree, scores)

    def _built(self, tree: Forest, positions: Integers, tokens: Sequence[str]) -> Tree:
        """Helpers are spliced out, but never the root."""
        built: list[tuple[Tree | str, ...]] = [()] * (len(positions) + 1)
        edges, shown = iter(tree.edges.tolist()), self._shown[tree.labels].tolist()
        for node, (label, position) in enumerate(zip(tree.labels.tolist(), positions.tolist(), strict=True)):
            if position == ABSENT:
                _, left, right = next(edges)
                last = Tree(self.labels[label], built[left] + built[right])
                built[node] = (last,) if shown[node] else last.children
            else:
                built[node] = (tokens[position],)
        return last
