"""The control file of `clump`."""

from pathlib import Path
from typing import Any

from pydantic import Field

from acs.control import Control
from sls.errors import SlsError
from sls.settings.reading import read_yaml


class ControlFile(Control):
    """One experiment, or the defaults for a list of them."""

    experiments: tuple[Control, ...] = Field(default=(), max_length=1000)


def read_controls(path: str | Path | None = None, **options: Any) -> list[Control]:
    """The file's experiments. An option overrides an experiment's setting, and that the file's default."""
    file = read_yaml(ControlFile, path)
    shared = file.model_dump(exclude_unset=True, exclude={"experiments"})
    given = {name: value for name, value in options.items() if value is not None}
    entries = [entry.model_dump(exclude_unset=True) for entry in file.experiments] or [{}]
    controls = [read_yaml(Control, None, **shared | entry | given) for entry in entries]
    for control in controls:
        if fault := control.conflict():
            raise SlsError(f"{path}: {fault}" if path and not given else fault)
    return controls
