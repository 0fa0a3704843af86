"""The `touchline` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import sys

from cyclopts import App, Parameter

from touchline.tools.cli import (
    bench,
    clang,
    clients,
    coaching,
    compare,
    demonstrate,
    examples,
    football,
    logs,
    match,
    replay,
    serve,
    study,
    teams,
    tournament,
    tune,
)
from touchline.tools.cli.shared.console import Failure, ending_quietly_on_a_closed_pipe, failing_on_a_full_disk

app = App(
    name="touchline",
    help="Simulate RoboCup 2D soccer and American football, for agents that play and coach them.",
    default_parameter=Parameter(negative=()),
    suppress_keyboard_interrupt=True,
    result_action="return_none",
)
for command in match.match, serve.serve, clients.team, clients.player, clients.coach, clients.trainer, teams.teams:
    app.command(command)
app.command(clang.app)
app.command(replay.replay)
app.command(replay.watch)
app.command(logs.app)
app.command(coaching.learn)
app.command(coaching.rehearse)
app.command(football.quarterback)
app.command(football.football_coach)
app.command(football.playbook)
app.command(study.app)
app.command(compare.compare)
app.command(tournament.tournament)
app.command(tune.tune)
app.command(demonstrate.demonstrate)
app.command(examples.examples)
app.command(bench.bench)


def _arguments() -> list[str]:
    """Return the arguments with each quoted start command in one piece, so that a "-h" in it is not taken as ours."""
    if not any("::" in argument for argument in sys.argv):  # Reading options takes imports that --help does without.
        return sys.argv[1:]
    from touchline.server.shared.config import rejoin_quoted

    return rejoin_quoted(sys.argv[1:])


def main() -> None:
    # Imports make a great many lasting objects. By default Python would search them for garbage several times, and
    # again at the end, which takes a fifth of a short command's time.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    try:
        with failing_on_a_full_disk(), ending_quietly_on_a_closed_pipe():
            app(_arguments())
    except Failure as failure:
        sys.exit(f"touchline: {failure}")
