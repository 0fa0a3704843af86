"""The bundled player, and its world model and skills for your own team. docs/skills.md is the manual."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from touchline.clients.player.beliefs import Arrival, Ball, Me, Option, Other, PassCall
    from touchline.clients.player.drawing import Drawing
    from touchline.clients.player.orders import Order
    from touchline.clients.player.point import Point
    from touchline.clients.player.skilled import Decision, SkilledPlayer
    from touchline.clients.player.skills import (
        Clear,
        Dribble,
        Face,
        GoTo,
        Hold,
        Intercept,
        KeepGoal,
        KickTo,
        Mark,
        Pass,
        Shoot,
        Skill,
        Tackle,
    )
    from touchline.clients.player.world import World

__all__ = [
    "Arrival",
    "Ball",
    "Clear",
    "Decision",
    "Drawing",
    "Dribble",
    "Face",
    "GoTo",
    "Hold",
    "Intercept",
    "KeepGoal",
    "KickTo",
    "Mark",
    "Me",
    "Option",
    "Order",
    "Other",
    "Pass",
    "PassCall",
    "Point",
    "Shoot",
    "Skill",
    "SkilledPlayer",
    "Tackle",
    "World",
]


def __getattr__(name: str) -> Any:
    """Import the public names on first use, since listing the styles should not have to wait for Numba."""
    for module in ("point", "skills", "beliefs", "drawing", "orders", "world", "skilled") if name in __all__ else ():
        if name in (names := vars(importlib.import_module(f"{__name__}.{module}"))):
            return names[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
