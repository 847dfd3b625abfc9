"""Which way the phrases of a text branch: left, where they end in their heads."""

from collections import Counter
from collections.abc import Sequence
from math import log2
from typing import Literal, NamedTuple

from lrs.text.language import lower_case
from lrs.text.sentence import Sentence
from lrs.trees.scores import is_punctuation

_HEAD_FINAL = (
    "am as av ay az ba bn bo ce cv ddo dv eu gu hi ja kk kn ko ky ml mn mr my ne or pa qu sah sd si ta te"
    " ti tk tr tt ug ur uz"
)
_HEAD_FIRST = (
    "ar bg ca cs cy da de el en es fr ga he id is it km lo ms nl no pl pt ro ru sk sl sr sv sw th tl uk vi yo"
)
_LANGUAGES = dict.fromkeys(_HEAD_FINAL.split(), True) | dict.fromkeys(_HEAD_FIRST.split(), False)

SPECIAL_BITS = 0.35
"""Where sentences end in verbs, `_edge_bits` is this much greater for the last word than for the first."""
_RARE, _PRIOR = 1e-3, 200


class Direction(NamedTuple):
    """With the reason for it."""

    branching: Literal["right", "left"]
    reason: str


def direction_of(sentences: Sequence[Sentence], language: str | None = None) -> Direction:
    """By the language, if it is a known one; else by the tags, if they mark verbs; else by word endings."""
    if language in _LANGUAGES:
        return Direction(
            "left" if _LANGUAGES[language] else "right", f"as is usual in the language {language}"
        )
    tagged = [
        [tag for token, tag in zip(one.tokens, one.tags, strict=True) if not is_punctuation(token)]
        for one in sentences
        if one.tags
    ]
    if last := [_is_verb(tags[-1]) for tags in tagged if len(tags) > 2 and any(map(_is_verb, tags))]:
        share = sum(last) / len(last)
        return Direction("left" if share > 0.5 else "right", f"as {share:.0%} of the sentences end in a verb")
    lower = lower_case(language)
    text = [[lower(token) for token in one.tokens if not is_punctuation(token)] for one in sentences]
    first, final = _edge_bits([words for words in text if len(words) > 3])
    if final - first > SPECIAL_BITS:
        return Direction("left", "as the last words of sentences have endings of their own, like verbs")
    return Direction("right", "as the last words of sentences have no endings of their own")


def _is_verb(tag: str) -> bool:
    return tag.upper().startswith(("V", "AUX"))


def _edge_bits(text: Sequence[Sequence[str]]) -> list[float]:
    """The bits saved on the last two letters of a rare word by knowing that it is first, or last."""
    counts = Counter(word for words in text for word in words)
    most = _RARE * counts.total()
    rare = {word for word, count in counts.items() if count < most}
    usual, found = Counter(word[-2:] for words in text for word in words if word in rare), []
    total = usual.total()
    for edge in (0, -1):
        own = Counter(words[edge][-2:] for words in text if words[edge] in rare)
        size, shares = own.total(), {ending: usual[ending] / total for ending in own}
        bits = (
            n * log2(((n - 1) / shares[ending] + _PRIOR) / (size - 1 + _PRIOR)) for ending, n in own.items()
        )
        found.append(sum(bits) / max(size, 1))
    return found
