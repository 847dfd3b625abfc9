"""Fallback patterns for a grammar that has none, so that a word not yet seen goes by its spelling."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import regex

from acs.arrays import Matrix, Vector
from lrs.grammar import Pattern
from sls.loop.description import choice_bits

FEWEST_RARE_WORDS = 20
"""With fewer words left unlisted than this, the text tells too little of how new words are spelled."""
MOST_ENDINGS = 48
LONGEST_ENDING = 4
LEAST_BITS = 20.0
"""What an ending must tell of the classes of the unlisted words."""

_ANY = Pattern(r"\S+", -3 - LONGEST_ENDING)
_NUMERAL = Pattern(r"\d\S*", -1)


def shapes(words: Sequence[str], shares: Matrix) -> Iterator[tuple[Pattern, list[int]]]:
    """Each pattern, with the words for which it has the highest priority. `shares` is word × class."""
    capitals = "".join(sorted({word[0] for word in words if word[0].isupper() and not word[0].isascii()}))
    capital = Pattern(rf"[A-Z{capitals}]\S*", -2)
    plain = [at for at, word in enumerate(words) if not word[0].isupper() and not word[0].isdigit()]
    yield _NUMERAL, [at for at, word in enumerate(words) if word[0].isdigit()]
    yield capital, [at for at, word in enumerate(words) if word[0].isupper()]
    groups = {"": plain}
    splits = {"": _best_ending("", plain, words, shares)}
    while len(groups) <= MOST_ENDINGS:
        old = max(splits, key=splits.__getitem__)
        bits, new = splits[old]
        if bits < LEAST_BITS:
            break
        groups[new] = [at for at in groups[old] if words[at][1:].endswith(new)]
        groups[old] = [at for at in groups[old] if not words[at][1:].endswith(new)]
        splits |= {ending: _best_ending(ending, groups[ending], words, shares) for ending in (old, new)}
    for ending, members in groups.items():
        yield Pattern(rf"\S+{regex.escape(ending)}", _ANY.priority + len(ending)) if ending else _ANY, members


def _best_ending(ending: str, members: list[int], words: Sequence[str], shares: Matrix) -> tuple[float, str]:
    longer: dict[str, list[int]] = defaultdict(list)
    for at in members:
        for length in range(len(ending) + 1, min(LONGEST_ENDING + 1, len(words[at]))):
            longer[words[at][-length:]].append(at)
    whole: Vector = shares[members].sum(axis=0)
    best = 0.0, ""
    for text, own in longer.items():
        if len(own) > 3 and text.isalpha():
            part = shares[own].sum(axis=0)
            bits = choice_bits(whole) - choice_bits(part) - choice_bits(np.maximum(whole - part, 0))
            best = max(best, (round(bits, 3), text))
    return best
