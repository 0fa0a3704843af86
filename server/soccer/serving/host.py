"""The soccer host steps the engine and holds the sessions. It tells clients of each cycle in rcssserver's order."""

import dataclasses
import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

import numpy as np

from touchline import grammar
from touchline.protocol import modes
from touchline.protocol.files import UnreadableFile, read_text
from touchline.protocol.jit import bind
from touchline.protocol.names import COACH_NAMES, TRAINER_NAME
from touchline.protocol.native import Message
from touchline.protocol.pitch import PLAYERS, SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.text.parameter_messages import FIRST_TOLD_VERSION
from touchline.protocol.text.writing import array_text
from touchline.server.shared.config import ConfigError, Settings
from touchline.server.soccer import roster
from touchline.server.soccer.serving import kernels
from touchline.server.soccer.serving.console_output import ConsoleOutput
from touchline.server.soccer.serving.recorder import Recorder
from touchline.server.soccer.serving.sessions.base import Session, SessionHost, Speech
from touchline.server.soccer.serving.sessions.coach import CoachSession
from touchline.server.soccer.serving.sessions.monitor import MonitorSession
from touchline.server.soccer.serving.sessions.player import PlayerSession
from touchline.server.soccer.serving.sessions.staff import StaffSession
from touchline.server.soccer.serving.sessions.trainer import TrainerSession
from touchline.server.soccer.state import CALLS_KEPT

_LONGEST_COACH_MESSAGE = 8000
_GOALIE_NOTICE_VERSION = 16


class Host(SessionHost):
    def __init__(self, settings: Settings, seed: int) -> None:
        super().__init__(settings, seed)
        self._advance = bind(kernels.advance, self.matches, self.percepts)
        self._look_if_due = bind(kernels.look_if_due, self.matches, self.percepts, 0)
        self.coach_message = _read_coach_message(settings.server["coach_msg_file"])
        self.before_each_cycle: Sequence[Callable[[], None]] = ()
        self.console: ConsoleOutput | None = None  # Only `touchline serve` has one.

        # This holds the side and the time of each client that chose to leave early, by its label.
        self.deserters: dict[str, tuple[int, int]] = {}
        self.applicants: Counter[str] = Counter()  # This many players have asked to join under each team's name.
        self.home_addresses = [""] * PLAYERS
        self.players: list[PlayerSession | None] = [None] * PLAYERS
        self.coaches: list[CoachSession | None] = [None, None]
        self.trainer: TrainerSession | None = None
        self.monitors: list[MonitorSession] = []
        self.eavesdroppers: dict[Session, Callable[[PlayerSession, str], None]] = {}
        self._news = self._calls_announced = 0
        self._glances: Sequence[float] = ()
        self.regroup()
        self.recorder = Recorder(self)
        self.log_files = self.recorder.files

    def close(self) -> None:
        self.recorder.close()

    def team_members(self) -> list[Session]:
        return [session for session in (*self.players, *self.coaches) if session]

    def is_connected(self, index: int) -> bool:
        return self.players[index] is not None

    def name_team(self, side: int, name: str) -> None:
        if self.teams[side] != name:
            self.teams[side] = name
            self.recorder.rename_teams()
            for session in *self._playing, *self._staff, *self.monitors:
                session.link.rename_teams()

    def remove(self, session: Session) -> None:
        if self.mode != modes.TIME_OVER and not (isinstance(session, PlayerSession) and session.record.sent_off):
            self.deserters.setdefault(session.label, (session.side, self.time))
        if isinstance(session, PlayerSession):
            self.players[session.index] = None
            if session.record.playing:
                roster.leave(self.match, session.index)
        elif isinstance(session, CoachSession):
            self.coaches[session.side] = None
        elif isinstance(session, MonitorSession):
            self.monitors = [monitor for monitor in self.monitors if monitor is not session]
        else:
            self.trainer = None
        if self.console:
            self.console.note_leaving(session)
        self.eavesdroppers.pop(session, None)
        self.barrier.forget(session)
        self.regroup()

    def regroup(self) -> None:
        # The lists are replaced and never changed, so a loop over one is safe while a client leaves.
        self._playing = [player for player in self.players if player]
        self._staff: list[StaffSession] = [member for member in (self.trainer, *self.coaches) if member]
        self._glancing = [player for player in self._playing if not player.sees_in_step]
        self._listening = [member for member in self._staff if member.listening]
        old_players = [player for player in self._playing if player.hears_at_once]
        self._early_listeners: list[Session] = [*old_players, *self._listening, *self.monitors]
        self._watching = [member for member in self._staff if member.watching]
        self._thinkers: set[Hashable] = {*self._playing, *self._watching}

    def advance(self) -> None:
        for observe in self.before_each_cycle:
            observe()
        self.release_advice()
        self._advance(self.matches, self.percepts)
        self.publish()

    def release_advice(self) -> None:
        for side, channel in enumerate(self.channels):
            for advice in channel.release(self.time, self.mode == modes.PLAY_ON) if channel.queue else ():
                speech = Speech(self.time, COACH_NAMES[side], advice.text, advice.relayed)
                puzzling = dataclasses.replace(speech, text=grammar.UNSUPPORTED, relayed=grammar.UNSUPPORTED)
                for player in self._playing:
                    if player.side == side:
                        understood = grammar.is_understood(advice.versions, player.clang_versions)
                        player.link.hear(speech if understood else puzzling)
                if self.trainer and self.trainer.listening:
                    self.trainer.link.hear(speech)
                self._put_on_record(speech)

    def publish(self) -> None:
        """Tell everyone about the cycle that the engine has just begun."""
        for session in self._early_listeners:
            session.link.hear_talk()
        self.announce()
        self.capture()
        self.recorder.note_frame()
        for monitor in self.monitors:
            monitor.show()
        think = self.synchronous
        if think:
            self.barrier.expect(self._thinkers)
        early_glances = self._plan_glances()
        for player in self._playing:
            player.link.present(think and player.sees_in_step)
        for _ in range(early_glances):
            self.interlude()
        for player in self._glancing if think else ():
            player.link.send(("think",))
        for member in self._watching:
            member.link.present(think)

    def record_if_quiet(self) -> bool:
        """Log the cycle that the engine has just begun, unless it has news and so needs `publish`. Say which it was."""
        if is_quiet := self._read_status() == self._news:
            self.capture()
            self.recorder.note_frame()
        return is_quiet

    def interludes(self) -> Sequence[float]:
        return self._glances

    def interlude(self) -> None:
        """Send a sight to each player that is due one and does not see in step with the clock.

        This is called after every quarter of `send_step`.
        """
        for player in self._glancing:
            if self._look_if_due(self.matches, self.percepts, player.index):
                player.link.look()

    def announce(self) -> None:
        news = self._read_status()
        if news == self._news:
            return
        self._news = news
        players, calls = self._players, self.match["calls"]
        substitutes = np.flatnonzero(players["type_is_news"]).tolist()
        for index in sorted(substitutes, key=lambda i: (i // TEAM_SIZE, -players["goalie"][i])):
            players["type_is_news"][index] = 0
            self._announce_substitution(index)
        count = int(self.match["call_count"])
        for number in range(max(self._calls_announced, count - CALLS_KEPT), count):
            time, kind, side, detail = calls[number % CALLS_KEPT].item()
            if (kind, detail) == (modes.CALL_MODE, modes.PLAY_ON):
                self.play_began = time
            elif kind == modes.CALL_KEEPAWAY:
                self.recorder.note_episode()
            if self.console and kind == modes.CALL_MODE:
                self.console.note_mode(detail)
            speech = Speech(time, "referee", modes.call_text(kind, side, detail))
            for session in *self._playing, *self._listening:
                session.link.hear(speech)
            self._put_on_record(speech)
        self._calls_announced = count
        for index in np.flatnonzero(players["sent_off"]).tolist():
            if player := self.players[index]:
                player.leave()

    def say_aloud(self, speech: Speech) -> None:
        for player in self._playing:
            player.overhear(speech)
        for member in self._listening:
            if member is self.trainer or speech.speaker == TRAINER_NAME:
                member.link.hear(speech)
        self._put_on_record(speech)

    def substitute(self, index: int, player_type: int) -> None:
        roster.substitute(self.match, index, player_type)
        self.announce()

    def appoint_goalie(self, index: int) -> None:
        player = self.players[index]
        assert player
        player.record.goalie = player.is_goalie = True
        notice = ("change_player_type", SIDE_LETTERS[player.side], player.shirt, "goalie")
        for session in self.team_members():
            if session.version >= _GOALIE_NOTICE_VERSION:
                session.link.send(notice)
        self._tell_monitors(notice)

    def tell_clang_versions(self, index: int) -> None:
        if (coach := self.coaches[index // TEAM_SIZE]) and (player := self.players[index]):
            coach.note_clang_versions(player)

    def substitution_notice(self, index: int, side_told: int) -> Message:
        """Return the message that tells one side of a substitution. Only the player's own team learns its type."""
        notice = "change_player_type", index % TEAM_SIZE + 1, int(self._players["type"][index])
        return notice if index // TEAM_SIZE == side_told else notice[:2]

    def add_tile(self, side: int, x: int, y: int, rows: list[str]) -> None:
        for tiles in self.tiles, *(monitor.unsent_tiles for monitor in self.monitors):
            tiles[side, x, y] = rows
        self.recorder.note_tile(side, x, y, rows)

    def relay_talk(self, index: int) -> None:
        # Existing coaches heed only what was said in their own cycle, so those on the text wire hear a player at once.
        if not (self.eavesdroppers and (player := self.players[index])):
            return
        voice = self._voices[index]
        first, voice["relayed"] = voice["relayed"], voice["pending"]
        for _, words in self._utterances(index, first, voice["pending"]):
            for overhear in list(self.eavesdroppers.values()):
                overhear(player, words)

    def _plan_glances(self) -> int:
        """Note when this cycle's interludes fall, and return how many come before anyone is told to think."""
        if not self._glancing:
            self._glances = ()
            return 0
        server = self.settings.server
        cycle, beat = server["simulator_step"], server["send_step"] / 4
        in_play = self.started and self.mode != modes.TIME_OVER
        start = (self._cycles if in_play else self.stopped) * cycle
        delays = [n * beat - start for n in range(math.ceil(start / beat), math.ceil((start + cycle) / beat))]
        early = sum(delay <= (server["synch_offset"] if self.synchronous else 0) for delay in delays)
        self._glances = [delay / cycle * self.cycle_seconds for delay in delays[early:]]
        return early

    def _announce_substitution(self, index: int) -> None:
        for session in self.team_members():
            if session.version >= FIRST_TOLD_VERSION:
                session.link.send(self.substitution_notice(index, session.side))
        name, *details = self.substitution_notice(index, index // TEAM_SIZE)
        self._tell_monitors((name, SIDE_LETTERS[index // TEAM_SIZE], *details))

    def _tell_monitors(self, notice: Message) -> None:
        for monitor in self.monitors:
            monitor.link.send(notice)
        self.recorder.note_substitution(array_text(notice))

    def _put_on_record(self, speech: Speech) -> None:
        self.recorder.note_speech(speech)
        for monitor in self.monitors:
            monitor.link.hear(speech)


def _read_coach_message(name: str) -> str:
    try:
        text = read_text(Path(name).expanduser(), _LONGEST_COACH_MESSAGE) if name else ""
    except UnreadableFile as error:
        raise ConfigError(f"server::coach_msg_file: {error}") from None
    if len(text.encode()) > _LONGEST_COACH_MESSAGE:
        raise ConfigError(f"server::coach_msg_file: {name} has more than {_LONGEST_COACH_MESSAGE} bytes")
    return text
