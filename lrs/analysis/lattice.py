"""Lexical analysis of a text: for each word type, every symbol that may begin at it."""

from collections import defaultdict
from functools import lru_cache
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.lexicon import Lexicon
from lrs.analysis.words import LITERALS_ONLY, WordAnalysis, spelling_chance
from lrs.native.arrays import Floats, Indices, indices, offsets
from lrs.text.corpus import Corpus, Form
from lrs.text.language import caseless, lower_case
from lrs.text.spelling import case_share, spelling_bits
from lrs.text.tokens import clitics_apart
from lrs.trees.brackets import treebank_spellings

OTHER_CASE = 2.0**-7
OTHER_CASE_INITIALLY = 0.5
"""The scoring distribution's chance that a word is written in another case than the grammar's."""
SPLIT_LITERAL = 0.5
"""The chance that a literal with spaces is one token, and the chance that it is several."""

DOUBT = 2.0**-10
"""What a fallback weighs beside a listing, for a word that the loop has listed."""

Entry = tuple[int, int, int, float, float]
"""A symbol, its node, the number of tokens that it spans, and what the scoring distribution charges for
writing it so: for its case, or for the spelling of a guess. Last, what the grammar's own distribution charges
for doubt."""


class Lattice(NamedTuple):
    """Entries as arrays. Form f has those from `first_entry[f]` to `first_entry[f + 1]`."""

    first_entry: Indices
    symbol: Indices
    node: Indices
    length: Indices
    bare: Floats
    """For each form, the log₂ probability of its spelling."""
    guessed: Indices
    """For each form, 1 if it is unknown."""


class Reading:
    """A corpus as one lexicon reads it. It does not depend on the probabilities.

    A token at which a run of tokens begins, or that only a run accounts for, gets a form of its own in
    `tokens`. If `literally`, a capitalised first word that the grammar lists is not read in lower case as
    well, and `withheld` holds the forms that lost a class by that.
    """

    def __init__(
        self, lexicon: Lexicon, corpus: Corpus, guess: bool, literally: bool = False, fallbacks: bool = False
    ) -> None:
        self._analysis = WordAnalysis(lexicon)
        self._falls_back = guess or fallbacks
        self._literally, self._lower = literally, lower_case(corpus.language)
        self._withheld: set[str] = set()
        self._unlisted: set[tuple[str, bool]] = set()
        self.forms = list(corpus.forms)
        self.tokens = corpus.tokens
        self._contractions = _needed_contractions(lexicon)
        self._contracted = {caseless(text) for texts in self._contractions.values() for text in texts}
        entries = [self._entries(*form) for form in self.forms]
        unknown = [not found for found in entries]
        if lexicon.runs or self._contractions:
            self._add_runs(corpus, entries, unknown)
        self.lattice, self.writing, self.doubt = self._lattice(entries, np.array(unknown, bool), guess)
        self.withheld = np.array([initial and text in self._withheld for text, initial in self.forms], bool)
        self.unknown = np.zeros(len(self.forms), bool)
        """For each form, whether only a guess or a fallback pattern can take it."""
        self.unknown[: len(corpus.forms)] = [form in self._unlisted for form in corpus.forms]
        growth = self._analysis.growth
        self.texts = growth.texts
        """The string of each node."""
        self.forest, order = growth.forest()
        spelling, unlisted = np.ones(len(order)), np.zeros(len(order), bool)
        spelling[list(growth.spelling)], unlisted[growth.unlisted] = list(growth.spelling.values()), True
        self.spelling, self.unlisted = spelling[order], unlisted[order]
        del self._analysis

    def _lattice(
        self, entries: list[list[Entry]], unknown: NDArray[np.bool_], guess: bool
    ) -> tuple[Lattice, Floats, Floats]:
        """The arrays, with all guesses for each unknown form, and what each entry charges for writing."""
        guesses = self._analysis.guesses() if guess and unknown.any() else {}
        sizes = np.where(unknown, len(guesses), indices(map(len, entries)))
        guessing = np.repeat(unknown, sizes)
        table = np.ones((5, len(guessing)))
        table[:, ~guessing] = (
            np.fromiter(chain.from_iterable(chain.from_iterable(entries)), float).reshape(-1, 5).T
        )
        table[:2, guessing] = np.tile([list(guesses), list(guesses.values())], np.count_nonzero(unknown))
        chances = [spelling_chance(form.text) for form in compress(self.forms, unknown)]
        table[3, guessing] = np.repeat(chances, len(guesses))
        symbols, nodes, lengths = table[:3].astype(np.uint32)
        bare = -np.array([spelling_bits(form.text) for form in self.forms], float)
        first = offsets(sizes.tolist())
        return (
            Lattice(first, symbols, nodes, lengths, bare, unknown.astype(np.uint32)),
            table[3].copy(),
            table[4].copy(),
        )

    def _entries(self, text: str, initial: bool, length: int = 1) -> list[Entry]:
        """As written; then in lower case, if it begins the sentence or is not known; then by fallbacks."""
        word, lexicon = self._analysis.word, self._analysis.lexicon
        priority = 0 if length == 1 else LITERALS_ONLY
        recased = OTHER_CASE_INITIALLY if initial else OTHER_CASE
        lowered = self._lower(text)
        writing = SPLIT_LITERAL ** ((" " in text) + (caseless(text) in self._contracted))
        found: dict[int, Entry] = {}

        def add(spelled: str, priority: float, doubt: float = 1.0) -> bool:
            chance = 1 - recased if spelled == text else recased * case_share(text, spelled)
            nodes = word(spelled, priority)
            for symbol, node in nodes.items():
                if symbol not in found:
                    found[symbol] = symbol, node, length, writing * chance, doubt
            return bool(nodes)

        def fall_back(spellings: list[str], doubt: float) -> None:
            for level in lexicon.levels(spellings) if self._falls_back else ():
                if sum(add(spelled, level, doubt) for spelled in spellings):
                    break

        known = add(text, priority)
        if known and length == 1 and lexicon.was_found(text):
            fall_back([text], DOUBT)
        if known and text == lowered:
            return list(found.values())
        variants = [] if text == lowered else list(dict.fromkeys([lowered[0] + text[1:], lowered]))
        if known and initial and variants and self._literally and word(text, LITERALS_ONLY):
            if any(word(variant, priority).keys() - found.keys() for variant in variants):
                self._withheld.add(clitics_apart(text)[0] if length > 1 else text)
        elif initial or not known:
            for variant in variants:
                add(variant, priority if initial else LITERALS_ONLY)
        if known or length > 1:
            return list(found.values())
        if (
            not found
            and not text.isalnum()
            and sum(add(other, LITERALS_ONLY) for other in treebank_spellings(text))
        ):
            return list(found.values())  # Treebanks write a bracket as -LRB-.
        if not found:
            self._unlisted.add((text, initial))
        spellings = [text, lowered] if initial and variants and not found else [text]
        # A capital says nothing at the start of a sentence, so a learned lexicon's word comes first.
        if len(spellings) > 1 and lexicon.found_words:
            fall_back([lowered], 1.0)
        fall_back(spellings, DOUBT if found and initial and lexicon.found_words else 1.0)
        if variants and found and lexicon.was_found(lowered):
            fall_back([lowered], DOUBT)
        for level in [0, *lexicon.fallbacks * self._falls_back] if variants else ():
            if not found:
                add(lowered, level)
        return list(found.values())

    def _spellings(self, tokens: list[str]) -> list[str]:
        """A run of tokens as one text, in its own case: with spaces, and as each contraction is typed."""
        spellings = [" ".join(tokens)]
        for literal in self._contractions.get(tuple(map(caseless, tokens)), ()):
            letters = iter("".join(tokens).replace("'", ""))
            spellings.append("".join(mark if mark in " '’" else next(letters, "") for mark in literal))
        return list(dict.fromkeys(spellings))

    def _add_runs(self, corpus: Corpus, entries: list[list[Entry]], unknown: list[bool]) -> None:
        lowered = [caseless(form.text) for form in corpus.forms]
        lengths = _run_lengths(self._analysis.lexicon)
        firsts, seconds = ({pair[side] for pair in lengths} for side in (0, 1))
        may_begin = np.array([text in firsts for text in lowered], bool)[corpus.tokens[:-1]]
        may_follow = np.array([text in seconds for text in lowered], bool)[corpus.tokens[1:]]
        starts = np.flatnonzero(may_begin & may_follow)
        ends = corpus.first[np.searchsorted(corpus.first, starts, side="right")]
        added: dict[int, list[Entry]] = {}
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            pair = lowered[corpus.tokens[start]], lowered[corpus.tokens[start + 1]]
            for length in sorted(lengths.get(pair, ())):
                forms: list[Form] = [
                    corpus.forms[form] for form in corpus.tokens[start:end][:length].tolist()
                ]
                texts = self._spellings([form.text for form in forms]) if len(forms) == length else []
                if found := [one for text in texts for one in self._entries(text, forms[0].initial, length)]:
                    for position in range(start, start + length):
                        added.setdefault(position, [])
                    added[start] += found
        self.tokens = corpus.tokens.copy()
        numbers: dict[tuple[int, tuple[Entry, ...]], int] = {}
        for position, found in added.items():
            form = int(corpus.tokens[position])
            self.tokens[position] = number = numbers.setdefault((form, tuple(found)), len(self.forms))
            if number == len(self.forms):
                self.forms.append(self.forms[form])
                entries.append(entries[form] + found)
                unknown.append(False)


@lru_cache(maxsize=4)
def _needed_contractions(lexicon: Lexicon) -> dict[tuple[str, ...], list[str]]:
    """By their tokens. A grammar that lists `do` and `n't` means its "don't" for other formats."""
    word, needed = WordAnalysis(lexicon).word, defaultdict(list)
    for text, tokens in lexicon.contractions.items():
        if not all(word(token, 0) or word(token.lower(), 0) for token in tokens):
            needed[tuple(map(caseless, tokens))].append(text)
    return needed


@lru_cache(maxsize=4)
def _run_lengths(lexicon: Lexicon) -> dict[tuple[str, ...], set[int]]:
    """By the first two tokens."""
    lengths: dict[tuple[str, ...], set[int]] = {}
    for run in (*lexicon.runs, *_needed_contractions(lexicon)):
        lengths.setdefault(run[:2], set()).add(len(run))
    return lengths
