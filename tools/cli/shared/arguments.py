"""Reading and checking the arguments that several commands take."""

import re
from collections.abc import Sequence

from touchline.tools.cli.shared.console import Failure

MAX_GAMES = 10_000

_OPTION = re.compile(r"-{0,2}(\w+::\w+|include\s*=)", re.IGNORECASE)


def is_server_option(argument: str) -> bool:
    return bool(_OPTION.match(argument))


def sides_and_options(arguments: Sequence[str], command: str) -> tuple[list[str], list[str]]:
    options = [argument for argument in arguments if is_server_option(argument)]
    sides = [argument for argument in arguments if not is_server_option(argument)]
    if unknown := [side for side in sides if side.startswith("-")]:
        raise Failure(f"unknown option {unknown[0]}; see touchline {command} --help")
    return sides, options


def by_shirt(assignments: list[str] | None) -> dict[int, str]:
    players = {}
    for assignment in assignments or ():
        shirt, _, name = assignment.partition("=")
        if not (shirt.isdecimal() and name):
            raise Failure(f"a player is given as SHIRT=module:Class, such as 9=mine:Striker, not {assignment!r}")
        players[int(shirt)] = name
    return players


def refuse_options(game: str, **given: object) -> None:
    """Fail if any of these options was given, since they belong to the other game."""
    for name, value in given.items():
        if value is not None and value is not False:
            raise Failure(f"--{name.replace('_', '-')} does not go with --game {game}")


def check_budget(budget: int) -> None:
    from touchline.tools.coaching.rehearsal import LEAST_BUDGET

    if budget < LEAST_BUDGET:
        raise Failure(f"--budget must be at least {LEAST_BUDGET} matches")
