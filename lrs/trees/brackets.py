"""Trees as Penn Treebank brackets."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from lrs import limits
from lrs.errors import LrsError
from lrs.trees.blocks import blocks
from lrs.trees.faults import Fault, sound
from lrs.trees.tree import Tree

ROOT = "TOP"
"""What cleaning calls a root that has no label."""

ROOTS = frozenset([ROOT, "ROOT", "VROOT", "S1", "START", ""])
"""What treebanks and parsers call a root that is no phrase."""

NO_PARSE, SKIPPED = "NO-PARSE", "SKIPPED"
"""The roots that stand in for a parse."""

_ESCAPES = {"(": "-LRB-", ")": "-RRB-", " ": "-SP-"}
_PENN_ESCAPES = {"[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-", "/": "\\/", "*": "\\*"}
_UNESCAPES = {escape: character for character, escape in (_ESCAPES | _PENN_ESCAPES).items()} | {
    **dict.fromkeys(["-lrb-", "*LRB*", "-Fpa-", "-fpa-"], "("),
    **dict.fromkeys(["-rrb-", "*RRB*", "-Fpt-", "-fpt-"], ")"),
}
_UNSAFE = re.compile(r"[()\s]")
_ESCAPE = re.compile("|".join(map(re.escape, _UNESCAPES)))
_FUNCTION_TAGS = re.compile(r"(?<=.)(?:[-=]|##).*")
_TRACE = re.compile(r"\*(?:[A-Z]{1,4}|[?0]|con|pro|exp|arb)\*(?:-\d+)?|\*-\d+")
_EMPTY_UNDER = {
    "*": re.compile(r"(?:WH?)?(?:NP|PP|ADJP|ADVP)\b|VP?\b|S\b|(?:VB|BE|DO|HV|MD)[A-Z]?$"),
    "0": re.compile(r"WH?(?:NP|PP|ADJP|ADVP|QP)\b|SBAR\b|C$"),
}
"""These are traces as the first child of such a node, and elsewhere words."""


@lru_cache(maxsize=1 << 16)
def escaped(text: str) -> str:
    """A leaf or a label as brackets spell it."""
    return _UNSAFE.sub(lambda found: _ESCAPES.get(found[0], "-SP-"), text)


def unescaped(leaf: str) -> str:
    """The token that a leaf spells."""
    if leaf.isalnum():
        return leaf
    return _ESCAPE.sub(lambda found: _UNESCAPES[found[0]], leaf)


def treebank_spellings(token: str) -> list[str]:
    """The other ways in which a grammar that was read off a treebank may list the token."""
    penn = escaped("".join([_PENN_ESCAPES.get(character, character) for character in token]))
    others = ["``", "''"] if token == '"' else {"“": ["``"], "”": ["''"]}.get(token, [])
    return [
        other for other in dict.fromkeys([unescaped(token), escaped(token), penn, *others]) if other != token
    ]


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
    trees = _trees_in(text)
    if isinstance(trees, str):
        raise LrsError(trees)
    if len(trees) != 1:
        raise LrsError(f"expected one tree, and found {len(trees)}")
    return trees[0]


def read_trees(lines: Iterable[str], name: str) -> Iterator[tuple[int, Tree]]:
    """Each tree, uncleaned, with the line that it starts on."""
    return sound(trees_and_faults(lines, name))


def trees_and_faults(lines: Iterable[str], name: str) -> Iterator[tuple[int, Tree] | Fault]:
    """The same, with a fault in the place of each broken tree."""
    for line, text in blocks(lines):
        if len(text) > limits.MAX_LINE_CHARACTERS:
            raise LrsError(f"{name}:{line}: a tree holds at most {limits.MAX_LINE_CHARACTERS:,} characters")
        trees = _trees_in(text)
        yield from [Fault(name, line, trees)] if isinstance(trees, str) else [(line, tree) for tree in trees]


def _trees_in(text: str) -> list[Tree] | str:
    """Or what is wrong."""
    trees: list[Tree] = []
    open_nodes: list[tuple[str, list[Tree | str]]] = []
    label = ""
    children: list[Tree | str] = []
    for token in text.replace("(", " ( ").replace(")", " ) ").split():
        if token == "(":
            if len(open_nodes) >= limits.MAX_TREE_DEPTH:
                return f"a tree nests at most {limits.MAX_TREE_DEPTH} deep"
            if not label and not children and len(open_nodes) > 1:
                return "this tree is not closed, or a node in it lacks its label"
            open_nodes.append((label, children))
            label, children = "", []
        elif not open_nodes:
            return f"{token[:40]!r} stands outside any tree"
        elif token == ")":
            tree = Tree(label, tuple(children))
            label, children = open_nodes.pop()
            (children if open_nodes else trees).append(tree)
        elif label or children:
            children.append(token if token.isalnum() else unescaped(token))
        else:
            label = token
    return "this tree is not closed" if open_nodes else trees


def cleaned(tree: Tree) -> Tree | None:
    """The tree without traces, notes, function tags or X over X, under a labelled root.

    None if no word is left. Part-of-speech tags stay whole.
    """
    label, children = tree
    if not label:  # The historical corpora put a sentence's number and notes beside it.
        children = tuple(
            child for child in children if isinstance(child, str) or child.label not in ("ID", "METADATA")
        )
    return _cleaned(Tree(label or ROOT, children), not label and len(children) < len(tree.children))


def _cleaned(tree: Tree, has_notes: bool) -> Tree | None:
    label, children = tree
    if label == "-NONE-":
        return None
    if not children:  # A mark may stand in brackets of its own. Any other such node is an empty class.
        mark = unescaped(label)
        return Tree(label, (mark,)) if mark and not any(map(str.isalnum, mark)) else None
    if isinstance(first := children[0], str):
        if label == "CODE" and (has_notes or first[0] in "<{"):
            return None
        if (
            first in _EMPTY_UNDER
            and _EMPTY_UNDER[first].match(label)
            and (first == "0" or len(children) == 1)
        ):
            children = children[1:]
        elif len(children) == 1 and first[0] != "*" and (label.isalpha() or not _is_phrase(label)):
            return tree
    kept: list[Tree | str] = []
    for child in children:
        if not isinstance(child, str):
            if node := _cleaned(child, has_notes):
                kept.append(node)
        elif child[0] != "*" or not _TRACE.fullmatch(child):
            kept.append(child)
    if (
        not label.isalpha()
        and label[:1] != "-"
        and label != NO_PARSE
        and (_is_phrase(label) or not _is_tag(tree))
    ):
        label = _FUNCTION_TAGS.sub("", label)
    if len(kept) == 1 and isinstance(only := kept[0], Tree) and only.label == label and not _is_tag(only):
        return only
    return Tree(label, tuple(kept)) if kept else None


@lru_cache(maxsize=1 << 12)
def _is_phrase(label: str) -> bool:
    """Whether a label over one word has more than a tag: features, or in untagged trees a function."""
    return "##" in label or bool(
        re.match(
            r"(?:WH)?(?:NP|VP|PP|ADJP|ADVP)[-=](?:\d|SBJ|PRD|TMP|LOC|ADV|CLR|MNR|DIR|LGS|EXT|PRP|TPC|VOC|TTL|HLN|PUT)",
            label,
        )
    )


def _is_tag(tree: Tree) -> bool:
    return len(tree.children) == 1 and isinstance(tree.children[0], str)
