"""Machine code on disk. What cannot be read is compiled again, and what cannot be written is only lost.

A file is a checksum, a line of JSON, and an object file.
"""

import json
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from lrs.native.loading import Code, processor

_PACKAGES = ("lrs", "acs", "sls")
_FOLDER = "NUMBA_CACHE_DIR"


def cached(function: Callable[..., Any], arguments: str, make: Callable[[], Code]) -> Code:
    """The function's code for arguments of that description. It is made only if no file has it."""
    settings = sorted(
        item for item in os.environ.items() if item[0].startswith("NUMBA_") and item[0] != _FOLDER
    )
    use = f"{arguments} {processor()} {settings}"
    name = f"{function.__module__}.{function.__name__}-{zlib.crc32(use.encode()):08x}.kernel"
    key = [use, fingerprint(function)]
    for folder in _folders(function):
        with suppress(OSError, ValueError):
            checksum, rest = (folder / name).read_bytes().split(b"\n", 1)
            header, object_file = rest.split(b"\n", 1)
            if int(checksum) == zlib.crc32(rest) and (stored := json.loads(header))[:2] == key:
                return Code(stored[2], stored[3], object_file)
    code = make()
    rest = b"%b\n%b" % (json.dumps([*key, code.results, code.needed]).encode(), code.object_file)
    for folder in _folders(function):
        with suppress(OSError):  # A reader that meets half a file finds the checksum wrong.
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(b"%d\n%b" % (zlib.crc32(rest), rest))
            break
    return code


def _folders(function: Callable[..., Any]) -> Iterator[Path]:
    """The one that the user names. Else beside the source, or failing that in the user's cache."""
    if named := os.environ.get(_FOLDER):
        yield Path(named)
        return
    yield Path(function.__code__.co_filename).parent / "__pycache__"
    with suppress(RuntimeError):  # There is no home.
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sls1965" / "kernels"


@cache
def _layer() -> list[Path]:
    """The files that decide how all is compiled: ours, and those with Numba's and llvmlite's versions."""
    origins = [spec.origin for spec in map(find_spec, ("numba", "llvmlite")) if spec and spec.origin]
    return [*Path(__file__).parent.glob("*.py"), *(Path(one).with_name("_version.py") for one in origins)]


def fingerprint(function: Callable[..., Any]) -> int:
    """Changes with the file of every function that this one calls, and with every constant that they name."""
    found = {_digest(str(file)) for file in _layer()}
    waiting: list[Any] = [function]
    seen = set()
    while waiting:
        value = waiting.pop()
        value = getattr(value, "py_func", None) or value
        if isinstance(value, ModuleType) and value.__name__.startswith(_PACKAGES):
            found.add(_digest(value.__file__))
        elif isinstance(value, FunctionType) and value.__module__.startswith(_PACKAGES) and value not in seen:
            seen.add(value)
            found.add(_digest(value.__code__.co_filename))
            named = {name: value.__globals__.get(name) for name in _names(value.__code__)}
            found.update(
                f"{name}={at!r}" for name, at in named.items() if isinstance(at, int | float | tuple)
            )
            waiting += named.values()
    return zlib.crc32("\n".join(sorted(found)).encode())


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


@cache
def _digest(path: str) -> str:
    return str(zlib.crc32(Path(path).read_bytes()))
