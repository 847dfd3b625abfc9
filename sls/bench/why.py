"""`parse --why`: what would mend a sentence that fails, and what tells the trees of another apart."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis
from lrs.forests.settling import Choice, settle
from lrs.grammar import Grammar
from lrs.text.sentence import Sentence

_ANY_LENGTH = 5000


class Why(NamedTuple):
    """A sentence has choices or repairs, and one with a single tree has neither."""

    choices: list[Choice]


def why(
    grammar: Grammar, analyses: Iterable[Analysis], *, guess: bool = True, language: str | None = None
) -> Iterator[tuple[Analysis, Why]]:
    """Each of the analyses that `parse` made with this grammar, with its reasons."""
    parser = Parser(grammar, guess, _ANY_LENGTH)
    for analysis in analyses:
        sentence = Sentence(analysis.tokens, language=language)
        yield analysis, Why(settle(parser, sentence).choices if analysis.trees else [])
