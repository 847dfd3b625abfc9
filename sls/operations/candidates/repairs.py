"""The cheapest rules that would give a sentence a parse.

Candidate rules join the grammar, each as improbable as it is unlike the user's. The best parse then uses the
cheapest set of them, however many gaps the sentence has.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from lrs.analysis.parser import Parser
from lrs.analysis.parses import BARE, Analysis, Derivation
from lrs.analysis.rule_gain import Prober
from lrs.analysis.workers import Threads
from lrs.grammar import Rule, Symbol, Word
from lrs.text.corpus import Corpus
from lrs.text.language import lower_case
from lrs.text.marks import roles
from lrs.text.sentence import Sentence
from lrs.trees.tree import leaves
from sls.loop.evidence import Evidence
from sls.operations.candidates.analogy import Analogy

MOST_REPAIRS = 3
CANDIDATES, NOMINEES = 1500, 30
MOST_TOKENS = 80
"""A longer sentence is offered only rules for its words, and for its fragments."""
RULE_BITS = 12.0
"""What any new rule costs, so that one is preferred to two."""
HEADLESS_BITS, UNLIKE_BITS, LAST_RESORT_BITS = 12.0, 3.0, 120.0
OPEN_BITS, CLOSED_BITS = 16.0, 34.0
"""The cost of listing a word in one more class: the greater is for a closed class, or a word of one."""

Sides = tuple[str, tuple[Symbol, ...]]


class Repairer:
    """For one grammar, and those that only add rules to it."""

    def __init__(self, evidence: Evidence, allowed: Callable[[Sides], bool] = lambda sides: True) -> None:
        self._evidence, self._grammar, self._allowed = evidence, evidence.grammar, allowed
        self._analogy = analogy = Analogy(evidence)
        self._names = list(self._grammar.class_index)
        self._spanning = analogy.usable & ~np.isin(self._names, list(evidence.word_classes))
        self._costs: dict[tuple[str, ...], dict[Sides, float]] = {}
        self._rights = analogy.rights()

    def cheapest(self, parser: Parser, analysis: Analysis, language: str | None) -> list[list[Sides]]:
        """Sets of rules, any of which would give a parse, the cheapest first."""
        sentence, last = Sentence(analysis.tokens, language=language), parser.grammar.last_rule_number
        wide, found = self.extended(parser, analysis, language, last_resort=True), list[list[Sides]]()
        numbers = np.array([rule.number for rule in wide.grammar.rules])
        while len(found) < MOST_REPAIRS and (best := next(wide.derivations(sentence), None)):
            used = list(dict.fromkeys(rule[:3] for rule in _rules(best[0]) if rule.number > last))
            if len(used) != 1:
                return found or [[rule[1:] for rule in used]]
            found.append([used[0][1:]])
            wide = wide.reweighted(wide.probabilities * (numbers != used[0][0]))
        return found

    def extended(
        self, parser: Parser, analysis: Analysis, language: str | None, last_resort: bool = False
    ) -> Parser:
        """With the candidates for one sentence, which are numbered after the grammar's own rules.

        With `last_resort`, they include unlikely ones, and so the sentence is sure to have a parse.
        """
        sentence, grammar = Sentence(analysis.tokens, language=language), parser.grammar
        costs = self._phrases(parser, sentence) if len(sentence.tokens) <= MOST_TOKENS else {}
        costs |= dict(self._words(parser, analysis, language))
        if last_resort:
            costs.setdefault(self._last_resort(analysis), LAST_RESORT_BITS)
        else:
            costs = {sides: bits for sides, bits in costs.items() if self._is_plausible(sides)}
        present = {rule[1:3] for rule in grammar.rules}
        new = [
            Rule(number, *sides, 2.0 ** -(RULE_BITS + costs[sides]))
            for number, sides in enumerate(costs, grammar.last_rule_number + 1)
            if sides not in present and self._allowed(sides)
        ]
        return Parser(replace(grammar, rules=(*grammar.rules, *new)), parser.guess, parser.longest)

    def _is_plausible(self, sides: Sides) -> bool:
        """A rule that is added unasked must not be glue, which raw text would then make much of."""
        (left, right), evidence, index = sides, self._evidence, self._grammar.class_index
        if isinstance(right[0], Word):
            return left in evidence.open_classes or not evidence.open_classes
        if self._grammar.start in right or evidence.family[left] in evidence.learned:
            return False
        return any(self._analogy.heads[index[left], index[str(symbol)]] for symbol in right)

    def _phrases(self, parser: Parser, sentence: Sentence) -> dict[Sides, float]:
        """Right sides by analogy, and from the chart, that the sentence has somewhere."""
        index, found = self._grammar.class_index, parser.chart(sentence).log2_inside > -np.inf
        ends, begins = (np.asarray(found.any(axis=side), np.float32) for side in (0, 1))
        follows, present = ends.T @ begins > 0, begins.sum(axis=0) > 0

        def occurs(right: tuple[str, ...]) -> bool:
            return present[index[right[0]]] and all(follows[index[a], index[b]] for a, b in pairwise(right))

        prober = Prober(parser, Corpus([sentence]), self._analogy.usable, self._spanning, Threads(1))
        costs: dict[Sides, float] = {}
        for right in (*filter(occurs, self._rights), *prober.nominees([0], NOMINEES, 0)):
            costs |= self._costs_of(right)
        costs = {sides: costs[sides] for sides in sorted(costs, key=costs.__getitem__)[:CANDIDATES]}
        return costs | {
            sides: min(bits, costs.get(sides, bits)) for sides, bits in self._recursive if occurs(sides[1])
        }

    @cached_property
    def _recursive(self) -> list[tuple[tuple[str, tuple[str, ...]], float]]:
        """Analogy exchanges each class alone, and so misses X → X Y for a Y that adjoins to something else.

        An unused function word may also link a phrase to another.
        """
        analogy, names = self._analogy, self._names
        phrases = [names[at] for at in np.flatnonzero(self._spanning) if names[at] != self._grammar.start]
        adjoining = [
            (left, right) for left, right in analogy.rules if len(right) == 2 and right.count(left) == 1
        ]
        found = [
            ((name, tuple(name if at == left else names[at] for at in right)), 0.0)
            for left, right in adjoining
            if self._spanning[list(right)].all()
            for name in phrases
        ]
        for link in (names[at] for at in np.flatnonzero(analogy.orphans & ~self._spanning)):
            found += [((a, (a, link, b)), UNLIKE_BITS * (a != b)) for a, b in product(phrases, repeat=2)]
        return found

    def _costs_of(self, right: tuple[str, ...]) -> dict[Sides, float]:
        if right not in self._costs:
            lefts, parts = np.flatnonzero(self._spanning), [self._grammar.class_index[name] for name in right]
            bits = self._analogy.bits(lefts, tuple(parts))
            bits += HEADLESS_BITS * ~self._analogy.heads[lefts][:, parts].any(axis=1)
            self._costs[right] = {
                (self._names[left], right): min(cost, LAST_RESORT_BITS)
                for left, cost in zip(lefts.tolist(), bits.tolist(), strict=True)
                if (self._names[left],) != right
            }
        return self._costs[right]

    def _words(
        self, parser: Parser, analysis: Analysis, language: str | None
    ) -> Iterator[tuple[Sides, float]]:
        """A guessed word has every class that it might be given, and would lose them by being listed."""
        evidence, lexicon = self._evidence, parser.compiled.lexicon
        classes = [name for name in self._names if name in evidence.word_classes - evidence.morphs]
        closed = {
            name
            for name in classes
            if name not in evidence.open_classes and lexicon.openness[self._grammar.class_index[name]] < 0.5
        }
        for at, token in enumerate(analysis.tokens):
            word = token if at or token in lexicon.whole.exact else lower_case(language)(token)
            lefts = (left for left, *_ in lexicon.whole.exact.get(word, ()))
            homes = {self._names[left] for left in lefts if left < len(self._names)}
            for name in classes if token not in analysis.guessed else ():
                if bool(roles(word)) == bool(evidence.anatomy.roles(name)):
                    is_function_word = name in closed or bool(homes and homes <= closed)
                    yield (name, (Word(word),)), CLOSED_BITS if is_function_word else OPEN_BITS

    def _last_resort(self, analysis: Analysis) -> Sides:
        """The start class is made of the fragments."""
        classes = self._grammar.class_index
        right: list[Symbol] = []
        for tree in analysis.fragments:
            is_class = tree.label != BARE and tree.label in classes
            right += [tree.label] if is_class else map(Word, leaves(tree))
        return self._grammar.start, tuple(right)


def _rules(derivation: Derivation) -> Iterator[Rule]:
    pending = [derivation]
    while pending:
        node = pending.pop()
        yield from [node.rule] if node.rule else []
        pending += [child for child in node.children[::-1] if isinstance(child, Derivation)]
