"""All that differs between SQLite and PostgreSQL: connecting, locking, bulk loading and read-only queries."""

import math
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, Table, create_engine, inspect
from sqlalchemy.exc import OperationalError

from ims.errors import ImsError
from ims.location import Location
from ims.schema import REVISION_TABLE

Answer = tuple[list[str], Iterable[Sequence[Any]]]
READ_ONLY = "the query may only read, and be one statement"


class Sqlite:
    """A file in write-ahead mode, so that readers never wait for the writer, nor it for them."""

    _VARIABLES = 999  # The least that any build of SQLite allows in one statement.
    _READS = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
    _PRAGMAS = ("table_info", "table_xinfo", "table_list", "index_list", "index_info", "foreign_key_list")

    def engine(self, location: Location) -> Engine:
        path = location.path
        if path and path.exists() and path.stat().st_size == 1:  # SQLite would take it for an empty file.
            raise ImsError(f"{location.name}: file is not a database")
        uri = (
            path.as_uri() if path else "file:"
        )  # With no name, it overflows from memory to a temporary file.
        if path and not os.access(path.parent, os.W_OK) and not path.with_name(path.name + "-wal").exists():
            uri += "?immutable=1"  # Otherwise even a reader must make files beside the store.

        def connect() -> sqlite3.Connection:
            # Without an isolation level the driver leaves BEGIN to us, so that DDL too is rolled back.
            connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=20)
            connection.execute("PRAGMA foreign_keys = ON")
            return connection

        return create_engine("sqlite://", creator=connect, poolclass=NullPool)

    def begin_reading(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def try_to_begin_writing(self, connection: Connection, new: bool) -> bool:
        driver: Any = connection.connection.driver_connection
        driver.execute("PRAGMA busy_timeout = 0")  # The caller waits, where Ctrl-C is heard.
        try:
            if new:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                return False
            raise
        finally:
            if not connection.invalidated:
                driver.execute("PRAGMA busy_timeout = 20000")
        return True

    def tables(self, connection: Connection) -> list[str]:
        return _tables(connection)

    def load(self, connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
        """Many rows to a statement, which is twice as fast as one each."""
        driver: Any = connection.connection.driver_connection
        marks = "(" + ",".join("?" * len(table.columns)) + ")"
        remaining = iter(rows)
        while batch := list(islice(remaining, self._VARIABLES // len(table.columns))):
            values = ",".join([marks] * len(batch))
            driver.execute(f"INSERT INTO {table.name} VALUES {values}", list(chain.from_iterable(batch)))

    @contextmanager
    def ask(self, connection: Connection, query: str, seconds: float) -> Iterator[Answer]:
        """SQLite asks leave for each thing that a statement would do. `query_only` would let ATTACH by."""
        refused = []

        def authorize(action: int, first: str | None, *_: str | None) -> int:
            if action in self._READS or (
                action == sqlite3.SQLITE_PRAGMA and str(first).lower() in self._PRAGMAS
            ):
                return sqlite3.SQLITE_OK
            if action == sqlite3.SQLITE_UPDATE and first == "sqlite_master":
                return sqlite3.SQLITE_IGNORE  # The first use of json_each declares it so, in memory.
            refused.append(action)
            return sqlite3.SQLITE_DENY

        driver: Any = connection.connection.driver_connection
        driver.set_authorizer(authorize)
        deadline = time.monotonic() + seconds
        # Python hears Ctrl-C only while it runs.
        driver.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
        cursor = driver.cursor()
        try:
            cursor.execute(query)
            yield [column[0] for column in cursor.description or ()], cursor
        except sqlite3.Error as error:
            if str(error) == "interrupted":
                raise (_late(seconds) if time.monotonic() > deadline else KeyboardInterrupt) from None
            if refused or "one statement" in str(error) or "VACUUM" in str(error):
                raise ImsError(READ_ONLY) from None
            raise
        finally:
            cursor.close()
            driver.set_authorizer(None)
            driver.set_progress_handler(None, 0)


class Postgres:
    """The current schema of a database. Writers take turns by an advisory lock."""

    _LOCK = 1965

    def engine(self, location: Location) -> Engine:
        assert location.url
        url = location.url.update_query_dict({"connect_timeout": "10", **location.url.query})
        try:
            return create_engine(url, poolclass=NullPool, connect_args={"client_encoding": "utf8"})
        except ImportError:
            raise ImsError("a PostgreSQL store needs psycopg: pip install 'sls1965[postgres]'") from None

    def begin_reading(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")

    def try_to_begin_writing(self, connection: Connection, new: bool) -> bool:
        """The store may be in a later schema of the search path. It is locked and written there."""
        schema = connection.exec_driver_sql(
            "SELECT COALESCE((SELECT nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace "
            f"WHERE pg_class.oid = to_regclass('{REVISION_TABLE}')), current_schema(), '')"
        ).scalar_one()
        if schema:
            connection.exec_driver_sql("SELECT set_config('search_path', quote_ident(%s), true)", (schema,))
        lock = f"SELECT pg_try_advisory_xact_lock({self._LOCK}, hashtext(%s))"
        return connection.exec_driver_sql(lock, (schema,)).scalar_one()

    def tables(self, connection: Connection) -> list[str]:
        """Those of an extension, such as pg_stat_statements, make it nobody's database."""
        query = (
            "SELECT relname FROM pg_class JOIN pg_depend ON objid = pg_class.oid "
            "WHERE classid = 'pg_class'::regclass AND deptype = 'e'"
        )
        extensions = set(connection.exec_driver_sql(query).scalars())
        return [name for name in _tables(connection) if name not in extensions]

    def load(self, connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
        driver: Any = connection.connection.driver_connection
        with driver.cursor() as cursor, cursor.copy(f"COPY {table.name} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)

    @contextmanager
    def ask(self, connection: Connection, query: str, seconds: float) -> Iterator[Answer]:
        """A named cursor takes one SELECT and nothing else, and its transaction is read-only."""
        import psycopg

        driver: Any = connection.connection.driver_connection
        if seconds < math.inf:
            connection.exec_driver_sql(f"SET LOCAL statement_timeout = {math.ceil(1000 * seconds)}")
        try:
            with driver.cursor("answer") as cursor:
                cursor.execute(query)
                yield [column.name for column in cursor.description or ()], cursor
        except psycopg.errors.SyntaxError as error:
            raise ImsError(f"{error.diag.message_primary} ({READ_ONLY})") from None
        except (psycopg.errors.ReadOnlySqlTransaction, psycopg.errors.FeatureNotSupported):
            raise ImsError(READ_ONLY) from None


def _late(seconds: float) -> ImsError:
    return ImsError(f"the query was stopped after {seconds:g} seconds")


def _tables(connection: Connection) -> list[str]:
    inspector = inspect(connection)
    return inspector.get_table_names() + inspector.get_view_names()


Backend = Sqlite | Postgres
