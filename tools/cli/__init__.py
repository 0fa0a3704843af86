"""The `touchline` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import sys

from cyclopts import App, Parameter

from touchline.tools.cli import serve
from touchline.tools.cli.console import Failure

app = App(
    name="touchline",
    help="Simulate RoboCup 2D soccer for agents that play and coach it.",
    default_parameter=Parameter(negative=()),
    result_action="return_none",
)
app.command(serve.serve)


def main() -> None:
    try:
        app()
    except Failure as failure:
        sys.exit(f"touchline: {failure}")
