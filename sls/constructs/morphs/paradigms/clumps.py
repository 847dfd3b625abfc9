"""Binary classification of stems against affixes (§3): paired clumps of both, which may overlap.

A stem's class must be told from the few forms that a text happens to show. So the clumps are the factors of
a model: stem s is seen with affix e with probability 1 − exp(−Σₖ a[s, k] θ[k, e]), where a and θ have sparse
gamma priors. It is fitted by variational Bayes, whose bound is a description length, and clumps are merged
while that gets shorter.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import digamma, gammaln

from lrs.native.arrays import Floats

MOST_CLUMPS = 32
MOST_STEMS = 4000
"""The clumps are sought among a sample of so many stems."""
STEM_SHAPE, AFFIX_SHAPE = 0.05, 0.05
_FIRST_STEPS, _STEPS, _TRIALS = 40, 8, 4


class Clumps(NamedTuple):
    """How many of the forms that were seen each clump accounts for."""

    stems: Floats
    """Stem × clump."""
    affixes: Floats
    """Affix × clump."""
    length: float = np.inf
    """Of the description, in nats."""


def clumps_of(seen: sparse.csr_array, random: np.random.Generator) -> Clumps:
    """`seen` is stem × affix. A stem with one form says nothing of what goes together, and is only filed."""
    telling = np.flatnonzero(np.diff(seen.indptr) > 1)
    if not len(telling):
        return Clumps(seen.sum(axis=1)[:, None], seen.sum(axis=0)[:, None])
    sample = seen[np.sort(random.permutation(telling)[:MOST_STEMS])]
    found = _fitted(sample, _first(sample), _FIRST_STEPS)
    while shorter := next((one for one in _mergers(sample, found) if one.length < found.length), None):
        found = shorter
    return _fitted(
        seen, Clumps(np.ones((seen.shape[0], found.affixes.shape[1])), found.affixes), 3 * _STEPS, True
    )


def _first(seen: sparse.csr_array) -> Clumps:
    """A clump round each of some pivots: common affixes whose stems the earlier pivots lack."""
    shares = sparse.diags_array(1 / seen.sum(axis=1)) @ seen
    together, uses = (seen.T @ shares).toarray(), seen.sum(axis=0)
    profiles = together / np.maximum(uses, 1)[:, None]
    np.fill_diagonal(profiles, 0)
    np.fill_diagonal(profiles, profiles.max(axis=1))
    roots = np.sqrt(profiles / np.maximum(profiles.sum(axis=1, keepdims=True), 1e-9))
    distance, pivots = np.ones(len(uses)), []
    for _ in range(min(MOST_CLUMPS, int(np.count_nonzero(uses)))):
        pivots.append(int(np.argmax((distance**2 * uses).round(6))))
        distance = np.minimum(distance, 1 - roots @ roots[pivots[-1]])
    affixes = profiles[pivots].T ** 2 / np.maximum(uses, 1)[:, None]
    affixes *= (uses / np.maximum(affixes.sum(axis=1), 1e-30))[:, None]
    return Clumps(np.ones((seen.shape[0], len(pivots))), affixes)


def _fitted(seen: sparse.csr_array, start: Clumps, steps: int, filing: bool = False) -> Clumps:
    """When only filing stems, the affixes' counts are not fed back."""
    rows, columns = np.repeat(np.arange(seen.shape[0]), np.diff(seen.indptr)), seen.indices
    stems, affixes, _ = start
    for _ in range(steps):
        a, theta, length = _factors(stems, affixes)
        rates = np.maximum(np.einsum("nk,nk->n", a[rows], theta[columns]), 1e-200)
        chances = -np.expm1(-rates)
        length -= (rates + np.log(chances)).sum()
        hidden = sparse.csr_array((1 / chances, columns, seen.indptr), seen.shape)
        stems, affixes = a * (hidden @ theta), affixes if filing else theta * (hidden.T @ a)
    used = stems.sum(axis=0) >= min(1, stems.sum(axis=0).max())
    return Clumps(stems[:, used], affixes[:, used], round(float(length), 3))


def _factors(stems: Floats, affixes: Floats) -> tuple[Floats, Floats, float]:
    """exp E[log a], exp E[log θ], and the nats that they cost. Each θ[k] sums to 1, as a Dirichlet does."""
    shapes, pseudo = stems + STEM_SHAPE, affixes + AFFIX_SHAPE
    prior_rate = STEM_SHAPE / (stems.mean(axis=0) + 1e-9)
    log_a = digamma(shapes) - np.log1p(prior_rate)
    log_theta = digamma(pseudo) - digamma(pseudo.sum(axis=0))
    evidence = (gammaln(shapes) - gammaln(STEM_SHAPE) - stems * log_a).sum()
    evidence += (
        len(stems) * STEM_SHAPE * np.log(prior_rate) - shapes.sum(axis=0) * np.log1p(prior_rate)
    ).sum()
    evidence += (gammaln(pseudo) - gammaln(AFFIX_SHAPE) - affixes * log_theta).sum()
    evidence += (gammaln(len(affixes) * AFFIX_SHAPE) - gammaln(pseudo.sum(axis=0))).sum()
    return np.exp(log_a), np.exp(log_theta), -evidence


def _mergers(seen: sparse.csr_array, found: Clumps) -> Iterator[Clumps]:
    """The likest pairs of clumps, each as one."""
    size = found.stems.shape[1]
    roots = [np.sqrt(side / side.sum(axis=0)) for side in found[:2]]
    likeness = np.sum([side.T @ side for side in roots], axis=0).round(6)
    pairs = sorted(((i, j) for j in range(size) for i in range(j)), key=lambda pair: -likeness[pair])
    for first, second in pairs[:_TRIALS]:
        merging = np.eye(size)
        merging[second, first] = 1
        merging = np.delete(merging, second, axis=1)
        yield _fitted(seen, Clumps(found.stems @ merging, found.affixes @ merging), _STEPS)
