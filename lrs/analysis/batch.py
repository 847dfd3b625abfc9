"""Parsing a batch of sentences, which share one lexical analysis."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, starmap
from typing import NamedTuple

import numpy as np

from lrs import limits
from lrs.analysis.attempt import Attempt, NarrowAttempt, Search
from lrs.analysis.bracketing import Spelling, bracket_lines, spelling_of
from lrs.analysis.lattice import Reading
from lrs.analysis.parses import Analysis, Parse
from lrs.analysis.survey import Shard, runs_of, shards
from lrs.analysis.trees import Builder
from lrs.analysis.weighted import WeightedGrammar
from lrs.analysis.workers import Threads
from lrs.native.arrays import Integers, run_starts
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from lrs.trees.brackets import NO_PARSE
from lrs.trees.tree import Tree

Answers = list[tuple[Sentence, Analysis]]


class Wanted(NamedTuple):
    """How much to find out about each sentence."""

    best: int = 1
    totals: bool = True
    morphs: bool = False
    trees: bool = True
    """Without them, and without totals, a parse shows only in that `parses` is not 0."""
    brackets: bool = False
    """The best tree as a line, in the place of `trees`. The grammar's nodes must be plain."""


class _Outcome(NamedTuple):
    """Of one attempt at some of the distinct sentences."""

    numbers: Integers
    shard: Shard
    pruned: bool
    search: Search
    lines: Sequence[str | None]


class Batch:
    """Sentences are tried narrowly first. One that gets no parse so is tried again, with the full search."""

    def __init__(self, parser: WeightedGrammar, sentences: Sequence[Sentence], wanted: Wanted) -> None:
        self._parser, self._wanted = parser, wanted
        self.corpus = Corpus(sentences)
        self.reading = Reading(parser.compiled.lexicon, self.corpus, parser.guess, parser.fallbacks)
        self.builder = Builder(parser, self.reading.texts, wanted.morphs)
        self.wide = Attempt(parser, self.reading)
        self._narrow = NarrowAttempt(self.wide)
        distinct = self.corpus.distinct.tolist()
        self._waiting = deque(zip(sentences, distinct, strict=True))
        self._sentences = dict(zip(distinct, sentences, strict=True))
        """The last sentence of the text that has each number."""
        self._is_single = (self.corpus.occurrences == 1).tolist()
        self._found: dict[int, Analysis] = {}

    @cached_property
    def _spelling(self) -> Spelling:
        compiled = self._parser.compiled
        return spelling_of([text for text, _ in self.reading.forms], compiled.labels, compiled.inline)

    def _shards(self) -> Iterator[tuple[slice, Shard]]:
        taken, wanted, narrow = self._parser.takes(self.corpus).astype(np.int64), self._wanted, self._narrow
        # Once, and not in each thread.
        _ = narrow.best, wanted.totals and (narrow.summed, narrow.counter), wanted.brackets and self._spelling
        whole = Shard(self.reading.tokens, self.corpus.first, taken, taken * wanted.trees, taken)
        return zip(runs_of(whole.first), shards(whole), strict=True)

    def _searched(self, run: slice, shard: Shard) -> list[_Outcome]:
        """The part that workers do. It is kernels, since Python in them would only wait for the lock."""
        first = self._outcome(self._narrow, np.arange(run.start, run.stop), shard)
        findings, withholding = first.search.findings, run_starts(self.reading.withholding[shard.tokens])
        was_narrowed = (np.diff(withholding[shard.first]) > 0) | first.pruned
        again = np.flatnonzero(was_narrowed & (findings.parsed == -math.inf) & ~np.isnan(findings.total))
        return (
            [first, self._outcome(self.wide, run.start + again, shard.part(again))] if len(again) else [first]
        )

    def _outcome(self, attempt: Attempt, numbers: Integers, shard: Shard) -> _Outcome:
        search = attempt.search(shard, self._wanted.best, self._wanted.totals)
        lines: Sequence[str | None] = [None] * len(numbers)
        if self._wanted.brackets:
            lines = bracket_lines(self._spelling, shard, search.findings)
        return _Outcome(numbers, shard, attempt.pruning, search, lines)

    def _answered(self, run: slice, outcomes: list[_Outcome]) -> Answers:
        """The sentences that were waiting for the next shard's analyses."""
        for outcome in outcomes:
            self._found.update(zip(outcome.numbers.tolist(), self._analyses(outcome), strict=True))
        answers, waiting, found = [], self._waiting, self._found
        while waiting and waiting[0][1] < run.stop:
            sentence, number = waiting.popleft()
            analysis = found.pop(number) if self._is_single[number] else found[number]
            is_own = analysis.line == sentence.line
            answers.append((sentence, analysis if is_own else analysis._replace(line=sentence.line)))
        return answers

    def _analyses(self, outcome: _Outcome) -> Iterator[Analysis]:
        numbers, shard, pruned, (findings, totals, counts, others), lines = outcome
        sentences, first = list(map(self._sentences.__getitem__, numbers.tolist())), shard.first.tolist()
        unknown = (self.reading.unknown[shard.tokens] & self._parser.guess).tolist()
        all_roots: Sequence[Sequence[Tree]] = [()] * len(sentences)
        if not self._wanted.brackets:
            first_row = findings.first_row[run_starts(shard.draws)]
            all_roots = self.builder.all_trees(findings.rows, first_row, [one.tokens for one in sentences])
        for at, (total, best) in enumerate(
            zip(findings.total.tolist(), findings.parsed.tolist(), strict=True)
        ):
            (tokens, line), roots, text = sentences[at][:2], all_roots[at], lines[at]
            if math.isnan(total):
                yield Analysis(tokens, line, past_limit(len(tokens), self._parser.longest))
                continue
            guessed = tuple(dict.fromkeys(compress(tokens, unknown[first[at] : first[at + 1]])))
            if best == -math.inf:
                text = text and f"({NO_PARSE} {text})"
                yield Analysis(tokens, line, fragments=tuple(roots), guessed=guessed, brackets=text)
                continue
            trees: tuple[Parse, ...] = (Parse(roots[0], best),) if roots and self._wanted.best else ()
            if at in others:
                trees += tuple(Parse(self.builder.trees(rows, tokens)[0], p) for rows, p in others[at])
            yield Analysis(tokens, line, None, totals[at], counts[at], trees, (), guessed, pruned, text)


def analysed(batches: Iterable[Batch], workers: int | None = 1, ahead: int = 0) -> Iterator[Answers]:
    """The sentences with their analyses, in order, and a shard at a time."""

    def search(_: None, work: tuple[Batch, slice, Shard]) -> tuple[Batch, slice, list[_Outcome]]:
        batch, run, shard = work
        return batch, run, batch._searched(run, shard)

    work = ((batch, run, shard) for batch in batches for run, shard in batch._shards())
    return starmap(Batch._answered, Threads(workers).map(search, None, work, ahead))


def attempts(
    parser: WeightedGrammar, sentence: Sentence, morphs: bool = False
) -> Iterator[tuple[Batch, Attempt]]:
    """Those at one sentence, in order: a second only if it differs, and none past the limit."""
    if 0 < len(sentence.tokens) <= parser.longest:
        batch = Batch(parser, [sentence], Wanted(morphs=morphs))
        yield batch, batch._narrow
        if batch._narrow.pruning or batch.reading.withholding[batch.reading.tokens].any():
            yield batch, batch.wide


def has_failed(analysis: Analysis) -> bool:
    """Whether the sentence was tried, and has no parse."""
    return analysis.parses == 0 and not analysis.skipped


def past_limit(length: int, longest: int) -> str:
    """Why a sentence of that length was skipped."""
    if length > longest:
        return f"it has {length:,} tokens, and the limit is {longest:,}"
    return f"its chart needs more than {limits.MAX_CHART_ITEMS:,} items" if length else "it has no tokens"
