"""How ACS's kernels are compiled: by Numba as it comes, unless a program that uses ACS has a better way."""

from collections.abc import Callable
from typing import Any, Literal

Use = Literal["bare", "allocating", "step"]
Compiler = Callable[[Callable[..., Any], Use], Any]


def _stock(function: Callable[..., Any], use: Use) -> Any:
    from numba import njit

    if use == "step":
        return njit(error_model="numpy", forceinline=True)(function)
    try:
        return njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError:  # No folder can be written to.
        return njit(nogil=True, error_model="numpy")(function)


compiler: Compiler = _stock


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that makes no array."""
    return compiler(function, "bare")


def allocating(function: Callable[..., Any]) -> Any:
    """Compile a function that may."""
    return compiler(function, "allocating")


def inlined(function: Callable[..., Any]) -> Any:
    """Make a function a part of the kernels that call it."""
    return compiler(function, "step")
