"""A level whose every step can be foreseen: it adapts the weights, and merges one pair of twins a cycle."""

from functools import reduce
from itertools import chain, combinations
from typing import NamedTuple

from lrs import Corpus, Grammar, Parser
from lrs.requests import MergeClasses, apply
from sls.loop.classification import Clump
from sls.loop.description import Description
from sls.loop.guard import Proposal
from sls.loop.level import STABLE, Figures, Operation, Plan, Survey

GRAMMAR = """\
// Owls.
start: det noun verb
  | det2 noun2 verb   // a twin
det: "the" | "a"
det2: "the" | "a"
noun: "owl" | "mouse" | "<b>"
noun2: "owl" | "mouse" | "<b>"
verb: "hunts" | "hides"
"""
TEXT = "the owl hunts\na mouse hides\nthe <b> hides\nthe owl hides\n"
MORE = "a owl hunts\na owl hunts\n"


class ToyTrial(NamedTuple):
    grammar: Grammar
    validation_bits = 0.0

    @property
    def description_bits(self):
        return 9.0 * len(self.grammar.classes)


class ToyLevel:
    seen = []  # noqa: RUF012
    """The number of sentences and of past figures, for each cycle of any run."""
    hook = staticmethod(lambda past: None)
    """Called in the middle of each cycle."""

    def __init__(self, periods, settings, dev, analyst, *guidance):
        self.periods, self.text, self.dev = periods, list(chain(*periods)), dev or []
        self.settings, self.analyst = settings.cycle, analyst

    def completed(self, grammar):
        return None

    def trial(self, grammar):
        return ToyTrial(grammar)

    def adapted(self, trial, past):
        self.seen.append((len(self.text), len(past)))
        assert past[-1][:3] == self.figures(trial, 0)[:3]
        return trial

    def seed(self, trial, past):
        return 0

    def sample_statistics(self, trial):
        return self.analyst.statistics(Parser(trial.grammar), Corpus(self.text))

    def surveys(self, trial, seed, whole=False):
        return [Survey(self.analyst.statistics(Parser(trial.grammar), Corpus(p)), p) for p in self.periods]

    def plan(self, round):
        self.hook(round.past)
        grammar, found = round.analysed.grammar, round.classification
        start = ToyTrial(grammar.reweighted(Description(grammar).weights(found.statistics.rule_counts)))
        twins = [
            pair
            for pair in combinations(grammar.class_index, 2)
            if len({frozenset(rule.right for rule in grammar.rules_of[name]) for name in pair}) == 1
            and not set(pair) & set(self.settings.protect)
        ]
        vetoed = sum("merge {} {}".format(*pair) in self.settings.veto for pair in twins)
        proposals = [_merge(pair) for pair in twins[: vetoed + 1]]
        found.clumps += [Clump("coincidence", "component", proposal.clump) for proposal in proposals]
        return Plan(start, [Operation("identification", lambda trial: proposals)], 1)

    def attempt(self, trial, requests):
        return ToyTrial(apply(trial.grammar, requests))

    def rewritten(self, start, batches, weighed):
        return reduce(apply, batches, start.grammar)

    def ending(self, round, turn):
        return None if turn.batches else STABLE

    def figures(self, trial, entropy):
        scores = (self.analyst.score(Parser(trial.grammar), Corpus(text)) for text in (self.text, self.dev))
        return Figures(*scores, float(len(trial.grammar.rules)), 1 / 3)


def _merge(pair):
    key, summary = "merge {} {}".format(*pair), "Merge {} and {}".format(*pair)
    evidence = {"touches": frozenset("a"), "clump": pair, "examples": ("the <b> hides",)}
    return Proposal("identification", key, summary, (MergeClasses(pair),), 9.0, **evidence)
