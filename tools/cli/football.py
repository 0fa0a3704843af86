"""`touchline quarterback` and `playbook`, and what `serve` and `match` do with `--game football`."""

import json as json_module
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import Parameter

from touchline.protocol.addresses import LOOPBACK, USUAL_PORT
from touchline.tools.cli.replay import watching
from touchline.tools.cli.shared.console import (
    Failure,
    choose_seed,
    failing_on,
    offering_to_repeat,
    print_result,
    run_until_stopped,
)
from touchline.tools.logs.output import OutputError, check_free
from touchline.tools.runtime.diagnostics import set_up_log

if TYPE_CHECKING:
    from touchline.clients.sdk import Quarterback
    from touchline.server.football.serving.host import FootballHost, Series
    from touchline.server.shared.config import Settings
    from touchline.tools.football.quarterbacks import Recruit

MAX_PLAYS = 1_000_000  # of training, which is kept in memory
MATCH_PLAYS = 20

_MATCH_TRAINING = 5000


@Parameter(name="*", group="Football")
@dataclass(frozen=True, kw_only=True)
class Conditions:
    playbook: str | None = None
    """paper (the default), wide, or a TOML file."""
    noise: float | None = None
    """The standard deviation of each coordinate that the quarterback observes, in yards. The default is 0."""

    def series(self, plays: int | None) -> "Series":
        from touchline.server.football.engine import MAX_NOISE
        from touchline.server.football.playbook import PlaybookError, load_playbook
        from touchline.server.football.serving.host import Series

        if not 0 <= (self.noise or 0) <= MAX_NOISE:
            raise Failure(f"--noise must be from 0 to {MAX_NOISE:g} yards")
        if plays is not None and plays < 1:
            raise Failure("--plays must be at least 1")
        with failing_on(PlaybookError):
            return Series(load_playbook(self.playbook or "paper"), self.noise or 0.0, plays)


USUAL = Conditions()


def refuse_options(game: str, **given: object) -> None:
    """These options belong to the other game."""
    for name, value in given.items():
        if value is not None and value is not False:
            raise Failure(f"--{name.replace('_', '-')} does not go with --game {game}")


def playbook(name: str = "paper") -> None:
    """Check a football playbook and print it. Print a bundled one to copy and edit it.

    Parameters
    ----------
    name
        paper, wide, or a TOML file.
    """
    from touchline.protocol.files import read_text
    from touchline.protocol.toml_file import MAX_FILE_CHARACTERS
    from touchline.server.football.playbook import PlaybookError, load_playbook, playbook_path

    with failing_on(PlaybookError):
        load_playbook(name)
        print(read_text(playbook_path(name), MAX_FILE_CHARACTERS), end="")


def quarterback(
    variant: str | None = None,
    *,
    train: int = 0,
    save: Path | None = None,
    load: Path | None = None,
    force: bool = False,
    learn: bool = False,
    host: str | None = None,
    port: int | None = None,
    name: str | None = None,
    seed: int | None = None,
    conditions: Conditions = USUAL,
) -> None:
    """Run a quarterback on a football server, or train one and save it.

    Parameters
    ----------
    variant
        best (the default), pr, opt, base, random, or a class of your own as module:Class.
    train
        First train for this many plays, with no server, under --playbook and --noise.
    save
        Save it to this file. With --train, and no --host or --port, it then stops.
    load
        Start from a saved quarterback.
    force
        Replace the --save file if it exists. Saving back to the --load file needs no --force.
    learn
        Go on learning on the server. One that is neither trained nor loaded always does.
    host
        The server's address. The default is 127.0.0.1.
    port
        The server's server::port. The default is 6000.
    name
        What to call it in the server's diagnostic log.
    seed
        Fixes its training and its own chance.
    """
    from touchline.clients import sdk
    from touchline.clients.quarterback import saving
    from touchline.clients.quarterback.learner import Learner
    from touchline.tools.football.quarterbacks import Recruit, playing_seed

    set_up_log("warning")
    if not train and conditions != USUAL:
        raise Failure("--playbook and --noise are for --train; on a server, its own hold")
    chosen_seed, recruit = choose_seed(seed), Recruit(variant, load, train, learn)
    with failing_on(sdk.AgentError), offering_to_repeat(chosen_seed if seed is None else None):
        agent = _hire(recruit, chosen_seed)
        if save and not isinstance(agent, Learner):
            raise Failure("--save is for the bundled quarterbacks")
        if save and (save.is_dir() or not save.parent.is_dir()):
            raise Failure(f"cannot write {save}: name a file in a folder that exists")
        series = conditions.series(None)
        if save:
            _check_save(save, load, conditions.playbook, force)
        _train(recruit, agent, series, chosen_seed)
        if save and train and isinstance(agent, Learner):
            saving.save(agent, save)
            print(f"Saved {agent.variant} to {save}, after {agent.plays} plays.", file=sys.stderr)
            if host is None and port is None:
                return
        plays = agent.plays if isinstance(agent, Learner) else 0
        try:
            port = USUAL_PORT if port is None else port
            sdk.run(agent, host=host or LOOPBACK, port=port, name=name, seed=playing_seed(chosen_seed))
        finally:
            if save and isinstance(agent, Learner) and (agent.plays > plays or load):
                saving.save(agent, save)


def _check_save(save: Path, load: Path | None, book: str | None, force: bool) -> None:
    from touchline.server.football.playbook import playbook_path

    saves_back = bool(load and save.exists() and save.samefile(load))
    with failing_on(OutputError):
        check_free([save], force or saves_back, [playbook_path(book or "paper")])


def serve(
    series: "Series", settings: "Settings", seed: int, address: str, port: int, synch_wait: float, watch: bool = False
) -> None:
    import structlog
    import trio

    from touchline.server.football.serving.server import open_server
    from touchline.server.shared.config import ConfigError
    from touchline.server.shared.sockets import PortError

    hosts = []

    async def run() -> None:
        async with open_server(series, settings, seed, address, port) as server:
            hosts.append(server.host)
            async with trio.open_nursery() as nursery:
                nursery.start_soon(join, address, server.port)
                await server.play(synch_wait)
                nursery.cancel_scope.cancel()

    with failing_on(ConfigError, PortError), watching(watch) as join:
        run_until_stopped(run)
    for host in hosts:
        structlog.get_logger().info("finished", result=str(host.tally), logs=_logs(host))
        _check_log(host)


def recruit_for_match(sides: list[str], load: Path | None, train: int | None) -> "Recruit":
    from touchline.tools.football.quarterbacks import Recruit

    if len(sides) > 1:
        raise Failure(f"football takes one quarterback, not {len(sides)}")
    name = next(iter(sides), None)
    needs_training = not (load or ":" in (name or ""))
    return Recruit(name, load, _MATCH_TRAINING * needs_training if train is None else train)


def match(
    series: "Series",
    settings: "Settings",
    seed: int,
    recruit: "Recruit",
    book: str | None,
    in_process: bool,
    as_json: bool,
    watch: bool = False,
) -> None:
    """`book` names the series' playbook."""
    from touchline.server.shared.config import ConfigError
    from touchline.server.shared.sockets import PortError
    from touchline.tools.football import launcher

    set_up_log("warning")
    with failing_on(ConfigError, PortError):
        agent = _hire(recruit, seed)
        with watching(watch, linger=True) as join:
            if in_process:
                _train(recruit, agent, series, seed)
                host = launcher.play_in_process(series, settings, seed, agent)
            else:
                played = run_until_stopped(lambda: launcher.play(series, settings, seed, recruit, book, join))
                if not played:
                    raise KeyboardInterrupt
                host = played
            _report(host, recruit.name or getattr(agent, "variant", ""), as_json)


def _hire(recruit: "Recruit", seed: int) -> "Quarterback":
    if not 0 <= recruit.train <= MAX_PLAYS:
        raise Failure(f"--train must be from 0 to {MAX_PLAYS}")
    return recruit.hire(seed)


def _train(recruit: "Recruit", agent: "Quarterback", series: "Series", seed: int) -> None:
    from touchline.tools.runtime.progress import progress_bar

    with progress_bar("Training", recruit.train) as advance:
        recruit.coach(agent, series.playbook, seed, series.noise, advance)


def _report(host: "FootballHost", name: str, as_json: bool) -> None:
    logs = _logs(host)
    if as_json:
        terms = {key: host.header[key] for key in ("seed", "engine", "playbook", "noise")}
        print_result(json_module.dumps({"quarterback": name, **terms, **host.tally.figures(), "logs": logs}))
    else:
        print_result("\n  ".join([f"{name}, {host.tally}  (seed {host.seed})", *logs]))
    _check_log(host)


def _logs(host: "FootballHost") -> list[str]:
    return [str(host.log_file.path)] if host.log_file else []


def _check_log(host: "FootballHost") -> None:
    if host.log_file and host.log_file.failure:
        raise Failure("the log is incomplete, because it could not be written")
