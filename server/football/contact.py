"""Blocks and tackles, which happen where players' bodies overlap."""

from touchline.protocol.chance import happens, uniform
from touchline.protocol.football.terms import BLOCK, PLAYERS, QB, SIDE_SIZE
from touchline.protocol.jit import kernel
from touchline.server.football.bodies import overlap
from touchline.server.football.state import Game

NO_TACKLE, TACKLED, STRIPPED = range(3)

# A block between equals lasts this many steps on average, and each point of the blocker's lead in power adds some.
_HOLD_STEPS, _HOLD_A_POWER = 6.0, 0.8
_BEATEN_STEPS = 6  # A blocker stays out of play for this many steps after its man has got free.
# A tackle between equals has this chance, and each point of the tackler's lead adds some.
_TACKLE, _TACKLE_A_POINT = 0.85, 0.015
_ARM_TACKLE = 0.3  # A defender who is blocked or down has this chance in each step.
_MISSED_STEPS = 4  # A tackler who misses stays down for this many steps.
# A tackle causes a fumble with this chance, less some for each point of the carrier's skill, and more in a sack.
_FUMBLE, _FUMBLE_A_SKILL, _SACK_FUMBLE = 0.024, 0.0015, 0.025


@kernel
def block(game: Game) -> None:
    """Let each free blocker hold up one free defender whom it touches."""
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
def tackle(game: Game) -> int:
    """Let each defender who touches the carrier try a tackle. Return NO_TACKLE, TACKLED or STRIPPED."""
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
