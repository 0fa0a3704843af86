"""These classes hold what a player senses in one cycle. A value that was not sensed is None.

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
    """Describes a flag, a goal, a line or the ball as the player sees it.

    Something that is close by but outside the view is only felt. Its name is then a capital: "F", "G" or "B".
    """

    name: str  # This is the name on the text wire, such as "b", "g r", "f p l t" or "l b".
    distance: float | None  # This is None if the view is of low quality.
    direction: float  # This is relative to the face.
    distance_change: float | None  # This is the change in a cycle. It is None for things that are too far away.
    direction_change: float | None

    @property
    def position(self) -> tuple[float, float] | None:
        """This is where a flag or a goal stands, in the left team's coordinates. It is None for anything else."""
        return LANDMARKS.get(self.name)


class SeenPlayer(NamedTuple):
    """Describes another player as this one sees it. Details that could not be made out are None."""

    team: str | None  # This is "ours" or "theirs".
    shirt: int | None
    goalie: bool
    felt: bool  # This is True for a player who is close by but outside the view.
    action: str | None  # This is "kicked" or "tackling".
    distance: float | None
    direction: float
    distance_change: float | None
    direction_change: float | None
    body: float | None  # This and the next two are the directions of its body, head and arm, relative to our face.
    head: float | None
    pointing: float | None


class Counts(NamedTuple):
    """Says how many of each command the server has carried out for this player."""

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
    """Holds what a player senses of its own body in every cycle."""

    view_width: str  # This is "narrow", "normal" or "wide".
    high_quality: bool
    arm_movable: int  # The arm can move again after this many cycles.
    arm_expires: int  # The arm keeps pointing for this many more cycles.
    attention_team: str | None  # This is "ours" or "theirs", if the player attends to anyone.
    attention_shirt: int | None
    tackle_expires: int  # After a tackle, the player can move again after this many cycles.
    hit_ball: bool
    hit_player: bool
    hit_post: bool
    charged: int  # After being fouled, the player can move again after this many cycles.
    card: str  # This is "none", "yellow" or "red".
    stamina: float
    effort: float  # A dash's power is multiplied by this, which falls when stamina is low.
    capacity: float  # The player can still recover this much stamina.
    speed: float
    speed_direction: float  # This is relative to the face.
    neck: float  # This is the angle of the head, relative to the body.
    arm_distance: float
    arm_direction: float
    focus_distance: float
    focus_direction: float
    counts: Counts


class Heard(NamedTuple):
    """Holds something that a player said."""

    time: int
    speaker: str  # This is "self", "ours" or "theirs".
    shirt: int | None
    direction: float | None  # This is where the voice came from, relative to the body.
    text: str | None  # This is None if the speaker was noticed but not understood.


class CoachMessage(NamedTuple):
    """Holds advice from the team's coach, or words from the trainer."""

    time: int
    speaker: str  # This is "online_coach_left" or "online_coach_right", or "coach" for the trainer.
    text: str

    def parse(self) -> grammar.Message:
        """Return a coach's advice as a CLang syntax tree."""
        return grammar.parse(self.text, max_freeform=len(self.text), max_length=len(self.text))


class Percept(NamedTuple):
    """Holds all that a player senses in one cycle. A value that was not sensed is None."""

    time: int
    mode: str  # This is rcssserver's name for the play mode, such as "play_on" or "kick_in_l".
    our_score: int
    their_score: int
    body: Body
    team_types: tuple[int, ...]  # These are the team's player types, indexed by shirt - 1.
    saw: bool  # This is False between two looks, when `ball`, `flags`, `lines` and `players` are empty.
    ball: Seen | None
    flags: tuple[Seen, ...]
    lines: tuple[Seen, ...]
    players: tuple[SeenPlayer, ...]
    calls: tuple[str, ...]  # These are the referee's words, such as "play_on", "goal_l_1" or "half_time".
    heard: tuple[Heard, ...]
    advice: tuple[CoachMessage, ...]  # These messages are from the team's coach.
    trainer_said: tuple[CoachMessage, ...]
    fullstate: FullState | None  # The server sends this only if `server::fullstate_l` or `fullstate_r` is on.
    errors: tuple[Complaint, ...]  # These are the server's complaints since the last percept.

    def flag(self, name: str) -> Seen | None:
        """Return the flag or goal of this name, such as "g r", or None if it is not in sight."""
        if name not in FLAG_NAMES:
            raise ValueError(f"no flag is named {name!r}; names look like 'g r', 'f c' and 'f p l t'")
        return next((flag for flag in self.flags if flag.name == name), None)


def typed_percept(
    fields: Mapping[str, Any],
    messages: Sequence[CoachMessage] = (),
    fullstate: FullState | None = None,
    errors: Sequence[Complaint] = (),
) -> Percept:
    """Make a Percept from the fields of a native percept message, and from what came with that message."""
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
    # A `Player` spends more time here than on any other line, so this does the work of `known` without a call.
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
