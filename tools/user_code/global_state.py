"""Finds where a user's classes can keep state outside their instances."""

import dis
import enum
import functools
import gc
import itertools
import random
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import CellType, CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any

import numpy as np

from touchline.clients.sdk import LoadError
from touchline.tools.user_code.modules import is_users_module

_ATOMS = frozenset({int, float, complex, bool, str, bytes, type(None), CodeType})
_CONTAINERS = frozenset({list, tuple, dict, set, frozenset})
_OWN_GENERATORS = ("default_rng", "Generator", "RandomState", "SeedSequence", "Random")
_CACHED_FUNCTION = type(functools.cache(int))


@dataclass(frozen=True)
class Namespace:
    """The variables of a module, a class or a function. `names` are those that agents can reach."""

    owner: object
    variables: Mapping[str, Any]
    names: set[str]


class GlobalState:
    """Walks from some classes to all of the user's code and data that they can reach. Raises LoadError."""

    def __init__(self, agents: Iterable[type]) -> None:
        self.namespaces: dict[int, Namespace] = {}
        self.attributes: list[tuple[object, str]] = []  # These are default arguments and closures' variables.
        self.assigned: set[str] = set()  # The code may give these names other values.
        self.shared: dict[int, object] = {}  # These cannot be copied, or need not be.
        self.caches: list[Any] = []
        self.draws_randomly = self.imports_late = self.uses_numpy = False
        self._waiting: list[Any] = list(agents)
        self.packages = {agent.__module__.partition(".")[0] for agent in self._waiting}
        seen: dict[int, object] = {}
        while self._waiting:
            value = self._waiting.pop()
            if type(value) not in _ATOMS and id(value) not in seen:
                seen[id(value)] = value
                self._visit(value)

    def _visit(self, value: Any) -> None:
        if type(value) in _CONTAINERS:
            self._waiting += gc.get_referents(value)
        elif isinstance(value, ModuleType):
            self._visit_module(value)
        elif isinstance(value, type):
            if is_users_module(value.__module__, self.packages) and not isinstance(value, enum.EnumType):
                self._add(value, vars(value), vars(value))
                self._waiting += value.__bases__
        elif isinstance(value, FunctionType):
            self._visit_function(value)
        elif isinstance(value, _CACHED_FUNCTION):
            self.caches.append(value)
            self._waiting.append(value.__wrapped__)
        else:
            self._visit_instance(value)

    def _visit_module(self, module: ModuleType) -> None:
        self.shared[id(module)] = module
        self.uses_numpy |= module.__name__.startswith(("numpy", "scipy"))
        self.draws_randomly |= module in (random, np.random)
        if is_users_module(module.__name__, self.packages):
            self._add(module, vars(module), vars(module))

    def _visit_function(self, function: FunctionType) -> None:
        cells = [cell for cell in function.__closure__ or () if cell != CellType()]
        module = function.__globals__.get("__name__", "")
        if not is_users_module(module, self.packages):  # It may still be a decorator's wrapper of the user's code.
            self._waiting += [cell.cell_contents for cell in cells if isinstance(cell.cell_contents, FunctionType)]
            if module == np.random.mtrand.__name__:
                self.draws_randomly = self.uses_numpy = True
            return
        names = self._read_code(function.__code__)
        # A script or a notebook holds much that is not the agent's, so only what the function names is taken.
        self._add(sys.modules[module], function.__globals__, names if module == "__main__" else function.__globals__)
        self._add(function, vars(function), vars(function))
        attributes: list[tuple[object, str]] = [(function, "__defaults__"), (function, "__kwdefaults__")]
        attributes += [(cell, "cell_contents") for cell in cells]
        self.attributes += attributes
        self._waiting += itertools.starmap(getattr, attributes)

    def _visit_instance(self, value: Any) -> None:
        if isinstance(value, GeneratorType):
            raise LoadError(
                f"all seats would share the generator {value.__qualname__}, which a module or a class holds;"
                " make it in the agent's start() instead"
            )
        is_global_generator = value is vars(random)["_inst"] or value is vars(np.random.mtrand)["_rand"]
        self.draws_randomly |= is_global_generator
        self.uses_numpy |= isinstance(value, np.random.RandomState)
        is_compiled = "py_func" in getattr(value, "__dict__", ())  # Numba's code has frozen its globals.
        is_descriptor = hasattr(type(value), "__get__") and not hasattr(value, "__self__")
        if is_global_generator or is_compiled or type(value) is object or not (is_descriptor or _can_copy(value)):
            self.shared[id(value)] = value
            return
        is_constant = isinstance(value, tuple) and all(type(item) in _ATOMS for item in value)  # A Point is one.
        if is_descriptor or is_constant:
            self.shared[id(value)] = value
        self._waiting += [type(value), *gc.get_referents(value)]

    def _read_code(self, code: CodeType) -> set[str]:
        """Note what the code does, and return the names that it uses."""
        for first, second in itertools.pairwise(dis.get_instructions(code)):
            if first.opname in ("STORE_GLOBAL", "STORE_ATTR", "DELETE_GLOBAL", "DELETE_ATTR"):
                self.assigned.add(first.argval)
            elif first.opname == "IMPORT_NAME":
                self.imports_late = True
                self._waiting += [module for name, module in sys.modules.items() if name.endswith(first.argval or " ")]
            elif first.argval in ("random", "manual_seed") and second.argval not in _OWN_GENERATORS:
                self.draws_randomly = True
        self.assigned.update(constant for constant in code.co_consts if isinstance(constant, str))  # for setattr
        inner = (self._read_code(constant) for constant in code.co_consts if isinstance(constant, CodeType))
        return set(code.co_names).union(*inner)

    def _add(self, owner: object, variables: Mapping[str, Any], names: Iterable[str]) -> None:
        namespace = self.namespaces.setdefault(id(owner), Namespace(owner, variables, set()))
        for name in set(names) - namespace.names:
            value = variables.get(name)
            if not name.endswith("__"):
                namespace.names.add(name)
            if not name.endswith("__") or isinstance(value, FunctionType):
                self._waiting.append(value)


def _can_copy(value: Any) -> bool:
    """Return whether a value can be copied. Open files, locks and handles of compiled libraries cannot."""
    try:
        return hasattr(type(value), "__deepcopy__") or bool(value.__reduce_ex__(4))
    except Exception:
        return False
