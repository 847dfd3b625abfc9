"""Phase 2: parse the text with what is known, and learn from what stands between and beside composites."""

import numpy as np

from acs.syntagma.classes import create_class, join, paired
from acs.syntagma.components import Components
from acs.tags.items import tally
from acs.tags.stream import Indices

Contexts = dict[tuple[int, int], dict[int, int]]
"""For each pair of composites, the components that were found between them, and how often."""


def parse_text(state: Components) -> Indices:
    """The text with classes and structures in place of their members. Every composite is counted afresh.

    A member of two classes stays as it is. Structures are matched greedily from the left, as in the source's
    `parseText`.
    """
    sole = np.arange(len(state.counts))
    for member, classes in state.memberships.items():
        if len(classes) == 1:
            sole[member] = classes[0]
    text = sole[state.stream.tokens]
    counts = np.bincount(text, minlength=len(sole))
    index = {pair: structure for structure, pair in state.structures.items()}
    composite = text > state.stream.boundary
    kept = np.ones(len(text), bool)
    for at in (np.flatnonzero(composite[:-1] & composite[1:]) + 1).tolist() if index else ():
        if (structure := index.get((text[at - 1], text[at]))) is not None:
            text[at], kept[at - 1] = sole[structure], False
            counts[list({structure, sole[structure]})] += 1
    first = state.stream.boundary + 1
    state.counts[first:] = counts[first:].tolist()
    return text[kept]


def find_contexts(state: Components, text: Indices) -> Contexts:
    """What stands between two composites of a sentence."""
    stop, width = state.stream.boundary, len(state.counts)
    at = np.flatnonzero((text[:-2] > stop) & (text[1:-1] != stop) & (text[2:] > stop))
    contexts: Contexts = {}
    found = tally(text[at] * width + text[at + 2], text[at + 1])
    for pair, filler, count in zip(*(column.tolist() for column in found), strict=True):
        contexts.setdefault(divmod(pair, width), {})[filler] = count
    return contexts


def find_structures(state: Components, text: Indices) -> None:
    """Two composites that both spend enough of their uses side by side become a structure."""
    at = np.flatnonzero((text[:-1] > state.stream.boundary) & (text[1:] > state.stream.boundary))
    known = set(state.structures.values())
    for left, right, count in zip(
        *(column.tolist() for column in tally(text[at], text[at + 1])), strict=True
    ):
        share = 100 * count / max(state.counts[left], state.counts[right])
        if share >= state.parameters.structure_share and (left, right) not in known:
            structure = state.new_composite(count)
            state.structures[structure] = left, right
            state.note(2, f"{state.name(structure)} is a structure: {count} times.", display=2)


def glean_contexts(state: Components, contexts: Contexts) -> None:
    """Where just one class frequents a context, the words there that pair with it join it."""
    for context, fillers in contexts.items():
        shares = {filler: 100 * count / state.counts[filler] for filler, count in fillers.items()}
        classes = [c for c in fillers if c in state.classes and shares[c] >= state.parameters.class_share]
        if len(classes) != 1:
            continue
        state.note(3, f"{state.name(classes[0])} is the one class {_between(state, context)}.")
        for filler, share in shares.items():
            if filler in state.classes or share < state.parameters.word_share:
                continue
            state.note(4, f"{state.name(filler)} spends {share:.1f}% of its uses there.")
            if paired(state, filler, classes[0]):
                join(state, classes[0], filler)


def assimilate_class(state: Components, contexts: Contexts) -> None:
    """Make a class of what fills the major context, the one with most distinct fillers.

    So the source's `selectContext`; the notes also call it the most frequent. Parameter 8 is a fraction, as
    in its `assimilateClass`, where the notes say per cent. To equal it is enough, as in the notes.
    """
    if not contexts:
        return
    major = max(contexts, key=lambda context: len(contexts[context]))
    members = [
        filler
        for filler, count in contexts[major].items()
        if filler not in state.classes and count / state.counts[filler] >= state.parameters.context_share
    ]
    if members:
        state.note(2, f"{len(members)} components {_between(state, major)} start a class.", display=2)
        state.note(3, "They are: " + " ".join(map(state.name, members)))
        create_class(state, members)


def _between(state: Components, context: tuple[int, int]) -> str:
    return "between {} and {}".format(*map(state.name, context))
