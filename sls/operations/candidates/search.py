"""The search among all absent rules, by their lifts (`lrs.analysis.rule_gain`).

Likelihood rewards glue: a rule that half mends several gaps beats the true rule for any one of them. So a
rule loses whatever it also gains on shuffled sentences, pays for being unlike the user's, and competes with
the rest.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lrs.analysis.parser import Parser
from lrs.analysis.rule_gain import LONGEST, Lifts, Prober
from lrs.analysis.workers import Threads
from lrs.grammar import Symbol, Word
from lrs.native.arrays import Floats, Integers
from lrs.text.corpus import Corpus
from lrs.text.marks import roles
from lrs.text.sentence import Sentence
from sls.loop.anatomy import has_weights, is_lexical
from sls.loop.description import CLASS_BITS, WEIGHT_BITS, rule_bits
from sls.loop.evidence import Evidence
from sls.loop.text_bench import TextBench, TextTrial, distinct_sentences, shuffled
from sls.operations.candidates.analogy import Analogy
from sls.operations.candidates.blocks import Block, dense_blocks
from sls.operations.candidates.gaps import Candidate, Gap, gaps_in
from sls.operations.candidates.mixture import CAUTION, Field
from sls.operations.candidates.parallels import parallels
from sls.operations.vocabulary import LEAST_SHARE

PROBED_TOKENS = 30
BRACKETED_TOKENS = 45
PROBED_WORDS = 2500
"""Rules are sought in sentences that short: so many words that fail, and as many of the most surprising."""
GLANCE, THOROUGH = 9, 30
"""Or so many of the latter for each phrase rule: a broad grammar gets round a gap, and shows little of it."""
NOMINEES, CONCATENATIONS = 300, 100
"""How many right sides come from the chart, by analogy, and from the clumps."""
SHORTLIST = 3000
ANALOGY = 1.5
"""How often a rule pays the bits that analogy asks for it."""
RESIDUE = 0.003
"""Real text always has a residue that some odd rule would mend: so many bits a word."""
ODDNESS = 15.0
"""A rule that costs so many bits by analogy must save all of that. It goes by the cube of the cost."""
MISFIT = 0.15
"""Lifts misjudge a great gain in proportion to it. So a rule must beat a parallel by this share."""
PARALLEL = "a parallel"
GLUE = 0.5
"""A rule is refused if it gains this share as much on shuffled sentences."""
SHUFFLED_TOKENS = 5
"""A shorter sentence too often comes out right again."""


class Search(NamedTuple):
    """The gaps, the greatest first."""

    gaps: list[Gap]
    blocks: list[Block]
    examined: int
    glue: int
    mended: float
    """The share of the failing sentences that the best rules would parse."""


def search(
    evidence: Evidence,
    bench: TextBench,
    trial: TextTrial,
    seed: int,
    allowed: Callable[[Candidate], bool],
    residue: float = RESIDUE,
    effort: int = THOROUGH,
    caution: float = CAUTION,
    expected: Iterable[tuple[str, tuple[str, ...]]] = (),
) -> Search:
    """Score the rules on a sample of the sentences that trouble the grammar, and let them compete.

    A rule that the user's own do not lead one to expect must save more than the `residue`. Those that
    are `expected` count as parallels.
    """
    sentences, weights, failing = _troubled(bench, trial, seed, effort)
    analogy, names = Analogy(evidence), list(evidence.grammar.class_index)
    blocks = dense_blocks(evidence, set(names) - evidence.morphs, chance=True)
    if not sentences:
        return Search([], blocks, 0, 0, 0.0)
    raisable = _raisable(evidence)
    span = np.array([name not in evidence.word_classes or name in raisable for name in names], bool)
    workers = bench.analyst.workers if isinstance(bench.analyst.workers, Threads) else Threads()

    parser = _as_written(trial)

    def prober(text: list[Sentence]) -> Prober:
        return Prober(parser, bench.corrections.constraining(Corpus(text)), analogy.usable, span, workers)

    real = prober(sentences)
    nominators = _first(sentences, 2 * PROBED_WORDS * (1 + bool(bench.corrections)))[::2]
    sources: dict[tuple[Symbol, ...], str] = dict.fromkeys(
        real.nominees(nominators, NOMINEES, seed), "the chart"
    )
    sources |= dict.fromkeys(analogy.rights(), "analogy")
    sources |= dict.fromkeys(_concatenations(evidence, blocks), "clumps")
    signed = _Signing(evidence, analogy, raisable)
    signed.expected.update(expected)
    sources |= dict.fromkeys(
        sorted({right for _, right in signed.expected if len(right) <= LONGEST}), "analogy"
    )
    lifts = real.lifts([tuple(map(str, right)) for right in sources])
    keys, table = _table(lifts, len(names), len(sentences))
    words = bench.training.lengths * bench.training.occurrences
    uses = (
        np.array(list(evidence.uses.values()))
        * words[bench.training.lengths <= PROBED_TOKENS].sum()
        / words.sum()
    )
    everyone = Field(table, weights, keys % len(names), uses, np.zeros(len(keys)), caution)
    gains, shares = everyone.alone()
    helped = everyone.applied(shares)

    chosen: dict[int, Candidate] = {}
    for row in np.argsort(-gains, kind="stable").tolist():
        left, right = names[keys[row] % len(names)], lifts.rights[keys[row] // len(names)]
        if gains[row] < WEIGHT_BITS:
            break
        if len(chosen) >= SHORTLIST and (left, right) not in signed.expected:
            continue
        source = PARALLEL if (left, right) in signed.expected else sources.get(right, "the chart")
        candidate = Candidate(left, right, source, left in raisable and not isinstance(right[0], Word))
        if signed.fits(candidate, helped[row]) and allowed(candidate):
            chosen[row] = candidate
    rows, candidates = np.array(list(chosen), np.int64), list(chosen.values())
    costs = signed.costs(candidates, residue * trial.counts.score.words * bench.scale)
    is_odd = np.array([each.source != PARALLEL for each in candidates], bool)
    costs += MISFIT * gains[rows] * is_odd * bool(signed.expected)
    hopeful = gains[rows] > costs
    rows, costs = rows[hopeful], costs[hopeful]
    candidates = [candidate for candidate, keep in zip(candidates, hopeful, strict=True) if keep]

    glued = _shuffled_gains(prober, candidates, shares[rows], sentences, weights, names, seed)
    honest = glued < GLUE * gains[rows]
    field = replace(everyone.only(rows[honest]), costs=(costs + glued)[honest])
    candidates = [candidate for candidate, keep in zip(candidates, honest, strict=True) if keep]
    gaps = gaps_in(field, candidates, sentences)
    helps = {sentence for gap in gaps for sentence in gap.sentences}
    mended = np.array([sentence in helps for sentence in sentences])
    share = weights[mended & failing].sum() / max(weights[failing].sum(), 1e-9)
    return Search(gaps, blocks, len(keys), int((~honest).sum()), float(share))


def _as_written(trial: TextTrial) -> Parser:
    """With the weights that the user stated for phrase rules, as adapted ones make do and hide a gap."""
    lefts, present = trial.description.left, trial.parser.probabilities
    classes = trial.grammar.rules_of.values()
    is_stated = np.array([not any(map(is_lexical, rules)) and has_weights(rules) for rules in classes])
    given = trial.description.given * is_stated[lefts]
    shares = np.bincount(lefts, present * (given > 0)) / np.maximum(np.bincount(lefts, given), 1e-300)
    return trial.parser.reweighted(np.where(given > 0, given * shares[lefts], present))


def _first(sentences: Sequence[Sentence], words: int) -> range:
    """The places of as many as have no more words together, but at least of one."""
    ends = np.cumsum([len(sentence.tokens) for sentence in sentences])
    return range(max(int(np.searchsorted(ends, words, side="right")), 1))


def _troubled(
    bench: TextBench, trial: TextTrial, seed: int, effort: int = THOROUGH
) -> tuple[list[Sentence], Floats, np.ndarray]:
    """Distinct sentences, how many of the text's each stands for, and whether it fails."""
    corpus, counts = bench.training, trial.counts
    position = np.unique(corpus.distinct, return_index=True)[1]
    short = (corpus.lengths <= PROBED_TOKENS) & (counts.bits[position] != 0)
    mistaken = _mistaken(bench, trial, position, seed)
    short[mistaken] = False
    failed = np.random.default_rng(seed).permutation(np.flatnonzero(short & ~counts.parsed[position]))
    parsed = np.flatnonzero(short & counts.parsed[position])
    surprise = (counts.bits[position] - lexical_bits(trial, corpus)) / (corpus.lengths + 4)
    parsed = parsed[np.argsort(-surprise[parsed].round(6), kind="stable")]
    some = failed[
        np.cumsum(corpus.lengths[failed])
        <= 2 * PROBED_WORDS - min(PROBED_WORDS, corpus.lengths[parsed].sum() // 4)
    ]
    room = effort * sum(not is_lexical(rule) for rule in trial.grammar.rules)
    most = parsed[
        np.cumsum(corpus.lengths[parsed]) <= max(2 * PROBED_WORDS - corpus.lengths[some].sum(), room)
    ]
    weights = np.append(corpus.occurrences[some] * len(failed) / max(len(some), 1), corpus.occurrences[most])
    taken, weights = np.concatenate([mistaken, some, most]), np.append(corpus.occurrences[mistaken], weights)
    return distinct_sentences(corpus, taken), weights * bench.scale, ~counts.parsed[position[taken]]


def _mistaken(bench: TextBench, trial: TextTrial, position: Integers, seed: int) -> Integers:
    """Distinct sentences whose best trees are not as the user has bracketed them, those that fail first."""
    corpus, corrections = bench.training, bench.corrections
    wrong = {each.tokens for each in compress(corrections.sentences, corrections.errors(trial.parser))}
    found = np.flatnonzero([corpus[at] in wrong for at in position.tolist()] if wrong else [])
    found = np.random.default_rng(seed).permutation(found[corpus.lengths[found] <= BRACKETED_TOKENS])
    found = found[np.argsort(trial.counts.parsed[position[found]], kind="stable")]
    return found[np.cumsum(corpus.lengths[found]) <= 2 * PROBED_WORDS]


def lexical_bits(trial: TextTrial, corpus: Corpus) -> Floats:
    """What each distinct sentence would cost if its words' classes were drawn at random, at their own
    rates."""
    model, reading = trial.parser.scoring(corpus)
    lattice, uses = (
        reading.lattice,
        np.bincount(trial.description.left, trial.rule_counts, model.network.symbols) + 1,
    )
    owner = np.repeat(np.arange(len(reading.forms)), np.diff(lattice.first_entry))
    chances = np.bincount(owner, model.weights.entries * uses[lattice.symbol], len(reading.forms))
    bits = -np.log2(
        np.maximum(chances / max(uses[np.unique(lattice.symbol)].sum(), 1), np.exp2(lattice.bare - 20))
    )
    return np.diff(np.append(0, np.cumsum(bits[reading.tokens]))[corpus.first])


def _raisable(evidence: Evidence) -> set[str]:
    """Word classes of a bare lexicon. Any other gets only words."""
    if evidence.anatomy.rules:
        return set()
    return evidence.word_classes - evidence.frozen


def _concatenations(evidence: Evidence, blocks: list[Block]) -> list[tuple[str, ...]]:
    index, table = evidence.classification.grammar.class_index, evidence.classification.concatenation.round(6)
    pairs = dict.fromkeys((a, b) for first, second in blocks for a in first for b in second)
    known = (pair for pair in pairs if set(pair) <= evidence.uses.keys())
    return [*sorted(known, key=lambda pair: -table[index[pair[0]], index[pair[1]]])[:CONCATENATIONS]]


def _table(lifts: Lifts, classes: int, sentences: int) -> tuple[Integers, sparse.csr_array]:
    """The rules that lift something, as right × classes + left, and rule × sentence."""
    cells = lifts.right * classes + lifts.left
    is_lifting = np.bincount(cells) > 0
    keys, rows = np.flatnonzero(is_lifting), np.cumsum(is_lifting)[cells] - 1
    return keys, sparse.csr_array((lifts.lift, (rows, lifts.sentence)), shape=(len(keys), sentences))


def _shuffled_gains(
    prober: Callable[[list[Sentence]], Prober],
    candidates: Sequence[Candidate],
    shares: Floats,
    sentences: list[Sentence],
    weights: Floats,
    names: list[str],
    seed: int,
) -> Floats:
    """What each rule gains, at the same weight, on every few sentences with their words shuffled."""
    every = max(sum(len(sentence.tokens) for sentence in sentences) // PROBED_WORDS, 2)
    long = [at for at, sentence in enumerate(sentences) if len(sentence.tokens) >= SHUFFLED_TOKENS][::every]
    mixed = {
        each.tokens: (each, at)
        for each, at in zip(shuffled((sentences[at] for at in long), seed), long, strict=True)
    }
    if not (mixed and candidates):
        return np.zeros(len(candidates))
    runs = dict.fromkeys(tuple(map(str, c.right)) for c in candidates if not isinstance(c.right[0], Word))
    lifts = prober([each for each, _ in mixed.values()]).lifts(list(runs))
    right, left = ({key: at for at, key in enumerate(side)} for side in (lifts.rights, names))
    keys, table = _table(lifts, len(names), len(mixed))
    wanted = np.array([right.get(c.right, -1) * len(names) + left[c.left] for c in candidates])
    gains, present = np.zeros(len(candidates)), np.isin(wanted, keys)
    cells = table[np.searchsorted(keys, wanted[present])].tocoo()
    own = every * weights[[at for _, at in mixed.values()]][cells.col]
    gains[present] = np.bincount(
        cells.row, own * np.log2(1 + shares[present][cells.row] * cells.data), present.sum()
    )
    return gains.round(6)


class _Signing:
    """Which rules a linguist could have written, and what each costs."""

    def __init__(self, evidence: Evidence, analogy: Analogy, raisable: set[str]) -> None:
        self._evidence, self._analogy, self._raisable = evidence, analogy, raisable
        self.expected = parallels(evidence, analogy)
        self._helpers = {
            name for name in evidence.learned if evidence.family[name] == name
        } - evidence.word_classes
        self._present = {(rule.left, rule.right) for rule in evidence.grammar.rules}
        closed = evidence.word_classes - evidence.morphs - set(evidence.open_classes)
        firsts = (rule.right[0] for name in closed for rule in evidence.grammar.rules_of[name])
        self._barred = {word.lower() for _, word in evidence.classification.statistics.unlisted}
        self._barred |= {first.text.lower() for first in firsts if isinstance(first, Word)}
        self._occurrences: Counter[str] = Counter()
        for sentence in evidence.classification.sentences:
            self._occurrences.update(map(str.lower, sentence.tokens))

    def fits(self, candidate: Candidate, applied: float) -> bool:
        """A word class gets only content words, and only if it is open. A phrase keeps its head."""
        evidence, (left, right, _, raises) = self._evidence, candidate
        if (left, right) in self._present or right == (left,) or left in evidence.protect:
            return False
        if isinstance(word := right[0], Word):
            text = word.text.lower()
            is_usual = applied >= LEAST_SHARE * self._occurrences[text]
            return left in evidence.open_classes and text not in self._barred and not roles(text) and is_usual
        if evidence.anatomy.drops_marker(left, right):
            return False
        if (left, right) in self.expected:
            return True
        if evidence.anatomy.is_grown and evidence.grammar.start in right:
            return False  # Sentences strung together would take in whatever the grammar still lacks.
        if left in evidence.word_classes:
            return raises
        if evidence.anatomy.rules and not self._helpers.isdisjoint((left, *right)):
            return False
        index = evidence.grammar.class_index
        return any(self._analogy.heads[index[left], index[str(symbol)]] for symbol in right)

    def costs(self, candidates: Sequence[Candidate], residue: float) -> Floats:
        """By analogy with the user's rules, where there are any."""
        evidence, grammar = self._evidence, self._evidence.grammar
        costs = np.array([rule_bits(grammar, candidate.right) for candidate in candidates])
        costs += [candidate.raises * (CLASS_BITS + rule_bits(grammar, ("",))) for candidate in candidates]
        groups: dict[tuple[Symbol, ...], list[int]] = {}
        for at, candidate in enumerate(candidates):
            if evidence.anatomy.rules and isinstance(candidate.right[0], Word):
                costs[at] += residue
            elif evidence.anatomy.rules:
                groups.setdefault(candidate.right, []).append(at)
        for right, own in groups.items():
            lefts = np.array([grammar.class_index[candidates[at].left] for at in own])
            bits = self._analogy.bits(lefts, tuple(grammar.class_index[str(symbol)] for symbol in right))
            support = np.array([self.expected[candidates[at].left, tuple(map(str, right))] for at in own])
            # The user wrote a class that nothing mentions for some use.
            is_wanted = self._analogy.orphans[[grammar.class_index[str(symbol)] for symbol in right]].any()
            odd = ANALOGY * bits + residue * (bits / ODDNESS) ** 3 / (1 + 3 * is_wanted)
            costs[own] = WEIGHT_BITS + np.where(support, (bits + residue) / np.maximum(support, 1) ** 2, odd)
        return costs
