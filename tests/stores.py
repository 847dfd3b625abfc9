"""Fixtures that run a test on SQLite and, if SLS_TEST_POSTGRES holds a server's URL, on PostgreSQL."""

import os
import secrets
import sqlite3
from contextlib import closing

import pytest

from ims.store import Store


def connect(location):
    """A connection of the database's own driver, as another program would make."""
    if "://" not in location:
        return closing(sqlite3.connect(location, isolation_level=None, timeout=0))
    import psycopg

    return psycopg.connect(location, autocommit=True)


@pytest.fixture
def postgres():
    """The URL of an empty schema."""
    server = os.environ.get("SLS_TEST_POSTGRES")
    if not server:
        pytest.skip("SLS_TEST_POSTGRES is not set")
    schema = f"test_{secrets.token_hex(6)}"
    with connect(server) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield f"{server}{'&' if '?' in server else '?'}options=-csearch_path%3D{schema}"
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return str(tmp_path / "ims.sqlite") if request.param == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def store(location):
    with Store(location) as opened:
        yield opened
