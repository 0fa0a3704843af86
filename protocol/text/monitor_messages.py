"""Writes what monitors are sent and what game logs hold.

A text log's version is one more than that of the monitor whose messages it matches.
"""

import json
from collections.abc import Sequence

from touchline.protocol import modes
from touchline.protocol.names import NO_TEAM
from touchline.protocol.percepts import COUNTS
from touchline.protocol.pitch import PLAYERS, SIDE_LETTERS
from touchline.protocol.text.player_messages import pieces
from touchline.protocol.text.templates import Part, Pick, When, Within, literal

JSON = -1
VERSIONS = (3, 4, 5, JSON)
LOG_VERSIONS = {4: 3, 5: 4, 6: 5, JSON: JSON}
MESSAGE_BOARD, LOG_BOARD = 1, 2

_COUNT_NAMES = COUNTS.names or ()
_PLAYER: list[tuple[int, Part]] = [
    (
        3,
        [" ((", Pick("side", SIDE_LETTERS), " {shirt}) {type} {state:hex} {x:4} {y:4} {vx:4} {vy:4} {body:3} {neck:3}"],
    ),
    (3, [When("arm_x", " {arm_x:4} {arm_y:4}"), " (v ", Pick("high_quality", "lh"), " {view_angle:3})"]),
    (5, " (fp {focus_distance:4} {focus_direction:4})"),
    (3, " (s {stamina} {effort} {recovery}"),
    (4, " {capacity}"),
    (3, [")", Pick("attention_side", [f" (f {side} {{attention_shirt}})" for side in SIDE_LETTERS]), " (c"]),
    *((5 if name == "change_focus" else 3, f" {{counts.{name}}}") for name in _COUNT_NAMES),
    (3, "))"),
]
_JSON_TIME: Part = ['"time":{time}', When("stopped", ',"stime":{stopped}')]
_JSON_MODE: Part = [',"mode":"', Pick("mode", modes.NAMES), '"']


def show(version: int, teams: Sequence[str] | None, *, keep_focus: bool = False) -> Part:
    """Return the template that writes a `Frame` as a `show` message.

    For a log, `teams` is None, and the message leaves the mode and the score to `play_mode` and `team`. A JSON log also
    leaves out the focus point, as rcssserver's do, unless `keep_focus` is set.
    """
    if version == JSON:
        return _json_show(teams, keep_focus or bool(teams))
    status = [" (pm {mode}) (tm ", _score(teams), ")"] if teams else []
    players = [Within(f"players.{index}", pieces(_PLAYER, version)) for index in range(PLAYERS)]
    return ["(show {time}", *status, " ((b) {ball.x:4} {ball.y:4} {ball.vx:4} {ball.vy:4})", *players, ")"]


def play_mode(version: int) -> Part:
    """Return the template that writes a `Frame`'s play mode as a message of its own."""
    if version == JSON:
        return ['{{"playmode":{{', _JSON_TIME, _JSON_MODE, "}}}}"]
    return ["(playmode {time} ", Pick("mode", modes.NAMES), ")"]


def team(version: int, teams: Sequence[str]) -> Part:
    """Return the template that writes the teams' names and a `Frame`'s score as a message of their own."""
    if version == JSON:
        return ['{{"team":{{', _JSON_TIME, ",", _json_score(teams), "}}}}"]
    return ["(team {time} ", _score(teams), ")"]


def note(version: int, time: int, stopped: int, board: int, text: str) -> str:
    """Return a `msg` message that puts words on one of a monitor's two boards."""
    if version == JSON:
        clock = {"time": time, "stime": stopped} if stopped else {"time": time}
        return _compact({"msg": clock | {"board": board, "message": text}})
    return f'(msg {time} {board} "{text}")'


def team_graphic(version: int, time: int, side: int, x: int, y: int, rows: Sequence[str]) -> str:
    """Return the message that carries one tile of a team's logo."""
    if version == JSON:
        return _compact({"team_graphic": {"side": SIDE_LETTERS[side], "x": x, "y": y, "xpm": rows}})
    tile = f"(team_graphic_{SIDE_LETTERS[side]} ({x} {y} {' '.join(map(json.dumps, rows))})"
    return note(version, time, 0, MESSAGE_BOARD, tile)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _score(teams: Sequence[str]) -> Part:
    penalties = " {penalty_goals.0} {penalty_misses.0} {penalty_goals.1} {penalty_misses.1}"
    names = literal(" ".join(name or NO_TEAM for name in teams))
    return [names, " {score.0} {score.1}", When("penalties_taken", penalties)]


def _json_score(teams: Sequence[str]) -> Part:
    def one(side: int) -> Part:
        name = literal(json.dumps(teams[side] or None))
        penalties = When(
            "penalties_taken", f',"pen_score":{{penalty_goals.{side}}},"pen_miss":{{penalty_misses.{side}}}'
        )
        return [f'"{SIDE_LETTERS[side]}":{{{{"name":{name},"score":{{score.{side}}}', penalties, "}}"]

    return [one(0), ",", one(1)]


def _json_show(teams: Sequence[str] | None, has_focus: bool) -> Part:
    player: Part = [
        ['{{"side":"', Pick("side", SIDE_LETTERS), '","unum":{shirt},"type":{type},"state":{state}'],
        ',"x":{x:4},"y":{y:4},"vx":{vx:4},"vy":{vy:4},"body":{body:3},"neck":{neck:3}',
        When("arm_x", ',"px":{arm_x:4},"py":{arm_y:4}'),
        [',"vq":"', Pick("high_quality", "lh"), '","vw":{view_angle:3}'],
        f',"fdist":{{focus_distance:4}},"fdir":{{focus_direction:{3 if teams else 4}}}' if has_focus else "",
        ',"stamina":{stamina},"effort":{effort},"recovery":{recovery},"capacity":{capacity}',
        Pick("attention_side", [f',"fside":"{side}","fnum":{{attention_shirt}}' for side in SIDE_LETTERS]),
        "" if teams else [f',"{name}":{{counts.{name}}}' for name in _COUNT_NAMES],
        "}}",
    ]
    status = [_JSON_MODE, ',"team":{{', _json_score(teams), "}}"] if teams else []
    players = [["," if index else "", Within(f"players.{index}", player)] for index in range(PLAYERS)]
    ball = ',"ball":{{"x":{ball.x:4},"y":{ball.y:4},"vx":{ball.vx:4},"vy":{ball.vy:4}}},"players":['
    return ['{{"show":{{', _JSON_TIME, *status, ball, *players, "]}}}}"]
