"""Pushing apart whatever overlaps. Who touched the ball is left in `referee.touches`, for the referee to weigh."""

import math

from touchline.protocol import frames, modes
from touchline.protocol.chance import uniform
from touchline.protocol.jit import kernel
from touchline.protocol.motion import TINY, length, polar
from touchline.protocol.pitch import PLAYERS
from touchline.server.soccer.state import Match, Mover

_ROUNDS = 10
_REBOUND = -0.1


@kernel
def resolve(match: Match) -> None:
    """Push apart all that overlaps, and let whatever collided rebound."""
    rounds = 0
    while rounds < _ROUNDS and _push_apart(match):
        rounds += 1
        _settle(match.ball)
        for player in match.players:
            _settle(player)
    if rounds:
        _rebound(match.ball)
        for player in match.players:
            _rebound(player)


@kernel
def _push_apart(match: Match) -> bool:
    """Have every overlapping pair propose new places. Return False if there is no such pair."""
    ball, found = match.ball, False
    for index in range(PLAYERS):
        player = match.players[index]
        if not player.playing:
            continue
        if index != match.referee.holder and _overlap(ball, player):
            found, player.hit_ball = True, 1
            player.marks |= frames.BALL_TO_PLAYER | frames.BALL_COLLISION
            match.referee.touches |= 1 << index
            _propose(match, ball, player, 0.5 if match.mode == modes.PLAY_ON else 0.0)  # A dead ball stays put.
        for other_index in range(index + 1, PLAYERS):
            other = match.players[other_index]
            if _overlap(player, other) and other.playing:
                found = True
                player.hit_player = other.hit_player = 1
                player.marks |= frames.PLAYER_COLLISION
                other.marks |= frames.PLAYER_COLLISION
                _propose(match, player, other, 0.5)
    return found


@kernel
def _overlap(first: Mover, second: Mover) -> bool:
    dx, dy, reach = first.x - second.x, first.y - second.y, first.radius + second.radius
    return bool(dx * dx + dy * dy < reach * reach)


@kernel
def _propose(match: Match, first: Mover, second: Mover, first_share: float) -> None:
    dx, dy = second.x - first.x, second.y - first.y
    gap = length(dx, dy)
    unit_x, unit_y = (dx / gap, dy / gap) if gap > TINY else polar(1.0, uniform(match.chance, -math.pi, math.pi))
    overlap = first.radius + second.radius + 2 * TINY - gap
    _bump(first, -unit_x * overlap * first_share, -unit_y * overlap * first_share)
    _bump(second, unit_x * overlap * (1.0 - first_share), unit_y * overlap * (1.0 - first_share))


@kernel
def _bump(mover: Mover, dx: float, dy: float) -> None:
    mover.bump_x += dx
    mover.bump_y += dy
    mover.bumps += 1


@kernel
def _settle(mover: Mover) -> None:
    if mover.bumps:
        mover.x += mover.bump_x / mover.bumps
        mover.y += mover.bump_y / mover.bumps
        mover.bump_x = mover.bump_y = 0.0
        mover.bumps, mover.bumped = 0, 1


@kernel
def _rebound(mover: Mover) -> None:
    if mover.bumped:
        mover.vx *= _REBOUND
        mover.vy *= _REBOUND
        mover.bumped = 0
