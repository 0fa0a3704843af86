"""`touchline quarterback`, `football-coach` and `playbook`."""

import sys
from pathlib import Path

from touchline.protocol.addresses import LOOPBACK, USUAL_PORT
from touchline.tools.cli.shared.console import (
    Failure,
    choose_seed,
    failing_on,
    offering_to_repeat,
)
from touchline.tools.cli.shared.football_options import (
    USUAL,
    Conditions,
    WholeGame,
    create_quarterback,
    read_coach,
    train_quarterback,
)
from touchline.tools.logs.output import OutputError, check_free
from touchline.tools.runtime.diagnostics import set_up_log


def playbook(name: str = "paper") -> None:
    """Check a football playbook and print it. Print a bundled one to copy and edit it.

    Parameters
    ----------
    name
        paper, wide, full, or a TOML file.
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
    team: str = "",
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
    team
        The name of its team, which a server of whole games needs.
    name
        What to call it in the server's logs and in the viewer. A bundled quarterback's default is its variant.
    seed
        Fixes its training and its own random choices.
    """
    from touchline.clients import sdk
    from touchline.clients.quarterback import saving
    from touchline.clients.quarterback.learner import Learner
    from touchline.tools.football.quarterbacks import QuarterbackSetup, playing_seed

    set_up_log("warning")
    if not train and conditions != USUAL:
        raise Failure("--playbook and --noise are for --train; on a server, the server's own settings apply")
    chosen_seed, setup = choose_seed(seed), QuarterbackSetup(variant, load, train, learn)
    with failing_on(sdk.AgentError), offering_to_repeat(chosen_seed if seed is None else None):
        agent = create_quarterback(setup, chosen_seed)
        if save and not isinstance(agent, Learner):
            raise Failure("--save is for the bundled quarterbacks")
        if save and (save.is_dir() or not save.parent.is_dir()):
            raise Failure(f"cannot write {save}: name a file in a folder that exists")
        series = conditions.series(None)
        if save:
            _check_save(save, load, conditions.playbook, force)
        train_quarterback(setup, agent, series, chosen_seed)
        if save and train and isinstance(agent, Learner):
            saving.save(agent, save)
            print(f"Saved {agent.variant} to {save}, after {agent.plays} plays.", file=sys.stderr)
            if host is None and port is None:
                return
        plays = agent.plays if isinstance(agent, Learner) else 0
        try:
            port = USUAL_PORT if port is None else port
            name = name or setup.joining_name(agent)
            sdk.run(agent, team, host=host or LOOPBACK, port=port, name=name, seed=playing_seed(chosen_seed))
        finally:
            if save and isinstance(agent, Learner) and (agent.plays > plays or load):
                saving.save(agent, save)


def football_coach(
    variant: str | None = None,
    *,
    team: str,
    host: str = LOOPBACK,
    port: int = USUAL_PORT,
    seed: int | None = None,
    practice: int | None = None,
    quarterback: str | None = None,
    load: Path | None = None,
    train: int | None = None,
    conditions: Conditions = USUAL,
) -> None:
    """Call a team's plays on a server of whole football games.

    Parameters
    ----------
    variant
        learning (the default), practised, random, fixed, habits, or a class of your own as module:Class.
    team
        The name of its team.
    host
        The server's address.
    port
        The server's server::port.
    seed
        Fixes its own random choices.
    practice
        A learning coach first watches its team practise this many plays, with no server, under --playbook and --noise.
        The default is 6000.
    quarterback
        The quarterback in that practice: best (the default), pr, opt, base, random or module:Class.
    load
        A saved quarterback for that practice.
    train
        Plays that the quarterback trains for first. The default is 5000 for a bundled one that is not loaded.
    """
    from touchline.clients import sdk
    from touchline.tools.cli.shared.football_match import read_setup
    from touchline.tools.football.coaches import calling_seed

    set_up_log("warning")
    chosen_seed = choose_seed(seed)
    with failing_on(sdk.AgentError):
        game = WholeGame(full=True).game(conditions, None)
        create_quarterback(passer := read_setup([quarterback] if quarterback else [], load, train), chosen_seed)
        coach = read_coach(variant, practice).create(chosen_seed, passer, game.playbook, game.noise)
        sdk.run(coach, team, host=host, port=port, seed=calling_seed(chosen_seed))


def _check_save(save: Path, load: Path | None, book: str | None, force: bool) -> None:
    from touchline.server.football.playbook import playbook_path

    saves_back = bool(load and save.exists() and save.samefile(load))
    with failing_on(OutputError):
        check_free([save], force or saves_back, [playbook_path(book or "paper")])
