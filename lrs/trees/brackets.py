"""Trees as Penn Treebank brackets."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from lrs.errors import LrsError
from lrs.limits import MAX_LINE_CHARACTERS, MAX_TREE_DEPTH
from lrs.trees.tree import Tree

ROOT = "TOP"
"""What cleaning calls a root that has no label."""

_ESCAPES = {"(": "-LRB-", ")": "-RRB-", " ": "-SP-"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_UNSAFE = re.compile(r"[()\s]")
_ESCAPE = re.compile("|".join(_UNESCAPES))
_FUNCTION_TAGS = re.compile(r"(?<=.)[-=].*")


@lru_cache(maxsize=1 << 16)
def escaped(text: str) -> str:
    """A leaf or a label as brackets spell it."""
    return _UNSAFE.sub(lambda found: _ESCAPES.get(found[0], "-SP-"), text)


def unescaped(leaf: str) -> str:
    """The token that a leaf spells."""
    return _ESCAPE.sub(lambda found: _UNESCAPES[found[0]], leaf) if "-" in leaf else leaf


def to_brackets(tree: Tree) -> str:
    """The tree on one line."""
    parts: list[str] = []
    pending: list[Tree | str | None] = [tree]
    while pending:
        node = pending.pop()
        if node is None:
            parts.append(")")
        elif isinstance(node, str):
            parts.append(" " + escaped(node))
        else:
            parts.append(" (" + escaped(node.label))
            pending.append(None)
            pending += node.children[::-1]
    return "".join(parts)[1:]


def from_brackets(text: str) -> Tree:
    """The one tree that the text spells, uncleaned."""
    trees = [tree for _, tree in read_trees(text.split("\n"), "<brackets>")]
    if len(trees) != 1:
        raise LrsError(f"expected one tree, and found {len(trees)}")
    return trees[0]


def read_trees(lines: Iterable[str], name: str) -> Iterator[tuple[int, Tree]]:
    """Each tree with the line that it starts on. Between trees, `#` and `*x*` lines are comments."""
    open_nodes: list[tuple[str, list[Tree | str]]] = []
    label = ""
    children: list[Tree | str] = []
    first_line = size = 0
    for number, line in enumerate(lines, 1):
        if not open_nodes and line.startswith(("#", "*x*")):
            continue
        size = size + len(line) if open_nodes else 0
        for token in line.replace("(", " ( ").replace(")", " ) ").split():
            if token == "(":
                if not open_nodes:
                    first_line = number
                elif len(open_nodes) >= MAX_TREE_DEPTH:
                    raise LrsError(f"{name}:{first_line}: a tree nests at most {MAX_TREE_DEPTH} deep")
                elif not label and not children and len(open_nodes) > 1:
                    raise LrsError(
                        f"{name}:{first_line}: this tree is not closed, or lacks a label on line {number}"
                    )
                open_nodes.append((label, children))
                label, children = "", []
            elif not open_nodes:
                raise LrsError(f"{name}:{number}: {token[:40]!r} stands outside any tree")
            elif token == ")":
                tree = Tree(label, tuple(children))
                label, children = open_nodes.pop()
                if open_nodes:
                    children.append(tree)
                else:
                    yield first_line, tree
            elif label or children:
                children.append(unescaped(token))
            else:
                label = token
        if size > MAX_LINE_CHARACTERS:
            break
    if open_nodes:
        raise LrsError(f"{name}:{first_line}: this tree is not closed")


def cleaned(tree: Tree) -> Tree | None:
    """The tree without traces, function tags or X over X, under a labelled root. None if no word is left.

    Part-of-speech tags stay whole.
    """
    return _cleaned(Tree(tree.label or ROOT, tree.children))


def _cleaned(tree: Tree) -> Tree | None:
    label, children = tree
    if label == "-NONE-":
        return None
    if _is_tag(tree):
        return tree
    kept = []
    for child in children:
        if node := child if isinstance(child, str) else _cleaned(child):
            kept.append(node)
    if not label.isalpha() and not label.startswith("-"):
        label = _FUNCTION_TAGS.sub("", label)
    if len(kept) == 1 and isinstance(only := kept[0], Tree) and only.label == label and not _is_tag(only):
        return only
    return Tree(label, tuple(kept)) if kept else None


def _is_tag(tree: Tree) -> bool:
    return len(tree.children) == 1 and isinstance(tree.children[0], str)
