"""A learned lexicon, as a value: it segments new words, and becomes a file or a grammar."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from lrs.grammar import Grammar
from lrs.text.language import lower_case
from sls.constructs.morphs.graphemes import graphemes
from sls.constructs.morphs.kernels import analyse, spelling_of
from sls.constructs.morphs.knowledge import Analysis, Knowledge
from sls.constructs.morphs.letters import LONGEST, encoded, letters_of, string_at
from sls.constructs.morphs.paradigms.finding import Form, Paradigm, paradigms_of
from sls.constructs.morphs.paradigms.writing import paradigm_grammar
from sls.constructs.morphs.phonemes import Phonemes
from sls.constructs.morphs.segmentation import (
    MOST_CLASSES,
    PREFIX,
    ROLES,
    STEM,
    SUFFIX,
    Entries,
    Segmentation,
    habits_of,
    model_of,
    without_guesses,
)
from sls.constructs.morphs.unspaced import Recutting
from sls.errors import SlsError

MAX_WORD_CHARACTERS = 100_000
Count = Annotated[int, Field(ge=0, lt=2**31)]
Units = tuple[str, ...]


class Entry(NamedTuple):
    """A construct."""

    units: Annotated[Units, Field(min_length=1, max_length=LONGEST)]
    kind: Count
    uses: Annotated[Count, Field(ge=1)]
    cut: Count
    """The length of its first part, or 0 if it is a morph."""


Chain = tuple[tuple[int, int], ...]
"""The length in graphemes, and the class or role, of each piece of a word."""


class Lexicon(BaseModel):
    """Constructs in classes. `model_dump_json` gives its file, and `model_validate_json` reads that."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal["sls-morphs"] = "sls-morphs"
    version: Literal[1, 2] = 2
    guesses: bool
    """Whether a word may hold a morph that the lexicon lacks even where listed ones would fit."""
    digraphs: tuple[Annotated[str, Field(min_length=1)], ...]
    morphophonemes: dict[str, str]
    """The unit of each phoneme that shares one."""
    roles: Annotated[tuple[Literal[0, 1, 2], ...], Field(max_length=MOST_CLASSES)]
    successions: tuple[tuple[Count, ...], ...]
    entries: Annotated[tuple[Entry, ...], Field(min_length=1)]
    words: dict[str, tuple[tuple[Count, Count], ...]]
    """The constructs of the words that it was learned from."""
    known: Knowledge = Knowledge()
    unspaced: bool = False
    """Whether its words are whole sentences."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        size = len(self.roles)
        fits = STEM in self.roles and {len(self.successions), *map(len, self.successions)} == {size + 1}
        fits &= all(entry.kind < size and entry.cut < len(entry.units) for entry in self.entries)
        for word, chain in self.words.items():
            fits &= sum(length for length, _ in chain) == len(graphemes(word, self.digraphs))
            fits &= bool(chain) and all(length and kind < size for length, kind in chain)
        fits &= all(word == "".join(morphs) and all(morphs) for word, morphs in self.known.cuts.items())
        if not fits:
            raise ValueError("its parts do not agree")
        return self

    def knowing(self, knowledge: Knowledge) -> Self:
        """The same lexicon with more known words, from which it learns nothing."""
        return self.model_copy(update={"known": self.known | knowledge})

    def segment(self, words: Iterable[str], language: str | None = None) -> dict[str, tuple[str, ...]]:
        """The morphs of each word. A new word is analysed by the lexicon, which stays as it is."""
        return {word: found.morphs for word, found in self._cut(words, language).items()}

    def glossed(self, words: Iterable[str], language: str | None = None) -> dict[str, Analysis]:
        """Each word as the user has analysed it; or else its morphs, with their commonest known glosses."""
        found = {}
        for word, cut in self._cut(words, language).items():
            own = self.known.glossed(word, cut.morphs, language)
            found[word] = own._replace(roles=cut.roles if len(cut.roles) == len(own.morphs) else ())
        return found

    def _cut(self, words: Iterable[str], language: str | None) -> dict[str, Analysis]:
        pieces = {word: unicodedata.normalize("NFC", word).split() for word in words}
        forms = {piece: folded(piece, self.words, language) for found in pieces.values() for piece in found}
        chains = self._analysed([form for form in dict.fromkeys(forms.values()) if form not in self.words])
        morphs, roles = {}, {}
        for piece, form in forms.items():
            chain = self._morphs(form, chains[form]) if form in chains else self.morphs_of_words[form]
            morphs[piece] = self.known.cut(piece, language) or _sliced(graphemes(piece, self.digraphs), chain)
            roles[piece] = tuple([ROLES[role] for _, role in chain])
        return {
            word: Analysis(
                word, sum(map(morphs.__getitem__, found), ()), (), sum(map(roles.__getitem__, found), ())
            )
            for word, found in pieces.items()
        }

    @cached_property
    def morphs_of_words(self) -> dict[str, Chain]:
        """The length and role of each morph in the words that it was learned from."""
        return {word: self._morphs(word, constructs) for word, constructs in self.words.items()}

    def _morphs(self, word: str, constructs: Chain) -> Chain:
        units, resolved = self._units(word), self._resolved
        found: Chain = ()
        start = 0
        for length, kind in constructs:
            key = units[start : start + length], self.roles[kind]
            found += resolved.get(key) or resolved.setdefault(key, self._resolve(*key))
            start += length
        return found

    def _units(self, word: str) -> Units:
        letters = graphemes(word, self.digraphs)
        return tuple(map(self.morphophonemes.get, letters, letters) if self.morphophonemes else letters)

    @cached_property
    def _resolved(self) -> dict[tuple[Units, int], Chain]:
        return {}

    @cached_property
    def _commonest(self) -> dict[Units, Entry]:
        return {entry.units: entry for entry in sorted(self.entries, key=lambda entry: entry.uses)}

    @cached_property
    def _recutting(self) -> Recutting:
        uses = Counter[Units]()
        for entry in self.entries:
            for units, _ in self._parts(entry.units, self.roles[entry.kind]):
                uses[units] += entry.uses
        return Recutting(uses)

    def _resolve(self, units: Units, role: int) -> Chain:
        parts = self._parts(units, role)
        if self.unspaced:
            parts = [(word, own) for part, own in parts for word in self._recutting.words(part)]
        return tuple((len(part), own) for part, own in parts)

    def _parts(self, units: Units, role: int) -> list[tuple[Units, int]]:
        """The parts of an affix are affixes. A stem may shed a prefix or a suffix, or be two stems."""
        entry = self._commonest.get(units)
        if not entry or not entry.cut:
            return [(units, role)]
        first, second, roles = units[: entry.cut], units[entry.cut :], (role, role)
        if role == STEM:
            own = [self.roles[self._commonest.get(part, entry).kind] for part in (first, second)]
            roles = (STEM, SUFFIX) if own[1] == SUFFIX else (PREFIX, STEM) if own[0] == PREFIX else roles
        return self._parts(first, roles[0]) + self._parts(second, roles[1])

    def _analysed(self, words: Sequence[str]) -> dict[str, Chain]:
        """The entries are laid before the new words, so that both number their strings alike."""
        if not words:
            return {}
        check_lengths(words)
        listed = dict.fromkeys(unit for entry in self.entries for unit in entry.units)
        alphabet = {unit: number for number, unit in enumerate(listed)}
        texts = [*(entry.units for entry in self.entries), *map(self._units, words)]
        units = np.array([alphabet.get(unit, len(alphabet)) for text in texts for unit in text], np.int32)
        letters = letters_of(units, np.cumsum([0, *map(len, texts)]))
        kinds, uses = np.array([entry[1:3] for entry in self.entries]).T
        begins, ends = letters.starts[: len(kinds)], letters.starts[1 : len(kinds) + 1]
        constructs = string_at(letters, ends, ends - begins) * MOST_CLASSES + kinds
        entries = Entries(constructs, uses, begins, ends, np.array(self.roles)[kinds])
        spelling = spelling_of(letters, begins, ends, entries.roles, len(alphabet) + 1, True)
        habits = habits_of(kinds, uses, len(self.roles))
        model = model_of(letters, entries, np.array(self.successions, float), self.roles, habits, spelling)
        classes = np.zeros(len(units), np.int8)
        chances = np.r_[np.full(len(kinds), np.nan), np.full(len(words), -1.0)]
        analyse(letters, model if self.guesses else without_guesses(model), classes, chances, False)
        return dict(
            zip(words, chains_of(Segmentation(letters, (), classes, self.roles))[len(kinds) :], strict=True)
        )

    @cached_property
    def paradigms(self) -> list[Paradigm]:
        """The inflection classes of the words that it was learned from."""
        letters = encoded([graphemes(word, self.digraphs) for word in self.words], names := dict[str, int]())
        is_vowel = Phonemes(letters.units, letters.starts, tuple(names)).vowels
        vowels = {name for name, number in names.items() if is_vowel[number]}

        def shape(stem: str) -> tuple[str, str]:
            units = graphemes(stem, self.digraphs)
            return units[-1], next((unit for unit in reversed(units) if unit in vowels), "")

        words = (word for word in self.words if any(map(str.isalpha, word)) and word[-1] != ".")
        return paradigms_of(list(map(self._form, words)), shape)

    def _form(self, word: str) -> Form:
        """Constructs say where the ending begins: one of their morphs may be spelled like many others."""
        letters, chain = graphemes(word, self.digraphs), self.words[word]
        roles, texts = [self.roles[kind] for _, kind in chain], _sliced(letters, chain)
        stems = [at for at, role in enumerate(roles) if role == STEM] or [0]
        first, last = stems[0], stems[-1] + 1
        rest = "".join(texts[last:])
        ending = _sliced(graphemes(rest, self.digraphs), self._morphs(rest, chain[last:]))
        return Form(
            "".join(texts[:first]), "".join(texts[first:last]), "".join(texts[last : last + 1]), ending
        )

    def grammar(self) -> Grammar:
        """Stems filed by inflection class, each class with the endings that it takes."""
        return paradigm_grammar(self.paradigms, self.words)


def folded(word: str, known: Collection[str], language: str | None = None) -> str:
    """A word with capitals is analysed as its lower-case twin, if any. In phonetic script it has none."""
    lower = lower_case(language)(word)
    return lower if lower in known and len(lower) == len(word) else word


def check_lengths(words: Iterable[str]) -> None:
    """Refuse a string that no line of unspaced text comes near."""
    if len(longest := max(words, key=len)) > MAX_WORD_CHARACTERS:
        limit = f"a word or an unspaced line holds at most {MAX_WORD_CHARACTERS:,} characters"
        raise SlsError(f"{limit}, and {longest[:20]!r}... has {len(longest):,}")


def chains_of(analysis: Segmentation) -> list[Chain]:
    """The constructs of each word."""
    tokens = analysis.tokens
    pieces = tuple(zip((tokens.ends - tokens.begins).tolist(), tokens.kinds.tolist(), strict=True))
    firsts = np.flatnonzero(tokens.opens).tolist()
    return [pieces[first:last] for first, last in zip(firsts, [*firsts[1:], len(pieces)], strict=True)]


def _sliced(letters: Sequence[str], chain: Chain) -> tuple[str, ...]:
    found, start = [], 0
    for length, _ in chain:
        piece = letters[start : start + length]
        found.append(piece if isinstance(piece, str) else "".join(piece))
        start += length
    return tuple(found)
