"""`touchline clang check` and `touchline clang report`."""

import json as json_module
import sys
from pathlib import Path

from cyclopts import App

from touchline.tools.cli.shared.console import Failure, failing_on, warn

app = App(name="clang", help="Work with CLang advice.")


@app.command
def check(file: Path, *more: Path, json: bool = False) -> None:
    """Check files of CLang advice, and warn of rules that no player will follow. The exit status is 1 for a mistake.

    Parameters
    ----------
    file
        CLang messages, (say ...) commands or a coach's logged lines, with # comments.
    more
        Further files. Each is checked by itself.
    json
        Print the mistakes as a JSON list, each with its line, column and cause, and its file if there are several.
        Warnings then go to stderr.
    """
    from touchline import grammar
    from touchline.protocol.files import UnreadableFile, read_text

    mistakes, unreadable = [], []
    for path in file, *more:
        try:
            review = grammar.review(read_text(path, grammar.MAX_FILE_CHARACTERS))
        except UnreadableFile as error:
            if not more:
                raise Failure(str(error)) from None
            unreadable.append(str(error))
            continue
        place = {"file": str(path)} if more else {}
        mistakes += [
            place | {"line": each.line, "column": each.column, "cause": each.cause} for each in review.mistakes
        ]
        if not json:
            verdict = f"{path}: {review.messages} valid message{'s' * (review.messages != 1)}"
            print("\n".join(f"{path}, {mistake}" for mistake in review.mistakes) or verdict)
        for caution in review.cautions:
            warning = f"{path}, line {caution.line}, column {caution.column}: warning: {caution.cause}"
            print(warning, file=sys.stderr if json else sys.stdout)
    if json:
        print(json_module.dumps(mistakes))
    if unreadable:
        raise Failure("; ".join(unreadable))
    if mistakes:
        raise SystemExit(1)


@app.command
def report(log: Path, *more: Path, team: str | None = None, advice: Path | None = None, json: bool = False) -> None:
    """Show the cycles in which each rule of advice applied, and how often the players did as it said.

    Parameters
    ----------
    log
        A game log, or a folder of them. One from rcssserver needs its command log (.rcl) beside it.
    more
        Further logs or folders. Each team's rules are added up by their names.
    team
        Report only on the team with this name.
    advice
        Judge that team by this file, in place of what it heard. This shows what it does without being told.
    json
        Print the report as JSON, with each player's figures and the spans of cycles.
    """
    if advice and team is None:
        raise Failure("--advice needs --team, with the name of the team to judge by it")

    from touchline import grammar
    from touchline.protocol.logs.reader import LogError
    from touchline.tools.logs.adherence.summary import as_text, summarise
    from touchline.tools.matches.lineup import LineupError, read_advice_file

    with failing_on(LogError, LineupError):
        unsent = grammar.pack(read_advice_file(advice)) if advice else None
        summary = summarise([log, *more], team, unsent)
    for warning in summary["warnings"]:
        warn(warning)
    nothing = f"{advice} has no rules." if advice else f"These logs hold no rules for {team or 'either team'}."
    print(json_module.dumps(summary) if json else as_text(summary) or nothing)
