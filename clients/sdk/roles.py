"""Defines soccer's roles, and finds the role that suits an agent."""

from typing import Any, TypeVar

from touchline.clients.sdk.agents import Agent, Coach, Player, RecordPlayer, Trainer
from touchline.clients.sdk.briefing import Briefing
from touchline.clients.sdk.commands import Choice, Command, Order, listed, player_rows
from touchline.clients.sdk.errors import Complaint
from touchline.clients.sdk.football_coach import FootballCoach
from touchline.clients.sdk.football_coach_role import FootballCoachRole
from touchline.clients.sdk.quarterback import Quarterback
from touchline.clients.sdk.quarterback_role import QuarterbackRole
from touchline.clients.sdk.role import Kind, Observation, Role
from touchline.clients.sdk.senses import CoachMessage, Percept, typed_percept
from touchline.clients.sdk.sights import FullState, Sight, Speech, typed_fullstate, typed_sight
from touchline.clients.sdk.staff_commands import CoachCommand, TrainerCommand
from touchline.protocol import modes, native
from touchline.protocol.commands import COMMANDS, MAX_COMMANDS
from touchline.protocol.native import Message
from touchline.protocol.percepts import MAX_CALLS, MAX_HEARD, PERCEPT
from touchline.protocol.pitch import SIDE_LETTERS
from touchline.protocol.records import by_key, new_records

StaffKind = TypeVar("StaffKind", bound=Order)

CLANG_VERSIONS = (7, 8)
# Eleven players who read a long message at once take all of a small machine's cores. So in real time they first wait
# for this share of a cycle, in which the server, the viewers and the other players do their work.
PAUSE_BEFORE_READING = 0.15


class SoccerRole(Role[Observation, Kind]):
    """This is the base of the player's, the coach's and the trainer's roles."""

    game = "soccer"
    briefing: Briefing

    def __init__(self, agent: Agent | None = None, *, seed: int = 0, goalie: bool = False) -> None:
        super().__init__(seed=seed, goalie=goalie)
        self._agent = agent

    def reflect(self) -> None:
        if self._agent is not None:
            self._agent.reflect()

    def _brief(self, welcome: dict[str, Any]) -> None:
        self.briefing = Briefing.from_welcome(welcome, seed=self.seed, goalie=self.goalie)
        self._synchronous = bool(self.briefing.server["synch_mode"])
        if self._agent is not None:
            self._agent.brief(self.briefing)

    def __str__(self) -> str:
        return " ".join(str(word) for word in (self.briefing.team, self.name, self.briefing.shirt) if word)


class PlayerRole(SoccerRole[Percept, Command]):
    """Plays a player's part in the protocol. Pass this class to `connect` for a loop of your own."""

    name = "player"
    _agent: RecordPlayer | None

    def __init__(self, agent: RecordPlayer | None = None, *, seed: int = 0, goalie: bool = False) -> None:
        super().__init__(agent, seed=seed, goalie=goalie)
        self._percepts, self._commands = new_records(PERCEPT, 1), new_records(COMMANDS, 1)
        self._percept, self._command_list = by_key(self._percepts)[0], by_key(self._commands)[0]
        self._messages: list[CoachMessage] = []
        self._fullstate: FullState | None = None

    def act(self) -> list[Message]:
        agent, self.pause = self._agent, 0.0
        if agent is None or not self.can_observe:
            return self._do([])
        messages, fullstate, errors = self._take_news()
        if messages and not self._synchronous:
            self.pause = PAUSE_BEFORE_READING * self.briefing.params.simulator_step / 1000
        for message in messages:
            agent.hear(*message)
        if fullstate:
            agent.see_fullstate(fullstate)
        for complaint in errors:
            agent.note_error(complaint)
        if isinstance(agent, Player):
            return self._do(agent.respond_to_fields(self._take_fields()))
        native.read_percept(self._take_fields(), self._percept)
        self._command_list["count"] = self._command_list["text_length"] = 0
        agent.respond(self._percepts, self._commands)
        return self._do(native.command_rows(self._command_list))

    def reflect(self) -> None:
        if self._agent is not None:
            self._agent._read_advice()
        super().reflect()

    def observe(self) -> Percept:
        return typed_percept(self._take_fields(), *self._take_news())

    def answer(self, choice: Choice[Command]) -> list[Message]:
        return self._do(player_rows(choice, self.briefing))

    def farewell(self) -> list[Message]:
        return [("do", [("bye",)])]

    def _greeting(self) -> list[Message]:
        return [("do", [("clang", *CLANG_VERSIONS)])]

    def _note(self, message: Message) -> None:
        if message[0] == "percept":
            fields = message[1]
            if skipped := self._fields:  # What was said in a skipped cycle still matters.
                calls, heard = (*skipped["calls"], *fields["calls"]), (*skipped["heard"], *fields["heard"])
                fields = fields | {"calls": calls[-MAX_CALLS:], "heard": heard[-MAX_HEARD:]}
            self._fields, self._over = fields, fields["mode"] == modes.TIME_OVER
        elif message[0] == "hear":
            self._messages.append(CoachMessage(*message[1:]))
        elif message[0] == "fullstate":
            self._fullstate = typed_fullstate(message[1])

    def _take_news(self) -> tuple[list[CoachMessage], FullState | None, list[Complaint]]:
        news = self._messages, self._fullstate, self._errors
        self._messages, self._fullstate, self._errors = [], None, []
        return news

    def _do(self, rows: list[Message]) -> list[Message]:
        ending = self._ending()
        if len(rows) + len(ending) > MAX_COMMANDS:
            return [("do", rows), ("do", ending)]
        return [("do", rows + ending)] if rows or ending else []


class StaffRole(SoccerRole[Sight, StaffKind]):
    """This is the base of the coach's and the trainer's roles."""

    _kind: type[StaffKind]
    _agent: Coach | Trainer | None

    def __init__(self, agent: Coach | Trainer | None = None, *, seed: int = 0) -> None:
        super().__init__(agent, seed=seed)
        self._watching = True
        self._name_missing = False
        self._teams: list[str | None] = [None, None]
        self._team_types: dict[int, int] = {}
        self._clang_versions: dict[int, tuple[int, int]] = {}
        self._calls: list[str] = []
        self._heard: list[Speech] = []
        self._replies: list[Message] = []

    def act(self) -> list[Message]:
        agent = self._agent
        if agent is None or not self.can_observe:
            return self._ending()
        sight = self.observe()
        choice: Any = None if agent.idle else agent.act(sight)
        messages = self.answer(choice)
        if self._watching and agent.idle and not self.finished:
            # Closing the eye spares both ends a sight in every cycle.
            self._watching = False
            messages.append(("eye", "off"))
        return messages

    def observe(self) -> Sight:
        sight = typed_sight(
            self._take_fields(),
            teams=tuple(self._teams),
            team_types=dict(self._team_types),
            clang_versions=dict(self._clang_versions),
            calls=tuple(self._calls),
            heard=tuple(self._heard),
            replies=tuple(self._replies),
            errors=tuple(self._errors),
        )
        self._calls, self._heard, self._replies, self._errors = [], [], [], []
        self._name_missing = any(self._teams[player.side] is None for player in sight.players)
        return sight

    def answer(self, choice: Choice[StaffKind]) -> list[Message]:
        orders = listed(choice, self._kind, self.name)
        messages = [message for order in orders for message in order.messages(self.briefing)]
        if self._name_missing:
            self._name_missing = False
            messages.append(("team_names",))
        return messages + self._ending()

    def farewell(self) -> list[Message]:
        return [("bye",)]

    def _greeting(self) -> list[Message]:
        return [("team_names",), ("eye", "on")]

    def _note(self, message: Message) -> None:
        match message:
            case ["sight", fields]:
                self._fields = fields
                self._over |= fields["mode"] == modes.TIME_OVER
            case ["hear", _, "referee", call]:
                if self._watching:
                    self._calls.append(call)
                else:  # With the eye off, no last sight will come to end the match.
                    self._over |= call == modes.NAMES[modes.TIME_OVER]
            case _ if not self._watching:
                pass
            case ["hear", time, [_, team, shirt], text]:
                self._heard.append(Speech(time, team, shirt, text))
            case ["hear", time, speaker, text]:
                self._heard.append(Speech(time, speaker, None, text))
            case ["ok", "team_names", *teams]:
                for _, letter, team in teams:
                    self._teams[SIDE_LETTERS.index(letter)] = team
            case _:
                self._note_reply(message)

    def _note_reply(self, message: Message) -> None:
        self._replies.append(message)
        match message:
            case ["change_player_type", int(shirt), player_type] | [
                "ok",
                "change_player_type",
                int(shirt),
                player_type,
            ]:
                self._team_types[shirt] = player_type
            case ["clang", ["ver", [_, self.briefing.team, shirt, *_], lowest, highest]]:
                self._clang_versions[shirt] = (lowest, highest)


class CoachRole(StaffRole[CoachCommand]):
    """Plays a coach's part in the protocol. Pass this class to `connect` for a loop of your own."""

    name = "coach"
    _kind = CoachCommand


class TrainerRole(StaffRole[TrainerCommand]):
    """Plays the trainer's part in the protocol. Pass this class to `connect` for a loop of your own."""

    name = "trainer"
    _kind = TrainerCommand

    def _greeting(self) -> list[Message]:
        return [("ear", "on"), *super()._greeting()]


def role_for(agent: Agent | Quarterback | FootballCoach, *, seed: int = 0, goalie: bool = False) -> Role[Any, Any]:
    """Return a `Role` that runs this agent, for a driver of your own that carries the messages."""
    if isinstance(agent, Quarterback):
        return QuarterbackRole(agent, seed=seed)
    if isinstance(agent, FootballCoach):
        return FootballCoachRole(agent, seed=seed)
    if isinstance(agent, RecordPlayer):
        return PlayerRole(agent, seed=seed, goalie=goalie)
    if isinstance(agent, Coach):
        return CoachRole(agent, seed=seed)
    if isinstance(agent, Trainer):
        return TrainerRole(agent, seed=seed)
    raise TypeError(f"expected an instance of a Player, Coach, Trainer or Quarterback class, not {agent!r}")
