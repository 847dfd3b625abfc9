"""Whether an upper-case definition spells one word, as `INT: DIGIT+` does, or is a phrase, as `NP: DET N` is.

Lark glues the parts of every terminal together. That is kept only on a sign that letters are meant.
"""

import math
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from lrs.errors import LrsError
from lrs.formats.lark.definitions import Definitions, Module
from lrs.formats.lark.syntax import Call, Choice, Expression, Literal, Regex, Repeat, Series
from lrs.formats.patterns import check_pattern, matches_only_space
from lrs.limits import MAX_GRAMMAR_NESTING, MAX_PATTERN_CHARACTERS

_ONE_CHARACTER = re.compile(r"\[\^?\]?(?:\\.|[^\]\\])*\]|\\[pP]\{\w+\}|\\?.")
_STRING = re.compile(r'"(?:\\.|[^"\\])*"i?')
_TOUCHING = re.compile(r'(?:""|[\w)\]])[?*+]?(?:""|[(\[])|(?:""|[)\]])[?*+]?\w')
_MORPH_NAME = re.compile(r"(?:^|_)(?:STEM|ROOT|(?:PRE|SUF|AF|IN)FIX|ENDING|MORPH|SYLLABLE|VOWEL|CONSONANT)")
_AFFIXES = frozenset(["s", "es", "ed", "d", "ing", "ly", "est", "un", "re"])
_MOST_WORDS = 1000


class Shape(NamedTuple):
    """What a terminal looks like to one that is built from it."""

    has_words: bool
    """It lists words, or is a phrase, or cannot be a regular expression."""
    is_character: bool
    """It is a set of characters, such as `"0".."9"`."""


_WORDS = Shape(has_words=True, is_character=False)


def atoms(expression: Expression) -> Iterator[str | Literal | Regex | Call]:
    """The names, terminals and template calls in an expression."""
    if isinstance(expression, Series | Choice):
        for item in expression.items if isinstance(expression, Series) else expression.options:
            yield from atoms(item)
    elif isinstance(expression, Repeat):
        yield from atoms(expression.item)
    else:
        yield expression


def is_compound(expression: Expression) -> bool:
    """Whether it puts one thing after another."""
    if isinstance(expression, Series):
        return len(expression.items) != 1 or is_compound(expression.items[0])
    if isinstance(expression, Choice):
        return any(map(is_compound, expression.options))
    return isinstance(expression, Repeat)


class Spelling:
    """Tells spellings from phrases, and turns spellings into regular expressions."""

    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.parts: set[str] = set()
        """The terminals that others have been spelled from."""
        self._shapes: dict[str, Shape] = {}
        self._regexes: dict[str, str] = {}

    def is_spelling(self, series: Series, module: Module, depth: int = 0) -> bool:
        """Whether a compound alternative of a terminal spells one word."""
        found = list(atoms(series))
        shapes = [self._shape(module.qualified(atom), depth + 1) for atom in found if isinstance(atom, str)]
        if any(shape.has_words for shape in shapes) or any(isinstance(atom, Call) for atom in found):
            return False
        literals = [atom.text for atom in found if isinstance(atom, Literal)]
        return (
            any(isinstance(atom, Regex) or (isinstance(atom, str) and atom[0] == "_") for atom in found)
            or any(shape.is_character for shape in shapes)
            or bool(shapes and literals and not any(map(is_word, literals)))
        )

    def is_glued(self, series: Series, module: Module, piece: str) -> bool:
        """Whether one with words is no phrase either: it is all literals, or is meant to be glued."""
        is_literal = all(isinstance(atom, Literal) for atom in atoms(series))
        return (is_literal or self.is_meant(series, module, piece)) and bool(self._trial(series, module))

    def is_meant(self, series: Series, module: Module, piece: str) -> bool:
        """It spells out its spaces, its parts touch in the file, or one of them is an affix."""
        return bool(_TOUCHING.search(_STRING.sub('""', piece))) or any(
            (atom.text != atom.text.strip() or atom.text in _AFFIXES)
            if isinstance(atom, Literal)
            else bool(_MORPH_NAME.search(atom)) or matches_only_space(self._trial(atom, module) or "x")
            for atom in atoms(series)
            if isinstance(atom, str | Literal)
        )

    def as_lark_reads(self, series: Series, module: Module, where: str) -> list[str]:
        """The regular expression of a phrase. One of names alone has none: `DET N` never matches `thedog`."""
        found = set(atoms(series))
        is_of_names = len(found) > 1 and all(isinstance(atom, str) for atom in found)
        return [] if is_of_names or not (regex := self._trial(series, module)) else [regex]

    def _trial(self, expression: Expression, module: Module) -> str | None:
        """Its regular expression, if it has one. The terminals that it names do not become parts by this."""
        parts, regexes = set(self.parts), dict(self._regexes)
        try:
            check_pattern(regex := self.regex(expression, module, ""), "")
        except LrsError:
            return None
        finally:
            self.parts, self._regexes = parts, regexes
        return regex

    def words(self, expression: Expression, module: Module) -> list[str] | None:
        """All that a spelling matches, if those are a few words in fixed letters."""
        match expression:
            case Literal(text, False):
                return [text]
            case Series(items):
                return _products([self.words(item, module) for item in items])
            case Choice(options):
                return _united([self.words(option, module) for option in options])
            case Repeat(item, least, int(most)) if most < _MOST_WORDS:
                once = self.words(item, module)
                return _united([_products([once] * count) for count in range(most, least - 1, -1)])
            case str() if self._shape(name := module.qualified(expression), 0).has_words:
                self.parts.add(name)
                return _united([self.words(series, own) for series, own in self._series(name)])
        return None

    def is_pattern(self, name: str) -> bool:
        """Whether the whole terminal is a pattern, with no list of words or phrase in it."""
        return not self._shape(name, 0).has_words

    def _series(self, name: str) -> list[tuple[Series, Module]]:
        return [(series, part.module) for part in self.definitions[name].parts for series in part.series()]

    def _shape(self, name: str, depth: int) -> Shape:
        definition = self.definitions.get(name)
        if (
            not definition
            or not definition.is_terminal
            or not definition.parts
            or depth > MAX_GRAMMAR_NESTING
        ):
            return _WORDS
        if name in self.definitions.stand_ins or name in self.definitions.notes:
            return _WORDS
        if name not in self._shapes:
            self._shapes[name] = _WORDS  # What it is, if it turns out to be recursive.
            shapes = [self._series_shape(series, module, depth) for series, module in self._series(name)]
            has_words = any(shape.has_words for shape in shapes)
            self._shapes[name] = Shape(has_words, all(shape.is_character for shape in shapes))
        return self._shapes[name]

    def _series_shape(self, series: Series, module: Module, depth: int) -> Shape:
        if is_compound(series):
            return Shape(not (module.is_library or self.is_spelling(series, module, depth)), False)
        shapes = [self._atom_shape(atom, module, depth) for atom in atoms(series)]
        has_words = not module.is_library and any(shape.has_words for shape in shapes)
        return Shape(has_words, all(shape.is_character for shape in shapes))

    def _atom_shape(self, atom: str | Literal | Regex | Call, module: Module, depth: int) -> Shape:
        if isinstance(atom, str):
            return self._shape(module.qualified(atom), depth + 1)
        if isinstance(atom, Literal):
            return Shape(any(map(str.isalpha, atom.text)), len(atom.text) == 1 and atom.text.isdigit())
        return (
            Shape(False, bool(_ONE_CHARACTER.fullmatch(atom.source))) if isinstance(atom, Regex) else _WORDS
        )

    def terminal_regex(self, name: str, where: str, depth: int = 0) -> str:
        """The regular expression of a whole terminal."""
        if name not in self._regexes:
            definition = self.definitions.get(name)
            if not definition or not definition.parts or not definition.is_terminal:
                raise LrsError(f"{where}: {name} is not a terminal that a pattern can be spelled from")
            if depth > MAX_GRAMMAR_NESTING:
                raise LrsError(
                    f"{where}: terminals are spelled from others at most {MAX_GRAMMAR_NESTING} deep"
                )
            options = [self.regex(series, module, where, depth) for series, module in self._series(name)]
            self._regexes[name] = _bounded("|".join(options), where)
        return self._regexes[name]

    def regex(self, expression: Expression, module: Module, where: str, depth: int = 0) -> str:
        """The regular expression of a spelling."""
        match expression:
            case Literal(text, any_case):
                return f"(?i:{re.escape(text)})" if any_case else re.escape(text)
            case Regex(source):
                return source
            case Series(items):
                parts = [self.regex(item, module, where, depth) for item in items]
                grouped = (f"(?:{part})" if "|" in part and len(parts) > 1 else part for part in parts)
                return _bounded("".join(grouped), where)
            case Choice(options):
                return _bounded(
                    "|".join(self.regex(each, module, where, depth + 1) for each in options), where
                )
            case Repeat(item, least, most):
                inner = self.regex(item, module, where, depth + 1)
                marks = {(0, 1): "?", (0, None): "*", (1, None): "+"}
                mark = marks.get((least, most), f"{{{least},{most}}}")
                return (inner if _ONE_CHARACTER.fullmatch(inner) else f"(?:{inner})") + mark
            case Call():
                raise LrsError(f"{where}: a pattern cannot be spelled from a template")
        self.parts.add(module.qualified(expression))
        return self.terminal_regex(module.qualified(expression), where, depth + 1)


def _products(parts: list[list[str] | None]) -> list[str] | None:
    if None in parts or math.prod(len(part or ()) for part in parts) > _MOST_WORDS:
        return None
    return ["".join(texts) for texts in product(*filter(None, parts))]


def _united(parts: list[list[str] | None]) -> list[str] | None:
    words = list(dict.fromkeys(word for part in parts for word in part or ()))
    return None if None in parts or len(words) > _MOST_WORDS else words


def places_kept(expression: Expression, keeps_literals: bool) -> int:
    """How many times Lark puts None among a node's children when this, in square brackets, is absent."""
    match expression:
        case Series(items):
            return sum(places_kept(item, keeps_literals) for item in items)
        case Choice(options):
            return max(places_kept(option, keeps_literals) for option in options)
        case Repeat(item, _, most):
            return places_kept(item, keeps_literals) * (most or 0)
        case Literal():
            return keeps_literals
        case str():
            return expression[0] != "_" or (keeps_literals and expression.isupper())
    return 1


def is_word(text: str) -> bool:
    """Whether a literal could be a word in a phrase."""
    return len(text) > 1 and text.isalpha()


def _bounded(regex: str, where: str) -> str:
    if len(regex) > MAX_PATTERN_CHARACTERS:
        raise LrsError(f"{where}: a pattern comes to at most {MAX_PATTERN_CHARACTERS:,} characters")
    return regex
