"""Draws what the coach has learned on a pitch."""

import textwrap
from collections.abc import Mapping
from typing import Any

from matplotlib import patches
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from touchline.clients.coach.formation import GOALIE, LINES
from touchline.clients.coach.lesson import Lesson, Profile
from touchline.clients.coach.pass_rules import sure_habits
from touchline.clients.coach.phrases import Box
from touchline.clients.coach.places import ATTACKING, DEFENDING, GRID_X, GRID_Y, Places
from touchline.tools.logs.plots import COLOURS, draw_pitch
from touchline.tools.runtime.terminal import printable

_ROLE_COLOURS = dict(zip((*LINES, GOALIE), (COLOURS[1], COLOURS[2], COLOURS[0], COLOURS[3]), strict=True))
_START, _END = "#6b7280", "#dc2626"
_CAPTION = "Each team attacks to the right. Blue is for defenders, green for midfielders and orange for forwards."
_PASSES_CAPTION = (
    " Passes start in the dashed regions and end in the red ones. An arrow is a rule, as wide as it is common."
)
_PLACES_CAPTION = (
    " In the top row, a line follows a place as the ball goes up the middle,"
    " and a disc is that place with the ball on the centre spot."
)
# A report shows the figure about 100 pixels to the inch, so text of 11 points is 15 pixels high.
_COLUMN_WIDTH, _ROW_HEIGHT, _POINTS = 4.6, 3.4, 11
_CAPTION_LETTERS = 54  # This many fit under each column.


def lesson_figure(lesson: Lesson) -> Figure:
    """Return a figure of the places that are taught, and then a column of each team's homes and passes."""
    teams = [(aim, team) for aim, team in (("Model", lesson.model), ("Opponent", lesson.opponent)) if team]
    has_passes = any(team.passing for _, team in teams)
    rows = bool(lesson.places) + 2 + has_passes
    figure = Figure(figsize=(_COLUMN_WIDTH * len(teams), _ROW_HEIGHT * rows), layout="constrained")
    columns = figure.subplots(rows, len(teams), squeeze=False).T
    if lesson.places:
        for axes, possession in zip(columns[:, 0], (ATTACKING, DEFENDING), strict=False):
            _draw_places(axes, lesson.places, possession)
    for (first, second, *rest), (aim, team) in zip(columns[:, 1:] if lesson.places else columns, teams, strict=True):
        name, formation = f"{aim} {printable(team.name)[:16]}", team.formation
        draw_homes(first, f"{name}: each home as found", formation.unrelaxed, formation.roles)
        draw_homes(second, "The homes, adjusted to keep their distances", formation.homes, formation.roles)
        if has_passes:
            _draw_passing(rest[0], team)
    caption = _CAPTION + _PLACES_CAPTION * bool(lesson.places) + _PASSES_CAPTION * has_passes
    figure.supxlabel(textwrap.fill(caption, _CAPTION_LETTERS * len(teams)), color=_START, fontsize=_POINTS)
    return figure


def draw_homes(axes: Axes, title: str, homes: Mapping[int, Box], roles: Mapping[int, str]) -> None:
    _begin(axes, title)
    for shirt, box in homes.items():
        colour = _ROLE_COLOURS[roles[shirt]]
        _draw_box(axes, box, color=colour, alpha=0.05, linewidth=0)
        _draw_box(axes, box, color=colour, alpha=0.55, fill=False, linewidth=0.8)
        _draw_shirt(axes, shirt, box.centre, colour)


def _draw_places(axes: Axes, places: Places, possession: int) -> None:
    _begin(axes, f"The places that P teaches, {'with' if possession == ATTACKING else 'without'} the ball")
    for shirt, role in places.roles.items():
        run, colour = places.grids[shirt][possession, :, len(GRID_Y) // 2], _ROLE_COLOURS[role]
        axes.plot(run.real, run.imag, color=colour, alpha=0.6, linewidth=1.2, marker=".")
        _draw_shirt(axes, shirt, run[len(GRID_X) // 2], colour)


def _draw_shirt(axes: Axes, shirt: int, place: complex, colour: str) -> None:
    x, y = _xy(place)
    axes.scatter(x, y, s=330, color=colour, edgecolors="white", zorder=3)
    axes.text(x, y, str(shirt), color="white", weight="bold", size=_POINTS - 1, ha="center", va="center_baseline")


def _draw_passing(axes: Axes, team: Profile) -> None:
    passing = team.passing
    if passing is None:
        _begin(axes, f"{team.completed_passes} passes, and no rules")
        return
    _begin(axes, f"{passing.passes} passes: {passing.accuracy:.0%} predicted, {passing.baseline:.0%} by guessing")
    for box in passing.starts:
        _draw_box(axes, box, color=_START, fill=False, linewidth=0.8, linestyle="--")
    for number, box in enumerate(passing.ends, 1):
        _draw_box(axes, box, color=_END, alpha=0.14, linewidth=0)
        axes.text(*_xy(box.centre - box.size / 2 + 0.6 + 0.8j), f"To{number}", color=_END, size=_POINTS - 1, va="top")
    habits = sure_habits(passing)
    for habit in habits:
        width = 0.6 + 3 * habit.passes / max(each.passes for each in habits)
        arrow = {"arrowstyle": "-|>", "color": "#1f2937", "linewidth": width, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", _xy(passing.ends[habit.end].centre), _xy(habit.origin), arrowprops=arrow)


def _begin(axes: Axes, title: str) -> None:
    draw_pitch(axes)
    axes.set_title(title, fontsize=_POINTS, parse_math=False)


def _draw_box(axes: Axes, box: Box, **style: Any) -> None:
    axes.add_patch(patches.Rectangle(_xy(box.centre - box.size / 2), *_xy(box.size), **style))


def _xy(place: complex) -> tuple[float, float]:
    return place.real, place.imag
