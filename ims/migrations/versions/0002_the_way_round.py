"""A cycle is written in stages, as a draft; and it keeps its connections, its entropies and its K."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("ims_step", sa.Column("k", sa.Double()))
    op.add_column("ims_step", sa.Column("draft", sa.Text()))
    op.add_column("ims_step", sa.Column("ending", sa.Text()))
    op.add_column("ims_step", sa.Column("reason", sa.Text()))
    op.execute("UPDATE ims_step SET ending = 'stable' WHERE stable")
    op.add_column("ims_class", sa.Column("found", sa.Text()))
    op.add_column("ims_change", sa.Column("batch", sa.Integer()))
    op.add_column("ims_change", sa.Column("source", sa.Text()))
    op.create_table(
        "ims_connection",
        sa.Column("step", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("relation", sa.Text(), nullable=False),
        sa.Column("first", sa.Text(), nullable=False),
        sa.Column("second", sa.Text(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("step", "position"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_entropy",
        sa.Column("step", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("class", sa.Text(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("step", "position"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "ims_outcome",
        sa.Column("run", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("parses", sa.Double()),
        sa.Column("bits", sa.Double()),
        sa.PrimaryKeyConstraint("run", "position"),
    )
    op.create_table(
        "ims_offer",
        sa.Column("run", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("gap", sa.Integer(), nullable=False),
        sa.Column("sentences", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("gain", sa.Double(), nullable=False),
        sa.Column("tree_before", sa.Text(), nullable=False),
        sa.Column("tree_after", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("run", "position"),
    )
    op.create_table(
        "ims_operation",
        sa.Column("step", sa.Integer(), autoincrement=False),
        sa.Column("position", sa.Integer(), autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("account", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("step", "position"),
    )
    op.create_table(
        "ims_guide",
        sa.Column("run", sa.Integer(), autoincrement=False),
        sa.Column("kind", sa.Text()),
        sa.Column("text_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("run", "kind"),
        sqlite_with_rowid=False,
    )
