"""Sentences drawn at random, or in order of probability."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from math import prod
from random import Random

from lrs import limits
from lrs.errors import LrsError
from lrs.formats.nodes import Nodes
from lrs.grammar import JOIN, Grammar, Pattern, Rule, Symbol, Word
from lrs.grammar.fallbacks import has_fallback
from lrs.grammar.joins import check_join
from lrs.grammar.termination import ending_probabilities
from lrs.grammar.value import check_grammar
from lrs.synthesis.invention import invented
from lrs.synthesis.search import Choice, Found, Goal, cheapest_first, cost_of
from lrs.synthesis.sentences import Synthesis

_RULES_TO_A_WORD = 100
"""A draw that applies this many rules for each word allowed is given up: it may be all empty rules."""


class Synthesizer:
    """Makes the sentences of a grammar, or the phrases of the class `start`.

    Fallback patterns are there to read words that the grammar does not list, so they are used only with
    `invent`, or if nothing can be said without them.
    """

    def __init__(self, grammar: Grammar, start: str | None = None, invent: bool = False) -> None:
        check_grammar(grammar)
        self.grammar, self.start, self._nodes = grammar, start or grammar.start, Nodes(grammar)
        if self.start not in grammar.class_index:
            raise LrsError(f"the grammar has no class {self.start}")
        for rule in grammar.rules:
            check_join(rule)
        possible = [rule for rule in grammar.rules if rule.probability > 0]
        listed = [rule for rule in possible if not has_fallback(rule)]
        for rules in [possible] if invent or len(listed) == len(possible) else [listed, possible]:
            self._usable = replace(grammar, rules=tuple(rules))
            self._ending = dict(zip(grammar.class_index, ending_probabilities(self._usable), strict=True))
            if self._ending[self.start] > 0:
                break
        else:
            raise LrsError(f"no sentence can be made: every derivation of {self.start} is endless or blocked")
        self.omits_fallbacks = len(rules) < len(possible)
        self.mass = float(self._ending[self.start])
        """The total probability of the sentences that it can make."""

    def sample(self, seed: int = 1965, min_words: int = 0, max_words: int = 100) -> Iterator[Synthesis]:
        """Endless independent draws. Sentences of a length in range come in proportion to probability."""
        random, wasted = Random(seed), 0
        while wasted < limits.MAX_SAMPLING_STEPS:
            rules, terminals = self._draw(random, max_words)
            wasted += len(rules)
            if terminals is not None:
                sentence = self._spelled(rules, terminals, random)
                if min_words <= len(sentence.tokens) <= max_words:
                    wasted = 0
                    yield sentence
        raise LrsError(
            f"sentences of {min_words} to {max_words} words are too rare in {self.start} to be sampled"
        )

    def most_probable(
        self, seed: int = 1965, min_words: int = 0, max_words: int = 100
    ) -> Iterator[Synthesis]:
        """Each sentence once, in order of the probability of its best tree. The seed only spells patterns."""
        random = Random(seed)
        said: dict[tuple[str, ...], Synthesis] = {}

        def is_new(found: Found) -> bool:
            sentence = self._spelled(found.notes, [part for part in found.output if part is not JOIN], random)
            fits = min_words <= len(sentence.tokens) <= max_words
            return fits and said.setdefault(sentence.tokens, sentence) is sentence

        for _ in cheapest_first(Goal(self.start), self._choices, is_new):
            yield next(reversed(said.values()))

    def _choices(self, goal: Goal) -> list[Choice]:
        return [
            Choice(
                cost_of(rule.probability),
                tuple(Goal(s) if isinstance(s, str) else s for s in rule.right),
                rule,
            )
            for rule in self._usable.rules_of[goal.key]
        ]

    @cached_property
    def _lotteries(self) -> dict[str, tuple[list[float], list[tuple[Rule, list[Symbol], int]]]]:
        """A rule weighs p × the chance that its places all end, which gives P(tree | the derivation ends)."""
        lotteries = {}
        for name, rules in self._usable.rules_of.items():
            weights = [
                r.probability * prod(self._ending[s] for s in r.right if isinstance(s, str)) for r in rules
            ]
            tickets: list[tuple[Rule, list[Symbol], int]] = [
                (rule, [s for s in reversed(rule.right) if s is not JOIN], rule.right.count(JOIN))
                for rule, weight in zip(rules, weights, strict=True)
                if weight > 0
            ]
            if tickets:
                bounds = list(accumulate(filter(None, weights)))
                lotteries[name] = [bound / bounds[-1] for bound in bounds[:-1]], tickets
        return lotteries

    def _draw(self, random: Random, max_words: int) -> tuple[list[Rule], list[Symbol] | None]:
        """The rules and terminals of a leftmost derivation. No terminals, if it grew too long."""
        lotteries, most_rules = self._lotteries, _RULES_TO_A_WORD * (max_words + 10)
        rules: list[Rule] = []
        terminals: list[Symbol] = []
        pending: list[Symbol] = [self.start]
        while pending:
            symbol = pending.pop()
            if not isinstance(symbol, str):
                terminals.append(symbol)
                continue
            bounds, tickets = lotteries[symbol]
            rule, right, joins = tickets[bisect(bounds, random.random())]
            rules.append(rule)
            pending += right
            max_words += joins
            if len(terminals) > max_words or len(rules) > most_rules:
                return rules, None
        return rules, terminals

    def _spelled(
        self, rules: list[Rule] | tuple[Rule, ...], terminals: list[Symbol], random: Random
    ) -> Synthesis:
        morphs = [
            terminal.text if isinstance(terminal, Word) else invented(terminal.regex, random)
            for terminal in terminals
            if isinstance(terminal, Word | Pattern)
        ]
        return Synthesis(self.grammar, tuple(rules), tuple(morphs), self._nodes)
