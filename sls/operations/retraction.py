"""Retraction: the homeostat takes back what it added, once that no longer earns its place (§7).

It never takes away a rule or class of the user's.
"""

import math
from collections import defaultdict
from functools import cache

from lrs.grammar import Grammar, Rule, Symbol, Word, spell_rule
from lrs.grammar.fallbacks import has_fallback
from lrs.requests import ChangeRule, DeleteClass, DeleteRule, Request
from lrs.text.marks import roles
from sls.loop.anatomy import Right, inner_origins
from sls.loop.description import CLASS_BITS, rule_bits
from sls.loop.evidence import Edit, Evidence
from sls.operations.division import ABSENCE

IDLE = 0.5
"""A learned rule with fewer uses than this is idle."""


def idle(evidence: Evidence) -> list[Edit]:
    """Learned rules that nothing uses, and learned classes that are unused or only name one rule."""
    grammar = evidence.grammar
    proposals = [
        _deletion(rule, rule_bits(grammar, rule.right), "nothing uses it now")
        for rule in (
            *(r for r in _retractable(evidence) if evidence.count[r.number] < IDLE),
            *_spare_copies(evidence),
        )
    ]
    for name in sorted(evidence.learned - evidence.frozen - {grammar.start}):
        rules = grammar.rules_of[name]
        users = [rule for rule in evidence.mentions[name] if rule.left != name]
        bits = CLASS_BITS + sum(rule_bits(grammar, rule.right) for rule in rules)
        touched = frozenset({name, *(rule.number for rule in (*rules, *users))})
        if rules and all(map(_is_mark, rules)):
            continue  # Its marks would be unlisted again.
        if not (users and rules) and not any(rule.given for rule in (*rules, *users)):
            summary = f"drop the class {name}: nothing leads to it, or from it"
            proposals.append(Edit("retraction", f"drop {name}", summary, (DeleteClass(name),), bits, touched))
        elif (
            len(rules) == 1
            and name not in rules[0].right
            and not rules[0].given
            and not _shows(grammar, rules[0])
        ):
            only = rules[0].right
            if len(only) == 1 or sum(rule.right.count(name) for rule in users) == 1:
                changes = [
                    ChangeRule(rule.number, _spliced(rule, name, only), superscripts=()) for rule in users
                ]
                summary = f"drop the class {name}: it only names {spell_rule(name, only).partition('-> ')[2]}"
                requests: tuple[Request, ...] = (*changes, DeleteClass(name))
                proposals.append(Edit("retraction", f"drop {name}", summary, requests, bits, touched))
    return proposals


def _shows(grammar: Grammar, rule: Rule) -> bool:
    """Whether it gives a node in trees to a class that has none."""
    inline = {entry.name for entry in grammar.classes if entry.inline}
    return rule.left not in inline and len(rule.right) == 1 and rule.right[0] in inline


def redundant(evidence: Evidence) -> list[Edit]:
    """Learned rules whose right side the other rules derive, so that they may do without it."""
    proposals = []
    for rule in _retractable(evidence):
        if rule.left not in evidence.word_classes and (other := _derived(evidence.grammar, rule)) > 0:
            own, uses = rule.probability, evidence.uses[rule.left]
            at_worst = uses * ((own + other) * math.log2(1 + own / other) - own * math.log2(math.e))
            gain = rule_bits(evidence.grammar, rule.right) - _AFTER_ADAPTING * at_worst
            if gain > 0:
                proposals.append(_deletion(rule, gain, "more general rules derive it"))
    return proposals


_AFTER_ADAPTING = 0.02
"""The share of the loss that is expected to remain once the other rules have taken up the weight."""


def _is_mark(rule: Rule) -> bool:
    return len(rule.right) == 1 and isinstance(rule.right[0], Word) and bool(roles(rule.right[0].text))


def _retractable(evidence: Evidence) -> list[Rule]:
    """Fallbacks, the words listed for them, and the way out of an inner subclass are for text yet to come."""
    found: set[tuple[str, Right]] = {
        (entry.name, (Word(text),)) for entry in evidence.grammar.classes for text in entry.found
    }
    found |= {(name, (origin,)) for name, origin in inner_origins(evidence.grammar).items()}
    return [
        rule
        for rule in evidence.grammar.rules
        if not (
            _is_mark(rule)
            or rule.given
            or rule.number in evidence.protected_rules
            or has_fallback(rule)
            or rule[1:3] in found
        )
    ]


def _spare_copies(evidence: Evidence) -> list[Rule]:
    """A split leaves the user's rules in both halves. One that is at home in one may leave the other."""
    family = evidence.family
    given = [
        rule for rule in evidence.grammar.rules if rule.given and rule.number not in evidence.protected_rules
    ]
    rates: dict[tuple[str, tuple[Symbol, ...]], float] = defaultdict(float)
    for rule in given:
        if evidence.count[rule.number] >= ABSENCE:
            twins = family[rule.left], rule.right
            rates[twins] = max(rates[twins], evidence.count[rule.number] / evidence.uses[rule.left])
    dues = ((rule, rates[family[rule.left], rule.right] * evidence.uses[rule.left]) for rule in given)
    return [rule for rule, due in dues if due >= ABSENCE and evidence.count[rule.number] < 0.03 * due]


def _deletion(rule: Rule, gain: float, why: str) -> Edit:
    spelled = spell_rule(rule.left, rule.right)
    requests, touched = (DeleteRule(rule.number),), frozenset({rule.number})
    return Edit(
        "retraction", f"drop {spelled}", f"drop the rule {spelled}: {why}", requests, round(gain, 3), touched
    )


def _spliced(rule: Rule, name: str, symbols: tuple[Symbol, ...]) -> tuple[Symbol, ...]:
    return tuple(part for symbol in rule.right for part in (symbols if symbol == name else (symbol,)))


def _derived(grammar: Grammar, without: Rule) -> float:
    """The probability that the other rules take a rule's left side to its right, by short unary chains."""
    target = without.right

    @cache
    def phrase_rules(name: str) -> list[Rule]:
        return [
            rule
            for rule in grammar.rules_of[name]
            if rule != without and rule.right and (isinstance(rule.right[0], str) or rule.right[0] in target)
        ]

    @cache
    def sequence(symbols: tuple[Symbol, ...], start: int, end: int, chain: int) -> float:
        if len(symbols) > 1:
            return sum(
                first * sequence(symbols[1:], middle, end, 4)
                for middle in range(start + 1, end - len(symbols) + 2)
                if (first := sequence(symbols[:1], start, middle, 4))
            )
        itself = float(target[start:end] == symbols)
        if not chain or not isinstance(symbols[0], str):
            return itself
        rules = phrase_rules(symbols[0])
        return itself + sum(rule.probability * sequence(rule.right, start, end, chain - 1) for rule in rules)

    return sequence((without.left,), 0, len(target), 4)
