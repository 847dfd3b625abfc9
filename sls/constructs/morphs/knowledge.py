"""Words that the linguist has analysed, and what they say of cuts and glosses."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

from lrs.text.language import caseless, lower_case
from sls.errors import SlsError

LONGEST_ALIGNED = 200
"""No longer word is searched for morphs that are spelled otherwise than in it."""
NULL_MORPHS = "∅", "Ø", "0"
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value", bound=Hashable)


class Analysis(NamedTuple):
    """A word as it is written, and its morphs, which may be underlying forms."""

    word: str
    morphs: tuple[str, ...]
    glosses: tuple[str, ...] = ()
    """One for each morph, or none at all. An empty one is not known."""
    roles: tuple[str, ...] = ()
    """Likewise `prefix`, `stem` or `suffix`. They are given in results, and not read from known words."""


Known = Iterable[Analysis | Sequence[str]] | Mapping[str, Sequence[str]]
"""Each word as an `Analysis`, as its morphs, or as a key to them."""


class Knowledge(BaseModel):
    """Where analyses differ, the commonest holds."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    cuts: dict[str, tuple[str, ...]] = {}
    analyses: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}
    """The morphs and glosses of each word that has glosses or underlying forms."""
    glosses: dict[str, str] = {}
    """By the morph in lower case, after a space unless it opens its word: a prefix r- is not a suffix -r."""

    def __or__(self, other: Knowledge) -> Knowledge:
        kept = {word: found for word, found in self.analyses.items() if word not in other.cuts}
        return Knowledge(
            cuts=self.cuts | other.cuts, analyses=kept | other.analyses, glosses=self.glosses | other.glosses
        )

    def cut(self, word: str, language: str | None = None) -> tuple[str, ...]:
        """The morphs of a known word, whatever capitals it has now. Another word has none."""
        if not self.cuts or word in self.cuts:
            return self.cuts.get(word, ())
        morphs = self.cuts.get(lower_case(language)(word), ())
        return _between(word, accumulate(map(len, morphs), initial=0))

    def glossed(self, word: str, morphs: Sequence[str], language: str | None = None) -> Analysis:
        """A word as the user has analysed it; else those morphs, each with its commonest gloss."""
        lower = lower_case(language)
        morphs, own = self.analyses.get(word) or self.analyses.get(lower(word)) or (tuple(morphs), ())
        usual = (
            self.glosses.get(" " * bool(at) + morph) or self.glosses.get(" " * (not at) + morph, "")
            for at, morph in enumerate(map(lower, morphs))
        )
        return Analysis(word, morphs, own or tuple(usual))


def knowledge_of(known: Known, language: str | None = None) -> Knowledge:
    """Gather analyses. One whose morphs cannot be found in its word gives glosses, and no cuts."""
    lower, cuts, analyses, glosses = lower_case(language), [], [], []
    for (word, morphs, meanings, _), count in Counter(_analyses(known)).items():
        pieces = surface(
            word, [morph for morph in morphs if morph in word or morph not in NULL_MORPHS] or morphs
        )
        if word != lower(word) and "".join(morphs) == lower("".join(morphs)):
            word = lower(word)  # The capital is the sentence's.
            pieces = _between(word, accumulate(map(len, pieces), initial=0))
        ends = list(accumulate(map(len, pieces), initial=0))
        for start, end in pairwise(accumulate(map(len, word.split()), initial=0)) if pieces else ():
            edges = sorted({start, end, *(at for at in ends if start < at < end)})
            part = _between("".join(word.split()), edges)
            cuts.append(("".join(part), part, count))
        if any(meanings) or pieces != morphs:
            analyses.append((word, (morphs, meanings), count))
        for forms in dict.fromkeys([morphs, pieces]):
            for at, (form, gloss) in enumerate(
                zip(forms, meanings, strict=True) if len(forms) == len(meanings) else ()
            ):
                glosses += [(" " * bool(at) + lower(form), gloss, count)] if gloss else []
    return Knowledge(cuts=_commonest(cuts), analyses=_commonest(analyses), glosses=_commonest(glosses))


def surface(word: str, morphs: Sequence[str]) -> tuple[str, ...]:
    """The piece of the word that stands for each morph, or none if one of them has left no trace.

    Where letters differ, as in `city s` and `cities`, a cut goes beside the nearest letter that is the same.
    """
    word = "".join(word.split())
    written, underlying = caseless(word), caseless("".join(morphs))
    edges = list(accumulate(map(len, morphs), initial=0))
    if written == underlying or len(morphs) == 1:
        return _between(word, [*edges[:-1], len(word)])
    if max(len(written), len(underlying)) > LONGEST_ALIGNED:
        return ()
    blocks = SequenceMatcher(None, underlying, written, autojunk=False).get_matching_blocks()
    same = {first + at: second + at for first, second, size in blocks for at in range(size)}
    if any(same.keys().isdisjoint(range(*span)) for span in pairwise(edges)):
        return ()
    found = [same[at - 1] + 1 if at - 1 in same else same.get(at, 0) for at in edges[1:-1]]
    return _between(word, [0, *found, len(word)]) if all(found) else ()


def _analyses(known: Known) -> Iterable[Analysis]:
    items = (Analysis(*item) for item in known.items()) if isinstance(known, Mapping) else known
    for item in items:
        word, morphs, glosses = item[:3] if isinstance(item, Analysis) else (None, item, ())
        if isinstance(morphs, str) or not morphs or not all(isinstance(m, str) and m.strip() for m in morphs):
            raise SlsError(f"a known word is a list of its morphs, and not {repr(morphs)[:60]}")
        if glosses and len(glosses) != len(morphs):
            raise SlsError(f"the known word {word!r} has {len(morphs)} morphs and {len(glosses)} glosses")
        morphs = tuple("".join(unicodedata.normalize("NFC", morph).split()) for morph in morphs)
        yield Analysis(unicodedata.normalize("NFC", word or "".join(morphs)), morphs, tuple(glosses))


def _between(word: str, edges: Iterable[int]) -> tuple[str, ...]:
    return tuple(word[start:end] for start, end in pairwise(edges))


def _commonest(votes: Iterable[tuple[Key, Value, int]]) -> dict[Key, Value]:
    tallies: dict[Key, Counter[Value]] = defaultdict(Counter)
    for key, value, count in votes:
        tallies[key][value] += count
    return {key: tally.most_common(1)[0][0] for key, tally in tallies.items()}
