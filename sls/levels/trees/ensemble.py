"""More grammars for the same trees. An extension, after Petrov 2010.

Inside-outside ends at a local optimum, and grammars from other random starts make other mistakes. The cycles
have found how finely each label is worth dividing, so these are split straight to their size, with no guard.
"""

from collections.abc import Iterator

import numpy as np

from lrs.native.arrays import Integers
from sls.levels.trees.model import Model, plain_model, pruned, seeded, trained
from sls.levels.trees.split_merge import halved
from sls.levels.trees.treebank import Sample

LARGE = 100_000
"""From so many words on, two more members add less than half to a run's time."""
GROWTH = 2
"""Nothing is merged back, so a label gets this many subclasses for each that the cycles gave it."""
MOST_SUBCLASSES = 32
"""Of one label. A rule's cost grows as the cube of this, and more add no accuracy."""
STAGES = (3, 1, 0)
"""The model is trained when its labels have 2 ** -stage of their subclasses."""
PASSES = 5
_FAINT_ROW = 0.1


def ensemble_size(words: int) -> int:
    """The default for a treebank of so many words."""
    return 3 if words < LARGE else 5


def other_models(first: Model, sample: Sample, count: int, seed: int) -> Iterator[Model]:
    """A label that the first model leaves whole, such as a protected one, is whole in these too."""
    sizes = np.minimum(GROWTH * (first.blocks.sizes - 1) + 1, MOST_SUBCLASSES)
    for number in range(count):
        random, model = np.random.default_rng([seed, number]), plain_model(first.bank, sample)
        for stage in STAGES:
            model = seeded(_grown(model, -(-sizes // 2**stage), random), sample)
            model = pruned(trained(model, sample, PASSES, random), _FAINT_ROW)
        yield model


def _grown(model: Model, sizes: Integers, random: np.random.Generator) -> Model:
    """Halve the subclasses that are most used, until each label has so many."""
    while (wanted := sizes - model.blocks.sizes).any():
        rank = np.argsort(np.argsort(-model.uses, axis=1, kind="stable"), axis=1)
        model, _ = halved(model, rank < np.minimum(wanted, model.blocks.sizes)[:, None], random)
    return model
