"""Checks and writes the file that `--plot` names."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from touchline.tools.cli.shared.console import Failure, failing_on
from touchline.tools.logs.output import OutputError, check_free, writing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PICTURES = (".png", ".svg", ".pdf")


def check_picture(plot: Path | None, force: bool, inputs: Sequence[Path]) -> None:
    if plot and plot.suffix.lower() not in _PICTURES:
        raise Failure(f"--plot takes a file whose name ends in {', '.join(_PICTURES)}")
    with failing_on(OutputError):
        check_free([plot] if plot else [], force, inputs)


def save_picture(figure: "Figure", path: Path, force: bool) -> None:
    with failing_on(OutputError), writing(path, force) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), dpi=110)
    print(f"Plotted in {path}", file=sys.stderr)
