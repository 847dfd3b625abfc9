"""A stem + ending grammar with its words spelled out, for the formats that cannot join morphs."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lrs.errors import LrsError
from lrs.grammar import JOIN, Grammar, Pattern, Rule, Symbol, Word
from lrs.limits import MAX_EXPANDED_SYMBOLS, MAX_GRAMMAR_NESTING

Right = tuple[Symbol, ...]


def with_full_forms(grammar: Grammar) -> Grammar:
    """`plural: stem _JOIN "s"` becomes one rule for each stem. A class of bound morphs is spliced in."""
    if not any(JOIN in rule.right for rule in grammar.rules):
        return grammar
    bound: set[str] = set()
    while True:
        speller = _Speller(grammar, bound)
        rules: dict[tuple[str, Right], Rule] = {}
        for rule in grammar.rules:
            for right, probability in () if rule.left in bound else speller.forms(rule):
                probability += twin.probability if (twin := rules.get((rule.left, right))) else 0.0
                same = rule if right == rule.right else rule._replace(right=right, superscripts=())
                rules[rule.left, right] = same._replace(probability=probability, given=probability)
        more = {left for left, right in rules if JOIN in right}
        if not more:
            break
        if grammar.start in more:
            raise LrsError(f"a sentence of {grammar.start} could start or end with _JOIN")
        bound |= more
    numbered = tuple(rule._replace(number=number) for number, rule in enumerate(rules.values(), 1))
    classes = tuple(entry for entry in grammar.classes if entry.name not in bound)
    return replace(grammar, classes=classes, rules=numbered, last_rule_number=len(numbered))


class _Speller:
    def __init__(self, grammar: Grammar, bound: set[str]) -> None:
        self.grammar, self.bound = grammar, bound
        self.budget = 2 * MAX_EXPANDED_SYMBOLS

    def forms(self, rule: Rule) -> Iterator[tuple[Right, float]]:
        """What the rule comes to, once no _JOIN is left except at an edge."""
        pending = [(rule.right, rule.probability, 0)]
        while pending:
            right, probability, depth = pending.pop()
            joins = [at for at in range(1, len(right) - 1) if right[at] is JOIN]
            beside = [at + side for at in joins for side in (-1, 1) if isinstance(right[at + side], str)]
            places = [at for at, symbol in enumerate(right) if symbol in self.bound] + beside
            self.budget -= len(right) if places or joins else 0
            if self.budget < 0 or depth > MAX_GRAMMAR_NESTING:
                where = f"{self.grammar.source.name}:{rule.line}: " if self.grammar.source else ""
                raise LrsError(f"{where}{rule.left} joins morphs into too many words to spell out")
            if places:
                at = places[0]
                pending += [
                    (right[:at] + each.right + right[at + 1 :], probability * each.probability, depth + 1)
                    for each in self.grammar.rules_of[str(right[at])][::-1]
                ]
            elif joins:
                at = joins[0]
                pending.append(
                    (
                        right[: at - 1] + _glued(right[at - 1], right[at + 1]) + right[at + 2 :],
                        probability,
                        depth,
                    )
                )
            else:
                yield right, probability


def _glued(first: Symbol, second: Symbol) -> Right:
    if not isinstance(first, Word | Pattern) or not isinstance(second, Word | Pattern):
        return first, second  # One is another _JOIN, and two in a row are one.
    if isinstance(first, Word) and isinstance(second, Word):
        return (Word(first.text + second.text, first.any_case or second.any_case),)
    parts = first, second
    regex = "".join(re.escape(part.text) if isinstance(part, Word) else f"(?:{part.regex})" for part in parts)
    return (Pattern(regex, min(part.priority for part in parts if isinstance(part, Pattern))),)
