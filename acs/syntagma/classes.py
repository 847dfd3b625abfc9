"""Significant collocations, and the classes that they give: Phase 1, which Phase 2 also draws on."""

import numpy as np

from acs.syntagma.components import AFTER, BEFORE, SIDES, Components, WordClass
from acs.tags.items import items_of

_NONE: tuple[set[int], set[int]] = set(), set()


def find_significances(state: Components) -> None:
    """List each word's significant neighbours."""
    left, right, together = items_of(state.stream).bigrams
    counts = np.array(state.counts)
    deviations = state.deviations(together, counts[left], counts[right])
    chosen = np.flatnonzero(deviations >= state.parameters.deviations)
    for at, first, second in zip(chosen.tolist(), left[chosen].tolist(), right[chosen].tolist(), strict=True):
        state.significant.setdefault(first, (set(), set()))[AFTER].add(second)
        state.significant.setdefault(second, (set(), set()))[BEFORE].add(first)
        if state.parameters.log_level >= 4:
            pair = f"{state.name(first)} {state.name(second)}"
            state.note(4, f"{pair}: {together[at]} times, {deviations[at]:.2f} deviations above chance")
    state.note(1, f"{len(chosen):,} of {len(together):,} collocations are significant.", display=2)


def paired(state: Components, one: int, other: int) -> bool:
    """Whether two components share enough significant neighbours on both sides."""
    ours, theirs = state.significant.get(one, _NONE), state.significant.get(other, _NONE)
    least = state.parameters.shared
    if len(ours[BEFORE] & theirs[BEFORE]) < least or len(ours[AFTER] & theirs[AFTER]) < least:
        return False
    if state.parameters.log_level >= 3:
        after, before = (" ".join(map(state.name, sorted(ours[side] & theirs[side]))) for side in SIDES)
        state.note(
            3, f"{state.name(one)} and {state.name(other)} both follow: {before}; and precede: {after}"
        )
    return True


def classify_words(state: Components) -> None:
    """In the text's order, each classless word joins all the classes that it pairs with, or starts one.

    So the source's `classifyWords`; the notes test every word. Unlike it, we never classify the full stop.
    """
    least, stop = state.parameters.shared, state.stream.boundary
    words, first_seen = np.unique(state.stream.tokens, return_index=True)
    candidates = [
        word
        for word in words[np.argsort(first_seen)].tolist()
        if word != stop and min(map(len, state.significant.get(word, _NONE))) >= least
    ]
    for place, word in enumerate(candidates):
        if word in state.memberships:
            continue
        for known in state.classes:
            if paired(state, word, known):
                join(state, known, word)
        if word not in state.memberships:
            partner = next((other for other in candidates[place + 1 :] if paired(state, word, other)), None)
            if partner is not None:
                state.note(2, f"{state.name(word)} and {state.name(partner)} start a class.", display=2)
                create_class(state, [word, partner])


def create_class(state: Components, members: list[int]) -> None:
    """Make a class, and unite it with the first earlier one that it overlaps enough."""
    new = state.new_composite(0)
    state.classes[new] = WordClass()
    state.significant[new] = set(), set()
    _admit(state, new, members)
    for old in list(state.classes)[:-1]:
        after, before = (_overlap(state, old, new, side) for side in SIDES)
        if min(after, before) >= state.parameters.overlap:
            state.note(
                2, f"It unites with {state.name(old)}: {before:.0f}% and {after:.0f}% overlap.", display=2
            )
            _unite(state, old, new)
            return


def join(state: Components, word_class: int, member: int) -> None:
    """Add one member to a class."""
    if word_class not in state.memberships.get(member, ()):
        state.note(2, f"{state.name(member)} joins {state.name(word_class)}.")
        _admit(state, word_class, [member])


def _admit(state: Components, number: int, members: list[int]) -> None:
    """A class pools its members' collocations. A significant one stays so (the source's `itemSignifs`)."""
    word_class = state.classes[number]
    for member in members:
        word_class.members.append(member)
        word_class.count += state.counts[member]
        state.memberships.setdefault(member, []).append(number)
    state.counts[number] += sum(state.counts[member] for member in members)
    for side, pooled in enumerate(word_class.collocations):
        changed: set[int] = set()
        for member in members:
            found = state.collocations(member, side)
            pooled.update(found)
            changed.update(found)
        words = np.array(sorted(changed), np.int64)
        together, counts = (
            np.array([table[word] for word in words.tolist()]) for table in (pooled, state.counts)
        )
        chosen = state.deviations(together, word_class.count, counts) >= state.parameters.deviations
        state.significant[number][side].update(words[chosen].tolist())


def _overlap(state: Components, one: int, other: int, side: int) -> float:
    """The per cent of the smaller list of significant neighbours that both have, weighted by frequency.

    So the source's `checkClass`; the notes have "the frequencies of either classes".
    """
    ours, theirs = state.significant[one][side], state.significant[other][side]
    common, *sizes = (sum(state.counts[word] for word in words) for words in (ours & theirs, ours, theirs))
    return 100 * common / min(sizes) if min(sizes) else -1.0


def _unite(state: Components, old: int, new: int) -> None:
    members = state.classes.pop(new).members
    for member in members:
        state.memberships[member].remove(new)
    _admit(state, old, [member for member in members if old not in state.memberships[member]])
    for kept, added in zip(state.significant[old], state.significant.pop(new), strict=True):
        kept |= added
