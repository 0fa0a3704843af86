"""The player that takes a policy from an environment into a match."""

import functools
import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np

from touchline.clients.player import intent
from touchline.clients.player.mind import LOST, MIND
from touchline.clients.player.restarts import is_lining_up
from touchline.clients.player.skilled import Decision, SkilledPlayer
from touchline.clients.player.style import Style
from touchline.clients.player.world import World
from touchline.clients.sdk import Briefing, CommandError, FullState, JoinError, LoadError
from touchline.protocol import modes
from touchline.protocol.commands import COMMANDS, Commands
from touchline.protocol.jit import bind
from touchline.protocol.percepts import PERCEPT, Percept
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Array, Records, by_key, new_records
from touchline.tools.envs.arguments import checked_actions, one_of
from touchline.tools.envs.bound_kernels import announce_compiling
from touchline.tools.envs.soccer import acting, episode_plan, observations, policy_kernels, setup
from touchline.tools.envs.soccer.observations import TRUTH
from touchline.tools.envs.soccer.scenario_file import Source, read_scenario

_LINES_UP = [bool(getattr(is_lining_up, "py_func", is_lining_up)(mode)) for mode in range(len(modes.NAMES))]


class _Training(NamedTuple):
    """What a policy's environment was like."""

    squads: list[list[int]]
    learners: list[int]
    has_halves: bool
    has_clock: bool  # A drill's clock runs only if it has extra halves, as half_field and keepaway do.
    shows_lead: bool


class _Kernels(NamedTuple):
    observe: Callable[..., None]
    begin_commands: Callable[..., int]
    use_skill: Callable[..., None]
    use_commands: Callable[..., None]


class PolicyPlayer(SkilledPlayer):
    """A player that follows a policy. Define `policy`, and give the class the arguments that it was trained with."""

    scenario: ClassVar[Source] = "match"
    observation: ClassVar[str] = "model"
    actions: ClassVar[str] = "skills"
    players: ClassVar[tuple[int, int] | None] = None
    learners: ClassVar[tuple[int, int] | Sequence[str] | None] = None
    """The policy plays in these shirts, on either side. Any other shirt plays as the bundled player."""
    opponents: ClassVar[str] = "shirts"
    """With "nearest", the opponents nearest the ball take the columns of the scenario's, apart from its goalie's."""

    _training: ClassVar[_Training]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        try:
            scenario = read_scenario(cls.scenario)
            squads = setup.squads(scenario, cls.players)
            learners = setup.learning(squads, scenario.learners if cls.learners is None else cls.learners)
            setup.new_plan(cls.observation, cls.actions, [])
            one_of(cls.opponents, "opponents", ("shirts", "nearest"))
            server = setup.settings_for(scenario, ()).server
        except ValueError as error:
            raise LoadError(f"{cls.__name__}: {error}") from None
        shows_lead = not scenario.scenes[0].ends >> episode_plan.GOAL & 1
        cls._training = _Training(squads, learners, server["half_time"] > 0, server["nr_extra_halfs"] > 0, shows_lead)
        _kernels()  # They are compiled now, before any clock starts and before a team's processes are forked.

    @abstractmethod
    def policy(self, observation: Array, mask: Array | None) -> Any:
        """Return the action for an observation. `mask` is the environment's `action_mask`, or None for raw actions."""

    def uses_policy(self, world: World) -> bool:
        """Define this to follow the policy only at times. At the others, `decide` chooses."""
        return True

    def decide(self, world: World) -> Decision:
        """Choose where the policy does not. By default the bundled player does."""
        return None

    @classmethod
    def has_mind(cls) -> bool:
        """Return whether the policy's observations or actions come from a world model."""
        return setup.needs_mind(setup.new_plan(cls.observation, cls.actions, [])[0])

    @classmethod
    def team_with(cls, shirt: int, side: int) -> int | None:
        """Return the side of the scenario on which this shirt learned, trying `side` first, or None if it did not."""
        return next((each for each in (side, 1 - side) if each * TEAM_SIZE + shirt - 1 in cls._training.learners), None)

    def _prepare(self, briefing: Briefing, style: Style) -> None:
        super()._prepare(briefing, style)
        self._team = self.team_with(briefing.shirt, briefing.side)
        option = f"fullstate_{briefing.side_letter}"
        if self.observation == "state" and not briefing.server[option]:
            raise JoinError(
                f"{type(self).__name__} was trained on the true state, which this server does not send;"
                f' set server::{option}=true, or train it with observation="model"'
            )
        if self._team is None:
            return
        shift = TEAM_SIZE * (self._team != briefing.side)
        seated = sorted((index + shift) % (2 * TEAM_SIZE) for squad in self._training.squads for index in squad)
        self._plans = setup.new_plan(self.observation, self.actions, seated)
        plan = self._plans[0]
        training = self._training
        plan.shows_clock = training.has_halves or (training.has_clock and int(briefing.server["half_time"]) < 0)
        plan.shows_lead = training.shows_lead
        self._number = seated.index(briefing.side * TEAM_SIZE + briefing.shirt - 1)
        self._width = len(observations.observation_names(plan.observation, len(seated)))
        self._has_mind, self._truths = self.has_mind(), new_records(TRUTH, 1)
        # A learner with no world model lines up with a mind that has never sensed anything.
        self._acting_minds = self._minds if self._has_mind else self._minds.copy()
        self._rivals = [
            number for number, index in enumerate(seated) if index // TEAM_SIZE != briefing.side and index % TEAM_SIZE
        ]
        if self.observation == "state":
            self.see_fullstate = self._note_truth  # type: ignore[method-assign]

    def _note_truth(self, fullstate: FullState) -> None:
        truth = by_key(self._truths)[0]
        truth["ball"], players = (1, *fullstate.ball, 0.0), truth["players"]
        players["playing"] = 0
        for each in fullstate.players:
            players[each.side * TEAM_SIZE + each.shirt - 1] = (
                1,
                each.x,
                each.y,
                each.vx,
                each.vy,
                math.radians(each.body),
            )

    def _decide_and_act(self, percepts: Records[Percept], commands: Records[Commands]) -> None:
        if self._team is None or not self._follows_policy():
            return super()._decide_and_act(percepts, commands)
        kernels, minds, percept = _kernels(), self._acting_minds, by_key(percepts)[0]
        mode = int(percept["mode"])
        has_started = bool(percept["time"] > 0 or mode != modes.BEFORE_KICK_OFF)
        action = self._choose(percepts) if has_started else np.zeros(1, np.float32)
        self._access.intend(intent.RAW, 0, math.nan, math.nan, math.nan, self.looks, self.talks)
        view_width = kernels.begin_commands(minds, percepts, commands, self._has_mind)
        if self.actions == "skills" or _LINES_UP[mode]:
            kernels.use_skill(minds, percepts, commands, int(action[0]), mode, has_started and self._has_mind)
        else:
            kernels.use_commands(self._plans, minds, commands, action, self._has_mind, view_width)

    def _follows_policy(self) -> bool:
        if type(self).uses_policy is PolicyPlayer.uses_policy:
            return True
        self._access.turn += 1
        answer = self.uses_policy(World(self._access, self._percept_memory))
        self._access.turn += 1
        return answer

    def _choose(self, percepts: Records[Percept]) -> Array:
        """Ask the policy, and return its action as a row."""
        if self.opponents == "nearest":
            self._seat_nearest_opponents()
        names, is_raw = episode_plan.ACTIONS[self.actions], self.actions != "skills"
        row, mask = np.empty(self._width, np.float32), np.empty(0 if is_raw else len(names), np.int8)
        _kernels().observe(self._plans, self._minds, percepts, self._truths, self._number, row, mask)
        chosen = self.policy(row, None if is_raw else mask)
        try:
            action = checked_actions(chosen, (), len(names), is_raw, "the policy's action").reshape(-1)
        except ValueError as error:
            raise CommandError(str(error)) from None
        if self._tracer:
            self.note("policy:", np.round(action, 2) if is_raw else names[int(action[0])])
        return action

    def _seat_nearest_opponents(self) -> None:
        first = TEAM_SIZE * (1 - self.briefing.side)
        ball: Any
        others: Any
        if self.observation == "state":
            ball, others = (
                by_key(self._truths)[0]["ball"],
                by_key(self._truths)[0]["players"][first : first + TEAM_SIZE],
            )
            is_known = others["playing"] != 0
        else:
            mind = by_key(self._minds)[0]
            ball, others = mind["ball"], mind["players"][TEAM_SIZE:]
            is_known = others["age"] < LOST
        distances = np.where(is_known, np.hypot(others["x"] - ball["x"], others["y"] - ball["y"]), np.inf)
        nearest = np.sort(1 + distances[1:].argsort(kind="stable")[: len(self._rivals)])
        by_key(self._plans)["seats"]["index"][0, self._rivals] = first + nearest


@functools.cache
def _kernels() -> _Kernels:
    announce_compiling(policy_kernels.observe)
    plans, truths = new_records(episode_plan.PLAN, 1), new_records(TRUTH, 1)
    minds, percepts, lists = new_records(MIND, 1), new_records(PERCEPT, 1), new_records(COMMANDS, 1)
    row, mask = np.empty(1, np.float32), np.empty(1, np.int8)
    return _Kernels(
        bind(policy_kernels.observe, plans, minds, percepts, truths, 0, row, mask),
        bind(policy_kernels.begin_commands, minds, percepts, lists, True),
        bind(acting.use_skill, minds, percepts, lists, 0, 0, True),
        bind(policy_kernels.use_commands, plans, minds, lists, row, True, 0),
    )
