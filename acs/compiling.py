"""How the kernels that allocate nothing are compiled.

They do without Numba's reference counting, so passing a tuple of arrays costs nothing.
"""

from collections.abc import Callable
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache

inlined = njit(_nrt=False, error_model="numpy", forceinline=True)


class _QuickCache(FunctionCache):
    """Loads machine code without first starting the compiler, which takes a third of a second."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function once, and keep it on disk."""
    compiled = njit(nogil=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)(function)
    compiled._cache = _QuickCache(function)
    return compiled
