"""A learner whose every step can be foreseen: it adapts the weights, and merges one pair of twins a cycle."""

from itertools import combinations

from lrs import Corpus, Parser
from lrs.requests import MergeClasses, apply
from sls.cycles import Clump, Cycle, Figures
from sls.description import Description
from sls.guard import Proposal, Verdict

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


class ToyLearner:
    seen = []  # noqa: RUF012
    """The number of sentences and of past figures, for each cycle of any run."""
    hook = staticmethod(lambda past: None)
    """Called in the middle of each cycle."""

    def __init__(self, sentences, settings, dev, analyst, progress):
        self.text, self.dev, self.settings, self.analyst = sentences, dev or [], settings.cycle, analyst

    def figures(self, grammar):
        scores = (self.analyst.score(Parser(grammar), Corpus(text)) for text in (self.text, self.dev))
        return Figures(*scores, float(len(grammar.rules)), 1 / 3)

    def cycle(self, grammar, past, through_store):
        self.seen.append((len(self.text), len(past)))
        assert past[-1] == self.figures(grammar)
        statistics = through_store(
            grammar, self.analyst.statistics(Parser(grammar), Corpus(self.text)), self.text
        )
        self.hook(past)
        grammar = grammar.reweighted(Description(grammar).weights(statistics.rule_counts))
        verdicts = []
        for pair in combinations(grammar.class_index, 2):
            first, second = ({rule.right for rule in grammar.rules_of[name]} for name in pair)
            if first == second and not any(verdict.kept for verdict in verdicts):
                key, summary = "merge {} {}".format(*pair), "Merge {} and {}".format(*pair)
                evidence = {"clump": pair, "examples": ("the <b> hides",)}
                proposal = Proposal("identification", key, summary, (MergeClasses(pair),), 9.0, **evidence)
                kept = key not in self.settings.veto and not set(pair) & set(self.settings.protect)
                verdicts.append(Verdict(proposal, kept, 9.0, "they are twins" if kept else "it is vetoed"))
        kept = [verdict.proposal for verdict in verdicts if verdict.kept]
        grammar = apply(grammar, [request for proposal in kept for request in proposal.change])
        clumps = tuple(Clump("coincidence", "component", verdict.proposal.clump) for verdict in verdicts)
        return Cycle(grammar, self.figures(grammar), clumps, tuple(verdicts), not kept)
