"""Statistics as figures: heat maps, average formations and pass networks, and football's passes and gains."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import patches
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from scipy.ndimage import gaussian_filter

from touchline.protocol import pitch
from touchline.protocol.football.terms import FIELD_WIDTH
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH
from touchline.protocol.records import Array
from touchline.tools.logs.football_stats import Play
from touchline.tools.logs.stats import Totals
from touchline.tools.runtime.terminal import printable
from touchline.tools.study.statistics import margin

COLOURS = ("#d97706", "#2563eb", "#059669", "#9333ea")

_INK, _LINES = "#1f2937", "#9ca3af"
_PLAIN: dict[str, Any] = {"parse_math": False}  # A name with dollar signs is not a formula.
_HEAT_BLUR = 2.0  # A heat map is smoothed over this many metres.
_PASS_COLOURS = {"complete": "#059669", "touchdown": "#d97706", "incomplete": "#9ca3af", "interception": "#dc2626"}
_PASS_COLOURS |= {"fumble": "#9333ea"}
_MOST_PASSES = 4000


def draw_pitch(axes: Axes) -> None:
    """Draw the pitch's lines, with y downwards as monitors show it."""
    style: dict[str, Any] = {"fill": False, "edgecolor": _LINES, "linewidth": 0.8}
    axes.add_patch(patches.Rectangle((-HALF_LENGTH, -HALF_WIDTH), 2 * HALF_LENGTH, 2 * HALF_WIDTH, **style))
    axes.add_patch(patches.Circle((0, 0), pitch.CENTRE_RADIUS, **style))
    axes.plot([0, 0], [-HALF_WIDTH, HALF_WIDTH], color=_LINES, linewidth=0.8, zorder=1)
    boxes = (
        (pitch.PENALTY_AREA_LENGTH, pitch.PENALTY_AREA_HALF_WIDTH),
        (pitch.GOAL_AREA_LENGTH, pitch.GOAL_AREA_HALF_WIDTH),
        (-pitch.GOAL_DEPTH, pitch.GOAL_FLAG_Y),
    )
    for end in -1, 1:
        for length, half in boxes:
            axes.add_patch(patches.Rectangle((end * HALF_LENGTH, -half), -end * length, 2 * half, **style))
    axes.set(xlim=(-HALF_LENGTH - 3, HALF_LENGTH + 3), ylim=(HALF_WIDTH + 1, -HALF_WIDTH - 1), aspect="equal")
    axes.set_axis_off()


def soccer_figure(teams: Mapping[str, Totals]) -> Figure:
    """Return a figure with a row for each team, showing its heat map, its average formation and its passes."""
    figure = Figure(figsize=(15, 3.55 * len(teams) + 0.4), layout="constrained")
    most_passes = max(int((totals.links + totals.links.T).max()) for totals in teams.values())
    rows = figure.subplots(len(teams), 3, squeeze=False)
    for row, (name, totals), colour in zip(rows, teams.items(), COLOURS, strict=False):
        titles = "heat map, without the goalie", "average formation", f"{totals.links.sum()} completed passes"
        for axes, title in zip(row, titles, strict=True):
            draw_pitch(axes)
            axes.set_title(f"{printable(name)[:24]}: {title}", color=_INK, fontsize=12, **_PLAIN)
        _heat_map(row[0], totals.heat, colour)
        _formation(row[1], totals.mean_places(), colour)
        _pass_network(row[2], totals, colour, most_passes)
    caption = "Open play only. Each team attacks to the right. An ellipse spans half a standard deviation each way; "
    figure.supxlabel(caption + f"the widest line is {most_passes} passes between a pair.", color="#6b7280", fontsize=10)
    return figure


def _heat_map(axes: Axes, heat: Array, colour: str) -> None:
    shades = LinearSegmentedColormap.from_list("team", ["white", colour, _INK])
    smooth = gaussian_filter(heat.T.astype(float), _HEAT_BLUR)
    extent = (-HALF_LENGTH, HALF_LENGTH, HALF_WIDTH, -HALF_WIDTH)
    limits = axes.get_xlim(), axes.get_ylim()
    axes.imshow(smooth, shades, extent=extent, interpolation="bilinear", vmin=0, vmax=1.3 * smooth.max() or 1, zorder=0)
    axes.set(xlim=limits[0], ylim=limits[1])


def _formation(axes: Axes, places: Array, colour: str) -> None:
    for x, y, xx, xy, yy in places[np.isfinite(places).all(axis=1)]:
        variances, directions = np.linalg.eigh([[xx - x * x, xy - x * y], [xy - x * y, yy - y * y]])
        width, height = np.sqrt(np.maximum(variances, 0))
        angle = math.degrees(math.atan2(directions[1, 0], directions[0, 0]))
        axes.add_patch(patches.Ellipse((x, y), width, height, angle=angle, color=colour, alpha=0.16, linewidth=0))
    _shirts(axes, places, colour, np.full(len(places), 230))


def _pass_network(axes: Axes, totals: Totals, colour: str, most: int) -> None:
    places, links = totals.mean_places(), totals.links + totals.links.T
    for pair in np.argwhere(np.triu(links)):
        share = links[pair[0], pair[1]] / most
        axes.plot(*places[pair, :2].T, color=colour, linewidth=0.6 + 6.4 * share, alpha=0.25 + 0.6 * share)
    involvement = links.sum(axis=1)
    _shirts(axes, places, colour, 170 + 330 * involvement / max(involvement.max(), 1))


def _shirts(axes: Axes, places: Array, colour: str, sizes: Array) -> None:
    axes.scatter(places[:, 0], places[:, 1], s=sizes, color=colour, edgecolors="white", linewidths=1.2, zorder=3)
    for index in np.flatnonzero(np.isfinite(places[:, 0])):
        x, y = places[index, :2]
        axes.text(x, y, str(index + 1), color="white", weight="bold", size=8, ha="center", va="center_baseline")


def football_figure(plays: Sequence[Play]) -> Figure:
    """Return a figure of where the passes came down, and of the gain against each defence."""
    figure = Figure(figsize=(13, 5.5), layout="constrained")
    passes, gains = figure.subplots(1, 2)
    thrown = [play for play in plays if play.pass_x is not None][-_MOST_PASSES:]
    for outcome, colour in _PASS_COLOURS.items():
        spots = np.array([(play.pass_y, play.pass_x) for play in thrown if play.outcome == outcome]).reshape(-1, 2)
        passes.scatter(*spots.T, s=16, color=colour, alpha=0.7, linewidths=0, label=f"{outcome} ({len(spots)})")
    passes.axhline(0, color=COLOURS[1], linewidth=1)
    passes.set(xlim=(-FIELD_WIDTH / 2, FIELD_WIDTH / 2), title=f"Where the last {len(thrown)} passes came down")
    passes.set(xlabel="Yards to the quarterback's right", ylabel="Yards past the line of scrimmage")
    passes.legend(frameon=False)

    defences = sorted({play.defence for play in plays})
    yards = [np.array([play.yards for play in plays if play.defence == name]) for name in defences]
    errors = [margin(each) or 0.0 for each in yards]
    gains.barh(range(len(defences)), [each.mean() for each in yards], 0.6, xerr=errors, color=COLOURS[0], ecolor=_INK)
    labels = [f"{printable(name)[:30]} ({len(each)})" for name, each in zip(defences, yards, strict=True)]
    gains.set_yticks(range(len(defences)), labels, **_PLAIN)
    gains.set(title="Gain against each defence", xlabel="Mean yards a play, with its 95% interval")
    gains.invert_yaxis()
    for axes in passes, gains:
        axes.spines[["top", "right"]].set_visible(False)
    return figure
