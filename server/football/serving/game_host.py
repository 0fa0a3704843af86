"""The host of a whole game. Each of its two teams has a quarterback and a coach, who calls the plays."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from touchline.protocol.football import coach_wire
from touchline.protocol.football.calls import KickCall, PlayCall
from touchline.protocol.football.game import Down, down_fields
from touchline.protocol.football.terms import MAX_STEPS, NOBODY, PLAYERS
from touchline.protocol.names import TEAM_NAME
from touchline.protocol.native import Message
from touchline.server.football.playbook import Playbook
from touchline.server.football.referee import Referee
from touchline.server.football.serving.play_host import HUDDLE_CYCLES, PlayHost
from touchline.server.football.serving.sessions import AgentSession, CoachHost, CoachSession, QuarterbackSession
from touchline.server.shared.config import Settings
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.session import BAD_FORM, BaseSession, Refusal

CALL_CYCLES = 50  # In real time, a coach has this many cycles for a call.
HALF_MINUTES = 15


@dataclass(frozen=True)
class FullGame:
    playbook: Playbook
    noise: float = 0.0
    half_seconds: int = 60 * HALF_MINUTES
    teams: tuple[str, ...] = ()  # These name the left and the right team. Otherwise the first to join is the left.


@dataclass
class _Team:
    name: str
    sessions: dict[str, Any] = field(default_factory=dict)  # These are its agents' sessions, by role.


class GameHost(PlayHost, CoachHost):
    def __init__(self, game: FullGame, settings: Settings, seed: int) -> None:
        super().__init__(game.playbook, game.noise, settings, seed, half_seconds=game.half_seconds)
        self.referee = Referee(game.half_seconds, seed)
        self._teams = [_Team(name) for name in game.teams or ("", "")]
        self.header["teams"] = self.teams
        self._calls: dict[int, PlayCall] = {}  # These are the calls for the present down, by side.
        self._waited: int | None = None  # The coaches were asked this many cycles ago, if they have been.
        self._positions = np.zeros((MAX_STEPS + 1, PLAYERS, 2), np.float32)  # The coaches see the play as these.
        self._digest = hashlib.sha256()

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(team.name for team in self._teams)

    @property
    def digest(self) -> str:
        """A hash of every down, with both sides' calls and the exact place where each play ended."""
        return self._digest.hexdigest()[:16]

    @property
    def agents(self) -> list[AgentSession | None]:
        return [team.sessions.get(kind.role) for team in self._teams for kind in (QuarterbackSession, CoachSession)]

    def admit(self, link: MessageLink, request: dict[str, Any]) -> tuple[AgentSession, dict[str, Any]]:
        role, name, team_name = request.get("role"), request.get("name", ""), request.get("team", "")
        if role not in (QuarterbackSession.role, CoachSession.role):
            raise Refusal(
                BAD_FORM, f"this server plays football: the role is quarterback, {CoachSession.role} or viewer"
            )
        if not TEAM_NAME.fullmatch(team_name):
            raise Refusal(BAD_FORM, "a whole game needs a team, whose name is 1 to 15 letters, digits, '-' or '_'")
        if team_name not in self.teams and "" not in self.teams:
            raise Refusal("no_more_team", f"the teams are {' and '.join(self.teams)}")
        team = self._teams[side := self.teams.index(team_name if team_name in self.teams else "")]
        if role in team.sessions:
            raise Refusal(f"already_have_{role}")
        team.name, told = team_name, self._quarterbacks_welcome() | {"side": side}
        self.header["teams"] = self.teams
        if role == QuarterbackSession.role:
            team.sessions[role] = QuarterbackSession(self, link, name, team_name)
        else:
            team.sessions[role] = CoachSession(self, link, name, team_name, side)
            told |= {key: self.header[key] for key in ("defences", "half_seconds")}
        return team.sessions[role], told

    def take_call(self, session: CoachSession, number: Any, call: Any) -> bool:
        situation = self.referee.situation
        if self._waited is None or number != situation.number:
            return False
        plays = self.header["offences"], self.header["defences"]
        self._calls[session.side] = coach_wire.checked_call(call, session.side == situation.side, *plays)
        return True

    def remove(self, session: BaseSession) -> None:
        for team in self._teams:
            team.sessions = {role: each for role, each in team.sessions.items() if each is not session}
        super().remove(session)

    def __str__(self) -> str:
        return "{} {} - {} {}".format(self.teams[0], *self.referee.situation.score, self.teams[1])

    def _between_plays(self) -> None:
        if self.is_idling:
            self._waited = None
        elif self._waited is None:
            if not self._has_begun:
                self._has_begun = True
                self._announce(("teams", self.teams))
            self._calls, self._waited = {}, 0
            coaches = [team.sessions[CoachSession.role] for team in self._teams]
            self._ask(coaches, ("situation", self.referee.situation._asdict()))
        else:
            self._waited += 1
            if self.synchronous or self._waited >= (HUDDLE_CYCLES if len(self._calls) == 2 else CALL_CYCLES):
                self._waited = None
                self._carry_out_calls()

    def _carry_out_calls(self) -> None:
        situation = self.referee.situation
        offence, defence = self._calls.get(situation.side), self._calls.get(1 - situation.side)
        if isinstance(offence, KickCall):
            self._close_down(self.referee.rule_on_kick(offence, self._missed_calls()), offence, None)
            return
        assert not isinstance(defence, KickCall)
        self.field.snap(defence, offence=offence, line=situation.line)
        self._after_step()
        passer = self._teams[situation.side].sessions[QuarterbackSession.role]
        self._begin_play(passer, quarterback=passer.name, situation=situation._asdict())
        passer.link.send(("situation", situation._asdict()))

    def _after_step(self) -> None:
        self._positions[self.field.game["step"]] = self.field.observation["positions"]

    def _after_play(self) -> None:
        game = self.field.game
        spot = float(game["ball"]["x"])
        ending = int(game["play"]), int(game["outcome"]), spot, int(game["step"])
        self._digest.update(spot.hex().encode())
        down = self.referee.rule_on_play(*ending, self._missed_calls())
        self._close_down(down, int(game["offence"]), int(game["defence"]))

    def _missed_calls(self) -> tuple[int, ...]:
        return tuple(side for side in (0, 1) if side not in self._calls)

    def _close_down(self, down: Down, offence: PlayCall, defence: PlayCall | None) -> None:
        self.finished = down.is_last
        self._digest.update(repr((*down.situation, down.outcome, down.yards, down.score, offence, defence)).encode())
        self._announce(("down", down_fields(down)))
        positions = self._positions[: 0 if down.play == NOBODY else self.field.game["step"] + 1]
        for side, team in enumerate(self._teams):
            if coach := team.sessions.get(CoachSession.role):
                had_ball = side == down.situation.side
                call = offence if had_ball else defence
                seen = coach_wire.SeenDown(down.situation, had_ball, call, down.outcome, down.yards, positions)
                coach.link.send(coach_wire.seen_down_message(seen))

    def _announce(self, message: Message) -> None:
        self.announcements.append(message)
        self._write([message])
        for viewer in self.viewers:
            viewer.link.send(message)
