"""A whole team that makes every decision itself: touchline match team:Team amateur"""

from touchline.clients.player import (
    Clear,
    Decision,
    Dribble,
    GoTo,
    Hold,
    Intercept,
    KeepGoal,
    Mark,
    Option,
    Point,
    SkilledPlayer,
    Tackle,
    World,
)

OUR_GOAL, THEIR_GOAL = Point(-52.5, 0), Point(52.5, 0)
# Each shirt stands at this x with the ball at our goal, on the centre spot and at their goal, and at this y.
FORMATION = {
    2: (-47, -12, 0, -5),
    3: (-47, -12, 0, 5),
    4: (-46, -12, 5, -14),
    5: (-46, -12, 5, 14),
    6: (-42, -3, 26, 0),
    7: (-34, 3, 39, -10),
    8: (-34, 3, 39, 10),
    9: (-18, 16, 45, -13),
    10: (-18, 16, 45, 13),
    11: (-12, 15, 46, 0),
}


class Team(SkilledPlayer):
    def decide(self, world: World) -> Decision:
        me = world.me
        if world.mode.startswith("penalty"):
            return None  # The bundled player knows where everyone must stand in a shoot-out.
        if world.mode in ("before_kick_off", "goal"):
            return GoTo(-50, 0) if me.shirt == 1 else GoTo(self.home(world, Point(-25, 0)))
        if me.shirt == 1 and not (world.restart and world.is_quickest):
            return KeepGoal()
        if me.can_kick:
            return self.with_ball(world)
        if self.should_chase(world):
            return Intercept()
        return self.attack(world) if world.possession == "ours" else self.defend(world)

    def with_ball(self, world: World) -> Decision:
        """Play the option that we value most. The world says how likely each is to succeed."""
        best = max(world.options[:40], key=lambda option: self.value(world, option), default=None)
        if best and (self.value(world, best) > 0 or world.restart):
            self.note("we value it at", round(self.value(world, best), 3))  # This shows with --trace.
            return best
        if world.me.position.x < -20:
            return Clear()
        return Hold() if world.me.stamina < 3000 else Dribble(THEIR_GOAL)

    def value(self, world: World, option: Option) -> float:
        if option.kind == "shoot":
            return 2 * option.odds - 0.2
        if option.kind == "clear":
            return 0.0
        closeness = 1 / (1 + (option.target.distance_to(THEIR_GOAL) / 14) ** 2)
        worth = 0.1 + 0.001 * option.target.x + 0.6 * closeness
        if option.kind == "pass" and option.advised and option.odds > 0.7:
            worth += 0.5
        return option.odds**2 * worth * (0.8 if option.kind == "hold" else 1)

    def should_chase(self, world: World) -> bool:
        if world.restart:
            return world.is_quickest
        if (call := world.pass_call) and call.receiver == world.me.shirt and world.possession == "ours":
            return True
        return world.is_quickest and world.ball.known and self.lateness(world) <= 2

    def lateness(self, world: World) -> int:
        return next((each.cycles for each in world.arrivals if each.who == "me"), 99) - world.arrivals[0].cycles

    def attack(self, world: World) -> Decision:
        x, y = self.place(world)
        return GoTo(min(x, world.offside_line - 1), y, effort=1 if x > 20 and world.me.stamina > 4000 else None)

    def defend(self, world: World) -> Decision:
        me, first = world.me, world.first_to_ball
        if me.tackle_odds > 0.6:
            return Tackle()
        if first and world.is_quickest and not world.restart:  # Get between the ball and our goal.
            return GoTo(first.position.towards(OUR_GOAL, me.position.distance_to(first.position) / 2), effort=1)
        place, order = self.place(world), world.orders.get("mark")
        if "pos" not in world.orders and (order or (me.role != "forward" and place.x < -25)):
            named = [each for each in world.opponents if not order or each.shirt in order.shirts]
            nearest = min(named, key=lambda each: place.distance_to(each.position), default=None)
            if nearest and (order or place.distance_to(nearest.position) < 6):
                return Mark(nearest)
        return GoTo(place, effort=1 if me.role == "defender" and place.x < me.position.x - 2 else None)

    def place(self, world: World) -> Point:
        """Return where to stand, which is inside the coach's `pos` region if there is one."""
        first = world.first_to_ball
        place = self.home(world, first.position if first else world.ball.position)
        return world.orders["pos"].nearest(place) if "pos" in world.orders else place

    def home(self, world: World, ball: Point) -> Point:
        """Return the formation's place for this ball. The coach's `home` moves the place for the centre spot."""
        if world.advised_place:  # This home follows the ball already.
            return world.advised_place
        back, middle, front, y = FORMATION[world.me.shirt]
        share = min(abs(ball.x) / 46, 1)
        x = middle + share * ((front if ball.x > 0 else back) - middle)
        if "home" in world.orders and (advised := world.orders["home"].middle):
            x, y = x + (advised.x - middle) * (1 - share), advised.y
        return Point(x, y * (1 - 0.4 * share) + 0.35 * ball.y)
