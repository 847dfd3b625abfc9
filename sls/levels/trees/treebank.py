"""A treebank, numbered once for all the cycles that learn from it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.grammar import Word
from lrs.native.arrays import Integers
from lrs.refined.blocks import ABSENT, Blocks, Reals, Skeleton, Values, label_table
from lrs.refined.given import GivenTrees, given_trees, tree_bits
from lrs.text.sentence import Sentence
from lrs.trees.brackets import ROOT
from lrs.trees.chunks import Chunks
from lrs.trees.tree import Tree
from sls.errors import SlsError
from sls.levels.trees.shapes import Shape, Shapes
from sls.levels.trees.smoothing import Sharing
from sls.settings.trees import TreesSettings

OPEN_SHARE = 0.003
"""A tag that has this share of the rare words may take a word of any shape."""
OPEN_USES = 0.5
"""The imaginary uses of each shape, which those tags divide among them."""


class Sample(NamedTuple):
    """The trees that a grammar is estimated from."""

    trees: Integers
    totals: Integers
    """How often each skeleton occurs in them."""
    sharing: Sharing
    shape_words: dict[Shape, dict[str | None, float]]
    """The probability of each word of a shape. None stands for all unseen words."""


@dataclass(frozen=True)
class NumberedTrees:
    """Some sentences' trees under one root label, with skeletons numbered in the order of their first use."""

    sentences: Sequence[Sentence]
    root: str
    chunks: Chunks[GivenTrees]
    skeletons: list[Skeleton]

    def totals(self, trees: Integers, size: int) -> Integers:
        """How often each of so many skeletons occurs in some trees."""
        found = np.zeros(size, np.int64)
        for given, own, _ in self.chunks.holding(trees):
            found += np.bincount(given.edges[given.nodes(own), 0], minlength=size)
        return found

    def sums(self, values: NDArray) -> NDArray:
        """For each tree, the sum over its nodes of a value for each skeleton, or for each of the first."""
        values = np.pad(values, (0, len(self.skeletons)))
        return np.concatenate(
            [np.add.reduceat(values[g.edges[:, 0]], g.first_node[:-1]) for g in self.chunks]
        )

    def bits(self, blocks: Blocks, weights: Values, trees: Integers, gradient: Values) -> Reals:
        """As `tree_bits`."""
        found = np.empty(len(trees))
        for given, own, at in self.chunks.holding(trees):
            found[at] = tree_bits(blocks, weights, given, own, gradient)
        return found

    @cached_property
    def lengths(self) -> Integers:
        """The words of each tree."""
        return self.sums(np.array([sum(isinstance(s, Word) for s in right) for _, right in self.skeletons]))

    @cached_property
    def first_trees(self) -> Integers:
        """The first tree that has each skeleton."""
        found, earlier = np.full(len(self.skeletons), len(self.sentences)), 0
        for given in self.chunks:
            sizes = np.diff(given.first_node)
            np.minimum.at(found, given.edges[:, 0], np.repeat(np.arange(len(sizes)) + earlier, sizes))
            earlier += len(sizes)
        return found


@dataclass(frozen=True)
class Treebank:
    """Trees as skeletons. Those from a tag to a word shape are listed too, though no tree shows them."""

    given: NumberedTrees
    """It has the skeletons of the first so many of these, and may be asked about those alone."""
    settings: TreesSettings
    skeletons: list[Skeleton]
    label_index: dict[str, int]
    """The root comes first, and tags last."""
    labels: Integers
    words: dict[int, tuple[str, Shape]]
    """The word of each skeleton from a tag to a word, with its shape. Empty if shapes are not used."""
    shapes: list[Shape]

    def totals(self, trees: Integers) -> Integers:
        """How often each skeleton occurs in some trees."""
        return self.given.totals(trees, len(self.skeletons))

    def sample(self, trees: Integers) -> Sample:
        """A word seen once stands for one unseen word as well, as in the Good-Turing estimate."""
        settings, totals = self.settings, self.totals(trees)
        seen: Counter[str] = Counter()
        for skeleton, (word, _) in self.words.items():
            seen[word] += int(totals[skeleton])
        to_shape = {word: settings.shape_weight / (n + settings.shape_weight) for word, n in seen.items()}
        members: dict[Shape, dict[str | None, float]] = {shape: {None: OPEN_USES} for shape in self.shapes}
        for word, shape in dict(self.words.values()).items():
            members[shape][None] += seen[word] == 1
            if 0 < seen[word] <= settings.rare:
                members[shape][word] = to_shape[word] * seen[word]
        shape_words = {}
        for shape, weights in members.items():
            total = sum(weights.values())
            shape_words[shape] = {word: weight / total for word, weight in weights.items()}

        lexical = self.labels[:, 1] == ABSENT
        sharing = Sharing(
            np.where(lexical, settings.word_share, settings.share).astype(np.float32),
            np.where(lexical, settings.word_discount, settings.discount).astype(np.float32),
            np.full(len(totals), ABSENT),
            *np.zeros((4, len(totals)), np.float32),
        )
        index = {skeleton: number for number, skeleton in enumerate(self.skeletons)}
        rarity = np.zeros(len(totals))
        for skeleton, (word, shape) in self.words.items():
            rarity[skeleton] = max(seen[word], 1) ** -2
            if seen[word] <= settings.rare:
                sharing.shape[skeleton] = index[Skeleton(self.skeletons[skeleton].left, (shape.pattern,))]
                sharing.to_shape[skeleton] = to_shape[word]
                sharing.unseen[skeleton] = seen[word] == 1
                sharing.in_shape[skeleton] = shape_words[shape][word if seen[word] else None]
        rare = np.bincount(self.labels[:, 0], totals * rarity)
        openness = (rare / max(rare.sum(), 1e-9))[self.labels[:, 0]]
        shaped = np.array([not isinstance(right[-1], str | Word) for _, right in self.skeletons])
        sharing.imaginary[:] = OPEN_USES * openness * (shaped & (openness >= OPEN_SHARE))
        return Sample(trees, totals, sharing, shape_words)


def treebank(given: NumberedTrees, size: int, training: Integers, settings: TreesSettings) -> Treebank:
    """The first so many trees. Word shapes are chosen on the training ones alone."""
    shown = given.skeletons[: np.searchsorted(given.first_trees, size)]
    numbers = {skeleton: number for number, skeleton in enumerate(shown)}
    words, every_shape = {}, []
    if settings.shapes:
        seen: Counter[str] = Counter()
        for (_, right), total in zip(shown, given.totals(training, len(shown)).tolist(), strict=True):
            for symbol in right if total else ():
                if isinstance(symbol, Word):
                    seen[symbol.text] += total
        shapes = Shapes((word for word, count in seen.items() if count <= 2), settings.ending_words)
        for (_, right), number in numbers.items():
            if len(right) == 1 and isinstance(right[0], Word):
                words[number] = right[0].text, shapes.of(right[0].text)
        skeletons, every_shape = list(numbers), shapes.all
        for tag in dict.fromkeys(skeletons[number].left for number in words):
            for shape in every_shape:
                numbers[Skeleton(tag, (shape.pattern,))] = len(numbers)
    phrases = [left for left, right in numbers if any(isinstance(symbol, str) for symbol in right)]
    names = dict.fromkeys([given.root, *phrases, *(left for left, _ in numbers)])
    label_index = {name: position for position, name in enumerate(names)}
    labels = label_table(numbers, label_index)
    return Treebank(given, settings, list(numbers), label_index, labels, words, every_shape)


def numbered_trees(sentences: Sequence[Sentence]) -> NumberedTrees:
    """If the trees' roots differ, all are put under TOP."""
    roots = {tree and (tree.label or ROOT) for tree in (sentence.tree for sentence in sentences)}
    if None in roots or not roots:
        raise SlsError("learning from trees needs bracketed trees (.mrg, .tree or .ptb), and at least one")
    root, numbers = ROOT if len(roots) > 1 else str(roots.pop()), dict[Skeleton, int]()
    trees = (Tree(tree.label or ROOT, tree.children) for sentence in sentences if (tree := sentence.tree))
    rooted = (tree if tree.label == root else Tree(root, (tree,)) for tree in trees)
    chunks = Chunks(rooted, lambda some: given_trees(some, numbers))
    return NumberedTrees(sentences, root, chunks, list(numbers))
