"""A match's game log (.rcg), command log (.rcl) and keepaway log (.kwy), as rcssserver writes and names them."""

import dataclasses
import importlib.metadata
from pathlib import Path

import numpy as np

from touchline.protocol import modes
from touchline.protocol.logs import framing
from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import Array
from touchline.protocol.text import monitor_messages
from touchline.protocol.text.monitor_messages import LOG_BOARD, MESSAGE_BOARD
from touchline.protocol.text.templates import Template
from touchline.server.shared.config import ConfigError
from touchline.server.shared.log_files import LogFile, file_name_part
from touchline.server.soccer.serving import keepaway_log, results
from touchline.server.soccer.serving.hosted_match import HostedMatch
from touchline.server.soccer.serving.sessions.base import Speech
from touchline.server.soccer.state import ENGINE_VERSION

_SUFFIXES = {"game": ".rcg", "text": ".rcl", "keepaway": ".kwy"}
# A client's bytes stay on their own line, and leave the log valid text.
_PRINTABLE = bytes(code if 32 <= code < 127 else ord(" " if code in b"\t\r\n" else "?") for code in range(256))
_CYCLES_BETWEEN_FLUSHES = 100


class Recorder:
    def __init__(self, host: HostedMatch) -> None:
        self._host, self._server = host, host.settings.server
        kinds = [kind for kind in _SUFFIXES if kind != "keepaway" or self._server["keepaway"]]
        self._files = {kind: self._open(kind) for kind in kinds if self._server[f"{kind}_logging"]}
        self._game, self._text = self._files.get("game"), self._files.get("text")
        self._version = monitor_messages.LOG_VERSIONS[self._server["game_log_version"]]
        self._keeps_messages = bool(self._game and self._server["record_messages"])
        self.keeps_commands = bool(self._text or self._keeps_messages)
        self.keeps_frames = bool(self._game)
        self.is_wanted = True  # A launcher keeps no logs of a match that not everyone has joined.
        # For viewers, this holds each player's index and commands in the cycle that has just ended.
        self.last_commands: list[tuple[int, str]] = []
        self._new_commands: list[tuple[bytes, bytes]] | None = None
        self._stamp = b"0,0\t"
        self._cycles = 0
        self._logged_mode, self._logged_score = 0, b""
        self._scores: Array = host.frames.view(np.ndarray)[["score", "penalties_taken"]]
        self._tiles_logged: set[tuple[int, int, int]] = set()
        if self._game:
            self._show = Template(monitor_messages.show(self._version, None), host.frames)
            self._play_mode = Template(monitor_messages.play_mode(self._version), host.frames)
            self.rename_teams()
            self._write_header(self._game)

    @property
    def files(self) -> list[LogFile]:
        return list(self._files.values())

    def rename_teams(self) -> None:
        if self._game:
            self._team = Template(monitor_messages.team(self._version, self._host.teams), self._host.frames)
            self._logged_score = b""

    def share_commands(self) -> None:
        """From now on, fill `last_commands`."""
        self.keeps_commands, self._new_commands = True, self._new_commands or []

    @staticmethod
    def prefix(label: str) -> bytes:
        """Return what the logs put before the commands of the client with this label."""
        return f"Recv {label}: ".encode()

    def note_command(self, prefix: bytes, text: bytes) -> None:
        """Log what a client sent."""
        if self._new_commands is not None:
            self._new_commands.append((prefix, text))
        if self._text:
            self._text.lines.append(b"".join((self._stamp, prefix, text.translate(_PRINTABLE), b"\n")))
        if self._keeps_messages and self._host.mode != modes.TIME_OVER:
            self._note(LOG_BOARD, (prefix + text.translate(_PRINTABLE)).decode())

    def note_commands(self, lines: bytes) -> None:
        """Log the commands of players in this process. Each line is a prefix and printable text."""
        if self._keeps_messages or self._new_commands is not None:
            for line in lines.splitlines():
                name, separator, text = line.partition(b": ")
                self.note_command(name + separator, text)
        elif self._text and lines:
            self._text.lines += self._stamp, lines.replace(b"\n", b"\n" + self._stamp), b"\n"

    def note_speech(self, speech: Speech) -> None:
        if self._text and speech.speaker == "referee":
            stopped = self._host.stopped if speech.time == self._host.time else 0
            self._text.lines.append(f"{speech.time},{stopped}\t(referee {speech.text})\n".encode())
        if self._game and speech.relayed is not None:
            # CLang is always kept, and as it was said, since the relayed dialect drops a quadrangle's last corner.
            self._note(MESSAGE_BOARD, dataclasses.replace(speech, relayed=speech.text).for_the_board())
        elif self._keeps_messages:
            self._note(MESSAGE_BOARD, speech.for_the_board())

    def note_episode(self) -> None:
        if file := self._files.get("keepaway"):
            file.lines.append(keepaway_log.episode_lines(self._host.match))

    def note_substitution(self, text: str) -> None:
        if self._keeps_messages:
            self._note(LOG_BOARD, text)

    def note_tile(self, side: int, x: int, y: int, rows: list[str]) -> None:
        if self._game and (side, x, y) not in self._tiles_logged:
            self._tiles_logged.add((side, x, y))
            self._add(monitor_messages.team_graphic(self._version, self._host.time, side, x, y, rows).encode())

    def note_frame(self) -> None:
        host = self._host
        self._stamp = b"%d,%d\t" % (host.time, host.stopped)
        if self._new_commands is not None:
            self.last_commands, self._new_commands = self._by_player(self._new_commands), []
        self._cycles += 1
        if not self._cycles % _CYCLES_BETWEEN_FLUSHES:
            host.flush_logs()
        if not self._game or framing.is_left_out(host.mode, host.stopped, self._logged_mode):
            return
        for _, side, shirt, words in host.talk() if self._keeps_messages else ():
            self._note(MESSAGE_BOARD, f"((player {host.teams[side]} {shirt}) {words})")
        if host.mode != self._logged_mode:
            self._logged_mode = host.mode
            self._add(self._play_mode.text())
        if (score := self._score()) != self._logged_score:
            self._logged_score = score
            self._add(self._team.text())
        self._add(self._show.text())

    def close(self) -> None:
        if not self.is_wanted:
            for file in self._files.values():
                file.discard()
            return
        result = results.summary(self._host)
        if self._game:
            self._host.capture()
            self._note(MESSAGE_BOARD, f"(result {self._host.began:%Y%m%d%H%M} {result})")
            self._add(self._team.text())
            self._game.lines.append(framing.closing(self._version))
        for kind, file in self._files.items():
            date = (
                self._host.began.strftime(self._server["log_date_format"]) if self._server[f"{kind}_log_dated"] else ""
            )
            file.close(None if self._server[f"{kind}_log_fixed"] else date + file_name_part(result))
        if self._host.settings.modules["CSVSaver"]["save"]:
            results.append_to_table(self._host)

    def _by_player(self, commands: list[tuple[bytes, bytes]]) -> list[tuple[int, str]]:
        seats = {self.prefix(self._host.player_label(index)): index for index in range(PLAYERS)}
        return [(seats[prefix], text.translate(_PRINTABLE).decode()) for prefix, text in commands if prefix in seats]

    def _score(self) -> bytes:
        score, penalties = self._scores.item(0)
        return b"%b %d" % (score.tobytes(), penalties)

    def _open(self, kind: str) -> LogFile:
        folder, fixed = Path(self._server[f"{kind}_log_dir"]).expanduser(), self._server[f"{kind}_log_fixed"]
        path = folder / (self._server[f"{kind}_log_fixed_name"] if fixed else "incomplete")
        try:
            compression = self._server.get(f"{kind}_log_compression", 0)
            return LogFile(path.parent, path.name, _SUFFIXES[kind], compression, takes_name=fixed)
        except OSError as error:
            raise ConfigError(f"cannot write logs in {folder} (server::{kind}_log_dir): {error.strerror}") from None

    def _write_header(self, game: LogFile) -> None:
        host = self._host
        game.lines += framing.opening(
            self._server["game_log_version"], host.settings.modules, host.types, self._host.began
        )
        release = importlib.metadata.version("touchline")
        self._note(MESSAGE_BOARD, f"(touchline {release} (engine {ENGINE_VERSION}) (seed {host.seed}))")
        game.flush()

    def _note(self, board: int, text: str) -> None:
        self._add(monitor_messages.note(self._version, self._host.time, self._host.stopped, board, text).encode())

    def _add(self, entry: bytes) -> None:
        assert self._game
        self._game.lines += framing.framed(self._version, entry)
