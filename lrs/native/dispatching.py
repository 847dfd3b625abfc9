"""Kernels that make arrays. They need Numba's run-time library, and so go by its dispatcher and its files.

Numba's own cache fails on a damaged file, and misses a change to a function or a constant that a kernel takes
from another file.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache

from lrs.native.caching import fingerprint


def dispatcher(function: Callable[..., Any]) -> Any:
    """What compiles the function for each kind of arguments that it meets, or finds it on disk."""
    compiled = njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # No folder can be written to, so each process compiles for itself.
        compiled._cache = _Cache(function)
    return compiled


class _Cache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is only lost."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return *super()._index_key(signature, codegen), fingerprint(self._py_func)
