"""Synthesis (§2 b)."""

from collections.abc import Iterator
from itertools import islice

from lrs.grammar import Grammar
from lrs.synthesis import Synthesis, Synthesizer
from sls.errors import SlsError


def generate(
    grammar: Grammar | Synthesizer,
    count: int = 10,
    most_probable: bool = False,
    start: str | None = None,
    seed: int = 1965,
    min_words: int = 0,
    max_words: int = 100,
    invent: bool = False,
) -> Iterator[Synthesis]:
    """Sentences drawn at random, or the most probable in order, which may be fewer than `count`."""
    if min_words > max_words:
        raise SlsError(f"no sentence has at least {min_words} words and at most {max_words}")
    synthesizer = grammar if isinstance(grammar, Synthesizer) else Synthesizer(grammar, start, invent)
    make = synthesizer.most_probable if most_probable else synthesizer.sample
    return islice(make(seed, min_words, max_words), count)
