"""Classes and terminals as stock Lark can load them."""

import re
from collections.abc import Collection, Mapping

from lrs.formats.lark.layout import NAME
from lrs.formats.lark.syntax import suits_lark, token_text
from lrs.formats.names import Taken, identifier
from lrs.formats.notes import terminal_note
from lrs.formats.patterns import matches_only_space
from lrs.grammar import JOIN, Class, Grammar, Pattern, Symbol, Word

_NAME = re.compile(NAME)
_IN_STRING = re.compile(r'[\\"\x00-\x1f\x7f-\x9f]')
_IN_REGEX = re.compile(r"\\[\\/]|\\(?=[Uuxnftr\"\x00-\x1f])|(?<=\\)\"|[/\x00-\x1f\x7f-\x9f]")


def class_spellings(
    grammar: Grammar,
    earlier: Mapping[str, str],
    reserved: set[str],
    phrases: Collection[str],
    lower: Collection[str],
) -> dict[str, str]:
    """What the file calls each class: what it called it before, or its own name, wherever Lark allows.

    Lark takes upper case for a terminal, which can be declared with no rules but cannot be recursive, empty
    or built from rules. The classes in `phrases` may stay upper-case with several symbols to a rule, and
    those in `lower` may not stay so at all.
    """
    wanted = {entry.name: earlier.get(entry.name, entry.name) for entry in grammar.classes}
    upper = {name for name, spelling in wanted.items() if spelling.isupper() and name not in lower}
    terminals = _terminals(grammar, upper, phrases)
    taken = Taken([*reserved, JOIN.value, "start"])
    spellings = {}
    for name in sorted(wanted, key=lambda name: name not in earlier):
        spelling, has_rules = wanted[name], bool(grammar.rules_of[name])
        fits = (name in terminals or not has_rules) if spelling.isupper() else has_rules
        is_free = name == grammar.start if spelling == "start" else spelling not in taken
        if fits and is_free and _NAME.fullmatch(spelling) and not spelling.endswith(JOIN.value):
            spellings[name] = spelling
            taken.add(spelling)
    for entry in grammar.classes:
        if entry.name not in spellings:
            spellings[entry.name] = taken.claim(_new_spelling(entry, grammar, entry.name in terminals))
    return spellings


def _new_spelling(entry: Class, grammar: Grammar, is_terminal: bool) -> str:
    spelling = "_" * entry.inline + identifier(entry.name)
    return spelling.upper() if is_terminal or not grammar.rules_of[entry.name] else spelling.lower()


def _terminals(grammar: Grammar, candidates: set[str], phrases: Collection[str]) -> set[str]:
    """The candidates that Lark can compile to regular expressions."""
    needs = {
        name: {symbol for rule in rules for symbol in rule.right if not isinstance(symbol, Word | Pattern)}
        for name in candidates
        if (rules := grammar.rules_of[name])
        and all(len(rule.right) == 1 or name in phrases for rule in rules)
    }
    found: set[str] = set()
    while ready := [name for name, parts in needs.items() if name not in found and parts <= found]:
        found.update(ready)
    return found


class Spellings(dict[Symbol, str]):
    """How each symbol is written. A terminal that cannot stand in a rule gets a definition of its own."""

    def __init__(self, known: Mapping[Symbol, str], taken: set[str]) -> None:
        super().__init__(known)
        self.taken = Taken(taken)
        self.definitions: list[str] = []

    def __missing__(self, symbol: Symbol) -> str:
        if not isinstance(symbol, Word | Pattern):
            spelling = JOIN.value
            self.definitions.append(f"%declare {spelling}")
        elif not is_spellable(symbol):
            spelling = self.taken.claim("STAND_IN")
            self.definitions += [f"// {terminal_note(symbol, spelling)}", rf"{spelling}: /\S+/"]
        elif isinstance(symbol, Word):
            spelling = f'"{_IN_STRING.sub(_escaped_in_string, symbol.text)}"' + "i" * symbol.any_case
        else:
            spelling = f"/{_IN_REGEX.sub(_escaped_in_regex, symbol.regex)}/"
            if symbol.priority < 0:
                regex, spelling = spelling, self.taken.claim("FALLBACK")
                self.definitions.append(f"{spelling}.{symbol.priority}: {regex}")
        self[symbol] = spelling
        return spelling

    def right_side(self, right: tuple[Symbol, ...]) -> str:
        """A rule's right side."""
        return " ".join(map(self.__getitem__, right))


def is_spellable(terminal: Word | Pattern) -> bool:
    """Whether Lark loads the terminal's plain spelling, and it reads back the same."""
    return (
        token_text(terminal.text) == terminal.text
        if isinstance(terminal, Word)
        else suits_lark(terminal.regex) and not matches_only_space(terminal.regex)
    )


def spell_space(regex: str) -> str:
    """A pattern of white space, for `%ignore`."""
    return '" "' if regex == " " else f"/{_IN_REGEX.sub(_escaped_in_regex, regex)}/"


def _escaped_in_string(found: re.Match[str]) -> str:
    return "\\" + found[0] if found[0] in '\\"' else f"\\x{ord(found[0]):02x}"


def _escaped_in_regex(found: re.Match[str]) -> str:
    """Lark evaluates these escapes before the regular expression sees them."""
    if len(found[0]) == 2:
        return found[0]
    return {"\n": r"\n", "\t": r"\t"}.get(found[0], f"\\x{ord(found[0]):02x}")
