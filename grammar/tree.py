"""CLang's syntax tree. Nodes are immutable, hashable, and equal when they say the same thing in the same order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, is_dataclass
from typing import ClassVar, Generic, Literal, TypeAlias, TypeVar, get_args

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
MOVES = "pdcs"  # pass, dribble, clear, score

Body = TypeVar("Body", covariant=True)


@dataclass(frozen=True)
class Name(Generic[Body]):
    """The name of a definition. Each subclass is a name space of its own."""

    noun: ClassVar[str]
    text: str
    offset: int = field(default=0, compare=False, repr=False)  # in the source, for error reports

    def __str__(self) -> str:
        return f'{self.noun} "{self.text}"'


class RegionName(Name["Region"]):
    noun = "region"


class ConditionName(Name["Condition"]):
    noun = "condition"


class ActionName(Name["Action"]):
    noun = "action"


class DirectiveName(Name["Directive"]):
    noun = "directive"


class RuleName(Name["Rule"]):
    noun = "rule"


@dataclass(frozen=True)
class Variable:
    """Stands for shirts. `X` and `"X"` are spellings of one variable."""

    name: str
    quoted: bool = False


Shirt: TypeAlias = int | Variable
Shirts: TypeAlias = tuple[Shirt, ...]  # 0 means everyone


@dataclass(frozen=True)
class Fixed:
    x: float
    y: float


@dataclass(frozen=True)
class Offset:
    x: float
    y: float
    origin: Point


@dataclass(frozen=True)
class Ball:
    pass


@dataclass(frozen=True)
class Player:
    team: Team
    shirt: Shirt


@dataclass(frozen=True)
class Arithmetic:
    left: Point
    operator: Operator
    right: Point


Point: TypeAlias = Fixed | Offset | Ball | Player | Arithmetic


@dataclass(frozen=True)
class Nowhere:
    pass


@dataclass(frozen=True)
class Rectangle:
    corners: tuple[Point, Point]


@dataclass(frozen=True)
class Triangle:
    corners: tuple[Point, Point, Point]


@dataclass(frozen=True)
class Quadrangle:
    corners: tuple[Point, Point, Point, Point]


@dataclass(frozen=True)
class Arc:
    centre: Point
    inner_radius: float
    outer_radius: float
    start_angle: float
    span: float


@dataclass(frozen=True)
class Union:
    regions: tuple[Region, ...]


Region: TypeAlias = Point | Nowhere | Rectangle | Triangle | Quadrangle | Arc | Union | RegionName


@dataclass(frozen=True)
class Constant:
    value: bool


@dataclass(frozen=True)
class PlayersIn:
    team: Team
    shirts: Shirts
    least: int
    most: int
    region: Region


@dataclass(frozen=True)
class BallIn:
    region: Region


@dataclass(frozen=True)
class BallOwner:
    team: Team
    shirts: Shirts


@dataclass(frozen=True)
class PlayMode:
    mode: Mode


@dataclass(frozen=True)
class Comparison:
    """The quantity is always on the left: `(3 < time)` is read as `(time > 3)`."""

    quantity: Quantity
    comparator: Comparator
    value: int


@dataclass(frozen=True)
class ShirtIn:
    variable: Variable
    shirts: Shirts


@dataclass(frozen=True)
class And:
    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Or:
    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class Not:
    condition: Condition


Condition: TypeAlias = (
    Constant | PlayersIn | BallIn | BallOwner | PlayMode | Comparison | ShirtIn | And | Or | Not | ConditionName
)


@dataclass(frozen=True)
class RegionAction:
    verb: RegionVerb
    region: Region


@dataclass(frozen=True)
class ShirtAction:
    verb: ShirtVerb
    shirts: Shirts


@dataclass(frozen=True)
class PlainAction:
    verb: PlainVerb


@dataclass(frozen=True)
class BallTo:
    region: Region
    moves: str  # letters of MOVES, in that order


@dataclass(frozen=True)
class PlayerType:
    type_id: int


Action: TypeAlias = RegionAction | ShirtAction | PlainAction | BallTo | PlayerType | ActionName


@dataclass(frozen=True)
class Command:
    positive: bool  # `do` rather than `dont`
    team: Team
    shirts: Shirts
    actions: tuple[Action, ...]


Directive: TypeAlias = Command | DirectiveName


@dataclass(frozen=True)
class SimpleRule:
    condition: Condition
    directives: tuple[Directive, ...]


@dataclass(frozen=True)
class NestedRule:
    condition: Condition
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class ListedRules:
    names: tuple[RuleName, ...]


@dataclass(frozen=True)
class AllRules:
    pass


RuleNames: TypeAlias = ListedRules | AllRules
Rule: TypeAlias = SimpleRule | NestedRule | RuleNames


@dataclass(frozen=True)
class DefineCondition:
    name: ConditionName
    body: Condition


@dataclass(frozen=True)
class DefineDirective:
    name: DirectiveName
    body: Directive


@dataclass(frozen=True)
class DefineRegion:
    name: RegionName
    body: Region


@dataclass(frozen=True)
class DefineAction:
    name: ActionName
    body: Action


@dataclass(frozen=True)
class DefineRule:
    name: RuleName
    body: Rule
    model: bool = False  # describes behaviour rather than asking for it


Definition: TypeAlias = DefineCondition | DefineDirective | DefineRegion | DefineAction | DefineRule


@dataclass(frozen=True)
class Switch:
    on: bool
    rules: RuleNames


@dataclass(frozen=True)
class TimedRule:
    """Version 7's rule: it has no name, is on at once, and lasts for some cycles."""

    lifetime: int
    condition: Condition
    directives: tuple[Directive, ...]


@dataclass(frozen=True)
class ClearRules:
    pass


TimedItem: TypeAlias = TimedRule | ClearRules


@dataclass(frozen=True)
class Define:
    definitions: tuple[Definition, ...]


@dataclass(frozen=True)
class Activate:
    """A `rule` message."""

    switches: tuple[Switch, ...]


@dataclass(frozen=True)
class Delete:
    rules: RuleNames


@dataclass(frozen=True)
class Freeform:
    text: str


@dataclass(frozen=True)
class Advice:
    items: tuple[TimedItem, ...]


@dataclass(frozen=True)
class Info:
    items: tuple[TimedItem, ...]


@dataclass(frozen=True)
class Meta:
    versions: tuple[float, ...]


Message: TypeAlias = Define | Activate | Delete | Freeform | Advice | Info | Meta

Node: TypeAlias = (
    Message | Definition | Switch | TimedItem | Rule | RuleName | Directive | Action | Condition | Region | Variable
)


def walk(root: Node) -> Iterator[Node]:
    """The node and everything under it, in the order of the text."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        for value in reversed(vars(node).values()):
            parts = reversed(value) if isinstance(value, tuple) else (value,)
            pending.extend(part for part in parts if is_dataclass(type(part)))
