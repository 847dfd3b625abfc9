"""Coarse-to-fine parsing (§2 c), for a large grammar whose classes are subclasses of a few labels."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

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
from lrs.native.arrays import Integers
from lrs.refined.blocks import ABSENT, Reals
from lrs.refined.coarse_to_fine import coarse_inside, frequencies, narrowed, projection, pruned_forest
from lrs.refined.decoding import chosen_tree, edge_merits, ranked, tree_count
from lrs.refined.emissions import Emission, Emissions
from lrs.refined.ensemble import Member, members
from lrs.refined.folding import Folded, folded, needs_pruning
from lrs.refined.forest import Forest
from lrs.refined.refinement import Inside, Reading, edge_posteriors, inside, refinement
from lrs.text.corpus import Corpus, as_sentences, with_language
from lrs.text.sentence import Input, Sentence
from lrs.trees.tree import Tree

BEAM = 17.0
"""An edge is dropped if its posterior among labels is less than 2 ** -BEAM."""
_WIDENINGS = (0, 7, 14, 28)
_RUN = 16
FLOOR = 1e-7
"""A node with a smaller posterior is not considered for the first tree."""


def refined_parser(
    grammar: Grammar, guess: bool = True, longest: int = limits.MAX_SENTENCE_TOKENS, beam: float | None = None
) -> RefinedParser | None:
    """A coarse-to-fine parser, if the grammar is large enough to need one and of the form to have one."""
    if not needs_pruning(grammar) or not Nodes(grammar).are_plain:
        return None
    parts = _folded_members(grammar)
    return RefinedParser(grammar, guess, longest, beam, parts) if all(map(_fits, parts)) else None


class _Part(NamedTuple):
    member: Member
    folded: Folded


class Search(NamedTuple):
    """What survives pruning."""

    forest: Forest
    positions: Integers
    """For each node that is a token, its position."""
    insides: list[Inside]
    """Of the members that can derive it."""

    def posteriors(self, floor: float = FLOOR) -> Reals:
        """Of each edge: the mean over the members."""
        return np.mean([edge_posteriors(one, self.forest, floor) for one in self.insides], axis=0)


def _folded_members(grammar: Grammar) -> list[_Part]:
    return [_Part(member, folded(member.grammar)) for member in members(grammar)]


def _fits(part: _Part) -> bool:
    parts = part.folded

    def plain(right: tuple[Symbol, ...]) -> bool:
        only = right[0] if len(right) == 1 else None
        return isinstance(only, Pattern) or (isinstance(only, Word) and not only.any_case)

    return (
        parts.complete
        and all(isinstance(symbol, str) for _, right in parts.skeletons for symbol in right)
        and all(map(plain, parts.terminals))
        and all(len({entry.inline for entry in own}) == 1 for own in parts.subclasses.values())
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
        parts: list[_Part] | None = None,
    ) -> None:
        parts = parts or _folded_members(grammar)
        if not all(map(_fits, parts)):
            raise LrsError("coarse-to-fine parsing needs rules of one word, one class or two classes")
        self.grammar, self.guess, self.longest, self.beam = grammar, guess, longest, beam or BEAM
        self._leader, first = parts[0].member.grammar, parts[0].folded
        self.labels = list(first.subclasses)
        self._shown = np.array([not own[0].inline for own in first.subclasses.values()])
        frequency = [frequencies(one.sizes, one.labels, one.cells) for _, one in parts]
        self._coarse = projection(first.sizes, first.labels, first.cells, frequency[0])
        self._emissions = [Emissions(one, often) for (_, one), often in zip(parts, frequency, strict=True)]
        self._members = [(refinement(one, first), math.log2(member.share)) for member, one in parts]

    @cached_property
    def exact(self) -> Parser:
        """The parser that prunes nothing. Of an ensemble, it has the first member alone."""
        return Parser(self._leader, self.guess, self.longest)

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
        scorer._emissions = [one.for_scoring() for one in self._emissions]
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
        found = self._search(sentence) if self._fits(sentence.tokens) else None
        return found and (found.forest, found.positions, found.posteriors())

    def _analysis(self, wanted: Wanted, sentence: Sentence) -> Analysis:
        tokens = sentence.tokens
        if not self._fits(tokens):
            return Analysis(tokens, skipped=past_limit(len(tokens), self.longest))
        search = self._search(sentence)
        found = search and self._pruned(wanted, sentence, search)
        return found or self.exact.parse(sentence, wanted.best, wanted.totals)

    def _fits(self, tokens: Sequence[str]) -> bool:
        return (
            0 < len(tokens) <= self.longest and len(tokens) ** 2 * len(self.labels) <= limits.MAX_CHART_ITEMS
        )

    def _read(self, sentence: Sentence, lexicon: Emissions) -> list[Emission] | None:
        tokens = sentence.tokens
        opening = next((at for at, token in enumerate(tokens) if any(map(str.isalnum, token))), len(tokens))
        read = (lexicon.of(token, at <= opening, sentence.language) for at, token in enumerate(tokens))
        emissions = [found for found in read if found and (self.guess or found.listed)]
        return emissions if len(emissions) == len(tokens) else None

    def _search(self, sentence: Sentence) -> Search | None:
        """The labels prune for the first member, and that prunes for the ensemble, with the same beam."""
        emissions = [self._read(sentence, lexicon) for lexicon in self._emissions]
        if not emissions[0]:
            return None
        readings = [
            Reading(own, np.array([e.fine for e in read]), log2_share + math.fsum(e.log2_scale for e in read))
            for (own, log2_share), read in zip(self._members, emissions, strict=True)
            if read
        ]
        coarse = np.array([emission.coarse for emission in emissions[0]])
        chart = coarse_inside(self._coarse, coarse)
        for widening in _WIDENINGS if 1e-290 < chart[0, -1, 0] < math.inf else ():
            floor = 2.0 ** -(self.beam + widening)
            search = _searched(readings[:1], *pruned_forest(self._coarse, coarse, chart, floor))
            if search.insides and len(readings) > 1:
                kept = search.posteriors(floor) > floor
                search = _searched(readings, *narrowed(search.forest, search.positions, kept))
            if search.insides:
                return search
        return None

    def _pruned(self, wanted: Wanted, sentence: Sentence, search: Search) -> Analysis | None:
        (forest, positions, insides), tokens = search, sentence.tokens
        readings, total = [one.reading for one in insides], _log2_prob(search)

        def surest(count: int, floor: float) -> Iterator[Parse]:
            merits = edge_merits(forest, search.posteriors(floor), self._shown)
            counts, choices = ranked(forest, merits, min(count, limits.MAX_PRUNED_TREES))
            for rank in range(counts[-2]):
                tree, nodes = chosen_tree(forest, choices, rank)
                log2_prob = min(_log2_prob(_searched(readings, tree, positions[nodes])), total)
                yield Parse(self._built(tree, positions[nodes], tokens), log2_prob)

        if not (trees := tuple(surest(1, FLOOR))):
            return None
        if wanted.best > 1:
            others = sorted(surest(wanted.best, 0.0), key=lambda parse: -parse.log2_prob)
            trees = led_by(trees[0], others)
        emissions = self._read(sentence, self._emissions[0]) or ()
        unlisted = (token for token, emission in zip(tokens, emissions, strict=True) if not emission.listed)
        return Analysis(
            tokens,
            log2_prob=total if wanted.totals else None,
            parses=tree_count(forest, positions) if wanted.totals else None,
            trees=trees,
            guessed=tuple(dict.fromkeys(unlisted)),
            pruned=True,
        )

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


def _searched(readings: list[Reading], forest: Forest, positions: Integers) -> Search:
    insides = (inside(reading, forest, positions) for reading in readings)
    return Search(forest, positions, [one for one in insides if one.log2_prob > -math.inf])


def _log2_prob(search: Search) -> float:
    """Under the mixture of the members."""
    return float(np.logaddexp2.reduce([one.log2_prob for one in search.insides]))
