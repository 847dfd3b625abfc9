"""Lexical analysis of a text: for each word type, every symbol that may begin at it."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain, compress, count, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.forest import Grown
from lrs.analysis.layers import Layer, Layering
from lrs.analysis.lexicon import Lexicon
from lrs.analysis.multiwords import multiwords_of
from lrs.analysis.words import match_chance, spelling_chance
from lrs.grammar import Pattern
from lrs.native.arrays import Floats, Indices, Integers, group_offsets, indices, run_starts, runs
from lrs.native.bulk import in_bulk
from lrs.text.corpus import Corpus
from lrs.text.language import caseless
from lrs.text.spelling import case_share, spelling_bits

OTHER_CASE = 2.0**-7
OTHER_CASE_INITIALLY = 0.5
"""The scoring distribution's chance that a word is written in another case than the grammar's."""
SPLIT_LITERAL = 0.5
"""The chance that a literal with spaces is one token, and the chance that it is several."""

_Run = tuple[Layer, int, str]
"""A layer of several tokens, their number, and their spelling as one text."""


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
    `tokens`. What only the scoring distribution needs is worked out when it is asked for.
    """

    @in_bulk()
    def __init__(self, lexicon: Lexicon, corpus: Corpus, guess: bool, fallbacks: bool = False) -> None:
        layering = Layering(lexicon, corpus.language, guess or fallbacks)
        self.forms, self.tokens = list(corpus.forms), corpus.tokens
        self._multiwords = multiwords_of(lexicon)
        layers = list(starmap(layering.layers, self.forms))
        guessed = [not found for found in layers]
        self._runs: dict[int, list[_Run]] = {}
        """By form. They are its last layers."""
        self._add_runs(corpus, layering, layers)
        self._guesses = layering.words.guesses() if guess and any(guessed) else 0
        for number in compress(count(), guessed) if self._guesses else ():
            layers[number] = [(self._guesses, 1.0, False)]
        grown, self._strings = layering.words.growth.grown(), layering.words.growth.texts
        self.forest, self._matched = grown.forest, grown.matched
        self.texts = grown.texts
        """The string of each node."""
        table = np.fromiter(chain.from_iterable(chain.from_iterable(layers)), float).reshape(-1, 3).T
        self._string, self._first_layer = table[0].astype(np.int64), run_starts(indices(map(len, layers)))
        self.lattice, self._layer = self._lattice(grown, indices(guessed + [False] * len(self._runs)))
        self.doubt: Floats = table[1][self._layer]
        self.withheld: NDArray[np.bool_] = table[2][self._layer] > 0
        """The entries that a first try does without."""
        self.unknown = np.zeros(len(self.forms), bool)
        """For each form, whether only a guess or a fallback pattern can take it."""
        self.unknown[: len(corpus.forms)] = list(map(layering.unlisted.__contains__, corpus.forms))

    def _add_runs(self, corpus: Corpus, layering: Layering, layers: list[list[Layer]]) -> None:
        @cache
        def read(forms: tuple[int, ...]) -> list[_Run]:
            texts = self._multiwords.spellings([corpus.forms[form].text for form in forms])
            initial = corpus.forms[forms[0]].initial
            return [(one, len(forms), text) for text in texts for one in layering.layers(text, initial, True)]

        added: dict[int, list[_Run]] = {}
        for start, forms in self._multiwords.candidates(corpus):
            if found := read(forms):
                for position in range(start, start + len(forms)):
                    added.setdefault(position, [])
                added[start] += found
        self.tokens = corpus.tokens.copy() if added else corpus.tokens
        numbers: dict[tuple[int, tuple[_Run, ...]], int] = {}
        for position, found in added.items():
            form = int(corpus.tokens[position])
            self.tokens[position] = number = numbers.setdefault((form, tuple(found)), len(self.forms))
            if number == len(self.forms):
                self.forms.append(self.forms[form])
                layers.append(layers[form] + [layer for layer, _, _ in found])
                self._runs[number] = found

    def _run_layers(self) -> Iterator[tuple[int, _Run]]:
        """Each with its number among all layers."""
        for form, found in self._runs.items():
            yield from enumerate(found, self._first_layer[form + 1] - len(found))

    def _lattice(self, grown: Grown, guessed: Indices) -> tuple[Lattice, Integers]:
        """The arrays, and the layer of each entry."""
        depths, lengths = np.diff(self._first_layer), np.ones(len(self._string), np.int64)
        for number, (_, length, _) in self._run_layers():
            lengths[number] = length
        sizes = np.diff(grown.first_node)[self._string]
        nodes, layer = runs(grown.first_node[self._string], sizes), np.repeat(np.arange(len(sizes)), sizes)
        forms = np.repeat(np.arange(len(depths)), depths)[layer]
        kept = depths[forms] == 1
        rivals = np.flatnonzero(~kept)
        places = forms[rivals], lengths[layer[rivals]], grown.symbol[nodes[rivals]]
        keys = np.ravel_multi_index(places, [place.max(initial=0) + 1 for place in places])
        kept[rivals[np.unique(keys, return_index=True)[1]]] = True
        nodes, layer = nodes[kept], layer[kept]
        lattice = Lattice(
            group_offsets(forms[kept], len(depths)),
            grown.symbol[nodes].astype(np.uint32),
            nodes.astype(np.uint32),
            lengths[layer].astype(np.uint32),
            -np.array([spelling_bits(text) for text, _ in self.forms], float),
            guessed,
        )
        return lattice, layer

    @cached_property
    def withholding(self) -> NDArray[np.bool_]:
        """For each form, whether it has an entry that is withheld."""
        before: Integers = run_starts(self.withheld)[self.lattice.first_entry]
        return before[1:] > before[:-1]

    @cached_property
    def writing(self) -> Floats:
        """What the scoring distribution charges each entry: for its case, or for the spelling of a guess."""
        owners = np.repeat(np.arange(len(self.forms)), np.diff(self._first_layer)).tolist()
        written: list[tuple[str, bool]] = list(map(self.forms.__getitem__, owners))
        for number, (_, _, text) in self._run_layers():
            written[number] = text, written[number][1]
        return np.fromiter(map(self._written_as, self._string.tolist(), written), float)[self._layer]

    def _written_as(self, string: int, written: tuple[str, bool]) -> float:
        (text, initial), listed = written, self._strings[string]
        if string == self._guesses:
            return spelling_chance(text)
        recased = OTHER_CASE_INITIALLY if initial else OTHER_CASE
        chance = 1 - recased if listed == text else recased * case_share(text, listed)
        return SPLIT_LITERAL ** ((" " in text) + (caseless(text) in self._multiwords.contracted)) * chance

    @cached_property
    def spelling(self) -> Floats:
        """What the scoring distribution charges each edge of the forest, for the letters that it matched."""
        nodes = np.repeat(np.arange(len(self.texts)), np.diff(self.forest.first_edge))
        chances, edges = np.ones(len(nodes)), np.flatnonzero(self._matched)
        texts = map(self.texts.__getitem__, nodes[edges].tolist())
        chances[edges] = list(map(match_chance, self._matched[edges], texts))
        return chances

    @cached_property
    def unlisted(self) -> NDArray[np.bool_]:
        """For each edge of the forest, whether it is a fallback's."""
        return np.array([type(one) is Pattern and one.priority < 0 for one in self._matched], bool)
