import math
import sqlite3
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory
from sqlalchemy import make_url

import ims.migrations
from ims import Change, Group, ImsError, Size, Step, Store, Tally
from ims.backends import Postgres, Sqlite
from ims.location import locate
from ims.report import Branch, Dendrogram, Lines, Mono, Paragraph, Series, Table
from ims.schema import REVISION_TABLE, REVISIONS, metadata
from ims.views import VIEWS
from tests.releases import first_schema
from tests.stores import connect

AWKWARD = ["no", "null", "<b>", "[/a/]", "=1+1", "$x$", "'; --", "%s", ":name", "a\tb\\N"]
CONTRACT = [
    "runs",
    "periods",
    "grammars",
    "classes",
    "rules",
    "coincidence",
    "concatenation",
    "application",
    "clumps",
    "requests",
]


def recorded(store, **step):
    return store.record("words", "lexical", [Step(**step)], name="text", size=Size(2, np.int64(500)))


def test_a_run_at_any_level_shows_in_the_views(store):
    tally = Tally.of_pairs("concatenation", {("the", "owl"): 2.0}, ("word", "word"))
    group = Group("concatenation", "tag", ["the", "a"], "01", np.array([5, 3]))
    change = Change(
        "merge", "merge a b", "Merge a and b", True, np.float32(1.5), "it pays", ["a"], ["an owl"]
    )
    assert (
        recorded(store, figures={"bits": np.int64(3)}, tallies=[tally], groups=[group], changes=[change]) == 1
    )
    assert store.sql("SELECT level, cycle, first, second, count, per_1000_words FROM concatenation") == [
        {"level": "lexical", "cycle": 1, "first": "the", "second": "owl", "count": 2, "per_1000_words": 4}
    ]
    assert store.sql("SELECT name, members FROM clumps") == [{"name": "01", "members": "the, a"}]
    assert store.sql("SELECT count FROM members ORDER BY member") == [{"count": 3}, {"count": 5}]
    assert store.sql("SELECT kept, gain, example FROM requests") == [
        {"kept": 1, "gain": 1.5, "example": "an owl"}
    ]
    assert store.sql("SELECT value FROM figures") == [{"value": 3}]
    assert store.sql("SELECT words FROM periods") == [{"words": 500}]


def test_the_views_need_nothing_but_the_database(store, location):
    recorded(store)
    assert set(CONTRACT) <= set(VIEWS)
    with connect(location) as other:
        counts = {view: other.execute(f"SELECT COUNT(*) FROM {view}").fetchone()[0] for view in VIEWS}
    assert counts == dict.fromkeys(VIEWS, 0) | {"runs": 1, "periods": 1}


def test_awkward_names_stay_text(store):
    pairs = {(name, name): 1.0 for name in AWKWARD}
    recorded(store, tallies=[Tally.of_pairs("coincidence", pairs)], groups=[Group("r", "k", AWKWARD)])
    with store.reading() as reader:
        assert reader.tally(1, "coincidence").pairs() == pairs
        assert reader.groups(1) == [Group("r", "k", tuple(AWKWARD))]
    assert store.sql("SELECT first FROM coincidence WHERE first LIKE '%s' OR first = ':name' ORDER BY 1") == [
        {"first": "%s"},
        {"first": ":name"},
    ]


def test_figures_come_back_exactly_and_in_order(store):
    figures = {"z": 0.1 + 0.2, "tiny": 5e-324, "endless": math.inf, "a": 2.0**53}
    recorded(store, figures=figures | {"unknown": math.nan})
    with store.reading() as reader:
        *known, (_, unknown) = reader.entries(1)[0].figures.items()
    assert known == list(figures.items())
    assert math.isnan(unknown)


@pytest.mark.limit("Examples kept")
def test_examples_are_capped(store):
    tally = Tally.of_matrix("coincidence", ["a"], ["b"], np.ones((1, 1)))
    tally = Tally(**vars(tally) | {"examples": np.array([[3, 2, 1, 0]])})
    recorded(store, tallies=[tally], examples=["w", "x", "y", "z " * 1000])
    [row] = store.sql("SELECT example, example2, example3 FROM coincidence")
    assert (len(row["example"]), row["example2"], row["example3"]) == (400, "y", "x")


def test_normalising_factors_are_cumulative(store):
    with store.writing() as writer:
        run = writer.add_run("cycle", "syntactic", "text", "g", {})
        writer.add_period(run, "one", Size(10, 100))
        writer.add_period(run, "two", Size(5, 70))
    rows = store.sql("SELECT words, cumulative_sentences, cumulative_words FROM periods ORDER BY period")
    assert [list(row.values()) for row in rows] == [[100, 10, 100], [70, 15, 170]]


def test_report_sections_are_kept(store):
    sections = [
        Paragraph(("the class ", Mono("np"))),
        Table(("a", "b"), ((1, None), (Mono("x"), 0.5))),
        Dendrogram("tree", "Tags.", Branch("", (Branch("0"), Branch("1")))),
    ]
    curve = Lines("curve", "A curve.", "x", "y", [Series("s", range(2), np.array([0.5, 1]))])
    store.record("words", "lexical", [], sections=[*sections, curve])
    with store.reading() as reader:
        *found, drawn = reader.sections(1)
    assert found == sections
    assert isinstance(found[0].text[1], Mono)
    assert list(drawn.series[0].y) == [0.5, 1]


@pytest.mark.parametrize("fault", [KeyboardInterrupt, ValueError])
def test_a_broken_transaction_leaves_nothing_not_even_the_schema(store, location, fault):
    with pytest.raises(fault), store.writing() as writer:
        writer.add_run("cycle", "syntactic", "text", "g", {})
        raise fault
    with Store(location) as again:
        assert not again.exists()
    assert recorded(store) == 1


def test_nothing_is_created_by_reading(tmp_path):
    with Store(tmp_path / "ims.sqlite") as store, pytest.raises(ImsError, match="no store yet"):
        store.sql("SELECT 1")
    assert not list(tmp_path.iterdir())


def test_readers_see_the_last_whole_transaction_while_another_is_open(store, location):
    recorded(store)
    with store.writing() as writer, Store(location) as reader, connect(location) as shell:
        writer.add_run("cycle", "syntactic", "text", "g", {})
        writer.add_examples(1, dict.fromkeys(range(20_000), "more than the page cache holds " * 10))
        assert reader.sql("SELECT run FROM runs") == [{"run": 1}]
        assert shell.execute("SELECT run FROM runs").fetchall() == [(1,)]


def test_a_slow_reader_does_not_hold_up_the_writer(store, location):
    recorded(store)
    with Store(location) as slow, slow.reading() as reader:
        before = reader.runs()
        assert recorded(store) == 2
        assert reader.runs() == before


@pytest.mark.limit("Wait for another writer")
def test_a_second_writer_is_told(store, location):
    with (
        store.writing(),
        Store(location, patience=0) as second,
        pytest.raises(ImsError, match="another writer"),
    ):
        recorded(second)


def test_writers_that_wait_all_get_their_turn_even_on_a_new_store(location):
    numbers = []

    def write():
        with Store(location) as store:
            numbers.extend(recorded(store) for _ in range(3))

    threads = [threading.Thread(target=write) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(numbers) == list(range(1, 10))


def snapshot(location):
    if "://" not in location:
        return {path.name: path.read_bytes() for path in Path(location).parent.iterdir()}
    with connect(location) as connection:
        query = "SELECT relname FROM pg_class WHERE relnamespace = current_schema()::regnamespace ORDER BY 1"
        return connection.execute(query).fetchall()


def test_another_database_is_refused_untouched(location):
    with connect(location) as other:
        other.execute("CREATE TABLE alembic_version (version_num TEXT)")
        other.execute("CREATE TABLE runs (miles INTEGER)")
    before = snapshot(location)
    with pytest.raises(ImsError, match="some other database"):
        Store(location)
    assert snapshot(location) == before


def test_a_newer_store_is_refused_untouched(location):
    with Store(location) as store:
        recorded(store)
    with connect(location) as other:
        other.execute(f"UPDATE {REVISION_TABLE} SET version_num = '9999'")
    before = snapshot(location)
    with pytest.raises(ImsError, match="newer version"):
        Store(location)
    assert snapshot(location) == before


@pytest.mark.parametrize("content", [b"start: np vp\n" * 100, b"x"])
def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, content):
    (path := tmp_path / "notes").write_bytes(content)
    with pytest.raises(ImsError, match="not a database"):
        Store(path)
    assert snapshot(str(path)) == {"notes": content}


def test_alembic_brings_an_old_store_to_the_schema_of_a_new_one(location):
    with connect(location) as other:
        other.execute(f"CREATE TABLE {REVISION_TABLE} (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
        other.execute(f"INSERT INTO {REVISION_TABLE} VALUES ('0001')")
    found = locate(location)
    with (Postgres() if found.url else Sqlite()).engine(found).begin() as connection:
        first_schema.create(Operations(MigrationContext.configure(connection)))
    with Store(location) as store:
        assert store.sql("SELECT * FROM runs") == []
        assert store.sql(f"SELECT * FROM {REVISION_TABLE}") == [{"version_num": REVISIONS[-1]}]
        with store.reading() as reader:
            context = MigrationContext.configure(reader.connection, opts={"version_table": REVISION_TABLE})
            assert compare_metadata(context, metadata) == []
    scripts = ScriptDirectory(str(Path(ims.migrations.__file__).parent))
    assert tuple(script.revision for script in scripts.walk_revisions())[::-1] == REVISIONS


def test_a_current_store_does_not_import_alembic():
    code = "import ims, sys; ims.Store().record('a', 'b', []); sys.exit('alembic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_full_disk_is_one_line_and_loses_nothing(tmp_path):
    with Store(tmp_path / "ims.sqlite") as store:
        recorded(store)
        with pytest.raises(ImsError, match="disk is full"), store.writing() as writer:
            writer.connection.exec_driver_sql("PRAGMA max_page_count = 100").all()
            writer.add_run("cycle", "syntactic", "text", "g", {})
            writer.add_examples(1, dict.fromkeys(range(20_000), "long " * 50))
        assert store.sql("SELECT run FROM runs") == [{"run": 1}]


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM ims_period",
        "UPDATE ims_run SET name = 'x'",
        "DROP VIEW runs",
        "CREATE TABLE mine (a INTEGER)",
        "CREATE TEMP TABLE mine (a INTEGER)",
        "SELECT 1; DELETE FROM ims_period",
        "COMMIT; DELETE FROM ims_period",
        "SELECT 1; COMMIT; DELETE FROM ims_period; COMMIT",
        "WITH gone AS (DELETE FROM ims_period RETURNING 1) SELECT * FROM gone",
        "WITH one AS (SELECT 1) DELETE FROM ims_period",
        "SELECT * INTO mine FROM runs",
        "ATTACH 'made.sqlite' AS made",
        "VACUUM INTO 'made.sqlite'",
        "PRAGMA journal_mode = DELETE",
        "PRAGMA user_version = 3",
        "SELECT * FROM missing",
    ],
)
def test_a_query_can_change_nothing(store, location, query, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recorded(store)
    before = store.sql("SELECT * FROM runs"), sorted(Path().iterdir())
    with pytest.raises(ImsError) as refusal:
        store.sql(query)
    assert "\n" not in str(refusal.value)
    assert (store.sql("SELECT * FROM runs"), sorted(Path().iterdir())) == before
    assert recorded(store) == 2


def test_queries_that_only_read_are_answered(store, location):
    recorded(store, changes=[Change("o", "k", "s", True, 1, "r", clump=["a", "b"])])
    counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n;"
    assert store.sql(counting) == [{"i": 1}, {"i": 2}, {"i": 3}]
    if "://" not in location:
        assert len(store.sql("SELECT value FROM requests, json_each(clump)")) == 2
        assert store.sql("PRAGMA TABLE_INFO(vetoes)")[0]["name"] == "key"
        assert store.sql("SELECT name FROM pragma_table_info('vetoes')")[0]["name"] == "key"


@pytest.mark.parametrize(
    "spelled",
    [
        "postgresql://me:s3cret@s3cret@127.0.0.1/db",
        "postgresql://me:p@s3cret/s3cret@127.0.0.1/db",
        "postgresql://me:p@s3cret?s3cret@127.0.0.1/db",
        "postgresql://me:s3cret@127.0.0.1:port/db",
        "postgresql://me:s3cret/db",
        "postgresql:/me:s3cret@127.0.0.1/db",
        "me:s3cret@127.0.0.1/db",
        "host=127.0.0.1 password=s3cret",
        "mysql://me:s3cret@127.0.0.1/db",
    ],
)
def test_a_mistyped_url_is_refused_without_its_password(spelled):
    with pytest.raises(ImsError) as refusal:
        Store(spelled)
    assert "s3cret" not in str(refusal.value)


def test_a_password_is_in_no_message(postgres):
    url = make_url(postgres)
    in_query = url.set(password=None)._replace(password=None).update_query_dict({"password": "s3cret"})
    for wrong in (url.set(password="s3cret"), in_query):
        with pytest.raises(ImsError, match="authentication failed") as refusal:
            Store(wrong.render_as_string(hide_password=False))
        assert "s3cret" not in str(refusal.value)
    with Store(postgres) as store:
        assert url.password not in repr(store)


def test_an_sqlite_url_and_an_odd_path_name_the_file(tmp_path):
    for spelled, path in [
        (f"sqlite:///{tmp_path}/a.db", tmp_path / "a.db"),
        (odd := tmp_path / "a?b#c%20", odd),
    ]:
        with Store(spelled) as store:
            recorded(store)
        with connect(str(path)) as other:
            assert isinstance(other, sqlite3.Connection)
            assert other.execute("SELECT COUNT(*) FROM runs").fetchone() == (1,)


def test_a_store_in_a_read_only_folder_can_be_read(tmp_path, monkeypatch):
    with Store(tmp_path / "ims.sqlite") as store:
        recorded(store)
    monkeypatch.setattr("os.access", lambda path, mode: False)  # No permission would stop root.
    with Store(tmp_path / "ims.sqlite") as store:
        assert store.sql("SELECT run FROM runs") == [{"run": 1}]
        assert [path.name for path in tmp_path.iterdir()] == ["ims.sqlite"]
        with pytest.raises(ImsError, match="readonly"):
            recorded(store)
