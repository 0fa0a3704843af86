"""The world model as a Python player sees it."""

import math
from collections.abc import Callable, Mapping
from operator import attrgetter
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from touchline.clients.player import intent
from touchline.clients.player.beliefs import Arrival, Ball, Me, Option, Other, PassCall
from touchline.clients.player.mind import ADVISED, FORBIDDEN, GOALIE_HOME_X, HORIZON, LOST, MIND, NEVER, NO_ONE, OURS
from touchline.clients.player.mind_access import MindAccess, locate, reader
from touchline.clients.player.orders import Order, read_orders
from touchline.clients.player.point import Point
from touchline.clients.player.skills import Skill
from touchline.clients.player.style import ROLES
from touchline.clients.player.tasks import CALL_LIFETIME
from touchline.clients.sdk.errors import AgentError
from touchline.clients.sdk.senses import Percept, typed_percept
from touchline.protocol import modes, native
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.pitch import NOBODY, TEAM_SIZE
from touchline.protocol.records import by_key

OPTION_KINDS = ("hold", "dribble", "dribble", "pass", "clear", "shoot")  # To carry the ball on is to dribble.
_OLDEST_BODY = 3  # The direction that another player faces is trusted for this many cycles.

_ME = reader(MIND, "index me.frozen me.x me.y me.vx me.vy me.body me.face me.stamina").unpack
_BALL = reader(MIND, "ball_distance ball.age ball.x ball.y ball.vx ball.vy params.ball_decay").unpack
_RACE = reader(
    MIND, "index intercept.my_cycles intercept.mate_cycles intercept.their_cycles intercept.mate intercept.opponent"
).unpack
_TEAMS = reader(MIND, "side index their_goalie intercept.possession intercept.their_line").unpack
_CALLED = reader(MIND, "tick ball.touched_by called.receiver called.tick called.x called.y").unpack
_SLOTS = reader(MIND, "orders.slots").unpack
_ANSWER = reader(intent.ANSWER, "can_kick tackle_odds yes").unpack
_PLAYERS_AT, _TRACKS = locate(MIND, "players")
_TRACK = reader(_TRACKS.base, "age body_age x y vx vy body_x body_y")
_SPOTS_AT, _SPOTS = locate(MIND, "spots")
_SPOT = reader(_SPOTS.base, "x y")
_ADVISED_SPOTS_AT, _ = locate(MIND, "advised_spots")
_PLACED = reader(MIND, "placed").unpack
_PLACES_AT, _PLACES = locate(MIND, "places")
_ROLE = reader(_PLACES.base, "role")
_OPTIONS_AT, _OPTIONS = locate(MIND, "options")
_OPTION = reader(_OPTIONS.base, "kind receiver favour x y odds worth")
_OPTION_COUNT = reader(MIND, "option_count").unpack
_CLOCK = reader(PERCEPT, "time mode our_score their_score").unpack
_MODE_NAMES = tuple(name if side == NOBODY else name[:-2] for name, side in zip(modes.NAMES, modes.SIDE, strict=True))
# This side kicks next in each mode. An offence names the side at fault, and a goal the side that scored.
_KICKERS = tuple(
    NOBODY if side == NOBODY else 1 - int(side) if is_offence or kind == modes.GOAL else int(side)
    for side, is_offence, kind in zip(modes.SIDE, modes.IS_OFFENCE, modes.KIND, strict=True)
)
_NO_ORDERS: Mapping[str, Order] = MappingProxyType({})
_new: Any = tuple.__new__  # This makes a named tuple in half the time that its own constructor takes.

if TYPE_CHECKING:
    from functools import cached_property as once
else:

    class once:
        """A cached property that is read from the mind, which only holds during the world's own turn."""

        def __init__(self, build: Callable[[Any], Any]) -> None:
            self._build, self._name, self.__doc__ = build, build.__name__, build.__doc__

        def __get__(self, world: Any, _: type | None = None) -> Any:
            if world is None:
                return self
            if world._turn != world._access.turn:
                raise AgentError(f"world.{self._name} was read after its cycle; keep the value, not the world")
            value = world.__dict__[self._name] = self._build(world)
            return value


class World:
    """What a player believes in one cycle. It is read-only, and each part is worked out when it is first asked for.

    Coordinates are the team's own, in metres: on either side, the team attacks towards +x. Angles are in degrees,
    clockwise. Before the first kick-off a player senses nothing, so the places are then only guesses.
    """

    _access: MindAccess
    _turn: int
    _percept: memoryview

    def __init__(self, access: MindAccess, percept: memoryview) -> None:
        self.__dict__.update(_access=access, _turn=access.turn, _percept=percept)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"the world is read-only, so keep {name} on the player instead")

    @once
    def me(self) -> Me:
        """The player itself."""
        memory = self._access.memory
        index, frozen, x, y, vx, vy, body, face, stamina = _ME(memory)
        can_kick, tackle_odds, _ = _ANSWER(self._access.answer_memory)
        role = ROLES[_ROLE.unpack_from(memory, _PLACES_AT + index * _ROLE.size)[0]]
        position, velocity = _new(Point, (x, y)), _new(Point, (vx, vy))
        angles = math.degrees(body), math.degrees(face)
        me: Me = _new(Me, (index + 1, role, position, velocity, *angles, stamina, can_kick > 0, tackle_odds, frozen))
        return me

    @once
    def ball(self) -> Ball:
        """The ball."""
        distance, age, x, y, vx, vy, decay = _BALL(self._access.memory)
        ball: Ball = _new(Ball, (_new(Point, (x, y)), _new(Point, (vx, vy)), distance, age, age < LOST, decay))
        return ball

    @once
    def teammates(self) -> tuple[Other, ...]:
        """The other players of the team whose places are known, by shirt."""
        return self._players(0, self._teams[1], 0)

    @once
    def opponents(self) -> tuple[Other, ...]:
        """The opponents whose places are known, by shirt."""
        return self._players(TEAM_SIZE, NO_ONE, self._teams[2] - TEAM_SIZE)

    def teammate(self, shirt: int) -> Other | None:
        """Return the team-mate with this shirt, or None if its place is not known."""
        return next((player for player in self.teammates if player.shirt == shirt), None)

    def opponent(self, shirt: int) -> Other | None:
        """Return the opponent with this shirt, or None if its place is not known."""
        return next((player for player in self.opponents if player.shirt == shirt), None)

    @property
    def time(self) -> int:
        """The match's clock, in cycles."""
        return self._clock[0]

    @property
    def mode(self) -> str:
        """The play mode without its side, such as "play_on", "kick_in", "goal" or "before_kick_off"."""
        return _MODE_NAMES[self._clock[1]]

    @property
    def restart(self) -> Literal["ours", "theirs"] | None:
        """Whose kick comes next, or None in open play and before a half."""
        kicker = _KICKERS[self._clock[1]]
        return None if kicker == NOBODY else "ours" if kicker == self._teams[0] else "theirs"

    @property
    def our_score(self) -> int:
        """The team's goals."""
        return self._clock[2]

    @property
    def their_score(self) -> int:
        """The opponents' goals."""
        return self._clock[3]

    @property
    def possession(self) -> Literal["ours", "theirs"]:
        """Which team has the ball or will get it. It changes only when that is clear."""
        return self.restart or ("ours" if self._teams[3] == OURS else "theirs")

    @once
    def arrivals(self) -> tuple[Arrival, ...]:
        """When this player, the quickest team-mate and the quickest opponent can reach the ball, soonest first.

        This player wins a tie, and a team-mate wins one with an opponent. A player who is far too slow is left out.
        """
        index, mine, ours, theirs, mate, opponent = _RACE(self._access.memory)
        runners = ("me", index, mine), ("teammate", mate, ours), ("opponent", opponent - TEAM_SIZE, theirs)
        arrivals = [self._arrival(*runner) for runner in runners if runner[2] < NEVER and self.ball.known]
        return tuple(sorted(arrivals, key=attrgetter("cycles")))

    @once
    def first_to_ball(self) -> Arrival | None:
        """The first of the `arrivals`, or None while the ball is lost."""
        index, mine, ours, theirs, mate, opponent = _RACE(self._access.memory)
        if not self.ball.known or min(mine, ours, theirs) >= NEVER:
            return None
        if mine <= ours and mine <= theirs:
            return self._arrival("me", index, mine)
        return self._arrival(
            *(("teammate", mate, ours) if ours <= theirs else ("opponent", opponent - TEAM_SIZE, theirs))
        )

    @once
    def is_quickest(self) -> bool:
        """Whether no team-mate can reach the ball before this player. At a restart, whether the kick is its own."""
        if self.restart:
            self._access.ask(intent.ASK_TAKER)
            return self.restart == "ours" and bool(_ANSWER(self._access.answer_memory)[2])
        _, mine, ours, *_ = _RACE(self._access.memory)
        return bool(mine <= ours and mine < NEVER)

    @once
    def pass_call(self) -> PassCall | None:
        """The pass that a team-mate has lately announced, until the other team touches the ball."""
        tick, touched_by, receiver, called_at, x, y = _CALLED(self._access.memory)
        is_live = touched_by == OURS and tick - called_at < CALL_LIFETIME
        return PassCall(receiver + 1, Point(x, y), tick - called_at) if is_live else None

    @property
    def offside_line(self) -> float:
        """A player of ours who is beyond this x is offside."""
        return self._teams[4]

    @once
    def defence_line(self) -> float:
        """An opponent whose x is less than this is offside. It counts on the goalie to be our last player."""
        outfield = [player.position.x for player in self.teammates if not player.is_goalie]
        return min(0.0, self.ball.position.x, 0.0 if self.me.shirt == 1 else self.me.position.x, *outfield)

    @once
    def place(self) -> Point:
        """Where the style's formation puts this player now, without any advice."""
        if (index := self._teams[1]) == 0:
            return Point(GOALIE_HOME_X, 0.0)
        self._access.ask(intent.ASK_PLACE)
        place: Point = _new(Point, _SPOT.unpack_from(self._access.memory, _SPOTS_AT + index * _SPOT.size))
        return place

    @once
    def advised_place(self) -> Point | None:
        """Where the coach puts this player now, if its `home` or `pos` moves with the ball, and otherwise None."""
        memory, index = self._access.memory, self._teams[1]
        if not _PLACED(memory)[0]:
            return None
        place: Point = _new(Point, _SPOT.unpack_from(memory, _ADVISED_SPOTS_AT + index * _SPOT.size))
        return place

    @once
    def orders(self) -> Mapping[str, Order]:
        """What the coach now asks of this player, by CLang action. Orders about the ball appear only at the ball."""
        has_any = _SLOTS(self._access.memory)[0]
        return MappingProxyType(read_orders(self._access, forbidden=False)) if has_any else _NO_ORDERS

    @once
    def forbidden(self) -> Mapping[str, Order]:
        """What the coach now forbids this player, by CLang action."""
        has_any = _SLOTS(self._access.memory)[0]
        return MappingProxyType(read_orders(self._access, forbidden=True)) if has_any else _NO_ORDERS

    @once
    def options(self) -> tuple[Option, ...]:
        """The bundled player's options with the ball, best first. There are none unless `me.can_kick`."""
        if not self.me.can_kick:
            return ()
        self._access.ask(intent.ASK_OPTIONS)
        memory, turn = self._access.memory, self._turn
        rows = _OPTION.iter_unpack(memory[_OPTIONS_AT : _OPTIONS_AT + _OPTION_COUNT(memory)[0] * _OPTION.size])
        options = [
            _new(
                Option,
                (OPTION_KINDS[kind], mate + 1 or None, _new(Point, (x, y)), odds, worth, favour == ADVISED, (turn, i)),
            )
            for i, (kind, mate, favour, x, y, odds, worth) in enumerate(rows)
            if favour != FORBIDDEN and worth > -math.inf
        ]
        return tuple(sorted(options, key=attrgetter("worth"), reverse=True))

    @once
    def percept(self) -> Percept:
        """The raw percept, which also has what team-mates and the referee have said."""
        return typed_percept(native.percept_message(by_key(self._access.percepts)[0])[1])

    def can(self, skill: Skill) -> bool:
        """Return whether a skill is possible now, as far as the player knows."""
        self._access.intend(skill.code, *skill.arguments, 0, 0)
        self._access.ask(intent.ASK_POSSIBLE, self._clock[1])
        return bool(_ANSWER(self._access.answer_memory)[2])

    @once
    def _clock(self) -> tuple[int, ...]:
        return _CLOCK(self._percept)

    @once
    def _teams(self) -> tuple[int, int, int, int, float]:
        return _TEAMS(self._access.memory)

    def _arrival(self, who: str, index: int, cycles: int) -> Arrival:
        arrival: Arrival = _new(Arrival, (who, index + 1, cycles, self.ball.after(min(cycles, HORIZON))))
        return arrival

    def _players(self, first: int, skipped: int, goalie: int) -> tuple[Other, ...]:
        start = _PLAYERS_AT + first * _TRACK.size
        tracks = _TRACK.iter_unpack(self._access.memory[start : start + TEAM_SIZE * _TRACK.size])
        players = []
        for index, (age, body_age, x, y, vx, vy, body_x, body_y) in enumerate(tracks):
            if age < LOST and index != skipped:
                body = math.degrees(math.atan2(body_y, body_x)) if body_age <= _OLDEST_BODY else None
                players.append(
                    _new(Other, (index + 1, _new(Point, (x, y)), _new(Point, (vx, vy)), body, age, index == goalie))
                )
        return tuple(players)
