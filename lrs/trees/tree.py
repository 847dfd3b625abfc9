"""Phrase-structure trees."""

from __future__ import annotations

from typing import NamedTuple

HELPER = " rest"
"""Ends the label of a helper. No bracketed tree has a space in a label."""


class Tree(NamedTuple):
    """A labelled node. A child that is a string is one token of the sentence."""

    label: str
    children: tuple[Tree | str, ...]


def tagged_leaves(tree: Tree) -> list[tuple[str, str]]:
    """Each token, left to right, with the label just above it."""
    found = []
    pending: list[tuple[Tree | str, str]] = [(tree, "")]
    while pending:
        node, above = pending.pop()
        if isinstance(node, str):
            found.append((node, above))
        else:
            for child in node.children[::-1]:
                pending.append((child, node.label))
    return found


def leaves(tree: Tree) -> tuple[str, ...]:
    """The tokens, left to right."""
    return tuple(token for token, _ in tagged_leaves(tree))


def flattened(tree: Tree) -> list[str | tuple[str, int]]:
    """Tokens, and each node as its label and its number of children: parents first, and from the right."""
    found: list[str | tuple[str, int]] = []
    pending: list[Tree | str] = [tree]
    while pending:
        if isinstance(node := pending.pop(), str):
            found.append(node)
        else:
            found.append((node.label, len(node.children)))
            pending += node.children
    return found


def unflattened(items: list[str | tuple[str, int]]) -> Tree:
    """The inverse of `flattened`."""
    done: list[Tree | str] = []
    for item in reversed(items):
        if isinstance(item, str):
            done.append(item)
        else:
            first = len(done) - item[1]
            done[first:] = [tree := Tree(item[0], tuple(done[first:]))]
    return tree
