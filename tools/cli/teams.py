"""`touchline teams`."""

import json as json_module
from pathlib import Path

from touchline.tools.cli.shared.console import Failure

# These are the goal differences against `balanced`. docs/teams.md says how they were measured.
_GOALS = {
    "balanced": 0, "wings": -1, "possession": -2, "counter": -3, "pressing": -3,
    "naive": -10, "amateur": -23, "beginner": -34,
}  # fmt: skip


def teams(style: str | None = None, *, json: bool = False) -> None:
    """List the bundled styles and how strong each is, or print one's team file to copy and edit.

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
        print(f"{'Style':11} {'Goals':>5}  Play")
        print("\n".join(f"{name:11} {_GOALS[name]:5}  {styles.load_style(name).description}" for name in names))
        print(f"\nGoals is the mean goal difference of a match against {names[0]}.")
