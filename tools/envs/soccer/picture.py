"""Draws a match from above, with a ring round each learner."""

import math
from collections.abc import Sequence

from touchline.protocol import modes, pitch
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN
from touchline.protocol.records import Array
from touchline.server.soccer.state import Match, Player
from touchline.tools.envs.canvas import CHALK, INK, TEAMS, Canvas
from touchline.tools.envs.soccer.scene import KEEPAWAY, Scene

_PLAYER_SHARE = 1 / 55  # A player's radius is this share of the picture's height.


def draw(scene: Scene, match: Match, learners: Sequence[int], shows_half: bool) -> Array:
    params = match["params"]
    keepaway = scene["layout"] == KEEPAWAY
    x, y = (params["keepaway_length"] / 2, params["keepaway_width"] / 2) if keepaway else (HALF_LENGTH, HALF_WIDTH)
    left = 0.0 if shows_half else -x
    canvas = Canvas((left - MARGIN, -y - MARGIN), (x + MARGIN, y + MARGIN))
    canvas.box((-x, -y), (x, y))
    if not keepaway:
        _mark_pitch(canvas, params["goal_width"])
        _mark_area(canvas, scene)
    radius = 2 * (y + MARGIN) * _PLAYER_SHARE
    for index, player in enumerate(match["players"]):
        if player["playing"]:
            _draw_player(canvas, player, radius, index in learners)
    canvas.circle((match["ball"]["x"], match["ball"]["y"]), 0.45 * radius, "white", INK)
    score = "" if keepaway else "{} - {}    ".format(*match["teams"]["score"])
    canvas.text(((left + x) / 2, -y - MARGIN / 2), f"{score}{modes.NAMES[match['mode']]}    {match['time']}")
    return canvas.pixels()


def _mark_pitch(canvas: Canvas, goal_width: float) -> None:
    canvas.line((0.0, -HALF_WIDTH), (0.0, HALF_WIDTH))
    canvas.circle((0.0, 0.0), pitch.CENTRE_RADIUS)
    for end in -1, 1:
        for depth, half_width in (
            (pitch.PENALTY_AREA_LENGTH, pitch.PENALTY_AREA_HALF_WIDTH),
            (pitch.GOAL_AREA_LENGTH, pitch.GOAL_AREA_HALF_WIDTH),
            (-pitch.GOAL_DEPTH, goal_width / 2),
        ):
            canvas.box((end * HALF_LENGTH, -half_width), (end * (HALF_LENGTH - depth), half_width))


def _mark_area(canvas: Canvas, scene: Scene) -> None:
    (left, right), (top, bottom) = scene["area_x"].item(), scene["area_y"].item()
    canvas.box((max(left, -HALF_LENGTH), max(top, -HALF_WIDTH)), (min(right, HALF_LENGTH), min(bottom, HALF_WIDTH)))


def _draw_player(canvas: Canvas, player: Player, radius: float, learns: bool) -> None:
    x, y, body = player["x"], player["y"], player["body"]
    canvas.line((x, y), (x + 1.7 * radius * math.cos(body), y + 1.7 * radius * math.sin(body)), INK)
    if learns:
        canvas.circle((x, y), 1.35 * radius, None, CHALK)
    canvas.circle((x, y), radius, TEAMS[player["side"]], INK)
    canvas.text((x, y), str(player["shirt"]), INK)
