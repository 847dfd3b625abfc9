"""The gaps of a grammar, each with its rival rules, for the user to choose among."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, starmap
from typing import NamedTuple

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis
from lrs.grammar import Grammar
from lrs.requests import apply
from lrs.text.sentence import Sentence
from lrs.trees.brackets import NO_PARSE
from lrs.trees.tree import Tree
from sls.levels.text.level import TextLevel
from sls.loop.classification import Classification
from sls.loop.evidence import Edit, Evidence
from sls.loop.text_bench import TextTrial
from sls.loop.vetoes import vetoing
from sls.operations.candidates.gaps import Candidate
from sls.operations.candidates.mixture import CAUTION
from sls.operations.candidates.mixture import Alternative as Fit
from sls.operations.candidates.search import PARALLEL, RESIDUE, Search, search
from sls.operations.generation import RIVALS, key_of, rule_edit, spelled_out
from sls.suites.guarding import passing

STEPS = 1
"""Of adaptation: a rule that only makes up for stale weights is no gap."""
CHEAP = 0.5
"""Where an analysis is worth fewer bits, rivals are measured. Their estimates miss what recursion adds."""
LIKE_GAIN = 10.0
SLIGHT_RESIDUE, DOUBTED = 0.0005, 0.1
"""An odd rule that saves less than generation asks is still offered, for this share of its gain."""
_TRIED_EXAMPLES = 6
_GOOD_LENGTH = 7


class Alternative(NamedTuple):
    """One way to fill a gap. A tree that is no parse has its fragments under `NO-PARSE`."""

    edit: Edit
    before: Tree
    after: Tree

    @property
    def key(self) -> str:
        """What `accept` and `veto` call it."""
        return self.edit.key

    @property
    def gain(self) -> float:
        """The bits that it would save, net of its own."""
        return self.edit.gain


class Gap(NamedTuple):
    """Something that the grammar lacks."""

    sentences: int
    """How many it affects, as estimated from a sample."""
    alternatives: list[Alternative]


def gaps(level: TextLevel, grammar: Grammar) -> Iterator[Gap]:
    """The greatest first. What is vetoed, or would fail the suite, is not offered."""
    settings, trial = level.settings, level.trial(grammar)
    trial = trial.adapted(min(STEPS, settings.cycle.steps))
    analysis = Classification(trial.grammar, level.sample_statistics(trial), level.bench.sentences)
    evidence = Evidence(trial.grammar, trial.rule_counts, analysis, settings.cycle.protect)
    vetoed, parser = vetoing(settings.cycle.veto), Parser(grammar)
    passed = passing(parser, level.suite, settings.language)
    found = _searched(evidence, level, trial, lambda each: not vetoed(key_of(*each[:2])))
    for gap in found.gaps:
        examples = sorted(gap.sentences, key=lambda each: abs(len(each.tokens) - _GOOD_LENGTH))[
            :_TRIED_EXAMPLES
        ]
        edits = [rule_edit(evidence, found, gap, rank) for rank in range(len(gap.alternatives))]
        if level.bench.price(trial) < CHEAP:
            edits = _measured(evidence, trial, edits, [candidate for candidate, _ in gap.alternatives])
        changed = ((edit, Parser(apply(grammar, edit.change))) for edit in edits if examples)
        sound = (pair for pair in changed if passed <= passing(pair[1], level.suite, settings.language))
        chosen = sorted(islice(sound, RIVALS), key=lambda pair: -pair[0].gain)
        if chosen:
            yield Gap(
                round(gap.affected),
                [Alternative(edit, *_contrast(parser, new, examples)) for edit, new in chosen],
            )


def _measured(evidence: Evidence, trial: TextTrial, edits: list[Edit], rules: list[Candidate]) -> list[Edit]:
    """The best first, without those that do no better than a shorter or more general rule of their class."""

    def is_simpler(one: Candidate, other: Candidate) -> bool:
        pairs = zip(one.right, other.right, strict=False)
        covers = all(a == b or (isinstance(a, str) and b in evidence.includes(a)) for a, b in pairs)
        is_wider = covers and len(one.right) == len(other.right) and one.right != other.right
        return one.left == other.left and (is_wider or len(one.right) < len(other.right))

    gains = [round(trial.description_bits - trial.after(edit.change).description_bits, 3) for edit in edits]
    scored = list(zip(rules, gains, strict=True))
    kept = (
        replace(edit, gain=gain)
        for edit, (rule, gain) in zip(edits, scored, strict=True)
        if not any(more > gain - LIKE_GAIN and is_simpler(other, rule) for other, more in scored)
    )
    return sorted(kept, key=lambda edit: -edit.gain) or edits


def _searched(
    evidence: Evidence, level: TextLevel, trial: TextTrial, allowed: Callable[[Candidate], bool]
) -> Search:
    """As generation searches, with the slighter and less certain gaps too."""
    charge = (RESIDUE - SLIGHT_RESIDUE) * trial.counts.score.words * level.bench.scale

    def doubted(rule: Candidate, fit: Fit) -> tuple[Candidate, Fit]:
        gain = max(fit.gain - charge * (rule.source != PARALLEL), min(DOUBTED * fit.gain, fit.gain))
        return rule, fit._replace(gain=round(gain, 3))

    found = search(
        evidence,
        level.bench,
        trial,
        level.settings.seed,
        allowed,
        SLIGHT_RESIDUE,
        caution=CAUTION / 2,
        expected=spelled_out(evidence, level.bench, trial),
    )
    ranked = (
        gap._replace(alternatives=sorted(starmap(doubted, gap.alternatives), key=lambda each: -each[1].gain))
        for gap in found.gaps
    )
    return found._replace(gaps=sorted(ranked, key=lambda gap: -gap.alternatives[0][1].gain))


def _contrast(old: Parser, new: Parser, examples: list[Sentence]) -> tuple[Tree, Tree]:
    """The first example whose tree changes."""
    before, after = (map(_tree, parser.parse_all(examples, totals=False, workers=1)) for parser in (old, new))
    return min(
        zip(before, after, strict=True), key=lambda pair: (pair[1].label == NO_PARSE, pair[0] == pair[1])
    )


def _tree(analysis: Analysis) -> Tree:
    return analysis.tree or Tree(NO_PARSE, analysis.fragments)
