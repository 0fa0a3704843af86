"""What both football hosts do: run one play at a time for a quarterback, and tell the viewers and the log about it."""

import datetime
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from touchline.protocol.football import log, wire
from touchline.protocol.football.terms import NOBODY, NOOP, QB
from touchline.protocol.football.wire import Decision
from touchline.protocol.native import Message
from touchline.server.football.field import Field
from touchline.server.football.playbook import Playbook
from touchline.server.football.serving.commentary import Commentary
from touchline.server.football.serving.sessions import (
    AgentSession,
    QuarterbackHost,
    QuarterbackSession,
    ViewerSession,
)
from touchline.server.football.state import ENGINE_VERSION
from touchline.server.shared.config import ConfigError, Settings
from touchline.server.shared.log_files import LogFile, file_name_part
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.session import BaseSession

HUDDLE_CYCLES = 10  # In real time, plays are at least this many cycles apart, so that viewers can follow.

_NO_DECISION = Decision(NOBODY)


class PlayHost(QuarterbackHost):
    """The game that the clock drives. A subclass says who may join, and what happens between plays."""

    def __init__(self, playbook: Playbook, noise: float, settings: Settings, seed: int, **length: int | None) -> None:
        """`length` is the header's `plays` or `half_seconds`."""
        super().__init__(settings, seed)
        self.finished = False
        self.needs_a_snap = False  # A launcher keeps no log of what its agents never began.
        self.describes_plays = True  # That takes most of a step's time, and only logs and viewers need it.
        # The list is replaced and never changed, so a loop over it is safe while a viewer leaves.
        self.viewers: list[ViewerSession] = []
        self.announcements: list[Message] = []  # A viewer that joins late is sent these of a whole game.
        names: dict[str, Any] = {"offences": playbook.offences, "defences": playbook.defences, **length}
        self.header = log.header(seed=seed, engine=ENGINE_VERSION, playbook=playbook.name, noise=noise, **names)
        self.field = Field(playbook, seed, noise)
        self._commentary = Commentary(self.field.game, len(playbook.defences))
        self._passer: QuarterbackSession | None = None  # This quarterback took the last snap.
        self._has_begun = self._under_way = False
        self._decision = _NO_DECISION
        self.log_files = [self._open_log()] if settings.server["game_logging"] else []

    @property
    @abstractmethod
    def agents(self) -> Sequence[AgentSession | None]:
        """The sessions that play needs, with None for each that is missing."""

    @abstractmethod
    def admit(self, link: MessageLink, request: dict[str, Any]) -> tuple[AgentSession, dict[str, Any]]:
        """Return an agent's new session and what its welcome tells it, or raise Refusal."""

    @abstractmethod
    def _between_plays(self) -> None:
        """Pass a cycle in which no play is under way."""

    @abstractmethod
    def _after_play(self) -> None: ...

    @property
    def is_idling(self) -> bool:
        return not (self._under_way or self.finished or all(agent and agent.is_ready for agent in self.agents))

    def advance(self) -> None:
        if self._under_way:
            self._step()
        if not (self._under_way or self.finished):
            self._between_plays()
        for viewer in self.viewers:
            viewer.show(self._commentary.messages)
        if self.finished:
            for session in filter(None, (*self.agents, *self.viewers)):
                session.link.send(("end",))
        elif self._under_way and self._passer and self._passer.present:
            self._ask([self._passer], wire.observation_message(self.field.observation))

    def take_decision(self, session: QuarterbackSession, play: Any, step: Any, decision: Decision) -> bool:
        game = self.field.game
        if not (self._under_way and session is self._passer and (play, step) == (int(game["play"]), int(game["step"]))):
            return False
        if game["carrier"] == QB:
            self._decision = decision
        return True

    def remove(self, session: BaseSession) -> None:
        """Forget a session. If it was an agent's, the play runs to its end and the next waits for another."""
        self.viewers = [viewer for viewer in self.viewers if viewer is not session]
        self.barrier.forget(session)

    def close(self) -> None:
        for file in self.log_files:
            if self.needs_a_snap and not self._has_begun:
                file.discard()
            else:
                file.lines.append(log.encode([("end",)]))
                file.close(None)

    def _quarterbacks_welcome(self) -> dict[str, Any]:
        """Return what a quarterback may know. That is not the log's header, whose seed would foretell every defence."""
        header = self.header
        return {"offences": header["offences"], "defence_count": len(header["defences"]), "noise": header["noise"]}

    def _ask(self, sessions: Sequence[AgentSession], question: Message) -> None:
        self.barrier.expect(set(sessions) if self.synchronous else set())
        for session in sessions:
            session.link.deliver(question, *[("think",)] * self.synchronous)

    def _begin_play(self, passer: QuarterbackSession, **told: Any) -> None:
        """Start the play that the field has lined up. `told` is added to its "snap" message."""
        self._passer, self._under_way, self._has_begun = passer, True, True
        if self.describes_plays:
            self._commentary.note_snap(passer, **told)

    def _step(self) -> None:
        decision, self._decision = self._decision, _NO_DECISION
        if self.describes_plays:
            self._commentary.note_frame(decision)
        self._under_way = self.field.step(NOOP if decision is _NO_DECISION else decision.action)
        self._after_step()
        if not self._under_way:
            self._end_play()

    def _after_step(self) -> None:
        """Take note of the field, which has just moved on."""

    def _end_play(self) -> None:
        if self.describes_plays:
            self._commentary.note_frame(_NO_DECISION)
            self._commentary.note_result()
            for viewer in self.viewers:
                viewer.show(self._commentary.messages)
            self._write(self._commentary.messages)
        if self._passer and self._passer.present:
            self._passer.link.send(("result", self.field.result()._asdict()))
        self._after_play()

    def _write(self, messages: Iterable[Message]) -> None:
        for file in self.log_files:
            file.lines.append(log.encode(messages))

    def _open_log(self) -> LogFile:
        server = self.settings.server
        folder = Path(server["game_log_dir"]).expanduser()
        stem = f"{datetime.datetime.now():%Y%m%d%H%M%S}-football-{file_name_part(self.header['playbook'][:40])}"
        stem += f"-seed{self.seed}" * ("half_seconds" in self.header)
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
