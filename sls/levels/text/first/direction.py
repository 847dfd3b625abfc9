"""Which way the phrases of a text branch: left, where they end in their heads."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from lrs.text.language import lower_case
from lrs.text.sentence import Sentence
from lrs.trees.scores import is_punctuation
from sls.loop.description import choice_bits

_HEAD_FINAL = (
    "am as av ay az ba bn bo ce cv ddo dv eu gu hi ja kk kn ko ky ml mn mr my ne or pa qu sah sd si ta te"
    " ti tk tr tt ug ur uz"
)
_HEAD_FIRST = (
    "ar bg ca cs cy da de el en es fr ga he id is it km lo ms nl no pl pt ro ru sk sl sr sv sw th tl uk vi yo"
)
_LANGUAGES = dict.fromkeys(_HEAD_FINAL.split(), True) | dict.fromkeys(_HEAD_FIRST.split(), False)

ENDING = 3


class Direction(NamedTuple):
    """With the reason for it."""

    branching: Literal["right", "left"]
    reason: str


def direction_of(sentences: Sequence[Sentence], language: str | None = None) -> Direction:
    """By the language, if it is a known one; else by the tags, if they mark verbs; else by its edges."""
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
    first, final = (_variety([words[edge] for words in text if len(words) > 3]) for edge in (0, -1))
    if final < first:  # Function words and inflections are few, and stand at the edge that heads do.
        return Direction("left", "as sentences end in fewer ways than they begin")
    return Direction("right", "as sentences end in at least as many ways as they begin")


def _is_verb(tag: str) -> bool:
    return tag.upper().startswith(("V", "AUX"))


def _variety(words: Sequence[str]) -> float:
    """The entropy of their endings. A short word is all ending."""
    return choice_bits(list(Counter(word[-ENDING:] for word in words).values()))
