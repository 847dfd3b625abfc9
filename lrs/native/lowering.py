"""From a Python function to machine code. Importing this starts Numba, which a warm run has no need of.

Numba would optimise each function that a kernel calls, and make machine code of it, and then do both again
in each caller. Here the parts are only translated, and the kernel is optimised once, as a whole.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, signature
from numba.core.typing.typeof import typeof
from numba.extending import lower_builtin

from lrs.native.arguments import Kind
from lrs.native.bulk import in_bulk
from lrs.native.loading import ENTRY, Code, Options
from lrs.native.references import WORD, placed, read, write

_IN_LIBC = {"numba_ldexp": "ldexp", "numba_frexp": "frexp"}
"""Numba's wrappers of these differ only where a number is not finite, and would need Numba to be loaded."""
_IDLE_PASSES = ("with_lifting", "inline_closure_likes", "inline_inlinables", "nopython_rewrites")


class _Unoptimised(JITCodeLibrary):
    """Code that is only linked into other code."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def with_callees(self) -> list[Any]:
        """It is left unlinked, so that no function is copied at every level of the calls."""
        return list(dict.fromkeys([self, *self._linking_libraries]))


class _Translator(compiler.CompilerBase):
    """Numba's pipeline, less the passes for what bare kernels lack: closures, `with` and array algebra."""

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _IDLE_PASSES]
        pipeline.finalize()
        return [pipeline]


@cache
def _translated(function: Callable[..., Any], options: Options, arguments: tuple[Any, ...]) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.forceinline, flags.error_model = options.allocates, options.inlined, "numpy"
    flags.enable_pyobject = flags.enable_looplift = False
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _Unoptimised(target.codegen(), function.__qualname__)
    passes = compiler.Compiler if options.allocates else _Translator
    part = compiler.compile_extra(typing, target, function, arguments, None, flags, {}, library, passes)
    if not options.unrolled:  # It is large, and would be optimised again in its caller.
        library.get_function(part.fndesc.mangled_name).add_function_attribute("noinline")
    return part


def _widened(kind: Any) -> Any:
    """So that a part is not translated again for each size of index."""
    return types.int64 if kind in (types.int32, types.uint32) else types.unliteral(kind)


def part_type(function: Callable[..., Any], options: Options) -> Any:
    """Numba's type for a function that kernels call."""
    parameters = inspect.signature(function)

    class Template(AbstractTemplate):
        key = staticmethod(function)

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            given = parameters.bind(*arguments, **keywords).arguments
            kinds = tuple(
                _widened(given[name]) if name in given else typeof(parameter.default)
                for name, parameter in parameters.parameters.items()
            )
            result = _translated(function, options, kinds).signature.return_type
            return signature(result, *kinds).replace(pysig=parameters)

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, called: Any, values: Any) -> Any:
        part = _translated(function, options, tuple(called.args))
        context.add_linking_libs(part.library.with_callees())
        return context.call_internal(builder, part.fndesc, part.signature, values)

    cpu_target.target_context.refresh()
    return types.Function(Template)


@global_compiler_lock
@in_bulk()
def machine_code(function: Callable[..., Any], options: Options, kind: Kind) -> Code:
    """The function for such arguments, behind `int ENTRY(words, results)`, which gives 0 if it ends well."""
    context, members = cpu_target.target_context, placed(kind, options.by_reference)
    part = _translated(function, options, tuple(member[0] for member in members))
    library = _Unoptimised(context.codegen(), ENTRY)
    module = library.create_ir_module(ENTRY)
    entry = ir.Function(module, ir.FunctionType(ir.IntType(32), [WORD.as_pointer()] * 2), ENTRY)
    builder, (words, results) = ir.IRBuilder(entry.append_basic_block()), entry.args
    with context.push_code_library(library):
        values = [read(context, builder, words, *member) for member in members]
        status, value = context.call_internal_no_propagate(builder, part.fndesc, part.signature, values)
        letters = write(context, builder, results, part.signature.return_type, value)
    builder.ret(builder.zext(status.is_error, ir.IntType(32)))
    library.add_ir_module(module)
    whole = library._final_module
    for callee in part.library.with_callees():
        whole.link_in(callee._get_module_for_linking(), preserve=True)
    for one in [*whole.functions, *whole.global_variables]:
        if one.is_declaration:
            one.name = _IN_LIBC.get(one.name, one.name)
        elif one.name != ENTRY:
            one.linkage = binding.Linkage.internal
    # The chart's loops gain nothing by a higher level.
    tuning = binding.create_pipeline_tuning_options(speed_level=3 if options.unrolled else 1)
    tuning.loop_unrolling, tuning.slp_vectorization = options.unrolled, False
    tuning.loop_vectorization = tuning.loop_interleaving = options.unrolled
    passes = binding.create_pass_builder(context.codegen()._tm, tuning)
    passes.getModulePassManager().run(whole, passes)
    needed = [one.name for one in [*whole.functions, *whole.global_variables] if one.is_declaration]
    needed = [name for name in needed if not name.startswith("llvm.")]
    return Code(letters, needed, context.codegen()._tm.emit_object(whole))
