"""The scoring distribution of `lrs.analysis.mixture`, bounded from pruned analyses."""

import math
from collections.abc import Sequence

from lrs.analysis.mixture import FRAGMENTS, GUESS, OTHER_CASE, OTHER_CASE_INITIALLY
from lrs.analyst import Analyst
from lrs.corpus import Corpus
from lrs.parses import Analysis
from lrs.refined.parser import RefinedParser, opening_tokens
from lrs.spelling import case_share
from lrs.statistics import Score


def pruned_score(parser: RefinedParser, analyses: Sequence[Analysis], workers: int | None = None) -> Score:
    """From analyses with totals. The bits are at least the true ones, as what was pruned is not summed."""
    pruned = [analysis for analysis in analyses if analysis.pruned]
    others = [analysis.tokens for analysis in analyses if not analysis.pruned and not analysis.skipped]
    rest = Analyst(workers).score(parser.exact, Corpus(others)) if others else Score()
    return Score(
        rest.sentences + len(pruned),
        rest.words + sum(len(analysis.tokens) for analysis in pruned),
        rest.parsed + len(pruned),
        rest.parsed_without_guesses + sum(not analysis.guessed for analysis in pruned),
        rest.skipped + sum(bool(analysis.skipped) for analysis in analyses),
        math.fsum([rest.bits, *(_bits(parser, analysis) for analysis in pruned)]),
    )


def _bits(parser: RefinedParser, analysis: Analysis) -> float:
    assert analysis.log2_prob is not None
    tokens, chances = analysis.tokens, [1 - FRAGMENTS]
    opening = opening_tokens(tokens)
    for position, (token, emission) in enumerate(zip(tokens, parser.emissions(tokens), strict=True)):
        recased = OTHER_CASE_INITIALLY if position < opening else OTHER_CASE
        listed = emission and emission.listed_as
        as_written = not listed or listed == token or listed.lower() != token.lower()
        chances += [1 - GUESS, 1 - recased if as_written else recased * case_share(token, str(listed))]
    return -analysis.log2_prob - math.fsum(map(math.log2, chances))
