"""The files of `words` and `syntagma`: paths, word classes, Parameters.txt and Classnames.txt."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from lrs.decoding import filled_lines
from sls.commands.writing import check_outputs as check_outputs
from sls.commands.writing import write_outputs as write_outputs
from sls.errors import SlsError

if TYPE_CHECKING:
    from collections.abc import Mapping

    from acs.tags.classification import StructuralTags

TITLE_LINES = 5
_SPACED_PATH = re.compile(r"([01]+)([ ,;]) *+(.+?) *\2 *+(\d+)")
_PARAMETER = re.compile(r"(?:[^=:]*[=:])?\s*(\S+?)\s*(%?)\s*(?:(?:#|//).*)?")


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
    for number, line in filled_lines(path, encoding):
        fields = _fields(line)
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


def _fields(line: str) -> list[str]:
    """A quote is a word like any other, unless a spreadsheet has put a pair round every field."""
    fields = [field.strip() for field in line.split("\t")]
    if len(fields) == 1 and len(line) < 1000 and (spaced := _SPACED_PATH.fullmatch(line)):
        return list(spaced.group(1, 3, 4))
    if all(len(field) > 2 and field[0] == field[-1] == '"' for field in fields):
        return [field[1:-1].replace('""', '"') for field in fields]
    return fields


def read_parameters(path: str | Path, encoding: str | None = None) -> dict[str, float]:
    """Parameters 1 to 8, one to a line. A label before `=` or `:`, and a comment, are passed over."""
    from pydantic import ValidationError

    from sls.settings.syntagma import RunningParameters

    names = list(RunningParameters.model_fields)[:8]
    lines = [
        (number, line) for number, line in filled_lines(path, encoding) if not line.startswith(("#", "//"))
    ]
    if len(lines) == len(names) + 1 and not any(map(str.isdigit, lines[0][1])):
        del lines[0]  # A title.
    values = {}
    for place, (name, (number, line)) in enumerate(zip(names, lines, strict=False), 1):
        found = _PARAMETER.fullmatch(line[:200])
        # No parameter runs to thousands, so a comma can only be a decimal one.
        spelled = found[1].replace(",", ".") if found else line
        if found and found[2] and name == "context_share":
            spelled += "e-2"
        try:
            values[name] = getattr(RunningParameters.model_validate({name: spelled}), name)
        except ValidationError as error:
            cause = error.errors()[0]["msg"]
            raise SlsError(f"{path}:{number}: Parameter {place} is {line[:40]!r}: {cause}") from None
    if len(lines) != len(names):
        raise SlsError(
            f"{path}: expected {len(names)} parameters, one to a line, and found {len(lines)} lines"
        )
    return values


def read_class_names(path: str | Path, encoding: str | None = None) -> list[str]:
    """One name to a line."""
    names: dict[str, int] = {}
    for number, line in filled_lines(path, encoding):
        name = " ".join(line.split())
        if names.setdefault(name, number) != number:
            raise SlsError(f"{path}:{number}: the name {name[:40]!r} is already on line {names[name]}")
    return list(names)
