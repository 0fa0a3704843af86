"""Each role's link on the text wire.

A link turns datagrams into commands, and its session's messages into datagrams.
"""

import re
import zlib
from abc import abstractmethod
from functools import lru_cache
from typing import Any

import numpy as np

from touchline.protocol import modes
from touchline.protocol.jit import bind
from touchline.protocol.names import TRAINER_NAME
from touchline.protocol.native import Message
from touchline.protocol.parameters import EVERY_VERSION
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.pitch import SIDE_LETTERS
from touchline.protocol.records import Array, new_records
from touchline.protocol.text import coach_messages, monitor_messages, parameter_messages, player_messages, sexp
from touchline.protocol.text.command_parser import PARSER
from touchline.protocol.text.player_messages import QUOTING_VERSION
from touchline.protocol.text.templates import END, SEPARATOR, Template, program
from touchline.protocol.text.writing import array_text
from touchline.server.shared.session import BAD_FORM, Refusal, warning
from touchline.server.soccer import intake
from touchline.server.soccer.serving import kernels
from touchline.server.soccer.serving.sessions.base import Link, Session, Speech
from touchline.server.soccer.serving.sessions.monitor import MonitorSession
from touchline.server.soccer.serving.sessions.player import PlayerSession
from touchline.server.soccer.serving.sessions.staff import StaffSession
from touchline.server.soccer.serving.wires import bursts

MAX_DATAGRAM = 8192
STRICT_VERSION = 8  # From this version on, a client must end its messages with a NUL and send them to its own port.

_SAY = re.compile(r"\s*\(\s*say\b\s*")
_ENDING_IN_A_NEW_LINE = (("ok", "team_names"), ("ok", "recover"))


def _datagram(text: str) -> bytes:
    return text.encode(errors="replace") + b"\0" + SEPARATOR


_THINK = _datagram("(think)")


class TextLink(Link):
    session: Session

    def __init__(self, endpoint: Any, address: str, is_local: bool) -> None:
        self.endpoint, self.address, self.is_local = endpoint, address, is_local
        self._compression = -1

    @property
    def is_strict(self) -> bool:
        return self.session.version >= STRICT_VERSION

    def welcome(self, session: Any, returning: bool) -> None:
        self.session, self._host = session, session.host
        self._prefix = f"Recv {session.label}: ".encode()
        self.rename_teams()
        for text in self._greeting(returning):
            self.write(text)

    def receive(self, data: bytes) -> None:
        if self._compression >= 0:
            try:
                data = zlib.decompressobj().decompress(data, MAX_DATAGRAM)
            except zlib.error:
                self.session.report("datagram ignored", "compression is on, and it is not compressed")
                return
        if not data:
            return
        if data[-1] and self.is_strict:
            self.session.refuse(warning("message_not_null_terminated"))
        self._carry_out(data.partition(b"\0")[0])

    def send(self, message: Message) -> None:
        self.write(array_text(message) + "\n" * (tuple(message[:2]) in _ENDING_IN_A_NEW_LINE))

    def refuse(self, refusal: Refusal) -> None:
        self.send((refusal.level, refusal.code))

    def write(self, text: str) -> None:
        self.transmit(_datagram(text))

    def transmit(self, text: bytes) -> None:
        try:
            if self._compression < 0:
                self.endpoint.sender.send(self.endpoint.socket, text, self.endpoint.takes_pairs)
                return
            for datagram in bursts.split(text):
                # Each datagram is a stream of its own, which is flushed but not ended.
                stream = zlib.compressobj(self._compression)
                self.endpoint.socket.send(stream.compress(datagram) + stream.flush(zlib.Z_SYNC_FLUSH))
        except OSError as error:
            self.endpoint.on_error(error)

    def compress(self, level: int) -> None:
        self.send(("ok", "compression", level))
        self._compression = level

    def close(self) -> None:
        self.endpoint.close()

    @abstractmethod
    def _greeting(self, returning: bool) -> list[str]: ...

    def _parameters(self, version: int) -> list[str]:
        return parameter_messages.as_text(version, self._host.settings.modules, self._host.types)

    def _carry_out(self, text: bytes) -> None:
        words = text.decode(errors="replace")
        opening = _SAY.match(words)
        message = ["say", words[opening.end() :].rstrip().removesuffix(")")] if opening else sexp.read(words)
        if message and isinstance(message[0], str):
            self.session.receive(message)
        else:
            self.session.refuse(Refusal(BAD_FORM, f"expected (COMMAND ...), not {words!r:.60}"))


@lru_cache(maxsize=16)
def _player_programs(version: int, teams: tuple[str, ...], hears_at_once: bool) -> list[Array]:
    """Return the programs that write a player's body sense, talk, sight and whole cycle."""
    parts = player_messages.sense_body(version), player_messages.hear(version), player_messages.see(version, teams)
    body, hear, see = (program(part, PERCEPT) for part in parts)
    return [body, hear, see, np.concatenate([body, see] if hears_at_once else [body, hear, see])]


class PlayerLink(TextLink):
    session: PlayerSession

    def rename_teams(self) -> None:
        host, player = self._host, self.session
        version, index, teams = player.version, player.index, host.teams_as_seen_by(player.side)
        programs = _player_programs(version, tuple(teams), player.hears_at_once)
        self._body, self._hear, self._see, self._cycle = (Template(each, host.percepts, index) for each in programs)
        self._fullstate = None
        if player.has_fullstate and version >= player_messages.FULLSTATE_VERSION:
            self._fullstate = Template(player_messages.fullstate(version, index), host.frames)
        self._parsers = new_records(PARSER, 1)
        self._submit = bind(kernels.submit_text, host.matches, self._parsers, index, b"")
        parser = self._parsers[0]
        self._commands, parser.side = parser.commands, player.side
        for name, team in zip([*parser.teams, *parser.aliases], [*host.teams, *teams], strict=True):
            name.length, name.letters[: len(team)] = len(team), np.frombuffer(team.encode(), np.uint8)

    def present(self, think: bool) -> None:
        text = self._cycle.text()
        if self._fullstate or self.session.postponed:
            body, separator, rest = text.partition(SEPARATOR)
            fullstate = self._fullstate.text() if self._fullstate else b""
            text = b"".join([body, separator, fullstate, *map(self._spoken, self.session.take_postponed()), rest])
        self.transmit(text + _THINK if think else text)

    def hear(self, speech: Speech) -> None:
        self.transmit(self._spoken(speech))

    def hear_talk(self) -> None:
        self.transmit(self._hear.text())

    def look(self) -> None:
        self.transmit(self._see.text())

    def sense_body(self) -> None:
        self.transmit(self._body.text())

    def _greeting(self, returning: bool) -> list[str]:
        side, mode = SIDE_LETTERS[self.session.side], modes.NAMES[self._host.mode]
        opening = f"(reconnect {side} {mode})" if returning else f"(init {side} {self.session.shirt} {mode})"
        return [opening, *self._parameters(self.session.version)]

    def _spoken(self, speech: Speech) -> bytes:
        speaker, text = speech.speaker, speech.relayed or speech.text
        if speaker != "referee" and speech.relayed is None:
            if self.session.version >= QUOTING_VERSION:
                text = f'"{text}"'
            elif speaker == TRAINER_NAME:
                speaker = "referee"
        return _datagram(f"(hear {speech.time} {speaker} {text})")

    def _carry_out(self, text: bytes) -> None:
        host, player = self._host, self.session
        if host.recorder.keeps_commands:
            host.recorder.note_command(self._prefix, text)
        outcome = self._submit(host.matches, self._parsers, player.index, text)
        if outcome == intake.DONE:
            host.barrier.arrive(player)
        elif outcome:
            player.follow_up(outcome, self._commands)
            if outcome & kernels.STRANGER:
                parser = self._parsers[0]
                player.refuse(
                    Refusal(f"no team with name {text[parser.stranger_start : parser.stranger_end].decode()}")
                )
            if outcome & kernels.MISTAKE:
                player.refuse(Refusal(BAD_FORM, f"{text!r:.80}"))


class StaffLink(TextLink):
    session: StaffSession

    def rename_teams(self) -> None:
        host, version = self._host, self.session.version
        teams = host.teams_as_seen_by(self.session.side)
        self._sight = Template(coach_messages.see_global(version, teams), host.frames)
        self._look = Template(coach_messages.look(version, teams), host.frames)
        self._teams = teams
        host.eavesdroppers[self.session] = self._overhear

    def present(self, think: bool) -> None:
        self.transmit(self._sight.text() + _THINK * think)

    def look(self) -> None:
        self.transmit(self._look.text())

    def hear(self, speech: Speech) -> None:
        speaker = "referee" if speech.speaker == TRAINER_NAME else speech.speaker
        text = speech.relayed or speech.text
        if not self._is_trainer:
            self.write(f"(hear {speech.time} {speaker} {text})")
        elif speech.speaker == "referee" or self.session.version < QUOTING_VERSION:
            self.write(f"(hear {speaker} {speech.time} {text})")
        else:
            self.write(f'(hear {speech.time} {speaker} "{text}")')

    def _overhear(self, player: PlayerSession, words: str) -> None:
        if not self.session.listening:
            return
        time, team = self._host.time, self._teams[player.side]
        if self.session.version >= QUOTING_VERSION:
            self.write(f'(hear {time} (p "{team}" {player.shirt}{" goalie" * player.is_goalie}) "{words}")')
        elif self._is_trainer:
            self.write(f"(hear (player {team} {player.shirt}) {time} {words})")
        else:
            self.write(f"(hear {time} (player {team} {player.shirt}) {words})")

    @property
    def _is_trainer(self) -> bool:
        return self.session.role == "trainer"

    def _greeting(self, returning: bool) -> list[str]:
        told_side = not self._is_trainer and self.session.version >= player_messages.SHORT_NAME_VERSION
        opening = f"(init {SIDE_LETTERS[self.session.side]} ok)" if told_side else "(init ok)"
        return [opening, *self._parameters(self.session.version)]

    def send(self, message: Message) -> None:
        if message[0] == "clang":
            kind, team, *rest = message[1][1]
            message = "clang", ("ver", (kind, f'"{team}"', *rest), *message[1][2:])
        super().send(message)

    def _carry_out(self, text: bytes) -> None:
        self._host.recorder.note_command(self._prefix, text)
        super()._carry_out(text)


class MonitorLink(TextLink):
    session: MonitorSession

    @property
    def is_strict(self) -> bool:
        return True

    def rename_teams(self) -> None:
        self._show = Template([monitor_messages.show(self.session.version, self._host.teams), END], self._host.frames)
        if self._host.settings.server["send_comms"]:
            self._host.eavesdroppers[self.session] = self._overhear

    def present(self, think: bool) -> None:
        self.transmit(self._show.text())

    def send(self, message: Message) -> None:
        self._post(self._host.time, array_text(message))

    def hear(self, speech: Speech) -> None:
        if self._host.settings.server["send_comms"]:
            self._post(speech.time, speech.for_the_board())

    def show_tile(self, side: int, x: int, y: int, rows: list[str]) -> None:
        self.write(monitor_messages.team_graphic(self.session.version, self._host.time, side, x, y, rows))

    def _greeting(self, returning: bool) -> list[str]:
        if self.session.version == monitor_messages.JSON:
            return parameter_messages.as_json(EVERY_VERSION, self._host.settings.modules, self._host.types)
        return self._parameters(EVERY_VERSION)

    def _overhear(self, player: PlayerSession, words: str) -> None:
        self._post(self._host.time, f"((player {player.team} {player.shirt}) {words})")

    def _post(self, time: int, text: str) -> None:
        stopped = self._host.stopped if time == self._host.time else 0
        self.write(monitor_messages.note(self.session.version, time, stopped, monitor_messages.MESSAGE_BOARD, text))
