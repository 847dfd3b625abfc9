"""A refined grammar as counts in blocks, and their estimation by inside-outside on the given trees."""

from dataclasses import dataclass, replace

import numpy as np

from lrs.grammar import Class, Grammar, Word
from lrs.grammar.naming import free_name
from lrs.native.arrays import Integers
from lrs.refined.blocks import ABSENT, Blocks, Cells, Values, blocked, joined
from lrs.refined.folding import folded
from lrs.trees.tree import HELPER
from sls.errors import SlsError
from sls.levels.trees.smoothing import blend, smoothed
from sls.levels.trees.treebank import Sample, Treebank

BATCHES, FEWEST_IN_BATCH = 10, 50
RATE = 8
"""How many times over one pass renews the counts of a common skeleton."""
_RARE = 20
_FAINT = 1e-4
"""A count that is not worth carrying from one layout to the next."""


@dataclass(frozen=True)
class Model:
    """How often each rule among subclasses is expected to have applied in a sample."""

    bank: Treebank
    subclasses: list[list[Class]]
    """Those of each label of the treebank."""
    blocks: Blocks
    counts: Values

    @property
    def cells(self) -> Cells:
        """The counts, rule by rule."""
        return self.blocks.cells(self.counts, _FAINT)

    @property
    def uses(self) -> Values:
        """Label × subclass: how often it occurs."""
        cells, shape = self.cells, (len(self.subclasses), int(self.blocks.sizes.max()))
        flat = self.blocks.labels[cells.skeleton, 0] * shape[1] + cells.parent
        return np.bincount(flat, cells.values, shape[0] * shape[1]).reshape(shape).astype(np.float32)

    def weights(self, sample: Sample, least: float = 0.0) -> Values:
        """The probabilities that the counts give."""
        return smoothed(self.blocks, self.counts, sample.sharing, least)


def model_of(bank: Treebank, subclasses: list[list[Class]], cells: Cells) -> Model:
    """Lay out some counts."""
    return Model(bank, subclasses, *blocked(np.array(list(map(len, subclasses))), bank.labels, cells))


def plain_model(bank: Treebank, sample: Sample) -> Model:
    """One class to a label, with the counts that the trees show."""
    zeros = np.zeros(len(bank.skeletons), np.int64)
    cells = Cells(np.arange(len(zeros)), zeros, zeros, zeros, sample.totals.astype(float))
    return model_of(bank, _with_every_label(bank, {}, set()), cells.at(sample.totals > 0))


def laid_out(grammar: Grammar, bank: Treebank) -> Model:
    """A model whose counts are the grammar's probabilities, for the skeletons of the treebank."""
    parts = folded(grammar)
    root = next(iter(bank.label_index))
    if next(iter(parts.subclasses)) != root:
        raise SlsError(f"the grammar starts from {grammar.start}, but the trees from {root}")
    subclasses = _with_every_label(bank, parts.subclasses, set(grammar.class_index))
    numbers = {skeleton: number for number, skeleton in enumerate(bank.skeletons)}
    number = np.array([numbers.get(skeleton, ABSENT) for skeleton in parts.skeletons], np.int64)
    phrases = parts.cells._replace(skeleton=number[parts.cells.skeleton])

    listed = np.array(
        [
            n
            for n, (_, right) in enumerate(bank.skeletons)
            if right in parts.terminals and isinstance(right[0], Word)
        ],
        np.int64,
    )
    terminals = np.array([parts.terminals[bank.skeletons[n].right] for n in listed.tolist()], np.int64)
    which, emitter, probability = parts.emitters.rows(terminals)
    via, user, share = parts.users.rows(emitter)
    skeleton = listed[which[via]]
    zeros = np.zeros_like(skeleton)
    words = Cells(skeleton, parts.subclass_of[user], zeros, zeros, probability[via] * share)
    label = np.array([bank.label_index.get(name, ABSENT) for name in parts.subclasses])
    own_tag = label[parts.label_of[user]] == bank.labels[skeleton, 0]

    return model_of(bank, subclasses, joined(phrases.at(phrases.skeleton != ABSENT), words.at(own_tag)))


def carried(model: Model, bank: Treebank) -> Model:
    """The same counts, laid out for a treebank that has more trees."""
    numbers = {skeleton: number for number, skeleton in enumerate(bank.skeletons)}
    number, cells = np.array([numbers[skeleton] for skeleton in model.bank.skeletons]), model.cells
    known = dict(zip(model.bank.label_index, model.subclasses, strict=True))
    subclasses = _with_every_label(bank, known, {entry.name for own in model.subclasses for entry in own})
    return model_of(bank, subclasses, cells._replace(skeleton=number[cells.skeleton]))


def counted(probabilities: Model, sample: Sample) -> Model:
    """The counts that a grammar leads to in the sample. What it lacks of the trees is added."""
    return reestimated(seeded(_recounted(probabilities, sample.trees, probabilities.counts), sample), sample)


def seeded(model: Model, sample: Sample) -> Model:
    """Give the skeletons that have no counts their totals, among the commonest subclasses of their labels."""
    blocks = model.blocks
    cells = model.cells
    missing = np.flatnonzero(
        (sample.totals > 0) & (np.bincount(cells.skeleton, minlength=len(sample.totals)) == 0)
    )
    if not len(missing):
        return model
    uses = model.uses
    commonest = [
        np.argsort(-uses[label, :size], kind="stable")[:4] for label, size in enumerate(blocks.sizes)
    ]
    commonest.append(np.zeros(1, np.int64))
    parts = [cells]
    for skeleton in missing:
        grid = np.meshgrid([skeleton], *(commonest[label] for label in blocks.labels[skeleton]))
        values = np.full(grid[0].size, sample.totals[skeleton] / grid[0].size)
        parts.append(Cells._make([*(axis.ravel() for axis in grid), values]))
    return model_of(model.bank, model.subclasses, joined(*parts))


def reestimated(model: Model, sample: Sample) -> Model:
    """One pass of inside-outside over the whole sample."""
    return _recounted(model, sample.trees, model.weights(sample))


def trained(model: Model, sample: Sample, passes: int, random: np.random.Generator) -> Model:
    """Stepwise inside-outside: the counts move after each batch, so far fewer passes are needed.

    How often a skeleton occurs is known, and only how its count divides among subclasses is not. So each
    moves at its own rate: a rare one is replaced whenever it is met, and a common one is averaged.
    """
    counts, gradient = model.counts.copy(), np.zeros_like(model.counts)
    for _ in range(passes):
        for batch in np.array_split(
            random.permutation(sample.trees), min(BATCHES, -(-len(sample.trees) // FEWEST_IN_BATCH))
        ):
            weights = smoothed(model.blocks, counts, sample.sharing, 0.0)
            model.bank.given.bits(model.blocks, weights, batch, gradient)
            met = model.bank.totals(batch) / np.maximum(sample.totals, 1)
            step = np.minimum(np.where(sample.totals > _RARE, RATE, 1) * met, 1)
            old, new = (1 - step).astype(np.float32), (step / np.maximum(met, 1e-30)).astype(np.float32)
            blend(model.blocks, counts, weights, gradient, old, new)
    return replace(model, counts=counts)


def pruned(model: Model, least: float) -> Model:
    """Drop the rows whose count is less than `least`, but never the best of a block (§2 c)."""
    blocks = model.blocks
    rows = np.add.reduceat(model.counts, blocks.row_starts)
    best = np.zeros(len(blocks.widths), np.float32)
    np.maximum.at(best, blocks.row_skeletons, rows)
    kept = rows >= np.minimum(least, best[blocks.row_skeletons])
    counts = model.counts * np.repeat(kept, blocks.widths[blocks.row_skeletons])
    return model_of(model.bank, model.subclasses, blocks.cells(counts, _FAINT))


def _recounted(model: Model, trees: Integers, weights: Values) -> Model:
    gradient = np.zeros_like(weights)
    model.bank.given.bits(model.blocks, weights, trees, gradient)
    return replace(model, counts=weights * gradient)


def _with_every_label(bank: Treebank, known: dict[str, list[Class]], taken: set[str]) -> list[list[Class]]:
    """The known subclasses of each label, or else a new class, which gets its numeral when it is written."""
    taken = taken | {label for label in bank.label_index if label in known}
    found = []
    for label in bank.label_index:
        if label not in known:
            name = free_name(label.replace(" ", "_"), taken)
            known = known | {label: [Class(0, name, label=label, inline=label.endswith(HELPER))]}
        found.append(known[label])
    return found
