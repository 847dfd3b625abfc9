"""Lexical analysis of a text: for each word type, every symbol that may begin at it."""

from collections import defaultdict
from functools import lru_cache
from itertools import chain, compress, count, starmap
from typing import NamedTuple

import numpy as np

from lrs.analysis.forest import Grown
from lrs.analysis.lexicon import Lexicon
from lrs.analysis.words import LITERALS_ONLY, WordAnalysis, spelling_chance
from lrs.native.arrays import Floats, Indices, group_offsets, indices, runs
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

Layer = tuple[int, int, float, float]
"""A string of the forest that a token may be read as, and the number of tokens that it spans. Then what the
scoring distribution charges for writing it so: for its case, or for the spelling of a guess. Last, what the
grammar's own distribution charges for doubt. Each symbol goes by the first layer that has it."""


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
        layers = list(starmap(self._layers, self.forms))
        unknown = [not found for found in layers]
        if lexicon.runs or self._contractions:
            self._add_runs(corpus, layers, unknown)
        if guess and any(unknown):
            guesses = self._analysis.guesses()
            for number in compress(count(), unknown):
                layers[number] = [(guesses, 1, spelling_chance(self.forms[number].text), 1.0)]
        grown = self._analysis.growth.grown()
        self.forest, self.spelling, self.unlisted = grown.forest, grown.spelling, grown.unlisted
        self.texts = grown.texts
        """The string of each node."""
        self.lattice, self.writing, self.doubt = self._lattice(grown, layers, unknown)
        self.withheld = np.array([initial and text in self._withheld for text, initial in self.forms], bool)
        self.unknown = np.zeros(len(self.forms), bool)
        """For each form, whether only a guess or a fallback pattern can take it."""
        self.unknown[: len(corpus.forms)] = list(map(self._unlisted.__contains__, corpus.forms))
        del self._analysis

    def _lattice(
        self, grown: Grown, layers: list[list[Layer]], unknown: list[bool]
    ) -> tuple[Lattice, Floats, Floats]:
        """The arrays, and what each entry charges for writing and for doubt."""
        table = np.fromiter(chain.from_iterable(chain.from_iterable(layers)), float).reshape(-1, 4).T
        (strings, lengths), depths = table[:2].astype(np.int64), indices(map(len, layers))
        sizes = np.diff(grown.first_node)[strings]
        nodes, layer = runs(grown.first_node[strings], sizes), np.repeat(np.arange(len(sizes)), sizes)
        forms = np.repeat(np.arange(len(layers)), depths)[layer]
        kept = depths[forms] == 1
        rivals = np.flatnonzero(~kept)
        places = forms[rivals], lengths[layer[rivals]], grown.symbol[nodes[rivals]]
        keys = np.ravel_multi_index(places, [place.max(initial=0) + 1 for place in places])
        kept[rivals[np.unique(keys, return_index=True)[1]]] = True
        nodes, layer = nodes[kept], layer[kept]
        lattice = Lattice(
            group_offsets(forms[kept], len(layers)),
            grown.symbol[nodes].astype(np.uint32),
            nodes.astype(np.uint32),
            lengths[layer].astype(np.uint32),
            -np.array([spelling_bits(text) for text, _ in self.forms], float),
            indices(unknown),
        )
        return lattice, table[2][layer], table[3][layer]

    def _layers(self, text: str, initial: bool, length: int = 1) -> list[Layer]:
        recased, texts = OTHER_CASE_INITIALLY if initial else OTHER_CASE, self._analysis.growth.texts
        writing = SPLIT_LITERAL ** ((" " in text) + (caseless(text) in self._contracted))
        layers = []
        for string, doubt in self._strings(text, initial, length > 1):
            chance = 1 - recased if texts[string] == text else recased * case_share(text, texts[string])
            layers.append((string, length, writing * chance, doubt))
        return layers

    def _strings(self, text: str, initial: bool, is_run: bool) -> list[tuple[int, float]]:
        """As written; then in lower case, if it begins the sentence or is not known; then by fallbacks."""
        word, lexicon = self._analysis.word, self._analysis.lexicon
        priority, lowered = LITERALS_ONLY if is_run else 0, self._lower(text)
        known = word(text, priority)
        found = [(known, 1.0)] if known else []
        if known and not is_run and lexicon.found_words and lexicon.was_found(text):
            found += self._by_fallbacks([text], DOUBT)
        if known and text == lowered:
            return found
        variants = [] if text == lowered else list(dict.fromkeys([lowered[0] + text[1:], lowered]))
        if known and initial and self._literally and word(text, LITERALS_ONLY):
            own = set[int]().union(*(self._analysis.symbols(string) for string, _ in found))
            if any(self._analysis.symbols(word(variant, priority)) - own for variant in variants):
                self._withheld.add(clitics_apart(text)[0] if is_run else text)
        elif variants and (initial or not known):
            found += self._any_of(variants, priority if initial else LITERALS_ONLY)
        if known or is_run:
            return found
        if not found:
            if not text.isalnum() and (found := self._any_of(treebank_spellings(text), LITERALS_ONLY)):
                return found  # Treebanks write a bracket as -LRB-.
            self._unlisted.add((text, initial))
        spellings = [text, lowered] if initial and variants and not found else [text]
        # A capital says nothing at the start of a sentence, so a learned lexicon's word comes first.
        if len(spellings) > 1 and lexicon.found_words:
            found += self._by_fallbacks([lowered], 1.0)
        found += self._by_fallbacks(spellings, DOUBT if found and initial and lexicon.found_words else 1.0)
        if variants and found and lexicon.was_found(lowered):
            found += self._by_fallbacks([lowered], DOUBT)
        for level in [0, *lexicon.fallbacks * self._falls_back] if variants and not found else ():
            found = found or self._any_of([lowered], level)
        return found

    def _any_of(self, spellings: list[str], priority: float, doubt: float = 1.0) -> list[tuple[int, float]]:
        return [(string, doubt) for text in spellings if (string := self._analysis.word(text, priority))]

    def _by_fallbacks(self, spellings: list[str], doubt: float) -> list[tuple[int, float]]:
        """By the highest that take any of the spellings."""
        for level in self._analysis.lexicon.levels(spellings) if self._falls_back else ():
            if found := self._any_of(spellings, level, doubt):
                return found
        return []

    def _spellings(self, tokens: list[str]) -> list[str]:
        """A run of tokens as one text, in its own case: with spaces, and as each contraction is typed."""
        spellings = [" ".join(tokens)]
        for literal in self._contractions.get(tuple(map(caseless, tokens)), ()):
            letters = iter("".join(tokens).replace("'", ""))
            spellings.append("".join(mark if mark in " '’" else next(letters, "") for mark in literal))
        return list(dict.fromkeys(spellings))

    def _add_runs(self, corpus: Corpus, layers: list[list[Layer]], unknown: list[bool]) -> None:
        lowered = [caseless(form.text) for form in corpus.forms]
        lengths = _run_lengths(self._analysis.lexicon)
        firsts, seconds = ({pair[side] for pair in lengths} for side in (0, 1))
        may_begin = np.array([text in firsts for text in lowered], bool)[corpus.tokens[:-1]]
        may_follow = np.array([text in seconds for text in lowered], bool)[corpus.tokens[1:]]
        starts = np.flatnonzero(may_begin & may_follow)
        ends = corpus.first[np.searchsorted(corpus.first, starts, side="right")]
        added: dict[int, list[Layer]] = {}
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            pair = lowered[corpus.tokens[start]], lowered[corpus.tokens[start + 1]]
            for length in sorted(lengths.get(pair, ())):
                forms: list[Form] = [
                    corpus.forms[form] for form in corpus.tokens[start:end][:length].tolist()
                ]
                texts = self._spellings([form.text for form in forms]) if len(forms) == length else []
                if found := [one for text in texts for one in self._layers(text, forms[0].initial, length)]:
                    for position in range(start, start + length):
                        added.setdefault(position, [])
                    added[start] += found
        self.tokens = corpus.tokens.copy()
        numbers: dict[tuple[int, tuple[Layer, ...]], int] = {}
        for position, found in added.items():
            form = int(corpus.tokens[position])
            self.tokens[position] = number = numbers.setdefault((form, tuple(found)), len(self.forms))
            if number == len(self.forms):
                self.forms.append(self.forms[form])
                layers.append(layers[form] + found)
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
