"""The sentences whose brackets would teach a grammar most: those whose trees it is likeliest to get wrong."""

from collections.abc import Iterable

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis
from lrs.forests.packing import packed
from lrs.forests.parses import Parses
from lrs.forests.posteriors import FLOOR
from lrs.grammar import Grammar
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input, Sentence

LONGEST = 40
"""A longer sentence is too much to ask anyone to bracket."""
POOL = 3000
"""So many sentences are considered, evenly spread."""


def choose(
    grammar: Grammar,
    sentences: Iterable[Input],
    count: int,
    *,
    guess: bool = True,
    workers: int | None = None,
) -> list[Analysis]:
    """The analyses of so many different sentences, the most doubtful first."""
    text = list(
        {each.tokens: each for each in as_sentences(sentences) if 0 < len(each.tokens) <= LONGEST}.values()
    )
    pool = text[:: len(text) // max(POOL, count) + 1] if len(text) > 2 * count else text
    parser = Parser(grammar, guess)
    analyses = list(parser.parse_all(pool, totals=False, workers=workers))
    text = [given._replace(tokens=found.tokens) for given, found in zip(pool, analyses, strict=True)]
    doubts = [round(_doubt(parser, sentence), 6) for sentence in text]
    return [analyses[at] for at in sorted(range(len(text)), key=lambda at: -doubts[at])[:count]]


def _doubt(parser: Parser, sentence: Sentence) -> float:
    """The brackets in which two trees drawn at random would differ. With no parse, about all would."""
    if not (graph := packed(parser, sentence, FLOOR)):
        return float(len(sentence.tokens))
    chances = (
        chance for (_, start, end), chance in Parses(parser, graph).brackets.items() if end - start > 1
    )
    return sum(2 * chance * (1 - chance) for chance in chances)
