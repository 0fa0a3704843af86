"""What both drivers share: a match's terms and its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from touchline.server.config import Settings, read_options
from touchline.tools.matches.lineup import Lineup, named_apart

if TYPE_CHECKING:
    from touchline.server.sessions.host import Host

# A league match that starts and ends by itself. Users' options come after these.
_MATCH_OPTIONS = "auto_mode=true game_over_wait=1 nr_extra_halfs=0 penalty_shoot_outs=false"
_KICK_OFF_WAIT = 20  # cycles; outside teams get rcssserver's 100
_FOR_EVER = 2**31 - 1


@dataclass(frozen=True)
class Fixture:
    sides: Sequence[Lineup]
    settings: Settings
    trainer: type[Any] | None = None

    @property
    def has_outside_team(self) -> bool:
        return any(side.commands for side in self.sides)


def arrange(
    sides: Sequence[Lineup], options: Sequence[str], out: Path | None, *, fast: bool, trainer: type[Any] | None = None
) -> Fixture:
    """With no `out` folder, there are no logs unless the options ask for them. Raises ConfigError."""
    settings = read_options([f"server::{option}" for option in _MATCH_OPTIONS.split()])
    server = settings.server
    server.update(synch_mode=fast, connect_wait=_FOR_EVER, coach_w_referee=trainer is not None)
    server.update(game_logging=out is not None, text_logging=out is not None, keepaway_logging=out is not None)
    if out is not None:
        server.update(game_log_dir=str(out), text_log_dir=str(out), keepaway_log_dir=str(out))
    if not any(side.commands for side in sides):
        server["kick_off_wait"] = _KICK_OFF_WAIT
    return Fixture(named_apart(sides), read_options(options, settings), trainer)


@dataclass(frozen=True)
class Result:
    seed: int
    left: str
    right: str
    score: tuple[int, int]
    penalties: tuple[int, int] | None  # the goals of a shoot-out
    cycles: int  # from the first kick-off, with those in which the clock stood still
    digest: str  # of the positions in all those cycles
    engine: int  # a seed gives the same match while this stays the same
    logs: tuple[str, ...]

    def __str__(self) -> str:
        shootout = f" ({self.penalties[0]} - {self.penalties[1]} on penalties)" if self.penalties else ""
        return f"{self.left} {self.score[0]} - {self.score[1]} {self.right}{shootout}"


def result_of(host: "Host") -> Result:
    """Of a match whose logs are closed. Raises LogsIncomplete."""
    from touchline.server.soccer.state import ENGINE_VERSION

    match, (left, right) = host.match, host.score
    goals = match.teams["penalty_goals"].tolist()
    result = Result(
        seed=host.seed,
        left=host.teams[0],
        right=host.teams[1],
        score=(left, right),
        penalties=(goals[0], goals[1]) if match.teams["penalties_taken"].any() else None,
        cycles=int(match.cycles),
        digest=f"{int(match.digest):016x}",
        engine=ENGINE_VERSION,
        logs=tuple(map(str, host.recorder.paths)),
    )
    if host.recorder.failed:
        raise LogsIncomplete(result)
    return result


class MatchError(RuntimeError):
    """A match that could not be played to its end."""


class LogsIncomplete(MatchError):
    """A match that ended, but whose logs could not all be written."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"the logs of {self.result} (seed {self.result.seed}) are incomplete, because they could not be written"
