"""The gaps of a grammar, each with its rival rules, for the user to choose among."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, zip_longest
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
from sls.operations.candidates.expected import expected_gaps
from sls.operations.candidates.gaps import Candidate
from sls.operations.candidates.gaps import Gap as Found
from sls.operations.candidates.mixture import Alternative as Fit
from sls.operations.candidates.search import RESIDUE, Search, search
from sls.operations.generation import RIVALS, key_of, rule_edit
from sls.suites.guarding import passing

STEPS = 1
"""Of adaptation: a rule that only makes up for stale weights is no gap."""
CHEAP = 0.5
"""Where an analysis is worth fewer bits, rivals are measured. Their estimates miss what recursion adds."""
LIKE_GAIN = 10.0
SLIGHT_RESIDUE, DOUBTED = 0.001, 0.1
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
    for gap in _merged(evidence, level, trial, lambda each: not vetoed(key_of(*each[:2]))):
        examples = sorted(gap.sentences, key=lambda each: abs(len(each.tokens) - _GOOD_LENGTH))[
            :_TRIED_EXAMPLES
        ]
        edits = [
            rule_edit(evidence, Search([], [], 0, 0, 0.0), gap, rank) for rank in range(len(gap.alternatives))
        ]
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


def _merged(
    evidence: Evidence, level: TextLevel, trial: TextTrial, allowed: Callable[[Candidate], bool]
) -> list[Found]:
    """Those of both of generation's searches. Two that share a rule, or most sentences, are one."""
    merged = expected_gaps(evidence, level.bench, allowed, 0.0)[0]
    charge = (RESIDUE - SLIGHT_RESIDUE) * trial.counts.score.words * level.bench.scale
    for found in search(evidence, level.bench, trial, level.settings.seed, allowed, SLIGHT_RESIDUE).gaps:
        gap = found._replace(alternatives=[_doubted(rule, fit, charge) for rule, fit in found.alternatives])
        at = next((at for at, other in enumerate(merged) if _are_one(gap, other)), None)
        if at is None:
            merged.append(gap)
            continue
        known = {candidate[:2] for candidate, _ in merged[at].alternatives[:RIVALS]}
        own = [each for each in gap.alternatives if each[0][:2] not in known]
        # The two searches measure differently, so each keeps its best.
        taken = [each for pair in zip_longest(merged[at].alternatives[:RIVALS], own) for each in pair if each]
        merged[at] = merged[at]._replace(alternatives=taken, affected=max(gap.affected, merged[at].affected))
    return sorted(merged, key=lambda gap: -max(each.gain for _, each in gap.alternatives))


def _doubted(rule: Candidate, fit: Fit, charge: float) -> tuple[Candidate, Fit]:
    gain = (
        fit.gain if rule.source == "a parallel" else max(fit.gain - charge, min(DOUBTED * fit.gain, fit.gain))
    )
    return rule, fit._replace(gain=round(gain, 3))


def _are_one(gap: Found, other: Found) -> bool:
    shared = {each.tokens for each in gap.sentences} & {each.tokens for each in other.sentences}
    rules = {candidate[:2] for candidate, _ in other.alternatives[:RIVALS]}
    return gap.alternatives[0][0][:2] in rules or len(shared) > len(gap.sentences) / 2


def _contrast(old: Parser, new: Parser, examples: list[Sentence]) -> tuple[Tree, Tree]:
    """The first example whose tree changes."""
    before, after = (map(_tree, parser.parse_all(examples, totals=False, workers=1)) for parser in (old, new))
    return min(
        zip(before, after, strict=True), key=lambda pair: (pair[1].label == NO_PARSE, pair[0] == pair[1])
    )


def _tree(analysis: Analysis) -> Tree:
    return analysis.tree or Tree(NO_PARSE, analysis.fragments)
