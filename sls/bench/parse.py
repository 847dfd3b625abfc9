"""Parsing a text."""

from collections.abc import Callable, Iterable, Iterator

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis
from lrs.grammar import Grammar
from lrs.limits import MAX_SENTENCE_TOKENS
from lrs.refined.parser import RefinedParser
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input

_BATCH_SENTENCES, _BATCH_TREES = 2000, 50_000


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
    workers: int | None = None,
    ready: Callable[[], bool] | None = None,
) -> Iterator[Analysis]:
    """The analysis of each sentence, in order, as it is asked for.

    Sentences are read ahead in batches. For a live stream, `ready` says whether more has arrived; when
    nothing has, what was read is answered first.
    """
    parser = parser_for(grammar, guess, longest, beam, exact, posteriors)
    batch: list[Input] = []
    for sentence in as_sentences(sentences):
        batch.append(sentence)
        if len(batch) >= min(_BATCH_SENTENCES, _BATCH_TREES / max(best, 1)) or (ready and not ready()):
            yield from parser.parse_all(batch, best=best, totals=totals, morphs=morphs, workers=workers)
            batch = []
    yield from parser.parse_all(batch, best=best, totals=totals, morphs=morphs, workers=workers)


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
