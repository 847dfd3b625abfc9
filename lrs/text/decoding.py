"""Files as text."""

import codecs
import importlib
import io
import re
import sys
import unicodedata
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

import webencodings

from lrs import limits
from lrs.errors import LrsError

HEAD_BYTES = 1 << 16
_PACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_ZIPPED = {".docx": "a Word document", ".xlsx": "an Excel workbook", ".odt": "an OpenDocument text"}
_SIGNATURES = {
    b"PK\3\4": "a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "an RTF document",
    b"\x1f\x8b": "gzip data whose name lacks .gz",
    b"SQLite format 3\0": "an SQLite database",
}


class OpenText(NamedTuple):
    """A file that is being read."""

    name: str
    head: str
    """The whole lines among its first bytes, by which its kind is judged. Of a pipe, those that have come."""
    lines: Iterator[str]
    """All its lines, in NFC."""


def file_name(path: str | Path) -> str:
    """What messages call the file."""
    return "<stdin>" if path == "-" else str(path)


def extension(path: str | Path) -> str:
    """In lower case, and under any `.gz`, `.bz2` or `.xz`."""
    name = Path(Path(path).name.lower() or "-")
    return (Path(name.stem) if name.suffix in _PACKERS else name).suffix


def open_text(path: str | Path, encoding: str | None = None) -> OpenText:
    """A file, or stdin for `-`. It is closed when its lines have been read, or dropped."""
    pieces = _pieces(path, encoding, whole=False)
    return OpenText(file_name(path), next(pieces), _normal(pieces))


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file, or of stdin for `-`, as they arrive and with their own line ends."""
    pieces = _pieces(path, encoding, whole=False)
    next(pieces)
    yield from pieces


def normal_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """The same in NFC, and without byte-order marks: files that were joined have one at each joint."""
    return _normal(read_lines(path, encoding))


def filled_lines(path: str | Path, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each of those that is not blank, stripped, with its number."""
    for number, line in enumerate(normal_lines(path, encoding), 1):
        if text := line.strip():
            yield number, text


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The whole of a grammar file."""
    _, *pieces = _pieces(path, encoding, whole=True)
    return "".join(pieces)


def _normal(lines: Iterable[str]) -> Iterator[str]:
    return (unicodedata.normalize("NFC", line.lstrip("\ufeff")) for line in lines)


def _pieces(path: str | Path, encoding: str | None, whole: bool) -> Generator[str, None, None]:
    """The head, and then all of the text."""
    if not isinstance(path, str | Path):
        raise LrsError(f"expected the path of a file, and got {type(path).__name__}")
    name, number = file_name(path), 1
    unit, limit = (
        ("grammar", limits.MAX_GRAMMAR_CHARACTERS) if whole else ("line", limits.MAX_LINE_CHARACTERS)
    )
    packer = _PACKERS.get(Path(path).suffix.lower())
    try:
        with ExitStack() as stack:
            stream: Any = (
                sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb", HEAD_BYTES))
            )
            if packer or not hasattr(stream, "peek"):
                unpacked = importlib.import_module(packer).open(stream) if packer else stream
                stream = io.BufferedReader(unpacked, HEAD_BYTES)
            head = stream.peek(HEAD_BYTES)
            _check_type(head, path)
            codec = _codec(head, encoding or "utf-8")
            yield _whole_lines(head, codec)
            # Bad bytes come through as surrogates, so that the message can give their line.
            file = io.TextIOWrapper(stream, codec, "surrogateescape", newline="")
            stack.callback(lambda: file.closed or file.detach())
            while piece := (file.read if whole else file.readline)(limit + 1):
                if ("\0" in piece or not piece.isascii()) and (bad := _NOT_TEXT.search(piece)):
                    number += piece.count("\n", 0, bad.start())
                    raise UnicodeError
                if len(piece) > limit:
                    raise LrsError(f"{name}:{number}: a {unit} holds at most {limit:,} characters")
                yield piece
                number += 1
    except LookupError:
        raise LrsError(f"unknown encoding {encoding}") from None
    except UnicodeError:
        advice = "save it as UTF-8, or name its encoding with --encoding"
        raise LrsError(f"{name}:{number}: this is not {encoding or 'UTF-8'} text; {advice}") from None
    except LrsError:
        raise
    except Exception as error:  # Each packer has errors of its own.
        if not (packer or isinstance(error, OSError)):
            raise
        cause = getattr(error, "strerror", None) or f"it cannot be unpacked ({error})"
        raise LrsError(f"{name}: {cause}") from None


def _codec(head: bytes, encoding: str) -> str:
    """As a browser decodes: a byte-order mark decides, and Latin-1 means Windows-1252."""
    known = webencodings.lookup(encoding) or webencodings.lookup(codecs.lookup(encoding).name)
    if known and known.name not in ("replacement", "x-user-defined"):
        return str(webencodings.decode(head[:3], known)[1].codec_info.name)
    "".encode(encoding)  # Python has more encodings than the web, and some codecs that are none.
    return encoding


def _whole_lines(head: bytes, codec: str) -> str:
    text = re.sub("\r\n?", "\n", head.decode(codec, "replace").replace("\ufeff", ""))
    return text[: text.rfind("\n") + 1] or text if len(head) >= io.DEFAULT_BUFFER_SIZE // 2 else text


def _check_type(head: bytes, path: str | Path) -> None:
    for signature, kind in _SIGNATURES.items():
        if head.startswith(signature):
            kind = _ZIPPED.get(extension(path), kind) if signature.startswith(b"PK") else kind
            named = f" ({extension(path)})" if extension(path) and signature[0] != 0x1F else ""
            raise LrsError(f"{file_name(path)}: this is {kind}{named}; save or unpack it as plain text")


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
