"""A user's .lark file, patched to hold a changed grammar."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import partial

from lrs.formats.lark.blocks import (
    IGNORE_SPACE,
    INDENT,
    Item,
    Remark,
    block,
    class_lines,
    entry_lines,
    ignore_lines,
    note_lines,
    weights_of,
)
from lrs.formats.lark.definitions import import_of
from lrs.formats.lark.layout import Row, Statement, comments_in, names_in
from lrs.formats.lark.plan import Plan
from lrs.formats.lark.rewriting import Rewriting
from lrs.formats.lark.spelling import Spellings, spell_space
from lrs.formats.notes import read_note
from lrs.formats.weights import DIGITS, comment_weight
from lrs.grammar import JOIN, Class, Symbol


class Patch:
    """Carries out a plan, statement by statement."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.grammar = plan, plan.grammar
        self.definitions = plan.reading.definitions
        self.statements = self.definitions.statements
        self.names = {spelling: name for name, spelling in plan.earlier.items()}
        known: dict[Symbol, str] = {
            terminal: name for name, terminal in plan.reading.bare.items() if name not in plan.stale
        }
        if JOIN.value in self.definitions.keys() - plan.local:
            known[JOIN] = JOIN.value
        taken = {*self.definitions, *plan.spellings.values()}
        self.symbols = Spellings(known | dict(plan.spellings.items()), taken)
        if JOIN not in known and any(JOIN in rule.right for rule in self.grammar.rules):
            self.symbols.right_side((JOIN,))  # Which declares it, even if only kept lines use it.
        self.keeps_entry = (
            plan.reading.entry and plan.old.start == self.grammar.start and "start" not in plan.stale
        )
        self.renoted = {
            spelling
            for spelling, name in self.names.items()
            if name in plan.redescribed or spelling in plan.stale or spelling in plan.local
        }
        """The spellings whose notes are written anew."""
        self.defined: set[str] = set()
        """The spellings that have a definition so far."""
        self.rewritten: dict[int, tuple[list[Item | Remark], list[str | None]]] = {}
        """By a statement's line: its new entries, and the weights of its class."""
        self.dropped_ignore = False

    def lines(self) -> list[str]:
        """The new file."""
        for name in self.plan.kept:
            if name not in self.plan.implicit:
                self._rewrite(name)
        self._import()
        bodies = [self._statement(statement) for statement in self.statements]
        newcomers = self._newcomers()
        lines: list[str] = []
        for index, (statement, body) in enumerate(zip(self.statements, bodies, strict=True)):
            is_verbatim = bool(body) and statement.line not in self.rewritten
            above = [row.text for row in statement.above if self._stays(row, is_verbatim)]
            if lines and not lines[-1].strip() and above and not above[0].strip():
                del above[0]  # What stood between the two blank lines is gone.
            lines += above + body
            for entry in newcomers[index]:
                lines += [""] * bool(lines and lines[-1].strip() and (body or statement.kind == "end"))
                lines += [*class_lines(entry, self.grammar.rules_of[entry.name], self.symbols), ""]
        if any(newcomers[index] for index in range(len(bodies))[-2:]) and not lines[-1]:
            lines.pop()
        opening = [] if self.keeps_entry else entry_lines(self.plan.spellings[self.grammar.start])
        appendix = [*opening, *self.symbols.definitions]
        if self.dropped_ignore:
            appendix += ignore_lines(self.plan.old.habits)
        elif IGNORE_SPACE not in (own := {line.strip() for line in lines}):
            appendix += [line for space in self._lost_spaces() if (line := f"%ignore {space}") not in own]
        return [*lines, "", *appendix] if appendix else lines

    def _lost_spaces(self) -> list[str]:
        """Rules hold no white space, so a class that is spelled out lacks any that the user wrote."""
        intact = self.plan.intact - {origin for entry in self.grammar.classes for origin in entry.origins}
        spaces = self.plan.reading.spaces
        lost = (spaces[owner] for owner in spaces if self.names.get(owner) not in intact)
        return [spell_space(space) for space in sorted(set[str]().union(*lost))]

    def _stays(self, row: Row, with_its_rules: bool) -> bool:
        """Whether a comment line stays. Our own notes go when what they describe is written anew."""
        note = read_note(row.comment, "")
        if not note or note.kind == "rule":
            return not note or with_its_rules
        if note.subject == "start" and self.plan.reading.entry:
            return self.keeps_entry
        is_adopted = note.subject not in self.names and note.subject in self.plan.spellings.values()
        return not (is_adopted or note.subject in self.renoted or note.subject in self.plan.stale)

    def _rewrite(self, name: str) -> None:
        plan, written = self.plan, self.plan.written[name]
        is_whole = len(written) == len(plan.reading.draft.alternatives[plan.earlier[name]])
        is_as_it_was = (
            is_whole and all(plan.kept[name]) and name not in plan.changed and not self._is_stale(name)
        )
        if written and self.grammar.rules_of[name] and not is_as_it_was:
            bodies = Rewriting(plan, name, self.symbols).bodies(partial(self._stays, with_its_rules=False))
            weights = weights_of([entry for entries in bodies.values() for entry in entries], DIGITS)
            self.rewritten.update((line, (entries, weights)) for line, entries in bodies.items())

    def _is_stale(self, name: str) -> bool:
        return self.plan.earlier[name] in self.plan.stale

    def _import(self) -> None:
        """Lark's own grammars stay imported, but for the classes that are now spelled out."""
        for alias in self.plan.imported - self.plan.local - self.plan.stale:
            name = self.names.get(alias)
            is_overridden = not self.definitions[alias].module.is_library
            if name is None or name in self.plan.implicit or (is_overridden and self.grammar.rules_of[name]):
                self.defined.add(alias)

    def _statement(self, statement: Statement) -> list[str]:
        verbatim = [row.text for row in statement.rows]
        if statement.kind == "import":
            request = import_of(statement, "")
            names = [name for name, alias in request.aliases.items() if alias in self.defined]
            shorter = f"%import {'.'.join(request.path)} ({', '.join(names)})"
            return self._listing(statement, len(request.aliases), names, shorter)
        if statement.kind == "declare":
            declared = names_in("|".join(statement.pieces()))
            names = [name for name in declared if self._stays_declared(name)]
            notes = [line for name in names for line in self._renewed_note(name)]
            self.defined.update(names)
            return notes + self._listing(statement, len(declared), names, f"%declare {' '.join(names)}")
        if statement.kind == "ignore" and self._mentions_stale(statement):
            self.dropped_ignore = True
        elif statement.kind in ("ignore", "end"):
            return verbatim
        elif statement.name and (lines := self._definition(statement)):
            return lines
        return _comments(statement)

    def _listing(self, statement: Statement, before: int, names: list[str], shorter: str) -> list[str]:
        if len(names) == before:
            return [row.text for row in statement.rows]
        return _comments(statement) + [shorter] * bool(names)

    def _stays_declared(self, spelling: str) -> bool:
        name = self.names.get(spelling)
        return spelling not in self.plan.stale and not (name and self.grammar.rules_of[name])

    def _mentions_stale(self, statement: Statement) -> bool:
        return any(self.plan.stale.intersection(names_in(piece)) for piece in statement.pieces())

    def _renewed_note(self, spelling: str) -> list[str]:
        if spelling not in self.renoted:
            return []
        name = self.names[spelling]
        return note_lines(self.grammar.classes[self.grammar.class_index[name]], self.plan.spellings[name])

    def _definition(self, statement: Statement) -> list[str]:
        """The statement's new lines, or none if it goes."""
        plan, name = self.plan, self.names.get(statement.name)
        if name is None:
            stays = self.keeps_entry if statement.name == "start" else statement.name not in plan.stale
            return [row.text for row in statement.rows] if stays else []
        if not self.grammar.rules_of.get(name):
            return []
        spelling, head = plan.spellings[name], statement.head
        is_live = any(part.statement is statement for part in self.definitions[statement.name].parts)
        if not is_live and (
            self._is_stale(name) or name in plan.distrusted or self._mentions_stale(statement)
        ):
            return []
        if self._is_stale(name):
            head = f"%extend {spelling}:" if spelling in self.defined else f"{spelling}:"
        elif spelling not in self.defined:
            head = re.sub(r"%\w+[ \t]+", "", head)
        lines = [
            head + statement.rows[0].text[len(statement.head) :],
            *(row.text for row in statement.rows[1:]),
        ]
        if statement.line in self.rewritten:
            entries, weights = self.rewritten[statement.line]
            if not any(isinstance(entry, Item) for entry in entries):
                return []
            indents = (row.text[: row.text.index("|")] for row in statement.rows[1:] if row.pieces)
            lines = block(head, entries, weights, next(indents, INDENT))
        note = self._renewed_note(statement.name)
        self.defined.add(spelling)
        return (note if "%extend" not in head else []) + lines

    def _newcomers(self) -> dict[int, list[Class]]:
        """The classes that have no statement yet, by the statement that each should follow."""
        plan, grammar = self.plan, self.grammar
        starts = [statement.line for statement in self.statements[:-1]]
        places = {
            self.names[statement.name]: index
            for index, statement in enumerate(self.statements)
            if statement.name in self.names
        }
        users = {symbol: rule.left for rule in reversed(grammar.rules) for symbol in rule.right}
        found = defaultdict(list)
        for entry in grammar.classes:
            if entry.name in plan.implicit or plan.spellings[entry.name] in self.defined:
                continue
            lines = [rule.line for rule in grammar.rules_of[entry.name] if rule.line]
            choices = [
                *(places.get(name) for name in (entry.name, *entry.origins)),
                max(bisect_right(starts, lines[0]) - 1, 0) if lines else None,
                places.get(users.get(entry.name, "")),
                len(starts),
            ]
            places[entry.name] = next(index for index in choices if index is not None)
            found[places[entry.name]].append(entry)
        return found


def _comments(statement: Statement) -> list[str]:
    """The user's comments from a statement that goes."""
    comments = [text for row in statement.rows for text in [*comments_in("|".join(row.pieces)), row.comment]]
    return [text for text in comments if text and comment_weight(text) is None and not read_note(text, "")]
