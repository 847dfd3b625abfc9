"""Changes to a treebank's grammar, made and measured for the guard."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrs.grammar import Class, Grammar, Word
from lrs.refined.blocks import Indices
from lrs.refined.given import tree_bits
from lrs.requests import SplitClass, apply
from lrs.spelling import spelling_bits
from lrs.statistics import Score
from sls.description import CLASS_BITS, WORD_BITS
from sls.operations.evidence import Change
from sls.trees.latent import Split, merged_back
from sls.trees.model import Model, counted, laid_out
from sls.trees.treebank import Sample, Treebank

UNDERIVED_BITS = 100.0
"""What the guard charges for each word of a tree that the grammar cannot derive."""


@dataclass(frozen=True)
class Bench:
    """The trees by which changes are judged."""

    bank: Treebank
    training: Sample
    validation: Indices

    @cached_property
    def lengths(self) -> Indices:
        """The words of each tree."""
        return np.array([len(sentence.tokens) for sentence in self.bank.sentences])

    @cached_property
    def unseen_bits(self) -> NDArray[np.float64]:
        """For each tree, the spelling of the words that no training tree has."""
        bank, totals = self.bank, self.training.totals
        seen = {word for skeleton, (word, _) in bank.words.items() if totals[skeleton]}
        bits = np.zeros(len(totals))
        for skeleton, (word, _) in bank.words.items():
            bits[skeleton] = 0.0 if word in seen else spelling_bits(word)
        return np.add.reduceat(bits[bank.given.edges[:, 0]], bank.given.first_node[:-1])

    @cached_property
    def skeleton_bits(self) -> float:
        """The bits that state the training trees' rules and words, before any class is split."""
        used = [self.bank.skeletons[number] for number in np.flatnonzero(self.training.totals)]
        symbols = [symbol for left, right in used for symbol in (left, *right)]
        words = [symbol.text for symbol in symbols if isinstance(symbol, Word)]
        naming = (len(symbols) - len(words)) * math.log2(len(self.bank.label_index) + 1) + len(
            words
        ) * WORD_BITS
        return naming + math.fsum(map(spelling_bits, set(words)))


@dataclass(frozen=True)
class Trial:
    """A cycle's grammar after some changes."""

    bench: Bench
    model: Model
    analysed: Grammar
    rewritten: Grammar
    """`analysed` with the requests of §4 carried out."""
    made: tuple[Change, ...] = ()
    splits: dict[str, Class] = field(default_factory=dict)
    """The new half of each class that the latent split has divided."""

    @cached_property
    def _weights(self) -> NDArray[np.float32]:
        return self.model.weights(self.bench.training, self.bench.bank.settings.least_count)

    def score(self, trees: Indices) -> Score:
        """A tree is parsed if the grammar derives it. Words and bits are of those trees alone."""
        bench, weights = self.bench, self._weights
        bits = tree_bits(self.model.blocks, weights, bench.bank.given, trees, weights[:0])
        derived = trees[np.isfinite(bits)]
        spelled = bench.unseen_bits[derived]
        total = round(math.fsum(bits[np.isfinite(bits)]) + math.fsum(spelled), 3)
        return Score(
            len(trees), int(bench.lengths[derived].sum()), len(derived), int((spelled == 0).sum()), 0, total
        )

    @cached_property
    def training(self) -> Score:
        """The score of the training trees."""
        return self.score(self.bench.training.trees)

    @cached_property
    def grammar_bits(self) -> float:
        """Beyond the skeletons and the classes, each count is worth stating to half of its bits."""
        counts = self.model.counts[self.model.counts > 1e-3].astype(float)
        weights = float(np.log2(1 + counts).sum()) / 2
        return round(self.bench.skeleton_bits + CLASS_BITS * int(self.model.blocks.sizes.sum()) + weights, 1)

    @property
    def description_bits(self) -> float:
        """Bits for the grammar, and for the training trees under it."""
        return self.grammar_bits + self._charged(self.training, self.bench.training.trees)

    @cached_property
    def validation_bits(self) -> float:
        """Bits for the validation trees."""
        return self._charged(self.score(self.bench.validation), self.bench.validation)

    def _charged(self, score: Score, trees: Indices) -> float:
        return score.bits + UNDERIVED_BITS * (int(self.bench.lengths[trees].sum()) - score.words)

    def after_requests(self, batch: Sequence[Change]) -> "Trial":
        """Carry out the requests of §4, and count the trees afresh."""
        made = (*self.made, *batch)
        grammar = apply(self.analysed, [request for proposal in made for request in proposal.change])
        model = counted(laid_out(grammar, self.bench.bank), self.bench.training)
        return replace(self, model=model, rewritten=grammar, made=made)

    def after_splits(self, split: Split, batch: Sequence[Change], seed: int) -> "Trial":
        """Keep these halves of a latent split too."""
        splits = dict(self.splits)
        for [request] in (proposal.change for proposal in batch):
            assert isinstance(request, SplitClass) and request.numeral
            origin = split.halves[str(request.target)].origin
            splits[origin.name] = origin._replace(
                numeral=request.numeral, name=request.name, origins=(origin.name,), learned=True
            )
        model = merged_back(split, splits, self.bench.training, np.random.default_rng(seed))
        return replace(self, model=model, splits=splits)
