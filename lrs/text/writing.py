"""Writing files whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_OPEN_FILES = Path("/proc/self/fd")


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one or none.

    Where the system allows, the new file has no name until it is whole. Elsewhere it has a hidden one.
    """
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A pipe or a device, such as /dev/stdout, cannot be replaced.
        path.write_bytes(data)
        return
    target = path.resolve()
    draft = target.with_name(f".sls-{os.urandom(6).hex()}.tmp")
    try:
        nameless = _nameless_file(target.parent)
        with nameless or draft.open("xb") as file:
            if target.exists():
                (_path_of(file) if nameless else draft).chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                with suppress(FileExistsError):
                    return _link(file, target)
                _link(file, draft)  # A link replaces nothing, so this one is renamed.
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def _nameless_file(folder: Path) -> BinaryIO | None:
    """Linux has them, on most file systems."""
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _path_of(file: BinaryIO) -> Path:
    return _OPEN_FILES / str(file.fileno())


def _link(file: BinaryIO, name: Path) -> None:
    """The source is absolute, so its folder is ignored. But only with one does Python follow the link."""
    os.link(_path_of(file), name, src_dir_fd=file.fileno())
