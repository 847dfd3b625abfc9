"""How the kernels of analysis are compiled, and how they are loaded again quickly.

No kernel allocates. So none needs Numba's reference counting, which costs two atomic operations for each
array of each tuple that is passed, nor its run-time library, which takes half a second to load.
"""

import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from numba import njit, typeof, types
from numba.core.caching import FunctionCache
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering
from numba.extending import models, register_jitable, register_model, typeof_impl

Function = TypeVar("Function", bound=Callable[..., Any])


class _Lower(Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        self.function.attributes.add("optsize")


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):
    _name = "lowering_for_size"
    lowering_class = _Lower


class _Compiler(Compiler):
    """Our loops are short or already vectorised. To unroll them takes LLVM seconds, and gains nothing."""

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (_Lowering if one is NativeLowering else one, about) for one, about in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True, "pipeline_class": _Compiler}


class _Cache(FunctionCache):
    """Numba's own cache loads the whole compiler first, and misses an edit to a step in another file."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return *super()._index_key(signature, codegen), _fingerprint()


@cache
def _fingerprint() -> int:
    sources = map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))
    return zlib.crc32(
        b"".join(source for source in sources if re.search(rb"@(step|kernel|intrinsic)", source))
    )


def kernel(function: Function) -> Function:
    """Compile a function that Python may call, and that releases the interpreter's lock: `@kernel`."""
    compiled = njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = _Cache(function)
    return compiled


def step(function: Function) -> Function:
    """Make a function a part of the kernels that call it."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


def routine(function: Function) -> Function:
    """Like `step`, for a function that is too large to inline."""
    return register_jitable(**_OPTIONS)(function)


class _Record(types.NamedTuple):
    pass


@register_model(_Record)
class _RecordModel(models.TupleModel):
    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    from_argument = as_argument


def record(kind: Function) -> Function:
    """Pass a named tuple of arrays between steps whole. Numba is slow to take it apart in every call."""
    typeof_impl.register(kind)(lambda value, _: _Record([typeof(field) for field in value], kind))
    return kind
