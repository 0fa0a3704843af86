"""One match that nobody watches: in process, unless an outside program needs sockets."""

from touchline.tools.matches.compiling import compile_first
from touchline.tools.matches.fixture import Fixture, Result


def play(fixture: Fixture, seed: int) -> Result:
    if not fixture.has_outside_team:
        from touchline.tools.inprocess.driver import play_one

        return play_one(fixture, seed)
    import trio

    from touchline.tools.matches import launcher

    compile_first(players=any(side.has_bundled_players for side in fixture.sides))
    return trio.run(launcher.play, fixture, seed, lambda host: None)
