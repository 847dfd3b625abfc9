"""Writing NLTK's .pcfg and .cfg: the user's own file, patched, or a new one. NLTK itself loads it."""

import math
import re
from collections import defaultdict
from decimal import Decimal

from lrs.formats.draft import in_the_manner_of
from lrs.formats.full_forms import with_full_forms
from lrs.formats.names import Taken, identifier
from lrs.formats.nltk_reader import Line, read_nltk
from lrs.formats.notes import class_note, noted_terminal, rule_note, terminal_note
from lrs.formats.weights import ALL_DIGITS
from lrs.grammar import Grammar, Pattern, Rule, Symbol, Word

_NAME = re.compile(r"[\w/][\w/^<>-]*")
_WEIGHT = re.compile(r"\[[0-9.]+\]\s*$")


def nltk_text(grammar: Grammar, weighted: bool) -> str:
    """The grammar as a .pcfg file, with one rule to a line, or as a .cfg file, with no weights."""
    source = grammar.source
    writer = _Writer(with_full_forms(grammar), weighted)
    if source and source.format != "lark":
        draft, lines = read_nltk(source)
        earlier = {draft.name(spelling): spelling for spelling in draft.alternatives}
        undefined = {finding.subject for finding in draft.findings if finding.kind == "undefined"}
        return in_the_manner_of(source, writer.lines(lines, earlier, undefined))
    return "\n".join(writer.lines([], {}, set())) + "\n"


class _Writer:
    def __init__(self, grammar: Grammar, weighted: bool) -> None:
        self.grammar, self.weighted = grammar, weighted
        self.spellings: dict[Symbol, str] = {}
        self.notes: dict[tuple[str, str], str] = {}
        """The notes still to be written, by kind and subject."""
        self.unwritten = {
            name: {rule.right: rule for rule in rules} for name, rules in grammar.rules_of.items()
        }

    def lines(self, old: list[Line], earlier: dict[str, str], undefined: set[str]) -> list[str]:
        """The new file. New rules follow the last of their class, and a new class follows its origin."""
        grammar = self.grammar
        self._name_classes(earlier, undefined)
        self._name_terminals(
            {
                noted_terminal(line.note.values): line.note.subject
                for line in old
                if line.note and line.note.kind == "terminal"
            }
        )
        names = {spelling: name for name, spelling in earlier.items()}
        last = {names[line.left]: at for at, line in enumerate(old) if line.left}
        following = defaultdict(list)
        for entry in sorted(grammar.classes, key=lambda entry: entry.name != grammar.start):
            places = [last[name] for name in (entry.name, *entry.origins) if name in last]
            last[entry.name] = places[0] if places else len(old)
            following[last[entry.name]].append(entry.name)
        lines: list[str] = []
        start, has_start = self.spellings[grammar.start], False
        for at, line in enumerate([*old, None]):
            if line and line.left:
                lines += self._rules_on(line, names[line.left], earlier)
            elif line and line.note:
                note = self.notes.pop(line.note[:2], None)
                lines += [f"# {note}"] if note else []
            elif line and line.text.lstrip().startswith("%"):
                lines.append(line.text if line.text.split()[1:] == [start] else f"%start {start}")
                has_start = True
            elif line:
                lines.append(line.text)
            for name in sorted(following[at], key=lambda name: name not in earlier):
                lines += [text for rule in self.unwritten[name].values() for text in self._rule(rule)]
        first = next((line.split()[0] for line in lines if line.strip()[:1] not in "#%"), None)
        opening = [] if has_start or first == start else [f"%start {start}"]
        return opening + lines + [f"# {note}" for note in self.notes.values()]

    def _name_classes(self, earlier: dict[str, str], undefined: set[str]) -> None:
        grammar = self.grammar
        taken = Taken()
        for name in sorted(grammar.class_index, key=lambda name: name not in earlier):
            wanted = earlier.get(name, name)
            if _NAME.fullmatch(wanted) and wanted not in taken and "->" not in wanted:
                self.spellings[name] = taken.claim(wanted)
        mentioned = {symbol for rule in grammar.rules for symbol in rule.right} if undefined else set()
        for entry in grammar.classes:
            if entry.name not in self.spellings:
                self.spellings[entry.name] = taken.claim(identifier(entry.name))
            spelling = self.spellings[entry.name]
            is_evident = grammar.rules_of[entry.name] or (
                entry.name in undefined & mentioned and entry.name != grammar.start
            )
            if note := class_note(entry, spelling) or (not is_evident and f"@class {spelling} declared"):
                self.notes["class", spelling] = note

    def _name_terminals(self, earlier: dict[Word | Pattern, str]) -> None:
        symbols = dict.fromkeys(symbol for rule in self.grammar.rules for symbol in rule.right)
        terminals = [symbol for symbol in symbols if isinstance(symbol, Word | Pattern)]
        plain = {
            terminal: terminal.text
            for terminal in terminals
            if isinstance(terminal, Word) and _is_plain(terminal)
        }
        taken = Taken(plain.values())
        for terminal in terminals:
            if isinstance(terminal, Word) and terminal in plain:
                text = terminal.text
            else:
                is_simple = isinstance(terminal, Word) and re.fullmatch(r"[\w'.-]+", terminal.text)
                wanted = terminal[0] if is_simple else "WORD" if isinstance(terminal, Word) else "PATTERN"
                text = taken.claim(earlier.get(terminal, wanted))
                self.notes["terminal", text] = terminal_note(terminal, text)
            self.spellings[terminal] = f'"{text}"' if "'" in text else f"'{text}'"

    def _rules_on(self, line: Line, left: str, earlier: dict[str, str]) -> list[str]:
        """The line as it was, if that is still right; otherwise what is left of its rules."""
        unwritten = self.unwritten.get(left, {})
        rights = [right for alternative in line.alternatives for right in alternative.expansions]
        rules = [unwritten.pop(right) for right in rights if right in unwritten]
        symbols = {left, *(symbol for rule in rules for symbol in rule.right)}
        if (
            len(rules) == len(rights)
            and not line.comment
            and all(
                self.spellings[each] == earlier[each]
                if isinstance(each, str)
                else self.spellings[each][1:-1] in line.text
                for each in symbols
            )
            and re.match(r"\s*\S+\s+->", line.text)
            and not any(rule.superscripts or rule.alias for rule in rules)
            and self._has_its_weights(line, rules)
        ):
            return [line.text]
        return [line.comment] * bool(line.comment) + [text for rule in rules for text in self._rule(rule)]

    def _has_its_weights(self, line: Line, rules: list[Rule]) -> bool:
        weights = [alternative.weight for alternative in line.alternatives]
        if not self.weighted:
            return all(weight is None for weight in weights)
        is_single = len(weights) == 1 and bool(_WEIGHT.search(line.text))
        return is_single and math.isclose(weights[0] or 0.0, rules[0].probability, rel_tol=1e-9)

    def _rule(self, rule: Rule) -> list[str]:
        parts = [self.spellings[rule.left], "->", *map(self.spellings.__getitem__, rule.right)]
        if self.weighted:  # NLTK reads no exponent.
            parts.append(f"[{Decimal(f'{rule.probability:.{ALL_DIGITS}g}'):f}]")
        note = rule_note(rule, with_alias=True)
        return [f"# {note}", " ".join(parts)] if note else [" ".join(parts)]


def _is_plain(word: Word) -> bool:
    return (
        not word.any_case
        and not ("'" in word.text and '"' in word.text)
        and not re.search("[\n\r\0]", word.text)
    )
