"""What raw text supplies to the cycle."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain

from lrs.analysis.analyst import Analyst
from lrs.analysis.statistics import Statistics
from lrs.grammar import Grammar
from lrs.requests import Request
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from sls.errors import SlsError
from sls.levels.text.chunks import Chunks
from sls.levels.text.operations import SETTLED_COVERAGE, TextOperations, sparing
from sls.levels.text.stopping import at_rest
from sls.loop.anatomy import Anatomy
from sls.loop.corrections import REPEATS, Corrections
from sls.loop.fitting import fitted
from sls.loop.level import Batches, Ending, Figures, Judged, Plan, Round, Survey
from sls.loop.reestimation import Estimate
from sls.loop.slices import Slices, sample, spooled_slices
from sls.loop.spool import Spool
from sls.loop.text_bench import LEANING, SLIGHT_LEANING, TextBench, TextTrial, shuffled
from sls.operations import published
from sls.operations.lexicon.files import Lexicon, is_tagged, tags_of
from sls.settings import Settings
from sls.suites.reading import Item

SHUFFLED_WORDS = 8000
LEXICAL_WORDS = 1_000_000
TRIED_TOKENS = 60
"""Where the text is sampled, longer sentences are left out of trials. Statistics and weights have them
all."""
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
        brackets: Sequence[Sentence] = (),
        suite: Sequence[Item] = (),
    ) -> None:
        self.settings, self.analyst = settings, analyst or Analyst(settings.workers)
        self._periods, self._has_dev = periods, dev is not None
        self.corrections, self.suite = Corrections(brackets), suite
        self.slices = self._sliced(chain.from_iterable(periods), dev)
        self._last: TextTrial | None = None
        self._benches: dict[tuple[bool, float], TextBench] = {}
        training = self.slices.training
        if training and all(len(sentence.tokens) > settings.cycle.longest for sentence in training):
            raise SlsError(
                f"every sentence has more than {settings.cycle.longest} tokens, so none can be analysed; "
                "is the text split into sentences?"
            )

    def starting_grammar(self) -> Grammar:
        from sls.levels.text.bootstrap import starting_grammar

        text = self._periods[0] if len(self._periods) == 1 else Spool(chain.from_iterable(self._periods))
        return starting_grammar(sample(text, BOOTSTRAP_WORDS), self.settings)

    def trial(self, grammar: Grammar) -> TextTrial:
        """The last trial, if it was of this very grammar, since its analysis is done."""
        if not self._last or (self._last.grammar, self._last.grammar.source) != (grammar, grammar.source):
            self._last = Estimate.of(self._bench_for(grammar), grammar)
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
        taught = None if whole else self._bench_for(trial.grammar).as_taught
        return [
            Survey(text.statistics(self.analyst, trial.parser, seed, taught), text.sentences)
            for text in texts
        ]

    def plan(self, round: Round[TextTrial]) -> Plan[TextTrial]:
        settings, start, bench = self.settings.cycle, round.analysed, self._bench_for(round.given.grammar)
        if bench.scale > 1 and settings.steps:
            stepped = start.stepped(round.classification.statistics.rule_counts)
            start = start if stepped.regression(start) else stepped
        operations = TextOperations(
            round, bench, settings, self._lexical_text, _is_settled(round), self._tags
        )
        steps = operations.guarded(start) if settings.guarded else operations.as_published(start)
        steps = map(sparing, steps) if self.suite else steps
        return Plan(start, steps, settings.trials, bench.price(start))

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
        if adapting or not (turn.stable and _is_settled(round)):
            return None
        return at_rest(round.past[0], round.past[-1], round.classification.accounts)

    def completed(self, grammar: Grammar) -> Grammar | None:
        """With its weights fitted to the user's brackets, if fewer corrections are then needed."""
        if not (self.corrections and self.settings.cycle.steps):
            return None
        before = self.trial(grammar)
        after = replace(before, parser=fitted(before.parser, self.corrections))
        is_better = after.correction_bits < before.correction_bits and not after.regression(before)
        return after.grammar if is_better else None

    def figures(self, trial: TextTrial, entropy: float) -> Figures:
        held_out = self._held_out.score(self.analyst, trial.parser)
        mixed = self.analyst.score(trial.parser, self._shuffled)
        share = mixed.coverage if mixed.sentences else None
        is_true = self._bench_for(trial.grammar).taught is self.bench.training
        training = trial.counts.score if is_true else self.analyst.score(trial.parser, self.bench.training)
        return Figures(training, held_out, trial.grammar_bits, entropy, share)

    def _sliced(
        self, text: Iterable[Sentence], dev: Iterable[Sentence] | None, brackets: bool = True
    ) -> Slices[Spool]:
        """Bracketed sentences are all for training, wherever else they occur."""
        found = spooled_slices((each for each in text if each.tokens not in self.corrections.of), dev)
        found.training.extend(self.corrections.sentences * REPEATS * brackets)
        return found

    def _bench_for(self, grammar: Grammar) -> TextBench:
        """Phrases lean as the user's rules branch. The published control knows nothing of that."""
        anatomy = Anatomy(grammar)
        if not (self.settings.cycle.guarded and anatomy.rules):
            return self.bench
        side, lean = anatomy.head_first, SLIGHT_LEANING if anatomy.is_weighted else LEANING
        return self._benches.setdefault((side, lean), replace(self.bench, head_first=side, lean=lean))

    @cached_property
    def _shuffled(self) -> Corpus:
        text = self.slices.held_out if len(self.slices.held_out) else self.slices.training
        return Corpus(shuffled(sample(text, SHUFFLED_WORDS), self.settings.seed))

    @cached_property
    def _tags(self) -> Lexicon | None:
        if not any(map(is_tagged, self._periods)):
            return None
        return tags_of(each for each in self.slices.training if not each.tree)

    @cached_property
    def _lexical_text(self) -> Corpus:
        """Words and their places are learned from more text than changes are tried on."""
        return (
            self.bench.training
            if self.bench.scale == 1
            else Corpus(sample(self.slices.training, LEXICAL_WORDS))
        )

    @cached_property
    def bench(self) -> TextBench:
        settings, training = self.settings.cycle, self.slices.training
        tried, validation = (
            sample(training, settings.sample),
            sample(self.slices.validation, settings.sample // 4),
        )
        if len(tried) < len(training):
            tried, validation = (_short(part) for part in (tried, validation))
        scale = _words(training) / _words(tried) if 0 < len(tried) < len(training) else 1.0
        tolerance = settings.tolerance / 5
        return TextBench(
            self.analyst,
            Corpus(tried),
            Corpus(validation),
            settings.longest,
            tolerance,
            scale,
            corrections=self.corrections,
            suite=self.suite,
        )

    @cached_property
    def _training(self) -> list[Chunks]:
        """The training slice of each period."""
        if len(self._periods) == 1:
            return [Chunks(self.slices.training, self.bench.training if self.bench.scale == 1 else None)]
        dev = () if self._has_dev else None
        return [
            Chunks(self._sliced(period, dev, period is self._periods[-1]).training)
            for period in self._periods
        ]

    @cached_property
    def _held_out(self) -> Chunks:
        return Chunks(self.slices.held_out)


def _is_settled(round: Round[TextTrial]) -> bool:
    before, now = [0.0, *(figures.training.coverage for figures in round.past)][-2:]
    return min(1 - now, now - before) < SETTLED_COVERAGE


def _short(sentences: list[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if len(sentence.tokens) <= TRIED_TOKENS] or sentences


def _words(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.tokens) for sentence in sentences)
