"""The latent split on raw text, by split-merge (an extension, after Petrov et al. 2006).

§4.4 takes the places of a rule to be independent, and looks one step down. So it cannot see that a plural
subject goes with a plural verb, nor a distinction that several classes must hand down together. Here every
class is cut in two at random, inside-outside draws the halves apart, and the cuts that do not pay are mended.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrs.analysis.derivations import Derivations
from lrs.grammar import Rule, Symbol
from lrs.requests import AddClass, AddRule, ChangeRule, DeleteRule, Request
from sls.loop.description import CLASS_BITS, Vector, rule_bits
from sls.loop.evidence import Edit, Evidence
from sls.operations.division import ABSENCE
from sls.operations.latent_em import expect, nodes_of, variants_of

SMALL_GRAMMAR = 2000
"""With fewer rules than this, twice as many starts are affordable."""
STEPS = 50
LEAST_USES = 100
"""A rarer class is left whole."""
LEAST_GAIN = 40.0
_NOTHING = np.empty(0)


class Split(NamedTuple):
    """Which classes are left whole, and the uses of the variants of rules."""

    whole: NDArray[np.bool_]
    counts: Vector
    bits: float
    """For the derivations, and for the variants that must be written."""


def latent_splits(evidence: Evidence, derivations: Derivations, seed: int) -> list[Edit]:
    """One proposal, for the classes whose halves together repay the rules that they multiply."""
    whole = np.array([name in evidence.frozen or uses < LEAST_USES for name, uses in evidence.uses.items()])
    if whole.all():
        return []
    search = _Search(evidence, derivations)
    random = np.random.default_rng(seed)
    unsplit = search.measured(np.ones_like(whole), search.seen)
    starts = (True, False) * (2 if len(evidence.grammar.rules) < SMALL_GRAMMAR else 1)
    best = min(
        (search.mended(search.trained(whole, random, start)) for start in starts),
        key=lambda split: split.bits,
    )
    gain = round(unsplit.bits - best.bits, 3)
    return [_proposal(evidence, search, best, gain)] if gain > LEAST_GAIN else []


class _Search:
    def __init__(self, evidence: Evidence, derivations: Derivations) -> None:
        grammar = evidence.grammar
        self.variants, self.nodes = variants_of(grammar), nodes_of(grammar, derivations)
        rule = self.variants.rule
        self.seen = (
            np.bincount(self.nodes.rule, minlength=len(grammar.rules)) / np.diff(self.variants.first)
        )[rule]
        self.cost = np.array([rule_bits(grammar, each.right) for each in grammar.rules])[rule]
        self.given = np.array([each.given > 0 for each in grammar.rules])[rule]

    def trained(self, whole: NDArray[np.bool_], random: np.random.Generator, handed_down: bool) -> Split:
        """Mild noise alone stalls at a saddle. So classes hand their half down, or the noise is wild."""
        size = len(self.seen)
        noise = (
            4.0**self.variants.kinship * random.uniform(0.3, 1.7, size)
            if handed_down
            else random.random(size) ** 4 + 0.005
        )
        shares = noise / np.bincount(self.variants.rule, noise)[self.variants.rule]
        uses = np.bincount(self.variants.rule, self.seen)[self.variants.rule]
        counts = np.bincount(self.variants.tied(whole), uses * shares, size).astype(float)
        return self.measured(whole, self.stepped(counts, STEPS))

    def stepped(self, counts: Vector, steps: int) -> Vector:
        for _ in range(steps):
            weights, counts = self.variants.weights(counts), np.zeros(len(counts))
            expect(self.variants.first, weights, self.nodes, counts)
        return counts

    def mended(self, split: Split) -> Split:
        """Twice over, make each class whole again if that is no worse."""
        for _ in range(2):
            for index in np.flatnonzero(~split.whole):
                whole = split.whole | (np.arange(len(split.whole)) == index)
                split = min(self.measured(whole, split.counts), split, key=lambda each: each.bits)
            if split.whole.all():
                break
            split = self.measured(split.whole, self.stepped(split.counts, STEPS // 2))
        return split

    def measured(self, whole: NDArray[np.bool_], counts: Vector) -> Split:
        counts = np.bincount(self.variants.tied(whole), counts, len(counts)).astype(float)
        bits = expect(self.variants.first, self.variants.weights(counts), self.nodes, _NOTHING)
        bits += self.cost[self.written(counts)].sum() + CLASS_BITS * (~whole).sum()
        return Split(whole, counts, round(bits, 3))

    def due(self, counts: Vector) -> Vector:
        """Each variant's share of its rule, if the halves meant nothing."""
        variants = self.variants
        uses = np.bincount(variants.owner, counts, 2 * variants.classes.max() + 2).reshape(-1, 2)
        uses = uses + np.array([1e-9, 0])  # An unused class is all of its first half.
        shares = np.vstack([uses / uses.sum(axis=1, keepdims=True), [1, 1]])
        return shares[variants.classes[variants.rule], variants.halves].prod(axis=1)

    def written(self, counts: Vector) -> NDArray[np.bool_]:
        """A variant of the user's rule is left out only if it was due often enough to be missed."""
        uses = np.bincount(self.variants.rule, counts)[self.variants.rule]
        share = self.due(counts)
        absent = (counts < np.minimum(0.1 * uses * share, 1 + 0.004 * uses)) & (
            ~self.given | (uses * share >= ABSENCE)
        )
        return (share > 0) & ~absent


def _proposal(evidence: Evidence, search: _Search, split: Split, gain: float) -> Edit:
    grammar, variants = evidence.grammar, search.variants
    requests: list[Request] = []
    twins: dict[Symbol, str] = {}
    for entry in (grammar.classes[index] for index in np.flatnonzero(~split.whole)):
        twins[entry.name], numeral = evidence.new_class(entry.name)
        requests.append(AddClass(twins[entry.name], numeral, (entry.name,), entry.label, entry.inline, True))
    written = search.written(split.counts)
    prior = np.array([rule.probability for rule in grammar.rules])[variants.rule] * search.due(split.counts)
    weights = variants.weights((split.counts.round(6) + prior) * written)
    for index, rule in enumerate(grammar.rules):
        if twins.keys() & {rule.left, *rule.right}:
            own = variants.first[index] + np.flatnonzero(
                written[variants.first[index] : variants.first[index + 1]]
            )
            requests += _rewritten(rule, twins, {int(variants.bits[at]): float(weights[at]) for at in own})
    names = tuple(map(str, twins))
    pairs = ", ".join(f"{new} from {old}" for old, new in twins.items())
    summary = f"split {pairs}: their halves go together"
    key = "halve " + " ".join(sorted(names))
    return Edit(
        "latent", key, summary, tuple(requests), gain, frozenset(names), names, evidence.examples(names[:1])
    )


def _rewritten(rule: Rule, twins: dict[Symbol, str], weights: dict[int, float]) -> list[Request]:
    """In each half the likeliest variant takes the user's weight, and in the old half the rule's number."""
    sides: dict[str, list[tuple[tuple[Symbol, ...], float]]] = defaultdict(list)
    for bits in sorted(weights, key=lambda bits: -weights[bits]):
        halves = (bits >> place & 1 for place in range(1, len(rule.right) + 1))
        right = tuple(twins[s] if isinstance(s, str) and next(halves) else s for s in rule.right)
        sides[twins[rule.left] if bits & 1 else rule.left].append((right, weights[bits]))
    kept = sides[rule.left][:1]
    added: list[Request] = [
        AddRule(left, right, weight, rule.given * (rank == 0), rule.number)
        for left, found in sides.items()
        for rank, (right, weight) in enumerate(found)
        if rank or left != rule.left
    ]
    return [*added, ChangeRule(rule.number, *kept[0]) if kept else DeleteRule(rule.number)]
