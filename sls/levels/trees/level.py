"""What a treebank supplies to the cycle (`cycle --trees`).

The held-out trees are numbered apart, so that they have no hand in any cycle. Only the grammar with which a
run ends is `completed` from all the trees, so that it lacks none of their words, and made an ensemble.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from lrs.analysis.statistics import Statistics
from lrs.grammar import Grammar
from lrs.native.arrays import Integers
from lrs.refined.ensemble import members
from lrs.refined.folding import label_name, needs_pruning
from lrs.requests import Request
from lrs.text.conllu import with_phrases
from lrs.text.sentence import Sentence
from lrs.trees.relations import ROOT_RELATION
from sls.levels.trees import proposals
from sls.levels.trees.ensemble import ensemble_size, other_models
from sls.levels.trees.events import tree_statistics
from sls.levels.trees.model import Model, carried, counted, laid_out, plain_model, pruned, reestimated, seeded
from sls.levels.trees.split_merge import Split, trial_split
from sls.levels.trees.treebank import NumberedTrees, Sample, numbered_trees, treebank
from sls.levels.trees.trials import TreeBench, TreeTrial
from sls.levels.trees.writing import grammar_of_model
from sls.loop.evidence import Edit, Evidence, protected_rules
from sls.loop.level import STABLE, Batches, Ending, Figures, Judged, Operation, Plan, Round, Survey
from sls.loop.slices import numbered_slices
from sls.operations import published
from sls.settings import Settings

MOST_TRIALS = 3
FEWEST_USES = 10
"""A rarer class is not worth a latent split."""
LEAST_GAIN = 20.0
"""The bits that a latent split must promise."""
SUBCLASSES_PER_ROOT = 1.8
"""Accuracy stops rising at about this many subclasses, times the square root of the words. Dependencies,
which make far more labels, take twice as many."""
SURVEYED_WORDS = 20_000
"""Where no operation of §4 needs the statistics, they are taken from about this much."""


class TreeLevel:
    """Refines a grammar on the trees of some sentences."""

    def __init__(
        self,
        periods: Sequence[Iterable[Sentence]],
        settings: Settings | None = None,
        dev: Iterable[Sentence] | None = None,
    ) -> None:
        self.settings, self.slices = settings or Settings(), numbered_slices(periods, dev)
        self._halved: tuple[Split, int] | None = None
        """The cycle's latent split, of which requests keep some halves, and its seed."""

    @cached_property
    def bench(self) -> TreeBench:
        return self._bench_of(len(self._learned))

    def starting_grammar(self) -> Grammar:
        """The grammar that the trees show, with one class to a label."""
        return grammar_of_model(plain_model(self.bench.bank, self._sample), self._sample)

    def completed(self, grammar: Grammar) -> Grammar | None:
        """The same subclasses with the rules and weights of all the trees, and the ensemble's other members.

        None if no tree was left out, and there are no others.
        """
        size = self.settings.trees.grammars or ensemble_size(self._trees.lengths[self.slices.given].sum())
        count = size - 1 if self._wants_ensemble(grammar) else 0
        if len(self._learned) == len(self.slices.given) and not count:
            return None
        bank = self._whole_bench.bank
        whole = bank.sample(self.slices.given)
        model = counted(laid_out(grammar, bank), whole)
        others = list(other_models(model, whole, count, self.settings.seed))
        return self._written([model, *others], whole, grammar, grammar)

    def _wants_ensemble(self, grammar: Grammar) -> bool:
        """Only coarse-to-fine parsing gains by one. A root within trees would join the members."""
        bank = self._whole_bench.bank
        is_tagged = all(isinstance(s, str) for _, right in bank.skeletons if len(right) > 1 for s in right)
        return self._splits and needs_pruning(grammar) and is_tagged and 0 not in bank.labels[:, 1:]

    @property
    def _splits(self) -> bool:
        return self.settings.cycle.guarded and self.settings.cycle.runs("latent")

    def trial(self, grammar: Grammar, bench: TreeBench | None = None) -> TreeTrial:
        """Of an ensemble's first member. A subclass inherits only a label that is stated, so all are."""
        bench, grammar = bench or self.bench, members(grammar)[0].grammar
        bank = bench.bank
        classes = (
            e._replace(label=label_name(e)) if e.name in bank.label_index else e for e in grammar.classes
        )
        grammar = replace(grammar, classes=tuple(classes))
        given = laid_out(grammar, bank)
        return TreeTrial(bench, counted(given, bench.training), given, grammar, grammar)

    def adapted(self, trial: TreeTrial, past: Sequence[Figures]) -> TreeTrial:
        """A trial has counted the trees already."""
        return trial

    def seed(self, trial: TreeTrial, past: Sequence[Figures]) -> int:
        return self.settings.seed + trial.grammar.last_numeral

    def sample_statistics(self, trial: TreeTrial) -> Statistics:
        return self._statistics(trial, self._surveyed, self.settings.seed)

    def surveys(self, trial: TreeTrial, seed: int, whole: bool = False) -> list[Survey]:
        slices = self.slices
        trees = slices.given if whole else slices.training if self._classifies(trial) else self._surveyed
        parts = slices.by_period(trees)
        trial = self.trial(trial.grammar, self._whole_bench) if whole else trial
        return [Survey(self._statistics(trial, part, seed), slices.at(part)) for part in parts]

    def plan(self, round: Round[TreeTrial]) -> Plan[TreeTrial]:
        """The operations of §4, and then the latent split."""
        settings, first = self.settings.cycle, round.analysed
        evidence = Evidence.of(round.classification, settings.protect)

        def classified(propose: Callable[[Evidence], list[Edit]], trial: TreeTrial) -> list[Edit]:
            found = [edit for edit in propose(evidence) if trial.touched.isdisjoint(edit.touches)]
            return sorted(found, key=lambda edit: -edit.gain)[: self._room(first.model)]

        steps = proposals.steps(evidence, round.k, settings.guarded) if self._classifies(first) else ()
        operations = [Operation(name, partial(classified, propose)) for name, propose in steps]
        if settings.guarded:
            operations.append(Operation("latent", partial(self._latent_splits, evidence, round.seed)))
        return Plan(first, operations, min(settings.trials, MOST_TRIALS))

    def attempt(self, trial: TreeTrial, requests: Sequence[Request]) -> TreeTrial:
        if self._halved and all(map(proposals.is_latent, requests)):
            return trial.after_splits(*self._halved, requests)
        return trial.after_requests(requests)

    def rewritten(self, start: TreeTrial, batches: Batches, weighed: TreeTrial) -> Grammar:
        """Which rules a subclass has depends on its weights, so the trial has carried the requests out."""
        self._halved, sample = None, self._sample
        model = reestimated(seeded(weighed.model, sample), sample)
        return self._written([model], sample, start.grammar, weighed.grammar)

    def _written(self, models: list[Model], sample: Sample, start: Grammar, previous: Grammar) -> Grammar:
        first, *others = (pruned(reestimated(m, sample), self.settings.trees.least_row) for m in models)
        protected = protected_rules(start, self.settings.cycle.protect)
        return grammar_of_model(first, sample, previous, protected, others)

    def ending(self, round: Round[TreeTrial], turn: Judged[TreeTrial]) -> Ending | None:
        if not self.settings.cycle.guarded:
            if self._room(turn.state.model) <= 0:
                return Ending("stalled", "it has as many subclasses as it may")
            return published.ending(round, turn, self.settings.cycle)
        return STABLE if turn.stable or self._room(turn.state.model) <= 0 else None

    def figures(self, trial: TreeTrial, entropy: float) -> Figures:
        whole = replace(trial, bench=self._whole_bench, model=carried(trial.model, self._whole_bench.bank))
        return Figures(trial.training, whole.score(self.slices.held_out), trial.grammar_bits, entropy)

    @cached_property
    def _learned(self) -> Integers:
        """The training and validation trees, which come first."""
        return np.arange(len(self.slices.training) + len(self.slices.validation))

    @cached_property
    def _sample(self) -> Sample:
        return self.bench.bank.sample(self._learned)

    @cached_property
    def _whole_bench(self) -> TreeBench:
        return self._bench_of(len(self.slices.sentences))

    @cached_property
    def _trees(self) -> NumberedTrees:
        return numbered_trees(self.slices.sentences)

    def _bench_of(self, size: int) -> TreeBench:
        training = self.slices.training
        bank = treebank(self._trees, size, training, self.settings.trees)
        return TreeBench(bank, bank.sample(training), self.slices.validation)

    @cached_property
    def _surveyed(self) -> Integers:
        training = self.slices.training
        return training[:: math.ceil(self.bench.lengths[training].sum() / SURVEYED_WORDS)]

    def _statistics(self, trial: TreeTrial, trees: Integers, seed: int) -> Statistics:
        score = trial.training if np.array_equal(trees, self.slices.training) else trial.score(trees)
        return tree_statistics(trial.analysed, trial.given, trees, score, seed)

    def _classifies(self, trial: TreeTrial) -> bool:
        """Where the latent split runs, §4 makes only the first subclasses."""
        return self._room(trial.model) > 0 and not (self._splits and _subclasses(trial.model))

    def _room(self, model: Model) -> int:
        """How many more subclasses there may be."""
        words, most = int(self.bench.lengths[self._learned].sum()), self.settings.trees.subclasses
        per_root = SUBCLASSES_PER_ROOT * (1 + (ROOT_RELATION in self.bench.bank.label_index))
        return (round(per_root * math.sqrt(words)) if most is None else most) - _subclasses(model)

    def _latent_splits(self, evidence: Evidence, seed: int, trial: TreeTrial) -> list[Edit]:
        names, room = _divisible(trial.model, evidence), self._room(trial.model)
        if not names or room <= 0:
            return []
        split = trial_split(trial.model, self.bench.training, names, np.random.default_rng(seed))
        self._halved = split, seed
        gains = {name: half.gain for name, half in split.halves.items()}
        best = sorted(gains, key=lambda name: -gains[name])[
            : math.ceil(len(gains) * self.settings.trees.kept)
        ]
        return proposals.latent_splits(
            split, [name for name in best if gains[name] >= LEAST_GAIN][:room], evidence
        )


def _subclasses(model: Model) -> int:
    return int((model.blocks.sizes - 1).sum())


def _divisible(model: Model, evidence: Evidence) -> set[str]:
    """The root has no places to tell halves apart, unless it occurs within trees too."""
    uses, mentioned = model.uses, set(model.blocks.labels[:, 1:].ravel().tolist())
    return {
        entry.name
        for label, own in enumerate(model.subclasses)
        for subclass, entry in enumerate(own)
        if label in mentioned and uses[label, subclass] >= FEWEST_USES and entry.name not in evidence.frozen
    }


def treebank_grammar(sentences: Iterable[Sentence], settings: Settings | None = None) -> Grammar:
    """The grammar that the sentences' trees show, with one class to a label."""
    level = TreeLevel([map(with_phrases, sentences)], settings)
    first = level.starting_grammar()
    return level.completed(first) or first
