"""Long work, in a process of its own: a kernel cannot be interrupted, and the store survives a kill."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from acs.errors import AcsError
from ims.errors import ImsError
from lrs.errors import LrsError
from sls.errors import SlsError

MISTAKES = (LrsError, ImsError, AcsError, SlsError, OSError)
Tell = Callable[[str], None]
Work = Callable[[Tell, Tell], None]
"""It is given where to say what it has done, and what it is doing."""


def cause_of(error: Exception) -> str:
    """A user's mistake, as the commands word it."""
    return (
        f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
    )


class Job:
    """It starts at once. `then` is called in this process, however the work ends."""

    def __init__(self, kind: str, work: Work, then: Callable[[], str | None] = lambda: None) -> None:
        self.kind, self.state, self._cancelled = kind, "running", False
        self._lines: list[str] = []
        self._activity, self._error, self._began, self._ended = "starting", "", time.time(), 0.0
        context = multiprocessing.get_context("spawn")
        reports, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_do, args=(work, sender), daemon=True)
        self._process.start()
        sender.close()
        self._watcher = threading.Thread(target=self._watch, args=(reports, then), daemon=True)
        self._watcher.start()

    def record(self) -> dict[str, Any]:
        """How it stands."""
        told = {"lines": self._lines[:], "activity": self._activity, "error": self._error}
        times = {"began": self._began, "seconds": round((self._ended or time.time()) - self._began)}
        return {"kind": self.kind, "state": self.state, **told, **times}

    def cancel(self) -> None:
        """Returns when all is over."""
        if self.state == "running":
            self._cancelled = True
            self._process.kill()
        self._watcher.join()

    def _watch(self, reports: Connection, then: Callable[[], str | None]) -> None:
        with reports, suppress(EOFError, OSError):
            while True:
                kind, text = reports.recv()
                self._lines.append(text) if kind == "line" else setattr(self, f"_{kind}", text)
        self._process.join()
        if self._process.exitcode and not (self._cancelled or self._error):
            self._error = f"the work ended with status {self._process.exitcode}; see the terminal"
        try:
            self._lines += filter(None, [then()])
        except MISTAKES as error:
            self._error = self._error or cause_of(error)
        finally:
            self._ended = time.time()
            self.state = "failed" if self._error else "cancelled" if self._process.exitcode else "done"


def _do(work: Work, sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    try:
        work(lambda text: sender.send(("line", text)), lambda text: sender.send(("activity", text)))
    except MISTAKES as error:
        sender.send(("error", cause_of(error)))


def _end_with_the_server() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
