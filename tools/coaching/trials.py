"""Matches that try advice out: in process, or over sockets if a team or a coach is an outside program."""

import math
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from touchline.clients.coach.training_data import TooLittleData
from touchline.clients.sdk import AgentError
from touchline.protocol.parameters import parameter_record
from touchline.server.shared.config import ConfigError
from touchline.server.shared.sockets import PortError
from touchline.tools.coaching.learning import Archive
from touchline.tools.inprocess import driver
from touchline.tools.matches.fixture import Fixture, MatchError, Result, arrange
from touchline.tools.matches.lineup import Lineup, LineupError, lineup
from touchline.tools.runtime.processes import scratch_folder
from touchline.tools.study import headless

TRIAL_ERRORS = (AgentError, ConfigError, LineupError, MatchError, PortError, TooLittleData)


@dataclass(frozen=True)
class Matchup:
    """A team on the left, its opponent, and the server's options."""

    team: Lineup
    opponent: Lineup
    options: Sequence[str] = ()

    @property
    def needs_fixed_ports(self) -> bool:
        """Whether its matches must be played one at a time."""
        return headless.needs_fixed_ports(self._fixture(self.team))

    @property
    def cycles(self) -> int:
        """How long a match is, without any extra time. Raises ConfigError."""
        parameters = parameter_record(self._fixture(self.team).settings.values, [])
        return int(parameters.nr_normal_halfs * parameters.half_cycles)

    def check(self) -> None:
        """Raise ConfigError if the options are wrong."""
        self._fixture(self.team)

    def prepare(self) -> None:
        """Check the options, and compile here rather than in each worker."""
        self.check()
        driver.warm_up()

    def play(self, seed: int, advice: str = "", logs: Path | None = None, *, commands: bool = False) -> Result:
        """Play one match. `advice` is the text of an advice file for the left team.

        The folder `logs` gets the game log, and the command log too if `commands` is true.
        """
        if not advice:
            return headless.play(self._fixture(self.team), seed, logs, commands=commands)
        with tempfile.TemporaryDirectory(prefix="touchline-", dir=scratch_folder()) as folder:
            (file := Path(folder, "advice.clang")).write_text(advice, encoding="utf-8")
            try:
                return headless.play(self._fixture(lineup(self.team, advice=file)), seed, logs, commands=commands)
            except (AgentError, MatchError) as error:
                if str(file) in str(error):  # The error has a command that plays the match again, and needs the file.
                    with tempfile.NamedTemporaryFile(prefix="touchline-", suffix=".clang", delete=False) as kept:
                        kept.write(advice.encode())
                    error.args = (str(error).replace(str(file), kept.name),)
                raise

    def sound_result(self, seed: int, advice: str = "", logs: Path | None = None) -> Result | None:
        """Play a match to learn from, or raise MatchError if a team fails. A subclass may leave it out with None."""
        if faults := (result := self.play(seed, advice, logs)).faults:
            raise MatchError(f"the match with seed {seed} cannot be used, because {'; '.join(faults)}")
        return result

    def goal_difference(self, seed: int, advice: str = "") -> float:
        """Return NaN for a match that is left out."""
        result = self.sound_result(seed, advice)
        return result.score[0] - result.score[1] if result else math.nan

    def play_and_read_logs(self, seeds: Sequence[int]) -> tuple[Archive, str, str]:
        """Play some matches, and return what their logs show and the two teams' names there."""
        with tempfile.TemporaryDirectory(prefix="touchline-", dir=scratch_folder()) as folder:
            results = [each for seed in seeds if (each := self.sound_result(seed, logs=Path(folder, str(seed))))]
            if not results:
                raise MatchError(f"{self.team.label} v {self.opponent.label} failed in every match to learn from")
            return Archive([Path(result.logs[0]) for result in results]), results[0].left, results[0].right

    def _fixture(self, team: Lineup) -> Fixture:
        return arrange([team, self.opponent], [*self.options, "server::synch_mode=true"], None, fast=True)
