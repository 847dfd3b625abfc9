"""The loop over raw text: analyse, store, classify, request, rewrite."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from interfaces.ims_acs.strategy import degree_of_generalization
from lrs.analyst import Analyst
from lrs.corpus import Corpus
from lrs.grammar import Grammar
from lrs.sentence import Sentence
from sls import plan
from sls.chunks import Chunks
from sls.cycles import Clump, Cycle, Figures, ThroughStore
from sls.homeostat import Control, turn
from sls.operations import factoring, retraction
from sls.operations.analysis import Analysis
from sls.operations.evidence import Change, Evidence
from sls.operations.generalization import generalizations
from sls.operations.generation import generations
from sls.operations.identification import identifications
from sls.operations.latent import latent_splits
from sls.operations.specialization import specializations
from sls.operations.vocabulary import new_words
from sls.settings import Settings
from sls.slices import sample, spooled_slices
from sls.trials import Bench, Trial

SETTLED_COVERAGE = 0.01
"""Classes are split only once a cycle adds less coverage than this: a split multiplies the missing rules."""

Step = tuple[str, Callable[[Trial], list[Change]]]


class TextLearner:
    """Each cycle analyses all the training text. Its trials use a sample, if the text is long."""

    def __init__(
        self,
        sentences: Iterable[Sentence],
        settings: Settings,
        dev: Iterable[Sentence] | None = None,
        analyst: Analyst | None = None,
        progress: Callable[[str], None] = lambda activity: None,
    ) -> None:
        self.settings, self.seed = settings.cycle, settings.seed
        self.analyst, self.progress = analyst or Analyst(settings.workers), progress
        self.slices = spooled_slices(sentences, dev)
        self._last: Trial | None = None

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
        sampled = self._bench.scale > 1
        adapted = first if sampled and len(past) > 1 else first.adapted(settings.steps)
        self.progress("analysing the text")
        statistics = self._whole.statistics(self.analyst, adapted.parser, seed)
        analysis = Analysis(adapted.grammar, through_store(adapted.grammar, statistics, text), text)
        if sampled and settings.steps:  # The sample only gave the weights a start.
            adapted = adapted.stepped(statistics.rule_counts)

        clumps: list[Clump] = []
        guarded = settings.control == "guarded"
        before, now = [0.0, *(figures.training.coverage for figures in past)][-2:]
        settled = min(1 - now, now - before) < SETTLED_COVERAGE
        k = settings.k or degree_of_generalization(past[-1].entropy, analysis.entropy)

        def evidence(trial: Trial) -> Evidence:
            return Evidence(trial.grammar, trial.rule_counts, analysis, settings.protect, settled, clumps)

        if guarded:
            steps = self._guarded(evidence, settled, k, seed)
        else:
            published = plan.as_published(evidence(adapted), k)
            steps = ((name, partial(_on_evidence, propose, evidence)) for name, propose in published)
        control = Control(guarded, settings.trials, settings.tolerance, settings.veto, adapted.price)
        outcome = turn(adapted, self._chosen(steps), self._bench.attempt, control)

        self._last = last = outcome.state
        adapting = adapted.description_bits < (1 - settings.tolerance) * first.description_bits
        stable = outcome.stable and not adapting and (settled or not guarded)
        figures = self._figures(last, analysis.entropy)
        return Cycle(
            last.grammar, figures, tuple(clumps), outcome.verdicts, stable or settings.exhausted(len(past))
        )

    def _guarded(
        self, evidence: Callable[[Trial], Evidence], settled: bool, k: float, seed: int
    ) -> Iterator[Step]:
        """Operations that go by the analysis's rule numbers come first, and those that tidy up come last."""
        yield "words", lambda trial: new_words(evidence(trial))
        if settled:
            yield "specialization", lambda trial: specializations(evidence(trial))
        yield "identification", lambda trial: identifications(evidence(trial))
        yield (
            "generation",
            lambda trial: generations(evidence(trial), partial(trial.probed, seed), self.settings.veto),
        )
        yield "retraction", lambda trial: retraction.idle(evidence(trial))
        yield "retraction", lambda trial: retraction.redundant(evidence(trial))
        yield "generalization", lambda trial: factoring.factorings(evidence(trial))
        yield "generalization", lambda trial: generalizations(evidence(trial), k)
        if settled:
            yield "latent", lambda trial: latent_splits(evidence(trial), trial.derivations(seed), seed)
        yield "retraction", lambda trial: retraction.idle(evidence(trial))

    def _chosen(self, steps: Iterable[Step]) -> Iterator[Callable[[Trial], list[Change]]]:
        operations = self.settings.operations
        for name, propose in steps:
            if name in operations or (name == "retraction" and operations):
                self.progress(name)
                yield propose

    @cached_property
    def _bench(self) -> Bench:
        settings, training = self.settings, self.slices.training
        tried = sample(training, settings.sample)
        validation = Corpus(sample(self.slices.validation, settings.sample // 4))
        scale = len(training) / len(tried) if tried else 1.0
        return Bench(self.analyst, Corpus(tried), validation, settings.longest, settings.tolerance / 5, scale)

    @cached_property
    def _whole(self) -> Chunks:
        return Chunks(self.slices.training, self._bench.training if self._bench.scale == 1 else None)

    @cached_property
    def _held_out(self) -> Chunks:
        return Chunks(self.slices.held_out)

    def _trial(self, grammar: Grammar) -> Trial:
        """The last trial, if it was of this very grammar, since its analysis is done."""
        if not self._last or (self._last.grammar, self._last.grammar.source) != (grammar, grammar.source):
            self._last = self._bench.trial(grammar)
        return self._last

    def _figures(self, trial: Trial, entropy: float) -> Figures:
        held_out = self._held_out.score(self.analyst, trial.parser)
        return Figures(trial.counts.score, held_out, trial.grammar_bits, entropy)


def _on_evidence(
    propose: Callable[[Evidence], list[Change]], evidence: Callable[[Trial], Evidence], trial: Trial
) -> list[Change]:
    return propose(evidence(trial))
