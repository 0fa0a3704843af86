"""One match and its sessions: steps the engine, and tells each client what it is due, in rcssserver's order."""

import dataclasses
import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

import numpy as np

from touchline import grammar
from touchline.protocol import modes
from touchline.protocol.files import UnreadableFile, read_text
from touchline.protocol.frames import FRAME
from touchline.protocol.jit import bind
from touchline.protocol.names import COACH_NAMES, TRAINER_NAME
from touchline.protocol.native import Message
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.pitch import NOBODY, PLAYERS, SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.records import Array, by_key, new_records
from touchline.protocol.text.parameter_messages import FIRST_TOLD_VERSION
from touchline.protocol.text.writing import array_text
from touchline.server.shared.barrier import Barrier
from touchline.server.shared.config import ConfigError, Settings
from touchline.server.soccer import roster
from touchline.server.soccer.player_types import draw_types
from touchline.server.soccer.serving import kernels
from touchline.server.soccer.serving.coach_channel import Channel
from touchline.server.soccer.serving.console_output import Bulletin
from touchline.server.soccer.serving.recorder import Recorder
from touchline.server.soccer.serving.sessions.base import Session, Speech
from touchline.server.soccer.serving.sessions.coach import CoachSession
from touchline.server.soccer.serving.sessions.monitor import MonitorSession
from touchline.server.soccer.serving.sessions.player import PlayerSession
from touchline.server.soccer.serving.sessions.staff import StaffSession
from touchline.server.soccer.serving.sessions.trainer import TrainerSession
from touchline.server.soccer.setup import new_match
from touchline.server.soccer.state import CALLS_KEPT

_LONGEST_COACH_MESSAGE = 8000


class Host:
    def __init__(self, settings: Settings, seed: int) -> None:
        self.seed = seed
        self.matches = new_match(settings.values, seed)
        self.match = self.matches[0]
        player = settings.modules["player"] | {"random_seed": int(self.match.params.random_seed)}
        self.settings = Settings(settings.modules | {"player": player})
        self.types = draw_types(self.settings.values)
        self.percepts, self.frames = new_records(PERCEPT, PLAYERS), new_records(FRAME, 1)
        self._advance = bind(kernels.advance, self.matches, self.percepts)
        self._capture = bind(kernels.capture, self.matches, self.frames)
        self._look_if_due = bind(kernels.look_if_due, self.matches, self.percepts, 0)

        server = settings.server
        self.synchronous: bool = server["synch_mode"]
        self.cycle_seconds: float = server["simulator_step"] * server["slow_down_factor"] / 1000
        self.trainer_allowed: bool = server["coach"] or server["coach_w_referee"]
        self.coach_message = _read_coach_message(server["coach_msg_file"])
        self.barrier = Barrier()
        self.held = False
        self.excuses_floods = True
        self.before_each_cycle: Sequence[Callable[[], None]] = ()
        self.bulletin: Bulletin | None = None  # Only `touchline serve` has one.

        self.teams, self.coach_names = ["", ""], ["", ""]
        self.deserters: dict[str, tuple[int, int]] = {}  # the side and time of each who chose to leave early, by label
        self.applicants: Counter[str] = Counter()  # This many players have asked to join under each team's name.
        self.home_addresses = [""] * PLAYERS
        self.tiles: dict[tuple[int, int, int], list[str]] = {}  # of the teams' logos, by side, x and y
        self.players: list[PlayerSession | None] = [None] * PLAYERS
        self.coaches: list[CoachSession | None] = [None, None]
        self.trainer: TrainerSession | None = None
        self.monitors: list[MonitorSession] = []
        self.eavesdroppers: dict[Session, Callable[[PlayerSession, str], None]] = {}
        normal_time = int(self.match.params.half_cycles) * server["nr_normal_halfs"]
        self.channels = [Channel(server, normal_time) for _ in SIDE_LETTERS]

        self.play_began = 0
        self._voices = by_key(self.matches)["voices"][0]
        self._status: Array = self.matches.view(np.ndarray)[
            ["time", "stopped", "mode", "started", "finished", "cycles", "news"]
        ]
        self._news = self._calls_announced = 0
        self._glances: Sequence[float] = ()
        self._read_status()
        self.regroup()
        self.recorder = Recorder(self)

    @property
    def score(self) -> list[int]:
        return [int(goals) for goals in self.match.teams["score"]]

    @property
    def is_idling(self) -> bool:
        return not self.started or (self.mode == modes.TIME_OVER and not self.settings.server["auto_mode"])

    def teams_as_seen_by(self, side: int) -> list[str]:
        """A team's opponents may be shown a fixed name for it, so that they cannot tell whom they play."""
        fixed = [self.settings.server[f"fixed_teamname_{letter}"] for letter in SIDE_LETTERS]
        return [name if side in (NOBODY, own) else name and (fixed[own] or name) for own, name in enumerate(self.teams)]

    def team_members(self) -> list[Session]:
        return [session for session in (*self.players, *self.coaches) if session]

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
        if self.bulletin:
            self.bulletin.note_leaving(session)
        self.eavesdroppers.pop(session, None)
        self.barrier.forget(session)
        self.regroup()

    def regroup(self) -> None:
        """Sort the sessions by what each cycle owes them. The lists are replaced, so a loop over one is safe."""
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

    def capture(self) -> None:
        self._capture(self.matches, self.frames)

    def interludes(self) -> Sequence[float]:
        return self._glances

    def interlude(self) -> None:
        """A quarter of `send_step` has passed, which is the beat of those who do not see in step with the clock."""
        for player in self._glancing:
            if self._look_if_due(self.matches, self.percepts, player.index):
                player.link.look()

    def announce(self) -> None:
        """Pass on what the engine has to tell: substitutions, the referee's calls, and who was sent off."""
        news = self._read_status()
        if news == self._news:
            return
        self._news = news
        players = self.match.players
        for index in sorted(
            np.flatnonzero(players["type_is_news"]), key=lambda i: (i // TEAM_SIZE, -players[i].goalie)
        ):
            players[index].type_is_news = 0
            self._announce_substitution(int(index))
        count = int(self.match.call_count)
        for number in range(max(self._calls_announced, count - CALLS_KEPT), count):
            time, kind, side, detail = self.match.calls[number % CALLS_KEPT].item()
            if (kind, detail) == (modes.CALL_MODE, modes.PLAY_ON):
                self.play_began = time
            elif kind == modes.CALL_KEEPAWAY:
                self.recorder.note_episode()
            if self.bulletin and kind == modes.CALL_MODE:
                self.bulletin.note_mode(detail)
            speech = Speech(time, "referee", modes.call_text(kind, side, detail))
            for session in *self._playing, *self._listening:
                session.link.hear(speech)
            self._put_on_record(speech)
        self._calls_announced = count
        for index in np.flatnonzero(players["sent_off"]):
            if player := self.players[index]:
                player.leave()

    def say_aloud(self, speech: Speech) -> None:
        """The trainer's words, or an old coach's, which are not CLang and reach both teams."""
        for player in self._playing:
            player.overhear(speech)
        for member in self._listening:
            if member is self.trainer or speech.speaker == TRAINER_NAME:
                member.link.hear(speech)
        self._put_on_record(speech)

    def substitute(self, index: int, player_type: int) -> None:
        roster.substitute(self.match, index, player_type)
        self.announce()

    def substitution_notice(self, index: int, side_told: int) -> Message:
        """Only its own team learns a player's type."""
        player = self.match.players[index]
        notice = "change_player_type", int(player.shirt), int(player.type)
        return notice if player.side == side_told else notice[:2]

    def tell_monitors(self, notice: Message) -> None:
        for monitor in self.monitors:
            monitor.link.send(notice)
        self.recorder.note_substitution(array_text(notice))

    def add_tile(self, side: int, x: int, y: int, rows: list[str]) -> None:
        for tiles in self.tiles, *(monitor.unsent_tiles for monitor in self.monitors):
            tiles[side, x, y] = rows
        self.recorder.note_tile(side, x, y, rows)

    def talk(self) -> list[tuple[int, int, int, str]]:
        """What players said in the cycle that has just ended: the time, side, shirt and words."""
        counts = self._voices["count"].tolist()
        return [
            (time, index // TEAM_SIZE, index % TEAM_SIZE + 1, words)
            for index, count in enumerate(counts)
            for time, words in (self._utterances(index, 0, count) if count else ())
        ]

    def relay_talk(self, player: PlayerSession) -> None:
        """Coaches on the text wire hear a player at once. Existing ones heed only what is said in their own cycle."""
        voice = self._voices[player.index]
        first, voice["relayed"] = voice["relayed"], voice["pending"]
        for _, words in self._utterances(player.index, first, voice["pending"]):
            for overhear in list(self.eavesdroppers.values()):
                overhear(player, words)

    def _utterances(self, index: int, first: int, end: int) -> list[tuple[int, str]]:
        rows = self._voices["utterances"][index, first:end].tolist()
        return [(time, text[:length].tobytes().decode()) for time, length, text in rows]

    def _read_status(self) -> int:
        self.time, self.stopped, self.mode, self.started, self.finished, self._cycles, news = self._status.item(0)
        return int(news)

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
        self.tell_monitors((name, SIDE_LETTERS[index // TEAM_SIZE], *details))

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
