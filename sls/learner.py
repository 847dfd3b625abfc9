"""The loop over raw text: analyse, store, classify, request, rewrite."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from interfaces.ims_acs.strategy import degree_of_generalization
from lrs.absent import lifts
from lrs.analyst import Analyst
from lrs.corpus import Corpus
from lrs.grammar import Grammar
from lrs.sentence import Sentence
from sls import plan
from sls.cycles import Clump, Cycle, Figures, ThroughStore
from sls.homeostat import Control, turn
from sls.operations import factoring, generalization, generation, identification, retraction
from sls.operations.analysis import Analysis
from sls.operations.evidence import Change, Evidence
from sls.operations.generation import Probed
from sls.operations.latent import latent_splits
from sls.operations.specialization import specializations
from sls.operations.vocabulary import new_words
from sls.settings import Settings
from sls.slices import sample, slices
from sls.trials import Bench, Trial

PUBLISHED_CYCLES = 8
"""The unguarded plan adds classes for ever, so unless it is told otherwise it stops here."""
PROBED_TOKENS = 30
PROBED_WORDS = 4000
"""Absent rules are sought in sentences up to that long: so many words that parse, and twice as many that fail."""
SETTLED_COVERAGE = 0.01
"""Classes are split only once a cycle adds less coverage than this: a split multiplies the missing rules."""


class TextLearner:
    """Each cycle analyses all the training text. Its trials use a sample, if the text is long."""

    def __init__(
        self,
        sentences: Iterable[Sentence],
        settings: Settings,
        dev: Iterable[Sentence] | None = None,
        analyst: Analyst | None = None,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.settings, self.seed = settings.cycle, settings.seed
        self.analyst, self.progress = analyst or Analyst(settings.workers), progress
        self.slices = slices(sentences, dev)
        self._last: Trial | None = None

    @cached_property
    def _tried(self) -> list[Sentence]:
        return sample(self.slices.training, self.settings.sample)

    @cached_property
    def _bench(self) -> Bench:
        validation = Corpus(sample(self.slices.validation, self.settings.sample // 4))
        scale = len(self.slices.training) / len(self._tried) if self._tried else 1.0
        return Bench(
            self.analyst,
            Corpus(self._tried),
            validation,
            self.settings.longest,
            self.settings.tolerance / 5,
            scale,
        )

    @cached_property
    def _whole(self) -> Corpus:
        return self._bench.training if self._bench.scale == 1 else Corpus(self.slices.training)

    @cached_property
    def _held_out(self) -> Corpus:
        return Corpus(self.slices.held_out)

    def figures(self, grammar: Grammar) -> Figures:
        """How a grammar stands before any cycle."""
        trial = self._trial(grammar)
        statistics = self.analyst.statistics(trial.parser, self._bench.training, self.seed)
        return self._figures(trial, Analysis(grammar, statistics).entropy)

    def cycle(self, grammar: Grammar, past: Sequence[Figures], through_store: ThroughStore) -> Cycle:
        """Adapt the probabilities, analyse the text, and let each operation propose its changes."""
        settings, text, seed = self.settings, self.slices.training, self.seed + len(past)
        self.progress("adapting the probabilities")
        first = self._trial(grammar)
        adapted = first.adapted(settings.steps)
        self.progress("analysing the text")
        statistics = self.analyst.statistics(adapted.parser, self._whole, seed)
        analysis = Analysis(adapted.grammar, through_store(adapted.grammar, statistics, text), text)
        clumps: list[Clump] = []
        coverages = [0.0, *(figures.training.coverage for figures in past)]
        settled = min(1 - coverages[-1], coverages[-1] - coverages[-2]) < SETTLED_COVERAGE

        def evidence(trial: Trial) -> Evidence:
            return Evidence(trial.grammar, trial.rule_counts, analysis, settings.protect, settled, clumps)

        def operation(name: str, propose: Callable[[Evidence], list[Change]], trial: Trial) -> list[Change]:
            self.progress(name)
            self._last = trial
            return propose(evidence(trial))

        k = settings.k or degree_of_generalization(past[-1].entropy, analysis.entropy)
        guarded = settings.control == "guarded"
        steps = self._guarded(settled, k, seed) if guarded else plan.as_published(evidence(adapted), k)
        chosen = {*settings.operations, "retraction"} if settings.operations else set()
        operations = [partial(operation, name, propose) for name, propose in steps if name in chosen]
        control = Control(guarded, settings.trials, settings.tolerance, settings.veto)
        outcome = turn(adapted, operations, self._bench.attempt, control)

        last = outcome.state
        adapting = (
            first.description_bits - adapted.description_bits >= settings.tolerance * first.description_bits
        )
        if self._bench.scale > 1:  # The sample chose the rules, but all the text weighs them.
            unchanged = last is adapted
            last = last.stepped(
                (statistics if unchanged else self.analyst.counts(last.parser, self._whole)).rule_counts
            )
            adapting = adapting and len(past) == 1
        self._last = last
        exhausted = not guarded and settings.cycles is None and len(past) >= PUBLISHED_CYCLES
        stable = exhausted or (outcome.stable and not adapting and (settled or not guarded))
        return Cycle(
            last.grammar, self._figures(last, analysis.entropy), tuple(clumps), outcome.verdicts, stable
        )

    def _guarded(self, settled: bool, k: float, seed: int) -> Iterator[plan.Step]:
        """Operations that go by the analysis's rule numbers come first, and those that tidy up come last."""
        yield "words", new_words
        if settled:
            yield "specialization", specializations
        yield "identification", identification.identifications
        yield (
            "generation",
            lambda found: generation.generations(found, partial(self._probe, seed), self.settings.veto),
        )
        yield "retraction", retraction.idle
        yield "retraction", retraction.redundant
        yield "generalization", factoring.factorings
        yield "generalization", lambda found: generalization.generalizations(found, k)
        if settled:
            yield "latent", partial(self._latent, seed)
        yield "retraction", retraction.idle

    def _probe(self, seed: int, usable: NDArray[np.bool_], proposed: list[tuple[str, ...]]) -> Probed:
        """The lifts of absent rules, on a sample in which the sentences that fail have the larger part."""
        assert self._last
        corpus, counts = self._bench.training, self._last.counts
        position = np.unique(corpus.distinct, return_index=True)[1]
        short = (corpus.lengths <= PROBED_TOKENS) & (counts.bits[position] > 0)
        random = np.random.default_rng(seed)
        sentences, weights = [], []
        for parsed, words in ((False, 2 * PROBED_WORDS), (True, min(PROBED_WORDS, len(corpus.tokens) // 6))):
            stratum = random.permutation(np.flatnonzero(short & (counts.parsed[position] == parsed)))
            taken = stratum[np.cumsum(corpus.lengths[stratum]) <= words]
            sentences += [self._tried[at] for at in position[taken]]
            weights += (
                corpus.occurrences[taken] * self._bench.scale * len(stratum) / max(len(taken), 1)
            ).tolist()
        found = lifts(self._last.parser, Corpus(sentences), usable, proposed, seed=seed)
        return Probed(found, sentences, np.array(weights))

    def _latent(self, seed: int, evidence: Evidence) -> list[Change]:
        assert self._last
        return latent_splits(
            evidence, self.analyst.derivations(self._last.parser, self._bench.training, seed), seed
        )

    def _trial(self, grammar: Grammar) -> Trial:
        if self._last is None or self._last.grammar != grammar or self._last.grammar.source != grammar.source:
            self._last = self._bench.trial(grammar)
        return self._last

    def _figures(self, trial: Trial, entropy: float) -> Figures:
        return Figures(
            trial.counts.score, self.analyst.score(trial.parser, self._held_out), trial.grammar_bits, entropy
        )


text_learner = TextLearner
