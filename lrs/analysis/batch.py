"""Parsing a batch of sentences, which share one lexical analysis."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, islice, pairwise
from typing import NamedTuple

import numpy as np

from lrs import limits
from lrs.analysis.bracketing import Bracketer
from lrs.analysis.counting import Counter
from lrs.analysis.kbest import ranked
from lrs.analysis.lattice import Reading
from lrs.analysis.model import Model
from lrs.analysis.parses import Analysis, Parse
from lrs.analysis.semiring import CAPPED, INSIDE, VITERBI
from lrs.analysis.survey import Findings, Shard, runs_of, shards, survey
from lrs.analysis.trees import Builder, Rows
from lrs.analysis.weighted import WeightedGrammar
from lrs.analysis.workers import Threads
from lrs.native.arrays import Floats
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from lrs.trees.brackets import NO_PARSE
from lrs.trees.tree import Tree

_UNDERFLOW = -900


class Wanted(NamedTuple):
    """How much to find out about each sentence."""

    best: int = 1
    totals: bool = True
    morphs: bool = False
    trees: bool = True
    """Without them, and without totals, a parse shows only in that `parses` is not 0."""
    brackets: bool = False
    """The best tree as a line, in the place of `trees`. The grammar's nodes must be plain."""


class _Search(NamedTuple):
    findings: Findings
    totals: Sequence[float | None]
    counts: Sequence[int | float | None]
    others: dict[int, list[tuple[Rows, float]]]
    """The parses after the best, by sentence."""


class Batch:
    """Sentences under the grammar's own probabilities.

    The first try is narrow: it prunes, if the parser does, and takes a listed first word as it is written. A
    sentence that gets no parse so is tried again without either.
    """

    def __init__(
        self, parser: WeightedGrammar, sentences: Sequence[Sentence], wanted: Wanted, narrow: bool = True
    ) -> None:
        self._parser, self._wanted = parser, wanted
        self._pruning = narrow and parser.beam is not None
        self.corpus = Corpus(sentences)
        self.reading = Reading(parser.compiled.lexicon, self.corpus, parser.guess, narrow, parser.fallbacks)
        self.builder = Builder(parser, self.reading.texts, wanted.morphs)
        self._texts = [text for text, _ in self.reading.forms]
        self._waiting = deque(zip(sentences, self.corpus.distinct.tolist(), strict=True))
        self._found: dict[int, Analysis] = {}

    @cached_property
    def best(self) -> Model:
        """The model for best parses."""
        model = self._parser.weighting(VITERBI).model(self.reading)
        if not (self._pruning and self._parser.beam):
            return model
        return model._replace(
            weights=model.weights._replace(prior=self._parser.prior, beam=self._parser.beam)
        )

    @cached_property
    def summed(self) -> Model:
        """The model for sums over parses."""
        return self._parser.weighting(INSIDE).model(self.reading)

    @cached_property
    def _counter(self) -> Counter:
        return Counter(self._parser.piece_counts, self.best)

    @cached_property
    def _bracketer(self) -> Bracketer:
        return Bracketer(self.builder, self._parser.compiled.labels, self._texts)

    def narrowed(self, number: int) -> bool:
        """Whether a second try could parse that distinct sentence."""
        forms = self.reading.tokens[self.corpus.first[number] : self.corpus.first[number + 1]]
        return self._pruning or bool(self.reading.withheld[forms].any())

    def _shards(self) -> Iterator[tuple[slice, Shard]]:
        taken = self._parser.takes(self.corpus).astype(np.int64)
        draws = taken * self._wanted.trees
        _ = self.best, self._wanted.totals and (self.summed, self._counter)  # Once, and not in each thread.
        whole = Shard(self.reading.tokens, self.corpus.first, taken, draws, taken)
        return zip(runs_of(whole.first), shards(whole), strict=True)

    def _searched(self, shard: Shard) -> _Search:
        """The part that workers do. It is kernels, since Python in them would only wait for the lock."""
        wanted, findings, first = self._wanted, survey(self.best, shard), shard.first.tolist()
        found = _Search(findings, [None] * len(shard.draws), [None] * len(shard.draws), {})
        if wanted.totals:
            totals = self._totals(shard, findings.parsed).tolist()
            found = found._replace(totals=totals, counts=self._counter.count(shard, findings))
        for number in np.flatnonzero(findings.parsed > -math.inf).tolist() if wanted.best > 1 else ():
            parses = ranked(self.best, shard.tokens[first[number] : first[number + 1]])
            found.others[number] = list(islice(parses, 1, wanted.best))
        return found

    def _answered(self, run: slice, shard: Shard, search: _Search) -> Iterator[tuple[Sentence, Analysis]]:
        """The sentences that were waiting for the next shard's analyses."""
        found = dict(enumerate(self._first_try(shard, search), run.start))
        if again := [n for n, analysis in found.items() if has_failed(analysis) and self.narrowed(n)]:
            failed = [Sentence(found[n].tokens, language=self.corpus.language) for n in again]
            wide = analysed([Batch(self._parser, failed, self._wanted, narrow=False)])
            found.update(zip(again, (analysis for _, analysis in wide), strict=True))
        self._found |= found
        while self._waiting and self._waiting[0][1] < run.stop:
            sentence, number = self._waiting.popleft()
            analysis = self._found[number] if self.corpus.occurrences[number] > 1 else self._found.pop(number)
            yield sentence, Analysis(sentence.tokens, sentence.line, *analysis[2:])

    def _first_try(self, shard: Shard, search: _Search) -> Iterator[Analysis]:
        wanted, (findings, totals, counts, others) = self._wanted, search
        texts, first = list(map(self._texts.__getitem__, shard.tokens.tolist())), shard.first.tolist()
        unknown = (self.reading.unknown[shard.tokens] & self._parser.guess).tolist()
        sentences = [tuple(texts[low:high]) for low, high in pairwise(first)]
        first_row = findings.first_row[np.append(0, np.cumsum(shard.draws))]
        all_roots: Sequence[Sequence[Tree]] = [()] * len(sentences)
        lines: Sequence[str | None] = [None] * len(sentences)
        if wanted.brackets:
            lines = self._bracketer.lines(findings.rows, first_row, shard.tokens, shard.first)
        else:
            all_roots = self.builder.all_trees(findings.rows, first_row, sentences)
        for number, (total, best) in enumerate(np.column_stack([findings.total, findings.parsed]).tolist()):
            tokens, roots, own = sentences[number], all_roots[number], slice(*first[number : number + 2])
            if math.isnan(total):
                yield Analysis(tokens, skipped=past_limit(len(tokens), self._parser.longest))
                continue
            guessed, line = tuple(dict.fromkeys(compress(tokens, unknown[own]))), lines[number]
            if best == -math.inf:
                line = line and f"({NO_PARSE} {line})"
                yield Analysis(tokens, fragments=tuple(roots), guessed=guessed, brackets=line)
                continue
            trees = [Parse(root, best) for root in roots[: wanted.best]]
            trees += [Parse(self.builder.trees(rows, tokens)[0], p) for rows, p in others.get(number, ())]
            sums = totals[number], counts[number]
            yield Analysis(tokens, 0, None, *sums, tuple(trees), (), guessed, self._pruning, line)

    def _totals(self, shard: Shard, best: Floats) -> Floats:
        """The sums over parses, given the best ones.

        The chart scales each span by all its classes, so the start class can still underflow where another is
        vastly likelier. A sentence unlikely enough for that is summed again, scaled by its best parse.
        Either way can only lose probability, so the greater sum is right.
        """
        model = self.summed
        totals = np.maximum(survey(model, shard.only(best > -math.inf)).parsed, best)
        for number in np.flatnonzero((best > -math.inf) & (best < _UNDERFLOW)).tolist():
            length = shard.first[number + 1] - shard.first[number]
            shift = round(min(-totals[number] / length, 400))
            entries = np.ldexp(
                model.weights.entries, np.minimum(shift * model.lattice.length, 1000).astype(int)
            )
            scaled = model._replace(weights=model.weights._replace(ring=CAPPED, entries=entries))
            again = survey(scaled, shard.only(np.arange(len(best)) == number)).parsed[number]
            totals[number] = max(totals[number], again - shift * length)
        return totals


def analysed(
    batches: Iterable[Batch], workers: int | None = 1, ahead: int = 0
) -> Iterator[tuple[Sentence, Analysis]]:
    """Each sentence with its analysis, in order, as soon as its shard is done."""

    def search(_: None, work: tuple[Batch, slice, Shard]) -> Iterator[tuple[Sentence, Analysis]]:
        batch, run, shard = work
        return batch._answered(run, shard, batch._searched(shard))  # The answers are made as they are read.

    work = ((batch, run, shard) for batch in batches for run, shard in batch._shards())
    return chain.from_iterable(Threads(workers).map(search, None, work, ahead))


def has_failed(analysis: Analysis) -> bool:
    """Whether the sentence was tried, and has no parse."""
    return analysis.parses == 0 and not analysis.skipped


def past_limit(length: int, longest: int) -> str:
    """Why a sentence of that length was skipped."""
    if length > longest:
        return f"it has {length:,} tokens, and the limit is {longest:,}"
    return f"its chart needs more than {limits.MAX_CHART_ITEMS:,} items" if length else "it has no tokens"
