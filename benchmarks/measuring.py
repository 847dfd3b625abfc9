"""What a whole process costs, ours or a peer's."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

SLS = sys.executable, "-m", "sls"

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}
_LAUNCHER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.spawnvp(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)
wall = time.perf_counter() - began
print("", status, usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss, file=sys.stderr)
"""


class Usage(NamedTuple):
    """CPU time, wall time and peak memory, and what was printed."""

    seconds: float
    wall: float
    megabytes: float
    out: str


def measured(folder: Path | str, *command: object, environment: Mapping[str, str] | None = None) -> Usage:
    """Run a command in a folder. A small launcher starts it: a child inherits its parent's peak memory."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    variables = {**os.environ, **_ONE_THREAD, **_AS_INSTALLED, **(environment or {})}
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as out:
        done = subprocess.run(
            launch, cwd=folder, stdout=out, stderr=subprocess.PIPE, env=variables, check=True
        )
        said, *figures = done.stderr.decode(errors="replace").rsplit(" ", 4)
        status, seconds, wall, kilobytes = map(float, figures)
        if status:
            raise SystemExit(f"{command[0]} failed: {said[-300:]}")
        out.seek(0)
        return Usage(seconds, wall, kilobytes / 1024, out.read())
