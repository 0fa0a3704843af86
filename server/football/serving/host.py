"""The host of a series of separate plays, with one quarterback and calls that are drawn."""

from dataclasses import dataclass
from typing import Any

from touchline.server.football.playbook import Playbook
from touchline.server.football.serving.play_host import HUDDLE_CYCLES, PlayHost
from touchline.server.football.serving.sessions import QuarterbackSession
from touchline.server.football.tally import Tally
from touchline.server.shared.config import Settings
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.session import BAD_FORM, BaseSession, Refusal


@dataclass(frozen=True)
class Series:
    playbook: Playbook
    noise: float = 0.0
    plays: int | None = None  # With None, the series never ends.
    quarterback: str = ""  # Logs and viewers are told this name. If it is empty, they get the one given on joining.


class FootballHost(PlayHost):
    def __init__(self, series: Series, settings: Settings, seed: int) -> None:
        super().__init__(series.playbook, series.noise, settings, seed, plays=series.plays)
        self.series = series
        self.quarterback: QuarterbackSession | None = None
        self.tally = Tally()
        self._huddle = 0

    @property
    def agents(self) -> tuple[QuarterbackSession | None]:
        return (self.quarterback,)

    def admit(self, link: MessageLink, request: dict[str, Any]) -> tuple[QuarterbackSession, dict[str, Any]]:
        if request.get("role") != QuarterbackSession.role:
            raise Refusal(BAD_FORM, "this server plays football, one play at a time: the role is quarterback or viewer")
        if self.quarterback:
            raise Refusal("already_have_quarterback")
        self.quarterback = QuarterbackSession(self, link, request.get("name", ""))
        return self.quarterback, self._quarterbacks_welcome()

    def remove(self, session: BaseSession) -> None:
        if session is self.quarterback:
            self.quarterback = None
        super().remove(session)

    def __str__(self) -> str:
        return str(self.tally)

    def _between_plays(self) -> None:
        if self._huddle:
            self._huddle -= 1
        elif self.quarterback and not self.is_idling:
            self.field.snap()
            self._begin_play(self.quarterback, quarterback=self.series.quarterback or self.quarterback.name)

    def _after_play(self) -> None:
        result = self.field.result()
        self.tally.add(self.field.game["outcome"], result.yards, result.reward)
        self.finished = self.tally.plays == self.series.plays
        self._huddle = 0 if self.synchronous else HUDDLE_CYCLES
