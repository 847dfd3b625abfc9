"""What the semantic level (§6) supplies to the cycle. "With few exceptions the computational strategies will
be the same": the operations and the trials are those of syntax. What is analysed is trees.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from lrs.analysis.statistics import Counts, Statistics
from lrs.grammar import Grammar, Word, grammar_of
from lrs.requests import MergeClasses, Request, SplitClass
from lrs.semantic.analysis import SemanticParser
from lrs.semantic.classes import Classes
from lrs.text.sentence import Sentence
from sls.constructs.semes.treebank import Parsed, parsed_trees
from sls.levels.semantic.generation import generations
from sls.loop.evidence import Edit, Evidence
from sls.loop.level import STABLE, Batches, Ending, Figures, Judged, Operation, Plan, Round, Survey
from sls.loop.reestimation import Estimate
from sls.operations import published
from sls.operations.generalization import generalizations
from sls.operations.identification import identifications
from sls.operations.specialization import specializations
from sls.operations.split_merge import latent_splits
from sls.settings import Settings

MOST_CYCLES = 10
"""Unless it is told otherwise it stops here: a large treebank goes on yielding small gains."""
MOST_TRIALS = 3
MOST_SEARCHES = 4
SEARCHED_NODES = 150_000
"""On a small treebank, a latent search that finds nothing is made again from another random start."""
SETTLED = 0.005
"""Rules are put into classes only in a cycle whose splits have saved less than this share of the text's bits:
until then their places look alike merely because nothing has been told apart."""

SemanticTrial = Estimate[SemanticParser]


@dataclass(frozen=True)
class SemanticBench:
    """The trees on which a semantic grammar is tried."""

    trees: Parsed
    tolerance: float
    scale: float = 1.0

    def parser(self, grammar: Grammar) -> SemanticParser:
        return SemanticParser.of(Classes(grammar), self.trees.applications)

    def counts(self, parser: SemanticParser) -> Counts:
        return parser.counts(self.trees.slices.training)

    def passed(self, parser: SemanticParser) -> frozenset:
        return frozenset()

    def correction_bits(self, parser: SemanticParser) -> float:
        return 0.0

    def validation_bits(self, parser: SemanticParser) -> float:
        return parser.counts(self.trees.slices.validation, rules=False).score.bits


class SemanticLevel:
    """Learns from the sentences' own trees or, where they have none, from the best parse of each."""

    def __init__(
        self,
        syntax: Grammar | None,
        periods: Sequence[Iterable[Sentence]],
        settings: Settings | None = None,
        dev: Iterable[Sentence] | None = None,
    ) -> None:
        self.settings, self._given = settings or Settings(), (syntax, periods, dev)

    @cached_property
    def trees(self) -> Parsed:
        return parsed_trees(*self._given, self.settings.workers)

    def starting_grammar(self) -> Grammar:
        """One semantic class for each syntactic one, at the weights of the plain treebank grammar."""
        applications = self.trees.applications
        uses = zip(applications.rules, applications.uses(self.trees.slices.training).tolist(), strict=True)
        rules = sorted(((rule, count) for rule, count in uses if count), key=lambda pair: -pair[1])
        rules.sort(key=lambda pair: applications.labels[pair[0].left])
        grammar = grammar_of((rule.left, (Word(rule.name), *rule.places), count) for rule, count in rules)
        return replace(grammar, rules=tuple(rule._replace(given=0.0) for rule in grammar.rules))

    def trial(self, grammar: Grammar) -> SemanticTrial:
        return Estimate.of(SemanticBench(self.trees, self.settings.cycle.tolerance / 5), grammar)

    def adapted(self, trial: SemanticTrial, past: Sequence[Figures]) -> SemanticTrial:
        return trial.adapted(self.settings.cycle.steps)

    def seed(self, trial: SemanticTrial, past: Sequence[Figures]) -> int:
        return self.settings.seed + len(past)

    def sample_statistics(self, trial: SemanticTrial) -> Statistics:
        return trial.parser.statistics(self.trees.slices.training, self.settings.seed)

    def surveys(self, trial: SemanticTrial, seed: int, whole: bool = False) -> list[Survey]:
        slices = self.trees.slices
        parts = slices.by_period(slices.given if whole else slices.training)
        return [Survey(trial.parser.statistics(part, seed), slices.at(part)) for part in parts]

    def plan(self, round: Round[SemanticTrial]) -> Plan[SemanticTrial]:
        settings, first = self.settings.cycle, round.analysed

        def evidence(trial: SemanticTrial) -> Evidence:
            return Evidence(trial.grammar, trial.rule_counts, round.classification, settings.protect)

        def classified(propose: Callable[[Evidence], list[Edit]], trial: SemanticTrial) -> Iterator[Edit]:
            return _well_formed(trial.parser.classes, propose(evidence(trial)))

        def latent(trial: SemanticTrial) -> list[Edit]:
            trees = self.trees.slices.training  # The guard judges on all of them, however many are searched.
            derivations = trial.parser.derivations(trees[:: trial.parser.portions(trees)], round.seed)[0]
            searches = range(min(MOST_SEARCHES, 1 + SEARCHED_NODES // len(derivations.rule)))
            seeds = (round.seed * MOST_SEARCHES + search for search in searches)
            return next(filter(None, map(partial(latent_splits, evidence(trial), derivations), seeds)), [])

        def generated(trial: SemanticTrial) -> Iterable[Edit]:
            moving = first.description_bits - trial.description_bits > SETTLED * first.counts.score.bits
            return [] if settings.guarded and moving else generations(evidence(trial), settings.guarded)

        guarded: list[published.Step] = [
            ("specialization", specializations),
            ("identification", identifications),
            ("generalization", partial(generalizations, k=round.k)),
        ]
        steps = guarded if settings.guarded else published.as_published(evidence(first), round.k)
        named: dict[str, Callable[[SemanticTrial], Iterable[Edit]]] = {
            name: partial(classified, step) for name, step in steps
        }
        named |= (
            {"latent": latent, "generation": generated} if settings.guarded else {"generation": generated}
        )
        return Plan(first, [Operation(*each) for each in named.items()], min(settings.trials, MOST_TRIALS))

    def attempt(self, trial: SemanticTrial, requests: Sequence[Request]) -> SemanticTrial:
        return trial.after(requests)

    def rewritten(self, start: SemanticTrial, batches: Batches, weighed: SemanticTrial) -> Grammar:
        return start.rewritten(batches, weighed)

    def ending(self, round: Round[SemanticTrial], turn: Judged[SemanticTrial]) -> Ending | None:
        if not self.settings.cycle.guarded:
            return published.ending(round, turn, self.settings.cycle)
        settings, first = self.settings.cycle, round.analysed
        saved = first.description_bits - turn.state.description_bits
        stable = saved < settings.tolerance * first.counts.score.bits
        return STABLE if stable or (settings.cycles is None and len(round.past) >= MOST_CYCLES) else None

    def figures(self, trial: SemanticTrial, entropy: float) -> Figures:
        held_out = trial.parser.counts(self.trees.slices.held_out, rules=False).score
        return Figures(trial.counts.score, held_out, trial.grammar_bits, entropy)


def _well_formed(classes: Classes, proposals: Iterable[Edit]) -> Iterator[Edit]:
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
