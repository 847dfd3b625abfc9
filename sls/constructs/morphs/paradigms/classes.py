"""Inflection classes: the clumps made definite, and divided where some of their stems lack some affixes.

Latin adjectives tie the first declension to the second, so both are one clump. They come apart because a
noun is never seen with the other declension's endings, and then an adjective is in both.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import logsumexp, softmax

from lrs.native.arrays import Floats, Integers
from sls.constructs.morphs.paradigms.clumps import Clumps, clumps_of

FEWEST_STEMS = 3
"""That show an affix, for it to belong to a class."""
RAREST = 0.02
"""A class's rarest affix is seen with this share of the stems that its commonest is."""
LEAST_DENSITY = 0.2
"""And it is at least this common, against its share among all stems."""
LACKING, COMMON = 0.04, 0.4
"""Half of a class lacks an affix that is this much rarer there than in the other half. That divides the
class if the affix has this share of the commonest one's stems."""
OWN = 0.4
"""A half keeps the affixes that are this common there, against the other half."""
OVERLAP = 0.6
"""Two clumps are pooled, and divided afresh, if so many forms of one have affixes of the other."""
SURE = 2 / 3
"""A stem that is seen in one form joins a class that is this probable."""
_ACTIVITIES = 2.0 ** np.arange(-2, 6)
"""How much a stem is used. A rare stem's lack of a form says little."""
_EITHER_OR_BOTH = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
_STEPS, _TRIES = 40, 3

Mask = NDArray[np.bool_]


class Inflection(NamedTuple):
    """Each of the stems takes each of the affixes."""

    stems: Integers
    affixes: Integers


def inflections(seen: sparse.csr_array, shapes: Integers, random: np.random.Generator) -> list[Inflection]:
    """`seen` is stem × affix, and `shapes` is stem × trait: what else may tell the class of a rare stem."""
    found, waiting = list[Inflection](), list(_definite(seen, clumps_of(seen, random)))
    while waiting:
        whole = waiting.pop(0)
        parts = _divided(seen, whole, random)
        for at, other in enumerate(waiting):
            if _overlap(seen, whole, other) >= OVERLAP and len(parts) == 1:
                pooled = Inflection(
                    np.union1d(whole.stems, other.stems), np.union1d(whole.affixes, other.affixes)
                )
                if len(again := _divided(seen, pooled, random)) == 2:
                    parts, _ = again, waiting.pop(at)
        found += parts
    return sorted(
        _with_rare_stems(seen, shapes, _needed(seen, found)),
        key=lambda one: -seen[one.stems][:, one.affixes].sum(),
    )


def _needed(seen: sparse.csr_array, classes: list[Inflection]) -> list[Inflection]:
    """A stem stays in the class that has most of its forms, and in another for two forms more."""
    own, kept = defaultdict(list), [list[int]() for _ in classes]
    for number, one in enumerate(classes):
        affixes = set(one.affixes.tolist())
        for stem in one.stems.tolist():
            own[stem].append((number, affixes))
    for stem, rivals in own.items():
        left = set(seen.indices[seen.indptr[stem] : seen.indptr[stem + 1]].tolist())
        for rank, (number, affixes) in enumerate(sorted(rivals, key=lambda rival: -len(rival[1] & left))):
            if len(affixes & left) > bool(rank):
                kept[number].append(stem)
                left -= affixes
    return [one._replace(stems=np.array(stems)) for one, stems in zip(classes, kept, strict=True) if stems]


def _overlap(seen: sparse.csr_array, one: Inflection, other: Inflection) -> float:
    """The share of the forms of either that have affixes of both, whichever is more."""
    shared = np.intersect1d(one.affixes, other.affixes)
    return float(max(seen[stems][:, shared].sum() / seen[stems][:, own].sum() for stems, own in (one, other)))


def _definite(seen: sparse.csr_array, clumps: Clumps) -> Iterator[Inflection]:
    """A stem is in a clump for two forms that its stronger clumps do not have."""
    shares = clumps.affixes / clumps.affixes.sum(axis=0)
    takes = (shares >= LEAST_DENSITY * (clumps.affixes.sum(axis=1) / clumps.affixes.sum())[:, None]).T
    takes &= (clumps.affixes >= np.maximum(RAREST * clumps.affixes.max(axis=0), FEWEST_STEMS - 0.5)).T
    members = np.zeros(clumps.stems.shape, bool)
    for stem in np.flatnonzero(np.diff(seen.indptr) > 1):
        left = seen.indices[seen.indptr[stem] : seen.indptr[stem + 1]]
        for clump in np.argsort(-clumps.stems[stem], kind="stable")[
            : np.count_nonzero(clumps.stems[stem] > 1)
        ]:
            if takes[clump, left].sum() > 1:
                members[stem, clump], left = True, left[~takes[clump, left]]
    for stems, affixes in zip(map(np.flatnonzero, members.T), takes, strict=True):
        affixes = np.flatnonzero(affixes & (seen[stems].sum(axis=0) >= FEWEST_STEMS))
        shown = seen[stems][:, affixes].sum(axis=1)
        if len(affixes) > 1 and (shown >= min(len(affixes), 3)).sum() >= max(FEWEST_STEMS, len(stems) / 4):
            yield Inflection(stems, affixes)


def _divided(seen: sparse.csr_array, whole: Inflection, random: np.random.Generator) -> list[Inflection]:
    """Divide a class, again and again, while that is shorter and each half lacks an affix of the other."""
    table = seen[whole.stems][:, whole.affixes].toarray() > 0
    uses = table.sum(axis=0)
    rates = (uses + 0.5) / (2 * len(table) + 1)
    plain, _, _ = _mixture(table, rates[None], np.ones((1, 1)))
    starts = (2 * rates * random.dirichlet([1, 1], len(rates)).T for _ in range(_TRIES))
    fits = (_mixture(table, start, _EITHER_OR_BOTH) for start in starts)
    fit, posterior, rates = max(fits, key=lambda fit: fit[0])
    shares = rates / rates.sum(axis=1, keepdims=True)
    lacks = (shares < LACKING * shares.max(axis=0)) & (uses >= COMMON * uses.max())
    if (
        fit - plain < (len(uses) + 2 * len(_ACTIVITIES)) / 2 * np.log(len(table))
        or not lacks.any(axis=1).all()
    ):
        return [whole]
    takes = shares >= OWN * shares.max(axis=0)
    sides = (posterior @ _EITHER_OR_BOTH >= 0.5).T | ((takes & ~takes[::-1]).astype(int) @ table.T > 1)
    halves = (
        Inflection(whole.stems[side], whole.affixes[own]) for side, own in zip(sides, takes, strict=True)
    )
    return [part for half in halves if len(half.stems) for part in _divided(seen, half, random)]


def _mixture(table: Mask, rates: Floats, kinds: Floats) -> tuple[float, Floats, Floats]:
    """EM for P(form) = 1 − exp(−activity × Σ rate[class, affix]), over the classes of a stem's kind.

    Gives the log likelihood, each stem's probability of each kind, and the rates.
    """
    shown, weights = table.astype(float), np.ones((len(kinds), len(_ACTIVITIES)))
    for _ in range(_STEPS):
        means = ((kinds @ rates)[:, None] * _ACTIVITIES[:, None]).reshape(weights.size, -1)
        chances = -np.expm1(-means)
        joint = (
            shown @ (np.log(chances) + means).T - means.sum(axis=1) + np.log(weights / weights.sum()).ravel()
        )
        each = softmax(joint, axis=1)
        weights = each.sum(axis=0).reshape(weights.shape) + 0.01
        hidden = _ACTIVITIES @ ((each.T @ shown) / chances).reshape(*weights.shape, -1)
        rates = (rates * (kinds.T @ hidden) + 0.05) / (kinds.T @ weights @ _ACTIVITIES + 0.1)[:, None]
    total = round(float(logsumexp(joint, axis=1).sum()), 3)
    return total, each.reshape(len(table), *weights.shape).sum(axis=2).round(6), rates


def _with_rare_stems(seen: sparse.csr_array, shapes: Integers, classes: list[Inflection]) -> list[Inflection]:
    """File each stem of one form by its affix and its shape, as naive Bayes does."""
    rare = np.flatnonzero(np.diff(seen.indptr) == 1)
    scores, traits = np.zeros((len(rare), len(classes))), int(shapes.max(initial=0)) + 1
    for number, (stems, affixes) in enumerate(classes):
        forms, rates = seen[stems][:, affixes], np.zeros(seen.shape[1])
        rates[affixes] = forms.T @ np.maximum(forms.sum(axis=1), 1) ** -2.0
        scores[:, number] = seen[rare] @ rates
        for trait in shapes.T:
            usual = np.bincount(trait, minlength=traits) / len(trait)
            own = (np.bincount(trait[stems], minlength=traits) + usual) / (len(stems) + 1)
            scores[:, number] *= own[trait[rare]]
    sure = scores > SURE * scores.sum(axis=1, keepdims=True)
    return [one._replace(stems=np.r_[one.stems, rare[sure[:, at]]]) for at, one in enumerate(classes)]
