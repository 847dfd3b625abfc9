"""The latent split, by split-merge (Petrov et al. 2006). An extension: the paper has nothing like it.

§4.4 tells subclasses apart by the places where they stand. Here every class is cut in two at random, and
inside-outside on the given trees draws the halves apart, so that they can differ in anything: in what lies
below them, or in how two places of one rule agree. The halves that gain little are merged back.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.grammar import Class
from lrs.native.arrays import Integers
from lrs.refined.blocks import ABSENT, Cells, joined
from lrs.refined.given import merging_losses
from sls.levels.trees.model import Model, model_of, pruned, reestimated, seeded, trained
from sls.levels.trees.treebank import Sample

NOISE = 0.8
"""A count is shared between two halves at random, within this range around one half."""
SETTLING_PASSES = 2
_FAINT, _FAINT_ROW = 3e-3, 1e-2


class Half(NamedTuple):
    """The new half of a class, by its position among the subclasses of its label."""

    origin: Class
    label: int
    subclass: int
    gain: float
    """The bits of the trees that merging it back would lose."""


@dataclass(frozen=True)
class Split:
    """A model in which many classes are split."""

    model: Model
    twins: Integers
    """Label × subclass: for a new half, the old one. Otherwise ABSENT."""
    halves: dict[str, Half]
    """By the name of the class that was split."""


def halved(model: Model, chosen: NDArray[np.bool_], random: np.random.Generator) -> tuple[Model, Integers]:
    """Share the counts of some subclasses with new halves, at random. Also returns `Split.twins`.

    `chosen` is label × subclass. A new half has the same `Class` as the old one.
    """
    labels = model.bank.labels
    halves = np.full((len(model.subclasses) + 1, model.blocks.sizes.max()), ABSENT)
    twins = np.full((len(model.subclasses), 2 * halves.shape[1]), ABSENT)
    subclasses = [list(members) for members in model.subclasses]
    for label, old in np.argwhere(chosen).tolist():
        halves[label, old], twins[label, len(subclasses[label])] = len(subclasses[label]), old
        subclasses[label].append(subclasses[label][old])
    cells = model.blocks.cells(model.counts, _FAINT)
    for place, column in enumerate(("parent", "left", "right")):
        half = halves[labels[cells.skeleton, place], cells.subclass(place)]
        divided = half != ABSENT
        share = 0.5 + NOISE * (random.random(divided.sum()) - 0.5)
        new = cells.at(divided)._replace(**{column: half[divided]}, values=cells.values[divided] * share)
        cells.values[divided] -= new.values
        cells = joined(cells, new)
    return model_of(model.bank, subclasses, cells), twins


def trial_split(model: Model, sample: Sample, names: Collection[str], random: np.random.Generator) -> Split:
    """Split these classes, train, and measure what each split is worth."""
    chosen = np.zeros((len(model.subclasses), model.blocks.sizes.max()), bool)
    for label, members in enumerate(model.subclasses):
        chosen[label, : len(members)] = [entry.name in names for entry in members]
    split, twins = halved(model, chosen, random)
    split, subclasses, settings = seeded(split, sample), split.subclasses, model.bank.settings
    words = int(model.bank.given.lengths[sample.trees].sum())
    passes = settings.passes or min(max(round(5e5 / max(words, 1)), 6), 24)
    first = passes // 2
    split = pruned(trained(split, sample, first, random), _FAINT_ROW)
    split = trained(split, sample, passes - first, random)
    weights, uses, losses = split.weights(sample), split.uses, np.zeros(twins.shape)
    for given, own, _ in model.bank.given.chunks.holding(sample.trees):
        losses += merging_losses(split.blocks, weights, given, own, twins, uses)
    found = {
        subclasses[label][new].name: Half(
            subclasses[label][new], label, new, round(float(losses[label, new]), 3)
        )
        for label, new in np.argwhere(twins != ABSENT).tolist()
    }
    return Split(split, twins, found)


def merged_back(split: Split, kept: dict[str, Class], sample: Sample, random: np.random.Generator) -> Model:
    """Keep the splits of some classes, whose new halves are given, and undo the others."""
    model, labels = split.model, split.model.bank.labels
    subclasses: list[list[Class]] = [[] for _ in model.subclasses]
    target = np.zeros((len(subclasses) + 1, split.twins.shape[1]), np.int64)
    for label, members in enumerate(model.subclasses):
        for position, entry in enumerate(members):
            twin = split.twins[label, position]
            if twin == ABSENT or entry.name in kept:
                target[label, position] = len(subclasses[label])
                subclasses[label].append(entry if twin == ABSENT else kept[entry.name])
            else:
                target[label, position] = twin
    cells = model.cells
    places = (target[labels[cells.skeleton, place], cells.subclass(place)] for place in range(3))
    merged = model_of(model.bank, subclasses, Cells._make([cells.skeleton, *places, cells.values]))
    return reestimated(trained(merged, sample, SETTLING_PASSES, random), sample)
