"""What the guarded control adds to the builder for morphs: a first guess, fresh analyses, and subclasses."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lrs.native.arrays import Floats, Integers
from sls.constructs.builder import Change
from sls.constructs.morphs.letters import LONGEST, Letters
from sls.constructs.morphs.segmentation import MOST_CLASSES, PREFIX, ROLES, STEM, SUFFIX, Segmentation
from sls.loop.description import adaptive_bits
from sls.loop.guard import Proposal


def first_guess(
    letters: Letters, alphabet: tuple[str, ...], rate: float, random: np.random.Generator
) -> Segmentation:
    """Cut the words at random, so that every common string has a chance. The stem is in the first half."""
    word = np.repeat(np.arange(len(letters.starts) - 1), np.diff(letters.starts))
    depth = np.arange(len(word)) - letters.starts[word]
    cut = (depth % LONGEST == 0) | (random.random(len(word)) < rate)
    morph = np.cumsum(cut)
    rank = morph - morph[letters.starts[word]]
    pieces = np.bincount(word[cut])
    stem = (random.random(len(pieces)) * ((pieces + 1) // 2)).astype(np.int64)
    classes = np.where(cut, np.sign(rank - stem[word]) + STEM, -1).astype(np.int8)
    return Segmentation(letters, alphabet, classes, (PREFIX, STEM, SUFFIX))


def settled(analysis: Segmentation, cuts: NDArray[np.bool_]) -> Segmentation:
    """The same words with those cuts for good. A word's stem is at first its rarest morph."""
    marks = np.where(cuts, STEM, -1).astype(np.int8)
    plain = replace(analysis, classes=marks, roles=(PREFIX, STEM, SUFFIX), settled=True)
    tokens = plain.tokens
    word = np.cumsum(tokens.opens) - 1
    stems = np.lexsort((tokens.begins - tokens.ends, plain.uses(tokens.constructs), word))[tokens.opens]
    classes = marks.copy()
    classes[tokens.begins] = np.sign(np.arange(len(word)) - stems[word]) + STEM
    return replace(plain, classes=classes)


def reanalysis(
    sweeps: int, random: np.random.Generator, analysis: Segmentation
) -> Iterator[Proposal[Change]]:
    """Step (a), which may also spell morphs that the lexicon lacks."""
    summary = "analyse every word afresh by the evidence of the others"
    yield Proposal("analysis", "analyse", summary, lambda held: held.reanalysed(sweeps, random), 0.0)


def subclasses(most: int, random: np.random.Generator, analysis: Segmentation) -> Iterator[Proposal[Change]]:
    """Halve a class where its morphs fall into two sets with different neighbours."""
    tokens, edge = analysis.tokens, len(analysis.roles)
    if edge >= most:
        return
    before = np.where(tokens.opens, edge, np.roll(tokens.kinds, 1))
    after = np.where(tokens.closes, edge, np.roll(tokens.kinds, -1))
    found = []
    for kind, role in enumerate(analysis.roles):
        at = tokens.kinds == kind
        constructs, row = np.unique(tokens.constructs[at], return_inverse=True)
        cells = np.r_[row * 2 * (edge + 1) + before[at], (row * 2 + 1) * (edge + 1) + after[at]]
        contexts = np.bincount(cells, minlength=len(constructs) * 2 * (edge + 1)).reshape(-1, 2 * (edge + 1))
        gain, moved = max(
            (_halves(contexts.astype(float), random) for _ in range(3)), key=lambda half: half[0]
        )
        if gain > 0:
            name = f"{ROLES[role]} class {kind + 1}"
            change = _Move(constructs[moved], role)
            found.append(Proposal[Change]("subclass", f"halve {name}", f"halve {name}", change, gain))
    yield from sorted(found, key=lambda proposal: -proposal.gain)[: most - edge]


def _halves(contexts: Floats, random: np.random.Generator) -> tuple[float, Integers]:
    """Two sets of rows, each row with the set that it fits better; and the bits that this saves."""
    side = random.random(len(contexts)) < 0.5
    for _ in range(8):
        totals = np.array([side, ~side]) @ contexts + 0.5
        fit = np.log2(totals / totals.sum(axis=1, keepdims=True))
        side = (contexts @ (fit[0] - fit[1]).round(4)).round(4) > 0
    totals, choices = np.array([side, ~side]) @ contexts, contexts.shape[1] // 2
    whole = adaptive_bits(totals.sum(axis=0).reshape(2, -1), choices)
    return round(whole - adaptive_bits(totals.reshape(4, -1), choices) - len(side), 3), np.flatnonzero(side)


class _Move:
    """Moves some constructs to a new class."""

    def __init__(self, constructs: Integers, role: int) -> None:
        self.constructs, self.role = constructs, role

    def __call__(self, analysis: Segmentation) -> Segmentation:
        classes = analysis.classes.copy()
        classes[analysis.tokens.begins[np.isin(analysis.tokens.constructs, self.constructs)]] = len(
            analysis.roles
        )
        return replace(analysis, classes=classes, roles=(*analysis.roles, self.role)[:MOST_CLASSES])
