"""Labelled and unlabelled bracket scores of parses against a treebank, over all sentences together.

Gold trees are taken as `read_sentences` gives them, with traces and function tags already removed.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate

from lrs.trees.f_score import Agreement
from lrs.trees.spans import Bracket
from lrs.trees.tree import Tree

_ESCAPED_BRACKET = re.compile(r"-[LR][RSC]B-")


def labelled_score(gold: Iterable[Tree], predicted: Iterable[Tree | None]) -> Agreement:
    """X over X counts once, the root and parts of speech not at all, and punctuation stays.

    Labels match in any case, as Lark spells classes in lower case. None stands for no parse.
    """
    pairs = []
    for truth, guess in zip(gold, predicted, strict=True):
        right, tokens = _brackets(truth)
        pairs.append((Counter(right), Counter(_aligned(guess, tokens))))
    return _total(pairs)


def unlabelled_score(gold: Iterable[Tree], predicted: Iterable[Tree | None]) -> Agreement:
    """Distinct spans of two or more words short of the whole sentence, punctuation removed."""
    pairs = []
    for truth, guess in zip(gold, predicted, strict=True):
        right, tokens = _brackets(truth)
        words_before = [0, *accumulate(not is_punctuation(token) for token in tokens)]
        pairs.append((_spans(right, words_before), _spans(_aligned(guess, tokens), words_before)))
    return _total(pairs)


def is_punctuation(token: str) -> bool:
    """It has no letter or digit, or is a treebank's name for a bracket."""
    return not any(map(str.isalnum, token)) or bool(_ESCAPED_BRACKET.fullmatch(token))


def right_branching(tokens: Sequence[str]) -> Tree:
    """The baseline that a grammar's unlabelled score is held against."""
    tree = Tree("", tuple(tokens[-1:]))
    for token in reversed(tokens[:-1]):
        tree = Tree("", (token, tree))
    return tree


def left_branching(tokens: Sequence[str]) -> Tree:
    """The same for a language whose phrases end in their heads."""
    tree = Tree("", tuple(tokens[:1]))
    for token in tokens[1:]:
        tree = Tree("", (tree, token))
    return tree


def _brackets(tree: Tree) -> tuple[list[Bracket], list[str]]:
    """The brackets that count, and the leaves."""
    found: list[Bracket] = []
    leaves: list[str] = []
    path = [(tree, iter(tree.children), 0)]
    while path:
        node, children, start = path[-1]
        child = next(children, None)
        if isinstance(child, str):
            leaves.append(child)
        elif child is not None:
            path.append((child, iter(child.children), len(leaves)))
        else:
            path.pop()
            only = node.children[0] if len(node.children) == 1 else None
            repeats = isinstance(only, Tree) and only.label == node.label
            if path and start < len(leaves) and not isinstance(only, str) and not repeats:
                found.append(Bracket(node.label.casefold(), start, len(leaves)))
    return found, leaves


def _aligned(tree: Tree | None, tokens: Sequence[str]) -> list[Bracket]:
    """A parse's brackets over the gold tokens, though its leaves be morphs or runs of tokens."""
    if tree is None:
        return []
    found, leaves = _brackets(tree)
    if list(map(len, leaves)) == list(map(len, tokens)):
        return found
    token_at = {offset: position for position, offset in enumerate(_offsets(tokens))}
    at = [token_at.get(offset, -1) for offset in _offsets(leaves)]
    return [Bracket(label, at[start], at[end]) for label, start, end in found if 0 <= at[start] < at[end]]


def _offsets(leaves: Sequence[str]) -> list[int]:
    return [0, *accumulate(len(_ESCAPED_BRACKET.sub("(", leaf).replace(" ", "")) for leaf in leaves)]


def _spans(brackets: Iterable[Bracket], words_before: Sequence[int]) -> Counter[tuple[int, int]]:
    spans = {(words_before[start], words_before[end]) for _, start, end in brackets}
    return Counter(span for span in spans if 1 < span[1] - span[0] < words_before[-1])


def _total(pairs: Sequence[tuple[Counter, Counter]]) -> Agreement:
    return Agreement(
        sum((right & found).total() for right, found in pairs),
        sum(right.total() for right, _ in pairs),
        sum(found.total() for _, found in pairs),
    )
