"""What both drivers share: the fixture, which holds a match's sides and settings, and the result."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from touchline.server.shared.config import ConfigError, Settings
from touchline.tools.matches.lineup import Lineup, class_name, is_class_name, named_apart
from touchline.tools.matches.match_options import check_playable, match_settings
from touchline.tools.matches.tracing import Players, traced_shirts, warm_up_tracing

if TYPE_CHECKING:
    from touchline.server.soccer.serving.host import Host

_KICK_OFF_WAIT = 20  # Kick-off waits this many cycles. With an outside team, it waits rcssserver's 100.


@dataclass(frozen=True)
class Fixture:
    sides: Sequence[Lineup]
    settings: Settings
    trainer: type[Any] | None = None
    options: Sequence[str] = ()  # These are as the user gave them.
    traced: Sequence[frozenset[int]] = (frozenset(), frozenset())  # These are each side's traced shirts.

    @property
    def has_outside_team(self) -> bool:
        return any(side.commands for side in self.sides)

    @property
    def classes(self) -> list[type[Any]]:
        """The user's own classes in this match."""
        return [*self.sides[0].classes, *self.sides[1].classes, *filter(None, [self.trainer])]

    def in_series(self, seed: int) -> "Fixture":
        """Return a fixture whose fixed log names end in the seed, so that no game of a series takes another's name."""
        names = {
            name: f"{value}-{seed}" for name, value in self.settings.server.items() if name.endswith("_fixed_name")
        }
        return self._with_server(names)

    def logging_to(self, folder: Path, *, commands: bool) -> "Fixture":
        """Return a fixture that writes its game log, and perhaps its command log, in this folder."""
        logs = {
            "game_logging": True,
            "text_logging": commands,
            "game_log_dir": str(folder),
            "text_log_dir": str(folder),
        }
        return self._with_server(logs)

    def how_to_repeat(self, seed: int, driver: str) -> str:
        """Name a match for an error message, with the command that plays it again if its sides can be typed."""
        left, right = self.sides
        text = f"The match was {left.label} against {right.label}, with seed {seed}."
        command = self.command(seed, driver)
        return f"{text} To play it again:\n  {command}" if command else text

    def command(self, seed: int, *flags: str) -> str | None:
        """Return the command that plays this match, or None if its sides cannot be typed."""
        left, right = self.sides
        is_typed = all(
            not side.style or side.is_team_file or side.is_bundled_style or is_class_name(side.source)
            for side in self.sides
        )
        if not is_typed or any(each.__module__ == "__main__" for each in self.classes):
            return None
        words = ["touchline", "match", left.as_typed, right.as_typed, *left.flags(), *right.flags("right-")]
        words += [f"--trainer={class_name(self.trainer)}"] if self.trainer else []
        return shlex.join([*words, *flags, f"--seed={seed}", *self.options])

    def _with_server(self, values: Mapping[str, Any]) -> "Fixture":
        return replace(self, settings=Settings(self.settings.modules | {"server": self.settings.server | dict(values)}))


def arrange(
    sides: Sequence[Lineup],
    options: Sequence[str],
    out: Path | None,
    *,
    fast: bool,
    trainer: type[Any] | None = None,
    logs_by_default: bool = False,
    trace: Players | None = None,
) -> Fixture:
    """Make a fixture, or raise ConfigError. `match_settings` says how options, `out` and `logs_by_default` combine."""
    settings = match_settings(
        options,
        out,
        fast=fast,
        logs_by_default=logs_by_default,
        defaults={} if any(side.command for side in sides) else {"kick_off_wait": _KICK_OFF_WAIT},
        flags={"coach_w_referee": True} if trainer else {},
    )
    check_playable(settings, has_trainer=trainer is not None)
    traced = traced_shirts(trace, sides)
    if any(traced) and not settings.server["game_logging"]:
        raise ConfigError(
            "a trace is kept beside the game log, and this match writes none;"
            " name a folder with --out (out= in Python), and leave server::game_logging on"
        )
    for side in sides:
        side.warm_up_skills()
    if any(traced):
        warm_up_tracing()
    return Fixture(named_apart(sides), settings, trainer, tuple(options), traced)


@dataclass(frozen=True)
class Result:
    """How a soccer match ended. `touchline match --json` prints these fields."""

    seed: int
    left: str
    right: str
    score: tuple[int, int]
    penalties: tuple[int, int] | None  # These are the goals of a shoot-out, if there was one.
    cycles: int  # This counts from the first kick-off, and includes the cycles in which the clock stood still.
    digest: str  # This is a hash of the positions in all those cycles.
    engine: int  # A seed gives the same match as long as this number stays the same.
    logs: tuple[str, ...]
    winner: Literal["left", "right"] | None  # Goals decide it, or else a shoot-out, or else the toss of a coin.
    faults: tuple[str, ...] = ()  # These say how a team failed to play, so that the score should not be counted.

    def __str__(self) -> str:
        text = f"{self.left} {self.score[0]} - {self.score[1]} {self.right}"
        remarks = ["{} - {} on penalties".format(*self.penalties)] if self.penalties else []
        if self.winner and not winner_by_goals(self.score, self.penalties):
            remarks.append(f"{self.left if self.winner == 'left' else self.right} won the toss")
        return f"{text} ({'; '.join(remarks)})" if remarks else text


def winner_by_goals(score: Sequence[int], penalties: Sequence[int] | None) -> Literal["left", "right"] | None:
    left, right = penalties if penalties and score[0] == score[1] else score
    return None if left == right else "left" if left > right else "right"


def result_of(host: "Host", faults: tuple[str, ...] = ()) -> Result:
    """Return the result of a match whose logs are closed. Raises LogsIncomplete."""
    from touchline.server.soccer.state import ENGINE_VERSION

    match, (left, right) = host.match, host.score
    goals, tosses = [int(team.penalty_goals) for team in match.teams], [int(team.won_toss) for team in match.teams]
    penalties = (goals[0], goals[1]) if any(team.penalties_taken for team in match.teams) else None
    result = Result(
        seed=host.seed,
        left=host.teams[0],
        right=host.teams[1],
        score=(left, right),
        penalties=penalties,
        cycles=int(match.cycles),
        digest=f"{int(match.digest):016x}",
        engine=ENGINE_VERSION,
        logs=tuple(map(str, host.log_paths)),
        winner=winner_by_goals(host.score, penalties) or winner_by_goals(tosses, None),
        faults=faults,
    )
    if host.logs_failed:
        raise LogsIncomplete(result)
    return result


def cycle_name(host: "Host") -> str:
    """Name the present cycle as logs do. While the clock stands still, a second number counts the cycles."""
    return f"{host.time},{host.stopped}" if host.stopped else str(host.time)


class MatchError(RuntimeError):
    """A match that could not be played to its end."""


class JoinError(MatchError):
    """A match that never began, because somebody did not join."""


class LogsIncomplete(MatchError):
    """A match that ended, but whose logs could not all be written."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"the logs of {self.result} (seed {self.result.seed}) are incomplete, because they could not be written"
