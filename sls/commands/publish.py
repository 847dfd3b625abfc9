"""Writing a report's files into a folder without replacing anything of the user's."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from sls.errors import SlsError
from sls.files import write_atomically

LEDGER = ".sls-written"
"""Lines of `SHA-256, two spaces, name`, as `sha256sum` writes them, for the files that were written here."""


def publish(files: Mapping[str, str], folder: Path, force: bool = False) -> None:
    """Write the files, or none. Without `force`, one is replaced only if it is still as SLS wrote it."""
    if folder.exists() and not folder.is_dir():
        raise SlsError(f"{folder} is a file, and the report needs a folder")
    ledger = folder / LEDGER
    earlier = ledger.read_text("utf-8", "replace").splitlines() if ledger.exists() else []
    entries = {name: _entry(name, content.encode()) for name, content in files.items()}
    for name, entry in entries.items():
        path = folder / name
        if path.exists() and not force and _entry(name, path.read_bytes()) not in (entry, *earlier):
            raise SlsError(f"{path} exists and is not as SLS wrote it; use another --out, or --force")
    folder.mkdir(parents=True, exist_ok=True)
    # The ledger goes first and keeps its old lines, so that after a kill both versions are known.
    write_atomically(ledger, "".join(f"{line}\n" for line in dict.fromkeys([*earlier, *entries.values()])))
    for name, content in files.items():
        write_atomically(folder / name, content)


def _entry(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"
