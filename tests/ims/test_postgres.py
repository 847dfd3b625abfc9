"""Servers as people have them."""

import secrets

import pytest
from sqlalchemy import make_url

from ims import ImsError, Step, Store
from tests.stores import connect


def test_a_store_in_a_later_schema_of_the_search_path_has_one_lock(postgres):
    server, _, schema = postgres.rpartition("%3D")
    with Store(postgres) as store, connect(postgres) as connection:
        store.record("words", "lexical", [Step()])
        connection.execute(f"CREATE SCHEMA {schema}_first")
        try:
            with Store(f"{server}%3D{schema}_first,{schema}", patience=0) as other:
                with store.writing(), pytest.raises(ImsError, match="locked by another writer"):
                    other.record("words", "lexical", [Step()])
                assert other.record("words", "lexical", [Step()]) == 2
        finally:
            connection.execute(f"DROP SCHEMA {schema}_first")


def test_the_views_of_an_extension_leave_a_database_empty(postgres):
    name = f"test_{secrets.token_hex(6)}"
    url = make_url(postgres).set(database=name, query={}).render_as_string(hide_password=False)
    with connect(postgres) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            with connect(url) as connection:
                connection.execute("CREATE EXTENSION pg_stat_statements")
            with Store(url) as store:
                assert store.record("words", "lexical", [Step()]) == 1
        finally:
            server.execute(f"DROP DATABASE {name}")


def test_a_url_may_name_several_hosts(postgres):
    url = make_url(postgres)
    host = f"{url.host}:{url.port}"
    with Store(postgres.replace(host, f"{host},{host}")) as store:
        assert store.record("words", "lexical", [Step()]) == 1
        assert url.password not in store.name
