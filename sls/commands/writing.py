"""The files that a command is told to write: refused before the work if need be, and never lost to it."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from lrs.text.writing import write_atomically
from sls.errors import SlsError

if TYPE_CHECKING:
    from ims.store import Store


def check_outputs(*paths: str | Path | None) -> None:
    """Refuse, before the work is done, files that could not be written."""
    named = [Path(path) for path in paths if path]
    for path in named:
        if path.is_dir() or not path.parent.is_dir():
            raise SlsError(f"{path}: {'it is a folder' if path.is_dir() else 'no such folder'}")
        is_device = path.exists() and not path.is_file()
        if not is_device and not os.access(path.resolve().parent, os.W_OK):
            raise SlsError(f"{path}: the folder cannot be written to")
        if sum(path.resolve() == other.resolve() for other in named) > 1:
            raise SlsError(f"{path} is named for two outputs")


def check_unused(path: Path, force: bool, content: bytes | None = None) -> None:
    """With no store to ask, a file is replaced only with `force`, or by the same bytes."""
    check_outputs(path)
    if path.is_file() and not force and path.read_bytes() != content:
        raise SlsError(f"{path} exists; --force replaces it")


def write_outputs(store: Store, writers: Mapping[str | None, Callable[[], str]], force: bool) -> list[str]:
    """Write the files that are named, and return their digests.

    Without `force`, only a recorded run's file is replaced.
    """
    from ims.reader import digest_of

    contents = {name: text() for name, text in writers.items() if name}
    digests = [digest_of(content.encode()) for content in contents.values()]
    for path, digest in zip(map(Path, contents), digests, strict=True):
        if store.path and path.resolve() == store.path.resolve():
            raise SlsError(f"{path} is the store; name another file")
        old = path.read_bytes() if path.is_file() and not force else b""
        if old and digest_of(old) != digest and not _recorded(store, digest_of(old)):
            raise SlsError(
                f"{path} exists, and no run in the store wrote it; name another file, or use --force"
            )
    for name, content in contents.items():
        write_atomically(Path(name), content)
    return digests


def _recorded(store: Store, digest: str) -> bool:
    if not store.exists():
        return False
    with store.reading() as reader:
        return any(digest in run.settings.get("wrote", ()) for run in reader.runs())
