"""Changes to a treebank's grammar, made and measured for the guard."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.statistics import Score
from lrs.grammar import Class, Grammar
from lrs.native.arrays import Integers
from lrs.requests import MergeClasses, Request, SplitClass, apply
from lrs.text.spelling import spelling_bits
from sls.levels.trees.model import Model, counted, laid_out
from sls.levels.trees.split_merge import Split, merged_back
from sls.levels.trees.treebank import Sample, Treebank
from sls.loop.description import UNDERIVED_BITS, refined_bits, skeleton_bits


@dataclass(frozen=True)
class TreeBench:
    """The trees by which changes are judged."""

    bank: Treebank
    training: Sample
    validation: Integers

    @property
    def lengths(self) -> Integers:
        """The words of each tree."""
        return self.bank.given.lengths

    @cached_property
    def unseen_bits(self) -> NDArray[np.float64]:
        """For each tree, the spelling of the words that no training tree has."""
        bank, totals = self.bank, self.training.totals
        seen = {word for skeleton, (word, _) in bank.words.items() if totals[skeleton]}
        bits = np.zeros(len(totals))
        for skeleton, (word, _) in bank.words.items():
            bits[skeleton] = 0.0 if word in seen else spelling_bits(word)
        return bank.given.sums(bits)

    @cached_property
    def skeleton_bits(self) -> float:
        """The bits that state the training trees' rules and words, before any class is split."""
        used = [self.bank.skeletons[number] for number in np.flatnonzero(self.training.totals)]
        return skeleton_bits(used, len(self.bank.label_index))


@dataclass(frozen=True)
class TreeTrial:
    """A cycle's grammar after some changes."""

    bench: TreeBench
    model: Model
    given: Model
    """The probabilities of `analysed`."""
    analysed: Grammar
    grammar: Grammar
    """`analysed` with the requests of §4 carried out."""
    made: tuple[Request, ...] = ()
    splits: dict[str, Class] = field(default_factory=dict)
    """The new half of each class that the latent split has divided."""

    @cached_property
    def _weights(self) -> NDArray[np.float32]:
        return self.model.weights(self.bench.training, self.bench.bank.settings.least_count)

    def score(self, trees: Integers) -> Score:
        """A tree is parsed if the grammar derives it. Words and bits are of those trees alone."""
        bench, weights = self.bench, self._weights
        bits = bench.bank.given.bits(self.model.blocks, weights, trees, weights[:0])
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
        """The bits for the grammar itself."""
        return refined_bits(self.bench.skeleton_bits, int(self.model.blocks.sizes.sum()), self.model.counts)

    @property
    def description_bits(self) -> float:
        """Bits for the grammar, and for the training trees under it."""
        return self.grammar_bits + self._charged(self.training, self.bench.training.trees)

    @cached_property
    def validation_bits(self) -> float:
        """Bits for the validation trees."""
        return self._charged(self.score(self.bench.validation), self.bench.validation)

    def _charged(self, score: Score, trees: Integers) -> float:
        return score.bits + UNDERIVED_BITS * (int(self.bench.lengths[trees].sum()) - score.words)

    @cached_property
    def touched(self) -> set[str]:
        """The classes of `analysed` that have been split or merged."""
        numerals = [request.target for request in self.made if isinstance(request, SplitClass)]
        numerals += [n for request in self.made if isinstance(request, MergeClasses) for n in request.members]
        return {self.analysed.names[int(numeral)] for numeral in numerals}

    def after_requests(self, requests: Sequence[Request]) -> "TreeTrial":
        """Carry out the requests of §4, and count the trees afresh."""
        made = (*self.made, *requests)
        grammar = apply(self.analysed, made)
        model = counted(laid_out(grammar, self.bench.bank), self.bench.training)
        return replace(self, model=model, grammar=grammar, made=made)

    def after_splits(self, split: Split, seed: int, requests: Sequence[Request]) -> "TreeTrial":
        """Keep these halves of a latent split too."""
        splits = dict(self.splits)
        for request in requests:
            assert isinstance(request, SplitClass) and request.numeral
            name = self.grammar.names[request.target] if isinstance(request.target, int) else request.target
            splits[name] = split.halves[name].origin._replace(
                numeral=request.numeral, name=request.name, origins=(name,), learned=True
            )
        model = merged_back(split, splits, self.bench.training, np.random.default_rng(seed))
        return replace(self, model=model, splits=splits)
