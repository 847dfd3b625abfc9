"""Files as lines of text."""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from lrs.errors import LrsError
from lrs.limits import MAX_GRAMMAR_CHARACTERS, MAX_LINE_CHARACTERS

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def file_name(path: str | Path) -> str:
    """What messages call the file."""
    return "<stdin>" if path == "-" else str(path)


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file, or of stdin for `-`, as they arrive and with their own line ends."""
    name, encoding = file_name(path), encoding or "UTF-8"
    advice = f"this is not {encoding} text; save it as UTF-8, or name its encoding with --encoding"
    number = 0
    try:
        stream = sys.stdin.buffer if path == "-" else Path(path).open("rb")  # noqa: SIM115
        try:
            # Bad bytes come through as surrogates, so that the message can give their line.
            file = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
        except LookupError:
            raise LrsError(f"unknown encoding {encoding}") from None
        try:
            while line := file.readline(MAX_LINE_CHARACTERS + 1):
                number += 1
                if len(line) > MAX_LINE_CHARACTERS:
                    raise LrsError(
                        f"{name}:{number}: a line holds at most {MAX_LINE_CHARACTERS:,} characters"
                    )
                if "\0" in line or (not line.isascii() and _NOT_TEXT.search(line)):
                    raise LrsError(f"{name}:{number}: {advice}")
                yield line
        finally:
            if path != "-":
                file.close()
            elif not file.closed:
                file.detach()
    except UnicodeError:
        raise LrsError(f"{name}:{number + 1}: {advice}") from None
    except OSError as error:
        raise LrsError(f"{name}: {error.strerror}") from None


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The whole of a grammar file."""
    lines, size = [], 0
    for line in read_lines(path, encoding):
        lines.append(line)
        size += len(line)
        if size > MAX_GRAMMAR_CHARACTERS:
            raise LrsError(
                f"{file_name(path)}: a grammar holds at most {MAX_GRAMMAR_CHARACTERS:,} characters"
            )
    return "".join(lines)
