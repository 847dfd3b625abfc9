"""What raw text supplies to the cycle."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain

from lrs.analysis.analyst import Analyst
from lrs.analysis.statistics import Statistics
from lrs.grammar import Grammar
from lrs.requests import Request
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from sls.levels.text.bench import TextBench, TextTrial
from sls.levels.text.chunks import Chunks
from sls.loop.evidence import Edit, Evidence
from sls.loop.level import STABLE, Batches, Ending, Figures, Judged, Operation, Plan, Round, Survey
from sls.loop.reestimation import Estimate
from sls.loop.slices import sample, spooled_slices
from sls.loop.spool import Spool
from sls.operations import factoring, published, retraction
from sls.operations.generalization import generalizations
from sls.operations.generation import generations
from sls.operations.identification import identifications
from sls.operations.specialization import specializations
from sls.operations.split_merge import latent_splits
from sls.operations.vocabulary import new_words
from sls.settings import Settings

SETTLED_COVERAGE = 0.01
"""Classes are split only once a cycle adds less coverage than this: a split multiplies the missing rules."""
BOOTSTRAP_WORDS = 2_000_000
"""A first grammar is made in memory, so a longer text gives only a sample to it. The cycles see it all."""


class TextLevel:
    """Each cycle analyses all the training text. Its trials use a sample, if the text is long."""

    def __init__(
        self,
        periods: Sequence[Sequence[Sentence]],
        settings: Settings,
        dev: Iterable[Sentence] | None = None,
        analyst: Analyst | None = None,
    ) -> None:
        self.settings, self.analyst = settings, analyst or Analyst(settings.workers)
        self._periods, self._has_dev = periods, dev is not None
        self.slices = spooled_slices(chain.from_iterable(periods), dev)
        self._last: TextTrial | None = None

    def starting_grammar(self) -> Grammar:
        from sls.levels.text.bootstrap import starting_grammar

        text = self._periods[0] if len(self._periods) == 1 else Spool(chain.from_iterable(self._periods))
        return starting_grammar(sample(text, BOOTSTRAP_WORDS), self.settings)

    def trial(self, grammar: Grammar) -> TextTrial:
        """The last trial, if it was of this very grammar, since its analysis is done."""
        if not self._last or (self._last.grammar, self._last.grammar.source) != (grammar, grammar.source):
            self._last = Estimate.of(self.bench, grammar)
        return self._last

    def adapted(self, trial: TextTrial, past: Sequence[Figures]) -> TextTrial:
        """A sample only gives the weights a start."""
        return trial if self.bench.scale > 1 and len(past) > 1 else trial.adapted(self.settings.cycle.steps)

    def seed(self, trial: TextTrial, past: Sequence[Figures]) -> int:
        return self.settings.seed + len(past)

    def sample_statistics(self, trial: TextTrial) -> Statistics:
        return self.analyst.statistics(trial.parser, self.bench.training, self.settings.seed)

    def surveys(self, trial: TextTrial, seed: int, whole: bool = False) -> list[Survey]:
        texts = map(Chunks, self._periods) if whole else self._training
        return [Survey(text.statistics(self.analyst, trial.parser, seed), text.sentences) for text in texts]

    def plan(self, round: Round[TextTrial]) -> Plan[TextTrial]:
        settings, start, settled = self.settings.cycle, round.analysed, _is_settled(round)
        if self.bench.scale > 1 and settings.steps:
            start = start.stepped(round.classification.statistics.rule_counts)

        def evidence(trial: TextTrial) -> Evidence:
            return Evidence(trial.grammar, trial.rule_counts, round.classification, settings.protect, settled)

        def on(name: str, propose: Callable[[Evidence], list[Edit]]) -> Operation[TextTrial]:
            return Operation(name, lambda trial: propose(evidence(trial)))

        def generated(trial: TextTrial) -> list[Edit]:
            return generations(evidence(trial), partial(self.bench.probed, trial, round.seed), settings.veto)

        def latent(trial: TextTrial) -> list[Edit]:
            derivations = self.analyst.derivations(trial.parser, self.bench.training, round.seed)
            return latent_splits(evidence(trial), derivations, round.seed)

        def guarded() -> Iterator[Operation[TextTrial]]:
            """Operations that go by the analysis's rule numbers come first, and those that tidy up last."""
            yield on("words", new_words)
            if settled:
                yield on("specialization", specializations)
            yield on("identification", identifications)
            yield Operation("generation", generated)
            yield on("retraction", retraction.idle)
            yield on("retraction", retraction.redundant)
            yield on("generalization", factoring.factorings)
            yield on("generalization", partial(generalizations, k=round.k))
            if settled:
                yield Operation("latent", latent)
            yield on("retraction", retraction.idle)

        as_published = (on(*step) for step in published.as_published(evidence(start), round.k))
        operations = guarded() if settings.guarded else as_published
        return Plan(start, operations, settings.trials, self.bench.price(start))

    def attempt(self, trial: TextTrial, requests: Sequence[Request]) -> TextTrial:
        return trial.after(requests)

    def rewritten(self, start: TextTrial, batches: Batches, weighed: TextTrial) -> Grammar:
        self._last = weighed
        return start.rewritten(batches, weighed)

    def ending(self, round: Round[TextTrial], turn: Judged[TextTrial]) -> Ending | None:
        """Nothing was gained by changes or by weights, and coverage has stopped growing."""
        if not self.settings.cycle.guarded:
            return published.ending(round, turn, self.settings.cycle)
        settings, before = self.settings.cycle, round.given.description_bits
        adapting = turn.start.description_bits < (1 - settings.tolerance) * before
        return STABLE if turn.stable and not adapting and _is_settled(round) else None

    def figures(self, trial: TextTrial, entropy: float) -> Figures:
        held_out = self._held_out.score(self.analyst, trial.parser)
        return Figures(trial.counts.score, held_out, trial.grammar_bits, entropy)

    @cached_property
    def bench(self) -> TextBench:
        settings, training = self.settings.cycle, self.slices.training
        tried = sample(training, settings.sample)
        validation = Corpus(sample(self.slices.validation, settings.sample // 4))
        scale = len(training) / len(tried) if tried else 1.0
        tolerance = settings.tolerance / 5
        return TextBench(self.analyst, Corpus(tried), validation, settings.longest, tolerance, scale)

    @cached_property
    def _training(self) -> list[Chunks]:
        """The training slice of each period."""
        if len(self._periods) == 1:
            return [Chunks(self.slices.training, self.bench.training if self.bench.scale == 1 else None)]
        dev = () if self._has_dev else None
        return [Chunks(spooled_slices(period, dev).training) for period in self._periods]

    @cached_property
    def _held_out(self) -> Chunks:
        return Chunks(self.slices.held_out)


def _is_settled(round: Round[TextTrial]) -> bool:
    before, now = [0.0, *(figures.training.coverage for figures in round.past)][-2:]
    return min(1 - now, now - before) < SETTLED_COVERAGE
