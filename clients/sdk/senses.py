"""What a player senses in one cycle, with names for ids and None for what was not sensed.

Angles are in degrees, clockwise. Seen directions are relative to the face, and heard ones to the body.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from touchline import grammar
from touchline.clients.sdk.errors import Complaint
from touchline.clients.sdk.sights import ACTIONS, FullState, known
from touchline.protocol import modes
from touchline.protocol.names import TRAINER_NAME
from touchline.protocol.percepts import BALL_NAMES, CARDS, FLAG_NAMES, VIEW_WIDTHS
from touchline.protocol.pitch import LANDMARKS, LINES, NOBODY

_SPEAKERS = ("self", "ours", "theirs")


class Seen(NamedTuple):
    """A flag, a goal, a line or the ball. Capitals ("F", "G", "B") name what is felt close by, outside the view."""

    name: str  # as on the text wire: "b", "g r", "f p l t", "l b", ...
    distance: float | None  # None in low-quality vision
    direction: float
    distance_change: float | None
    direction_change: float | None

    @property
    def position(self) -> tuple[float, float] | None:
        """Where a flag or a goal stands, in the left team's coordinates."""
        return LANDMARKS.get(self.name)


class SeenPlayer(NamedTuple):
    team: str | None  # "ours" or "theirs"
    shirt: int | None
    goalie: bool
    felt: bool  # close by, outside the view
    action: str | None  # "kicked" or "tackling"
    distance: float | None
    direction: float
    distance_change: float | None
    direction_change: float | None
    body: float | None
    head: float | None
    pointing: float | None


class Counts(NamedTuple):
    """How many of each command the server has carried out."""

    kick: int
    dash: int
    turn: int
    catch: int
    move: int
    turn_neck: int
    change_view: int
    say: int
    tackle: int
    pointto: int
    attentionto: int
    change_focus: int


class Body(NamedTuple):
    view_width: str  # "narrow", "normal" or "wide"
    high_quality: bool
    arm_movable: int  # cycles until the arm can move again
    arm_expires: int
    attention_team: str | None  # "ours" or "theirs"
    attention_shirt: int | None
    tackle_expires: int
    hit_ball: bool
    hit_player: bool
    hit_post: bool
    charged: int  # cycles until a fouled player can move again
    card: str  # "none", "yellow" or "red"
    stamina: float
    effort: float
    capacity: float
    speed: float
    speed_direction: float
    neck: float
    arm_distance: float
    arm_direction: float
    focus_distance: float
    focus_direction: float
    counts: Counts


class Heard(NamedTuple):
    time: int
    speaker: str  # "self", "ours" or "theirs"
    shirt: int | None
    direction: float | None
    text: str | None  # None if the speaker was noticed but not understood


class CoachMessage(NamedTuple):
    time: int
    speaker: str  # "online_coach_left" or "online_coach_right"; "coach" is the trainer
    text: str

    def parse(self) -> grammar.Message:
        """A coach's advice as a CLang syntax tree."""
        return grammar.parse(self.text, max_freeform=len(self.text), max_length=len(self.text))


class Percept(NamedTuple):
    time: int
    mode: str  # "play_on", "kick_in_l", ...
    our_score: int
    their_score: int
    body: Body
    team_types: tuple[int, ...]  # by shirt - 1
    saw: bool  # False in the cycles between two looks, when the next four are empty
    ball: Seen | None
    flags: tuple[Seen, ...]
    lines: tuple[Seen, ...]
    players: tuple[SeenPlayer, ...]
    calls: tuple[str, ...]  # the referee's words: "play_on", "goal_l_1", "half_time", ...
    heard: tuple[Heard, ...]
    advice: tuple[CoachMessage, ...]  # from the team's coach
    trainer_said: tuple[CoachMessage, ...]
    fullstate: FullState | None
    errors: tuple[Complaint, ...]

    def flag(self, name: str) -> Seen | None:
        """The flag or goal of this name, if it is in sight."""
        if name not in FLAG_NAMES:
            raise ValueError(f"no flag is named {name!r}; names look like 'g r', 'f c' and 'f p l t'")
        return next((flag for flag in self.flags if flag.name == name), None)


def typed_percept(
    fields: Mapping[str, Any],
    messages: Sequence[CoachMessage] = (),
    fullstate: FullState | None = None,
    errors: Sequence[Complaint] = (),
) -> Percept:
    """A percept from the fields of a native percept message, and what came with it."""
    teams = {NOBODY: None, fields["side"]: "ours", 1 - fields["side"]: "theirs"}
    balls = _seen(fields["balls"], BALL_NAMES)
    return Percept(
        fields["time"],
        modes.NAMES[fields["mode"]],
        fields["our_score"],
        fields["their_score"],
        _body(fields["body"], teams),
        tuple(fields["team_types"]),
        bool(fields["saw"]),
        balls[0] if balls else None,
        _seen(fields["flags_seen"], FLAG_NAMES),
        _seen(fields["lines"], LINES),
        tuple([_player(row, teams) for row in fields["players"]]),
        tuple([modes.call_text(*row[1:]) for row in fields["calls"]]),
        tuple(map(_heard, fields["heard"])),
        tuple([message for message in messages if message.speaker != TRAINER_NAME]),
        tuple([message for message in messages if message.speaker == TRAINER_NAME]),
        fullstate,
        tuple(errors),
    )


def _seen(rows: Sequence[Sequence[Any]], names: Sequence[str]) -> tuple[Seen, ...]:
    # The hottest line of a typed player, so `known` is spelt out.
    return tuple(
        [
            Seen(names[which], far if far == far else None, direction, away, across)
            if away == away
            else Seen(names[which], far if far == far else None, direction, None, None)
            for which, far, direction, away, across in rows
        ]
    )


def _player(row: Sequence[Any], teams: Mapping[int, str | None]) -> SeenPlayer:
    side, shirt, goalie, felt, action, distance, direction, *details = row
    identity = teams[side], shirt or None, bool(goalie), bool(felt), ACTIONS[action]
    return SeenPlayer(*identity, known(distance), direction, *map(known, details))


def _heard(row: Sequence[Any]) -> Heard:
    time, speaker, shirt, complete, _, direction, text = row
    return Heard(time, _SPEAKERS[speaker], shirt or None, known(direction), text if complete else None)


def _body(row: Sequence[Any], teams: Mapping[int, str | None]) -> Body:
    width, quality, movable, expires, side, shirt, tackle, ball, player, post, charged, card, *floats, counts = row
    attention = (teams[side], shirt) if shirt else (None, None)
    hits = bool(ball), bool(player), bool(post)
    view = VIEW_WIDTHS[width], bool(quality)
    return Body._make(
        (*view, movable, expires, *attention, tackle, *hits, charged, CARDS[card], *floats, Counts(*counts))
    )
