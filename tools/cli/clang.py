"""`touchline clang check`."""

import json as json_module
import sys
from pathlib import Path

from touchline.tools.cli.shared.console import Failure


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
