"""Marking functions as kernels. docs/benchmarks.md has what each choice here gains.

Every kernel releases the interpreter's lock, and may be called by other kernels. Nothing is compiled or
loaded until it is called. Numba is imported only if it is needed, as that takes longer than parsing a page.
"""

import inspect
from collections.abc import Callable
from functools import cached_property, partial, update_wrapper
from threading import RLock
from typing import Any, TypeVar, cast

from lrs.native.arguments import Kind, codes, description, flatten
from lrs.native.caching import cached
from lrs.native.loading import Code, Options, linked

Function = TypeVar("Function", bound=Callable[..., Any])

_LOADING = RLock()


class _Part:
    """A function that kernels may call. Called from Python, it is plain Python."""

    def __init__(self, function: Callable[..., Any], options: Options) -> None:
        update_wrapper(self, function)
        self.py_func, self._options = function, options

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.py_func(*arguments, **keywords)

    def __reduce__(self) -> str:
        return self.py_func.__qualname__

    @cached_property
    def _numba_type_(self) -> Any:
        from lrs.native.lowering import part_type

        return part_type(self.py_func, self._options)


class _Bare(_Part):
    def __init__(self, function: Callable[..., Any], options: Options) -> None:
        super().__init__(function, options)
        self._calls: dict[Kind, Callable[[list[Any]], Any]] = {}

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if keywords or len(arguments) != self.py_func.__code__.co_argcount:
            bound = inspect.signature(self.py_func).bind(*arguments, **keywords)
            bound.apply_defaults()
            arguments = bound.args
        words: list[Any] = []
        kind = flatten(arguments, words)
        return (self._calls.get(kind) or self._loaded(kind))(words)

    def _loaded(self, kind: Kind) -> Callable[[list[Any]], Any]:
        with _LOADING:
            if kind not in self._calls:
                letters = codes(kind)
                code = cached(self.py_func, description(kind), partial(self._compiled, kind))
                self._calls[kind] = linked(code, letters, self.py_func.__name__)
            return self._calls[kind]

    def _compiled(self, kind: Kind) -> Code:
        from lrs.native.lowering import machine_code

        return machine_code(self.py_func, self._options, kind)


class _Allocating(_Part):
    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._dispatcher(*arguments, **keywords)

    @cached_property
    def _dispatcher(self) -> Any:
        with _LOADING:
            from lrs.native.dispatching import dispatcher

            return vars(self).setdefault("_dispatcher", dispatcher(self.py_func))


def allocating(function: Function) -> Function:
    """Compile a function that makes arrays."""
    return cast(Function, _Allocating(function, Options(allocates=True)))


def bare(function: Function) -> Function:
    """Compile a function that makes no array. It takes numbers, arrays and tuples, and returns numbers.

    It does without Numba's reference counting, which costs two atomic operations for each array of each tuple
    that is passed.
    """
    return cast(Function, _Bare(function, Options()))


def kernel(function: Function) -> Function:
    """`bare`, for the chart, and much quicker to compile.

    Its loops, which are short or already vectorised, are not unrolled. A named tuple of arrays comes by
    reference, so its members are reached only by name.
    """
    return cast(Function, _Bare(function, Options(unrolled=False, by_reference=True)))


def step(function: Function) -> Function:
    """Make a function a part of the kernels that call it."""
    return cast(Function, _Part(function, Options(inlined=True)))


def routine(function: Function) -> Function:
    """Like `step`, for a function that is too large to inline."""
    return cast(Function, _Part(function, Options(unrolled=False)))
