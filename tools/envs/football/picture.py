"""Draws a play from above, with the offence going right."""

from touchline.protocol.football.terms import (
    END_ZONE,
    FIELD_LENGTH,
    FIELD_WIDTH,
    OUTCOME_NAMES,
    PLAYER_NAMES,
    SIDE_SIZE,
)
from touchline.protocol.records import Array
from touchline.server.football.state import Game
from touchline.tools.envs.canvas import INK, TEAMS, Canvas

_MARGIN, _EDGE = 4.0, FIELD_WIDTH / 2


def draw(game: Game) -> Array:
    canvas = Canvas((-END_ZONE - _MARGIN, -_EDGE - _MARGIN), (FIELD_LENGTH + END_ZONE + _MARGIN, _EDGE + _MARGIN))
    canvas.box((-END_ZONE, -_EDGE), (FIELD_LENGTH + END_ZONE, _EDGE))
    for yards in range(0, int(FIELD_LENGTH) + 1, 10):
        canvas.line((yards, -_EDGE), (yards, _EDGE))
    canvas.line((game["line"], -_EDGE), (game["line"], _EDGE), TEAMS[0])
    for index, (player, name) in enumerate(zip(game["players"], PLAYER_NAMES, strict=True)):
        canvas.circle((player["x"], player["y"]), 1.1, TEAMS[index // SIDE_SIZE], INK)
        canvas.text((player["x"], player["y"]), name[0], INK)
    # The ball is drawn beside its carrier.
    canvas.circle((game["ball"]["x"] + 0.9, game["ball"]["y"] + 0.6), 0.5, "#8a4b1f", "white")
    canvas.text((FIELD_LENGTH / 2, -_EDGE - _MARGIN / 2), f"{OUTCOME_NAMES[game['outcome']]}    {game['step']}")
    return canvas.pixels()
