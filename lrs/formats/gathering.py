"""What a reader gathers from a grammar file, and the grammar that it comes to."""

from dataclasses import dataclass, field
from itertools import chain, count, repeat
from typing import Any, NamedTuple

from lrs.errors import LrsError
from lrs.formats.notes import noted_class
from lrs.formats.weights import ROUNDING, probabilities
from lrs.grammar import Class, Grammar, Rule, Source, Symbol
from lrs.grammar.value import LarkHabits

Expansions = dict[tuple[Symbol, ...], float]
"""The flat right sides that an expression stands for, with shares that sum to 1."""


class Alternative(NamedTuple):
    """One alternative of a class, as its file gives it."""

    expansions: Expansions
    weight: float | None
    line: int
    superscripts: tuple[int, ...] = ()
    alias: str | None = None


class Finding(NamedTuple):
    """Something that the author of a grammar should know."""

    line: int
    kind: str
    subject: str
    """The class that it is about, if any."""
    message: str


_NOTICES = {
    "rescaled": "the weights were rescaled to sum to 1 in",
    "undefined": "an undefined class matches nothing:",
    "never applies": "some rules never apply, as `sls check` explains; those of",
    "phrase": "read as phrases of separate words, where Lark would spell one word:",
    "spelled": "read as the spelling of one word, not as a phrase:",
    "bad weight": "not read as a weight:",
    "shared line": "a weight counts only for the last alternative on its line, in",
}


@dataclass
class Gathering:
    """Classes under the names that the file spells them with. `renamed` gives them their own."""

    source: Source
    start: str | None = None
    alternatives: dict[str, list[Alternative]] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    """Where each class is defined, or else first mentioned."""
    notes: dict[str, dict[str, Any]] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    imports: dict[str, str] = field(default_factory=dict)
    """The text of each of the user's files that was imported, by its path from the grammar's folder."""
    habits: LarkHabits | None = None

    def name(self, spelling: str) -> str:
        """The name of the class that is so spelled."""
        return self.notes[spelling].get("name", spelling) if spelling in self.notes else spelling

    def undefined(self, spelling: str, line: int) -> None:
        """Record a class that is mentioned and has no definition."""
        self.alternatives[spelling] = []
        self.lines[spelling] = line
        name = self.name(spelling)
        self.findings.append(Finding(line, "undefined", name, f"{name} is used but never defined"))

    def grammar(self) -> Grammar:
        """The grammar. Right sides already hold classes by their own names."""
        if not self.alternatives or self.start is None:
            raise LrsError(f"{self.source.name}: the grammar has no rules")
        classes: dict[str, Class] = {}
        rules: list[Rule] = []
        for spelling, alternatives in self.alternatives.items():
            entry = Class(len(classes) + 1, spelling)
            if spelling in self.notes:
                entry = noted_class(entry, self.notes[spelling])
            if entry.name in classes or not entry.name:
                raise LrsError(f"{self._where(spelling)}: {spelling} needs a name of its own")
            classes[entry.name] = entry
            self._add_rules(spelling, alternatives, rules)
        start, entries = self.name(self.start), tuple(classes.values())
        return Grammar(
            start, entries, tuple(rules), len(rules), len(entries), self.source, self._notices(), self.habits
        )

    def _where(self, spelling: str) -> str:
        return f"{self.source.name}:{self.lines[spelling]}"

    def shares(self, weights: list[float | None], name: str, line: int) -> list[float]:
        """The probabilities of some alternatives of a class."""
        shares, total = probabilities(weights, f"{self.source.name}:{line}")
        if abs(total - 1) > ROUNDING:
            message = f"the weights of {name} sum to {total:.6g}, and were rescaled to 1"
            self.findings.append(Finding(line, "rescaled", name, message))
        return shares

    def _add_rules(self, spelling: str, alternatives: list[Alternative], rules: list[Rule]) -> None:
        left = self.name(spelling)
        shares = self.shares([each.weight for each in alternatives], left, self.lines[spelling])
        expansions, _, lines, superscripts, aliases = (
            zip(*alternatives, strict=True) if alternatives else [()] * 5
        )
        rights = list(chain.from_iterable(expansions))
        if len(alternatives) == len(rights) == len(set(rights)) and not any(superscripts):  # The usual case.
            columns = (
                count(len(rules) + 1),
                repeat(left),
                rights,
                shares,
                shares,
                lines,
                superscripts,
                aliases,
            )
            rules += map(tuple.__new__, repeat(Rule), zip(*columns, strict=False))
        else:
            self._add_up(left, alternatives, shares, rules)

    def _add_up(
        self, left: str, alternatives: list[Alternative], shares: list[float], rules: list[Rule]
    ) -> None:
        positions: dict[tuple[Symbol, ...], int] = {}
        for (expansions, _, line, superscripts, alias), share in zip(alternatives, shares, strict=True):
            for right, part in expansions.items():
                probability = share * part
                at = positions.setdefault(right, len(rules))
                if at < len(rules):
                    probability += rules[at].probability
                    rules[at] = rules[at]._replace(probability=probability, given=probability)
                    continue
                if superscripts and len(superscripts) != sum(isinstance(each, str) for each in right):
                    raise LrsError(
                        f"{self.source.name}:{line}: the rule needs one superscript for each class"
                    )
                rules.append(Rule(at + 1, left, right, probability, probability, line, superscripts, alias))

    def _notices(self) -> tuple[str, ...]:
        notices = []
        for kind, opening in _NOTICES.items():
            if found := [finding for finding in self.findings if finding.kind == kind]:
                more = f" and {len(found) - 5:,} more" if len(found) > 5 else ""
                names = ", ".join(finding.subject for finding in found[:5])
                notices.append(f"{self.source.name}:{found[0].line}: {opening} {names}{more}")
        return tuple(notices)
