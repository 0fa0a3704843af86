"""`touchline teams` and `touchline clang check`."""

import json as json_module
from pathlib import Path

from touchline.tools.cli.console import Failure, failing_on


def teams(style: str | None = None, *, json: bool = False) -> None:
    """List the bundled styles, strongest first, or print one's team file to copy and edit.

    Parameters
    ----------
    style
        The style whose file to print.
    json
        Print the names as a JSON list.
    """
    from touchline.clients.player import style as styles

    names = styles.style_names()
    if style is not None and style.lower() not in names:
        raise Failure(f"there is no style {style!r}; there are {', '.join(names)}")
    if style is not None:
        print((Path(styles.__file__).parent / "styles" / f"{style.lower()}.toml").read_text(encoding="utf-8"), end="")
    elif json:
        print(json_module.dumps(names))
    else:
        print("\n".join(f"{name:12} {styles.load_style(name).description}" for name in names))


def check(file: Path, *, json: bool = False) -> None:
    """Check a file of CLang advice. The exit status is 1 if it has a mistake.

    Parameters
    ----------
    file
        CLang messages, with # comments.
    json
        Print the mistakes as a JSON list, each with its line, column and cause.
    """
    from touchline import grammar
    from touchline.protocol.files import UnreadableFile, read_text

    with failing_on(UnreadableFile):
        text = read_text(file, grammar.MAX_FILE_CHARACTERS)
    mistakes = grammar.check(text)
    if json:
        print(json_module.dumps([{"line": each.line, "column": each.column, "cause": each.cause} for each in mistakes]))
    elif mistakes:
        print("\n".join(f"{file}, {mistake}" for mistake in mistakes))
    else:
        count = len(grammar.read_advice(text))
        print(f"{file}: {count} valid message{'s' * (count != 1)}")
    if mistakes:
        raise SystemExit(1)
