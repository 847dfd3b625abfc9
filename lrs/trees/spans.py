"""The brackets of a tree."""

from collections.abc import Sequence
from typing import NamedTuple

from lrs.trees.tree import Tree

ANY = "?"
"""The label of a bracket that may be of any class."""


class Bracket(NamedTuple):
    """A labelled span of tokens."""

    label: str
    start: int
    end: int


def brackets_of(tree: Tree) -> list[Bracket]:
    """Of every node that has a word under it, children first."""
    found, position, path = [], 0, [(tree, iter(tree.children), 0)]
    while path:
        node, children, start = path[-1]
        child = next(children, None)
        if isinstance(child, str):
            position += 1
        elif child is not None:
            path.append((child, iter(child.children), position))
        else:
            path.pop()
            found += [Bracket(node.label, start, position)] * (start < position)
    return found


def marked(tokens: Sequence[str], start: int, end: int) -> str:
    """A sentence with one span in square brackets."""
    return " ".join([*tokens[:start], f"[{' '.join(tokens[start:end])}]", *tokens[end:]])
