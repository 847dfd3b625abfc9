"""Writing a report's files into a folder without replacing anything of the user's."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from lrs.text.writing import write_atomically
from sls.errors import SlsError

LEDGER = ".sls-written"
"""Lines of `SHA-256, two spaces, name`, as `sha256sum` writes them, for the files that were written here."""


def publish(files: Mapping[str, str], folder: Path, force: bool = False) -> None:
    """Write the files, or none. Without `force`, one is replaced only if it is still as SLS wrote it."""
    entries = [_entry(name, content.encode()) for name, content in files.items()]
    check_folder(files, folder, force, entries)
    folder.mkdir(parents=True, exist_ok=True)
    # The ledger goes first and keeps its old lines, so that after a kill both versions are known.
    lines = dict.fromkeys([*_ledger(folder), *entries])
    write_atomically(folder / LEDGER, "".join(f"{line}\n" for line in lines))
    for name, content in files.items():
        write_atomically(folder / name, content)


def withdraw(names: Iterable[str], folder: Path) -> None:
    """Delete those of an earlier report's files that are still as SLS wrote them."""
    known = _ledger(folder)
    for name in names:
        if (path := folder / name).is_file() and _entry(name, path.read_bytes()) in known:
            path.unlink()


def check_folder(names: Iterable[str], folder: Path, force: bool, coming: Iterable[str] = ()) -> None:
    """Refuse now what `publish` would refuse later."""
    for path in (folder, *folder.parents):
        if path.exists() and not path.is_dir():
            raise SlsError(f"{path} is a file, and the report needs a folder")
    known = {*_ledger(folder), *coming}
    for name in names:
        path = folder / name
        if path.is_dir():
            raise SlsError(f"{path} is a folder, and the report needs its name; use another one")
        if path.exists() and not force and _entry(name, path.read_bytes()) not in known:
            raise SlsError(f"{path} exists and is not as SLS wrote it; use another folder, or --force")


def _ledger(folder: Path) -> list[str]:
    path = folder / LEDGER
    return path.read_text("utf-8", "replace").splitlines() if path.exists() else []


def _entry(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"
