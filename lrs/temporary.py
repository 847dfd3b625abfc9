"""Temporary files of pickled values."""

import pickle
import tempfile
from contextlib import suppress
from typing import IO


def appended(file: IO[bytes], value: object) -> int:
    """Pickle a value at the end of a temporary file, and return where it starts."""
    try:
        start = file.seek(0, 2)
        file.write(pickle.dumps(value))
        file.flush()
    except OSError as error:
        raise OSError(error.errno, error.strerror, tempfile.gettempdir()) from error
    return start


def discard(file: IO[bytes]) -> None:
    """Close a temporary file. On a full disk, that tries the write that failed once more."""
    with suppress(OSError):
        file.close()
