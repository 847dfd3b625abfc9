"""Factoring (an extension of §4.2): a new predicate comprehends the strings that learned rules interchange.

Rules that were generated one at a time repeat each other: `a x`, `b x`, `a y`, `b y`. A frame is a rule with
a stretch cut out, and where several frames take the same fillers, those fillers are a class.
"""

from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lrs.grammar import Rule, Symbol, spell_rule, spell_symbol
from lrs.requests import AddClass, AddRule, DeleteRule, Request
from sls.loop.description import CLASS_BITS, choice_bits, rule_bits
from sls.loop.evidence import Edit, Evidence

Symbols = tuple[Symbol, ...]
MOST_PROPOSALS = 8


class Frame(NamedTuple):
    """A rule, but for one stretch of its right side."""

    left: str
    before: Symbols
    after: Symbols


class Block(NamedTuple):
    """Frames that all take the same fillers, and the rule for each frame with each filler."""

    frames: list[Frame]
    fillers: list[Symbols]
    rules: list[list[Rule]]


def factorings(evidence: Evidence) -> list[Edit]:
    """The blocks that would be shorter as a class and one rule for each frame."""
    gains = [(round(_gain(evidence, block), 3), block) for block in _blocks(evidence)]
    best = sorted((pair for pair in gains if pair[0] > 2), key=lambda pair: -pair[0])[:MOST_PROPOSALS]
    return [_proposal(evidence, block, gain) for gain, block in best]


def _blocks(evidence: Evidence) -> list[Block]:
    takes: dict[Frame, dict[Symbols, Rule]] = defaultdict(dict)
    fills: dict[Symbols, list[Frame]] = defaultdict(list)
    for rule in evidence.grammar.rules:
        if (
            not rule.given
            and rule.left not in evidence.word_classes
            and rule.number not in evidence.protected_rules
        ):
            for start, end in combinations(range(len(rule.right) + 1), 2):
                frame = Frame(rule.left, rule.right[:start], rule.right[end:])
                takes[frame][rule.right[start:end]] = rule
                fills[rule.right[start:end]].append(frame)
    choices: dict[tuple[Symbols, ...], None] = {
        (filler,): None for filler, frames in fills.items() if len(frames) > 2 and len(filler) > 1
    }
    for frames in fills.values():
        for one, other in combinations([frame for frame in frames if len(takes[frame]) > 1], 2):
            if len(common := tuple(filler for filler in takes[one] if filler in takes[other])) > 1:
                choices[common] = None
    blocks = []
    for fillers in choices:
        block = Block([], list(fillers), [])
        used: set[Rule] = set()
        for frame in fills[fillers[0]]:
            rules = [takes[frame][filler] for filler in fillers if filler in takes[frame]]
            if len(rules) == len(fillers) and used.isdisjoint(rules):
                used.update(rules)
                block.frames.append(frame)
                block.rules.append(rules)
        blocks.append(block)
    return [block for block in blocks if len(block.frames) > 1]


def _counts(evidence: Evidence, block: Block) -> np.ndarray:
    return np.array([[evidence.count[rule.number] + 0.01 for rule in row] for row in block.rules])


def _existing(evidence: Evidence, block: Block) -> str | None:
    """The class that consists of just these fillers, if there is one."""
    whole = (frame.left for frame in block.frames if not frame.before and not frame.after)
    return next((name for name in whole if len(evidence.grammar.rules_of[name]) == len(block.fillers)), None)


def _gain(evidence: Evidence, block: Block) -> float:
    grammar, counts = evidence.grammar, _counts(evidence, block)
    before = sum(rule_bits(grammar, rule.right) for row in block.rules for rule in row)
    after = sum(rule_bits(grammar, filler) for filler in block.fillers)
    after += sum(rule_bits(grammar, (*frame.before, "", *frame.after)) for frame in block.frames)
    after += -rule_bits(grammar, ("",)) if _existing(evidence, block) else CLASS_BITS
    return before - after - (choice_bits(counts.sum(axis=0)) - sum(map(choice_bits, counts)))


def _proposal(evidence: Evidence, block: Block, gain: float) -> Edit:
    counts = _counts(evidence, block).sum(axis=0)
    requests: list[Request] = []
    name = existing = _existing(evidence, block)
    if name is None:
        commonest = block.fillers[int(counts.round(6).argmax())]
        names = [symbol for symbol in commonest if isinstance(symbol, str)] or [block.frames[0].left]
        name, numeral = evidence.new_class(names[-1], "like")
        requests.append(AddClass(name, numeral, learned=True))
        shares = (counts / counts.sum()).tolist()
        requests += [
            AddRule(name, filler, share) for filler, share in zip(block.fillers, shares, strict=True)
        ]
    for frame, rules in zip(block.frames, block.rules, strict=True):
        if frame != (existing, (), ()):
            share = min(sum(rule.probability for rule in rules), 1.0)
            requests += [DeleteRule(rule.number) for rule in rules]
            requests.append(AddRule(frame.left, (*frame.before, name, *frame.after), share))
    fillers = " | ".join(" ".join(map(spell_symbol, filler)) for filler in block.fillers)
    frames = tuple(spell_rule(frame.left, (*frame.before, "_", *frame.after)) for frame in block.frames)
    return Edit(
        "generalization",
        f"factor {fillers}",
        f"let {name} stand for {fillers} in {len(frames)} frames, such as {frames[0]}",
        tuple(requests),
        gain,
        frozenset(frame.left for frame in block.frames),
        frames,
        evidence.examples(block.rules[0][0].right),
        "like rules",
    )
