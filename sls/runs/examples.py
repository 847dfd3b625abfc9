"""The examples of a change, analysed by the version that it made, to show where it acts."""

from collections.abc import Iterator
from typing import NamedTuple

from ims.records import Change
from lrs.analysis.parser import Parser
from lrs.analysis.parses import Derivation
from lrs.grammar import Grammar, Symbol
from lrs.requests import AddClass, AddRule, ChangeRule, MergeClasses, SplitClass, from_json
from lrs.text.sentence import Sentence
from lrs.trees.spans import marked
from lrs.trees.tree import Tree

_DERIVATIONS = 20
"""A change that none of so many shows is left unmarked."""
_MOST_TOKENS = 60


class Shown(NamedTuple):
    """An example, with its span in square brackets; and the phrase over that span, if there is one."""

    text: str
    tree: Tree | None = None


class Examples:
    """Under one version."""

    def __init__(self, grammar: Grammar, language: str | None) -> None:
        self._grammar, self._parser, self._language = grammar, Parser(grammar, longest=_MOST_TOKENS), language

    def of(self, change: Change) -> list[Shown]:
        """Each with the smallest phrase that uses a rule or a class which the change made."""
        classes, rules = self._made(change)
        shown = []
        for text in change.examples:
            tokens = tuple(text.split(" "))
            derivations = self._parser.derivations(Sentence(tokens, language=self._language))
            for (derivation, _), _ in zip(derivations, range(_DERIVATIONS), strict=False):
                nodes = [
                    n
                    for n in _nodes(derivation, tokens)
                    if n[0].name in classes or (n[0].rule and n[0].rule[1:3] in rules)
                ]
                if nodes:
                    node, start, end = min(nodes, key=lambda node: node[2] - node[1])
                    shown.append(Shown(marked(tokens, start, end), self._tree(node)))
                    break
            else:
                shown.append(Shown(text))
        return shown

    def _made(self, change: Change) -> tuple[set[str], set[tuple[str, tuple[Symbol, ...]]]]:
        def name(called: object) -> Symbol:
            return self._grammar.names.get(called, "") if isinstance(called, int) else called  # type: ignore[return-value]

        classes, rules = set[str](), set[tuple[str, tuple[Symbol, ...]]]()
        for request in map(from_json, change.requests):
            match request:
                case SplitClass() | AddClass() if not change.key.startswith("add "):
                    classes.add(request.name)
                case MergeClasses(members):
                    classes.add(str(name(members[0])))
                case AddRule(left, right):
                    rules.add((str(name(left)), tuple(map(name, right))))
                case ChangeRule(number) if number in self._grammar.rule_index:
                    rules.add(self._grammar.rule(number)[1:3])
        return classes, rules

    def _tree(self, node: Derivation) -> Tree:
        """Its own root and that root's parts are shown even if they are inline."""
        inline = {entry.name for entry in self._grammar.classes if entry.inline}

        def below(child: Derivation | str, depth: int) -> tuple[Tree | str, ...]:
            if isinstance(child, str):
                return (child,)
            parts = tuple(part for each in child.children for part in below(each, depth + 1))
            return parts if depth > 1 and child.name in inline else (Tree(child.name, parts),)

        return Tree(node.name, tuple(part for child in node.children for part in below(child, 1)))


def _nodes(derivation: Derivation, tokens: tuple[str, ...]) -> Iterator[tuple[Derivation, int, int]]:
    """With their spans, which are found by counting letters, as a leaf may be a morph."""
    token_at = [at for at, token in enumerate(tokens) for _ in token] + [len(tokens) - 1]
    offset, path = 0, [(derivation, iter(derivation.children), 0)]
    while path:
        node, children, start = path[-1]
        child = next(children, None)
        if isinstance(child, str):
            offset = min(offset + len(child.replace(" ", "")), len(token_at) - 1)
        elif child is not None:
            path.append((child, iter(child.children), offset))
        else:
            path.pop()
            yield from [(node, token_at[start], token_at[offset - 1] + 1)] * (start < offset)
