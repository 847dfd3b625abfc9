"""The tables, as the newest migration leaves them. Users query the views in `ims.views`.

Keys are numbered by the writer, under its lock, so they are the same in every database.
The tables that are loaded in bulk declare no foreign key, since PostgreSQL would check it row by row.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISIONS = ("0001", "0002")
"""Every migration, oldest first."""
REVISION_TABLE = "ims_revision"

metadata = MetaData()


def _key(name: str, *to: ForeignKey, kind: Any = Integer) -> Column[Any]:
    return Column(name, kind, *to, primary_key=True, autoincrement=False)


def _needed(name: str, kind: Any, *to: ForeignKey, **options: Any) -> Column[Any]:
    return Column(name, kind, *to, nullable=False, **options)


def _table(name: str, *columns: Column[Any], narrow: bool = True) -> Table:
    """Narrow rows are kept in their key's own tree, which halves their size in SQLite."""
    return Table(f"ims_{name}", metadata, *columns, sqlite_with_rowid=not narrow)


text = _table("text", _key("id"), _needed("digest", Text, unique=True))
sentence = _table(
    "sentence",
    _key("text_id"),
    _key("position"),
    _needed("line", Integer),
    _needed("text", Text),
    Column("detail", Text),
    narrow=False,
)
run = _table(
    "run",
    _key("id"),
    _needed("command", Text),
    _needed("level", Text),
    _needed("method", Text),
    _needed("name", Text),
    _needed("settings", Text),
    _needed("finished", Boolean),
    Column("dev_text", Integer, ForeignKey("ims_text.id")),
    _needed("time", Text),
    Column("sections", Text),
    narrow=False,
)
period = _table(
    "period",
    _key("run", ForeignKey("ims_run.id")),
    _key("number"),
    _needed("name", Text),
    _needed("sentences", BigInteger),
    _needed("words", BigInteger),
    _needed("cumulative_sentences", BigInteger),
    _needed("cumulative_words", BigInteger),
    Column("text_id", Integer, ForeignKey("ims_text.id")),
    _needed("digests", Text),
    _needed("time", Text),
)
content = _table("content", _key("digest", kind=Text), _needed("bytes", LargeBinary), narrow=False)
version = _table(
    "version",
    _key("id"),
    Column("parent", Integer, ForeignKey("ims_version.id")),
    _needed("start", Text),
    _needed("classes", Integer),
    _needed("rules", Integer),
    _needed("last_rule_number", Integer),
    _needed("last_numeral", Integer),
    Column("source_name", Text),
    Column("source_format", Text),
    Column("source_digest", Text, ForeignKey("ims_content.digest")),
)
file = _table(
    "file",
    _key("version", ForeignKey("ims_version.id")),
    _key("digest", ForeignKey("ims_content.digest"), kind=Text),
    _needed("name", Text),
    _needed("format", Text),
)
class_ = _table(
    "class",
    _key("version"),
    _key("numeral"),
    _needed("position", Integer),
    _needed("name", Text),
    Column("origins", Text),
    Column("label", Text),
    _needed("inline", Boolean),
    _needed("learned", Boolean),
    Column("found", Text),
)
rule = _table(
    "rule",
    _key("version"),
    _needed("position", Integer),
    _key("number"),
    _needed("class", Text),
    _needed("right_side", Text),
    _needed("probability", Double),
    _needed("given", Double),
    _needed("line", Integer),
    Column("superscripts", Text),
    Column("alias", Text),
    Column("symbols", Text),
)
rule_use = _table("rule_use", _key("version"), _key("number"), _needed("count", Double))
descent = _table(
    "descent",
    _key("version"),
    _key("position"),
    _needed("kind", Text),
    _needed("event", Text),
    _needed("number", Integer),
    Column("other", Integer),
)
step = _table(
    "step",
    _key("id"),
    _needed("run", Integer, ForeignKey("ims_run.id"), index=True),
    _needed("cycle", Integer),
    _needed("cause", Text),
    _needed("period", Integer),
    Column("version", Integer, ForeignKey("ims_version.id"), index=True),
    Column("restored", Integer, ForeignKey("ims_version.id")),
    _needed("stable", Boolean),
    _needed("basis", Text),
    _needed("time", Text),
    Column("k", Double),
    Column("draft", Text),
    Column("ending", Text),
    Column("reason", Text),
)
figure = _table(
    "figure",
    _key("step", ForeignKey("ims_step.id")),
    _key("name", kind=Text),
    _needed("position", Integer),
    Column("value", Double),
)
tally = _table(
    "tally",
    _key("id"),
    _needed("step", Integer, ForeignKey("ims_step.id"), index=True),
    _needed("relation", Text),
    _needed("first_kind", Text),
    _needed("second_kind", Text),
    Column("version", Integer, ForeignKey("ims_version.id")),
    _needed("first_period", Integer),
    _needed("period", Integer),
    _needed("sentences", BigInteger),
    _needed("words", BigInteger),
    _needed("total", Double),
)
heading = _table(
    "heading",
    _key("tally"),
    _key("side"),
    _key("position"),
    _needed("name", Text),
    Column("rule", Integer),
    Column("place", Integer),
    Column("class", Text),
)
cell = _table(
    "cell",
    _key("tally"),
    _key("first"),
    _key("second"),
    _needed("count", Double),
    *(_needed(f"example{number}", Integer) for number in (1, 2, 3)),
)
example = _table("example", _key("step"), _key("position"), _needed("text", Text), narrow=False)
clump = _table(
    "clump",
    _key("step"),
    _key("number"),
    _needed("relation", Text),
    _needed("kind", Text),
    Column("name", Text),
    _needed("size", Integer),
    _needed("members", Text),
    narrow=False,
)
member = _table(
    "member", _key("step"), _key("clump"), _key("position"), _needed("name", Text), Column("count", Double)
)
connection = _table(
    "connection",
    _key("step"),
    _key("position"),
    *(_needed(name, Text) for name in ("relation", "first", "second")),
    _needed("value", Double),
)
entropy = _table("entropy", _key("step"), _key("position"), _needed("class", Text), _needed("value", Double))
operation = _table(
    "operation", _key("step"), _key("position"), _needed("name", Text), _needed("account", Text), narrow=False
)
change = _table(
    "change",
    _key("id"),
    _needed("step", Integer, ForeignKey("ims_step.id"), index=True),
    _needed("operation", Text),
    _needed("key", Text),
    _needed("summary", Text),
    _needed("kept", Boolean),
    Column("gain", Double),
    _needed("reason", Text),
    _needed("clump", Text),
    Column("example", Text),
    _needed("examples", Text),
    _needed("requests", Text),
    Column("batch", Integer),
    Column("source", Text),
    narrow=False,
)
guide = _table("guide", _key("run"), _key("kind", kind=Text), _needed("text_id", Integer))
outcome = _table(
    "outcome",
    _key("run"),
    _key("position"),
    _needed("line", Integer),
    _needed("text", Text),
    _needed("status", Text),
    Column("parses", Double),
    Column("bits", Double),
    narrow=False,
)
offer = _table(
    "offer",
    _key("run"),
    _key("position"),
    _needed("gap", Integer),
    _needed("sentences", Integer),
    _needed("key", Text),
    _needed("gain", Double),
    _needed("tree_before", Text),
    _needed("tree_after", Text),
    narrow=False,
)
veto = _table("veto", _key("key", kind=Text), _needed("time", Text))
