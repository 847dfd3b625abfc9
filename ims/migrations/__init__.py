"""Telling a store from another database, and bringing it up to date with Alembic."""

from pathlib import Path

from sqlalchemy import Connection

from ims.errors import ImsError
from ims.schema import REVISION_TABLE, REVISIONS, metadata
from ims.views import VIEWS

EMPTY = "empty"


def revision(connection: Connection, tables: list[str], name: str) -> str:
    """The store's revision, or EMPTY. What is not a store that this release can read is refused."""
    if not tables:
        return EMPTY
    if REVISION_TABLE not in tables:
        raise ImsError(f"{name} is some other database (it holds {tables[0]}), and was left untouched")
    found = connection.exec_driver_sql(f"SELECT version_num FROM {REVISION_TABLE}").scalar()
    if found is not None and found not in REVISIONS:
        raise ImsError(f"{name} was made by a newer version of SLS (schema {found}), and was left untouched")
    return found or EMPTY


def upgrade(connection: Connection, found: str) -> None:
    """Bring the schema to the newest revision, within the caller's transaction."""
    if found == EMPTY:
        _create(connection)
    else:
        _migrate(connection)
    for name, query in VIEWS.items():
        connection.exec_driver_sql(f"CREATE VIEW {name} AS {query}")


def _create(connection: Connection) -> None:
    """A new store is made whole and stamped, which spares its first run the import of Alembic."""
    metadata.create_all(connection, checkfirst=False)
    connection.exec_driver_sql(
        f"CREATE TABLE IF NOT EXISTS {REVISION_TABLE} (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"
    )
    connection.exec_driver_sql(f"INSERT INTO {REVISION_TABLE} VALUES ('{REVISIONS[-1]}')")


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    for name in VIEWS:
        connection.exec_driver_sql(f"DROP VIEW IF EXISTS {name}")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, "head")
