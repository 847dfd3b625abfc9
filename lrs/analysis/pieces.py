"""Where the terminals of a Lark grammar lie in the text of a sentence, whatever its tokens are.

Lark has no tokens but its terminals: `09:15` may be three, and `s(` one. The exception is that two letters of
one word are never parted, so `into` is not `in to`.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lrs import limits
from lrs.analysis.lexicon import Lexicon
from lrs.grammar.patterns import match_end, matches
from lrs.grammar.value import LarkHabits
from lrs.text.language import UNSPACED, caseless
from lrs.text.sentence import Sentence

_SPACE = re.compile(r"\s+")
_PART = re.compile(r"[^\W\d_]+|\d")


class Piece(NamedTuple):
    """What may be a token. It reaches over whatever is ignored after it."""

    start: int
    end: int
    text: str


class Cutter:
    """Finds the pieces of a sentence."""

    def __init__(self, lexicon: Lexicon, habits: LarkHabits) -> None:
        self._habits, index = habits, lexicon.whole
        self._literals = {caseless(text) for text in (*index.exact, *index.any_case)}
        self._longest: dict[str, int] = {}
        """The longest literal that begins with each pair of characters."""
        for text in self._literals:
            self._longest[text[:2]] = max(len(text), self._longest.get(text[:2], 0))
        self._patterns = [pattern for tier in index.tiers if tier.priority >= 0 for pattern in tier.patterns]
        self._spells = not any(re.search(r"[^\W\d_]{2}", text) for text in self._literals)
        """The grammar lists no word, so it goes letter by letter."""
        self._parts = set(_PART.findall(" ".join(self._literals)))

    def may_cover(self, token: str) -> bool:
        """False if no way through a sentence can do without this token. That is far quicker to tell."""
        if self._patterns or self._habits.ignored or self._habits.glued or self._spells:
            return True
        parts = _PART.findall(token)
        return all(caseless(part) in self._parts or any(map(_may_part, part, part[1:])) for part in parts)

    def pieces(self, sentence: Sentence) -> list[Piece]:
        """Those on some way through the text, in order. There are none if the tokens are the only way."""
        text = sentence.text or " ".join(sentence.tokens)
        if len(text) > limits.MAX_RECUT_CHARACTERS:
            return []
        tokens, cuts = _places(text, sentence.tokens), self._cuts(text)
        firsts = set(self._past_ignored(text, 0))
        found, reached = set[Piece](), set(firsts)
        for start in filter(reached.__contains__, range(len(text))):
            ends = dict(self._matches(text, start, cuts)) | dict([tokens[start]] if start in tokens else [])
            for end, spelled in ends.items():
                afters = self._past_ignored(text, end)
                reached.update(afters)
                found.update(
                    Piece(at, after, spelled)
                    for after in afters
                    for at in {start, start * (start not in firsts)}
                )
        kept = on_a_way(sorted(found), len(text))
        is_new = not {piece.text for piece in kept}.issubset(sentence.tokens) or len(
            {piece.start for piece in kept}
        ) > len(tokens)
        is_new = is_new or any(match_end(one, text, at) for one in self._habits.ignored for at in reached)
        return kept if is_new else []

    def _cuts(self, text: str) -> list[bool]:
        """For each offset, whether a piece may end there."""
        cuts = [True, *map(_may_part, text, text[1:]), True]
        for pattern in self._habits.glued:  # The parts of such a terminal are meant to touch.
            for start in [at for at, free in enumerate(cuts) if free]:
                if (end := match_end(pattern, text, start)) and cuts[end]:
                    cuts[start:end] = [True] * (end - start)
        return cuts

    def _matches(self, text: str, start: int, cuts: list[bool]) -> Iterator[tuple[int, str]]:
        longest = self._longest.get(caseless(_SPACE.sub(" ", text[start : start + 2])), 1)
        for end in range(start + 1, min(start + longest, len(text)) + 1):
            if (cuts[end] or self._spells) and caseless(
                spelled := _SPACE.sub(" ", text[start:end])
            ) in self._literals:
                yield end, spelled
        for pattern in self._patterns:
            end = match_end(pattern, text, start) or 0
            if (
                end
                and (cuts[end] or (self._spells and end == start + 1))
                and matches(pattern, text[start:end])
            ):
                yield end, text[start:end]

    def _past_ignored(self, text: str, at: int) -> list[int]:
        places = [at]
        for place in places:
            space = _SPACE.match(text, place)
            ends = [space and space.end(), *(match_end(one, text, place) for one in self._habits.ignored)]
            ends.append(place + 1 if space else None)  # A pattern may begin with the rest of it.
            places += [end for end in dict.fromkeys(ends) if end and end not in places]
        return places


def on_a_way(pieces: list[Piece], last: int) -> list[Piece]:
    """Of pieces in order, those that are on some way from the beginning to that end."""
    reached, useful, kept = {0}, {last}, []
    for piece in pieces:
        if piece.start in reached:
            reached.add(piece.end)
    for piece in reversed(pieces):
        if piece.start in reached and piece.end in useful:
            useful.add(piece.start)
            kept.append(piece)
    return kept[::-1]


def _places(text: str, tokens: tuple[str, ...]) -> dict[int, tuple[int, str]]:
    """The end and the text of each token, by its start."""
    places, plain, at = {}, text.replace("’", "'"), 0
    for token in tokens:
        if (start := plain.find(token.replace("’", "'"), at)) >= 0:
            at = start + len(token)
            places[start] = at, token
    return places


@lru_cache(maxsize=1 << 14)
def _may_part(before: str, after: str) -> bool:
    if unicodedata.category(after)[0] == "M":
        return False
    if not (after.isalpha() and unicodedata.category(before)[0] in "LM"):
        return True
    is_unspaced = any(unicodedata.name(letter, "").startswith(UNSPACED) for letter in (before, after))
    return is_unspaced or (before.islower() and after.isupper())
