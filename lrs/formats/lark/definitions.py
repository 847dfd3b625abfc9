"""The definitions of a .lark file, once %import, %extend, %override and %declare have had their effect."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from lrs.errors import LrsError
from lrs.formats.lark.layout import NAME, Statement, read_layout
from lrs.formats.lark.syntax import Series, library_text, parse_alternative
from lrs.formats.notes import Note, read_note
from lrs.limits import MAX_GRAMMAR_NESTING, MAX_IMPORTS
from lrs.text.decoding import read_text

_IMPORT = re.compile(
    rf"(?P<path>\.?{NAME}(?:\.{NAME})*)(?:\((?P<names>{NAME}(?:,{NAME})*)\)|->(?P<alias>{NAME}))?"
)


@dataclass(eq=False)
class Module:
    """One file, and how its names are known to the file that imports it."""

    name: str
    parent: Module | None = None
    prefix: str = ""
    aliases: dict[str, str] = field(default_factory=dict)
    line: int = 0
    """The line of the main file that it is imported through."""
    is_library: bool = False

    def qualified(self, name: str) -> str:
        """What the main file calls one of this file's names. It is as Lark has it."""
        if not self.parent:
            return name
        hidden = f"_{self.prefix}__{name[1:]}" if name[0] == "_" else f"{self.prefix}__{name}"
        return self.parent.qualified(self.aliases.get(name, hidden))

    def lineage(self) -> list[str]:
        """Its name, and those of the files that import it."""
        return [self.name, *(self.parent.lineage() if self.parent else [])]


class Part(NamedTuple):
    """A statement that defines or extends a name."""

    statement: Statement
    module: Module

    @property
    def where(self) -> str:
        """Its file and line."""
        return f"{self.module.name}:{self.statement.line}"

    def series(self) -> list[Series]:
        """Its alternatives as expressions."""
        return [
            parse_alternative(piece, f"{self.module.name}:{row.line}")
            for row in self.statement.rows
            for piece in row.pieces
        ]


@dataclass
class Definition:
    """A rule, a template or a terminal. One that is only declared has no parts."""

    is_terminal: bool
    module: Module
    line: int
    parts: list[Part]
    parameters: tuple[str, ...] = ()
    priority: int = 0


class Import(NamedTuple):
    """What an %import statement asks for."""

    path: tuple[str, ...]
    is_relative: bool
    aliases: dict[str, str]


def import_of(statement: Statement, file: str) -> Import:
    """The request in an %import statement."""
    found = _IMPORT.fullmatch(re.sub(r"[\s\\]", "", "|".join(statement.pieces())))
    path = found["path"].lstrip(".").split(".") if found else []
    if not found or not (found["names"] or path[1:]):
        raise LrsError(
            f"{file}:{statement.line}: expected `%import file.name` or `%import file (name, name)`"
        )
    if found["names"]:
        return Import(
            tuple(path), found["path"][0] == ".", {name: name for name in found["names"].split(",")}
        )
    return Import(tuple(path[:-1]), found["path"][0] == ".", {path[-1]: found["alias"] or path[-1]})


class Definitions(dict[str, Definition]):
    """Every definition, by the name that the main file knows it by."""

    def __init__(self, text: str, name: str) -> None:
        self.main = Module(name)
        self.statements = read_layout(text, name)
        self.notes: dict[str, dict[str, Any]] = {}
        """What structured comments say of classes."""
        self.stand_ins: dict[str, dict[str, Any]] = {}
        """What they say of terminals."""
        self.imports: dict[str, str] = {}
        self.local: set[str] = set()
        """The names that came from the user's other files, even if they were then overridden."""
        self._files_read = 0
        self._load(self.statements, self.main)

    def _load(self, statements: list[Statement], module: Module) -> None:
        self._import_all([each for each in statements if each.kind == "import"], module)
        for statement in statements:
            for row in (*statement.above, *statement.rows):
                if not row.pieces and row.comment:
                    self._keep(read_note(row.comment, f"{module.name}:{row.line}"), module)
            if statement.kind == "declare":
                for name in "|".join(statement.pieces()).replace("\\\n", " ").split():
                    self._declare(name, Part(statement, module))
            elif statement.name:
                self._define(Part(statement, module))

    def _keep(self, note: Note | None, module: Module) -> None:
        if note and note.subject:
            (self.notes if note.kind == "class" else self.stand_ins)[module.qualified(note.subject)] = (
                note.values
            )

    def _declare(self, name: str, part: Part) -> None:
        if not re.fullmatch(NAME, name):
            raise LrsError(f"{part.where}: %declare takes names, and found {name[:40]!r}")
        self._add(name, Definition(True, part.module, part.statement.line, []), part)

    def _add(self, name: str, definition: Definition, part: Part) -> None:
        if earlier := self.get(part.module.qualified(name)):
            where = f"line {earlier.line}" + f" of {earlier.module.name}" * (
                earlier.module is not part.module
            )
            raise LrsError(
                f"{part.where}: {name} is already defined on {where}; %extend adds to a definition"
            )
        self[part.module.qualified(name)] = definition

    def _define(self, part: Part) -> None:
        statement, module = part
        name, parameters = statement.name, statement.parameters
        if len(set(parameters)) < len(parameters) or (parameters and name.isupper()):
            raise LrsError(f"{part.where}: a template has a lower-case name, and distinct parameters")
        definition = Definition(
            name.isupper(), module, statement.line, [part], parameters, statement.priority
        )
        earlier = self.get(module.qualified(name))
        if statement.kind == "define":
            self._add(name, definition, part)
        elif not earlier or (statement.kind == "extend" and not earlier.parts):
            raise LrsError(f"{part.where}: cannot %{statement.kind} {name}, which is not defined above")
        elif statement.kind == "override":
            self[module.qualified(name)] = definition
        elif parameters != earlier.parameters:
            raise LrsError(f"{part.where}: %extend must repeat the parameters of {name}")
        else:
            earlier.parts.append(part)

    def _import_all(self, statements: list[Statement], module: Module) -> None:
        wanted: dict[tuple[str, ...], list[tuple[Import, int]]] = {}
        for statement in statements:
            request = import_of(statement, module.name)
            wanted.setdefault(request.path, []).append((request, statement.line))
        for path, requests in wanted.items():
            first, line = requests[0]
            aliases = {name: alias for request, _ in requests for name, alias in request.aliases.items()}
            imported = Module("", module, "__".join(path), aliases, module.line or line)
            text = self._text(first, imported, module, f"{module.name}:{line}")
            known = len(self)
            self._load(read_layout(text, imported.name), imported)
            if module is self.main and not imported.is_library:
                self.local.update(list(self)[known:])
            for request, line in requests:
                for name in request.aliases:
                    if imported.qualified(name) not in self:
                        raise LrsError(f"{module.name}:{line}: {imported.name} does not define {name}")

    def _text(self, request: Import, imported: Module, importer: Module, where: str) -> str:
        """The text of the file, whose name it records in `imported`."""
        self._files_read += 1
        if self._files_read > MAX_IMPORTS or len(importer.lineage()) > MAX_GRAMMAR_NESTING:
            raise LrsError(f"{where}: at most {MAX_IMPORTS} imports, nested {MAX_GRAMMAR_NESTING} deep")
        file = "/".join(request.path) + ".lark"
        beside = Path(importer.name).parent / file
        is_beside = not importer.is_library and beside.is_file()
        if not (is_beside and request.is_relative) and (text := library_text(file)) is not None:
            imported.name, imported.is_library = file, True
            return text
        if not is_beside:
            raise LrsError(f"{where}: cannot import {beside}: there is no such file")
        if beside.resolve() in [Path(name).resolve() for name in importer.lineage()]:
            raise LrsError(f"{where}: {beside} imports itself")
        imported.name = str(beside)
        text = self.imports[str(beside.relative_to(Path(self.main.name).parent))] = read_text(beside)
        return text
