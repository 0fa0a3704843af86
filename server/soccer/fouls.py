"""Fouls: tackling through a running opponent from behind, or going for the player on purpose."""

import math

from touchline.protocol import frames, modes
from touchline.protocol.chance import happens
from touchline.protocol.jit import kernel
from touchline.protocol.motion import heading, kickable_distance, length, rotate, wrap
from touchline.protocol.percepts import NO_CARD, RED, YELLOW
from touchline.server.soccer import roster
from touchline.server.soccer.areas import out_of_goal_areas, out_of_penalty_area
from touchline.server.soccer.state import Match, Player
from touchline.server.soccer.whistle import award

NO_FOUL = -1  # Any other verdict is the card that comes with the foul.


@kernel
def has_ball(match: Match, player: Player) -> bool:
    """Return whether a player is near enough to kick the ball."""
    reach = kickable_distance(match.params, match.params.types[player.type])
    return bool(player.playing and length(player.x - match.ball.x, player.y - match.ball.y) <= reach)


@kernel
def weigh_tackle(match: Match, tackler: Player, intentional: bool) -> int:
    """Return the verdict on a successful tackle. An intentional foul fells its victims whether or not it is seen."""
    params, verdict = match.params, NO_FOUL
    for victim in match.players:
        if victim.side == tackler.side or not has_ball(match, victim):
            continue
        if intentional:
            victim.charged_cycles = params.foul_cycles
            victim.marks |= frames.CHARGED
        dangerous = _is_from_behind(match, tackler, victim)
        if (intentional or dangerous) and happens(match.chance, params.types[tackler.type].foul_detect_probability):
            card = YELLOW if intentional and dangerous else NO_CARD
            if dangerous and happens(match.chance, params.red_card_probability):
                card = RED if intentional else YELLOW
            verdict = max(verdict, card)
    return verdict


@kernel
def punish(match: Match, index: int, card: int) -> None:
    """Call this player's foul, and show it the card, if any."""
    tackler = match.players[index]
    x, y = out_of_goal_areas(tackler.x, tackler.y)
    award(match, modes.FOUL_CHARGE + tackler.side, out_of_penalty_area(1 - tackler.side, x, y))
    if card != NO_CARD:
        roster.show_card(match, index, card)


@kernel
def _is_from_behind(match: Match, tackler: Player, victim: Player) -> bool:
    ball_x, ball_y = match.ball.x - tackler.x, match.ball.y - tackler.y
    to_ball = heading(ball_x, ball_y)
    ahead, aside = rotate(victim.x - tackler.x, victim.y - tackler.y, -to_ball)
    return bool(
        victim.dash_memory > 0
        and ahead >= 0.0
        and length(ahead, aside) <= length(ball_x, ball_y)
        and abs(aside) <= victim.radius + tackler.radius
        and abs(wrap(victim.body - to_ball)) <= math.pi / 2
    )
