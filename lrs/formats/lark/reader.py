"""Reading a weighted Lark grammar: EBNF and templates become flat rules with probabilities."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import groupby, repeat
from operator import attrgetter
from typing import Any, NamedTuple

from lrs.errors import LrsError
from lrs.formats.gathering import Alternative, Expansions, Finding, Gathering
from lrs.formats.lark.definitions import Definition, Definitions, Module, Part
from lrs.formats.lark.layout import Row
from lrs.formats.lark.remarks import remarks
from lrs.formats.lark.syntax import (
    Call,
    Choice,
    Expression,
    Literal,
    Regex,
    Repeat,
    Series,
    parse_alternative,
    plain_item,
    token_text,
)
from lrs.formats.lark.terminals import Spelling, atoms, is_compound, is_word, places_kept
from lrs.formats.names import Taken
from lrs.formats.notes import noted_terminal, read_note
from lrs.formats.patterns import check_pattern, matches_only_space
from lrs.grammar import JOIN, Pattern, Source, Symbol, Word, spell_rule, spell_symbol
from lrs.grammar.value import LarkHabits
from lrs.limits import MAX_EXPANDED_SYMBOLS, MAX_EXPANSIONS, MAX_GRAMMAR_NESTING

_NOTHING: Expansions = {(): 1.0}
_UNSEEN = Word("")
"""A child that only Lark's trees have, until the expansions of an alternative are complete."""


class Template(NamedTuple):
    """A template that is passed to another."""

    name: str


Meaning = tuple[Symbol, ...] | Template


class Context(NamedTuple):
    """Where an expression stands."""

    owner: str
    module: Module
    arguments: dict[str, Meaning]
    line: int

    @property
    def where(self) -> str:
        """Its file and line."""
        return f"{self.module.name}:{self.line}"

    @property
    def main_line(self) -> int:
        """Its line in the main file, or that of the %import that brought it."""
        return self.module.line or self.line


class LarkReading:
    """A .lark file's draft, and what the writer needs in order to patch the file."""

    def __init__(self, source: Source) -> None:
        self.definitions = Definitions(source.text, source.name)
        self.draft = Gathering(source, notes=dict(self.definitions.notes), imports=self.definitions.imports)
        self.bare: dict[str, Word | Pattern] = {}
        """The terminals that are no class: fallback patterns and stand-ins."""
        self.entry = False
        """Whether `start` is there only because Lark needs it."""
        self.spaces: dict[str, set[str]] = defaultdict(set)
        """The patterns of the white space that each class spells out, which its rules do not hold."""
        self._spelling = Spelling(self.definitions)
        self._pending: deque[tuple[str, Definition, dict[str, Meaning]]] = deque()
        self._reached: set[str] = set()
        self._taken = Taken([*self.definitions, *map(self.draft.name, self.draft.notes)])
        self._items: dict[str, Symbol] = {}
        self._marked: dict[str, str] = {}
        """The ? and ! before the name of each class."""
        self._glued: list[str] = []
        self._unseen: dict[str, int] = {}
        self._budget = MAX_EXPANDED_SYMBOLS + 4 * len(source.text)
        self._read()

    def _read(self) -> None:
        definitions, draft = self.definitions, self.draft
        self._find_bare_terminals()
        own = [
            name
            for name, definition in definitions.items()
            if (definition.parts[-1].module if definition.parts else definition.module) is definitions.main
            and not (definition.parameters or name in self.bare or self._is_join(name))
        ]
        ignored, patterns = remarks(definitions, self._spelling, draft.findings)
        for name in own:
            self._define(name, definitions[name], {})
        if "start" in definitions and not definitions["start"].parameters:
            self._pending.append(("start", definitions["start"], {}))
        while self._pending:
            self._define(*self._pending.popleft())
        for name in (self._spelling.parts | ignored) - self._reached:
            draft.alternatives.pop(name, None)
        self._choose_start(own)
        collapsing, keeping = (
            frozenset(draft.name(name) for name, marks in self._marked.items() if mark in marks)
            for mark in "?!"
        )
        unseen = tuple(rule for rule, count in self._unseen.items() for _ in range(count))
        draft.habits = LarkHabits(patterns, tuple(self._glued), unseen, collapsing, keeping)

    def _find_bare_terminals(self) -> None:
        for name, definition in self.definitions.items():
            where = f"{definition.module.name}:{definition.line}"
            if name in self.definitions.stand_ins:
                self.bare[name] = noted_terminal(self.definitions.stand_ins[name])
            elif definition.priority < 0 and definition.is_terminal and self._spelling.is_pattern(name):
                self.bare[name] = Pattern(self._spelling.terminal_regex(name, where), definition.priority)
            if isinstance(terminal := self.bare.get(name), Pattern):
                check_pattern(terminal.regex, where)

    def _is_join(self, name: str) -> bool:
        """`_JOIN`, in whichever file, unless it has been given a definition."""
        is_defined = name in self.definitions and self.definitions[name].parts
        return (name == JOIN.value or (name[0] == "_" and name.endswith("__JOIN"))) and not is_defined

    def _choose_start(self, own: list[str]) -> None:
        draft = self.draft
        phrases = {finding.subject for finding in draft.findings if finding.kind == "phrase"}
        classes = [name for name in own if name in draft.alternatives]
        rules = [name for name in classes if not name.isupper() or draft.name(name) in phrases]
        draft.start = "start" if "start" in draft.alternatives else next(iter(rules or classes), None)
        if draft.notes.get("start", {}).get("entry") and "start" in draft.alternatives.keys() - self._reached:
            rights = [right for each in draft.alternatives["start"] for right in each.expansions]
            spellings = {(draft.name(spelling),): spelling for spelling in draft.alternatives}
            if len(rights) == 1 and rights[0] in spellings:
                self.entry, draft.start = True, spellings[rights[0]]
                del draft.alternatives["start"]
        for statement in self.definitions.statements:
            if statement.kind == "start":
                draft.start = "|".join(statement.pieces()).strip()
                if draft.start not in draft.alternatives:
                    raise LrsError(f"{draft.source.name}:{statement.line}: there is no class {draft.start}")

    def _define(self, name: str, definition: Definition, arguments: dict[str, Meaning]) -> None:
        if name in self.draft.alternatives:
            return
        alternatives = self._open(name, definition.module.line or definition.line)
        is_library = definition.is_terminal and definition.module.is_library
        if definition.parts and (marks := re.search(r"[?!]+", definition.parts[0].statement.head)):
            self._marked[name] = marks[0]
        for part in definition.parts:
            if is_library and part.module.is_library:
                choice = Choice(tuple(part.series()))
                regex = self._spelling.regex(choice, part.module, part.where)
                alternatives.append(Alternative({self._pattern(regex, name): 1.0}, None, part.module.line))
            else:
                self._add_alternatives(name, part, arguments, alternatives)

    def _open(self, name: str, line: int) -> list[Alternative]:
        if name[0] == "_":
            self.draft.notes[name] = {"inline": True} | self.draft.notes.get(name, {})
        self.draft.lines[name] = line
        return self.draft.alternatives.setdefault(name, [])

    def _add_alternatives(
        self, name: str, part: Part, arguments: dict[str, Meaning], alternatives: list[Alternative]
    ) -> None:
        statement, module = part
        is_terminal = statement.name.isupper()
        note: dict[str, Any] = {}
        for is_plain, group in groupby([*statement.above, *statement.rows], attrgetter("is_plain")):
            rows = list(group)
            if is_plain and module is self.definitions.main and not arguments and not note:
                rights = [piece.split() for row in rows for piece in row.pieces]
                if not is_terminal or set(map(len, rights)) == {1}:
                    alternatives += self._plain_alternatives(rows, rights)
                    continue
            for row in rows:
                if not row.pieces:
                    found = read_note(row.comment, f"{module.name}:{row.line}")
                    note = found.values if found and found.kind == "rule" else note
                context = Context(name, module, arguments, row.line)
                for count, piece in enumerate(row.pieces, 1):
                    expansions, alias = self._alternative(piece, context, part)
                    weight = row.weight if count == len(row.pieces) else None
                    alternatives.append(
                        Alternative(expansions, weight, context.main_line, **{"alias": alias, **note})
                    )
                    note = {}

    def _plain_alternatives(self, rows: list[Row], rights: list[list[str]]) -> Iterator[Alternative]:
        """What `_alternative` would make of them, with each distinct item looked up once."""
        lines, _, _, _, weights, _ = zip(*rows, strict=True)
        if len(rights) > len(rows):
            lines = tuple(row.line for row in rows for _ in row.pieces)
            weights = tuple(each for row in rows for each in (*[None] * (len(row.pieces) - 1), row.weight))
        known = self._items
        for right, line in zip(rights, lines, strict=True):
            for item in right:
                if item in known:
                    continue
                if item[0] == '"' and item.isascii():
                    known[item] = Word(item[1 : item.rindex('"')], item[-1] == "i")
                else:
                    [known[item]] = self._symbols(
                        plain_item(item), Context("", self.definitions.main, {}, line)
                    )
        expansions = [{tuple(map(known.__getitem__, right)): 1.0} for right in rights]
        return map(
            tuple.__new__, repeat(Alternative), zip(expansions, weights, lines, repeat(()), repeat(None))
        )

    def _alternative(self, piece: str, context: Context, part: Part) -> tuple[Expansions, str | None]:
        series = parse_alternative(piece, context.where)
        alias = series.alias and context.module.qualified(series.alias)
        if part.statement.name.isupper() and series.items and is_compound(series):
            module, spelling = context.module, self._spelling
            is_pattern = spelling.is_spelling(series, module)
            if is_pattern or spelling.is_glued(series, module, piece):
                words = None if is_pattern else spelling.words(series, module)
                has_words = any(isinstance(atom, Literal) and is_word(atom.text) for atom in atoms(series))
                if has_words and not spelling.is_meant(series, module, piece):
                    self._remark(
                        "spelled",
                        context,
                        "is read as the spelling of one word; in lower case it is a phrase",
                    )
                forms: Sequence[str | Regex] = words or [Regex(spelling.regex(series, module, context.where))]
                options = [
                    {self._symbols(Literal(form, False) if isinstance(form, str) else form, context): 1.0}
                    for form in forms
                ]
                return self._mixture(options, [1 / len(options)] * len(options), context), alias
            self._remark(
                "phrase", context, "is read as a phrase, where Lark would join its parts into one word"
            )
            self._glued += spelling.as_lark_reads(series, module, context.where)
        return self._seen(context.owner, self._expand(series, context)), alias

    def _seen(self, owner: str, expansions: Expansions) -> Expansions:
        seen: Expansions = {}
        for right, share in expansions.items():
            if count := right.count(_UNSEEN):
                right = tuple(symbol for symbol in right if symbol is not _UNSEEN)
                self._unseen[spell_rule(self.draft.name(owner), right)] = min(count, 2)
            seen[right] = seen.get(right, 0.0) + share
        return seen

    def _remark(self, kind: str, context: Context, message: str) -> None:
        name, findings = self.draft.name(context.owner), self.draft.findings
        if not findings or findings[-1][1:3] != (kind, name):
            findings.append(Finding(context.main_line, kind, name, f"{name} {message}"))

    def _expand(self, expression: Expression, context: Context) -> Expansions:
        keeps_literals = "!" in self._marked.get(context.owner, "")
        match expression:
            case Series(items):
                expansions = _NOTHING
                for item in items:
                    expansions = self._product(expansions, self._expand(item, context), context)
                return expansions
            case Choice(options):
                weights = [option.weight for option in options]
                shares = self.draft.shares(weights, self.draft.name(context.owner), context.main_line)
                return self._mixture([self._expand(option, context) for option in options], shares, context)
            case Repeat(item, least, None):
                repeated: Expansions = {(self._helper(item, context),): 1.0}
                return repeated if least else self._mixture([repeated, _NOTHING], [0.5, 0.5], context)
            case Repeat(item, _, _, keeps_place=True):
                absent: Expansions = {(_UNSEEN,) * min(places_kept(item, keeps_literals), 2): 1.0}
                return self._mixture([self._expand(item, context), absent], [0.5, 0.5], context)
            case Repeat(item, least, int(most)):
                once, powers = self._expand(item, context), [_NOTHING]
                for _ in range(most):
                    powers.append(self._product(powers[-1], once, context))
                lengths = most - least + 1
                return self._mixture(powers[least:][::-1], [1 / lengths] * lengths, context)
        is_child = keeps_literals or isinstance(expression, Regex)
        return {self._symbols(expression, context) or (_UNSEEN,) * is_child: 1.0}

    def _product(self, before: Expansions, after: Expansions, context: Context) -> Expansions:
        size = sum(map(len, before)) * len(after) + sum(map(len, after)) * len(before)
        self._spend(len(before) * len(after), size + 4, context)
        product: Expansions = {}
        for first, share in before.items():
            for second, part in after.items():
                right = first + second
                product[right] = product.get(right, 0.0) + share * part
        return product

    def _mixture(self, options: list[Expansions], shares: list[float], context: Context) -> Expansions:
        self._spend(sum(map(len, options)), 0, context)
        mixture: Expansions = {}
        for option, share in zip(options, shares, strict=True):
            for right, part in option.items():
                mixture[right] = mixture.get(right, 0.0) + share * part
        return mixture

    def _spend(self, rules: int, symbols: int, context: Context) -> None:
        self._budget -= symbols
        if rules > MAX_EXPANSIONS:
            raise LrsError(
                f"{context.where}: an alternative expands to at most {MAX_EXPANSIONS:,} rules; "
                "move some of its options into a rule of their own"
            )
        if self._budget < 0:
            raise LrsError(
                f"{context.where}: repeats and templates expand to at most {MAX_EXPANDED_SYMBOLS:,} symbols"
            )

    def _helper(self, item: Expression, context: Context) -> str:
        """A class for `item+`, which after each item tosses a fair coin for another."""
        once = self._expand(item, context)
        first = next((atom for atom in atoms(item) if isinstance(atom, str)), "")
        stem = "_" + "_".join(re.findall("[a-z0-9]+", f"{context.owner} {first} plus".lower()))
        name = self._taken.claim(stem)
        self._spend(0, len(name), context)
        self._marked[name] = self._marked.get(context.owner, "").replace("?", "")
        again = self._product({(self.draft.name(name),): 1.0}, once, context)
        self._open(name, context.main_line).extend(
            Alternative(self._seen(name, each), None, context.main_line) for each in (once, again)
        )
        return self.draft.name(name)

    def _symbols(self, expression: Expression, context: Context) -> tuple[Symbol, ...]:
        meaning = self._meaning(expression, context)
        if isinstance(meaning, Template):
            raise LrsError(f"{context.where}: the template {meaning.name} needs its arguments")
        return meaning

    def _meaning(self, expression: Expression, context: Context) -> Meaning:
        match expression:
            case Literal(text, any_case):
                if token_text(text) != text:
                    self.spaces[context.owner].update(filter(str.isspace, text))
                text = token_text(text)
                return (Word(text, any_case),) if text else ()
            case Regex(source):
                check_pattern(source, context.where)
                return self._pattern(source, context.owner)
            case Call():
                return (self._instance(expression, context),)
        assert isinstance(expression, str)
        if expression in context.arguments:
            return context.arguments[expression]
        name = context.module.qualified(expression)
        if name in self.bare:
            return (self.bare[name],)
        if self._is_join(name):
            return (JOIN,)
        definition = self.definitions.get(name)
        if definition and definition.parameters:
            return Template(name)
        if name not in self._reached:
            self._reached.add(name)
            if definition:
                self._pending.append((name, definition, {}))
            else:
                self.draft.undefined(name, context.main_line)
        return (self.draft.name(name),)

    def _pattern(self, regex: str, owner: str) -> tuple[Symbol, ...]:
        """White space is never a token, so a pattern of it matches nothing."""
        if not matches_only_space(regex):
            return (Pattern(regex),)
        self.spaces[owner].add(regex)
        return ()

    def _instance(self, call: Call, context: Context) -> str:
        """The class for a template with these arguments. Trees call it by the template's name."""
        known = context.module.qualified(call.template)
        if call.template not in context.arguments and known not in self.definitions:
            raise LrsError(f"{context.where}: the template {call.template} is never defined")
        template = self._meaning(call.template, context)
        if not isinstance(template, Template):
            raise LrsError(f"{context.where}: {call.template} is not a template")
        definition = self.definitions[template.name]
        if len(call.arguments) != len(definition.parameters):
            raise LrsError(f"{context.where}: {call.template} takes {len(definition.parameters)} arguments")
        arguments = [self._meaning(argument, context) for argument in call.arguments]
        spelled = (
            each.name if isinstance(each, Template) else "".join(map(spell_symbol, each))
            for each in arguments
        )
        name = f"{template.name}{{{','.join(spelled)}}}"
        if name not in self._reached:
            self._spend(0, 100 + len(name), context)
            if name.count("{") > MAX_GRAMMAR_NESTING:
                raise LrsError(f"{context.where}: templates nest at most {MAX_GRAMMAR_NESTING} deep")
            self._reached.add(name)
            self.draft.notes[name] = {"label": template.name}
            self._pending.append((name, definition, dict(zip(definition.parameters, arguments, strict=True))))
        return name
