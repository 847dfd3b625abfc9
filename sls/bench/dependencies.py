"""Parsing into dependencies, and their attachment scores."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from lrs.analysis.parser import Parser
from lrs.analysis.workers import Threads
from lrs.grammar import Grammar
from lrs.limits import MAX_SENTENCE_TOKENS
from lrs.refined.arcs import likeliest_dependencies
from lrs.refined.ensemble import entrances
from lrs.refined.parser import RefinedParser
from lrs.text.conllu import arcs_of, with_dependencies
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input, Sentence
from lrs.trees.brackets import ROOT
from lrs.trees.relations import ROOT_RELATION, dependencies_of
from sls.bench.parse import parser_for
from sls.errors import SlsError

_RUN = 16


class Attachment(NamedTuple):
    """Percentages of all words, punctuation included. A relation's subtype is not compared."""

    uas: float
    las: float


def has_relations(grammar: Grammar) -> bool:
    """Whether it was learned from dependencies."""
    labels = {entry.name: entry.label or entry.name for entry in grammar.classes}
    own = set(grammar.rules_of[grammar.start]).difference(entrances(grammar))
    tops = {labels.get(str(rule.right[0])) for rule in own if rule.right}
    return labels[grammar.start] == ROOT and tops == {ROOT_RELATION}


def parse_dependencies(
    grammar: Grammar,
    sentences: Iterable[Input],
    *,
    guess: bool = True,
    longest: int = MAX_SENTENCE_TOKENS,
    beam: float | None = None,
    exact: bool = False,
    workers: int | None = None,
    run: int = _RUN,
) -> Iterator[Sentence]:
    """Each sentence with its `tags` and `conllu`. It has one root, even if it has no parse or is too long.

    Sentences are read ahead, a `run` for each worker.
    """
    if not has_relations(grammar):
        raise SlsError("this grammar has no dependencies; `sls cycle --trees F.conllu` learns one that has")
    return dependencies_by(parser_for(grammar, guess, longest, beam, exact), sentences, workers, run)


def dependencies_by(
    parser: Parser | RefinedParser, sentences: Iterable[Input], workers: int | None, run: int = _RUN
) -> Iterator[Sentence]:
    """The same, by a parser of such a grammar."""

    def analysed(number: int, sentence: Sentence) -> Sentence:
        found = None if isinstance(parser, Parser) else likeliest_dependencies(parser, sentence)
        if found:
            return with_dependencies(sentence, found, number)
        analysis = parser.parse(sentence, totals=False)
        pieces = [analysis.tree] if analysis.tree else analysis.fragments or analysis.tokens
        remark = None if analysis.tree else analysis.skipped or "no parse, so its fragments are joined"
        return with_dependencies(sentence, dependencies_of(pieces), number, remark)

    numbered = enumerate((one for one in as_sentences(sentences) if one.tokens), 1)
    runs = iter(lambda: list(islice(numbered, run)), [])
    for done in Threads(workers).map(lambda _, some: [analysed(*item) for item in some], None, runs):
        yield from done


def attachment_scores(pairs: Iterable[tuple[Sentence, Sentence]]) -> Attachment:
    """Of each true sentence and its parse, as in the CoNLL 2018 shared task where the words are given."""
    words = heads = relations = 0
    for truth, guess in pairs:
        if len(truth.tokens) != len(guess.tokens):
            raise SlsError(
                f"the parse at line {guess.line} divides its words otherwise than the gold sentence"
            )
        words += len(truth.tokens)
        for right, found in zip(arcs_of(truth) or (), arcs_of(guess) or (), strict=False):
            main = {arc.relation.lower().partition(":")[0] for arc in (right, found)}
            heads, relations = (
                heads + (right.head == found.head),
                relations + (right.head == found.head and len(main) == 1),
            )
    return Attachment(*(100 * count / words if words else float("nan") for count in (heads, relations)))
