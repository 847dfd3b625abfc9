"""Treebanks as they are published: what their leaves and labels hold besides words and categories."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from lrs.trees.brackets import cleaned, trees_and_faults, unescaped
from lrs.trees.faults import Fault
from lrs.trees.tree import Tree, leaves

_SAMPLE = 100
_PLAIN_PHRASE = re.compile(r"(?i)(?:np|vp|pp|ap|adjp|advp|s|\?)(?![a-z0-9])")
_NUMBERED = re.compile(r"\d+=.")


class Conventions(NamedTuple):
    """What the first trees of a file show of all."""

    bracketed: bool = False
    """`(NN (tea))`"""
    lemmas: bool = False
    """`(nc gatos gato)`"""
    dashed_lemmas: bool = False
    """`(N hestar-hestur)`"""
    numbered: bool = False
    """`(NN 3=tea)`, in discontinuous trees."""
    functions_first: bool = False
    """`(SUBJ+np ...)`"""


def read_treebank(
    lines: Iterable[str], name: str, head: str = ""
) -> Iterator[tuple[int, Tree | None] | Fault]:
    """Each tree, cleaned, with its line. The conventions are those of the `head`, or of the first tree."""
    items = trees_and_faults(lines, name)
    first = list(islice(items, 1))
    early = chain(first, islice(trees_and_faults(head.split("\n"), name), 1, _SAMPLE))
    conventions = conventions_of([item[1] for item in early if not isinstance(item, Fault)])
    for item in chain(first, items):
        if isinstance(item, Fault):
            yield item
        elif conventions.numbered and not _in_order(item[1]):
            yield Fault(name, item[0], "this tree has crossing branches")
        else:
            yield item[0], cleaned(_plain(item[1], conventions) if any(conventions) else item[1])


def conventions_of(trees: Sequence[Tree]) -> Conventions:
    """Each needs the agreement of nearly all the nodes that it bears on."""
    nodes = list(trees)
    for node in nodes:
        nodes += [child for child in node.children if isinstance(child, Tree)]
    ends = [node for node in nodes if node.label and all(isinstance(child, str) for child in node.children)]
    bare = sum(isinstance(child, str) for node in nodes for child in node.children) - sum(
        len(end.children) for end in ends
    )
    filled = [
        end
        for end in ends
        if end.children and str(end.children[0])[0] != "*" and end.label not in ("ID", "CODE")
    ]
    words = [str(end.children[0]) for end in filled if end.children[0] != "0"]
    phrases = [
        node.label for node in nodes if node.label and any(isinstance(child, Tree) for child in node.children)
    ]
    return Conventions(
        bracketed=not bare and 2 * sum(not end.children for end in ends) > len(ends),
        lemmas=not bare and _have_lemmas(filled),
        dashed_lemmas=len(words) > 2 and sum("-" in word[1:-1] for word in words) > 0.9 * len(words),
        numbered=bool(words) and all(map(_NUMBERED.match, words)),
        functions_first=len(phrases) > 0
        and all("+" in node.label for node in filled)
        and sum("+" in label for label in phrases) > 0.9 * len(phrases),
    )


def _have_lemmas(ends: Sequence[Tree]) -> bool:
    """`(NP the tea)` has the same shape. But a lemma tends to begin as its word does, under a tag."""
    pairs = [[str(child).casefold() for child in end.children] for end in ends if len(end.children) == 2]
    alike = sum(word[:2] == lemma[:2] for word, lemma in pairs)
    phrases = sum(bool(_PLAIN_PHRASE.match(end.label)) for end in ends)
    return len(pairs) > 0.95 * len(ends) and 4 * alike >= len(pairs) > 2 * phrases


def _in_order(tree: Tree) -> bool:

    positions = [int(leaf.partition("=")[0][:9]) for leaf in leaves(tree) if _NUMBERED.match(leaf)]
    return positions == sorted(positions)


def _plain(tree: Tree, conventions: Conventions) -> Tree:
    label, children = tree
    if conventions.functions_first:
        label = _form(label)
    if len(children) == 2 and conventions.lemmas and isinstance(children[0], str):
        return Tree(label, children[:1])
    return Tree(label, tuple([_plain_child(child, conventions) for child in children]))


def _plain_child(child: Tree | str, conventions: Conventions) -> Tree | str:
    if isinstance(child, Tree):
        if conventions.bracketed and child.label and all(isinstance(part, str) for part in child.children):
            return " ".join([unescaped(child.label), *map(str, child.children)])
        return _plain(child, conventions)
    if conventions.numbered:
        return unescaped(child.partition("=")[2]) or child
    if conventions.dashed_lemmas and child[0] != "*":
        dashes = [at for at, letter in enumerate(child[1:-1], 1) if letter == "-"]
        return child[: dashes[len(dashes) // 2]] if dashes else child
    return child


@lru_cache(maxsize=1 << 12)
def _form(label: str) -> str:
    """A dash at either end marks one part of a discontinuous phrase."""
    return label.rpartition("+")[2].strip("-") or label
