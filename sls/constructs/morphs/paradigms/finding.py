"""The paradigms of a word list whose words are cut."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sls.constructs.morphs.paradigms.classes import inflections
from sls.constructs.morphs.paradigms.slots import Ending

REGULAR, FEWEST_PREFIXED = 0.5, 10
"""Prefixes inflect a class of stems if each is seen with this share of them, and with this many."""

Base = tuple[str, str]
"""A prefix that inflects, or none, and all else before the ending."""
Shape = Callable[[str], Sequence[str]]


class Form(NamedTuple):
    """A word in its parts."""

    prefix: str
    stem: str
    head: str
    """The construct that opens the ending."""
    ending: Ending


class Paradigm(NamedTuple):
    """An inflection class. Each count is of the words that were seen."""

    bases: Counter[Base]
    endings: Counter[Ending]
    words: frozenset[str]


def paradigms_of(forms: Sequence[Form], shape: Shape) -> list[Paradigm]:
    """The largest first. A stem may be in several classes, or in none. `shape` gives a stem's traits."""
    by_base = defaultdict(list)
    for form in forms:
        by_base[form.prefix + form.stem].append(form)
    prefixes, found = _inflecting_prefixes(forms), []
    for bases, heads in _classes(((base, f.head) for base, own in by_base.items() for f in own), shape):
        seen = [form for base in bases for form in by_base[base] if form.head in heads]
        members = Counter(
            (prefix, stem) if prefix in prefixes.get(stem, ()) else ("", prefix + stem)
            for prefix, stem, *_ in seen
        )
        unseen = [(p, stem) for own, stem in members if own in prefixes.get(stem, ()) for p in prefixes[stem]]
        members.update({base: 0 for base in unseen if len(by_base.get("".join(base), ())) < 2})
        words = frozenset("".join((form.prefix, form.stem, *form.ending)) for form in seen)
        found.append(Paradigm(members, Counter(form.ending for form in seen), words))
    return found


def _inflecting_prefixes(forms: Sequence[Form]) -> dict[str, list[str]]:
    """Those that each stem takes, whether or not it was seen with them."""
    pairs, found = {(form.stem, form.prefix) for form in forms}, dict[str, list[str]]()
    various = Counter(stem for stem, _ in pairs)
    for stems, prefixes in _classes((pair for pair in pairs if various[pair[0]] > 1), lambda stem: ()):
        fewest = max(REGULAR * len(stems), FEWEST_PREFIXED)
        regular = [p for p in sorted(prefixes) if sum((s, p) in pairs for s in stems) >= fewest]
        found |= dict.fromkeys(stems if sum(map(bool, regular)) > 1 else (), regular)
    return found


def _classes(pairs: Iterable[tuple[str, str]], shape: Shape) -> list[tuple[list[str], Collection[str]]]:
    distinct = sorted(set(pairs))
    uses = Counter(affix for _, affix in distinct)
    distinct = [pair for pair in distinct if uses[pair[1]] > 2]
    if not distinct:
        return []
    stems, affixes = (list(dict.fromkeys(side)) for side in zip(*distinct, strict=True))
    numbers = [{name: at for at, name in enumerate(side)} for side in (stems, affixes)]
    cells = tuple(
        [number[name] for name in side]
        for number, side in zip(numbers, zip(*distinct, strict=True), strict=True)
    )
    traits: dict[str, int] = {}
    shapes = np.array(
        [[traits.setdefault(trait, len(traits)) for trait in shape(stem)] for stem in stems], np.int64
    )
    found = inflections(sparse.csr_array((np.ones(len(distinct)), cells)), shapes, np.random.default_rng(0))
    return [([stems[at] for at in one.stems], {affixes[at] for at in one.affixes}) for one in found]
