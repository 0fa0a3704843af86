"""Matches that try advice out: in process, or over sockets if a team or a coach is an outside program."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from touchline.clients.coach.training_data import TooLittleData
from touchline.clients.sdk import AgentError
from touchline.server.config import ConfigError
from touchline.server.wires.sockets import PortError
from touchline.tools.coaching.scouting import Archive
from touchline.tools.inprocess import driver
from touchline.tools.matches import launcher
from touchline.tools.matches.fixture import Fixture, MatchError, Result, arrange
from touchline.tools.matches.lineup import Lineup, LineupError, lineup
from touchline.tools.study import headless

TRIAL_ERRORS = (AgentError, ConfigError, LineupError, MatchError, PortError, TooLittleData)


@dataclass(frozen=True)
class Tie:
    """A team on the left, its opponent, and the server's options."""

    team: Lineup
    opponent: Lineup
    options: Sequence[str] = ()

    @property
    def needs_fixed_ports(self) -> bool:
        """Whether its matches must be played one at a time."""
        return self._fixture(self.team).has_outside_team and not launcher.can_move(self._fixture(self.team))

    def prepare(self) -> None:
        """Check the options, and compile here rather than in each worker."""
        self._fixture(self.team)
        driver.warm_up()

    def play(self, seed: int, advice: str = "", logs: Path | None = None) -> Result:
        """`advice` is the text of an advice file."""
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "advice.clang")
            file.write_text(advice, encoding="utf-8")
            fixture = self._fixture(lineup(self.team, advice=file) if advice else self.team, logs)
            return headless.play(fixture, seed)

    def goal_difference(self, seed: int, advice: str = "") -> int:
        ours, theirs = self.play(seed, advice).score
        return ours - theirs

    def film(self, seeds: Sequence[int]) -> tuple[Archive, str, str]:
        """The data of some matches, and the two teams' names in it."""
        with tempfile.TemporaryDirectory() as folder:
            results = [self.play(seed, logs=Path(folder, str(seed))) for seed in seeds]
            return Archive([Path(result.logs[0]) for result in results]), results[0].left, results[0].right

    def _fixture(self, team: Lineup, logs: Path | None = None) -> Fixture:
        options = [*self.options, "server::text_logging=false", "server::synch_mode=true"]
        return arrange([team, self.opponent], options, logs, fast=True)
