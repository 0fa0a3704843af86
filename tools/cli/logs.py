"""`touchline log info`, `stats`, `export` and `convert`."""

import json as json_module
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import App, Parameter

from touchline.protocol.logs.file_names import stem
from touchline.tools.cli.shared.console import Failure, failing_on, warn
from touchline.tools.cli.shared.log_input import open_log, open_traces, warn_if_incomplete
from touchline.tools.cli.shared.plot_output import check_picture, save_picture
from touchline.tools.logs.output import OutputError, check_free, writing

if TYPE_CHECKING:
    from touchline.tools.logs.many_logs import Survey

_VERSIONS = {"text": 6, "text6": 6, "text5": 5, "text4": 4, "json": -1}

app = App(name="log", help="Describe, analyse, export and convert logs.")


@app.command
def info(log: Path, /, *more: Path, json: bool = False) -> None:
    """Say what a log is: its format, teams, score and length, and whether it is whole.

    Parameters
    ----------
    log
        A game log (.rcg), a command log (.rcl), a trace or a football log, gzipped or not.
    more
        Further logs.
    json
        Print a line of JSON for each log.
    """
    from touchline.protocol.logs.reader import LogError, read_log
    from touchline.tools.logs.info import as_lines, describe

    failed = False
    for path in log, *more:
        try:
            facts = describe(read_log(path))
        except LogError as error:
            warn(str(error))
            failed = True
        else:
            print(json_module.dumps(facts) if json else "\n".join(as_lines(facts)))
    if failed:
        raise SystemExit(1)


@app.command
def stats(
    log: Path,
    /,
    *more: Path,
    players: bool = False,
    team: list[str] | None = None,
    include_faulty: bool = False,
    plot: Path | None = None,
    force: bool = False,
    json: bool = False,
) -> None:
    """Count possession, passes, shots, interceptions, restarts, distance run and stamina, or football's plays.

    Parameters
    ----------
    log
        A game log, or a folder of them. Teams are added up by name, and each match counts once.
    more
        Further logs and folders.
    players
        Add a table of each team's players.
    team
        Show only this team. Repeat it for more.
    include_faulty
        Also count the play of matches that are unfinished, or in which a team lost players or went silent.
    plot
        Draw heat maps, average formations and pass networks in this .png, .svg or .pdf file.
    force
        Replace the plot's file if it exists.
    json
        Print everything as JSON.
    """
    check_picture(plot, force, [log, *more])

    from touchline.protocol.logs.reader import LogError
    from touchline.tools.logs.many_logs import survey

    with failing_on(LogError):
        found = survey([log, *more], include_faulty)
    _warn_about(found)
    if not found.logs:
        raise SystemExit(1)
    if unknown := [name for name in team or () if name not in found.teams]:
        raise Failure(f"no team is named {unknown[0]!r}; these logs have {', '.join(map(repr, found.teams)) or 'none'}")
    found.teams = {name: found.teams[name] for name in team or found.teams}
    if json:
        print(json_module.dumps(found.report()))
    else:
        from touchline.tools.logs.printing import print_report

        print_report(found.report(), players)
    if plot:
        _plot(found, plot, force)


@app.command
def export(
    log: Path,
    /,
    *,
    out: Annotated[Path, Parameter(alias="-o")] = Path(),
    format: Literal["parquet", "csv"] = "parquet",
    force: bool = False,
    json: bool = False,
) -> None:
    """Write a log's tracking data and events as tables, or a command log's commands and lines.

    A trace gives its turns, beliefs, options, orders, notes and shapes. So does a game log that has one beside it.

    Parameters
    ----------
    log
        Any log.
    out
        The folder for the tables, which are named after the log.
    format
        The tables' format.
    force
        Replace tables that exist.
    json
        Print each table's file and number of rows as JSON.
    """
    if out.suffix.lower() in (".csv", ".parquet") and not out.is_dir():
        raise Failure(
            f"--out names the folder for several tables, not a file; choose their type with --format {out.suffix[1:]}"
        )
    from touchline.protocol.logs.reader import SoccerLog
    from touchline.tools.logs.tables import tables_of, write_table

    tables = tables_of(opened := open_log(log))
    for trace in open_traces(opened) if isinstance(opened, SoccerLog) else ():
        tables |= tables_of(trace)
    paths, written = {name: out / f"{stem(log)}.{name}.{format}" for name in tables}, {}
    with failing_on(OutputError):
        check_free(paths.values(), force, [log])
        for name, pieces in tables.items():
            with writing(paths[name], force) as draft:
                written[name] = {"file": str(paths[name]), "rows": write_table(pieces, draft, format == "csv")}
    lines = (f"{table['file']}: {table['rows']:,} rows" for table in written.values())
    print(json_module.dumps(written) if json else "\n".join(lines))


@app.command
def convert(
    log: Path,
    out: Annotated[Path, Parameter(alias="-o")],
    *,
    to: Literal["text", "text4", "text5", "text6", "json"] | None = None,
    force: bool = False,
) -> None:
    """Write a soccer game log in another format.

    Parameters
    ----------
    log
        A game log in any format.
    out
        The new file. It is gzipped if its name ends in .gz.
    to
        The default is JSON for a text log or a name with .json in it, and otherwise text 6.
    force
        Replace the new file if it exists.
    """
    from zlib_ng import gzip_ng

    from touchline.protocol.logs.reader import SoccerLog
    from touchline.protocol.logs.writer import write_log

    with failing_on(OutputError):
        check_free([out], force, [log])
        game = open_log(log)
        if not isinstance(game, SoccerLog):
            raise Failure(f"only a soccer game log (.rcg) can be converted, and the format of {log} is {game.format}")
        to = to or ("json" if ".json" in out.suffixes or game.format.startswith("text") else "text")
        with writing(out, force) as draft, draft.open("wb") as file:
            stream = gzip_ng.GzipFile("", "wb", 3, file) if out.suffix == ".gz" else file
            with stream:
                stream.writelines(write_log(game, _VERSIONS[to]))
    print(f"{out}: {len(game.frames):,} frames as {'JSON' if to == 'json' else f'text {_VERSIONS[to]}'}")


def _warn_about(found: "Survey") -> None:
    for facts in found.logs:
        warn_if_incomplete(facts["file"], facts["problems"])
    for remark in *found.unreadable, *found.copies:
        warn(str(remark))
    if left_out := sum(not facts["counted"] for facts in found.logs):
        warn(f"left out {left_out} of {len(found.logs)} matches as faulty; --include-faulty counts their play")
    for (left, right), count in Counter(found.named_by_side).items():
        if count > 1:
            warn(f"{right} was the name of whichever {left} played on the right; if they changed sides, each is a mix")


def _plot(found: "Survey", path: Path, force: bool) -> None:
    from touchline.tools.logs import plots

    matches = {name: totals.counts["matches"] for name, totals in found.teams.items() if totals.counts["matches"]}
    names = sorted(matches, key=lambda name: -matches[name])
    if len(names) > len(plots.COLOURS):
        warn(f"the plot has the {len(plots.COLOURS)} teams with the most matches; choose others with --team")
    if names:
        figure = plots.soccer_figure({name: found.teams[name] for name in names[: len(plots.COLOURS)]})
    elif found.plays:
        figure = plots.football_figure(found.plays)
    else:
        raise Failure("there is nothing to plot: these logs have no match and no play that counts")
    save_picture(figure, path, force)
