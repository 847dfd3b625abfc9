"""The tables of schema 0001, for trying the migrations on either database."""

import sqlalchemy as sa


def create(op):
    op.create_table(
        "ims_cell",
        sa.Column("tally", sa.Integer(), autoincrement=False),
        sa.Column("first", sa.Integer(), autoincrement=False),
        sa.Column("second", sa.Integer(), autoincrement=False),
        sa.Column("count", sa.Double(), nullable=False),
        sa.Column("example1", sa.Integer(), nullable=False),
        sa.Column("example2", sa.Integer(), nullable=False),
        sa.Column("example3", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("tally", "first", "second"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_class",
        sa.Column("version", sa.Integer(), autoincrement=False),
        sa.Column("numeral", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("origins", sa.Text()),
        sa.Column("label", sa.Text()),
        sa.Column("inline", sa.Boolean(), nullable=False),
        sa.Column("learned", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("version", "numeral"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_clump",
        sa.Column("step", sa.Integer(), autoincrement=False),
        sa.Column("number", sa.Integer(), autoincrement=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("members", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("step", "number"),
    )
    op.create_table(
        "ims_content",
        sa.Column("digest", sa.Text(), autoincrement=False),
        sa.Column("bytes", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "ims_descent",
        sa.Column("version", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("other", sa.Integer()),
        sa.PrimaryKeyConstraint("version", "position"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_example",
        sa.Column("step", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("step", "position"),
    )
    op.create_table(
        "ims_heading",
        sa.Column("tally", sa.Integer(), autoincrement=False),
        sa.Column("side", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("rule", sa.Integer()),
        sa.Column("place", sa.Integer()),
        sa.Column("class", sa.Text()),
        sa.PrimaryKeyConstraint("tally", "side", "position"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_member",
        sa.Column("step", sa.Integer(), autoincrement=False),
        sa.Column("clump", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("count", sa.Double()),
        sa.PrimaryKeyConstraint("step", "clump", "position"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_rule",
        sa.Column("version", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False),
        sa.Column("class", sa.Text(), nullable=False),
        sa.Column("right_side", sa.Text(), nullable=False),
        sa.Column("probability", sa.Double(), nullable=False),
        sa.Column("given", sa.Double(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("superscripts", sa.Text()),
        sa.Column("alias", sa.Text()),
        sa.Column("symbols", sa.Text()),
        sa.PrimaryKeyConstraint("version", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_rule_use",
        sa.Column("version", sa.Integer(), autoincrement=False),
        sa.Column("number", sa.Integer(), autoincrement=False),
        sa.Column("count", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("version", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_sentence",
        sa.Column("text_id", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text()),
        sa.PrimaryKeyConstraint("text_id", "position"),
    )
    op.create_table(
        "ims_text",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_veto",
        sa.Column("key", sa.Text(), autoincrement=False),
        sa.Column("time", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_run",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("command", sa.Text(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("dev_text", sa.Integer()),
        sa.Column("time", sa.Text(), nullable=False),
        sa.Column("sections", sa.Text()),
        sa.ForeignKeyConstraint(
            ["dev_text"],
            ["ims_text.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "ims_version",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("parent", sa.Integer()),
        sa.Column("start", sa.Text(), nullable=False),
        sa.Column("classes", sa.Integer(), nullable=False),
        sa.Column("rules", sa.Integer(), nullable=False),
        sa.Column("last_rule_number", sa.Integer(), nullable=False),
        sa.Column("last_numeral", sa.Integer(), nullable=False),
        sa.Column("source_name", sa.Text()),
        sa.Column("source_format", sa.Text()),
        sa.Column("source_digest", sa.Text()),
        sa.ForeignKeyConstraint(
            ["parent"],
            ["ims_version.id"],
        ),
        sa.ForeignKeyConstraint(
            ["source_digest"],
            ["ims_content.digest"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_file",
        sa.Column("version", sa.Integer(), autoincrement=False),
        sa.Column("digest", sa.Text(), autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["digest"],
            ["ims_content.digest"],
        ),
        sa.ForeignKeyConstraint(
            ["version"],
            ["ims_version.id"],
        ),
        sa.PrimaryKeyConstraint("version", "digest"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_period",
        sa.Column("run", sa.Integer(), autoincrement=False),
        sa.Column("number", sa.Integer(), autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("sentences", sa.BigInteger(), nullable=False),
        sa.Column("words", sa.BigInteger(), nullable=False),
        sa.Column("cumulative_sentences", sa.BigInteger(), nullable=False),
        sa.Column("cumulative_words", sa.BigInteger(), nullable=False),
        sa.Column("text_id", sa.Integer()),
        sa.Column("digests", sa.Text(), nullable=False),
        sa.Column("time", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run"],
            ["ims_run.id"],
        ),
        sa.ForeignKeyConstraint(
            ["text_id"],
            ["ims_text.id"],
        ),
        sa.PrimaryKeyConstraint("run", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_step",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("run", sa.Integer(), nullable=False),
        sa.Column("cycle", sa.Integer(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("period", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer()),
        sa.Column("restored", sa.Integer()),
        sa.Column("stable", sa.Boolean(), nullable=False),
        sa.Column("basis", sa.Text(), nullable=False),
        sa.Column("time", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["restored"],
            ["ims_version.id"],
        ),
        sa.ForeignKeyConstraint(
            ["run"],
            ["ims_run.id"],
        ),
        sa.ForeignKeyConstraint(
            ["version"],
            ["ims_version.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_ims_step_run"), "ims_step", ["run"], unique=False)
    op.create_index(op.f("ix_ims_step_version"), "ims_step", ["version"], unique=False)
    op.create_table(
        "ims_change",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("operation", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("kept", sa.Boolean(), nullable=False),
        sa.Column("gain", sa.Double()),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("clump", sa.Text(), nullable=False),
        sa.Column("example", sa.Text()),
        sa.Column("examples", sa.Text(), nullable=False),
        sa.Column("requests", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["step"],
            ["ims_step.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(op.f("ix_ims_change_step"), "ims_change", ["step"], unique=False)
    op.create_table(
        "ims_figure",
        sa.Column("step", sa.Integer(), autoincrement=False),
        sa.Column("name", sa.Text(), autoincrement=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("value", sa.Double()),
        sa.ForeignKeyConstraint(
            ["step"],
            ["ims_step.id"],
        ),
        sa.PrimaryKeyConstraint("step", "name"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_tally",
        sa.Column("id", sa.Integer(), autoincrement=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("first_kind", sa.Text(), nullable=False),
        sa.Column("second_kind", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer()),
        sa.Column("first_period", sa.Integer(), nullable=False),
        sa.Column("period", sa.Integer(), nullable=False),
        sa.Column("sentences", sa.BigInteger(), nullable=False),
        sa.Column("words", sa.BigInteger(), nullable=False),
        sa.Column("total", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["step"],
            ["ims_step.id"],
        ),
        sa.ForeignKeyConstraint(
            ["version"],
            ["ims_version.id"],
        ),
        sa.PrimaryKeyConstraint("id"),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_ims_tally_step"), "ims_tally", ["step"], unique=False)
