"""Semes as fragments of trees, in which a node with no children is an open place; and their substitution."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from urllib.parse import unquote

from lrs.errors import LrsError
from lrs.limits import MAX_TREE_DEPTH
from lrs.semantic.tagmemes import as_in_a_url
from lrs.trees.tree import Tree

Path = tuple[int, ...]


def spelled(fragment: Tree) -> str:
    """In brackets: `(PP (IN of) (NP))`. A space, bracket or % in a word is written as in a URL."""
    parts = (spelled(child) if isinstance(child, Tree) else _escaped(child) for child in fragment.children)
    return f"({' '.join([_escaped(fragment.label), *parts])})"


def _escaped(text: str) -> str:
    return re.sub(r"[\s()%]", as_in_a_url, text)


def fragment_of(text: str) -> Tree:
    """The inverse of `spelled`."""
    levels: list[list[Tree | str]] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", text):
        if token == "(" and len(levels) <= MAX_TREE_DEPTH:
            levels.append([])
        elif token == ")" and len(levels) > 1 and levels[-1] and isinstance(label := levels[-1][0], str):
            children = tuple(levels.pop()[1:])
            levels[-1].append(Tree(label, children))
        elif token in "()":
            levels = []
            break
        else:
            levels[-1].append(unquote(token))
    if (
        len(levels) != 1
        or len(levels[0]) != 1
        or not isinstance(tree := levels[0][0], Tree)
        or not tree.children
    ):
        raise LrsError(f"expected one seme in brackets, and found {text[:40]!r}")
    return tree


def frontier(fragment: Tree) -> list[Tree | str]:
    """Its words and open places, from left to right."""
    return [
        part
        for child in fragment.children
        for part in (frontier(child) if isinstance(child, Tree) and child.children else [child])
    ]


def places(fragment: Tree) -> tuple[str, ...]:
    """The classes of its open places."""
    return tuple(part.label for part in frontier(fragment) if isinstance(part, Tree))


def subtrees(tree: Tree) -> Iterator[tuple[Tree, Path]]:
    """Each node, with the way down to it, in preorder."""
    waiting: list[tuple[Tree, Path]] = [(tree, ())]
    while waiting:
        node, path = waiting.pop()
        yield node, path
        waiting += [
            (child, (*path, at)) for at, child in enumerate(node.children) if isinstance(child, Tree)
        ][::-1]


def replaced(tree: Tree, path: Path, new: Tree) -> Tree:
    """The tree with another subtree at the end of the path."""
    above = [tree]
    for at in path[:-1]:
        above.append(above[-1].children[at])  # type: ignore[arg-type]
    for parent, at in zip(above[::-1], path[::-1], strict=False):
        new = Tree(parent.label, (*parent.children[:at], new, *parent.children[at + 1 :]))
    return new


def substitution(sememes: Iterable[Sequence[Tree]]) -> Callable[[Tree], Iterator[Tree]]:
    """What varies a tree by one seme of the same sememe (§6 b). Places keep their order."""
    by_label = defaultdict(list)
    for semes in sememes:
        for seme in semes:
            by_label[seme.label].append((seme, semes))

    def variants(tree: Tree) -> Iterator[Tree]:
        for node, path in subtrees(tree):
            for seme, semes in by_label.get(node.label, ()):
                if _matches(seme, node, below := list[Tree]()):
                    yield from (
                        replaced(tree, path, _filled(new, iter(below))) for new in semes if new != seme
                    )

    return variants


def _matches(fragment: Tree | str, node: Tree | str, below: list[Tree]) -> bool:
    if isinstance(fragment, str) or isinstance(node, str) or fragment.label != node.label:
        return fragment == node
    if not fragment.children:
        below.append(node)
        return True
    pairs = zip(fragment.children, node.children, strict=False)
    return len(fragment.children) == len(node.children) and all(_matches(*pair, below) for pair in pairs)


def _filled(fragment: Tree, below: Iterator[Tree]) -> Tree:
    if not fragment.children:
        return next(below)
    return Tree(
        fragment.label, tuple(c if isinstance(c, str) else _filled(c, below) for c in fragment.children)
    )
