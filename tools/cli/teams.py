"""`touchline teams`."""

import json as json_module
from pathlib import Path

from touchline.tools.cli.shared.console import Failure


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
