"""Blocks and tackles, which happen where rectangles overlap."""

from touchline.protocol.chance import happens, uniform
from touchline.protocol.football.terms import BLOCK, PLAYERS, QB, SIDE_SIZE
from touchline.protocol.jit import Record, kernel
from touchline.server.football.bodies import overlap

NO_TACKLE, TACKLED, STRIPPED = range(3)

_HOLD_STEPS, _HOLD_A_POWER = 6.0, 0.8  # the mean length of a block between equals, and what a point's lead adds
_BEATEN_STEPS = 6  # that a blocker stays out of play after its man has got free
_TACKLE, _TACKLE_A_POINT = 0.85, 0.015
_ARM_TACKLE = 0.3  # each step, by a defender who is blocked or down
_MISSED_STEPS = 4  # that a tackler stays down
_FUMBLE, _FUMBLE_A_SKILL, _SACK_FUMBLE = 0.024, 0.0015, 0.025


@kernel
def block(game: Record) -> None:
    for index in range(QB + 1, SIDE_SIZE):
        blocker = game.players[index]
        if blocker.task != BLOCK or blocker.held or index == game.receiver:
            continue
        for other in range(SIDE_SIZE, PLAYERS):
            rusher = game.players[other]
            if not rusher.held and overlap(blocker, rusher):
                mean = max(_HOLD_STEPS + _HOLD_A_POWER * (blocker.power - rusher.power), 1.0)
                rusher.held = 1 + int(mean * uniform(game.chance, 0.5, 1.5))
                blocker.held = rusher.held + _BEATEN_STEPS
                break


@kernel
def tackle(game: Record) -> int:
    carrier = game.players[game.carrier]
    for index in range(SIDE_SIZE, PLAYERS):
        tackler = game.players[index]
        if not overlap(tackler, carrier):
            continue
        edge = tackler.power + tackler.skill - carrier.power - carrier.skill
        if happens(game.chance, (_ARM_TACKLE if tackler.held else _TACKLE) + _TACKLE_A_POINT * edge):
            blind_side = _SACK_FUMBLE if game.carrier == QB and carrier.x < game.line else 0.0
            return STRIPPED if happens(game.chance, _FUMBLE - _FUMBLE_A_SKILL * carrier.skill + blind_side) else TACKLED
        tackler.held = tackler.held if tackler.held else _MISSED_STEPS
    return NO_TACKLE
