"""The files of word classes: paths, and `word TAB class`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from acs.delimited import delimited_rows
from lrs.text.decoding import normal_lines, own_encoding
from sls.errors import SlsError

if TYPE_CHECKING:
    from acs.tags.classification import StructuralTags

TITLE_LINES = 5
_SPACED_PATH = re.compile(r"([01]+)([ ,;]) *+(.+?) *\2 *+(\d+)")


def paths_text(tags: StructuralTags) -> str:
    """Lines of `bits TAB word TAB count`, by tag and then by falling count."""
    rows = zip(tags.paths.values(), tags.stream.words, tags.stream.counts.tolist(), strict=True)
    return "".join(
        [f"{path}\t{word}\t{count}\n" for path, word, count in sorted(rows, key=lambda row: row[0])]
    )


def classes_text(classes: Mapping[str, str]) -> str:
    """Lines of `word TAB class`."""
    return "".join([f"{word}\t{name}\n" for word, name in classes.items()])


def read_classes(path: str | Path, encoding: str | None = None) -> dict[str, str]:
    """Each word's class, from lines of `bits TAB word TAB count` or of `word TAB class`, below any title."""
    classes: dict[str, str] = {}
    width = 0
    for number, cells in delimited_rows(normal_lines(path, own_encoding(path, encoding)), "\t", str(path)):
        line = "\t".join(cells).strip()
        spaced = len(line) < 1000 and _SPACED_PATH.fullmatch(line) if "\t" not in line else None
        fields = list(spaced.group(1, 3, 4)) if spaced else [field.strip() for field in line.split("\t")]
        is_header = len(fields) == 3 and all(field.replace(" ", "").isalpha() for field in fields)
        if not classes and number <= TITLE_LINES and (len(fields) == 1 or is_header):
            continue
        width = width or len(fields)
        is_path = len(fields) == width == 3 and not fields[0].strip("01")
        if not all(fields) or not (is_path or len(fields) == width == 2):
            wanted = "word TAB class" if width == 2 else "bits TAB word TAB count"
            raise SlsError(f"{path}:{number}: expected `{wanted}`, and found {line[:40]!r}")
        word, name = (fields[1], fields[0]) if is_path else fields
        if classes.setdefault(word, name) != name:
            raise SlsError(f"{path}:{number}: {word[:40]!r} already has the class {classes[word][:40]}")
    if not classes:
        raise SlsError(f"{path}: no line has `bits TAB word TAB count`, or `word TAB class`")
    return classes
