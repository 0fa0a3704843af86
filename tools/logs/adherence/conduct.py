"""What one team's players were doing in each frame of a log, as far as advice is judged by it."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from touchline.protocol import frames as bits
from touchline.protocol import modes
from touchline.protocol.events import Event, kinds
from touchline.protocol.events.from_frames import touches
from touchline.protocol.logs.soccer import SoccerLog
from touchline.protocol.pitch import HALF_LENGTH, LEFT, NOBODY, TEAM_SIZE
from touchline.protocol.records import Array, Record, Records, by_key, dtype_of, new_records

AT_THE_BALL = 2.0  # A player is at the ball within this many metres of it.
HOLD_CYCLES, HOLD_METRES = 5, 2.0  # A ball is held if it is still this near after this long.
SHORTEST_CLEARANCE = 10.0

# A possession's last kick is one of the first five. Its earlier kicks are KEPT.
COMPLETE_PASS, LOST_PASS, SHOT, CLEARANCE, LOST, KEPT = range(1, 7)

_KICK = 1  # This is a kick's value in `touches`.


class Conduct(Record):
    """One frame, in the team's own coordinates. A shirt of 0 is nobody."""

    is_running: int  # This is 1 while the clock runs, outside a shoot-out.
    nearest: int  # This shirt is the team's nearest to the ball.
    deepest: int  # This shirt is its outfield player nearest to its own goal line.
    is_loose: int  # This is 1 in open play, unless the ball's owner is at the ball.
    changes_hands: int  # This is 1 in open play if the ball has another owner in the next frame.
    rest_x: float  # Left alone, the ball would stop here.
    rest_y: float
    duels: int  # This has bit n if shirt n has just come up to a ball that an opponent has.
    challenges: int  # This has bit n if it goes on to tackle or kick in that duel.
    kicker: int  # This shirt kicks the ball in this cycle. The fields below are about that kick.
    possession: int  # This number is the same for all of a player's kicks until someone else has the ball.
    kick: int  # This is one of the kinds above.
    receiver: int
    holds: int
    end_x: float  # A kept ball gets here by the last kick, a shot would cross the line here, and any other ends here.
    end_y: float


CONDUCT = dtype_of(Conduct)


class _Possession(NamedTuple):
    player: int
    kicks: list[int]  # These are the frames just before its kicks.
    end: int  # This is the last frame before somebody else plays the ball, or before the whistle.


def conduct_of(log: SoccerLog, side: int, owners: Array, events: Sequence[Event]) -> Records[Conduct]:
    """Return a record for each frame. `owners` has the index of the ball's owner in each."""
    frames, ours = by_key(log.frames), slice(side * TEAM_SIZE, (side + 1) * TEAM_SIZE)
    forward, players, mode = 1 if side == LEFT else -1, frames["players"], frames["mode"]
    ball = forward * (frames["ball"]["x"] + 1j * frames["ball"]["y"].astype(float))
    places, is_playing = forward * (players["x"] + 1j * players["y"]), players["playing"] != 0
    to_ball = np.where(is_playing, abs(places - ball[:, None]), np.inf)
    is_held = (owners != NOBODY) & (to_ball[np.arange(len(frames)), owners] <= AT_THE_BALL)

    conduct = by_key(new_records(CONDUCT, len(frames)))
    conduct["is_running"] = ~(modes.CLOCK_STOPS | modes.IS_SHOOTOUT)[mode]
    conduct["nearest"] = to_ball[:, ours].argmin(axis=1) + 1
    conduct["deepest"] = np.where(is_playing & (players["goalie"] == 0), places.real, np.inf)[:, ours].argmin(1) + 1
    conduct["is_loose"] = ~is_held & (mode == modes.PLAY_ON)
    conduct["changes_hands"][:-1] = (owners[1:] != owners[:-1]) & (mode[:-1] == modes.PLAY_ON)
    velocity = forward * np.nan_to_num(frames["ball"]["vx"] + 1j * frames["ball"]["vy"])
    rest = ball + velocity / max(1 - float(log.server["ball_decay"]), 0.001)
    conduct["rest_x"], conduct["rest_y"] = rest.real, rest.imag

    is_theirs = is_held & (owners // TEAM_SIZE != side) & (mode == modes.PLAY_ON)
    _note_duels(conduct, is_theirs[:, None] & (to_ball[:, ours] <= AT_THE_BALL), players["state"][:, ours])
    flights = {each.frame: each for each in events if each.kind in (kinds.PASS, kinds.SHOT) and each.side == side}
    for number, possession in enumerate(_possessions(touches(frames), mode), 1):
        if possession.player // TEAM_SIZE == side:
            _note_kicks(conduct, number, possession, ball, flights.get(possession.kicks[-1]))
    return conduct


def _note_duels(conduct: Records[Conduct], in_duel: Array, states: Array) -> None:
    is_challenging = states & (bits.KICK | bits.TACKLE) != 0
    for index in range(TEAM_SIZE):
        edges = np.flatnonzero(np.diff(in_duel[:, index], prepend=False, append=False))
        for first, end in edges.reshape(-1, 2).tolist():
            conduct["duels"][first] |= 2 << index
            # A swing shows a frame later, and one that wins the ball has ended the duel a frame before that.
            conduct["challenges"][first] |= int(is_challenging[first + 1 : end + 2, index].any()) * 2 << index


def _possessions(ways: Array, mode: Array) -> Iterator[_Possession]:
    """Yield each run of kicks by one player. A kick at the same time as another player's touch is part of none."""
    is_whistle = (mode[1:] != mode[:-1]) & (mode[1:] != modes.PLAY_ON)
    is_sole_kick = ((ways > 0).sum(axis=1) == 1) & (ways.max(axis=1, initial=0) == _KICK)
    kickers = np.where(is_sole_kick & ~modes.IS_SHOOTOUT[mode[:-1]], ways.argmax(axis=1), NOBODY)
    steps = [(frame, int(kickers[frame])) for frame in np.flatnonzero(ways.any(axis=1)).tolist()]
    steps += [(frame + 1, NOBODY) for frame in np.flatnonzero(is_whistle).tolist()] + [(len(ways), NOBODY)]
    runs = [(who, [frame for frame, _ in run]) for who, run in itertools.groupby(sorted(steps), lambda step: step[1])]
    for (player, kicks), (_, later) in itertools.pairwise(runs):
        if player != NOBODY:
            # At the whistle, the referee has already moved the ball.
            yield _Possession(player, kicks, later[0] - int(is_whistle[later[0] - 1]))


def _note_kicks(
    conduct: Records[Conduct], number: int, possession: _Possession, ball: Array, flight: Event | None
) -> None:
    player, (*earlier, last), end = possession
    for frame in possession.kicks:
        kick = conduct[frame]
        kick["kicker"], kick["possession"] = player % TEAM_SIZE + 1, number
        kick["holds"] = frame + HOLD_CYCLES <= last and abs(ball[frame + HOLD_CYCLES] - ball[frame]) <= HOLD_METRES
    conduct["kick"][earlier] = KEPT
    conduct["end_x"][earlier], conduct["end_y"][earlier] = ball[last].real, ball[last].imag
    kick, goes_to = conduct[last], ball[end]
    if flight and flight.kind == kinds.SHOT:
        step = ball[last + 1] - ball[last]
        kick["kick"] = SHOT
        goes_to = ball[last] + step * (HALF_LENGTH - ball[last].real) / step.real if step.real > 0 else goes_to
    elif flight:
        kick["kick"] = COMPLETE_PASS if flight.outcome == kinds.COMPLETE else LOST_PASS
        kick["receiver"] = flight.other_shirt
    else:
        kick["kick"] = CLEARANCE if abs(goes_to - ball[last]) >= SHORTEST_CLEARANCE else LOST
    kick["end_x"], kick["end_y"] = goes_to.real, goes_to.imag
