"""Dependencies as phrases, so that a treebank grammar can be learned from them.

Each relation is a phrase. Inside it the head takes its dependents one at a time, outward and the right side
first, under helpers that are named after its tag: `(nsubj (NOUN left rest (det ...) (NOUN owl)))`.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lrs.errors import LrsError
from lrs.limits import MAX_TREE_DEPTH
from lrs.trees.brackets import ROOT
from lrs.trees.dependencies import UNLABELLED, Arc, dependents, top_down
from lrs.trees.tree import HELPER, Tree

ROOT_RELATION, ANY_RELATION, ANY_TAG = "root", "dep", "X"


class Dependencies(NamedTuple):
    """The analysis of each word."""

    tags: tuple[str, ...]
    """A part of speech, and after `|` any features."""
    arcs: tuple[Arc, ...]


def one_rooted(arcs: Sequence[Arc]) -> list[Arc]:
    """Any further roots hang from the first, and only that has the relation `root`."""
    first = next(word for word, arc in enumerate(arcs, 1) if not arc.head)
    return [
        Arc(0, ROOT_RELATION)
        if word == first
        else Arc(head or first, ANY_RELATION if relation.lower() in (ROOT_RELATION, "_") else relation)
        for word, (head, relation) in enumerate(arcs, 1)
    ]


def lifted(arcs: Sequence[Arc]) -> list[Arc]:
    """Lift each arc that crosses to its head's head, the shortest first (Nivre and Nilsson 2005)."""
    found = list(arcs)
    while True:
        under = [1 << word for word in range(len(found) + 1)]
        for word in reversed(top_down(found)):
            under[found[word - 1].head] |= under[word]
        spans = ((abs(head - word), word, head) for word, (head, _) in enumerate(found, 1))
        crossing = [
            (size, word, head)
            for size, word, head in spans
            if ~under[head] >> min(word, head) & (1 << size) - 1
        ]
        if not crossing:
            return found
        _, word, head = min(crossing)
        found[word - 1] = Arc(found[head - 1].head, found[word - 1].relation)


def phrases_of(tokens: Sequence[str], analysis: Dependencies) -> Tree:
    """Relations are put in lower case and parts of speech in upper, so that no label is both."""
    arcs = lifted(one_rooted(analysis.arcs))
    below, phrases, depths = dependents(arcs), dict[int, Tree](), [0] * (len(arcs) + 1)
    for word in reversed(top_down(arcs)):
        speech, mark, features = analysis.tags[word - 1].partition("|")
        node = Tree(tag := speech.upper() + mark + features, (tokens[word - 1],))
        for other in sorted(below[word], key=lambda other: (other < word, abs(other - word))):
            side, children = (
                ("left", (phrases[other], node)) if other < word else ("right", (node, phrases[other]))
            )
            node, depths[word] = (
                Tree(f"{tag} {side}{HELPER}", children),
                max(depths[word], depths[other] + 1) + 1,
            )
        if depths[word] >= MAX_TREE_DEPTH:
            raise LrsError(f"as phrases, its dependencies nest more than {MAX_TREE_DEPTH} deep")
        relation = arcs[word - 1].relation.lower()
        phrases[word] = Tree(relation if relation.islower() else f"{ANY_RELATION}:{relation}", (node,))
    return Tree(ROOT, (phrases[below[0][0]],))


def dependencies_of(pieces: Iterable[Tree | str]) -> Dependencies:
    """Read them off a parse, whose helpers are spliced out, or off fragments. The largest has the root."""
    tags, arcs = list[str](), list[Arc]()

    def head_of(tree: Tree | str) -> int:
        """A phrase's head is its one bare word. Where it has none, its largest part's head is."""
        if isinstance(tree, str) or _is_tag(tree):
            tags.append(tree.label if isinstance(tree, Tree) and tree.label != UNLABELLED else ANY_TAG)
            arcs.append(Arc(0, ROOT_RELATION))
            return len(arcs)
        parts = []
        for child in tree.children:
            start, is_word = len(arcs), isinstance(child, str) or _is_tag(child)
            relation = child.label if isinstance(child, Tree) and child.label.islower() else ANY_RELATION
            word = head_of(child)
            parts.append((is_word and bool(tree.label), len(arcs) - start, -word, relation))
        head = -max(parts)[2]
        for *_, word, relation in parts:
            arcs[-word - 1] = Arc(0 if -word == head else head, relation)
        return head

    head_of(Tree("", tuple(pieces)))
    return Dependencies(tuple(tags), tuple(one_rooted(arcs)))


def _is_tag(tree: Tree) -> bool:
    return len(tree.children) == 1 and isinstance(tree.children[0], str)
