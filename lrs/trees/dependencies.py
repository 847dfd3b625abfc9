"""Dependency trees, and the brackets that they imply."""

from collections.abc import Sequence
from typing import NamedTuple

from lrs.trees.tree import Tree

UNLABELLED = "?"


class Arc(NamedTuple):
    """What one word depends on."""

    head: int
    """Words count from 1, as in CoNLL-U. The root's head is 0."""
    relation: str


def dependents(arcs: Sequence[Arc]) -> list[list[int]]:
    """Those of 0 and of each word, left to right."""
    found: list[list[int]] = [[] for _ in range(len(arcs) + 1)]
    for word, (head, _) in enumerate(arcs, 1):
        found[head].append(word)
    return found


def top_down(arcs: Sequence[Arc]) -> list[int]:
    """The words that hang from 0, each after its head. Those on or under a cycle are missing."""
    below, order = dependents(arcs), [0]
    for word in order:
        order += below[word]
    return order[1:]


def plain_brackets(tokens: Sequence[str], arcs: Sequence[Arc]) -> Tree:
    """A bracket round each head with all its descendants, if it has some and nothing else stands between."""
    covered = [(word, word, 1) for word in range(len(arcs) + 1)]
    spans = {(1, len(arcs))}
    for word in reversed(top_down(arcs)):
        first, last, size = covered[word]
        if 1 < size == last - first + 1:
            spans.add((first, last))
        above = covered[head := arcs[word - 1].head]
        covered[head] = min(above[0], first), max(above[1], last), above[2] + size
    parts: list[tuple[int, Tree | str]] = []
    closing = sorted(spans, key=lambda span: (-span[1], span[0]))
    for word, token in enumerate(tokens, 1):
        parts.append((word, token))
        while closing and closing[-1][1] == word:
            first, children = closing.pop()[0], []
            while parts and parts[-1][0] >= first:
                children.append(parts.pop()[1])
            parts.append((first, Tree(UNLABELLED, tuple(children[::-1]))))
    [(_, root)] = parts
    assert isinstance(root, Tree)
    return root
