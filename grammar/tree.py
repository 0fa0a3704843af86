"""These classes are the nodes of CLang's syntax tree.

Nodes are immutable and hashable, and they are equal when they say the same thing in the same order. Coordinates are the
team's own, so it attacks towards +x.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar, get_args

Team: TypeAlias = Literal["our", "opp"]
Operator: TypeAlias = Literal["+", "-", "*", "/"]
Comparator: TypeAlias = Literal["<", "<=", "==", "!=", ">=", ">"]
Quantity: TypeAlias = Literal["time", "our_goals", "opp_goals", "goal_diff"]
RegionVerb: TypeAlias = Literal["pos", "home", "oline", "markl", "pass", "dribble", "clear"]
ShirtVerb: TypeAlias = Literal["mark", "markl", "pass", "bto", "tackle"]
PlainVerb: TypeAlias = Literal["shoot", "hold", "intercept"]
Mode: TypeAlias = Literal[
    "bko", "time_over", "play_on", "ko_our", "ko_opp", "ki_our", "ki_opp", "fk_our", "fk_opp",
    "ck_our", "ck_opp", "gk_our", "gk_opp", "gc_our", "gc_opp", "ag_our", "ag_opp",
]  # fmt: skip

MODES: tuple[Mode, ...] = get_args(Mode)
MOVES = "pdcs"  # These are the means of `bto`: pass, dribble, clear and shoot.

Body = TypeVar("Body", covariant=True)


@dataclass(frozen=True)
class Name(Generic[Body]):
    """Refers to a definition by its name. Each subclass is a name space of its own."""

    noun: ClassVar[str]  # Error messages call this sort of name by this word.
    text: str
    offset: int = field(default=0, compare=False, repr=False)  # Errors point to this place in the source.

    def __str__(self) -> str:
        return f'{self.noun} "{self.text}"'


class RegionName(Name["Region"]):
    """Refers to the region that `definer` gave this name."""

    noun = "region"


class ConditionName(Name["Condition"]):
    """Refers to the condition that `definec` gave this name."""

    noun = "condition"


class ActionName(Name["Action"]):
    """Refers to the action that `definea` gave this name."""

    noun = "action"


class DirectiveName(Name["Directive"]):
    """Refers to the directive that `defined` gave this name."""

    noun = "directive"


class RuleName(Name["Rule"]):
    """Refers to the rule that `definerule` gave this name."""

    noun = "rule"


@dataclass(frozen=True)
class Variable:
    """A variable stands for a set of shirts. `X` and `"X"` are two spellings of one variable."""

    name: str
    quoted: bool = False


Shirt: TypeAlias = int | Variable
Shirts: TypeAlias = tuple[Shirt, ...]  # The shirt 0 means everyone.


@dataclass(frozen=True)
class Fixed:
    """`(pt X Y)` is a fixed point on the pitch."""

    x: float
    y: float


@dataclass(frozen=True)
class Offset:
    """`(pt X Y POINT)` is the point that lies this far from another."""

    x: float
    y: float
    origin: Point


@dataclass(frozen=True)
class Ball:
    """`(pt ball)` is the point where the ball is."""


@dataclass(frozen=True)
class Player:
    """`(pt TEAM SHIRT)` is the point where a player is."""

    team: Team
    shirt: Shirt


@dataclass(frozen=True)
class Arithmetic:
    """`(POINT + POINT)` combines two points, coordinate by coordinate, with one of the four operators."""

    left: Point
    operator: Operator
    right: Point


Point: TypeAlias = Fixed | Offset | Ball | Player | Arithmetic


@dataclass(frozen=True)
class Nowhere:
    """`(null)` is the empty region."""


@dataclass(frozen=True)
class Rectangle:
    """`(rec POINT POINT)` is the rectangle that has these opposite corners."""

    corners: tuple[Point, Point]


@dataclass(frozen=True)
class Triangle:
    """`(tri POINT POINT POINT)` is the triangle that has these corners."""

    corners: tuple[Point, Point, Point]


@dataclass(frozen=True)
class Quadrangle:
    """`(quad POINT POINT POINT POINT)` is the quadrangle that has these corners."""

    corners: tuple[Point, Point, Point, Point]


@dataclass(frozen=True)
class Arc:
    """`(arc POINT INNER OUTER START SPAN)` is part of a ring. Its angles are in degrees, from +x towards +y."""

    centre: Point
    inner_radius: float
    outer_radius: float
    start_angle: float
    span: float


@dataclass(frozen=True)
class Union:
    """`(reg REGION...)` is the union of its regions."""

    regions: tuple[Region, ...]


Region: TypeAlias = Point | Nowhere | Rectangle | Triangle | Quadrangle | Arc | Union | RegionName


@dataclass(frozen=True)
class Constant:
    """`(true)` always holds, and `(false)` never does."""

    value: bool


@dataclass(frozen=True)
class PlayersIn:
    """`(ppos TEAM {SHIRTS} LEAST MOST REGION)` holds if from `least` to `most` of the players are in the region."""

    team: Team
    shirts: Shirts
    least: int
    most: int
    region: Region


@dataclass(frozen=True)
class BallIn:
    """`(bpos REGION)` holds if the ball is in the region."""

    region: Region


@dataclass(frozen=True)
class BallOwner:
    """`(bowner TEAM {SHIRTS})` holds if one of these players had the ball last."""

    team: Team
    shirts: Shirts


@dataclass(frozen=True)
class PlayMode:
    """`(playm MODE)` holds if the match is in this mode."""

    mode: Mode


@dataclass(frozen=True)
class Comparison:
    """`(time < N)` compares the time or a count of goals with a number.

    The quantity is always on the left, so `(3 < time)` is read as `(time > 3)`.
    """

    quantity: Quantity
    comparator: Comparator
    value: int


@dataclass(frozen=True)
class ShirtIn:
    """`(unum VARIABLE {SHIRTS})` holds if the variable shares a shirt with the set."""

    variable: Variable
    shirts: Shirts


@dataclass(frozen=True)
class And:
    """`(and CONDITION...)` holds if all of its conditions do."""

    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Or:
    """`(or CONDITION...)` holds if any of its conditions does."""

    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Not:
    """`(not CONDITION)` holds if its condition does not."""

    condition: Condition


Condition: TypeAlias = (
    Constant | PlayersIn | BallIn | BallOwner | PlayMode | Comparison | ShirtIn | And | Or | Not | ConditionName
)


@dataclass(frozen=True)
class RegionAction:
    """This action takes a region, as `(pos REGION)` does."""

    verb: RegionVerb
    region: Region


@dataclass(frozen=True)
class ShirtAction:
    """This action takes a set of players, as `(mark {SHIRTS})` does."""

    verb: ShirtVerb
    shirts: Shirts


@dataclass(frozen=True)
class PlainAction:
    """This action, such as `(shoot)`, takes no argument."""

    verb: PlainVerb


@dataclass(frozen=True)
class BallTo:
    """`(bto REGION {p d c s})` asks a player to move the ball to the region by any of the listed means."""

    region: Region
    moves: str  # These are letters of `MOVES`, in the same order.


@dataclass(frozen=True)
class PlayerType:
    """`(htype N)` tells the listeners that the directive's players have this player type."""

    type_id: int


Action: TypeAlias = RegionAction | ShirtAction | PlainAction | BallTo | PlayerType | ActionName


@dataclass(frozen=True)
class Command:
    """`(do TEAM {SHIRTS} ACTION...)` tells players to take these actions, and `(dont ...)` tells them not to."""

    positive: bool  # This is True for `do` and False for `dont`.
    team: Team
    shirts: Shirts
    actions: tuple[Action, ...]


Directive: TypeAlias = Command | DirectiveName


@dataclass(frozen=True)
class SimpleRule:
    """`(CONDITION DIRECTIVE...)` gives its directives while its condition holds."""

    condition: Condition
    directives: tuple[Directive, ...]


@dataclass(frozen=True)
class NestedRule:
    """`(CONDITION RULE...)` adds its condition to each of its inner rules."""

    condition: Condition
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class ListedRules:
    """`NAME` or `(NAME...)` stands for the rules that have these names."""

    names: tuple[RuleName, ...]


@dataclass(frozen=True)
class AllRules:
    """`all` stands for every named rule."""


RuleNames: TypeAlias = ListedRules | AllRules
Rule: TypeAlias = SimpleRule | NestedRule | RuleNames


@dataclass(frozen=True)
class DefineCondition:
    """`(definec "NAME" CONDITION)` names a condition."""

    name: ConditionName
    body: Condition


@dataclass(frozen=True)
class DefineDirective:
    """`(defined "NAME" DIRECTIVE)` names a directive."""

    name: DirectiveName
    body: Directive


@dataclass(frozen=True)
class DefineRegion:
    """`(definer "NAME" REGION)` names a region."""

    name: RegionName
    body: Region


@dataclass(frozen=True)
class DefineAction:
    """`(definea "NAME" ACTION)` names an action."""

    name: ActionName
    body: Action


@dataclass(frozen=True)
class DefineRule:
    """`(definerule NAME direc RULE)` names a rule, which is off until it is switched on."""

    name: RuleName
    body: Rule
    model: bool = False  # A `model` rule describes behaviour, where a `direc` rule asks for it.


Definition: TypeAlias = DefineCondition | DefineDirective | DefineRegion | DefineAction | DefineRule


@dataclass(frozen=True)
class Switch:
    """`(on RULES)` or `(off RULES)` switches rules in a `rule` message."""

    on: bool
    rules: RuleNames


@dataclass(frozen=True)
class TimedRule:
    """`(LIFETIME CONDITION DIRECTIVE...)` is version 7's rule. It is on at once, and lasts for `lifetime` cycles."""

    lifetime: int
    condition: Condition
    directives: tuple[Directive, ...]


@dataclass(frozen=True)
class ClearRules:
    """`(clear)` drops the timed rules that earlier messages of the same kind gave."""


TimedItem: TypeAlias = TimedRule | ClearRules


@dataclass(frozen=True)
class Define:
    """The message `(define DEFINITION...)` stores definitions."""

    definitions: tuple[Definition, ...]


@dataclass(frozen=True)
class Activate:
    """The message `(rule SWITCH...)` switches rules on or off."""

    switches: tuple[Switch, ...]


@dataclass(frozen=True)
class Delete:
    """The message `(delete RULES)` makes the players forget rules."""

    rules: RuleNames


@dataclass(frozen=True)
class Freeform:
    """The message `(freeform "TEXT")` carries text that has no meaning in CLang."""

    text: str


@dataclass(frozen=True)
class Advice:
    """The message `(advice ITEM...)` gives timed rules to follow."""

    items: tuple[TimedItem, ...]


@dataclass(frozen=True)
class Info:
    """The message `(info ITEM...)` gives timed rules that describe behaviour and order nothing."""

    items: tuple[TimedItem, ...]


@dataclass(frozen=True)
class Meta:
    """The message `(meta (ver N)...)` names versions of CLang, and has no effect on rules."""

    versions: tuple[float, ...]


Message: TypeAlias = Define | Activate | Delete | Freeform | Advice | Info | Meta

Node: TypeAlias = (
    Message | Definition | Switch | TimedItem | Rule | RuleName | Directive | Action | Condition | Region | Variable
)
NODE_TYPES: frozenset[type] = frozenset(get_args(Node))


def walk(root: Node) -> Iterator[Node]:
    """Yield a node and every node under it, in the order of the text."""
    pending: list[Any] = [root]
    while pending:
        part = pending.pop()
        if type(part) is tuple:
            pending += reversed(part)
        elif type(part) in NODE_TYPES:
            yield part
            pending += reversed(vars(part).values())
