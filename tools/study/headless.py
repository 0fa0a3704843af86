"""One match that nobody watches: in process, unless an outside program needs sockets."""

from pathlib import Path

from touchline.tools.matches.compiling import compile_first
from touchline.tools.matches.fixture import Fixture, Result


def play(fixture: Fixture, seed: int, logs: Path | None = None, *, commands: bool = True) -> Result:
    """Play a match. Its logs go to the folder `logs`, unless the user's own options ask for a game log elsewhere."""
    if logs and not fixture.settings.server["game_logging"]:
        fixture = fixture.logging_to(logs, commands=commands)
    if not fixture.has_outside_team:
        from touchline.tools.inprocess.driver import play_one

        return play_one(fixture, seed)
    import trio

    from touchline.tools.matches import launcher

    compile_first(players=any(side.has_bundled_players for side in fixture.sides))
    return trio.run(launcher.play, fixture, seed, lambda host: None)


def needs_fixed_ports(fixture: Fixture) -> bool:
    """Return whether such matches must be played one at a time, because a program cannot be told another port."""
    from touchline.tools.matches import launcher

    return fixture.has_outside_team and not launcher.can_move(fixture)
