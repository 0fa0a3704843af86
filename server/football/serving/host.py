"""The football host runs a series of plays and holds the sessions. It is the game that the clock drives."""

import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from touchline.protocol.football import log, wire
from touchline.protocol.football.terms import NOBODY, NOOP, QB
from touchline.protocol.football.wire import Decision
from touchline.server.football.field import Field
from touchline.server.football.playbook import Playbook
from touchline.server.football.serving.commentary import Commentary
from touchline.server.football.serving.sessions import QuarterbackHost, QuarterbackSession, ViewerSession
from touchline.server.football.state import ENGINE_VERSION
from touchline.server.football.tally import Tally
from touchline.server.shared.config import ConfigError, Settings
from touchline.server.shared.log_files import LogFile, file_name_part
from touchline.server.shared.session import BaseSession

_HUDDLE_CYCLES = 10  # In real time, plays are this many cycles apart, so that viewers can follow.
_NO_DECISION = Decision(NOBODY)


@dataclass(frozen=True)
class Series:
    playbook: Playbook
    noise: float = 0.0
    plays: int | None = None  # With None, the series never ends.
    quarterback: str = ""  # Logs and viewers are told this name. If it is empty, they get the one given on joining.


class FootballHost(QuarterbackHost):
    def __init__(self, series: Series, settings: Settings, seed: int) -> None:
        super().__init__(settings, seed)
        self.series, playbook = series, series.playbook
        self.finished = False
        self.needs_a_snap = False  # A launcher keeps no log of a series that its quarterback never joined.
        self.quarterback: QuarterbackSession | None = None
        # The list is replaced and never changed, so a loop over it is safe while a viewer leaves.
        self.viewers: list[ViewerSession] = []
        self.tally = Tally()
        names: dict[str, Any] = {"offences": playbook.offences, "defences": playbook.defences, "plays": series.plays}
        self.header = log.header(seed=seed, engine=ENGINE_VERSION, playbook=playbook.name, noise=series.noise, **names)
        self.field = Field(playbook, seed, series.noise)
        self._commentary = Commentary(self.field.game, len(playbook.defences))
        self._passer: QuarterbackSession | None = None  # This quarterback took the last snap.
        self._under_way = False
        self._decision = _NO_DECISION
        self._huddle = 0
        self.log_files = [self._open_log()] if settings.server["game_logging"] else []

    @property
    def is_idling(self) -> bool:
        return not (self._under_way or self.finished or (self.quarterback and self.quarterback.is_ready))

    def advance(self) -> None:
        if self._under_way:
            self._step()
        if self._huddle:
            self._huddle -= 1
        elif not (self._under_way or self.finished or self.is_idling):
            self._snap()
        for viewer in self.viewers:
            viewer.show(self._commentary.messages)
        if self.finished:
            for session in filter(None, (self.quarterback, *self.viewers)):
                session.link.send(("end",))
        elif self._under_way and self._passer and self._passer.present:
            self.barrier.expect({self._passer} if self.synchronous else set())
            self._passer.link.deliver(
                wire.observation_message(self.field.observation), *[("think",)] * self.synchronous
            )

    def take_decision(self, session: QuarterbackSession, play: Any, step: Any, decision: Decision) -> bool:
        game = self.field.game
        if not (self._under_way and session is self._passer and (play, step) == (int(game["play"]), int(game["step"]))):
            return False
        if game["carrier"] == QB:
            self._decision = decision
        return True

    def remove(self, session: BaseSession) -> None:
        """Forget a session. If it was the quarterback's, the play runs to its end and the next waits for another."""
        if session is self.quarterback:
            self.quarterback = None
        self.viewers = [viewer for viewer in self.viewers if viewer is not session]
        self.barrier.forget(session)

    def close(self) -> None:
        for file in self.log_files:
            if self.needs_a_snap and not self._passer:
                file.discard()
            else:
                file.lines.append(log.encode([("end",)]))
                file.close(None)

    def _snap(self) -> None:
        if self._passer is not self.quarterback:
            self._commentary.forget_clusters()
        self._passer, self._under_way = self.quarterback, True
        self.field.snap()
        assert self._passer
        self._commentary.note_snap(self.series.quarterback or self._passer.name)

    def _step(self) -> None:
        decision, self._decision = self._decision, _NO_DECISION
        self._commentary.note_frame(decision)
        self._under_way = self.field.step(NOOP if decision is _NO_DECISION else decision.action)
        if not self._under_way:
            self._end_play()

    def _end_play(self) -> None:
        commentary, result = self._commentary, self.field.result()
        commentary.note_frame(_NO_DECISION)
        commentary.note_result()
        for viewer in self.viewers:
            viewer.show(commentary.messages)
        for file in self.log_files:
            file.lines.append(log.encode(commentary.messages))
        if self._passer and self._passer.present:
            self._passer.link.send(("result", result._asdict()))
        self.tally.add(self.field.game["outcome"], result.yards, result.reward)
        self.finished = self.tally.plays == self.series.plays
        self._huddle = 0 if self.synchronous else _HUDDLE_CYCLES

    def _open_log(self) -> LogFile:
        server = self.settings.server
        folder = Path(server["game_log_dir"]).expanduser()
        stem = f"{datetime.datetime.now():%Y%m%d%H%M%S}-football-{file_name_part(self.series.playbook.name[:40])}"
        if server["game_log_fixed"]:
            stem = file_name_part(server["game_log_fixed_name"])
        try:
            file = LogFile(
                folder, stem, log.SUFFIX, server["game_log_compression"], takes_name=server["game_log_fixed"]
            )
        except OSError as error:
            raise ConfigError(f"server::game_log_dir: cannot write a log in {folder}: {error.strerror}") from None
        file.lines.append(log.encode_start(self.header))
        return file
