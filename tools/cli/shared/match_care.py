"""The options that say what a command with many matches does with their logs and their failures."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from cyclopts import Parameter

from touchline.tools.cli.shared.console import Failure

if TYPE_CHECKING:
    from touchline.tools.study.match_jobs import MatchPolicy

MAX_RETRIES = 10


@Parameter(name="*", group="Logs and failures")
@dataclass(frozen=True, kw_only=True)
class MatchCare:
    keep_logs: Literal["outside", "all", "losses", "none"] = "outside"
    """Which matches leave gzipped logs in --out. The default is those with an outside team, which no seed repeats."""
    retries: int = 2
    """How many times a failed match is played again before it is left out."""

    def __post_init__(self) -> None:
        if not 0 <= self.retries <= MAX_RETRIES:
            raise Failure(f"--retries must be from 0 to {MAX_RETRIES}")

    def policy(self, out: Path | None) -> "MatchPolicy":
        from touchline.tools.study.match_jobs import MatchPolicy

        if out is None and self.keep_logs in ("all", "losses"):
            raise Failure("--keep-logs needs --out DIR, to keep them in")
        return MatchPolicy("none" if out is None else self.keep_logs, self.retries)


USUAL_CARE = MatchCare()


@contextlib.contextmanager
def folder_or_scratch(out: Path | None) -> Iterator[Path]:
    """Yield the folder that --out names, or else one that lasts as long as the block."""
    with contextlib.nullcontext(out) if out else tempfile.TemporaryDirectory(prefix="touchline-") as folder:
        yield Path(folder)
