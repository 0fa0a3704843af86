"""A batch of soccer matches, with bundled players in the places that no learner fills."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from touchline.clients.advice.rule_base import RuleBase
from touchline.clients.player.mind import MIND, prepare
from touchline.clients.player.player_types import choose_types
from touchline.protocol.commands import COMMANDS
from touchline.protocol.frames import FRAME
from touchline.protocol.logs.arrays import LOG_FRAME, copy_fields
from touchline.protocol.logs.soccer import Note, SoccerLog, Standing
from touchline.protocol.logs.writer import write_log
from touchline.protocol.parameters import LATEST_VERSION
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.pitch import LEFT, NOBODY, PLAYERS, TEAM_SIZE
from touchline.protocol.records import Array, new_records
from touchline.protocol.text.monitor_messages import MESSAGE_BOARD
from touchline.server.soccer import roster
from touchline.server.soccer.player_types import draw_types
from touchline.server.soccer.serving.kernels import capture
from touchline.server.soccer.setup import new_match
from touchline.server.soccer.state import MATCH
from touchline.tools.envs.arguments import one_of, whole_number
from touchline.tools.envs.batch import Batch, as_bytes
from touchline.tools.envs.bound_kernels import announce_compiling, call
from touchline.tools.envs.soccer import episode_plan, observations, setup, stepping


class Matches(Batch):
    """A batch of soccer matches. docs/environments.md describes the arguments."""

    outcome_names = episode_plan.OUTCOMES

    def __init__(
        self,
        count: int,
        *,
        scenario: str = "match",
        observation: str = "model",
        actions: str = "skills",
        players: tuple[int, int] | None = None,
        learners: tuple[int, int] | Sequence[str] | None = None,
        styles: Any = "balanced",
        options: Sequence[str] = (),
        max_cycles: int | None = None,
        ball_x: tuple[float, float] = (10.0, 25.0),
        record: bool = False,
    ) -> None:
        super().__init__(count, record)
        self._plans = new_records(episode_plan.PLAN, 1)
        plan = self._plans[0]
        plan.scenario = one_of(scenario, "scenario", setup.SCENARIOS)
        plan.observation = one_of(observation, "observation", episode_plan.OBSERVATIONS)
        plan.skills = one_of(actions, "actions", episode_plan.ACTIONS)
        chosen = setup.SCENARIOS[scenario]
        plan.max_cycles = chosen.max_cycles if max_cycles is None else whole_number(max_cycles, "max_cycles", 0)
        plan.ball_from, plan.ball_to = setup.ball_range(ball_x)
        squads = setup.squads(chosen, players)
        self._learners, seated = setup.learning(squads, learners), sorted(squads[0] + squads[1])
        plan.seat_count, plan.left_count = len(seated), len(squads[LEFT])
        for seat, index in zip(plan.seats, seated, strict=False):
            seat.index, seat.agent = index, self._learners.index(index) if index in self._learners else NOBODY
            seat.has_mind = seat.agent == NOBODY or plan.skills or plan.observation == episode_plan.MODEL
        plan.needs_senses = plan.observation != episode_plan.STATE or bool(plan.seats["has_mind"].any())

        self.agents = tuple(map(setup.player_name, self._learners))
        self.continuous = not plan.skills
        self.action_names = episode_plan.SKILLS if plan.skills else episode_plan.COMMAND_COLUMNS
        self.observation_names = tuple(observations.observation_names(plan.observation, len(seated)))
        self.state_names = tuple(observations.state_names(len(seated)))

        self._settings = setup.settings_for(chosen, options)
        sides = setup.styles_of(styles)
        self.terms = self._plans.tobytes(), self._settings, sides
        announce_compiling(stepping.run)
        self._first_match, self._first_minds = self._before_kick_off(plan.scenario, seated, sides)
        self._matches, self._scratch = new_records(MATCH, count), new_records(COMMANDS, 1)
        self._minds: Array = new_records(MIND, count * len(seated)).reshape(count, -1)
        self._percepts: Array = new_records(PERCEPT, count * PLAYERS).reshape(count, -1)
        self._advice = RuleBase().program()

    def _before_kick_off(self, scenario: int, seated: Sequence[int], styles: Sequence[Any]) -> tuple[Array, Array]:
        matches, minds = new_match(self._settings.values, 0), new_records(MIND, len(seated))
        match = matches[0]
        # Keepaway's verdict is asked for directly, since the referee would begin the next episode at once.
        match.refereed = scenario != episode_plan.KEEPAWAY
        types = [choose_types(style, match.params) for style in styles]
        for mind, index, has_mind in zip(minds, seated, self._plans[0].seats["has_mind"], strict=False):
            side, place = divmod(index, TEAM_SIZE)
            roster.join(match, index, LATEST_VERSION, place == 0)
            match.players[index].gaussian_see = has_mind  # The world model is made for this way of seeing.
            if scenario == episode_plan.MATCH:
                roster.substitute(match, index, types[side][place])
            prepare(mind, styles[side], match.params, side, place + 1, 0)
        return as_bytes(matches), _lasting(minds).copy()

    def _records(self) -> Sequence[Array]:
        """Return the bytes of the matches, and those of the minds and percepts only if anyone senses."""
        if self._plans["needs_senses"][0]:
            return as_bytes(self._matches), _lasting(self._minds), as_bytes(self._percepts)
        return (as_bytes(self._matches),)

    def _clear(self, indices: Array, seeds: Array) -> None:
        as_bytes(self._matches)[indices] = self._first_match
        _lasting(self._minds)[indices] = self._first_minds
        self._matches["seed"][indices] = seeds

    def _run(self, tasks: Array, actions: Array, observations: Array, rewards: Array, masks: Array) -> None:
        state = self._plans, self._matches, self._minds, self._percepts, self._scratch, self._advice, self.outcomes
        call(stepping.run, *state, tasks, actions, observations, rewards, masks)

    def _describe(self, states: Array) -> None:
        call(stepping.describe, self._plans, self._matches, states)

    def _draw(self, index: int) -> Array:
        from touchline.tools.envs.soccer.picture import draw

        return draw(int(self._plans["scenario"][0]), self._matches[index], self._learners)

    def _moment(self) -> Array:
        frames = new_records(FRAME, 1)
        call(capture, self._matches, frames)
        return as_bytes(frames)

    def _log(self, history: Sequence[Array]) -> bytes:
        frames = new_records(LOG_FRAME, len(history))
        copy_fields(np.concatenate(history).view(FRAME)[:, 0], frames)
        last, settings = frames[-1], self._settings
        standing = Standing(*(tuple(last[name].tolist()) for name in Standing._fields))
        # This note marks a log as whole.
        result = f"(result 000000000000 left_{last['score'][0]}-vs-right_{last['score'][1]})"
        notes = [Note(len(frames), int(last["time"]), MESSAGE_BOARD, result)]
        parameters = {module: settings.modules[module] for module in ("server", "player")}
        types = draw_types(settings.values)
        log = SoccerLog(
            Path(),
            "",
            False,
            setup.SIDES,
            *standing,
            frames,
            parameters,
            types,
            notes,
            tiles=[],
            toss_winner=None,
            damage=[],
        )
        return b"".join(write_log(log, settings.server["game_log_version"]))


def _lasting(minds: Array) -> Array:
    """Return the bytes of minds without their lists of options, which are scratch space and most of their size."""
    memory = minds.view(np.uint8, np.ndarray).reshape(*minds.shape, MIND.itemsize)
    assert MIND.names and MIND.fields
    return memory[..., : MIND.fields["options"][1]] if MIND.names[-1] == "options" else memory
