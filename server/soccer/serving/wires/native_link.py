"""The native wire's link for every soccer role. It deals in whole messages, which a socket or a seat carries."""

from typing import Any

from touchline.protocol import native
from touchline.protocol.commands import COMMANDS
from touchline.protocol.jit import bind
from touchline.protocol.names import TEAM_NAME
from touchline.protocol.native import MalformedError, Message
from touchline.protocol.parameters import LATEST_VERSION
from touchline.protocol.records import by_key, new_records
from touchline.protocol.text import monitor_messages, writing
from touchline.protocol.text.parameter_messages import told
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.session import BAD_FORM, Refusal
from touchline.server.soccer import intake
from touchline.server.soccer.serving import admission, kernels
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.sessions.base import Link, Session, Speech
from touchline.server.soccer.serving.sessions.player import PlayerSession

_THINK = ("think",)


class NativeLink(MessageLink, Link):
    session: Session | None

    def __init__(self, host: Host) -> None:
        self._host = host
        self._wants_commands = False
        self._frame = by_key(host.frames)[0]
        self._commands = new_records(COMMANDS, 1)
        self._submit = bind(kernels.submit, host.matches, self._commands, 0)
        self._command_list = by_key(self._commands)[0]

    def _pass_on(self, message: Message) -> None:
        assert self.session
        if isinstance(self.session, PlayerSession):
            self._do(self.session, message)
        elif message[0] == "bye":
            self.hang_up()
        elif self.session.role == "viewer" and tuple(message) == ("commands", "on"):
            # Only on this machine, since they would tell a team what its opponents say and intend.
            self._wants_commands = self.is_local
            if self.is_local:
                self._host.recorder.share_commands()
        else:
            if self.session.role != "viewer" and self._host.recorder.keeps_commands:
                self._host.recorder.note_command(self._prefix, writing.array_text(message).encode(errors="replace"))
            self.session.receive(message)

    def welcome(self, session: Any, returning: bool) -> None:
        host, self.session = self._host, session
        self._prefix = f"Recv {session.label}: ".encode()
        if isinstance(session, PlayerSession):
            self._percept = by_key(host.percepts)[session.index]
        seat = {"role": session.role, "team": session.team, "side": session.side, "shirt": session.shirt}
        values = {
            module: told(LATEST_VERSION, module, host.settings.modules[module]) for module in ("server", "player")
        }
        game = {"protocol": native.VERSION, "game": "soccer", "mode": host.mode, "types": host.types}
        self.deliver(("welcome", game | seat | values))
        self.rename_teams()

    def hear(self, speech: Speech) -> None:
        # A player's percept already holds the referee's calls.
        if speech.speaker != "referee" or not isinstance(self.session, PlayerSession):
            self.deliver(("hear", speech.time, speech.speaker, speech.text))

    def hear_talk(self) -> None:
        assert self.session
        teams = self._host.teams_as_seen_by(self.session.side)
        if not self.is_behind and (talk := self._host.talk()):
            self.deliver(*(("hear", time, ("p", teams[side], shirt), words) for time, side, shirt, words in talk))

    def present(self, think: bool) -> None:
        session, messages = self.session, list[Message]()
        assert session
        if isinstance(session, PlayerSession):
            if session.postponed:
                messages += [("hear", speech.time, speech.speaker, speech.text) for speech in session.take_postponed()]
            if session.has_fullstate:
                messages.append(("fullstate", native.frame_fields(self._frame)))
            messages.append(self._percept_message())
        elif session.role != "viewer":
            messages.append(("sight", native.sight_fields(self._frame)))
        elif not self.is_behind:
            if self._wants_commands:
                messages.append(("commands", self._host.recorder.last_commands))
            messages.append(("frame", native.frame_fields(self._frame)))
        self.deliver(*messages, *[_THINK] * think)

    def look(self) -> None:
        self.deliver(("ok", "look", native.sight_fields(self._frame)))

    def sense_body(self) -> None:
        self.deliver(("sense_body", self._host.time, self._percept["body"].item()))

    def rename_teams(self) -> None:
        if self.session and self.session.role == "viewer":
            self.deliver(("teams", *self._host.teams))

    def _percept_message(self) -> Message:
        return native.percept_message(self._percept)

    def _do(self, player: PlayerSession, message: Message) -> None:
        host = self._host
        try:
            if len(message) != 2 or message[0] != "do":
                raise MalformedError('a player sends ["do", commands]')
            native.read_commands(message[1], self._commands)
        except MalformedError as error:
            player.refuse(Refusal(BAD_FORM, str(error)))
            return
        if host.recorder.keeps_commands:
            host.recorder.note_command(self._prefix, "".join(map(writing.player_text, message[1])).encode())
        outcome = self._submit(host.matches, self._commands, player.index)
        if outcome == intake.DONE:
            host.barrier.arrive(player)
        elif outcome:
            player.follow_up(outcome, self._command_list)

    def _admit(self, request: dict[str, Any]) -> None:
        host, role, team = self._host, request.get("role"), request.get("team", "")
        if role in ("player", "coach") and not TEAM_NAME.fullmatch(team):
            raise Refusal("illegal_teamname", "a team's name is 1 to 15 letters, digits, '-' or '_'")
        if request.get("name") and not TEAM_NAME.fullmatch(request["name"]):
            raise Refusal("illegal_coachname_or_too_long_coachname", "a coach's name is like a team's")
        if role == "player" and request.get("reconnect"):
            admission.readmit_player(host, self, team, request.get("shirt", 0))
        elif role == "player":
            admission.admit_player(host, self, team, LATEST_VERSION, request.get("goalie", False), request.get("shirt"))
        elif role == "coach":
            admission.admit_coach(host, self, team, LATEST_VERSION, request.get("name", ""))
        elif role == "trainer":
            admission.admit_trainer(host, self, LATEST_VERSION)
        elif role == "viewer":
            admission.admit_monitor(host, self, monitor_messages.JSON)
        else:
            raise Refusal(BAD_FORM, "this server plays soccer: the role is player, coach, trainer or viewer")
