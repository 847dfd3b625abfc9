"""Running a kernel's machine code. That takes LLVM's linker, and nothing of Numba."""

import ctypes
import struct
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from llvmlite import binding

ENTRY = "sls_kernel"

_CALL = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p, ctypes.c_char_p)
"""Such a call releases the interpreter's lock."""
_LINKERS: list[Any] = []
"""Code lives as long as its linker."""


class Options(NamedTuple):
    """How a function is compiled."""

    allocates: bool = False
    inlined: bool = False
    unrolled: bool = True
    by_reference: bool = False


class Code(NamedTuple):
    """A compiled kernel."""

    results: str
    """Their letters for `struct`, and then a space if they are a tuple."""
    needed: list[str]
    """The functions that it calls, and does not hold."""
    object_file: bytes


def processor() -> str:
    """What decides which instructions may be used."""
    return f"{binding.get_process_triple()} {binding.get_host_cpu_name()} {_features()}"


@cache
def _features() -> str:
    return binding.get_host_cpu_features().flatten()


def linked(code: Code, letters: str, name: str) -> Callable[[list[Any]], Any]:
    """What calls the code, given the words of its arguments."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(jit=True)
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    if not all(map(binding.address_of_symbol, code.needed)):  # Numba tells LLVM where its own helpers are.
        import_module("numba.core.registry").cpu_target.target_context.refresh()
    linker.add_object_file(binding.ObjectFileRef.from_data(code.object_file))
    linker.finalize_object()
    _LINKERS.append(linker)
    entry = _CALL(linker.get_function_address(ENTRY))
    pack, results = struct.Struct(f"={letters}").pack, struct.Struct(f"={code.results}")
    space, is_tuple = ctypes.c_char * results.size, code.results.endswith(" ")

    def call(words: list[Any]) -> Any:
        found = space()
        if entry(pack(*words), found):
            raise ValueError(f"the kernel {name} raised an error")
        values = results.unpack(found)
        return values if is_tuple else values[0] if values else None

    return call
