"""Gives each seat of a game in process the state that it would have in a process of its own.

A user's code may keep state in modules, classes, default arguments, closures, caches and the global random generators.
Every seat gets a deep copy of all that, as a fork would give it, and the copy is swapped in for the seat's turns.
Importing the code again for each seat would be simpler, but would recompile it, and would lose what a script had set.
"""

import contextlib
import copy
import functools
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from touchline.tools.user_code.global_state import GlobalState
from touchline.tools.user_code.modules import is_users_module

_ABSENT = object()


class _Slot(NamedTuple):
    """One place where state is kept."""

    read: Callable[[], Any]
    write: Callable[[Any], object]


@dataclass
class SeatState:
    values: list[Any]  # There is one for each slot that was known when the seat last acted.


def seed_global_generators(seed: int) -> None:
    """Seed the global random generators for an agent in a process of its own, as `Isolation` does for a seat."""
    for reseed in _generators(with_numpy=True).values():
        reseed(seed)


class Isolation:
    """Make a state for each seat, and enter it before each of the seat's turns. Closing restores the caller's."""

    def __init__(self, agents: Iterable[type]) -> None:
        self._survey = survey = GlobalState(agents)
        candidates = [
            (_variable(space.owner, space.variables, name), name in survey.assigned)
            for space in survey.namespaces.values()
            for name in sorted(space.names & space.variables.keys())
        ]
        candidates += [(_attribute(owner, name), name == "cell_contents") for owner, name in survey.attributes]
        copies = self._copies([slot.read() for slot, _ in candidates])
        self._slots = [
            slot
            for (slot, is_assigned), copied in zip(candidates, copies, strict=True)
            if is_assigned or copied is not slot.read()
        ]
        self._copied_slots = len(self._slots)
        if survey.draws_randomly or survey.imports_late:
            # Swapping NumPy's state takes as long as a simple agent's turn, so only code that may use it pays for that.
            self._generators = _generators(with_numpy=survey.uses_numpy or survey.imports_late)
        else:
            self._generators = {}
        self._slots += self._generators
        self._watched: list[Any] = [sys.modules, *(space.variables for space in survey.namespaces.values())]
        self._known_names = [set(variables) for variables in self._watched]
        self._sizes = list(map(len, self._watched))
        self._has_adopted = False
        self._current = self._callers = SeatState([slot.read() for slot in self._slots])

    def new_seat(self, seed: int) -> SeatState:
        """Make the state of one more seat, and enter it."""
        originals = self._callers.values
        self.enter(seat := SeatState(self._copies(originals[: self._copied_slots]) + originals[self._copied_slots :]))
        for reseed in self._generators.values():
            reseed(seed)
        return seat

    def enter(self, seat: SeatState) -> None:
        if seat is self._current:
            return
        if list(map(len, self._watched)) != self._sizes:
            self._adopt_new_names()
        self._current.values = [slot.read() for slot in self._slots]
        if self._has_adopted:
            seat.values += [_ABSENT] * (len(self._slots) - len(seat.values))
        for slot, old, new in zip(self._slots, self._current.values, seat.values, strict=True):
            if new is not old:
                slot.write(new)
        self._current = seat
        if self._has_adopted:  # Only then can a swap add or remove a name.
            self._sizes = list(map(len, self._watched))

    def close(self) -> None:
        self.enter(self._callers)

    def _copies(self, values: list[Any]) -> list[Any]:
        memo: dict[int, Any] = dict(self._survey.shared)
        for cached in self._survey.caches:
            memo[id(cached)] = functools.lru_cache(**cached.cache_parameters())(cached.__wrapped__)
        return [_copy(value, memo) for value in values]

    def _adopt_new_names(self) -> None:
        """Keep a variable that a seat has created, or a user's module that it has imported, for that seat alone."""
        owners = [None, *(space.owner for space in self._survey.namespaces.values())]
        for owner, variables, known in zip(owners, self._watched, self._known_names, strict=True):
            for name in variables.keys() - known:
                known.add(name)
                if owner is not None or is_users_module(name, self._survey.packages):
                    self._slots.append(_variable(owner, variables, name))
                    self._has_adopted = True
        self._sizes = list(map(len, self._watched))


@contextlib.contextmanager
def isolated(agent: type, seed: int) -> Iterator[None]:
    """Run a game's only agent, so that it starts afresh and leaves nothing behind."""
    with contextlib.closing(Isolation([agent])) as isolation:
        isolation.new_seat(seed)
        yield


def _copy(value: Any, memo: dict[int, Any]) -> Any:
    try:
        return copy.deepcopy(value, memo)
    except Exception:  # A library's object may refuse in any way, and is then shared like an open file.
        return value


def _variable(owner: object, variables: Any, name: str) -> _Slot:
    def write(value: Any) -> None:
        if isinstance(owner, type):  # A class's variables cannot be written through its mapping.
            type.__delattr__(owner, name) if value is _ABSENT else type.__setattr__(owner, name, value)
        elif value is _ABSENT:
            del variables[name]
        else:
            variables[name] = value

    return _Slot(functools.partial(variables.get, name, _ABSENT), write)


def _attribute(owner: object, name: str) -> _Slot:
    return _Slot(functools.partial(getattr, owner, name), functools.partial(setattr, owner, name))


def _generators(*, with_numpy: bool) -> dict[_Slot, Callable[[int], object]]:
    """Return a slot for the state of each global random generator, with the function that seeds it."""
    generators: dict[_Slot, Callable[[int], object]] = {_Slot(random.getstate, random.setstate): random.seed}
    if with_numpy:
        generators[_Slot(np.random.get_state, np.random.set_state)] = lambda seed: np.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        generators[_Slot(torch.get_rng_state, torch.set_rng_state)] = torch.manual_seed
    return generators
