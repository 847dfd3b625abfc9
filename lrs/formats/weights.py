"""Stated weights as probabilities, and probabilities as weights to state."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from lrs.errors import LrsError

NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
DIGITS = 6
"""The significant digits of a learned weight."""
ALL_DIGITS = 12
"""Those of a weight that the user gave, which a conversion must not round."""
ROUNDING = 1e-5
"""How far from 1 the sum of a class's weights may be through rounding alone."""

_BRACKETED = re.compile(rf"\[\s*({NUMBER})\s*\]")
_COMMENT = re.compile(rf"(?://|#)\s*{_BRACKETED.pattern}\s*")


def bracketed_weight(text: str) -> float | None:
    """The weight, if the text is a bracketed number and nothing else."""
    found = _BRACKETED.fullmatch(text)
    return float(found[1]) if found else None


def comment_weight(comment: str) -> float | None:
    """The weight, if the comment is a bracketed number and nothing else."""
    found = _COMMENT.fullmatch(comment)
    return float(found[1]) if found else None


def probabilities(weights: Sequence[float | None], where: str) -> tuple[list[float], float]:
    """The probability of each alternative, and the total that was scaled to 1.

    Unstated alternatives share what is left. If nothing is left, each weighs as much as the lightest
    stated one, so that a word added to a learned grammar is not silently impossible.
    """
    stated = [weight for weight in weights if weight is not None]
    if not stated:
        return [1 / max(len(weights), 1)] * len(weights), 1.0
    if max(stated) > 1e100:
        raise LrsError(f"{where}: a weight is at most 1e100")
    total = math.fsum(stated)
    if unstated := len(weights) - len(stated):
        is_left = 1 - total > (ROUNDING if len(stated) > 1 else 0)
        share = (1 - total) / unstated if is_left else min(weight for weight in stated if weight)
        stated = [share if weight is None else weight for weight in weights]
        total = math.fsum(stated)
    if not total:
        raise LrsError(f"{where}: the weights of these alternatives are all zero")
    return (stated if abs(total - 1) < 1e-14 else [weight / total for weight in stated]), total


def stated_weights(shares: Sequence[float], are_words: Sequence[bool], digits: int) -> list[str | None]:
    """Weights that read back as these probabilities. Many equal words are left to share what is left."""
    if not shares or max(shares) - min(shares) <= 1e-12 * max(shares):
        return [None] * len(shares)
    [(common, count)] = Counter(compress(shares, are_words)).most_common(1) or [(0.0, 0)]
    if count >= 4 and common * count > 10 * ROUNDING:
        pairs = list(zip(shares, are_words, strict=True))
        for more in range(digits, digits + 3):
            stated = [
                None if is_word and share == common else f"{share:.{more}g}" for share, is_word in pairs
            ]
            left = 1 - math.fsum(float(weight) for weight in stated if weight)
            if math.isclose(left, common * count, rel_tol=5 * 10.0**-digits):
                return stated
    return list(map(f"{{:.{digits}g}}".format, shares))
