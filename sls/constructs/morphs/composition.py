"""The constructs that are composed of smaller ones: `ations` is worth keeping whole, but it is not a morph.

An entry of the lexicon is either spelled out or given as two other entries, whichever is the shorter. A
construct that is commoner than its parts is a morph in its own right: `er` is not `e r`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.native.arrays import Floats, Integers
from sls.constructs.morphs.kernels import spelled_bits, spelling_of
from sls.constructs.morphs.letters import string_at
from sls.constructs.morphs.segmentation import MOST_CLASSES, STEM, Segmentation

_REFITS = 3
_ROUNDS = 6
_FOLDS = 3
_STRENGTHS = (1e2, 1e3, 1e4, 1e5)


class _Candidates(NamedTuple):
    """Each way to cut an entry into two strings that are entries too."""

    entry: Integers
    lengths: Integers
    """Of the first part."""
    parts: Integers
    """Side × candidate: their strings."""
    chances: Floats
    """Side × candidate: their shares of the text's morphs."""


def composition(analysis: Segmentation) -> Integers:
    """For each entry, the length of its first part, or 0 if it is a morph."""
    entries, letters = analysis.entries, analysis.letters
    strings = entries.constructs // MOST_CLASSES
    frequency = np.bincount(strings, entries.uses * (strings > 0), len(letters.places))
    entry, cuts = analysis.inner_positions(np.ones(len(strings), bool))
    begins, ends = entries.begins[entry], entries.ends[entry]
    parts = np.array([string_at(letters, cuts, cuts - begins), string_at(letters, ends, ends - cuts)])
    # An affix lives mostly inside longer ones, so its own count understates it: the geometric mean is used.
    common = np.where(
        entries.roles[entry] == STEM, frequency[parts].min(axis=0) ** 2, frequency[parts].prod(axis=0)
    )
    known = common >= np.maximum(frequency[strings][entry], 1) ** 2
    entry, parts = entry[known], parts[:, known]
    candidates = _Candidates(entry, (cuts - begins)[known], parts, frequency[parts] / entries.uses.sum())
    found = np.zeros(len(strings), np.int64)
    for _ in range(_REFITS if len(entry) else 0):
        spelled = _spelled(analysis, found == 0)
        fits = (_fitted(candidates, entries.roles, spelled, strength) for strength in _STRENGTHS)
        posterior = max(fits, key=lambda fit: fit[0])[1].round(9)
        order = np.argsort(posterior, kind="stable")
        found[entry[order]] = candidates.lengths[order]
        found *= np.bincount(entry, posterior, len(found)) > 0.5
    return found


def _spelled(analysis: Segmentation, morphs: NDArray[np.bool_]) -> Floats:
    """Each entry's probability under a spelling learned from other entries that are not composed."""
    entries, letters = analysis.entries, analysis.letters
    spans = np.array([entries.begins, entries.ends, entries.roles])
    fold, bits = np.arange(len(morphs)) % _FOLDS, np.empty(len(morphs))
    for held in range(_FOLDS):
        begins, ends, roles = spans[:, morphs & (fold != held)].copy()
        spelling = spelling_of(letters, begins, ends, roles, len(analysis.alphabet), True)
        bits[fold == held] = spelled_bits(letters, spelling, *spans[:, fold == held].copy())
    return 2.0**-bits


def _fitted(
    candidates: _Candidates, roles: Integers, spelled: Floats, strength: float
) -> tuple[float, Floats]:
    """The lexicon's log probability and each candidate's posterior, by expectation-maximisation.

    A part is as likely as it is common in other entries of the role, smoothed toward the text by `strength`.
    """
    entry, role = candidates.entry, roles[candidates.entry]
    slots = candidates.parts * 3 + role
    posterior, share = np.zeros(len(entry)), np.full(3, 0.5)
    for _ in range(_ROUNDS):
        composed = share[role]
        total = np.bincount(role, posterior, 3)[role]
        for slot, chance in zip(slots, candidates.chances, strict=True):
            others = np.maximum(np.bincount(slot, posterior)[slot] - posterior, 0.0)
            composed = composed * (others + strength * chance) / (total + strength)
        whole = (1 - share[roles]) * spelled + np.bincount(entry, composed, len(roles))
        posterior = composed / whole[entry]
        share = (np.bincount(role, posterior, 3) + 0.5) / (np.bincount(roles, minlength=3) + 1.0)
    return round(float(np.log2(whole).sum()), 3), posterior
