"""`touchline tune`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from touchline.tools.cli.shared.arguments import is_server_option
from touchline.tools.cli.shared.console import Failure, choose_seed, failing_on
from touchline.tools.cli.shared.workers import ALL_CORES, Cores
from touchline.tools.logs.output import OutputError, check_free, included_files, writing
from touchline.tools.runtime.diagnostics import set_up_log

Words = Annotated[tuple[str, ...], Parameter(consume_multiple=True)]


def tune(
    style: str,
    /,
    *options: str,
    out: Annotated[Path, Parameter(alias="-o")],
    matches: int = 1000,
    sections: Words = (),
    against: Words = (),
    defence: float = 1.0,
    rate: float = 0.02,
    seed: int = 0,
    force: bool = False,
    cores: Cores = ALL_CORES,
) -> None:
    """Improve a team file by playing random variations of it.

    Parameters
    ----------
    style
        A bundled style or a team file.
    options
        Any server::name=value options.
    out
        The team file to write. It is saved after every round of matches.
    matches
        How many matches to play.
    sections
        The parts of the team file to tune: any of shape, pressing, passing, judgement and players. The default is all.
    against
        Further opponents. These styles take turns with the style's own variations.
    defence
        The cost of conceding a goal, where scoring one is worth 1.
    rate
        The size of the first step. Steps shrink to a third of this by the end.
    seed
        The seed of the first match. Each further match has the next seed.
    force
        Replace the file if it exists.
    """
    if matches < 1 or not (0 < rate <= 1 and 0 <= defence <= 100):
        raise Failure("--matches is at least 1, --rate over 0 and up to 1, and --defence from 0 to 100")
    # A flag that takes several words also takes the server options that follow it.
    options += tuple(filter(is_server_option, (*sections, *against)))
    sections, against = (tuple(word for word in words if word not in options) for words in (sections, against))
    with failing_on(OutputError):
        check_free([out], force, [*against, *included_files(options)])

    from touchline.clients.player.style import load_style, style_text
    from touchline.tools.study import tuning

    set_up_log("warning")
    sections = sections or tuning.SECTIONS
    search = tuning.Search(
        matches, sections, against, defence, rate, choose_seed(seed, matches), cores.workers, options
    )
    with failing_on(ValueError):
        for number, (tuned, score) in enumerate(tuning.tune(load_style(style), search), 1):
            with writing(out, force or number > 1) as draft:
                draft.write_text(style_text(tuned), encoding="utf-8")
            print(f"{min(number * tuning.ROUND, matches)} matches: attacking score {score:.2f}", flush=True)
