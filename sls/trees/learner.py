"""The loop over a treebank (`cycle --trees`).

Decisions and figures go by the slices of `sls.slices`. The grammar that a cycle hands on then takes its
rules and weights from all the trees, so that it lacks none of their words.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from interfaces.ims_acs.strategy import degree_of_generalization
from lrs.grammar import Grammar
from lrs.refined.blocks import Indices
from lrs.refined.folding import label_name
from lrs.sentence import Sentence
from lrs.statistics import Statistics
from sls.cycles import Cycle, Figures, ThroughStore
from sls.homeostat import Control, turn
from sls.operations.analysis import Analysis
from sls.operations.evidence import Change, Evidence
from sls.settings import Settings
from sls.slices import numbered_slices
from sls.trees import proposals
from sls.trees.events import tree_statistics
from sls.trees.latent import Split, trial_split
from sls.trees.model import Model, counted, laid_out, plain_model, pruned, reestimated, seeded
from sls.trees.treebank import Sample, treebank
from sls.trees.trials import Bench, Trial
from sls.trees.writing import grammar_of_model

MOST_TRIALS = 3
FEWEST_USES = 10
"""A rarer class is not worth a latent split."""
LEAST_GAIN = 20.0
"""The bits that a latent split must promise."""
SUBCLASSES_PER_ROOT = 1.7
"""Accuracy stops rising at about this many subclasses, times the square root of the words."""
SURVEYED_WORDS = 20_000
"""Where no operation of §4 needs the statistics, they are taken from about this much."""


class TreeLearner:
    """Refines a grammar on the trees of some sentences."""

    def __init__(
        self,
        sentences: Iterable[Sentence],
        settings: Settings | None = None,
        dev: Iterable[Sentence] | None = None,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.settings, self.progress = settings or Settings(), progress
        self._sentences, (self._training, self._validation, self._held_out) = numbered_slices(sentences, dev)
        self._taught = len(self._sentences) - (0 if dev is None else len(self._held_out))

    @cached_property
    def _bench(self) -> Bench:
        bank = treebank(self._sentences, self._sentences[: len(self._training)], self.settings.trees)
        return Bench(bank, bank.sample(self._training), self._validation)

    @cached_property
    def _whole(self) -> Sample:
        return self._bench.bank.sample(np.arange(self._taught))

    def starting_grammar(self) -> Grammar:
        """The grammar that the trees show, with one class to a label."""
        return grammar_of_model(plain_model(self._bench.bank, self._whole), self._whole)

    def figures(self, grammar: Grammar) -> Figures:
        """How a grammar stands before any cycle."""
        probabilities, trial = self._begun(grammar)
        statistics = self._statistics(trial, probabilities, self._surveyed, self.settings.seed)
        return self._figures(trial, Analysis(grammar, statistics).entropy)

    def count(self, grammar: Grammar, sentences: Sequence[Sentence]) -> Statistics:
        """The statistics of some of the learner's own sentences, such as those of one period."""
        number = {sentence: tree for tree, sentence in enumerate(self._sentences)}
        probabilities, trial = self._begun(grammar)
        trees = np.array([number[sentence] for sentence in sentences], np.int64)
        return self._statistics(trial, probabilities, trees, self.settings.seed)

    def cycle(self, grammar: Grammar, past: Sequence[Figures], through_store: ThroughStore) -> Cycle:
        """Count the trees, and let the operations of §4 and then the latent split propose their changes."""
        settings, seed = self.settings.cycle, self.settings.seed + grammar.last_numeral
        guarded = settings.control == "guarded"
        latent = guarded and "latent" in settings.operations
        self.progress("counting the trees")
        probabilities, first = self._begun(grammar)
        room = self._room(first.model)
        classifying = room > 0 and not (latent and self._learned(first.model))
        trees = self._training if classifying else self._surveyed
        sentences = [self._sentences[tree] for tree in trees]
        statistics = through_store(grammar, self._statistics(first, probabilities, trees, seed), sentences)
        analysis = Analysis(first.analysed, statistics, sentences)
        evidence = Evidence.of(analysis, settings.protect)
        k = settings.k or degree_of_generalization(past[-1].entropy, analysis.entropy)
        splits: list[Split] = []

        def classified(name: str, propose: Callable[[Evidence], list[Change]], trial: Trial) -> list[Change]:
            self.progress(name)
            touched = {name for proposal in trial.made for name in proposal.touches}
            found = [proposal for proposal in propose(evidence) if touched.isdisjoint(proposal.touches)]
            return sorted(found, key=lambda proposal: -proposal.gain)[:room]

        def divided(trial: Trial) -> list[Change]:
            self.progress("latent")
            names = self._divisible(trial.model, evidence)
            if not names or self._room(trial.model) <= 0:
                return []
            splits.append(trial_split(trial.model, self._bench.training, names, np.random.default_rng(seed)))
            gains = {name: half.gain for name, half in splits[0].halves.items()}
            best = sorted(gains, key=lambda name: -gains[name])[
                : math.ceil(len(gains) * self.settings.trees.kept)
            ]
            worthwhile = [name for name in best if gains[name] >= LEAST_GAIN]
            return proposals.latent_splits(splits[0], worthwhile[: self._room(trial.model)], evidence)

        def attempt(trial: Trial, batch: Sequence[Change]) -> Trial:
            return trial.after_splits(splits[0], batch, seed) if splits else trial.after_requests(batch)

        steps = proposals.steps(evidence, k, guarded) if classifying else ()
        operations = [partial(classified, *step) for step in steps if step[0] in settings.operations]
        control = Control(guarded, min(settings.trials, MOST_TRIALS), settings.tolerance, settings.veto)
        outcome = turn(first, [*operations, divided] if latent else operations, attempt, control)

        self.progress("weighing the rules")
        last = outcome.state
        model = reestimated(reestimated(seeded(last.model, self._whole), self._whole), self._whole)
        learned = grammar_of_model(
            pruned(model, self.settings.trees.least_row),
            self._whole,
            last.rewritten,
            evidence.protected_rules,
        )
        stable = outcome.stable or settings.exhausted(len(past)) or self._room(model) <= 0
        return Cycle(
            learned, self._figures(last, analysis.entropy), tuple(evidence.clumps), outcome.verdicts, stable
        )

    def _begun(self, grammar: Grammar) -> tuple[Model, Trial]:
        """A subclass inherits only a label that is stated, so all are."""
        bank = self._bench.bank
        classes = (
            e._replace(label=label_name(e)) if e.name in bank.label_index else e for e in grammar.classes
        )
        grammar = replace(grammar, classes=tuple(classes))
        probabilities = laid_out(grammar, bank)
        return probabilities, Trial(
            self._bench, counted(probabilities, self._bench.training), grammar, grammar
        )

    @cached_property
    def _surveyed(self) -> Indices:
        return self._training[:: math.ceil(self._bench.lengths[self._training].sum() / SURVEYED_WORDS)]

    def _statistics(self, trial: Trial, probabilities: Model, trees: Indices, seed: int) -> Statistics:
        score = trial.training if trees is self._training else trial.score(trees)
        return tree_statistics(trial.analysed, probabilities, trees, score, seed)

    def _figures(self, trial: Trial, entropy: float) -> Figures:
        return Figures(trial.training, trial.score(self._held_out), trial.grammar_bits, entropy)

    def _learned(self, model: Model) -> int:
        return int((model.blocks.sizes - 1).sum())

    def _room(self, model: Model) -> int:
        """How many more subclasses there may be."""
        words = int(self._bench.lengths[: self._taught].sum())
        most = self.settings.trees.subclasses
        return (round(SUBCLASSES_PER_ROOT * math.sqrt(words)) if most is None else most) - self._learned(
            model
        )

    def _divisible(self, model: Model, evidence: Evidence) -> set[str]:
        """The root has no places to tell halves apart, unless it occurs within trees too."""
        uses, mentioned = model.uses, set(model.blocks.labels[:, 1:].ravel().tolist())
        return {
            entry.name
            for label, members in enumerate(model.subclasses)
            for subclass, entry in enumerate(members)
            if label in mentioned
            and uses[label, subclass] >= FEWEST_USES
            and entry.name not in evidence.frozen
        }


def treebank_grammar(sentences: Iterable[Sentence], settings: Settings | None = None) -> Grammar:
    """The grammar that the sentences' trees show, with one class to a label."""
    return TreeLearner(sentences, settings).starting_grammar()
