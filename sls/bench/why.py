"""`parse --why`: what would mend a sentence that fails, and what tells the trees of another apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis
from lrs.forests.settling import Choice, settle
from lrs.grammar import Grammar, spell_rule
from lrs.text.sentence import Sentence

if TYPE_CHECKING:
    from sls.operations.candidates.repairs import Repairer

_ANY_LENGTH = 5000


class Why(NamedTuple):
    """A sentence has choices or repairs, and one with a single tree has neither."""

    choices: list[Choice]
    repairs: list[str]
    """The keys of the cheapest changes that would give it a parse."""
    together: bool = False
    """All the repairs are needed. Otherwise any one will do."""


def why(
    grammar: Grammar, analyses: Iterable[Analysis], *, guess: bool = True, language: str | None = None
) -> Iterator[tuple[Analysis, Why]]:
    """Each of the analyses that `parse` made with this grammar, with its reasons."""
    parser = Parser(grammar, guess, _ANY_LENGTH)
    repairer = None
    for analysis in analyses:
        if analysis.fragments:
            repairer = repairer or _repairer(parser)
            found = repairer.cheapest(parser, analysis, language)
            keys = [f"add {spell_rule(*sides)}" for own in found for sides in own]
            yield analysis, Why([], keys, len(keys) > len(found))
        else:
            sentence = Sentence(analysis.tokens, language=language)
            yield analysis, Why(settle(parser, sentence).choices if analysis.trees else [], [])


def _repairer(parser: Parser) -> Repairer:
    """The grammar alone is the evidence. What this imports would slow the start of `parse`."""
    from lrs import Analyst, Corpus
    from sls.loop.classification import Classification
    from sls.loop.evidence import Evidence
    from sls.operations.candidates.repairs import Repairer

    return Repairer(
        Evidence.of(Classification(parser.grammar, Analyst(1).statistics(parser, Corpus([["a"]]))))
    )
