"""A user's file that the page edits, and that other programs may change meanwhile."""

import stat
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from ims.reader import digest_of
from lrs.text.decoding import own_encoding, read_text
from lrs.text.writing import write_atomically
from sls.errors import SlsError

_BOM = "\ufeff"


class Document(NamedTuple):
    """A file that need not exist yet."""

    path: Path
    encoding: str | None = None
    original: Path | None = None
    """What stands for it until then."""

    @property
    def source(self) -> Path:
        """The file to read."""
        return self.original if self.original and not self.path.exists() else self.path

    def content(self) -> bytes:
        """Its bytes."""
        return self.source.read_bytes() if self.source.exists() else b""

    def digest(self) -> str:
        """What a writer must show to have seen."""
        return digest_of(self.content())

    def text(self) -> str:
        """As a browser's editor holds it: with line feeds, and no byte-order mark."""
        return self._raw().removeprefix(_BOM).replace("\r\n", "\n").replace("\r", "\n")

    def encoded(self, text: str) -> bytes:
        """The bytes of a new text, with the file's own line ends and mark."""
        if "\0" in text:
            raise SlsError(f"{self.path} cannot hold a NUL character")
        if text == self.text():
            return self.content()
        raw = self._raw()
        return (
            _BOM * raw.startswith(_BOM) + (text.replace("\n", "\r\n") if "\r\n" in raw else text)
        ).encode()

    def check(self, seen: str) -> None:
        """Refuse to go on from anything but what the file holds."""
        if self.digest() != seen:
            raise SlsError(f"{self.path} has changed since the page read it, so nothing was written")

    def write(self, content: bytes, seen: str) -> None:
        """Replace the very bytes that were seen."""
        self.check(seen)
        if self.path.exists() and not self.path.stat().st_mode & stat.S_IWUSR:
            raise SlsError(f"{self.path} is read-only")
        write_atomically(self.path, content)

    def add_line(self, line: str) -> None:
        """At the end, unless it is there."""
        seen, text = self.digest(), self.text()
        if line not in text.split("\n"):
            self.write(self.encoded(text + "\n" * (text[-1:] not in "\n") + line + "\n"), seen)

    def _raw(self) -> str:
        encoding = own_encoding(self.path, self.encoding) if self.source == self.path else None
        return read_text(self.source, encoding) if self.source.exists() else ""


def merged(base: str, mine: str, theirs: str) -> str:
    """Two edits of one text, line by line. Where they clash, both stand, between markers."""
    old, *sides = (text.split("\n") for text in (base, mine, theirs))
    ours, others = (_kept(old, side) for side in sides)
    anchors = [(at, ours[at], others[at]) for at in ours if at in others]
    lines: list[str] = []
    starts: Sequence[int] = (0, 0, 0)
    for ends in (*anchors, (len(old), *map(len, sides))):
        was, here, there = (text[a:b] for text, a, b in zip((old, *sides), starts, ends, strict=True))
        if was == here or there in (was, here):
            lines += there if was == here else here
        else:
            lines += ["<<<<<<< this page", *here, "=======", *there, ">>>>>>> the file"]
        lines += old[ends[0] : ends[0] + 1]
        starts = [end + 1 for end in ends]
    return "\n".join(lines)


def _kept(old: list[str], new: list[str]) -> dict[int, int]:
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {a + k: b + k for a, b, size in blocks for k in range(size)}
