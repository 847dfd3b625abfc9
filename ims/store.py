"""The store: one database, read and written in whole transactions."""

import math
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from ims import migrations
from ims.backends import Answer, Backend, Postgres, Sqlite
from ims.errors import ImsError
from ims.location import MEMORY, locate
from ims.reader import Reader
from ims.records import Outcome, Size, Step
from ims.report.model import Block
from ims.schema import REVISIONS
from ims.sections import to_json
from ims.writer import Writer

PATIENCE = 20.0
"""The seconds that a writer waits for another before its first transaction."""


class Store:
    """An SQLite file or a PostgreSQL database. With no location, it is temporary and ends with the object.

    Nothing is created until something is written. A database that is not a store is refused at once.
    """

    def __init__(
        self,
        location: str | Path = MEMORY,
        patience: float | None = None,
        notify: Callable[[str], None] = lambda message: None,
    ) -> None:
        self._location = locate(location)
        self.name = self._location.name
        self.path = self._location.path
        """Its file, if it is in one."""
        self._backend: Backend = Postgres() if self._location.url else Sqlite()
        self._patience = PATIENCE if patience is None else patience
        self._notify = notify
        self._open: Connection | None = None
        self._revision = migrations.EMPTY
        if (path := self.path) and (path.is_dir() or not path.parent.is_dir()):
            raise ImsError(f"{self.name}: {'it is a folder' if path.is_dir() else 'no such folder'}")
        try:
            self.exists()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Store({self.name!r})"

    def close(self) -> None:
        """Let go of the database."""
        if self._open:
            self._open.close()
            self._open = None

    def exists(self) -> bool:
        """Whether anything was ever written to it."""
        if self._revision == migrations.EMPTY and (self.path is None or self.path.exists()):
            with self._transaction() as connection:
                self._backend.begin_reading(connection)
                self._revision = self._found(connection)
        return self._revision != migrations.EMPTY

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        """The store as it stands at one moment, whatever a writer does meanwhile."""
        if not self.exists():
            raise ImsError(f"{self.name}: there is no store yet; a run, such as `sls cycle`, makes one")
        if self._revision != REVISIONS[-1]:
            with self.writing():
                pass
        with self._transaction() as connection:
            self._backend.begin_reading(connection)
            yield Reader(connection, self._backend, self.name)

    @contextmanager
    def writing(self) -> Iterator[Writer]:
        """One transaction: all of it is kept, or none. Writers take turns."""
        new = not self.exists()
        with self._transaction() as connection:
            self._wait_to_write(connection, new)
            if self._revision != REVISIONS[-1]:
                found = self._found(connection)  # Another writer may have come first.
                if found != REVISIONS[-1]:
                    migrations.upgrade(connection, found)
            yield Writer(connection, self._backend, self.name)
            connection.commit()
        self._revision = REVISIONS[-1]
        self._patience = float("inf")  # Work that is under way is not given up for a writer that came later.

    @contextmanager
    def asking(self, query: str, seconds: float = math.inf) -> Iterator[Answer]:
        """The column names of a read-only query, and its rows as they come, within so many seconds."""
        if not query.strip():
            raise ImsError("the query is empty")
        with self.reading() as reader, self._backend.ask(reader.connection, query, seconds) as answer:
            yield answer

    def sql(self, query: str) -> list[dict[str, Any]]:
        """The rows of a read-only query."""
        with self.asking(query) as (columns, rows):
            return [dict(zip(columns, row, strict=True)) for row in rows]

    def record(
        self,
        command: str,
        level: str,
        steps: Sequence[Step],
        *,
        name: str = "",
        method: str = "",
        size: Size = Size(),  # noqa: B008
        settings: Mapping[str, Any] | None = None,
        sections: Sequence[Block] = (),
        outcomes: Sequence[Outcome] = (),
    ) -> int:
        """Add a finished run that keeps no grammar, and return its number. Its steps are cycles 1, 2, ...

        `name` and `size` are those of its text. `sections` are shown in its report.
        """
        with self.writing() as writer:
            run = writer.add_run(command, level, method, name, settings or {})
            writer.add_period(run, name, size)
            for cycle, step in enumerate(steps, 1):
                key = writer.add_step(run, cycle, "cycle")
                writer.add_figures(key, step.figures)
                writer.add_tallies(key, step.tallies, size)
                writer.add_examples(key, dict(enumerate(step.examples)))
                writer.add_groups(key, step.groups)
                writer.add_changes(key, step.changes)
            writer.add_outcomes(run, outcomes)
            writer.update_run(run, finished=True, sections=to_json(sections))
        return run

    def _found(self, connection: Connection) -> str:
        return migrations.revision(connection, self._backend.tables(connection), self.name)

    def _wait_to_write(self, connection: Connection, new: bool) -> None:
        began, told = time.monotonic(), False
        while not self._backend.try_to_begin_writing(connection, new):
            connection.rollback()
            waited = time.monotonic() - began
            if waited >= self._patience:
                raise ImsError(f"{self.name} is locked by another writer: try later, or use another store")
            if waited > 1 and not told:
                self._notify(f"Waiting for another writer of {self.name}.")
                told = True
            time.sleep(0.01)

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        """Rolls back what was not committed, and turns the database's complaints into one line."""
        if self._open and self._open.in_transaction():
            raise RuntimeError("a store has one transaction at a time")
        try:
            self._open = connection = self._open or self._backend.engine(self._location).connect()
            try:
                yield connection
            finally:
                connection.rollback()
        except (DBAPIError, sqlite3.Error, getattr(sys.modules.get("psycopg"), "Error", DBAPIError)) as error:
            cause = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
            raise ImsError(f"{self.name}: {cause}") from None
        except UnicodeEncodeError as error:
            raise ImsError(f"{error.object[:60]!a} is not valid Unicode") from None
