"""The user's conventions: a semi-Markov conditional random field, fitted to the known words.

An analysis scores the sum of its cuts' and its morphs' features. With no evidence, the weights favour the
cuts that were found without known words.
"""

from collections.abc import Iterable
from math import exp, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from lrs.native.arrays import Floats, Integers
from lrs.native.compiling import allocating, step
from sls.constructs.morphs.known.features import Feature, Features, Spans, spans_of
from sls.constructs.morphs.letters import LONGEST, Letters

VARIANCE = 3.0
"""Of the Gaussian prior on each weight."""
LIKELY = 0.42
"""The probability at which a cut is made. F1 is greatest when this is half of it."""
_STEPS = 100
_CHUNK = 100_000
"""Letters that are scored at once."""


class _Design(NamedTuple):
    """Item × weight, with the keys that each feature has weights for."""

    matrix: sparse.csr_array
    keys: list[Integers]
    prior: Floats


def conventional_cuts(
    letters: Letters, roles: NDArray[np.int8], known: Integers, cuts: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Where each morph starts. `roles` is a first analysis, and `cuts` holds for the `known` words."""
    features, spans = Features(letters, roles), spans_of(letters, known)
    of_cuts = _design(features.of_cuts(spans.positions), features.before[spans.positions] > 0)
    of_morphs = _design(features.of_morphs(spans), np.ones(len(spans.ends), bool))
    cut_weights, morph_weights = _fitted(spans, of_cuts, of_morphs, spans.morphs(cuts))
    chances, words = np.empty(len(roles)), np.arange(len(letters.starts) - 1)
    for chunk in np.split(words, np.flatnonzero(np.diff(letters.starts[:-1] // _CHUNK)) + 1):
        some = spans_of(letters, chunk)
        scores = _scores(features.of_morphs(some), of_morphs.keys, morph_weights)
        scores += _scores(features.of_cuts(some.positions), of_cuts.keys, cut_weights)[some.begins]
        chances[some.positions] = np.bincount(some.begins, posteriors(some, scores)[0])
    found = chances.round(6) > LIKELY
    found[spans.positions] = cuts[spans.positions]
    return within_reach(found)


def within_reach(cuts: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The same, with one more wherever a morph would be longer than `LONGEST`."""
    at = np.arange(len(cuts))
    return (at - np.maximum.accumulate(at * cuts)) % LONGEST == 0


def _design(features: Iterable[Feature], counted: NDArray[np.bool_]) -> _Design:
    blocks, keys, priors = [], [], []
    for feature in features:
        found, columns = np.unique(np.broadcast_to(feature.keys, counted.shape), return_inverse=True)
        cells = counted * np.asarray(feature.values, float), columns, np.arange(len(counted) + 1)
        blocks.append(sparse.csr_array(cells, shape=(len(counted), len(found))))
        blocks[-1].eliminate_zeros()
        keys.append(found)
        priors.append(np.full(len(found), feature.prior))
    return _Design(sparse.hstack(blocks, format="csr"), keys, np.concatenate(priors))


def _fitted(spans: Spans, cuts: _Design, morphs: _Design, true: NDArray[np.bool_]) -> list[Floats]:
    """The weights of both kinds that make the true analyses most probable."""
    prior, size = np.r_[cuts.prior, morphs.prior], len(cuts.prior)

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = (cuts.matrix @ weights[:size])[spans.begins] + morphs.matrix @ weights[size:]
        expected, total = posteriors(spans, scores)
        excess, pull = expected - true, (weights - prior) / VARIANCE
        slope = np.r_[cuts.matrix.T @ np.bincount(spans.begins, excess), morphs.matrix.T @ excess]
        return total - scores[true].sum() + pull @ (weights - prior) / 2, slope + pull

    found = optimize.minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    return np.split(found.x, [size])


def _scores(features: Iterable[Feature], keys: list[Integers], weights: Floats) -> Floats:
    total = np.zeros(1)
    for feature, known in zip(features, keys, strict=True):
        table = np.zeros(known[-1] + 2)  # Its last entry is for every greater key.
        table[known], weights = weights[: len(known)], weights[len(known) :]
        total = total + table.take(feature.keys, mode="clip") * feature.values
    return total


@step
def _log_sum(one: float, other: float) -> float:
    return max(one, other) + (log1p(exp(-abs(one - other))) if abs(one - other) < 30 else 0.0)


@allocating
def posteriors(spans: Spans, scores: Floats) -> tuple[Floats, float]:
    """Each span's probability of being a morph, and the log of the sum over all analyses.

    No span crosses from one word to the next, so the words are taken as one long string.
    """
    begins, ends, size = spans.begins, spans.ends, len(spans.positions)
    forward, backward = np.full(size + 1, -np.inf), np.full(size + 1, -np.inf)
    forward[0] = backward[size] = 0.0
    for span in range(len(ends)):
        forward[ends[span]] = _log_sum(forward[ends[span]], forward[begins[span]] + scores[span])
    found = np.empty(len(ends))
    for span in range(len(ends) - 1, -1, -1):
        rest = scores[span] + backward[ends[span]]
        backward[begins[span]] = _log_sum(backward[begins[span]], rest)
        found[span] = exp(forward[begins[span]] + rest - forward[size])
    return found, forward[size]
