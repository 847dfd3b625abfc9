"""How kernels are compiled, and kept on disk. docs/benchmarks.md has what each choice here gains."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from numba import njit
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.extending import register_jitable

from lrs.native.caching import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


class _Lower(Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        self.function.attributes.add("optsize")


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):
    _name = "lowering_for_size"
    lowering_class = _Lower


class _NoUnrolling(Compiler):
    """The chart's loops are short or already vectorised, and to unroll them takes LLVM seconds."""

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (_Lowering if one is NativeLowering else one, about) for one, about in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


_BARE = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _cached(function: Function, **options: Any) -> Function:
    compiled = njit(nogil=True, **options)(function)
    with suppress(RuntimeError):  # No folder can be written to, so each process compiles for itself.
        compiled._cache = KernelCache(function, bare="_nrt" in options)
    return compiled


def allocating(function: Function) -> Function:
    """Compile a function that makes arrays. Like every kernel, it releases the interpreter's lock."""
    return _cached(function, error_model="numpy")


def bare(function: Function) -> Function:
    """Compile a function that makes no array.

    It does without Numba's reference counting, which costs two atomic operations for each array of each tuple
    that is passed, and loads without Numba's run-time library.
    """
    return _cached(function, **_BARE)


def kernel(function: Function) -> Function:
    """`bare`, for the chart, whose loops are not unrolled."""
    return _cached(function, pipeline_class=_NoUnrolling, **_BARE)


def step(function: Function) -> Function:
    """Make a function a part of the kernels that call it."""
    return register_jitable(forceinline=True, pipeline_class=_NoUnrolling, **_BARE)(function)


def routine(function: Function) -> Function:
    """Like `step`, for a function that is too large to inline."""
    return register_jitable(pipeline_class=_NoUnrolling, **_BARE)(function)
