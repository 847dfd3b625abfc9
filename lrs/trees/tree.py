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
