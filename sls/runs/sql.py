"""`sql`: ask the store a question."""

from typing import Any

from ims.store import Store


def sql(query: str, store: Store) -> list[dict[str, Any]]:
    """The rows of one read-only statement. `store.asking` gives them one at a time."""
    return store.sql(query)
