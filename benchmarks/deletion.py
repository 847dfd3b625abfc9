"""Delete rules from english.lark at random, and see how many the loop brings back from raw text."""

import random

from lrs import Analyst, Corpus, Parser
from lrs.grammar import Grammar, Rule
from lrs.requests import DeleteRule, apply
from sls.loop.anatomy import is_lexical

LEAST_USES = 30


def common_rules(grammar: Grammar, text: Corpus) -> list[Rule]:
    """The phrase rules that the text uses often."""
    counts = Analyst().counts(Parser(grammar), text).rule_counts
    return [
        rule
        for rule, count in zip(grammar.rules, counts, strict=True)
        if count >= LEAST_USES and not is_lexical(rule) and not is_morph(grammar, rule)
    ]


def is_morph(grammar: Grammar, rule: Rule) -> bool:
    """Whether it only gathers words: `noun -> noun_stem`."""
    return len(rule.right) == 1 and any(map(is_lexical, grammar.rules_of[rule.left]))


def drawn(grammar: Grammar, rules: list[Rule], count: int, seed: int) -> list[Rule]:
    """So many of the rules, which leave every class a rule that ends."""
    chosen: list[Rule] = []
    for rule in random.Random(seed).sample(rules, len(rules)):
        left = (r for r in grammar.rules_of[rule.left] if r != rule and r not in chosen)
        if len(chosen) < count and any(rule.left not in r.right for r in left):
            chosen.append(rule)
    return chosen


def without(grammar: Grammar, rules: list[Rule]) -> Grammar:
    return apply(grammar, [DeleteRule(rule.number) for rule in rules])
