"""Which parts of a .lark file still say what a changed grammar needs them to."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lrs.formats.gathering import Alternative
from lrs.formats.lark.definitions import import_of
from lrs.formats.lark.layout import Row, Statement, names_in
from lrs.formats.lark.reader import LarkReading
from lrs.formats.lark.spelling import class_spellings, is_spellable
from lrs.grammar import Grammar, Pattern, Rule, Symbol, Word

_UNCHANGED = 1e-9


class Written(NamedTuple):
    """An alternative as the file has it."""

    statement: Statement
    row: Row
    piece: str
    alternative: Alternative


def differing_classes(one: Grammar, other: Grammar, tolerance: float = _UNCHANGED) -> set[str]:
    """The classes that only one grammar has, or whose rules are not the same in both."""
    different = one.class_index.keys() ^ other.class_index.keys()
    for name in one.class_index.keys() - different:
        theirs = {rule.right: rule for rule in other.rules_of[name]}
        if len(theirs) != len(one.rules_of[name]) or not all(
            (twin := theirs.get(rule.right))
            and (rule.superscripts, rule.alias) == (twin.superscripts, twin.alias)
            and math.isclose(rule.probability, twin.probability, rel_tol=tolerance, abs_tol=1e-300)
            for rule in one.rules_of[name]
        ):
            different.add(name)
    return different


def differing_entries(one: Grammar, other: Grammar) -> set[str]:
    """The classes that only one grammar has, or whose labels, origins and so on are not the same in both."""
    return {entry[0] for entry in {each[1:] for each in one.classes} ^ {each[1:] for each in other.classes}}


class Plan:
    """Decides what is kept as the user wrote it. Nothing of the classes in `distrusted` is.

    A class is *implicit* while the file only implies it: the helper of a repeat, an instance of a template,
    or an import from Lark's library. A name is *stale* once it no longer means what it did.
    """

    def __init__(self, grammar: Grammar, reading: LarkReading, old: Grammar, distrusted: set[str]) -> None:
        self.grammar, self.reading, self.old = grammar, reading, old
        definitions, draft = reading.definitions, reading.draft
        self.earlier = {draft.name(spelling): spelling for spelling in draft.alternatives}
        self.changed = differing_classes(grammar, old)
        self.redescribed = differing_entries(grammar, old)
        self.distrusted = distrusted
        self.written = {name: list(self._written(spelling)) for name, spelling in self.earlier.items()}
        self.imported = {
            alias
            for statement in definitions.statements
            if statement.kind == "import"
            for alias in import_of(statement, draft.source.name).aliases.values()
        }
        self.local = definitions.local
        """Every name that the user's own imported files define. The result must do without those files."""
        nameable = {
            name for name, each in definitions.items() if each.module is definitions.main
        } | self.imported
        reserved = definitions.keys() - self.local - (nameable & draft.alternatives.keys())
        phrases = {finding.subject for finding in draft.findings if finding.kind == "phrase"}
        phrases |= {rule.left for rule in old.rules if not rule.right} - self.changed
        self.spellings = class_spellings(
            grammar, self.earlier, reserved, phrases, distrusted | self._widened()
        )
        self.unnamed = {name for name, spelling in self.earlier.items() if spelling not in nameable}
        """The old classes that no rule of the file can mention."""
        self.implicit = {
            name
            for name in self.earlier.keys() - self.changed - self.redescribed - distrusted
            if self.earlier[name] not in self.local
            and (self.earlier[name] not in definitions or definitions[self.earlier[name]].module.is_library)
        }
        self.stale: set[str] = set()
        self.kept: dict[str, list[bool]] = {}
        """For each class, whether each of its written alternatives stays."""
        self._settle()

    @property
    def intact(self) -> set[str]:
        """The classes that lose none of what the user wrote."""
        return self.implicit | {name for name, kept in self.kept.items() if kept and all(kept)}

    @property
    def empty_terminals(self) -> set[str]:
        """Those of white space that are to be spelled out. In upper case, Lark would refuse them."""
        empty = {rule.left for rule in self.grammar.rules if not rule.right}
        return {name for name in empty - self.intact if self.spellings[name].isupper()}

    def _widened(self) -> set[str]:
        """The terminals that must become rules, to match all that they did: Lark tries one match of each."""
        old = self.old.rules_of
        return {
            name
            for name in self.changed & old.keys() & self.grammar.rules_of.keys()
            if self.earlier[name].isupper()
            and any(
                len(right) == 1 and not isinstance(right[0], Word)
                for right in {rule.right for rule in self.grammar.rules_of[name]}
                - {rule.right for rule in old[name]}
            )
        }

    def _written(self, spelling: str) -> Iterator[Written]:
        definitions = self.reading.definitions
        parts = definitions[spelling].parts if spelling in definitions else []
        places = [
            (part.statement, row, piece)
            for part in parts
            if part.module is definitions.main
            for row in part.statement.rows
            for piece in row.pieces
        ]
        alternatives = self.reading.draft.alternatives[spelling]
        for place, alternative in zip(places, alternatives[len(alternatives) - len(places) :], strict=True):
            yield Written(*place, alternative)

    def _settle(self) -> None:
        """Spelling out one class can call for spelling out those that it mentions, and that mention it."""
        while True:
            self.stale = self._stale_names()
            lost = self.unnamed - self.implicit
            self.kept = {name: self._keepable(name, lost) for name in self.earlier if name in self.spellings}
            implicit = self._still_implicit(lost)
            if implicit == self.implicit:
                return
            self.implicit = implicit

    def _stale_names(self) -> set[str]:
        definitions, classes = self.reading.definitions, self.reading.draft.alternatives
        stale = {spelling for name, spelling in self.earlier.items() if self.spellings.get(name) != spelling}
        stale |= {
            name for name in definitions.keys() - classes.keys() if name.isupper()
        } & self.spellings.keys()
        stale |= (self.local | self.distrusted) & definitions.keys() - classes.keys() - {"_JOIN"}
        stale |= {
            name
            for name, terminal in self.reading.bare.items()
            if not is_spellable(terminal) and name not in definitions.stand_ins
        }
        mentions = {
            statement.name: set[str]()
            for statement in definitions.statements
            if statement.name not in classes
        }
        for statement in definitions.statements:
            if statement.name and statement.name in mentions:
                mentions[statement.name].update(*map(names_in, statement.pieces()))
        while more := [name for name, names in mentions.items() if name not in stale and names & stale]:
            stale.update(more)
        return stale

    def _keepable(self, name: str, lost: set[str]) -> list[bool]:
        rules = {rule.right: rule for rule in self.grammar.rules_of[name]}
        written = self.written[name]
        is_intact = name not in self.changed and self.spellings[name] == self.earlier[name]
        sources = Counter(right for each in written for right in each.alternative.expansions)
        takes_alias = self.spellings[name][0].islower()

        def is_keepable(piece: str, alternative: Alternative) -> bool:
            if name in self.distrusted or (self.stale and self.stale.intersection(names_in(piece))):
                return False
            if (alternative.alias and "->" in piece and not takes_alias) or self._is_respelling(
                name, alternative
            ):
                return False
            if any(self._is_barred(symbol, lost) for right in alternative.expansions for symbol in right):
                return False
            return is_intact or _still_holds(alternative, rules, sources)

        kept = [is_keepable(each.piece, each.alternative) for each in written]
        if is_intact and not all(kept):
            # Its weights will be restated, so equal alternatives must become one.
            return [
                keep and _still_holds(each.alternative, rules, sources)
                for keep, each in zip(kept, written, strict=True)
            ]
        return kept

    def _is_respelling(self, name: str, alternative: Alternative) -> bool:
        """Whether the alternative may spell a word, which it would cease to do in lower case."""
        is_lowered = self.earlier[name].isupper() and not self.spellings[name].isupper()
        return is_lowered and any(
            isinstance(each, Pattern) for right in alternative.expansions for each in right
        )

    def _is_barred(self, symbol: Symbol, lost: set[str]) -> bool:
        if isinstance(symbol, Pattern):
            return not is_spellable(symbol) and symbol not in self.reading.bare.values()
        return symbol in lost

    def _still_implicit(self, lost: set[str]) -> set[str]:
        reached: set[Symbol] = set()
        mentioned: set[Symbol] = {self.grammar.start}
        for name, rules in self.grammar.rules_of.items():
            if name not in self.implicit:
                covered = self.covered(name)
                for rule in rules:
                    (reached if rule.right in covered else mentioned).update(rule.right)
        pending = list(self.implicit & (reached | (mentioned - self.unnamed)))
        implicit = set()
        while pending:
            name = pending.pop()
            symbols = {symbol for rule in self.grammar.rules_of[name] for symbol in rule.right}
            is_sound = all(self.kept[name]) and not any(self._is_barred(symbol, lost) for symbol in symbols)
            if name in self.unnamed:
                is_sound = is_sound and name not in mentioned
            else:
                is_sound = is_sound and self.earlier[name] not in self.stale
            if is_sound and name not in implicit:
                implicit.add(name)
                pending += self.implicit & symbols
        return implicit

    def covered(self, name: str) -> set[tuple[Symbol, ...]]:
        """The right sides that the class's kept alternatives stand for."""
        pairs = zip(self.written[name], self.kept[name], strict=True) if name in self.kept else ()
        return {right for each, keep in pairs if keep for right in each.alternative.expansions}


def _still_holds(
    alternative: Alternative, rules: dict[tuple[Symbol, ...], Rule], sources: Counter[tuple[Symbol, ...]]
) -> bool:
    """Whether one weight on the alternative can give each of its expansions its probability."""
    if not all(right in rules and sources[right] == 1 for right in alternative.expansions):
        return False
    total = math.fsum(rules[right].probability for right in alternative.expansions)
    return all(
        (rules[right].superscripts, rules[right].alias) == (alternative.superscripts, alternative.alias)
        and math.isclose(rules[right].probability, total * share, rel_tol=_UNCHANGED)
        for right, share in alternative.expansions.items()
    )
