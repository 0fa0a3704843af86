"""A soccer log's statistics. They are kept as totals for each team, so that those of many matches add up."""

from collections import Counter
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from touchline.protocol import modes
from touchline.protocol.events import Event, detect, kinds, last_touchers
from touchline.protocol.logs.arrays import LogFrame
from touchline.protocol.logs.soccer import SoccerLog
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, LEFT, NOBODY, TEAM_SIZE
from touchline.protocol.records import Array, Records, by_key

HEAT_CELLS = (105, 68)
RESTARTS = ("kick_off", "kick_in", "corner_kick", "goal_kick", "free_kick", "indirect_free_kick")

_LONGEST_STRIDE = 1.5  # A step of more metres than this is a `move` or the referee's doing.
_PLAYER_COUNTS = ("passes", "passes_completed", "shots", "goals", "interceptions", "tackles")


@dataclass
class Totals:
    """One team's totals over any number of matches.

    Arrays are indexed by shirt - 1. Places are from play-on frames, turned so that the team attacks towards +x.
    """

    counts: Counter[str]
    player_counts: Counter[tuple[int, str]]
    matches_played: Array
    distance: Array
    stamina: Array  # This is summed over the frames that `stamina_frames` counts.
    stamina_frames: Array
    frames: Array
    places: Array  # These are the sums of x, y, xx, xy and yy.
    heat: Array  # This counts the frames that players other than the goalie spent in each cell.
    links: Array  # This counts the completed passes from each passer to each receiver.

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))

    def mean_places(self) -> Array:
        """Return the means of `places`, which are NaN for a shirt that never played."""
        return _ratio(self.places, self.frames[:, None])

    def report(self) -> dict[str, Any]:
        counts = self.counts
        names = "matches wins draws losses faulty goals goals_against passes passes_completed shots shots_on_target"
        names += " interceptions tackles catches fouls offsides yellow_cards red_cards"
        report: dict[str, Any] = {name: counts[name] for name in names.split()}
        return report | {
            "possession": _figure(counts["possession"], counts["possession_by_anyone"], 4),
            "pass_success": _figure(counts["passes_completed"], counts["passes"], 4),
            "restarts": {name: counts[name] for name in RESTARTS},
            "distance": round(float(self.distance.sum()), 1),
            "stamina": _figure(self.stamina.sum(), self.stamina_frames.sum(), 1),
            "players": [self._player_report(int(index)) for index in np.flatnonzero(self.matches_played)],
        }

    def _player_report(self, index: int) -> dict[str, Any]:
        return {
            "shirt": index + 1,
            **{name: self.player_counts[index + 1, name] for name in _PLAYER_COUNTS},
            "distance": round(float(self.distance[index]), 1),
            "stamina": _figure(self.stamina[index], self.stamina_frames[index], 1),
            "x": _figure(self.places[index, 0], self.frames[index], 2),
            "y": _figure(self.places[index, 1], self.frames[index], 2),
        }


def tallies(event: Event) -> list[str]:
    """Return the names of the counts that an event adds to, for its own side."""
    match event.kind:
        case kinds.PASS:
            return ["passes", *["passes_completed"] * (event.outcome == kinds.COMPLETE)]
        case kinds.SHOT:
            return ["shots", *["shots_on_target"] * (event.outcome in (kinds.SCORED, kinds.SAVED))]
        case kinds.RESTART:
            return [event.outcome]
        case kinds.OFFENCE:
            return ["offsides" if event.outcome == "offside" else "fouls"]
        case kinds.CARD:
            return [f"{event.outcome}_cards"]
        case kinds.CATCH:
            return ["catches"]
        case kinds.GOAL | kinds.INTERCEPTION | kinds.TACKLE:
            return [f"{event.kind}s"]
    return []


def possessors(frames: Records[LogFrame], touchers: Array) -> Array:
    """Return the side that has the ball in each frame of open play, and NOBODY for the other frames."""
    return np.where(frames["mode"] == modes.PLAY_ON, touchers // TEAM_SIZE, NOBODY)


def match_totals(log: SoccerLog, counts: bool = True) -> list[Totals]:
    """Return the left and the right team's totals. A match that does not count adds only to the faulty ones."""
    played = log if counts else replace(log, frames=log.frames[:0])
    frames = by_key(played.frames)
    events, owners = detect(frames, log.server), possessors(frames, last_touchers(frames))
    teams = [_team_totals(played, side, [each for each in events if each.side == side], owners) for side in range(2)]
    for side, team in enumerate(teams):
        if counts:
            team.counts["matches"], team.counts["goals_against"] = 1, log.score[1 - side]
            team.counts["goals"] = log.score[side]
        if log.faults:
            team.counts["faulty"] = 1
        elif log.is_over:
            team.counts["draws" if log.winner is None else "wins" if log.winner == side else "losses"] = 1
    return teams


def _team_totals(log: SoccerLog, side: int, events: list[Event], owners: Array) -> Totals:
    counts = Counter(name for event in events for name in tallies(event))
    counts["possession"], counts["possession_by_anyone"] = int((owners == side).sum()), int((owners != NOBODY).sum())
    links = np.zeros((TEAM_SIZE, TEAM_SIZE), int)
    for event in events:
        if (event.kind, event.outcome) == (kinds.PASS, kinds.COMPLETE):
            links[event.shirt - 1, event.other_shirt - 1] += 1

    mode, team = log.frames["mode"], by_key(log.frames)["players"][:, side * TEAM_SIZE : (side + 1) * TEAM_SIZE]
    x, y = (team[name].astype(float) * (1 if side == LEFT else -1) for name in "xy")
    playing = (team["playing"] != 0) & np.isfinite(x + y)
    x, y = np.where(playing, x, 0), np.where(playing, y, 0)
    running = playing & ~(modes.CLOCK_STOPS | modes.IS_SHOOTOUT)[mode][:, None]
    strides = np.hypot(np.diff(x, axis=0), np.diff(y, axis=0))
    has_stamina = running & np.isfinite(team["stamina"])
    in_play = playing & (mode == modes.PLAY_ON)[:, None]
    outfield = in_play & (team["goalie"] == 0)
    return Totals(
        counts,
        Counter((event.shirt, name) for event in events for name in tallies(event)),
        matches_played=playing.any(axis=0).astype(int),
        distance=strides.sum(axis=0, where=running[1:] & running[:-1] & (strides <= _LONGEST_STRIDE)),
        stamina=team["stamina"].sum(axis=0, dtype=float, where=has_stamina),
        stamina_frames=has_stamina.sum(axis=0),
        frames=in_play.sum(axis=0),
        places=np.stack([values.sum(axis=0, where=in_play) for values in (x, y, x * x, x * y, y * y)], axis=1),
        heat=_heat(x[outfield], y[outfield]),
        links=links,
    )


def _heat(x: Array, y: Array) -> Array:
    columns, rows = (
        np.clip((values + half) / (2 * half) * cells, 0, cells - 1).astype(int)
        for values, half, cells in zip((x, y), (HALF_LENGTH, HALF_WIDTH), HEAT_CELLS, strict=True)
    )
    heat = np.bincount(columns * HEAT_CELLS[1] + rows, minlength=np.prod(HEAT_CELLS))
    return heat.reshape(HEAT_CELLS).astype(np.float32)  # Every log's totals are held until its copies are known.


def _ratio(total: Array, count: Array) -> Array:
    return np.asarray(total / np.where(count, count, np.nan))


def _figure(total: float, count: float, decimals: int) -> float | None:
    return round(float(total / count), decimals) if count else None
