"""The files that Syntagma reads beside its text: Parameters.txt and Classnames.txt."""

import re
from pathlib import Path

from lrs.text.decoding import filled_lines, own_encoding
from sls.errors import SlsError

_PARAMETER = re.compile(r"(?:[^=:]*[=:])?\s*(\S+?)\s*(%?)\s*(?:(?:#|//).*)?")


def read_parameters(path: str | Path, encoding: str | None = None) -> dict[str, float]:
    """Parameters 1 to 8, one to a line. A label before `=` or `:`, and a comment, are passed over."""
    from pydantic import ValidationError

    from sls.settings.syntagma import RunningParameters

    names = list(RunningParameters.model_fields)[:8]
    lines = [
        (number, line)
        for number, line in filled_lines(path, own_encoding(path, encoding))
        if not line.startswith(("#", "//"))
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
    for number, line in filled_lines(path, own_encoding(path, encoding)):
        name = " ".join(line.split())
        if names.setdefault(name, number) != number:
            raise SlsError(f"{path}:{number}: the name {name[:40]!r} is already on line {names[name]}")
    return list(names)
