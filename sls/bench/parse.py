"""Parsing a text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis
from lrs.grammar import Grammar
from lrs.limits import MAX_SENTENCE_TOKENS
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input, Sentence
from lrs.trees.brackets import to_brackets

if TYPE_CHECKING:
    from lrs.refined.parser import RefinedParser


def parse(
    grammar: Grammar,
    sentences: Iterable[Input],
    best: int = 1,
    *,
    totals: bool = True,
    guess: bool = True,
    longest: int = MAX_SENTENCE_TOKENS,
    beam: float | None = None,
    exact: bool = False,
    morphs: bool = False,
    posteriors: bool = False,
    brackets: bool = False,
    workers: int | None = None,
    ready: Callable[[], bool] | None = None,
) -> Iterator[Analysis]:
    """The analysis of each sentence, in order, as it is asked for.

    Sentences are read ahead in batches. For a live stream, `ready` says whether more has arrived; when
    nothing has, what was read is answered first. With `brackets`, the first tree comes as a line of text, in
    the place of all trees and fragments, which is faster.
    """
    parser = parser_for(grammar, guess, longest, beam, exact, posteriors)
    remaining = as_sentences(sentences)
    for first in remaining:
        arrived = chain([first], _while(ready, remaining) if ready else remaining)
        if brackets and type(parser) is Parser and not morphs:
            analyses = parser.bracket_all(arrived, totals, workers)
        else:
            analyses = parser.parse_all(arrived, best=best, totals=totals, morphs=morphs, workers=workers)
        yield from map(_bracketed, analyses) if brackets else analyses


def _bracketed(analysis: Analysis) -> Analysis:
    if analysis.brackets:
        return analysis
    return analysis._replace(trees=(), fragments=(), brackets=to_brackets(analysis.shown[0].tree))


def _while(ready: Callable[[], bool], sentences: Iterator[Sentence]) -> Iterator[Sentence]:
    while ready() and (sentence := next(sentences, None)) is not None:
        yield sentence


def parser_for(
    grammar: Grammar, guess: bool, longest: int, beam: float | None, exact: bool, posteriors: bool = False
) -> Parser | RefinedParser:
    """The parser that suits the grammar."""
    if not exact and any(entry.label for entry in grammar.classes):
        from lrs.refined.parser import refined_parser

        if parser := refined_parser(grammar, guess, longest, beam):
            return parser
    if posteriors:
        from lrs.forests.posteriors import PosteriorParser

        return PosteriorParser(grammar, guess, longest, beam)
    return Parser(grammar, guess, longest, beam)
