"""The words of a first grammar. Common ones are listed, and rare ones are made of their morphs."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from lrs.grammar import JOIN, Pattern, Symbol, Word
from lrs.text.language import is_unspaced
from sls.constructs.morphs.job import morphs
from sls.settings import Settings

Sides = tuple[str, tuple[Symbol, ...]]

RARE = 2
"""A word that is seen no more often is classified by its ending."""
FEWEST_TYPES = 1000
"""With fewer, the morphs are little better than guesses, and are not used."""
TYPICAL = 0.2
"""A class takes any stem with an ending if it has this share of that ending's rare words."""
STEM, BASE = "stem", "_base"
_LETTERS = r"[^\W\d_]*(?:[-'’.&][^\W\d_]+)*\.?"
_NUMBER = Pattern(r"\d+(?:[-.,:/]\d+)*[^\W\d_]*", 0)
_NEW_STEM = Pattern(r"[^\W\d_]{2}" + _LETTERS, -2)
_WORD = Pattern(r"[^\W\d_]" + _LETTERS, -3)
_CHARACTER = Pattern(r"[^\W\d_]", 0)


class Parts(NamedTuple):
    """A word as all up to its last stem, any inner suffixes, and any last one."""

    stem: str
    middle: str
    ending: str


class Vocabulary:
    """That of a text, in lower case."""

    def __init__(
        self, text: Sequence[Sequence[str]], lower: Callable[[str], str], settings: Settings
    ) -> None:
        self._text, self._lower, self._settings = text, lower, settings
        self._counts = Counter(lower(token) for tokens in text for token in tokens)
        self._is_unspaced = is_unspaced(self._counts)

    @cached_property
    def _parts(self) -> dict[str, Parts]:
        words = [word for word in self._counts if word[0].isalpha() and " " not in word]
        if len(words) < FEWEST_TYPES or self._is_unspaced or not self._settings.bootstrap.morphs:
            return {}
        found = {}
        for word, (_, pieces, _, roles) in morphs(words, self._settings).lexicon.glossed(words).items():
            size = max((at for at, role in enumerate(roles, 1) if role != "suffix"), default=1)
            found[word] = Parts("".join(pieces[:size]), "".join(pieces[size:-1]), "".join(pieces[size:][-1:]))
        return found

    def is_rare(self, token: str) -> bool:
        """Whether it is too rare to be classified by its neighbours."""
        return self._counts[self._lower(token)] <= RARE

    def stand_in(self, word: str) -> str:
        """What is classified for it."""
        parts = self._rare_parts(word)
        return f"-{parts.ending}" if parts and parts.ending[-1:].isalpha() else word

    def rules(self, classes: Sequence[Sequence[str]]) -> Counter[Sides]:
        """With their uses, given each token's class. A word seen once also stands for unknown ones."""
        inside = {token for tokens in self._text for token in tokens[1:]}
        capitals = sorted({token[0] for token in inside if token[0].istitle() and token[0].isalpha()})
        patterns = [_NUMBER, *([Pattern(f"[{''.join(capitals)}]{_LETTERS}", -1)] if capitals else []), _WORD]
        if self._is_unspaced:  # A fallback would take a whole clause of new text for one word.
            patterns = [_NUMBER, _CHARACTER]
        uses = Counter(zip(chain(*self._text), chain(*classes), strict=True))
        endings, typical = Counter[str](), Counter[tuple[str, str]]()
        for (token, name), count in uses.items():
            if parts := self._rare_parts(token):
                endings[parts.ending] += count
                typical[parts.ending, name] += count
        rules = self._morph_rules() if endings else Counter()
        for (token, name), count in uses.items():
            word, parts = self._lower(token), self._rare_parts(token)
            written = word if token not in inside and word in inside else token
            shapes = (one for one in patterns if self._counts[word] == 1 and re.fullmatch(one.regex, token))
            if shape := next(shapes, None):
                # A pattern is not charged for its letters, so one character would outbid listed words.
                rules[name, (shape,)] = 1 if shape == _CHARACTER else rules[name, (shape,)] + count
            if (
                parts
                and typical[parts.ending, name] >= TYPICAL * endings[parts.ending]
                and (token == word or token not in inside)
            ):
                rules[name, (BASE, JOIN, Word(parts.ending)) if parts.ending else (STEM,)] += count
            elif not shape or (shape.priority < 0 and self._parts):
                rules[name, (Word(written),)] += count
        used = {symbol for left, right in rules if left not in (STEM, BASE) for symbol in right}
        unused = {BASE} - used if used & {STEM, BASE} else {STEM, BASE}
        return Counter({rule: count for rule, count in rules.items() if rule[0] not in unused})

    def _rare_parts(self, token: str) -> Parts | None:
        return self._parts.get(self._lower(token)) if self.is_rare(token) else None

    def _morph_rules(self) -> Counter[Sides]:
        """A common word lends its stem only if it is inflected, so that *the* is none."""
        forms = [parts for word, parts in self._parts.items() if parts.ending or self._counts[word] <= RARE]
        stems, rules = Counter(parts.stem for parts in forms), Counter[Sides]()
        for stem, middle, ending in forms:
            rules[STEM, (Word(stem),)] += 1
            rules[BASE, (STEM,)] += bool(ending)
            rules[BASE, (_NEW_STEM,)] += bool(ending) and stems[stem] == 1
            rules[BASE, (BASE, JOIN, Word(middle))] += bool(middle)
        return +rules
