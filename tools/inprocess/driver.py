"""One match with no sockets. It joins the same sessions as the server does, so a seed gives the same match."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any, cast

import numpy as np

from touchline.clients.advice.rule_base import RuleBase
from touchline.clients.player.mind import MIND, prepare
from touchline.clients.sdk import Agent
from touchline.clients.sdk.roles import CLANG_VERSIONS
from touchline.protocol import modes
from touchline.protocol.commands import COMMANDS
from touchline.protocol.jit import bind, is_cached
from touchline.protocol.logs.trace_format import TraceWriter
from touchline.protocol.parameters import LATEST_VERSION
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import new_records
from touchline.protocol.text.command_printer import CommandPrinter
from touchline.server.shared.seeds import derived_seed
from touchline.server.soccer.serving import admission, kernels
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.setup import new_match
from touchline.tools.inprocess import loop
from touchline.tools.inprocess.loop import run_cycles
from touchline.tools.inprocess.seats import AgentSeat, BundledCoachSeat, BundledSeat, Listener
from touchline.tools.inprocess.skilled_seat import SkilledSeat
from touchline.tools.matches.compiling import compile_first
from touchline.tools.matches.fixture import Fixture, Result, cycle_name, result_of
from touchline.tools.matches.lineup import COACH, SHIRTS, Lineup, agent_seed, class_name, is_skilled
from touchline.tools.matches.tracing import beside_logs
from touchline.tools.user_code.isolation import Isolation, SeatState
from touchline.tools.user_code.supervision import supervised

_LONGEST_RUN = 1000  # The compiled loop returns after this many cycles, since only Python can act on Ctrl-C.


class Driver:
    """A match in this process. Call `seat_everyone`, and then `step` until the host has finished."""

    def __init__(self, fixture: Fixture, seed: int) -> None:
        self.host = host = Host(fixture.settings, seed)
        self.minds, self._commands = new_records(MIND, PLAYERS), new_records(COMMANDS, PLAYERS)
        self._choosers = np.full(PLAYERS, loop.SESSION)
        self._listeners = Listener(), Listener()
        self._seats: list[AgentSeat] = []
        self._arrays = host.matches, host.percepts, self.minds, self._commands, self._choosers
        self._run_cycles: Callable[..., None] = bind(run_cycles, *self._arrays, *self._programs(), 1)
        self._fixture = fixture
        self.trace: TraceWriter | None = None
        self.isolation = Isolation(fixture.classes)
        self._users_seats: dict[AgentSeat, tuple[str, SeatState]] = {}  # Each has a name for messages, and a state.
        self._acting = ""
        self._printer: CommandPrinter | None = None

    def seat_everyone(self) -> None:
        for side, lineup in enumerate(self._fixture.sides):
            self.host.name_team(side, lineup.name)
        if self.host.recorder.keeps_commands:
            prefixes = [self.host.recorder.prefix(self.host.player_label(index)) for index in range(PLAYERS)]
            self._printer = CommandPrinter(self._commands, prefixes)
        for side, lineup in enumerate(self._fixture.sides):
            self._seat_team(side, lineup, derived_seed(self.host.seed, f"team {side}"))
        if trainer := self._fixture.trainer:
            self._seat("the trainer", trainer, trainer, derived_seed(self.host.seed, "trainer"), {})
        self._take_turns()

    def acting(self) -> str:
        """Say which of the user's agents has its turn, and when. It is empty at other times."""
        return (
            self._acting and f"{self._acting} at cycle {cycle_name(self.host)} of the match with seed {self.host.seed}"
        )

    def step(self, most: int = 1) -> None:
        """Play at least one cycle, and up to `most` while no Python code has anything to do."""
        host = self.host
        if self._has_python_work():
            most = 1
        host.release_advice()
        if host.recorder.keeps_frames or host.recorder.keeps_commands:
            self._run_and_log(most)
        else:
            self._run_cycles(*self._arrays, *self._programs(), most)
        host.publish()
        self._take_turns()

    def _seat_team(self, side: int, lineup: Lineup, seed: int) -> None:
        host = self.host
        for shirt in SHIRTS:
            own, trace = lineup.players.get(shirt), self.trace if shirt in self._fixture.traced[side] else None
            if own or trace:
                request = {"team": lineup.name, "shirt": shirt, "goalie": shirt == 1}
                label, make = f"{lineup.name}'s player {shirt}", partial(lineup.make_player, shirt, trace)
                index, new_seat = side * len(SHIRTS) + shirt - 1, cast(Callable[..., AgentSeat], AgentSeat)
                if not own or is_skilled(own):
                    self._choosers[index] = loop.PYTHON
                    new_seat = partial(SkilledSeat, self._listeners[side], index, self._commands)
                self._seat(label, own, make, agent_seed(seed, shirt), request, new_seat)
                continue
            assert lineup.style
            seat = BundledSeat(self._listeners[side])
            player = admission.admit_player(host, seat, lineup.name, LATEST_VERSION, shirt == 1, shirt)
            player.clang_versions = CLANG_VERSIONS
            prepare(self.minds[player.index], lineup.style, host.match.params, side, shirt, agent_seed(seed, shirt))
            self._choosers[player.index] = loop.BUNDLED
        label, new_seat = f"{lineup.name}'s coach", AgentSeat if lineup.coach else BundledCoachSeat
        self._seat(label, lineup.coach, lineup.make_coach, agent_seed(seed, COACH), {"team": lineup.name}, new_seat)

    def _seat(
        self,
        label: str,
        users_class: type | None,
        make: Callable[[], Agent],
        seed: int,
        request: dict[str, Any],
        new_seat: Callable[..., AgentSeat] = AgentSeat,
    ) -> None:
        if users_class:
            state = self.isolation.new_seat(seed)
            self._acting = f"{label} ({class_name(users_class)})"
        self._seats.append(seat := new_seat(self.host, make(), seed, request))
        if users_class:
            self._users_seats[seat], self._acting = (self._acting, state), ""

    def _programs(self) -> list[object]:
        return [listener.program for listener in self._listeners]

    def _take_turns(self) -> None:
        for listener in self._listeners:
            listener.read()
        for seat in self._seats:
            if seat.has_messages:
                if seat in self._users_seats:
                    self._acting, state = self._users_seats[seat]
                    self.isolation.enter(state)
                try:
                    seat.take_turn()
                except SystemExit:
                    if self.host.mode != modes.TIME_OVER:  # A process of its own may end at the final whistle too.
                        raise
                self._acting = ""

    def _has_python_work(self) -> bool:
        acting = any(seat.needs_every_cycle for seat in self._seats)
        return acting or any(channel.queue for channel in self.host.channels)

    def _run_and_log(self, most: int) -> None:
        """Play as the compiled loop would, but one cycle at a time. The last cycle's frame is left to `publish`."""
        host, arguments = self.host, (*self._arrays, *self._programs(), 1)
        for cycles_left in reversed(range(most)):
            self._run_cycles(*arguments)
            if self._printer:
                host.recorder.note_commands(self._printer.lines())
            if not (cycles_left and host.record_if_quiet()):
                return


def play_one(fixture: Fixture, seed: int) -> Result:
    """Play a match to its end. Raises AgentFailure if one of the user's agents fails."""
    driver = Driver(fixture, seed)
    with (
        contextlib.ExitStack() as after_logs,
        contextlib.closing(driver.host.recorder),
        contextlib.closing(driver.isolation),
        contextlib.ExitStack() as stack,
    ):
        if fixture.classes:
            stack.enter_context(supervised(driver.acting, fixture.how_to_repeat(seed, "--in-process")))
        driver.host.recorder.is_wanted = False
        if any(fixture.traced):
            driver.trace = after_logs.enter_context(beside_logs(driver.host, is_shared=False))
        driver.seat_everyone()
        driver.host.recorder.is_wanted = True
        while not driver.host.finished:
            driver.step(_LONGEST_RUN)
    return result_of(driver.host)


def is_compiled() -> bool:
    return is_cached(run_cycles) and is_cached(kernels.advance)


def warm_up(*, players: bool = True) -> None:
    """Compile or load the driver's kernels. With `players`, a second process may compile the players' meanwhile."""
    compile_first(players=players, more_to_come=not is_cached(run_cycles))
    records = (new_records(kind, PLAYERS) for kind in (PERCEPT, MIND, COMMANDS))
    program = RuleBase().program()
    bind(run_cycles, new_match({}, 0), *records, np.full(PLAYERS, loop.SESSION), program, program, 1)
