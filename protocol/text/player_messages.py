"""These templates write what each version of player is sent in every cycle.

Each row of a table has a piece of a message, after the first version that gets that piece.
"""

from collections.abc import Sequence

from touchline.protocol import modes
from touchline.protocol.percepts import BALL_NAMES, CARDS, FLAG_NAMES, KICKED, TACKLING, VIEW_WIDTHS
from touchline.protocol.pitch import LINES, PLAYERS, SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.text.templates import END, Each, Part, Pick, String, When, Within, literal

SHORT_NAME_VERSION = 6
QUOTING_VERSION = 7
FULLSTATE_VERSION = 5

_LONG_NAMES = {"f": "flag", "g": "goal", "l": "line", "b": "ball", "p": "player"}
_VIEW: Part = [Pick("high_quality", ["low ", "high "]), Pick("view_width", VIEW_WIDTHS)]
_FOCUS_POINT = " (focus_point {focus_distance} {focus_direction})"
_COLLISIONS: Part = Pick(
    "hit_ball",
    [
        Pick("hit_player", [Pick("hit_post", [" none", " (post)"]), [" (player)", When("hit_post", " (post)")]]),
        [" (ball)", When("hit_player", " (player)"), When("hit_post", " (post)")],
    ],
)
_BODY: list[tuple[int, Part]] = [
    (1, [" (view_mode ", _VIEW, ") (stamina {stamina} {effort}"]),
    (13, " {capacity}"),
    (1, ") (speed {speed}"),
    (6, " {speed_direction}"),
    (1, ")"),
    (5, " (head_angle {neck})"),
    (1, " (kick {counts.kick}) (dash {counts.dash}) (turn {counts.turn}) (say {counts.say})"),
    (5, " (turn_neck {counts.turn_neck})"),
    (7, " (catch {counts.catch}) (move {counts.move}) (change_view {counts.change_view})"),
    (18, " (change_focus {counts.change_focus})"),
    (8, " (arm (movable {arm_movable}) (expires {arm_expires}) (target {arm_distance} {arm_direction})"),
    (8, " (count {counts.pointto})) (focus (target "),
    (8, Pick("attention_side", ["none", "l {attention_shirt}", "r {attention_shirt}"], first=-1)),
    (8, ") (count {counts.attentionto})) (tackle (expires {tackle_expires}) (count {counts.tackle}))"),
    (12, [" (collision", _COLLISIONS, ")"]),
    (14, [" (foul (charged {charged}) (card ", Pick("card", CARDS), "))"]),
    (18, _FOCUS_POINT),
]
_ACTIONS: list[tuple[int, Part]] = [
    (8, Pick("action", [" t"], first=TACKLING)),
    (13, Pick("action", [" k"], first=KICKED)),
]
# An onlooker is told these pieces about a player's condition.
CONDITION: list[tuple[int, Part]] = [
    *_ACTIONS,
    (14, Pick("action", ["", "", "", " f"])),
    (14, Pick("card", ["", " y", " r"])),
]


def pieces(table: Sequence[tuple[int, Part]], version: int) -> list[Part]:
    """Return the pieces of a table that this version gets."""
    return [piece for first_version, piece in table if version >= first_version]


def object_name(short_name: str, short: bool) -> str:
    """Return an object's short name, such as "f c", or its long one, such as "flag c".

    Something that is only felt has a capital, as in "F" or "Flag".
    """
    if short:
        return short_name
    kind = _LONG_NAMES[short_name[0].lower()]
    return (kind.title() if short_name[0].isupper() else kind) + short_name[1:]


def team_label(team: str, short: bool) -> str:
    """Return a team's name as a piece of a template. Versions with short names put it in quotes."""
    return literal(f'"{team}"' if short else team)


def _spoken(version: int) -> Part:
    quote = '"' if version >= QUOTING_VERSION else ""
    return [quote, String("text", "length"), quote]


def sense_body(version: int) -> Part:
    """Return the template that writes a `Percept`'s `sense_body` message."""
    return ["(sense_body {time}", Within("body", pieces(_BODY, version)), ")", END]


def hear(version: int) -> Part:
    """Return the template that writes a `hear` message for each player whom a `Percept` heard."""
    speakers = [" our {shirt}", " opp"] if version >= 8 else ["", ""]
    who: list[Part] = [When("direction", " {direction}"), Pick("speaker", [" self", *speakers])]
    return Each("heard", "heard_count", ["(hear {time}", *who, When("complete", [" ", _spoken(version)]), ")", END])


def see(version: int, teams: Sequence[str]) -> Part:
    """Return the template that writes a `Percept`'s `see` message, if the player looked in this cycle."""
    short = version >= SHORT_NAME_VERSION
    place: list[Part] = [When("distance", " {distance}"), " {direction}"]
    changes = " {distance_change} {direction_change}"

    def things(array: str, count: str, names: Sequence[str]) -> Part:
        openings = [f" (({object_name(name, short)})" for name in names]
        return Each(array, count, [Pick("id", openings), *place, When("distance_change", changes), ")"])

    player: Part = [
        Pick("felt", [f" (({object_name(name, short)}" for name in "pP"]),
        Pick("side", [f" {team_label(team, short)}" for team in teams]),
        When("shirt", [" {shirt}", When("goalie", " goalie" if short else "")]),
        ")",
        *place,
        When("distance_change", pieces([(1, changes), (4, " {body}"), (5, " {head}")], version)),
        *pieces([(8, When("pointing", " {pointing}")), *_ACTIONS], version),
        ")",
    ]
    seen = [
        things("flags_seen", "flag_count", FLAG_NAMES),
        things("balls", "ball_count", BALL_NAMES),
        Each("players", "player_count", player),
        things("lines", "line_count", LINES),
    ]
    return When("saw", ["(see {time}", *seen, ")", END])


def fullstate(version: int, index: int) -> Part:
    """Return the template that writes a `Frame` as the `fullstate` message of the player with this index."""
    mode_names: list[Part] = list(modes.NAMES)
    for side, letter in enumerate(SIDE_LETTERS):
        mode_names[modes.FREE_KICK + side] = Pick("held", [f"free_kick_{letter}", f"goalie_catch_ball_{letter}"])
    opening: list[Part] = [
        "(fullstate {time} (pmode ",
        Pick("mode", mode_names),
        ") (vmode ",
        Within(f"players.{index}", _VIEW),
        ")",
    ]
    player: Part
    if version < 8:
        middle: Part = " (score {score.0} {score.1}) (ball {ball.x:3} {ball.y:3} {ball.vx:3} {ball.vy:3})"
        motion = "_{shirt} {x:3} {y:3} {vx:3} {vy:3} {body:3} {neck:3}"
        player = [" (", Pick("side", SIDE_LETTERS), motion, " {stamina:truncated} {effort:4} {recovery:4})"]
    else:
        ours = index // TEAM_SIZE
        middle = [
            Within(f"players.{index}", pieces(_OWN_STATE, version)),
            f" (score {{score.{ours}}} {{score.{1 - ours}}})",
            " ((b) {ball.x} {ball.y} {ball.vx} {ball.vy})",
        ]
        kind: Part = [When("goalie", " g"), " {type}"] if version >= 14 else Pick("goalie", [" {type}", " g"])
        condition = pieces(CONDITION, version) if version >= 13 else []
        player = [
            " ((p ",
            Pick("side", SIDE_LETTERS),
            " {shirt}",
            kind,
            *pieces(_TRUE_PLAYER, version),
            *condition,
            ")",
        ]
    return [*opening, middle, each_playing(player), ")", END]


def each_playing(row: Part) -> Part:
    """Return a template that writes this row for each of a `Frame`'s players who is on the pitch."""
    return [Within(f"players.{index}", When("playing", row)) for index in range(PLAYERS)]


_OWN_STATE: list[tuple[int, Part]] = [
    (8, " (count {counts.kick} {counts.dash} {counts.turn} {counts.catch} {counts.move} {counts.turn_neck}"),
    (8, " {counts.change_view} {counts.say}"),
    (18, " {counts.change_focus}"),
    # The arm's NaN, while it is down, is written as 0.
    (8, ") (arm (movable {arm_movable}) (expires {arm_expires}) (target {arm_distance} {arm_direction:0})"),
    (8, " (count {counts.pointto}))"),
]
_TRUE_PLAYER: list[tuple[int, Part]] = [
    (8, ") {x} {y} {vx} {vy} {body} {neck}"),
    (8, When("arm_distance", " {arm_distance} {arm_direction:radians}")),
    (18, _FOCUS_POINT),
    (8, " (stamina {stamina} {effort} {recovery}"),
    (13, " {capacity}"),
    (8, ")"),
]
