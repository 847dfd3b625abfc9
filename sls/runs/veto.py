"""`veto`: forbid changes in every later cycle."""

from collections.abc import Sequence
from typing import NamedTuple

from ims.store import Store
from sls.errors import SlsError
from sls.loop.vetoes import check_vetoes, vetoing


class Veto(NamedTuple):
    """A change that is forbidden."""

    key: str
    proposed: bool
    """Whether any run in the store has proposed it. If none has, the key may be mistyped."""


def veto(store: Store, changes: Sequence[str | int] = (), lift: bool = False) -> list[Veto]:
    """Forbid changes, by key, pattern or request number, or allow them again. Returns every veto in force."""
    with store.reading() as reader:
        keys = [reader.key_of(change) if isinstance(change, int) else change.strip() for change in changes]
        for key in keys:
            if not key or (lift and key not in reader.vetoes()):
                raise SlsError(f"{key} is not vetoed" if key else "a key is empty")
        proposed = reader.keys()
        check_vetoes(() if lift else keys, reader.class_names(), proposed)
    if keys:
        with store.writing() as writer:
            for key in keys:
                (writer.lift_veto if lift else writer.veto)(key)
    with store.reading() as reader:
        return [Veto(key, any(map(vetoing([key]), proposed))) for key in reader.vetoes()]
