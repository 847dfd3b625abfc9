"""A version's figures, under the names that the store has for them."""

import math
from collections.abc import Iterable, Mapping

from lrs.analysis.statistics import Score
from lrs.grammar import Grammar
from sls.loop.level import Figures

_SLICES = ("training", "held_out")


def named_figures(figures: Figures, grammar: Grammar) -> dict[str, float]:
    """The rates that users read, held out unless they say otherwise, and then the counts behind them."""
    named = _rates(figures.held_out, "") | _rates(figures.training, "training_")
    named["shuffled_coverage"] = math.nan if figures.shuffled_coverage is None else figures.shuffled_coverage
    named |= {"entropy": figures.entropy, "grammar_bits": figures.grammar_bits}
    named |= {"classes": len(grammar.classes), "rules": len(grammar.rules)}
    for name in _SLICES:
        named |= {f"{name}_{field}": value for field, value in getattr(figures, name)._asdict().items()}
    return named


def figures_from(named: Mapping[str, float], fruitful: Iterable[str] = ()) -> Figures:
    """The inverse of `named_figures`."""
    training, held_out = (
        Score(*(type(zero)(named[f"{name}_{field}"]) for field, zero in Score()._asdict().items()))
        for name in _SLICES
    )
    shuffled = named.get("shuffled_coverage", math.nan)
    rest = None if math.isnan(shuffled) else shuffled, frozenset(fruitful)
    return Figures(training, held_out, named["grammar_bits"], named["entropy"], *rest)


def _rates(score: Score, prefix: str) -> dict[str, float]:
    rates = {
        "coverage": score.coverage,
        "coverage_without_guesses": score.coverage_without_guesses,
        "bits_per_word": score.bits_per_word if score.words else math.nan,
    }
    return {prefix + name: rate if score.sentences else math.nan for name, rate in rates.items()}
