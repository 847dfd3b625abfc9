"""Writing NLTK's .pcfg and .cfg: the user's own file, patched, or a new one. NLTK itself loads it."""

import math
import re
from collections import defaultdict
from decimal import Decimal

from lrs.formats.full_forms import with_full_forms
from lrs.formats.line_ends import in_the_manner_of
from lrs.formats.names import Taken, identifier
from lrs.formats.nltk.lines import Line
from lrs.formats.nltk.reader import read_nltk
from lrs.formats.notes import FOOTER, HEADER, Carried, class_note, noted_terminal, rule_note, terminal_note
from lrs.formats.weights import ALL_DIGITS
from lrs.grammar import Grammar, Pattern, Rule, Symbol, Word

_NAME = re.compile(r"(?!.*->)[\w/][\w/^<>-]*")
_HEAD = re.compile(r"\s*\S+\s+->")
_WEIGHT = re.compile(r"\[[0-9.]+\]\s*$")
_UNQUOTABLE = re.compile("""'.*"|".*'|[\n\r\0]""")


def nltk_text(grammar: Grammar, weighted: bool, carried: Carried) -> str:
    """The grammar as a .pcfg file, with one rule to a line, or as a .cfg file, with no weights."""
    source, grammar = grammar.source, with_full_forms(grammar)
    if not source or source.format not in ("pcfg", "cfg"):
        return "\n".join(_Writer(grammar, weighted, {}, set(), []).new_lines(carried)) + "\n"
    draft, lines = read_nltk(source)
    earlier = {draft.name(spelling): spelling for spelling in draft.alternatives}
    undefined = {finding.subject for finding in draft.findings if finding.kind == "undefined"}
    return in_the_manner_of(source, _Writer(grammar, weighted, earlier, undefined, lines).patched_lines())


class _Writer:
    """`earlier` is what the `old` lines call each class, and `undefined` those that they only mention."""

    def __init__(
        self, grammar: Grammar, weighted: bool, earlier: dict[str, str], undefined: set[str], old: list[Line]
    ) -> None:
        self.grammar, self.weighted, self.earlier, self.old = grammar, weighted, earlier, old
        self.spellings: dict[Symbol, str] = {}
        self.notes: dict[tuple[str, str], str] = {}
        """The notes still to be written, by kind and subject."""
        self.unwritten = {
            name: {rule.right: rule for rule in rules} for name, rules in grammar.rules_of.items()
        }
        symbols = dict.fromkeys(symbol for rule in grammar.rules for symbol in rule.right)
        self._name_classes(undefined & symbols.keys() - {grammar.start})
        self._name_terminals([symbol for symbol in symbols if isinstance(symbol, Word | Pattern)])

    def new_lines(self, carried: Carried) -> list[str]:
        """A file with the start class first, as the tools that know no %start expect."""
        comments = carried("#")
        lines = []
        for name in sorted(self.unwritten, key=lambda name: name != self.grammar.start):
            lines += comments[name] + self._rest_of(name)
        return comments[HEADER] + self._completed(lines + comments[FOOTER])

    def patched_lines(self) -> list[str]:
        """The old file, in which new rules follow the last of their class, and a new class its origin."""
        names = {spelling: name for name, spelling in self.earlier.items()}
        last = {names[line.left]: at for at, line in enumerate(self.old) if line.left}
        following = defaultdict(list)
        for entry in sorted(self.grammar.classes, key=lambda entry: entry.name not in last):
            places = [last[name] for name in (entry.name, *entry.origins) if name in last]
            last[entry.name] = places[0] if places else len(self.old) - 1
            following[last[entry.name]].append(entry.name)
        lines: list[str] = []
        for at, line in enumerate(self.old):
            lines += self._rules_on(line, names[line.left]) if line.left else self._other(line)
            lines += [text for name in following[at] for text in self._rest_of(name)]
        return self._completed(lines)

    def _completed(self, lines: list[str]) -> list[str]:
        start = self.spellings[self.grammar.start]
        firsts = [line.split()[0] for line in lines if line.strip()[:1] not in ("", "#")]
        has_start = firsts[:1] == [start] or any(first[0] == "%" for first in firsts)
        return [f"%start {start}"] * (not has_start) + lines + [f"# {note}" for note in self.notes.values()]

    def _name_classes(self, undefined: set[str]) -> None:
        taken = Taken()
        for name in sorted(self.grammar.class_index, key=lambda name: name not in self.earlier):
            wanted = self.earlier.get(name, name)
            if _NAME.fullmatch(wanted) and wanted not in taken:
                self.spellings[name] = taken.claim(wanted)
        for entry in self.grammar.classes:
            if entry.name not in self.spellings:
                self.spellings[entry.name] = taken.claim(identifier(entry.name))
            spelling = self.spellings[entry.name]
            if note := class_note(entry, spelling):
                self.notes["class", spelling] = note
            elif not self.grammar.rules_of[entry.name] and entry.name not in undefined:
                self.notes["class", spelling] = f"@class {spelling} declared"

    def _name_terminals(self, terminals: list[Word | Pattern]) -> None:
        """A terminal that NLTK cannot spell has a word stand in for it."""
        notes = (line.note for line in self.old if line.note and line.note.kind == "terminal")
        earlier = {noted_terminal(note.values): note.subject for note in notes}
        texts: dict[Word | Pattern, str] = {
            each: each.text
            for each in terminals
            if isinstance(each, Word) and not each.any_case and not _UNQUOTABLE.search(each.text)
        }
        taken = Taken(texts.values())
        for terminal in terminals:
            if terminal not in texts:
                texts[terminal] = taken.claim(earlier.get(terminal) or _stand_in(terminal))
                self.notes["terminal", texts[terminal]] = terminal_note(terminal, texts[terminal])
        self.spellings.update(
            (each, f'"{text}"' if "'" in text else f"'{text}'") for each, text in texts.items()
        )

    def _other(self, line: Line) -> list[str]:
        if line.note:
            note = self.notes.pop(line.note[:2], None)
            return [f"# {note}"] if note else []
        start = f"%start {self.spellings[self.grammar.start]}"
        is_outdated = line.text.lstrip().startswith("%") and line.text.split() != start.split()
        return [start if is_outdated else line.text]

    def _rules_on(self, line: Line, left: str) -> list[str]:
        """The line as it was, if that is still right; otherwise what is left of its rules."""
        unwritten = self.unwritten.get(left, {})
        rights = [right for alternative in line.alternatives for right in alternative.expansions]
        rules = [unwritten.pop(right) for right in rights if right in unwritten]
        if (
            len(rules) == len(rights)
            and self._has_its_weights(line, rules)
            and self._is_well_spelled(line, rules)
        ):
            return [line.text]
        return [line.comment] * bool(line.comment) + [text for rule in rules for text in self._rule(rule)]

    def _has_its_weights(self, line: Line, rules: list[Rule]) -> bool:
        weights = [alternative.weight for alternative in line.alternatives]
        if not self.weighted:
            return all(weight is None for weight in weights)
        is_single = len(weights) == 1 and bool(_WEIGHT.search(line.text))
        return is_single and math.isclose(weights[0] or 0.0, rules[0].probability, rel_tol=1e-9)

    def _is_well_spelled(self, line: Line, rules: list[Rule]) -> bool:
        if (
            line.comment
            or not _HEAD.match(line.text)
            or any(rule.superscripts or rule.alias for rule in rules)
        ):
            return False
        return all(
            self.spellings[symbol] == self.earlier[symbol]
            if isinstance(symbol, str)
            else self.spellings[symbol][1:-1] in line.text
            for rule in rules
            for symbol in (rule.left, *rule.right)
        )

    def _rest_of(self, name: str) -> list[str]:
        return [text for rule in self.unwritten[name].values() for text in self._rule(rule)]

    def _rule(self, rule: Rule) -> list[str]:
        parts = [self.spellings[rule.left], "->", *map(self.spellings.__getitem__, rule.right)]
        if self.weighted:  # NLTK reads no exponent.
            parts.append(f"[{Decimal(f'{rule.probability:.{ALL_DIGITS}g}'):f}]")
        note = rule_note(rule, with_alias=True)
        return [f"# {note}", " ".join(parts)] if note else [" ".join(parts)]


def _stand_in(terminal: Word | Pattern) -> str:
    if isinstance(terminal, Pattern):
        return "PATTERN"
    return terminal.text if re.fullmatch(r"[\w'.-]+", terminal.text) else "WORD"
