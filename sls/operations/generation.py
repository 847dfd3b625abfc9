"""Rule generation (§4.3).

The incidence data say how often an A was concatenated to a B. Binary classification pairs a clump C of first
classes with a clump D of second classes, and the paper then generates A ⊆ C, B ⊆ D and C⌢D ⊆ E.

Nothing leads to that new E, so it cannot shorten a description. The guarded form therefore judges each
concatenation together with the identification that attaches it, as a rule of some class X that exists.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import acs
from lrs.analysis.rule_gain import Lifts
from lrs.grammar import JOIN, Place, Symbol, Word, spell_rule
from lrs.requests import AddClass, AddRule, Request, SplitClass
from lrs.text.sentence import Sentence
from sls.loop.classification import Clump, shortest
from sls.loop.description import CLASS_BITS, Vector, rule_bits
from sls.loop.evidence import Edit, Evidence
from sls.operations.vocabulary import LEAST_SHARE

MOST_BLOCKS = 8
MOST_CONCATENATIONS = 100
SHORTLIST = 400
WORKING = 0.85
"""The coverage from which a grammar is taken to mostly work."""
OPEN = 4
"""A class with fewer rules, such as the forms of one verb, takes in no other class's words."""
CAUTION = 1.5
"""The standard errors that are taken off a rule's gain."""
MOST_RULES = 40
"""How many rules one cycle may propose."""
BEAM = 0.05, 0.3
"""A rule waits if it gains less than a share of the best one's gain, since that one may change its case. The
share runs between these, as more of the text fails to parse."""

Block = tuple[tuple[str, ...], tuple[str, ...]]


class Probed(NamedTuple):
    """The lifts of absent rules on a sample of distinct sentences, each standing for `weights` of the
    text."""

    lifts: Lifts
    sentences: Sequence[Sentence]
    weights: Vector


Probe = Callable[[NDArray[np.bool_], list[tuple[str, ...]]], Probed]
"""From the classes that may take part, and the right sides that the clumps propose."""


def dense_blocks(evidence: Evidence, among: Collection[str], chance: bool) -> list[Block]:
    """The densely connected pairs of clumps (C, D), the most telling first."""
    analysis = evidence.classification
    names = [name for name in analysis.grammar.class_index if name in among]
    chosen = [analysis.grammar.class_index[name] for name in names]
    table = analysis.concatenation[np.ix_(chosen, chosen)]
    if not table.any():
        return []
    found = acs.binary_classification(table, chance=chance, most=MOST_BLOCKS)
    firsts, seconds = ([tuple(names[n] for n in clump) for clump in acs.members(side)] for side in found[:2])
    blocks = [(firsts[pair.domain], seconds[pair.counterdomain]) for pair in found.pairs]
    for first, second in blocks:
        evidence.classification.clumps += [
            Clump("concatenation", "domain", first),
            Clump("concatenation", "counterdomain", second),
        ]
    return blocks


def generations(evidence: Evidence, probe: Probe, vetoed: Collection[str] = ()) -> list[Edit]:
    """The absent rules that promise most. Each is judged as if the better ones were there already."""
    usable = [name for name in evidence.grammar.class_index if name not in evidence.morphs]
    blocks = dense_blocks(evidence, set(usable), chance=True)
    probed = probe(np.isin(list(evidence.grammar.class_index), usable), _concatenations(evidence, blocks))
    candidates = list(_shortlist(evidence, probed))
    probability = np.ones(len(probed.weights))  # Of each sentence, relative to now.
    beam = np.clip(3 * (1 - evidence.classification.statistics.score.coverage), *BEAM)
    proposals: list[Edit] = []
    named: set[Symbol] = set()
    raised: set[Symbol] = set()
    # A gain only falls as other rules come, so few are recomputed.
    bounds = np.full(len(candidates), math.inf)
    while len(proposals) < MOST_RULES and len(bounds) and bounds.max() > 0:
        best = int(bounds.argmax())
        candidate = candidates[best]
        gain, share = _gain(candidate, probed.weights, probability, evidence.uses[candidate.left])
        bounds[best] = gain
        if bounds.argmax() != best or gain <= 0:
            continue
        bounds[best] = 0
        if proposals and gain < beam * proposals[0].gain:
            break
        if _key(candidate) not in vetoed:
            probability[candidate.sentences] += share * candidate.lifts
        symbols = {candidate.left, *candidate.right}
        if raised & symbols or (candidate.raises and candidate.left in named):
            continue
        named |= symbols
        raised |= {candidate.left} if candidate.raises else set()
        proposals.append(_proposal(evidence, candidate, gain, share, blocks, probed))
    return proposals


class _Candidate(NamedTuple):
    left: str
    right: tuple[Symbol, ...]
    raises: bool
    """It would put a phrase in a word class, so it goes to a new class that comprehends that one."""
    bits: float
    sentences: NDArray[np.int64]
    lifts: Vector


def _concatenations(evidence: Evidence, blocks: list[Block]) -> list[tuple[str, ...]]:
    index, table = evidence.classification.grammar.class_index, evidence.classification.concatenation
    pairs: dict[tuple[str, ...], None] = dict.fromkeys(
        (a, b) for first, second in blocks for a in first for b in second
    )
    return sorted(pairs, key=lambda pair: -round(table[index[pair[0]], index[pair[1]]], 6))[
        :MOST_CONCATENATIONS
    ]


def _shortlist(evidence: Evidence, probed: Probed) -> Iterator[_Candidate]:
    """The rules with the most gain at a rough weight, of those that are absent and allowed."""
    lifts, grammar = probed.lifts, evidence.grammar
    names, uses = list(grammar.class_index), np.array(list(evidence.uses.values()))
    keys, rule_of = np.unique(lifts.right * len(names) + lifts.left, return_inverse=True)
    weights, uses = probed.weights[lifts.sentence], uses[keys % len(names)]
    helped = np.bincount(rule_of, weights * lifts.lift / (lifts.lift + 64))
    share = helped / (helped + uses + 1)
    rough = np.bincount(rule_of, weights * np.log2(1 + share[rule_of] * lifts.lift)) + uses * np.log2(
        1 - share
    )
    order = np.argsort(rule_of, kind="stable")
    first = np.searchsorted(rule_of[order], np.arange(len(keys) + 1))
    present = {(rule.left, rule.right) for rule in grammar.rules}
    unlisted = {word.lower() for _, word in evidence.classification.statistics.unlisted}
    occurrences: dict[str, float] = defaultdict(float)
    for sentence, weight in zip(probed.sentences, probed.weights.tolist(), strict=True):
        for token in sentence.tokens:
            occurrences[token.lower()] += weight
    listed = 0
    for rule in np.argsort(-rough.round(3), kind="stable").tolist():
        left, right = names[keys[rule] % len(names)], lifts.rights[keys[rule] // len(names)]
        if listed == SHORTLIST or rough[rule] < 8:
            return
        raises = left in evidence.word_classes and not isinstance(right[0], Word)
        if (
            (left, right) in present
            or right == (left,)
            or left in (evidence.frozen if raises else evidence.protect)
        ):
            continue
        if isinstance(right[0], Word):
            word = right[0].text.lower()
            if (
                word in unlisted
                or helped[rule] < LEAST_SHARE * occurrences[word]
                or not _is_open(evidence, left)
            ):
                continue
        elif _misuses(evidence, left, right):
            continue
        bits = rule_bits(grammar, right) + raises * (CLASS_BITS + rule_bits(grammar, (left,)))
        entries = order[first[rule] : first[rule + 1]]
        listed += 1
        yield _Candidate(left, right, raises, bits, lifts.sentence[entries], lifts.lift[entries])


def _is_open(evidence: Evidence, name: str) -> bool:
    return name in evidence.word_classes and len(evidence.grammar.rules_of[name]) >= OPEN


def _misuses(evidence: Evidence, left: str, right: tuple[Symbol, ...]) -> bool:
    """In a grammar that mostly works, a class of single words takes only phrases that are built on it.

    Otherwise a rare class is the cheapest peg for any missing construction, however unlike it.
    """
    own = {left, *evidence.includes(left)}
    rules = [rule for name in own for rule in evidence.grammar.rules_of[name]]
    phrases = [rule.right for rule in rules if len(rule.right) > 1 and JOIN not in rule.right]
    single = bool(rules) and all(left in phrase for phrase in phrases) and left not in evidence.learned
    built_on_it = not own.isdisjoint(right)
    phrase = len(right) > 1 or left in evidence.word_classes
    return (
        single and phrase and not built_on_it and evidence.classification.statistics.score.coverage > WORKING
    )


def _gain(candidate: _Candidate, weights: Vector, probability: Vector, uses: float) -> tuple[float, float]:
    """The bits saved at the rule's best weight θ, and θ. The class's other rules give up that share.

    Among so many candidates some will fit a few sentences by chance, so the gain is a lower bound.
    """
    lifts, weights = candidate.lifts / probability[candidate.sentences], weights[candidate.sentences]
    share = 0.1
    for _ in range(6):
        applied = float((weights * (1 - 1 / (1 + share * lifts))).sum())
        share = max(applied / (applied + uses + 1), 1e-12)
    each = weights * np.log2(1 + share * lifts)
    saved = float(each.sum() - CAUTION * math.sqrt(np.square(each).sum())) + uses * math.log2(1 - share)
    return round(saved - candidate.bits, 3), float(f"{share:.6g}")


def _key(candidate: _Candidate) -> str:
    return f"add {spell_rule(candidate.left, candidate.right)}"


def spelled_block(block: Block) -> tuple[str, ...]:
    return (*block[0], "⌢", *block[1])


def _proposal(
    evidence: Evidence, candidate: _Candidate, gain: float, share: float, blocks: list[Block], probed: Probed
) -> Edit:
    left, right = candidate.left, candidate.right
    requests: tuple[Request, ...] = (AddRule(left, right, share),)
    summary = f"add the rule {spell_rule(left, right)}"
    if candidate.raises:
        new, right = _comprehending(evidence, left, right)
        requests = (new, AddRule(new.name, (left,), 1 - share), AddRule(new.name, right, share))
        summary = f"add the rule {spell_rule(new.name, right)}, where {new.name} comprehends {left}"
    pairs = list(zip(candidate.right, candidate.right[1:], strict=False))
    block = next((block for block in blocks if any(a in block[0] and b in block[1] for a, b in pairs)), None)
    helped = candidate.sentences[candidate.lifts >= min(1 / share, candidate.lifts.max())]
    examples = shortest(probed.sentences[sentence] for sentence in helped.tolist())
    clump = spelled_block(block) if block else ()
    return Edit("generation", _key(candidate), summary, requests, gain, frozenset(), clump, examples)


def _comprehending(
    evidence: Evidence, name: str, right: tuple[Symbol, ...]
) -> tuple[AddClass | SplitClass, tuple[Symbol, ...]]:
    """A class that takes over from a word class at all its places, those in the new rule among them."""
    grammar, mentions = evidence.grammar, evidence.mentions[name]
    if name == grammar.start and not mentions:  # A bare lexicon starts with whichever class comes first.
        return AddClass(*evidence.new_class("sentence"), learned=True, start=True), right
    new, numeral = evidence.new_class(name)
    places = tuple(
        Place(rule.number, at) for rule in mentions for at, s in enumerate(rule.right) if s == name
    )
    stay = tuple((rule.number, rule.probability, 0.0) for rule in grammar.rules_of[name])
    return SplitClass(name, new, places, stay, numeral), tuple(new if s == name else s for s in right)
