"""The loop at the semantic level (§6). "With few exceptions the computational strategies will be the same":

the operations, the trials, the guard and the homeostat are those of syntax. What is analysed is trees.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, cast

from interfaces.ims_acs.strategy import degree_of_generalization
from lrs.analyst import Counts
from lrs.grammar import Grammar, Word, grammar_of
from lrs.requests import MergeClasses, SplitClass
from lrs.semantic.analysis import SemanticParser
from lrs.semantic.applications import Applications, Integers
from lrs.semantic.classes import Classes
from lrs.sentence import Sentence
from lrs.statistics import Score
from sls import plan
from sls.cycles import Clump, Cycle, Figures, ThroughStore
from sls.description import Description
from sls.homeostat import Control, turn
from sls.operations.analysis import Analysis
from sls.operations.evidence import Change, Evidence
from sls.operations.generalization import generalizations
from sls.operations.identification import identifications
from sls.operations.latent import latent_splits
from sls.operations.specialization import specializations
from sls.semantic.generation import generations
from sls.semantic.treebank import Treebank, treebank_of
from sls.settings import Settings
from sls.trials import Bench, Trial

MOST_CYCLES = 10
"""Unless it is told otherwise it stops here: a large treebank goes on yielding small gains."""
MOST_SEARCHES = 4
SEARCHED_NODES = 150_000
"""On a small treebank, a latent search that finds nothing is made again from another random start."""
SETTLED = 0.005
"""Rules are put into classes only in a cycle whose splits have saved less than this share of the text's bits:
until then their places look alike merely because nothing has been told apart."""


class _Analyst:
    """What a trial asks of an analyst. Its corpora are the numbers of trees."""

    def counts(self, parser: SemanticParser, trees: Integers) -> Counts:
        return parser.counts(trees)

    def score(self, parser: SemanticParser, trees: Integers) -> Score:
        return parser.counts(trees, rules=False).score


@dataclass(frozen=True)
class _Bench(Bench):
    applications: Applications | None = None

    def trial(self, grammar: Grammar) -> Trial:
        assert self.applications
        return Trial(
            self, cast(Any, SemanticParser.of(Classes(grammar), self.applications)), Description(grammar)
        )


class SemanticLearner:
    """Learns from the sentences' own trees or, where they have none, from the best parse of each."""

    def __init__(
        self,
        syntax: Grammar | None,
        sentences: Iterable[Sentence],
        settings: Settings | None = None,
        dev: Iterable[Sentence] | None = None,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.settings, self.progress = settings or Settings(), progress
        self._given = syntax, sentences, dev

    @cached_property
    def bank(self) -> Treebank:
        """The trees."""
        return treebank_of(*self._given, self.settings.workers)

    @cached_property
    def _bench(self) -> Bench:
        bank, settings = self.bank, self.settings.cycle
        parts: Any = _Analyst(), bank.training, bank.validation, settings.longest, settings.tolerance / 5
        return _Bench(*parts, applications=bank.applications)  # type: ignore[misc]

    def starting_grammar(self) -> Grammar:
        """One semantic class for each syntactic one, at the weights of the plain treebank grammar."""
        applications = self.bank.applications
        uses = zip(applications.rules, applications.uses(self.bank.training).tolist(), strict=True)
        rules = sorted(((rule, count) for rule, count in uses if count), key=lambda pair: -pair[1])
        rules.sort(key=lambda pair: applications.labels[pair[0].left])
        grammar = grammar_of((rule.left, (Word(rule.name), *rule.places), count) for rule, count in rules)
        return replace(grammar, rules=tuple(rule._replace(given=0.0) for rule in grammar.rules))

    def figures(self, grammar: Grammar) -> Figures:
        """How a grammar stands before any cycle."""
        Classes(grammar).check()
        trial = self._bench.trial(grammar)
        statistics = _parser(trial).statistics(self.bank.training, self.settings.seed)
        return self._figures(trial, Analysis(grammar, statistics).entropy)

    def cycle(self, grammar: Grammar, past: Sequence[Figures], through_store: ThroughStore) -> Cycle:
        """Analyse the trees, and let each operation propose its changes."""
        settings, seed, trees = self.settings.cycle, self.settings.seed + len(past), self.bank.training
        self.progress("analysing the trees")
        first = self._bench.trial(grammar).adapted(settings.steps)
        text = [self.bank.sentences[tree] for tree in trees]
        statistics = through_store(first.grammar, _parser(first).statistics(trees, seed), text)
        analysis = Analysis(first.grammar, statistics, text)
        clumps: list[Clump] = []
        guarded = settings.control == "guarded"
        k = settings.k or degree_of_generalization(past[-1].entropy, analysis.entropy)

        def evidence(trial: Trial) -> Evidence:
            return Evidence(trial.grammar, trial.rule_counts, analysis, settings.protect, True, clumps)

        def moving(trial: Trial) -> bool:
            return first.description_bits - trial.description_bits > SETTLED * first.counts.score.bits

        def classified(propose: Callable[[Evidence], list[Change]], trial: Trial) -> list[Change]:
            return list(_well_formed(_parser(trial).classes, propose(evidence(trial))))

        def latent(trial: Trial) -> list[Change]:
            derivations = _parser(trial).derivations(trees, seed)[0]
            searches = range(min(MOST_SEARCHES, 1 + SEARCHED_NODES // len(derivations.rule)))
            found = (latent_splits(evidence(trial), derivations, seed * MOST_SEARCHES + n) for n in searches)
            return next(filter(None, found), [])

        def generated(trial: Trial) -> list[Change]:
            return [] if guarded and moving(trial) else list(generations(evidence(trial), guarded))

        steps: Iterable[plan.Step] = [
            ("specialization", specializations),
            ("identification", identifications),
            ("generalization", lambda found: generalizations(found, k)),
        ]
        steps = steps if guarded else plan.as_published(evidence(first), k)
        named: dict[str, Callable[[Trial], list[Change]]] = {
            name: partial(classified, step) for name, step in steps
        }
        named |= {"latent": latent, "generation": generated} if guarded else {"generation": generated}
        operations = self._chosen(named)
        control = Control(guarded, min(settings.trials, 3), settings.tolerance, settings.veto)
        outcome = turn(first, operations, self._bench.attempt, control)
        saved = first.description_bits - outcome.state.description_bits
        stable = saved < settings.tolerance * first.counts.score.bits if guarded else outcome.stable
        stable |= settings.cycles is None and len(past) >= MOST_CYCLES
        figures = self._figures(outcome.state, analysis.entropy)
        return Cycle(outcome.state.grammar, figures, tuple(clumps), outcome.verdicts, stable)

    def _chosen(
        self, named: Mapping[str, Callable[[Trial], list[Change]]]
    ) -> Iterator[Callable[[Trial], list[Change]]]:
        for name, operation in named.items():
            if name in self.settings.cycle.operations:
                self.progress(name)
                yield operation

    def _figures(self, trial: Trial, entropy: float) -> Figures:
        held_out = _parser(trial).counts(self.bank.held_out, rules=False).score
        return Figures(trial.counts.score, held_out, trial.grammar_bits, entropy)


def _parser(trial: Trial) -> SemanticParser:
    return cast(SemanticParser, trial.parser)


def _well_formed(classes: Classes, proposals: Iterable[Change]) -> Iterator[Change]:
    """Only classes of one syntactic class and degree may merge, and a list of rules defers to no other."""
    for proposal in proposals:
        request = proposal.change[0]
        if isinstance(request, MergeClasses):
            if len({classes.kind(str(name)) for name in request.members}) == 1:
                yield proposal
        elif not (
            isinstance(request, SplitClass) and request.target in classes.listing and proposal.change[1:]
        ):
            yield proposal
