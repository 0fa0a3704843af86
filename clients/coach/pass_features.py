"""What a pass is predicted from, and how CLang says it. A condition holds exactly where its features are in range."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from touchline.clients.coach.phrases import EVERYONE, Box
from touchline.clients.coach.training_data import Scene
from touchline.grammar import tree as t
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import Array

NEAREST = 4  # This many players of each team are also described by their rank in nearness to the ball.
FAR = 200.0  # Nobody is this many metres away, so absent players are put there.


class Feature(NamedTuple):
    """One number that describes the scene of a pass."""

    kind: Literal["start", "distance", "angle", "nearness"]
    number: int  # This is a start region's index, a shirt, or a rank from 1.
    is_passers: bool = True  # This is False for a feature of the other team.


Range = tuple[float, float]


def features(scenes: Sequence[Scene], starts: Sequence[Box]) -> dict[Feature, Array]:
    """Return each feature's value in each scene."""
    ball = np.array([scene.ball for scene in scenes])
    columns = {}
    for index, box in enumerate(starts):
        offset = 2 * (ball - box.centre)
        columns[Feature("start", index)] = (abs(offset.real) <= box.size.real) & (abs(offset.imag) <= box.size.imag)
    for is_passers in True, False:
        offsets = np.array([scene.ours if is_passers else scene.theirs for scene in scenes]) - ball[:, None]
        offsets[~np.isfinite(offsets)] = FAR
        distances = abs(offsets)
        ranked = np.sort(distances)
        for index in range(TEAM_SIZE):
            columns[Feature("distance", index + 1, is_passers)] = distances[:, index]
            columns[Feature("angle", index + 1, is_passers)] = np.angle(offsets[:, index], deg=True)
        columns |= {Feature("nearness", rank + 1, is_passers): ranked[:, rank] for rank in range(NEAREST)}
    return columns


def conditions(ranges: Mapping[Feature, Range], starts: Sequence[t.RegionName], passers: t.Team) -> list[t.Condition]:
    """Return the CLang conditions which say that features are in these ranges.

    If the passers are the opponents, their angles are turned into our coordinates.
    """
    others: t.Team = "opp" if passers == "our" else "our"
    said: list[t.Condition] = []
    players: dict[tuple[t.Team, int], dict[str, Range]] = defaultdict(dict)
    for feature, (low, high) in ranges.items():
        team = passers if feature.is_passers else others
        if feature.kind == "start":
            inside = t.BallIn(starts[feature.number])
            said.append(inside if low > 0 else t.Not(inside))
        elif feature.kind == "nearness":
            # The nth nearest is within a distance just when at least n players are.
            if low > 0:
                said.append(t.PlayersIn(team, EVERYONE, 0, feature.number - 1, _around_ball((0, low))))
            if high < FAR:
                said.append(t.PlayersIn(team, EVERYONE, feature.number, TEAM_SIZE, _around_ball((0, high))))
        else:
            players[team, feature.number][feature.kind] = low, high
    for (team, shirt), bounds in players.items():
        arc = _around_ball(bounds.get("distance", (0, FAR)), bounds.get("angle"), turned=passers == "opp")
        said.append(t.PlayersIn(team, (shirt,), 1, 1, arc))
    return said


def _around_ball(distances: Range, angles: Range | None = None, turned: bool = False) -> t.Arc:
    start, span = 0.0, 360.0
    if angles:
        start, end = max(angles[0], -180), min(angles[1], 180)
        start, span = (start + 180 * turned + 180) % 360 - 180, end - start
    return t.Arc(t.Ball(), *(round(value, 1) for value in (max(distances[0], 0), min(distances[1], FAR), start, span)))
