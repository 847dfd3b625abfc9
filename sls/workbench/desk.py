"""What the server holds between requests: compiled grammars and a job. All else is in files and the store."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from typing import Any

from sqlalchemy import text as statement

from ims.store import Store
from interfaces.ims_lrs import load_grammar
from lrs.analysis.parser import Parser
from lrs.errors import LrsError
from lrs.formats import format_of, grammar_to_text
from lrs.formats.files import read_draft, starting_at
from lrs.formats.line_ends import plain_text
from lrs.grammar import Grammar
from lrs.native.bulk import in_bulk
from lrs.refined.parser import RefinedParser
from sls.bench.parse import parser_for
from sls.errors import SlsError
from sls.runs.edits import Standing, keep_edit, standing
from sls.workbench.jobs import Job, Work
from sls.workbench.project import Project

Record = dict[str, Any]
PAGE = 50
"""The rows of a list that are sent at once."""


class Draft:
    """The grammar that a text spells, saved or not."""

    def __init__(self, project: Project, text: str) -> None:
        self._search, self.source = project.settings.parse, project.source(text)
        with in_bulk():
            self.reading = read_draft(self.source)
            self.grammar = starting_at(self.reading.grammar(), project.start)

    def check_whole(self) -> None:
        """Refuse what the commands would not read."""
        for line, kind, _, message in self.reading.findings:
            if kind == "undefined" and self.source.format == "lark":
                raise LrsError(f"{self.source.name}:{line}: {message}")

    @cached_property
    def parser(self) -> Parser | RefinedParser:
        """The one that `sls parse` would take."""
        search = self._search
        return parser_for(
            self.grammar, search.guess, search.longest, search.beam, search.exact, search.posteriors
        )

    @cached_property
    def exact_parser(self) -> Parser:
        """The one that has every parse."""
        parser = self.parser
        return (
            parser
            if isinstance(parser, Parser)
            else Parser(self.grammar, self._search.guess, self._search.longest)
        )


class Desk:
    """Requests come on many threads. Those that write take turns."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.job: Job | None = None
        self.turn = threading.RLock()
        self._compiling = threading.Lock()
        self._drafts = lru_cache(4)(lambda text, imports: Draft(project, text))

    def draft(self, text: str | None = None) -> Draft:
        """By default, that of the file. It is read again if a file that it imports has changed."""
        text = self.project.grammar.text() if text is None else text
        with self._compiling:
            folder = self.project.grammar.path.parent
            imports = tuple(
                (folder / name).stat().st_mtime_ns for name in self._drafts(text, ()).reading.imports
            )
            return self._drafts(text, imports)

    def rows(self, query: str, **values: Any) -> list[Record]:
        """Those of a query on the store's views. A store that is not there yet has none."""
        with self.project.open_store() as store:
            if not store.exists():
                return []
            with store.reading() as reader:
                return list(map(dict, reader.connection.execute(statement(query), values).mappings()))

    def page(self, query: str, page: int, **values: Any) -> Record:
        """Some rows of a long list, and whether more follow."""
        return paged(self.rows(f"{query} LIMIT {PAGE + 1} OFFSET {page * PAGE}", **values))

    def standing(self) -> Standing | None:
        """That of the grammar's file."""
        with self.project.open_store() as store:
            if not store.exists():
                return None
            with store.reading() as reader:
                return standing(reader, self.project.file(self.project.grammar.content()))

    @contextmanager
    def changing(self, seen: str) -> Iterator[Store]:
        """A turn at changing the grammar, which must be as the page saw it."""
        with self.turn, self.project.open_store() as store:
            if self.job and self.job.state == "running" and self.job.kind != "mine":
                raise SlsError(f"`{self.job.kind}` is at work on the grammar; wait for it, or cancel it")
            self.project.grammar.check(seen)
            yield store

    def keep(self, store: Store) -> int:
        """Make sure that the file is the newest version of the last run. A command's is not passed over."""
        if (found := self.standing()) and found.version and not found.is_newest:
            advice = "bring it into the file, or save to go on from the file"
            raise SlsError(f"the store has a newer version, {found.versions[-1]}; {advice}")
        project = self.project
        file, draft = project.file(project.grammar.content()), self.draft()
        draft.check_whole()
        with store.writing() as writer:
            return keep_edit(writer, draft.grammar, file, project.settings)

    def keep_a_copy(self, store: Store) -> None:
        """Before the file is replaced. One that is no grammar can be no version."""
        if not ((found := self.standing()) and found.version):
            with suppress(LrsError):
                self.keep(store)

    def save(self, text: str, seen: str) -> int:
        """The file and its version are both made, or neither."""
        project, draft = self.project, self.draft(text)
        draft.check_whole()
        with self.changing(seen) as store:
            content = project.grammar.encoded(text)
            self.keep_a_copy(store)
            with store.writing() as writer:
                version = keep_edit(writer, draft.grammar, project.file(content), project.settings)
                project.grammar.write(content, seen)
        return version

    def write_out(self, store: Store, version: int, seen: str, copy_of: int | None = None) -> None:
        """Put a version in the file: in the bytes that it once had, if the store has those."""
        project = self.project
        format = project.file(b"").format
        with store.writing() as writer:
            kept = [file.content for file in writer.files(copy_of or version) if file.format == format]
            content = kept[0] if kept else self._spelled(load_grammar(writer, version))
            writer.add_file(version, project.file(content))
            project.grammar.write(content, seen)

    def _spelled(self, grammar: Grammar) -> bytes:
        document = self.project.grammar
        return document.encoded(plain_text(grammar_to_text(grammar, format_of(document.path))))

    def begin(self, kind: str, work: Work, then: Callable[[], str | None] = lambda: None) -> None:
        """One job at a time."""
        with self.turn:
            if self.job and self.job.state == "running":
                raise SlsError(f"`{self.job.kind}` is still at work; wait for it, or cancel it")
            self.job = Job(kind, work, then)


def paged(rows: list[Any], page: int = 0) -> Record:
    """One page of a list."""
    return {"rows": rows[page * PAGE : (page + 1) * PAGE], "more": len(rows) > (page + 1) * PAGE}
