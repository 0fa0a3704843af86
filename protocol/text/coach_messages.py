"""These templates write a `Frame` as each version of online coach and trainer sees it."""

from collections.abc import Sequence

from touchline.protocol.percepts import TACKLING
from touchline.protocol.pitch import LANDMARKS
from touchline.protocol.text.player_messages import CONDITION, each_playing, object_name, pieces, team_label
from touchline.protocol.text.templates import END, Part, Pick, When

MODERN_VERSION = 7  # This version brought short names, quoted speech and rounded angles.

_POINTING = When("pointing", " {pointing:0}")


def see_global(version: int, teams: Sequence[str]) -> Part:
    """Return the template of the sight that a coach or a trainer gets in each cycle."""
    opening = "(see_global {time}" if version >= MODERN_VERSION else "(see {time}"
    return [opening, _pitch(version, teams, pieces([(8, _POINTING), *CONDITION], version))]


def look(version: int, teams: Sequence[str]) -> Part:
    """Return the template of the answer to `(look)`."""
    extras = pieces([(13, _POINTING), (13, Pick("action", [" t"], first=TACKLING))], version)
    return ["(ok look {time}", _pitch(version, teams, extras)]


def _player_name(version: int, teams: Sequence[str]) -> Part:
    """Return the template of a player's name, for a row that has `side`, `shirt` and `goalie`."""
    modern = version >= MODERN_VERSION
    team = Pick("side", [f"({object_name('p', modern)} {team_label(team, modern)}" for team in teams])
    return [team, " {shirt}", When("goalie", " goalie" if modern else ""), ")"]


def _pitch(version: int, teams: Sequence[str], extras: Part) -> Part:
    modern = version >= MODERN_VERSION
    goals = [f" (({object_name(goal, modern)}) {LANDMARKS[goal][0]:g} 0)" for goal in ("g r", "g l")]
    ball = f" (({object_name('b', modern)})" + " {ball.x} {ball.y} {ball.vx} {ball.vy})"
    motion = (
        " {x} {y} {vx} {vy} {body:0} {neck:0}" if modern else " {x} {y} {body:truncated} {neck:truncated} {vx} {vy}"
    )
    return [*goals, ball, each_playing([" (", _player_name(version, teams), motion, extras, ")"]), ")", END]
