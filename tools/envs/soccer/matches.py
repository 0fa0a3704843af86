"""A batch of soccer matches, with bundled players or users' agents in the places that no learner fills."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from touchline import grammar
from touchline.clients.advice.instructions import Program
from touchline.clients.advice.rule_base import RuleBase
from touchline.clients.player.mind import MIND, prepare
from touchline.clients.player.player_types import choose_types
from touchline.protocol.commands import COMMANDS
from touchline.protocol.frames import FRAME
from touchline.protocol.parameters import LATEST_VERSION
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.pitch import LEFT, NOBODY, PLAYERS, RIGHT, TEAM_SIZE
from touchline.protocol.records import Array, Records, by_key, new_records
from touchline.server.soccer import roster
from touchline.server.soccer.serving.kernels import capture
from touchline.server.soccer.setup import new_match
from touchline.server.soccer.state import MATCH, Match
from touchline.tools.envs.arguments import whole_number
from touchline.tools.envs.batch import Batch, as_bytes
from touchline.tools.envs.bound_kernels import announce_compiling, call
from touchline.tools.envs.soccer import episode_plan, memory, observations, scene, setup, stepping
from touchline.tools.envs.soccer.episode_log import log_of
from touchline.tools.envs.soccer.guests import Guests
from touchline.tools.envs.soccer.scenario_file import SCENE_KEYS, Scenario, Source, read_scenario, require_known


class Matches(Batch):
    """A batch of soccer matches. docs/environments.md describes the arguments."""

    outcome_names = episode_plan.OUTCOMES
    event_names = episode_plan.EVENTS

    def __init__(
        self,
        count: int,
        *,
        scenario: Source = "match",
        observation: str = "model",
        actions: str = "skills",
        players: tuple[int, int] | None = None,
        learners: tuple[int, int] | Sequence[str] | None = None,
        others: Mapping[str, Any] | None = None,
        styles: Any = "balanced",
        advice: Any = None,
        options: Sequence[str] = (),
        max_cycles: int | None = None,
        ball_x: tuple[float, float] | None = None,
        demonstrate: bool = False,
        autopilot: bool = False,
        record: bool = False,
        one_learner: bool = False,
    ) -> None:
        super().__init__(count, record)
        self._max_cycles = None if max_cycles is None else whole_number(max_cycles, "max_cycles", 0)
        self._ball_x = None if ball_x is None else setup.ball_range(ball_x)
        self.scenario = chosen = self._read(scenario)
        squads = setup.squads(chosen, players)
        self._seated = seated = sorted(squads[LEFT] + squads[RIGHT])
        learning = setup.learning(squads, chosen.learners if learners is None else learners)
        self._learners = sorted(learning[:1] if one_learner and learners is None else learning)
        self._plans = setup.new_plan(observation, actions, seated)
        plan = self._plans[0]
        plan.demonstrates = bool(demonstrate)
        plan.keeps_plans = plan.demonstrates and not (plan.skills or autopilot)

        self.agents = tuple(map(setup.player_name, self._learners))
        self.continuous, self.action_names = not plan.skills, episode_plan.ACTIONS[actions]
        self.observation_names = tuple(observations.observation_names(plan.observation, len(seated)))
        self.state_names = tuple(observations.state_names(len(seated)))

        self.settings = setup.settings_for(chosen, options)
        self._styles, messages = setup.styles_of(styles), setup.advice_of(advice)
        self._advice = [_program(each) for each in messages]
        guests = setup.others_by_index({} if others is None else others, squads, self._learners)
        self._guests = Guests(guests, count, self.settings, self._styles, messages)
        words = self._seat_everyone([bool(each) for each in messages], autopilot)
        self.terms = self._plans.tobytes(), chosen.scenes.tobytes(), chosen.chooses_types, self.settings, self._styles
        self.terms += (actions, messages)

        announce_compiling(stepping.run)
        self._first_match = self._before_kick_off()
        self._workspaces = [self._new_workspace()]
        self._first_memory = np.zeros(words, np.uint64)
        call(memory.exchange_first, self._plans, *self._workspaces[0][:2], self._first_memory, True)
        self._episodes, self._matches = new_records(scene.EPISODE, count), new_records(MATCH, count)
        self._episodes["scene"] = chosen.scenes[0]
        self._memories = np.zeros((count, words), np.uint64)
        kept = len(self.observation_names) * (plan.observation == episode_plan.PERCEPT)
        self._last_rows = np.zeros((count, len(self.agents), kept), np.float32)
        taught = (len(self.action_names) if self.continuous else 1) * plan.demonstrates
        self._lessons = np.zeros((count, len(self.agents), taught), np.float32)

    def change_scene(self, chosen: Array, options: Mapping[str, Any]) -> None:
        require_known(options, ("scenario", *SCENE_KEYS))
        changes = dict(options)
        base = self._read(changes.pop("scenario")) if "scenario" in changes else self.scenario
        if _fixed_terms(base) != _fixed_terms(self.scenario):
            raise ValueError("reset() can change only to a scenario with the same server options, types and referee")
        changed = base.changed(changes, "reset()'s options")
        named = {setup.player_name(index): index for index in setup.listed(changed)}
        # The environment's own scenario may list more shirts than it has put on the pitch, but a change may not.
        unused = {name for name, index in named.items() if index not in self._seated}
        if base.shirts == self.scenario.shirts:
            unused = {name for name in unused if changed.spot_of(name) != base.spot_of(name) and "log" not in changes}
        if unused:
            raise ValueError(f"reset() cannot bring on {min(unused)}, who is not one of the environment's players")
        changed.scenes[0].players["absent"][sorted(set(self._seated) - set(named.values()))] = 1
        self._episodes["scene"][chosen] = changed.scenes[0]

    def _read(self, source: Source) -> Scenario:
        """Read a scenario, and apply the arguments that change it."""
        scenario = read_scenario(source)
        changes: dict[str, Any] = {} if self._max_cycles is None else {"max_cycles": self._max_cycles}
        if self._ball_x and scenario.scenes[0].ball.placed:
            changes["ball"] = {"x": self._ball_x}
        return scenario.changed(changes, "the arguments") if changes else scenario

    def _seat_everyone(self, advised: Sequence[bool], autopilot: bool) -> int:
        """Say whom each player follows, and return the number of words that an episode must remember for them."""
        plan, guests, remembering = self._plans[0], list(self._guests.classes), []
        bundled = episode_plan.KEEPAWAY_POLICY if self.settings.server["keepaway"] else episode_plan.STYLE
        for seat, index in zip(plan.seats, self._seated, strict=False):
            seat.follows, seat.has_mind = bundled, 1
            if index in guests:
                seat.follows, seat.guest, seat.has_mind = episode_plan.GUEST, guests.index(index), 0
            elif index in self._learners:
                seat.agent = self._learners.index(index)
                if not autopilot:
                    seat.follows, seat.has_mind = episode_plan.ACTION, setup.needs_mind(plan)
            seat.perceives = seat.has_mind or (seat.agent != NOBODY and plan.demonstrates)
            seat.advised = seat.perceives and advised[index // TEAM_SIZE]
            remembering.append(bool(seat.perceives) or index in guests)
        plan.needs_senses = plan.observation != episode_plan.STATE or any(remembering)
        return memory.lay_out(plan, remembering)

    def _before_kick_off(self) -> Records[Match]:
        matches, plan = new_match(self.settings.values, 0), self._plans[0]
        match = matches[0]
        # Keepaway's verdict is asked for directly, since the referee would begin the next episode at once.
        match.refereed = not self.settings.server["keepaway"]
        if self.settings.server["half_time"] < 0:  # In a drill, goals count even for a side with no players.
            match.teams["named"] = 1
        types = [choose_types(style, match.params) for style in self._styles] if self.scenario.chooses_types else None
        for seat, index in zip(plan.seats, self._seated, strict=False):
            side, place = divmod(index, TEAM_SIZE)
            roster.join(match, index, LATEST_VERSION, place == 0)
            # The world model is made for this way of seeing. A demonstrator must not change what its learner sees.
            is_unseen = seat.perceives and plan.observation == episode_plan.STATE
            match.players[index].gaussian_see = seat.has_mind or is_unseen or self._guests.has_mind(index)
            if types:
                roster.substitute(match, index, types[side][place])
        return matches

    def _new_workspace(self) -> tuple[Array, Array, Array]:
        """Return the whole minds, the percepts and the list of commands that one thread works on."""
        minds = new_records(MIND, len(self._seated))
        for mind, index in zip(minds, self._seated, strict=True):
            side, place = divmod(index, TEAM_SIZE)
            prepare(mind, self._styles[side], self._first_match[0].params, side, place + 1, 0)
        return minds, new_records(PERCEPT, PLAYERS), new_records(COMMANDS, 1)

    def _records(self) -> Sequence[Array]:
        if self._guests.classes:
            raise ValueError("an environment with `others` has no snapshots, since it cannot copy what they remember")
        return as_bytes(self._matches), as_bytes(self._episodes), self._memories, self._last_rows, self._lessons

    def _clear(self, indices: Array, seeds: Array) -> None:
        by_key(self._episodes)["seed"][indices] = seeds

    def _run(self, tasks: Array, actions: Array, told: tuple[Array, ...], infos: dict[str, Array]) -> None:
        guests = self._guests
        while len(self._workspaces) < self.crew.size:
            self._workspaces.append(self._new_workspace())
        if guests.classes:
            guests.take_turns(tasks, self._matches)
        infos["events"] = events = np.zeros((self.count, len(self.agents), len(self.event_names)), np.int8)
        terms = self._plans, *self._advice, self._first_match, self._first_memory
        kept = self._episodes, self._matches, self._memories, self._last_rows, self._lessons
        arguments = *terms, *kept, guests.percepts, guests.commands, self.outcomes, tasks, actions, *told, events
        self.crew.share(stepping.run, arguments, self._workspaces)
        if self._lessons.size:
            infos["bundled_action"] = self._lessons.copy() if self.continuous else self._lessons[..., 0].astype(int)
        if guests.classes:
            guests.join(tasks, self._episodes["seed"], self._mind_at_start)

    def _mind_at_start(self, episode: int, index: int) -> Array:
        """Return the mind that a player starts an episode with. It is good until the next call."""
        minds, percepts, _ = self._workspaces[0]
        call(memory.exchange_first, self._plans, minds, percepts, self._memories[episode], False)
        return minds[self._seated.index(index) :][:1]

    def _describe(self, states: Array) -> None:
        call(stepping.describe, self._plans, self._matches, states)

    def _draw(self, index: int) -> Array:
        from touchline.tools.envs.soccer.picture import draw

        shows_half = self.scenario.scenes[0].area_x.low >= 0  # No change of scene may change the pictures' size.
        return draw(self._episodes[index]["scene"], self._matches[index], self._learners, shows_half)

    def _moment(self) -> Array:
        frames = new_records(FRAME, 1)
        call(capture, self._matches, frames)
        return as_bytes(frames)

    def _log(self, history: Sequence[Array]) -> bytes:
        return log_of(history, self.settings)


def _fixed_terms(scenario: Scenario) -> object:
    return scenario.options, scenario.chooses_types, scenario.scenes[0].layout == scene.KEEPAWAY


def _program(advice: Sequence[grammar.Message]) -> Program:
    """Return the rules of a team that has heard these messages before the first cycle."""
    rules = RuleBase()
    for message in advice:
        rules.hear(message, 0)
    program = rules.program()
    for problem in rules.problems:
        warnings.warn(f"some advice is ignored: {problem}", stacklevel=2)
    return program
