"""What Alembic runs: the migrations, on the connection and in the transaction that the store hands it."""

from alembic import context

from ims.schema import REVISION_TABLE

context.configure(context.config.attributes["connection"], version_table=REVISION_TABLE)
context.run_migrations()
