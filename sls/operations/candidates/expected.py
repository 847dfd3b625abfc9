"""The search among the rules that the user's own lead one to expect (`parallels`).

They are few, so one analysis of all the text measures them: each is given a slight probability, and its uses
in a sentence then tell its lift there. That finds a rule whose absence only makes sentences a little odd.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from lrs.analysis.parser import Parser
from lrs.grammar import Grammar
from lrs.requests import AddRule, apply
from lrs.text.corpus import Corpus
from sls.loop.description import WEIGHT_BITS, class_counts, left_classes
from sls.loop.evidence import Evidence
from sls.loop.text_bench import TextBench, distinct_sentences
from sls.operations.candidates.analogy import Analogy
from sls.operations.candidates.gaps import Candidate, Gap, gaps_in
from sls.operations.candidates.mixture import Field
from sls.operations.candidates.parallels import parallels

SLIGHT = 0.002
SHARE = 0.15
"""A rule that a sentence uses less than this is only a bystander to what the others do for it."""
TOKENS = 40
"""Longer sentences are left out."""
RESIDUE = 0.001
"""The bits a word that even an expected rule must save, as the user may have left it out on purpose."""


def expected_gaps(
    evidence: Evidence, bench: TextBench, allowed: Callable[[Candidate], bool], residue: float = RESIDUE
) -> tuple[list[Gap], int]:
    """The gaps, and how many rules were examined."""
    analogy, training = Analogy(evidence), bench.training
    grammar, support = _as_written(evidence), parallels(evidence, analogy)
    found = (Candidate(left, right, "a parallel") for left, right in sorted(support))
    candidates, short = list(filter(allowed, found)), np.flatnonzero(training.lengths <= TOKENS)
    if not (candidates and len(short)):
        return [], 0
    sentences, index = distinct_sentences(training, short), grammar.class_index
    slight = min(SLIGHT, 0.5 / np.bincount([index[each.left] for each in candidates]).max())
    parser = Parser(apply(grammar, [AddRule(each.left, each.right, slight) for each in candidates]))
    column = {rule[1:3]: at for at, rule in enumerate(parser.grammar.rules)}
    corpus = bench.as_taught(Corpus(sentences))
    uses, bits = bench.analyst.uses(parser, corpus)
    before = bench.analyst.counts(Parser(grammar), corpus)
    ratios = np.exp2(np.clip(before.bits - bits, 0, 200))
    lifts = sparse.csr_array(uses[:, [column[each[:2]] for each in candidates]].T)
    lifts.data *= np.where(lifts.data > SHARE, ratios[lifts.indices], 1.0) / slight

    weights, words = (
        (training.occurrences[short] * bench.scale).astype(float),
        training.occurrences * training.lengths,
    )
    doubts = residue * words.sum() * bench.scale + np.array([analogy.bits_of(*c[:2]) for c in candidates])
    costs = WEIGHT_BITS + doubts / [support[each.left, tuple(map(str, each.right))] for each in candidates]
    lefts = np.array([index[each.left] for each in candidates])
    class_uses = class_counts(grammar, before.rule_counts) * weights.mean()
    return gaps_in(Field(lifts, weights, lefts, class_uses, costs), candidates, sentences), len(candidates)


def _as_written(evidence: Evidence) -> Grammar:
    """With the user's weights for their phrase rules, as adapted ones make do and hide a gap."""
    grammar, lefts = evidence.grammar, left_classes(evidence.grammar)
    present = np.array([rule.probability for rule in grammar.rules])
    given = np.array([rule.given * (rule.left not in evidence.word_classes) for rule in grammar.rules])
    shares = np.bincount(lefts, present * (given > 0)) / np.maximum(np.bincount(lefts, given), 1e-300)
    return grammar.reweighted(np.where(given > 0, given * shares[lefts], present).tolist())
