"""Compiled kernels on disk.

Numba's own cache starts the whole compiler before it loads anything, fails on a damaged file, and misses a
change to a function or a constant that a kernel takes from another file.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from numba.core.caching import FunctionCache

_PACKAGES = ("lrs", "acs", "sls")


class KernelCache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is only lost."""

    def __init__(self, function: Callable[..., Any], bare: bool) -> None:
        super().__init__(function)
        self._bare = bare

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return (self._load_overload if self._bare else super().load_overload)(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return *super()._index_key(signature, codegen), fingerprint(self._py_func)


def fingerprint(function: Callable[..., Any]) -> int:
    """Changes with the file of every function that this one calls, and with every constant that they name."""
    found: set[str] = set()
    waiting: list[Any] = [function]
    seen = set()
    while waiting:
        value = waiting.pop()
        value = getattr(value, "py_func", None) or getattr(value, "_defn", value)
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
