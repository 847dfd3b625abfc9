"""Trees as the page draws them."""

from collections.abc import Iterable
from typing import Any

from lrs.trees.brackets import to_brackets
from lrs.trees.tree import Tree


def drawn(tree: Tree) -> dict[str, Any]:
    """Its brackets, and its nodes in order as (text, parent, is a word): JSON would nest too deep."""
    nodes: list[tuple[str, int, bool]] = []
    pending: list[tuple[Tree | str, int]] = [(tree, -1)]
    while pending:
        node, parent = pending.pop()
        if isinstance(node, Tree):
            pending += [(child, len(nodes)) for child in node.children[::-1]]
        nodes.append((node, parent, True) if isinstance(node, str) else (node.label, parent, False))
    return {"nodes": nodes, "brackets": to_brackets(tree)}


def tree_of(nodes: Iterable[tuple[str, int, bool]]) -> Tree | None:
    """The inverse, less the nodes that have no word, which no file of brackets can hold."""
    children: dict[int, list[Tree | str]] = {}
    for at, (text, parent, is_word) in reversed(list(enumerate(nodes))):
        if is_word or at in children:
            children.setdefault(parent, []).append(text if is_word else Tree(text, tuple(children[at][::-1])))
    return next((root for root in children.get(-1, ()) if isinstance(root, Tree)), None)
