"""Which rule made a node of a tree."""

from collections.abc import Sequence

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Derivation
from lrs.formats.nodes import Nodes
from lrs.grammar import Grammar, Rule, Symbol, Word, grammar_of
from lrs.trees.tree import Tree

_TOP = "the node"


def rule_of(grammar: Grammar, label: str, children: Sequence[Tree | str]) -> Rule | None:
    """The likeliest that gives a node these children. None for a word that was guessed.

    A tree leaves out helpers and the insides of words, so the children are parsed again, each phrase as one
    token. Over a word, the answer is the rule that lists it.
    """
    nodes, is_lexical = Nodes(grammar), all(isinstance(child, str) for child in children)
    classes = {entry.name: entry.label or entry.name for entry in grammar.classes}
    own: dict[tuple[Symbol, ...], Rule] = {}
    rules: list[tuple[str, tuple[Symbol, ...], float]] = []
    for at, rule in enumerate(grammar.rules):
        node = nodes[at]
        if not rule.probability:
            continue
        names = dict.fromkeys([node.label, classes[rule.left]])  # A settled tree has no aliases.
        if label in names:
            own.setdefault(rule.right, rule)
            rules.append((_TOP, rule.right, rule.probability))
        if not node.inline:
            rules += [(rule.left, (Word(_token(name)),), rule.probability) for name in names]
        if node.inline or node.collapses or is_lexical:
            rules.append((rule.left, rule.right, rule.probability))
    if not children or not own:
        return own.get(()) or (max(own.values(), key=lambda rule: rule.probability) if own else None)
    tokens = [child if isinstance(child, str) else _token(child.label) for child in children]
    parser = Parser(grammar_of(rules, _TOP), guess=False, longest=len(tokens))
    used = next(parser.derivations(tokens), (None,))[0]
    while is_lexical and used and len(used.children) == 1 and isinstance(used.children[0], Derivation):
        used = used.children[0]
    if not (used and used.rule):
        return None
    right = used.rule.right
    return (
        own[right] if used.name == _TOP else next(r for r in grammar.rules_of[used.name] if r.right == right)
    )


def _token(label: str) -> str:
    """One that no text has, in any case."""
    return "\ue000" + label.encode().hex()
