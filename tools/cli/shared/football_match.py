"""What `touchline match` does with `--game football`."""

import dataclasses
import json as json_module
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.tools.cli.shared.console import Failure, check_logs, failing_on, print_result, run_until_stopped
from touchline.tools.cli.shared.football_options import create_quarterback, train_quarterback
from touchline.tools.cli.shared.live_view import watching
from touchline.tools.runtime.diagnostics import set_up_log

if TYPE_CHECKING:
    from touchline.server.football.serving.host import FootballHost, Series
    from touchline.server.shared.config import Settings
    from touchline.tools.football.quarterbacks import QuarterbackSetup

DEFAULT_PLAYS = 20

_DEFAULT_TRAINING_PLAYS = 5000


def read_setup(sides: list[str], load: Path | None, train: int | None) -> "QuarterbackSetup":
    from touchline.tools.football.quarterbacks import QuarterbackSetup

    if len(sides) > 1:
        raise Failure(f"football takes one quarterback, not {len(sides)}, unless --full plays a whole game")
    name = next(iter(sides), None)
    needs_training = not (load or ":" in (name or ""))
    return QuarterbackSetup(name, load, _DEFAULT_TRAINING_PLAYS * needs_training if train is None else train)


def play(
    series: "Series",
    settings: "Settings",
    seed: int,
    setup: "QuarterbackSetup",
    book: str | None,
    in_process: bool,
    as_json: bool,
    watch: bool = False,
) -> None:
    """Play a series and print its result. `book` is the name or the file of the series' playbook."""
    from touchline.server.shared.config import ConfigError
    from touchline.server.shared.sockets import PortError
    from touchline.tools.football import launcher

    set_up_log("warning")
    with failing_on(ConfigError, PortError):
        agent = create_quarterback(setup, seed)
        series = dataclasses.replace(series, quarterback=setup.name or getattr(agent, "variant", ""))
        with watching(watch, linger=True) as join:
            if in_process:
                train_quarterback(setup, agent, series, seed)
                host = launcher.play_in_process(series, settings, seed, agent)
            else:
                played = run_until_stopped(lambda: launcher.play(series, settings, seed, setup, book, join))
                if not played:
                    raise KeyboardInterrupt
                host = played
            _report(host, series.quarterback, as_json)


def _report(host: "FootballHost", name: str, as_json: bool) -> None:
    logs = [str(path) for path in host.log_paths]
    if as_json:
        terms = {key: host.header[key] for key in ("seed", "engine", "playbook", "noise")}
        print_result(json_module.dumps({"quarterback": name, **terms, **host.tally.figures(), "logs": logs}))
    else:
        print_result("\n  ".join([f"{name}, {host.tally}  (seed {host.seed})", *logs]))
    check_logs(host)
