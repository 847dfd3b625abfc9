"""A step that is written in several transactions, and yet is kept whole or not at all.

One long transaction would lock other writers out for a whole cycle. So each stage is committed to a draft,
which no view shows. The last stage publishes it. If that never comes, the run's next step clears it away.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ims.errors import ImsError
from ims.reader import Reader
from ims.store import Store
from ims.writer import Writer


@dataclass(frozen=True)
class DraftStep:
    """Its token tells it from a later draft that has taken its key."""

    store: Store
    run: int
    step: int
    token: str

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        """The store, with this draft in it."""
        with self.store.reading() as reader:
            self._check(reader)
            yield reader

    @contextmanager
    def writing(self, publish: bool = False) -> Iterator[Writer]:
        """One stage."""
        with self.store.writing() as writer:
            self._check(writer)
            if publish:
                writer.update_step(self.step, draft=None)
            yield writer

    def _check(self, reader: Reader) -> None:
        if reader.draft_token(self.step) != self.token:
            raise ImsError(f"another process has changed run {self.run}; --resume goes on from there")
