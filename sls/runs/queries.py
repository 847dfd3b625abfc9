"""`sql` and `find`: asking the store."""

from typing import Any

from ims.retrieval import Hit, retrieve
from ims.store import Store


def sql(query: str, store: Store) -> list[dict[str, Any]]:
    """The rows of one read-only statement. `store.asking` gives them one at a time."""
    return store.sql(query)


def find(query: str, store: Store, run: int | None = None, limit: int | None = None) -> list[Hit]:
    """The statistics, rules, clumps and requests of a run (the last, by default) that meet a query."""
    with store.reading() as reader:
        return retrieve(reader, reader.run(run).number, query, limit)
