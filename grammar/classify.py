"""Tells the coach's channel what kind a message is, and which players can understand it."""

from typing import Literal, TypeAlias

from touchline.grammar import tree as t

Kind: TypeAlias = Literal["meta", "freeform", "info", "advice", "define", "delete", "rule"]

_KINDS: dict[type, Kind] = {
    t.Meta: "meta",
    t.Freeform: "freeform",
    t.Info: "info",
    t.Advice: "advice",
    t.Define: "define",
    t.Delete: "delete",
    t.Activate: "rule",
}
_ONLY_IN_7 = {t.Meta, t.Info, t.Advice, t.Quadrangle}
_ONLY_IN_8 = {
    *(t.Activate, t.Delete, t.DefineRule, t.Comparison, t.PlainAction),
    *(t.Variable, t.Arithmetic, t.Rectangle, t.Triangle),
}
_ACTIONS = t.RegionAction, t.ShirtAction
_VERBS_ONLY_IN_8 = {"pass", "dribble", "clear", "tackle"}


def kind(message: t.Message) -> Kind:
    """Return a message's kind. During play, the channel allows only a few messages of each kind in a window of time."""
    return _KINDS[type(message)]


def versions(message: t.Message) -> tuple[int, int]:
    """Return how low and how high a player's range of CLang versions must reach for it to hear a message.

    (7, 7) and (8, 8) need that one version. (7, 8) needs both versions, and (8, 7) needs either.
    """
    nodes = list(t.walk(message))
    used = set(map(type, nodes))
    verbs = {node.verb for node in nodes if isinstance(node, _ACTIONS)}
    return 7 if used & _ONLY_IN_7 else 8, 8 if used & _ONLY_IN_8 or verbs & _VERBS_ONLY_IN_8 else 7


def is_understood(needed: tuple[int, int], announced: tuple[int, int]) -> bool:
    """Return whether a player that announced `(clang (ver MIN MAX))` hears a message with these `versions`."""
    lowest, highest = announced
    return lowest <= highest and lowest <= needed[0] and highest >= needed[1]
