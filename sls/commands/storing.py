"""The store that a command is given."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sls.commands.output import say

if TYPE_CHECKING:
    from ims.store import Store


def open_store(location: str) -> Store:
    """Refuses at once what is not a store, creates nothing yet, and says when it waits for another writer."""
    from ims.store import Store

    return Store(location, notify=say)
