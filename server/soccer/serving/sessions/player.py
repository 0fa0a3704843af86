"""A player's session. The engine takes the player's commands itself, and the session sends any replies."""

import dataclasses
from collections import deque
from typing import Any, ClassVar

from touchline.protocol import commands as kinds
from touchline.protocol.commands import Commands
from touchline.protocol.pitch import SIDE_LETTERS, TEAM_SIZE
from touchline.server.shared.session import Refusal, warning
from touchline.server.soccer import intake, senses
from touchline.server.soccer.hearing import ATTENTIVE_VERSION
from touchline.server.soccer.serving.sessions.base import MAX_COMPRESSION, Link, Session, SessionHost, Speech
from touchline.server.soccer.state import SAYS_PER_CYCLE

MAX_POSTPONED = 256


class PlayerSession(Session):
    role: ClassVar[str] = "player"

    def __init__(self, host: SessionHost, link: Link, index: int) -> None:
        self.index, self.side, self.shirt = index, index // TEAM_SIZE, index % TEAM_SIZE + 1
        self.record = host.match.players[index]
        super().__init__(host, link, int(self.record.version), host.player_label(index))
        self.sees_in_step = bool(self.record.synch_see)
        self.hears_at_once = self.version < ATTENTIVE_VERSION
        self.has_fullstate = bool(host.settings.server[f"fullstate_{SIDE_LETTERS[self.side]}"])
        self.is_goalie = bool(self.record.goalie)
        self.clang_versions = (0, 0)
        self.postponed: deque[Speech] = deque(maxlen=MAX_POSTPONED)

    def overhear(self, speech: Speech) -> None:
        """Let the player hear the trainer's words.

        An old client hears them at once, and others with the next percept.
        """
        if self.hears_at_once:
            self.link.hear(speech)
        else:
            self.postponed.append(speech)

    def take_postponed(self) -> list[Speech]:
        speeches = [dataclasses.replace(speech, time=self.host.time) for speech in self.postponed]
        self.postponed.clear()
        return speeches

    def follow_up(self, outcome: int, commands: Commands) -> None:
        """Answer a list of commands that the engine has taken.

        `outcome` holds the bits that `intake.submit` returned.
        """
        if outcome & intake.SPOKE:
            self.host.relay_talk(self.index)
        if outcome & intake.MOVING_TO_OPPONENT_FIELD:
            self.link.refuse(warning("moving_to_opponent_field"))
        if outcome & intake.TOO_MANY_MOVES:
            self.refuse(Refusal("too_many_moves"))
        if outcome & intake.SAY_DROPPED:
            limit = self.host.settings.server["say_msg_size"]
            self.report("say ignored", f"a player may say {limit} characters, {SAYS_PER_CYCLE} times a cycle")
        if outcome & intake.OUT_OF_RANGE:
            self.report("number clamped", f"an argument was beyond {intake.LARGEST_ARGUMENT:g}")
        if outcome & intake.FOR_THE_SESSION:
            for kind, first, second, _ in commands["entries"][: commands["count"]].tolist():
                if kind in kinds.SESSION_KINDS and self.present:
                    self._answer(kind, first, second)
        if outcome & intake.DONE:
            self.done()

    def clang_notice(self) -> Any:
        name = ("p", self.team, self.shirt, "goalie") if self.is_goalie else ("p", self.team, self.shirt)
        return "clang", ("ver", name, *self.clang_versions)

    def _answer(self, kind: int, first: float, second: float) -> None:
        host = self.host
        if kind in (kinds.SYNCH_SEE, kinds.GAUSSIAN_SEE):
            self.sees_in_step = bool(self.record.synch_see)
            host.regroup()
            self.link.send(("ok", kinds.NAMES[kind]))
        elif kind == kinds.CLANG:
            self.clang_versions = _version(first), _version(second)
            self.link.send(("ok", "clang", ("ver", *self.clang_versions)))
            host.tell_clang_versions(self.index)
        elif kind == kinds.SENSE_BODY:
            senses.sense_body(host.match, self.index, host.percepts[self.index])
            self.link.sense_body()
        elif kind == kinds.SCORE:
            score = host.score
            self.link.send(("score", host.time, score[self.side], score[1 - self.side]))
        elif kind == kinds.BYE:
            self.leave()
        elif kind == kinds.COMPRESSION:
            self._set_compression(first)
        else:
            self.refuse(Refusal(self.unknown_command, f"a player's session has no answer to {kinds.NAMES[kind]}"))

    def _set_compression(self, level: float) -> None:
        if level > MAX_COMPRESSION:
            self.report("compression ignored", f"a level is at most {MAX_COMPRESSION}")
            return
        try:
            self.compression(level)
        except Refusal as refusal:
            self.refuse(refusal)


def _version(number: float) -> int:
    return int(min(max(number, 0), intake.LARGEST_ARGUMENT))
