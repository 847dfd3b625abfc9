"""The empty cells of the user's own patterns: a is to b as c is to what?

A grammar is written in paradigms. Classes for the singular and the plural, or for two tenses, have much the
same rules, and a class that takes a phrase with a comma often takes it without.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, permutations

from sls.loop.evidence import Evidence
from sls.operations.candidates.analogy import Analogy

ALIKE = 0.3
"""The connection from which one class may borrow the rules of another."""

Right = tuple[str, ...]
Rules = dict[str, list[Right]]


def parallels(evidence: Evidence, analogy: Analogy) -> Counter[tuple[str, Right]]:
    """Absent rules that the user's own would lead one to expect, each with how many of them do.

    A word class gets only words.
    """
    rules: Rules = {}
    for left, right in analogy.rules:
        if evidence.grammar.rules_of[name := analogy.names[left]][0].given and name not in evidence.learned:
            rules.setdefault(name, []).append(tuple(analogy.names[at] for at in right))
    barred = {*evidence.word_classes, *evidence.protect}
    return Counter(
        (left, right)
        for left, right in (*_borrowed(analogy, rules), *set(_varied(rules)))
        if left not in barred and right not in (*rules[left], (), (left,))
        if evidence.morphs.isdisjoint(right) and evidence.learned.isdisjoint(right)
    )


def _borrowed(analogy: Analogy, rules: Rules) -> Iterator[tuple[str, Right]]:
    """A class takes the rules of one that it shares a rule with, if ACS or their names call them alike."""
    index = {name: at for at, name in enumerate(analogy.names)}
    for name, other in permutations(rules, 2):
        swap = _contrast(other, name)
        if swap or analogy.likeness[index[name], index[other]] >= ALIKE:
            turned = {
                s: "_".join(swap.get(part, part) for part in s.split("_")) for r in rules[other] for s in r
            }
            turned = {old: new for old, new in turned.items() if new in index} | {other: name}
            rights = [tuple(turned.get(s, s) for s in right) for right in rules[other]]
            shared = sum(right in rules[name] for right in rights)
            for right, model in zip(rights, rules[other], strict=True):
                if shared and (right != model or 2 * shared >= min(len(rights), len(rules[name]))):
                    yield name, right


def _contrast(one: str, other: str) -> dict[str, str]:
    """The one part in which two names differ, as vp_sg and vp_pl do."""
    first, second = one.split("_"), other.split("_")
    parts = [(a, b) for a, b in zip(first, second, strict=False) if a != b]
    return (
        dict(parts)
        if len(parts) == 1 and len(first) == len(second) and len(one.strip("_").split("_")) > 1
        else {}
    )


def _varied(rules: Rules) -> Iterator[tuple[str, Right]]:
    """What is optional in some rule is left out of another, or put beside a neighbour that it has."""
    optional = {
        right[at]
        for rights in rules.values()
        for right in rights
        for at in range(len(right))
        if (*right[:at], *right[at + 1 :]) in rights
    }
    pairs = {pair for rights in rules.values() for right in rights for pair in pairwise(right)}
    for name, rights in rules.items():
        for right in rights:
            cuts = (at for at, symbol in enumerate(right) if symbol in optional and symbol != name)
            yield from ((name, (*right[:at], *right[at + 1 :])) for at in cuts)
        alone = {right[0] for right in rights if len(right) == 1}
        yield from (
            (name, (a, b))
            for a, b in pairs
            if (a in alone and b in optional) or (b in alone and a in optional)
        )
