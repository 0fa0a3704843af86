"""Reads the text wire's messages of every cycle, and gives the rows of native percepts, sights and frames."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from touchline.protocol import frames, modes, percepts
from touchline.protocol.percepts import CARDS, IDLE, VIEW_WIDTHS
from touchline.protocol.pitch import LINES, NOBODY, SIDE_LETTERS, TEAM_SIZE

Row: TypeAlias = tuple[Any, ...]

NAN = math.nan

_NAMES = {"flags_seen": percepts.FLAG_NAMES, "balls": percepts.BALL_NAMES, "lines": LINES}
# For each thing that is not a player, this gives the percept's list that takes it, and its id there.
_THINGS = {name: (kind, number) for kind, names in _NAMES.items() for number, name in enumerate(names)}
_ACTIONS = {"k": percepts.KICKED, "t": percepts.TACKLING, "f": percepts.FOULED}
_CARDS = {"y": percepts.YELLOW, "r": percepts.RED}


def _pattern(form: str) -> re.Pattern[str]:
    """Return a pattern for text of this form, with a group in place of each <name>."""
    groups = {"<attention>": r"([^)]+)", "<hits>": r"(none|(?:\(\w+\) ?)+)"}
    return re.compile(re.sub(r"<\w+>", lambda name: groups.get(name[0], "([^ )]+)"), re.escape(" ".join(form.split()))))


# These are the two halves of sense_body, with the name of each value in its place. The second half seldom changes.
_BODY_START = _pattern(
    """(sense_body <time> (view_mode <quality> <width>) (stamina <stamina> <effort> <capacity>)
    (speed <speed> <speed_direction>) (head_angle <neck>) (kick <kick>) (dash <dash>) (turn <turn>) (say <say>)
    (turn_neck <turn_neck>) (catch <catch>) (move <move>) (change_view <change_view>)"""
)
_BODY_END = _pattern(
    """(change_focus <change_focus>)
    (arm (movable <movable>) (expires <expires>) (target <arm_distance> <arm_direction>) (count <pointto>))
    (focus (target <attention>) (count <attentionto>)) (tackle (expires <tackle_expires>) (count <tackle>))
    (collision <hits>) (foul (charged <charged>) (card <card>)) (focus_point <focus_distance> <focus_direction>))"""
)

_TALK = re.compile(r'\(hear (\d+) (?:(-?[\d.e-]+) )?(self|our|opp)(?: (\d+))?(?: "(.*)")?\)')
_SPEAKERS = {"self": percepts.SELF, "our": percepts.TEAM_MATE, "opp": percepts.OPPONENT}

_FULLSTATE = re.compile(r"\(fullstate (\d+) \(pmode (\w+)\).*? \(score (\d+) (\d+)\) \(\(b\) ([^)]*)\)")
_FULL_PLAYER = re.compile(
    r"\(\(p ([lr]) (\d+)( g)? (\d+)\) ([^(]*)\(focus_point ([^)]*)\) \(stamina ([^)]*)\)([^)]*)\)"
)


def read_sense_body(text: str) -> tuple[int, Row]:
    """Return the time and the `body` row of a sense_body message."""
    found = _match_body(_BODY_START, text)
    time, quality, width, stamina, effort, capacity, speed, heading, neck, *counts = found.groups()
    kick, dash, turn, say, turn_neck, catch, move, change_view = map(int, counts)
    states, targets, other_counts = _read_body_end(text[found.end() + 1 :])
    return int(time), (
        VIEW_WIDTHS.index(width),
        int(quality == "high"),
        *states,
        *map(float, (stamina, effort, capacity, speed, heading, neck)),
        *targets,
        (kick, dash, turn, catch, move, turn_neck, change_view, say, *other_counts),
    )


@lru_cache(maxsize=32)
def _read_body_end(text: str) -> tuple[Row, Row, Row]:
    """Return the whole numbers, the real numbers and the counts that the second half of sense_body adds to the row."""
    change_focus, movable, expires, arm_distance, arm_direction, pointto, *rest = _match_body(_BODY_END, text).groups()
    attention, attentionto, tackle_expires, tackle, hits, charged, card, *focus = rest
    attends = (NOBODY, 0) if attention == "none" else (SIDE_LETTERS.index(attention[0]), attention[2:])
    collisions = "ball" in hits, "player" in hits, "post" in hits
    return (
        tuple(map(int, (movable, expires, *attends, tackle_expires, *collisions, charged, CARDS.index(card)))),
        tuple(map(float, (arm_distance, arm_direction, *focus))),
        tuple(map(int, (tackle, pointto, attentionto, change_focus))),
    )


def _match_body(half: re.Pattern[str], text: str) -> re.Match[str]:
    if not (found := half.match(text)):
        raise ValueError("expected a version 19 sense_body")
    return found


def read_see(text: str, team: str, side: int) -> dict[str, list[Row]]:
    """Return a percept's lists of seen things from a see message, for a player of this team and side."""
    players: list[Row] = []
    seen: dict[str, list[Row]] = {"flags_seen": [], "balls": [], "players": players, "lines": []}
    for item in _items(text):
        name, _, rest = item.partition(") ")
        words = rest.split()
        if name in _THINGS:
            kind, number = _THINGS[name]
            match words:
                case distance, direction:
                    row = number, float(distance), float(direction), NAN, NAN
                case (direction,):
                    row = number, NAN, float(direction), NAN, NAN
                case _:
                    distance, direction, away, across = words
                    row = number, float(distance), float(direction), float(away), float(across)
            seen[kind].append(row)
        elif identity := _seen_identity(name, team, side):
            action = _take_marks(words)[0] if rest[-1:].isalpha() else IDLE
            players.append((*identity, action, *_player_values(words)))
    return seen


def read_talk(text: str, own_shirt: int) -> Row | None:
    """Return the `heard` row of a hear message, or None if the speaker is not a player."""
    found = _TALK.fullmatch(text)
    if not found:
        return None
    time, direction, speaker, shirt, words = found.groups()
    spoken = (words or "")[: percepts.MAX_SAY]
    complete = int(words is not None)
    number = own_shirt if speaker == "self" else int(shirt or 0)
    return int(time), _SPEAKERS[speaker], number, complete, len(spoken), float(direction or NAN), spoken


def read_see_global(text: str, teams: Sequence[str]) -> tuple[int, Row, list[Row]]:
    """Return the time, the ball's row and the players' rows of a see_global message.

    The players' rows have COACH_FIELDS. `teams` has the names that are known so far, with the left team's first.
    """
    ball: Row = (0.0, 0.0, 0.0, 0.0)
    players, names = [], list(teams)
    for item in _items(text):
        name, _, rest = item.partition(") ")
        words = rest.split()
        if name == "b":
            ball = tuple(map(float, words[:4]))
        elif name[:1] == "p":
            team, shirt, goalie = _identity(name)
            if team not in names:
                names.append(team)  # The server lists the left team first.
            marks = _take_marks(words)
            x, y, vx, vy, body, neck, *pointing = map(float, words)
            place = x, y, vx, vy, body, neck, pointing[0] if pointing else NAN
            players.append((min(names.index(team), 1), shirt, goalie, *place, *marks))
    return int(text.rstrip(")").split(None, 2)[1]), ball, players


def read_fullstate(text: str, side: int) -> frames.Frame:
    """Return a `Frame` with what a fullstate message tells a player of this side. The other fields are zero."""
    found = _FULLSTATE.match(text)
    if not found:
        raise ValueError("expected a version 19 fullstate")
    time, mode, ours, theirs, ball = found.groups()
    frame: frames.Frame = np.zeros(1, frames.FRAME)[0]
    held = mode.startswith("goalie_catch_ball")
    frame["time"], frame["held"] = int(time), held
    frame["mode"] = modes.NAMES.index("free_kick" + mode[-2:] if held else mode)
    frame["score"][side], frame["score"][1 - side] = int(ours), int(theirs)
    frame["ball"] = tuple(map(float, ball.split()))
    for letter, shirt, goalie, player_type, motion, focus, stamina, marks in _FULL_PLAYER.findall(text):
        if not 1 <= int(shirt) <= TEAM_SIZE:
            raise ValueError(f"no player wears {shirt}")
        player_side = SIDE_LETTERS.index(letter)
        x, y, vx, vy, body, neck, *arm = map(float, motion.split())
        # This one angle is sent in radians.
        arm_distance, arm_direction = (arm[0], math.degrees(arm[1])) if arm else (NAN, NAN)
        pointing = (body + neck + arm_direction + 180) % 360 - 180
        values: dict[str, Iterable[float]] = {
            "side shirt playing goalie type": (player_side, int(shirt), 1, bool(goalie), int(player_type)),
            "action card": _take_marks(marks.split()),
            "x y vx vy body neck": (x, y, vx, vy, body, neck),
            "pointing arm_distance arm_direction": (pointing, arm_distance, arm_direction),
            "focus_distance focus_direction": map(float, focus.split()),
            "stamina effort recovery capacity": map(float, stamina.split()),
        }
        player = frame["players"][player_side * TEAM_SIZE + int(shirt) - 1]
        for names, numbers in values.items():
            for name, number in zip(names.split(), numbers, strict=True):
                player[name] = number
    return frame


def _items(text: str) -> list[str]:
    """Return the text of each object in a message that lists objects, in the form "name) values"."""
    start = text.find("((")
    return text[start + 2 : -2].split(") ((") if start > 0 else []


def _identity(name: str) -> tuple[str, int, int]:
    """Return the team, shirt and goalie mark in a player's name, as far as they are given."""
    words = name.split()
    return words[1].strip('"') if len(words) > 1 else "", int(words[2]) if len(words) > 2 else 0, int(len(words) > 3)


def _take_marks(words: list[str]) -> tuple[int, int]:
    """Remove the letters that end a player's values, and return the action and the card that they stand for."""
    card = _CARDS[words.pop()] if words and words[-1] in _CARDS else percepts.NO_CARD
    return _ACTIONS[words.pop()] if words and words[-1] in _ACTIONS else IDLE, card


@lru_cache(maxsize=128)
def _seen_identity(name: str, our_team: str, our_side: int) -> Row:
    """Return the side, shirt, goalie mark and felt mark of a seen player, or nothing if the name is not a player's."""
    if name[:1] not in ("p", "P"):
        return ()
    team, shirt, goalie = _identity(name)
    return NOBODY if not team else our_side if team == our_team else 1 - our_side, shirt, goalie, int(name == "P")


def _player_values(words: list[str]) -> Row:
    """Return a seen player's distance and direction, their changes, and the directions of its body, head and arm."""
    match words:
        case distance, direction, away, across, body, head:
            return float(distance), float(direction), float(away), float(across), float(body), float(head), NAN
        case distance, direction:
            return float(distance), float(direction), NAN, NAN, NAN, NAN, NAN
        case (direction,):
            return NAN, float(direction), NAN, NAN, NAN, NAN, NAN
    values = [*map(float, words)]
    pointing = values.pop() if len(values) % 2 else NAN
    return *(*values, *[NAN] * 6)[:6], pointing
