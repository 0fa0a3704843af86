"""Who plays whom in a comparison, and on which seeds."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from touchline.protocol.logs.reader import read_log
from touchline.protocol.logs.soccer import SoccerLog
from touchline.protocol.pitch import LEFT, RIGHT
from touchline.tools.logs.stats import match_totals
from touchline.tools.matches.fixture import Fixture, arrange
from touchline.tools.matches.lineup import Lineup, LineupError
from touchline.tools.study import headless
from touchline.tools.study.fingerprints import side_files, side_settings
from touchline.tools.study.match_jobs import Match, MatchPolicy
from touchline.tools.study.runner import job_seed

SIDE_NAMES = ("left", "right")


@dataclass(frozen=True)
class Plan:
    """What `touchline compare` is asked. With no `opponents`, the two versions play each other."""

    first: Lineup
    second: Lineup
    opponents: Sequence[Lineup] = ()
    margin: float = 0.5
    max_games: int = 1000
    seed: int = 1
    options: Sequence[str] = ()


class Leg(NamedTuple):
    """A match as one version sees it."""

    match: Match
    fixture: Fixture
    side: int


class Round(NamedTuple):
    """One seed against one opponent. Each version plays it on the left and on the right."""

    opponent: str
    legs: tuple[list[Leg], list[Leg]]  # These are the first version's and the second's.

    @property
    def matches(self) -> list[Match]:
        return list({leg.match.name: leg.match for own in self.legs for leg in own}.values())


class Schedule:
    """A comparison's rounds. A seed depends only on the opponent and the round's number, so folders can be extended."""

    def __init__(self, plan: Plan, policy: MatchPolicy, *, is_measured: bool) -> None:
        """Raises LineupError or ConfigError."""
        self.plan, self._policy, self._is_measured = plan, policy, is_measured
        first, second = label_of(plan.first), label_of(plan.second)
        is_repeated = (first, typed(plan.first)) == (second, typed(plan.second))
        self.versions = (first, f"{second} again" if is_repeated else second)
        self.opponents = [label_of(each) for each in plan.opponents] or [self.versions[1]]
        self.sides: dict[str, Lineup] = {}
        everyone = plan.first, plan.second, *plan.opponents
        for label, side in zip((*self.versions, *self.opponents), everyone, strict=False):
            if typed(self.sides.setdefault(label, side)) != typed(side):
                raise LineupError(f"two different sides are called {label}; give each its own name, as NAME=SIDE")
        if len(set(self.opponents)) < len(self.opponents):
            raise LineupError(f"{max(self.opponents, key=self.opponents.count)} is among the opponents twice")
        self.most_seeds = plan.max_games // (2 * len(self.opponents))  # Each opponent is met on this many.
        if not self.most_seeds:
            least = 2 * len(self.opponents)
            raise LineupError(f"--max-games must be at least {least}, to meet every opponent on both sides")
        self._files = {label: side_files(side) for label, side in self.sides.items()}
        self._settings = {
            label: side_settings(side) | {f"the side {label}": typed(side)} for label, side in self.sides.items()
        }
        self.fixtures = {
            sides: arrange([self.sides[label] for label in sides], plan.options, None, fast=True)
            for version in self.versions[: 2 if plan.opponents else 1]
            for opponent in self.opponents
            for sides in ((version, opponent), (opponent, version))
        }

    def rounds(self, number: int) -> list[Round]:
        """Return the round with this number, from 0, against each opponent."""
        return [self._round(opponent, number) for opponent in self.opponents]

    def _round(self, opponent: str, number: int) -> Round:
        def legs(version: str) -> list[Leg]:
            return [self._leg(version, opponent, number, side) for side in (LEFT, RIGHT)]

        firsts = legs(self.versions[0])
        seconds = legs(self.versions[1]) if self.plan.opponents else [leg._replace(side=1 - leg.side) for leg in firsts]
        return Round(opponent, (firsts, seconds))

    def _leg(self, version: str, opponent: str, number: int, side: int) -> Leg:
        sides = (version, opponent) if side == LEFT else (opponent, version)
        fixture, seed = self.fixtures[sides], job_seed(self.plan.seed, opponent, number)
        # A command log doubles the cost of a match in process, and the statistics need none.
        commands = self._policy.may_keep_logs(fixture.has_outside_team)
        match = Match(
            f"{version} v {opponent} {number + 1} {SIDE_NAMES[side]}",
            sides,
            seed,
            functools.partial(headless.play, fixture, seed, commands=commands),
            has_outside_team=fixture.has_outside_team,
            own_sides=[version] if self.plan.opponents else self.versions,
            measure=measure if self._is_measured else None,
            settings=self._settings[version] | self._settings[opponent],
            files=self._files[version] | self._files[opponent],
        )
        return Leg(match, fixture, side)


def label_of(side: Lineup) -> str:
    """Return a side's given name, or else its source with whatever was added to it."""
    additions = [flag.partition("=")[2] for flag in side.flags()]
    return side.label if side.given_name or not additions else f"{side.source} with {' and '.join(additions)}"


def typed(side: Lineup) -> str:
    return " ".join([side.source, *side.flags()])


def measure(game_log: Path) -> list[dict[str, Any]]:
    """Return the left and the right team's statistics, as `touchline log stats` counts them."""
    log = read_log(game_log)
    assert isinstance(log, SoccerLog)
    return [{name: value for name, value in team.report().items() if name != "players"} for team in match_totals(log)]
