"""Files as text."""

import codecs
import io
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lrs.errors import LrsError
from lrs.limits import MAX_GRAMMAR_CHARACTERS, MAX_LINE_CHARACTERS

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def file_name(path: str | Path) -> str:
    """What messages call the file."""
    return "<stdin>" if path == "-" else str(path)


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file, or of stdin for `-`, as they arrive and with their own line ends."""
    return _pieces(path, encoding or "UTF-8", whole=False)


def normal_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """The same in NFC, and without byte-order marks: files that were joined have one at each joint."""
    return (unicodedata.normalize("NFC", line.lstrip("\ufeff")) for line in read_lines(path, encoding))


def filled_lines(path: str | Path, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each of those that is not blank, stripped, with its number."""
    for number, line in enumerate(normal_lines(path, encoding), 1):
        if text := line.strip():
            yield number, text


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The whole of a grammar file."""
    return "".join(_pieces(path, encoding or "UTF-8", whole=True))


def _pieces(path: str | Path, encoding: str, whole: bool) -> Iterator[str]:
    name, number = file_name(path), 1
    unit, limit = ("grammar", MAX_GRAMMAR_CHARACTERS) if whole else ("line", MAX_LINE_CHARACTERS)
    advice = f"this is not {encoding} text; save it as UTF-8, or name its encoding with --encoding"
    try:
        "".encode(encoding)
        stream = sys.stdin.buffer if path == "-" else Path(path).open("rb")  # noqa: SIM115
        # Bad bytes come through as surrogates, so that the message can give their line.
        file = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
        try:
            while piece := (file.read if whole else file.readline)(limit + 1):
                if ("\0" in piece or not piece.isascii()) and (bad := _NOT_TEXT.search(piece)):
                    number += piece.count("\n", 0, bad.start())
                    raise UnicodeError
                if len(piece) > limit:
                    raise LrsError(f"{name}:{number}: a {unit} holds at most {limit:,} characters")
                yield piece
                number += 1
        finally:
            if path != "-":
                file.close()
            elif not file.closed:
                file.detach()
    except LookupError:
        raise LrsError(f"unknown encoding {encoding}") from None
    except UnicodeError:
        raise LrsError(f"{name}:{number}: {advice}") from None
    except OSError as error:
        raise LrsError(f"{name}: {error.strerror}") from None


def own_encoding(path: str | Path, encoding: str | None) -> str | None:
    """That of a file that goes with the text. SLS writes UTF-8, whatever --encoding the text needs."""
    if encoding and Path(path).is_file():
        with suppress(UnicodeError, LookupError):
            codecs.lookup(encoding)  # A misspelled name is still a mistake, which the reader reports.
            text = Path(path).read_bytes().decode()
            # ASCII bytes may be ISO 2022, and with NULs among them they are UTF-16.
            if "\0" not in text and (not text.isascii() or "16" in encoding or "32" in encoding):
                return None
    return encoding
