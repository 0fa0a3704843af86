"""The SkilledPlayer that the benchmarks time. It has a module of its own, since importing it loads Numba."""

from touchline.clients.player import Decision, GoTo, Intercept, KeepGoal, SkilledPlayer, World


class Footballer(SkilledPlayer):
    """A player that makes every decision itself, and reads the parts of the world that a usual team reads."""

    def decide(self, world: World) -> Decision:
        if world.me.shirt == 1 and not (world.restart and world.is_quickest):
            return KeepGoal()
        if world.options:
            return world.options[0]
        if world.is_quickest:
            return Intercept()
        is_crowded = any(mate.position.distance_to(world.place) < 2 for mate in world.teammates)
        return GoTo(world.place.towards(world.ball.position, 3 * is_crowded))
