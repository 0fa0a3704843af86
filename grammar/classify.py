"""What the coach's channel needs to know about a message: its kind, and who can understand it."""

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
_VERBS_ONLY_IN_8 = {"pass", "dribble", "clear", "tackle"}


def kind(message: t.Message) -> Kind:
    return _KINDS[type(message)]


def versions(message: t.Message) -> tuple[int, int]:
    """How low and how high a player's range of versions must reach.

    (7, 7) and (8, 8) need that version, (7, 8) needs both, and (8, 7) is content with either.
    """
    nodes = list(t.walk(message))
    used = {type(node) for node in nodes}
    verbs = {node.verb for node in nodes if isinstance(node, t.RegionAction | t.ShirtAction)}
    return 7 if used & _ONLY_IN_7 else 8, 8 if used & _ONLY_IN_8 or verbs & _VERBS_ONLY_IN_8 else 7


def is_understood(needed: tuple[int, int], announced: tuple[int, int]) -> bool:
    """Whether a player that announced `(clang (ver MIN MAX))` hears a message with these `versions`."""
    lowest, highest = announced
    return lowest <= highest and lowest <= needed[0] and highest >= needed[1]
