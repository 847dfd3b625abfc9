"""Translation: analysis in one language, transfer by interlingual names, and synthesis in another."""

from collections.abc import Hashable, Iterator, Sequence
from enum import Enum
from functools import lru_cache, partial
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from lrs.analysis.parser import Parser
from lrs.errors import LrsError
from lrs.grammar import JOIN, Pattern, Word
from lrs.grammar.patterns import matches
from lrs.synthesis.search import COST_OF_A_BIT, Choice, Found, Goal, cheapest_first, cost_of
from lrs.synthesis.sentences import joined
from lrs.text.corpus import as_sentence
from lrs.text.sentence import Input
from lrs.transfer.groups import SILENT, Group, Open
from lrs.transfer.interlingua import Phrase, Sense, interpreted
from lrs.transfer.language import ANY_PHRASE, ANY_WORD, Language
from lrs.transfer.orthography import capitalized, is_capitalized
from lrs.trees.tree import leaves

METHODS = ("rule", "word")
_PARSES = 16
"""The source parses that are transferred, or twice the translations asked for if that is more."""
_FAULT = 1 << 80
"""Dearer than any improbability. A word out of its place costs one, and a word left untransferred two."""


class Translation(NamedTuple):
    """One rendering of a sentence."""

    text: str
    """An untransferred word stands in [brackets], and a stretch done piece by piece in {braces}."""
    log2_prob: float
    """Of the source derivation times that of the target derivation."""
    untransferred: tuple[str, ...]
    complete: bool
    """Nothing is marked."""
    names: tuple[str, ...]
    """The interlingual names that it went through, in the target's order."""


class _Untransferred(NamedTuple):
    word: str


class _Brace(Enum):
    OPEN = "{"
    CLOSE = "}"


class Translator:
    """Translates from one language to another, rule for rule or word for word."""

    def __init__(self, source: Language, target: Language) -> None:
        self.source, self.target = source, target
        self._word_choices = lru_cache(maxsize=1 << 14)(self._choices_for_word)

    def translate(self, sentence: Input, best: int = 1, method: str = "rule") -> list[Translation]:
        """The most probable translations, best first. Only those with the fewest faults are given."""
        if method not in METHODS:
            raise LrsError(f"the method must be rule or word, not {method}")
        tokens = self.source.orthography.read(as_sentence(sentence).tokens)
        for roots, lenient in self._attempts(tokens, max(_PARSES, 2 * best), method) if tokens else ():
            outputs = cheapest_first(Goal(None), partial(self._choices, roots, lenient))
            if translations := list(islice(self._distinct(outputs, is_capitalized(tokens)), best)):
                return translations
        return []

    def _attempts(
        self, tokens: Sequence[str], parses: int, method: str
    ) -> Iterator[tuple[list[Choice], bool]]:
        """What to translate, and whether rules may be broken up. They are tried until one succeeds."""
        if method == "word":
            yield [Choice(0, self._word_for_word(tokens))], False
        elif roots := self._analyses(self.source.parser, tokens, self.target.grammar.start, parses):
            yield roots, False
            yield roots[:2], True
        else:
            pieces = [
                leaves(fragment) for fragment in self.source.parser.parse(tokens, totals=False).fragments
            ]
            parts = [Goal(piece) for piece in pieces] if pieces else self._word_for_word(tokens)
            yield [Choice(0, (_Brace.OPEN, *parts, _Brace.CLOSE))], True

    def _analyses(self, parser: Parser, tokens: Sequence[str], label: str, most: int) -> list[Choice]:
        return [
            Choice(
                round(-log2_prob * COST_OF_A_BIT), (Goal(_Task(interpreted(derivation, self.source), label)),)
            )
            for derivation, log2_prob in islice(parser.derivations(tokens), most)
        ]

    def _choices(self, roots: list[Choice], lenient: bool, goal: Goal) -> list[Choice]:
        """A goal is a phrase to be said in a class, a word, a fragment's tokens, or None for the whole."""
        if isinstance(goal.key, _Task):
            return self._choices_for_phrase(*goal.key, lenient)
        if isinstance(goal.key, str):
            return self._word_choices(goal.key)
        if goal.key is None:
            return roots
        by_word = Choice(0 if len(goal.key) == 1 else _FAULT * len(goal.key), self._word_for_word(goal.key))
        if len(goal.key) == 1:
            return [by_word]
        return [*self._analyses(self.source.phrase_parser, goal.key, ANY_PHRASE, 2), by_word]

    def _choices_for_word(self, word: str) -> list[Choice]:
        is_sign = not any(map(str.isalnum, word))
        kept = Choice(_FAULT, (word,)) if is_sign else Choice(2 * _FAULT, (_Untransferred(word),))
        return [*self._analyses(self.source.word_parser, word.split(), ANY_WORD, _PARSES), kept]

    def _choices_for_phrase(self, phrase: Phrase, label: str, lenient: bool) -> list[Choice]:
        by_name = self.target.by_name
        senses = [sense for sense in phrase.senses if sense.name in by_name]
        if phrase.is_word and not senses:
            return (
                [] if label == ANY_WORD else [Choice(2 * _FAULT, (_Untransferred(" ".join(phrase.words)),))]
            )
        uses = [(sense, group) for sense in senses for group in by_name[sense.name].get(label, ())]
        ways = (way for sense in senses for way in self.target.silent_ways[sense.name].get(label, ()))
        uses += [(Sense(SILENT, (phrase,), ()), way) for way in {id(way): way for way in ways}.values()]
        choices = [
            Choice(cost_of(group.probability), parts, sense.name)
            for sense, group in uses
            if (parts := _substituted(group, sense)) is not None
        ]
        if lenient and label != ANY_WORD:
            choices.append(Choice(_FAULT * (len(phrase.words) + 1), self._piece_by_piece(phrase)))
        return choices

    def _piece_by_piece(self, phrase: Phrase) -> tuple[Hashable, ...]:
        """The parts of a rule that cannot be transferred, each on its own and in the source's order."""
        parts: list[Hashable] = []
        has_morphs = phrase.rule is None or phrase.is_word or JOIN in phrase.rule.right
        for child in phrase.words if has_morphs else phrase.children:
            if isinstance(child, str):
                parts.append(Goal(child))
            elif child.words:
                parts.append(Goal(_Task(child, ANY_PHRASE)))
        return (_Brace.OPEN, *parts, _Brace.CLOSE) if parts else ()

    def _word_for_word(self, tokens: Sequence[str]) -> tuple[Goal, ...]:
        lowered = tuple(token.lower() for token in tokens)
        goals, at = [], 0
        while at < len(tokens):
            length = max(
                (len(run) for run in self.source.runs if lowered[at : at + len(run)] == run), default=1
            )
            goals.append(Goal(" ".join(tokens[at : at + length])))
            at += length
        return tuple(goals)

    def _distinct(self, outputs: Iterator[Found], capital: bool) -> Iterator[Translation]:
        first = next(outputs, None)
        if first is None:
            return
        texts = set()
        as_good = takewhile(lambda found: found.cost // _FAULT == first.cost // _FAULT, outputs)
        for found in chain([first], as_good):
            text = self.target.orthography.write(" ".join(joined(_written(found.output))).split())
            if (text := capitalized(text) if capital else text) not in texts:
                texts.add(text)
                yield Translation(
                    text,
                    -(found.cost % _FAULT) / COST_OF_A_BIT,
                    tuple(part.word for part in found.output if isinstance(part, _Untransferred)),
                    not any(isinstance(part, _Untransferred | _Brace) for part in found.output),
                    tuple(name for name in found.notes if name not in (None, SILENT)),
                )


class _Task(NamedTuple):
    phrase: Phrase
    label: str


def _substituted(group: Group, sense: Sense) -> tuple[Hashable, ...] | None:
    """The group with the sense's arguments at its open places, unless the two do not fit."""
    parts: list[Hashable] = []
    matched, places = list(reversed(sense.matched)), 0
    for part in group.frontier():
        if isinstance(part, Open):
            if part.superscript > len(sense.arguments):
                return None
            parts.append(Goal(_Task(sense.arguments[part.superscript - 1], part.label)))
            places += 1
        elif isinstance(part, Pattern):
            if not (matched and matches(part.regex, matched[-1])):
                return None
            parts.append(matched.pop())
        else:
            parts.append(part.text if isinstance(part, Word) else part)
    return tuple(parts) if places == len(sense.arguments) and not matched else None


def _written(output: Sequence[Any]) -> Iterator[Any]:
    """Only the outermost braces are shown."""
    depth = 0
    for part in output:
        if isinstance(part, _Brace):
            depth -= part is _Brace.CLOSE
            if depth == 0:
                yield part.value
            depth += part is _Brace.OPEN
        else:
            yield f"[{part.word}]" if isinstance(part, _Untransferred) else part
