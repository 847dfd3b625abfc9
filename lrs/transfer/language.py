"""A language: a grammar, and the interlingual names of its rules. It knows of no other language."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

from lrs.analysis.parser import Parser
from lrs.grammar import JOIN, Class, Grammar, Rule, Symbol, Word
from lrs.grammar.expectation import expected_uses
from lrs.transfer.groups import SILENT, Group, Open, TransferRule, is_one_word, is_silent
from lrs.transfer.orthography import Orthography

ANY_WORD = "<word>"
ANY_PHRASE = "<phrase>"
"""Two classes added to the grammar, for what is translated out of context."""


@dataclass(frozen=True)
class Language:
    """What a transfer file and its grammar describe."""

    name: str
    grammar: Grammar
    named: tuple[TransferRule, ...]
    loose_words: tuple[tuple[str, str], ...] = ()
    """(name, word), for words that have no rule to themselves. They serve word-for-word translation only."""
    orthography: Orthography = field(default_factory=Orthography)

    @cached_property
    def open_grammar(self) -> Grammar:
        """The grammar with ANY_WORD and ANY_PHRASE, which weigh each class by how often it occurs."""
        grammar, uses = self.grammar, expected_uses(self.grammar)
        words = _word_classes(grammar)
        phrases = [name for name in _whole_classes(grammar) if name not in words]
        loose = [Word(word) for word in dict.fromkeys(word for _, word in self.loose_words)]
        rules = list(grammar.rules)
        members: dict[str, list[Symbol]] = {ANY_WORD: [*words, *loose], ANY_PHRASE: [*phrases, *words]}
        for left, symbols in members.items():
            total = sum(uses[symbol] + 1e-9 for symbol in symbols)
            for symbol in symbols:
                number = grammar.last_rule_number + len(rules) + 1
                rules.append(Rule(number, left, (symbol,), (uses[symbol] + 1e-9) / total))
        added = [Class(grammar.last_numeral + offset, name) for offset, name in enumerate(members, 1)]
        return replace(grammar, classes=(*grammar.classes, *added), rules=tuple(rules))

    @cached_property
    def rules(self) -> tuple[TransferRule, ...]:
        """The named rules, the loose words, and the silent rules that nothing names alone."""
        rules = list(self.named)
        for rule in self.open_grammar.rules_of[ANY_WORD]:
            names = [name for name, word in self.loose_words if rule.right == (Word(word),)]
            rules += [TransferRule(name, Group(rule, ())) for name in names]
        alone = {g.rule.number for _, g in rules if not any(isinstance(part, Group) for part in g.below)}
        for rule in self.open_grammar.rules:
            if rule.number not in alone and is_silent(rule):
                place = next(symbol for symbol in rule.right if isinstance(symbol, str))
                rules.append(TransferRule(SILENT, Group(rule, (Open(place, 1),))))
        return tuple(rule for rule in rules if rule.group.probability > 0)

    @cached_property
    def by_top_rule(self) -> dict[int, list[TransferRule]]:
        """For analysis: the transfer rules whose group begins with the rule of that number."""
        found = defaultdict(list)
        for rule in self.rules:
            found[rule.group.rule.number].append(rule)
        return dict(found)

    @cached_property
    def by_name(self) -> dict[str, dict[str, list[Group]]]:
        """For synthesis: the groups of each name, by the class that they make."""
        found: dict[str, dict[str, list[Group]]] = {}
        for name, group in self.rules:
            found.setdefault(name, {}).setdefault(group.rule.left, []).append(group)
        return found

    @cached_property
    def silent_ways(self) -> dict[str, dict[str, list[Group]]]:
        """For each name, by class, the silent groups that lead down to a group of that name."""
        above = defaultdict(list)
        for name, group in self.rules:
            if name == SILENT:
                above[next(part.label for part in group.frontier() if isinstance(part, Open))].append(group)
        found: dict[str, dict[str, list[Group]]] = {}
        for name, by_class in self.by_name.items():
            ways, labels = found.setdefault(name, {}), list(by_class)
            for label in labels:
                for group in above[label]:
                    labels += (
                        [] if group.rule.left in ways or group.rule.left in by_class else [group.rule.left]
                    )
                    ways.setdefault(group.rule.left, []).append(group)
        return found

    @cached_property
    def runs(self) -> set[tuple[str, ...]]:
        """The literals of several tokens, in lower case."""
        literals = (s.text for rule in self.grammar.rules for s in rule.right if isinstance(s, Word))
        return {tuple(text.lower().split()) for text in literals if " " in text}

    @cached_property
    def parser(self) -> Parser:
        """For sentences."""
        return self._parser(self.grammar, guess=True)

    @cached_property
    def phrase_parser(self) -> Parser:
        """For the fragments of a sentence that has no parse."""
        return self._parser(replace(self.open_grammar, start=ANY_PHRASE), guess=True)

    @cached_property
    def word_parser(self) -> Parser:
        """For words out of context."""
        return self._parser(replace(self.open_grammar, start=ANY_WORD), guess=False)

    @staticmethod
    def _parser(grammar: Grammar, guess: bool) -> Parser:
        from lrs.analysis.parser import Parser

        return Parser(grammar, guess)


def _whole_classes(grammar: Grammar) -> list[str]:
    """The start, and the classes that stand in a phrase as whole words or more, unlike stems."""
    phrasal = _phrasal(grammar)
    found = [grammar.start]
    for rule in grammar.rules:
        if rule.left in phrasal:
            for before, symbol, after in zip(
                (None, *rule.right), rule.right, (*rule.right[1:], None), strict=False
            ):
                if isinstance(symbol, str) and JOIN not in (before, after):
                    found.append(symbol)
    return list(dict.fromkeys(found))


def _word_classes(grammar: Grammar) -> list[str]:
    """The whole classes that make nothing but single words, or that list some words of their own."""
    phrasal = _phrasal(grammar)
    listing = {
        r.left for r in grammar.rules if is_one_word(r) and not all(isinstance(s, str) for s in r.right)
    }
    return [name for name in _whole_classes(grammar) if name not in phrasal or name in listing]


def _phrasal(grammar: Grammar) -> set[str]:
    """The classes that can make more than one word."""
    above = defaultdict(list)
    for rule in grammar.rules:
        if len(rule.right) == 1:
            above[rule.right[0]].append(rule.left)
    found = {rule.left for rule in grammar.rules if rule.right and not is_one_word(rule)}
    agenda = list(found)
    while agenda:
        new = set(above[agenda.pop()]) - found
        found |= new
        agenda += new
    return found
