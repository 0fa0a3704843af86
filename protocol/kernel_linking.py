"""Compiles a kernel and all that it calls as one program.

Left to itself, Numba optimises a function, makes machine code and wraps it for Python, and then does all that again
inside each of its callers. Here a kernel that another calls becomes a subroutine, which is only translated to LLVM's
bitcode. A kernel that Python calls is linked with its subroutines, and optimised once.
"""

import contextlib
import functools
import gc
import hashlib
import pickle
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen, compiler, funcdesc, typed_passes, typing, untyped_passes
from numba.core.types.misc import unliteral

from touchline.protocol.files import write_whole
from touchline.protocol.kernel_cache import cache_root

# These passes serve `with` blocks, array expressions and Numba's reports, none of which a kernel has.
_IDLE_PASSES = untyped_passes.WithLifting, typed_passes.NopythonRewrites, typed_passes.AnnotateTypes


@dataclass(frozen=True, eq=False)
class Subroutine:
    """One kernel for one list of argument types. Numba takes it for a library that a caller must be linked with."""

    name: str  # This is both its symbol and its path in the cache. It is the same in every process.
    return_type: Any
    bitcode: bytes
    callees: tuple["Subroutine", ...]

    _reload_init = ()

    def _ensure_finalized(self) -> None:
        """It is complete from the start."""

    def _get_module_for_linking(self) -> Any:
        """Return its code for a user's own `numba.njit` function."""
        module = llvm.parse_assembly("")
        _link(module, [self])
        for function in module.functions:
            if function.linkage == llvm.Linkage.external and not function.is_declaration:
                function.linkage = "linkonce_odr"
        return module


_subroutines: dict[str, Subroutine] = {}


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """The code of one kernel, with Numba's own helpers, but without the subroutines that it calls."""

    def __init__(self, context: Any, name: str) -> None:
        super().__init__(context.codegen(), name)
        self.enable_object_caching()
        self.callees: dict[Subroutine, None] = {}  # A dict keeps their order, so that a compilation repeats.
        self.own_functions: set[str] = set()

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, Subroutine):
            self.callees[library] = None
        else:
            super().add_linking_library(library)

    def add_llvm_module(self, module: Any) -> None:
        self.own_functions |= {function.name for function in module.functions if not function.is_declaration}
        self._final_module.link_in(module)

    def _optimize_final_module(self) -> None:
        _link(self._final_module, self.callees)
        _hide_all_but(self._final_module, self.own_functions)
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)

    def as_subroutine(self, symbol: str, name: str, return_type: Any) -> Subroutine:
        module = self._final_module
        for library in dict.fromkeys(self._linking_libraries):
            module.link_in(library._get_module_for_linking(), preserve=True)
        # Numba numbers its symbols in the order that it meets them, so another process may give them other meanings.
        _hide_all_but(module, {symbol})
        module.get_function(symbol).name = name
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_aggressive_dce_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(module, self._codegen._pass_builder())
        return Subroutine(name, return_type, module.as_bitcode(), tuple(self.callees))


class KernelCompiler(compiler.CompilerBase):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.state.library or _Library(self.state.targetctx, function.__qualname__)
        with contextlib.ExitStack() as stack:
            if gc.isenabled():  # Collections would take a sixth of the time.
                gc.disable()
                stack.callback(gc.enable)
            return super().compile_extra(function)

    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [entry for entry in pipeline.passes if entry[0] not in _IDLE_PASSES]
        pipeline.finalize()
        return [pipeline]


def call_as_subroutine(kernel: Any, folder: Path) -> None:
    """Make compiled code that calls this kernel use a subroutine, which is cached in `folder`."""
    context, fold, key_of = kernel.targetctx, kernel._compiler.fold_argument_types, kernel._cache._index_key
    # Reading the methods that are replaced checks that Numba still has them.
    _ = kernel.get_call_template, kernel.get_overload, codegen.JITCodeLibrary._optimize_final_module

    @functools.cache
    def subroutine_for(arguments: tuple[Any, ...]) -> Subroutine:
        key = kernel.__code__.co_firstlineno, key_of(list(map(str, arguments)), context.codegen()), sys.version
        name = f"{folder.name}/{kernel.__name__}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"
        try:
            subroutine = _load(name)
        except OSError:
            subroutine = _subroutines[name] = _translate(kernel, arguments, name)
        description = funcdesc.ExternalFunctionDescriptor(name, subroutine.return_type, arguments)
        context.insert_user_function(subroutine, description, [subroutine])
        return subroutine

    def resolve(arguments: Any, keywords: Any) -> Any:
        # Otherwise each constant that a caller passes would be a type of its own.
        parameters, arguments = fold(list(map(unliteral, arguments)), keywords)
        signature = subroutine_for(tuple(arguments)).return_type(*arguments)
        return typing.make_concrete_template(kernel.__name__, kernel.__name__, [signature]), parameters, arguments, {}

    kernel.get_call_template, kernel.get_overload = resolve, subroutine_for


def _translate(kernel: Any, arguments: tuple[Any, ...], name: str) -> Subroutine:
    flags, library = compiler.Flags(), _Library(kernel.targetctx, name)
    kernel.targetdescr.options.parse_as_flags(flags, kernel.targetoptions)
    flags.no_compile = flags.no_cpython_wrapper = True
    result = KernelCompiler(kernel.typingctx, kernel.targetctx, library, arguments, None, flags, {}).compile_extra(
        kernel.py_func
    )
    subroutine = library.as_subroutine(result.fndesc.mangled_name, name, result.signature.return_type)
    library._finalize_dynamic_globals()
    if not library._dynamic_globals:  # Those are addresses in this process.
        _save(subroutine)
    return subroutine


def _save(subroutine: Subroutine) -> None:
    saved = subroutine.return_type, subroutine.bitcode, [callee.name for callee in subroutine.callees]
    with contextlib.suppress(OSError):  # On a full disk the code is still good for this run.
        write_whole(cache_root() / subroutine.name, pickle.dumps(saved))


def _load(name: str) -> Subroutine:
    """Return a subroutine from the cache. Raises OSError unless it is there with all that it calls."""
    if name not in _subroutines:
        return_type, bitcode, callees = pickle.loads((cache_root() / name).read_bytes())
        _subroutines[name] = Subroutine(name, return_type, bitcode, tuple(map(_load, callees)))
    return _subroutines[name]


def _link(module: Any, subroutines: Iterable[Subroutine]) -> None:
    """Add these subroutines to a module, with all that they call."""
    waiting, linked = list(subroutines), set()
    while waiting:
        if (subroutine := waiting.pop()).name not in linked:
            linked.add(subroutine.name)
            module.link_in(llvm.parse_bitcode(subroutine.bitcode))
            waiting += subroutine.callees


def _hide_all_but(module: Any, names: set[str]) -> None:
    """Make a module's other functions private, so that the optimiser may reshape them and drop what is unused."""
    for function in module.functions:
        if not function.is_declaration and function.name not in names:
            function.linkage = "internal"
