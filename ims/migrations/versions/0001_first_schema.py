"""The first schema. A store is made whole at its release's revision, so no migration leads to this one."""

revision = "0001"
down_revision = None
