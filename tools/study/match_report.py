"""The words and the sections that reports on soccer matches share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from touchline.server.shared.config import Settings
from touchline.tools.matches.lineup import Lineup, is_class_name
from touchline.tools.study import report
from touchline.tools.study.match_jobs import failure_rows
from touchline.tools.study.report import Html
from touchline.tools.study.statistics import TOO_LITTLE


def estimate_text(mean: float | None, bounds: Sequence[float] | None, sign: str = "") -> str:
    if mean is None:
        return TOO_LITTLE
    return f"{mean:{sign}.2f} " + (f"[{bounds[0]:{sign}.2f}, {bounds[1]:{sign}.2f}]" if bounds else f"[{TOO_LITTLE}]")


def length_warnings(half_time: int) -> list[str]:
    full = Settings().server["half_time"]
    text = (
        f"The halves lasted {half_time} s, where a full match's last {full} s. The goals are those of such short"
        " matches, in which kick-offs count for more and stamina for less."
    )
    return [text] * (half_time < full)


def failure_blocks(records: Iterable[Mapping[str, Any]]) -> Iterator[Html]:
    if rows := failure_rows(records):
        yield report.heading("Failed matches")
        yield report.paragraph(
            "A match that failed was played again on the same seed. results.json has the whole causes."
        )
        yield report.definitions((f"{match} ({fate})", cause) for match, cause, fate in dict.fromkeys(rows))


def settings_blocks(
    sides: Mapping[str, Lineup], settings: Mapping[str, Any], *others: tuple[str, object]
) -> Iterator[Html]:
    """Say what each side is, and state the settings that all such runs have, followed by the `others`."""
    yield report.heading("Who played")
    yield report.definitions((label, _described(side)) for label, side in sides.items())
    yield report.heading("Settings")
    rows = [
        *others,
        ("Length of a half", f"{settings['half_time']} s"),
        ("Server options", " ".join(settings["options"]) or "none"),
        ("Seed", settings["seed"]),
        ("Engine number", settings["engine"]),
    ]
    yield report.table(("Setting", "Value"), rows)


def _described(side: Lineup) -> str:
    if side.command:
        text = f"An outside team, started by: {side.command}"
    elif is_class_name(side.source):
        text = f"Eleven players of the Python class {side.source}."
    else:
        kind = "team file" if side.is_team_file else "style"
        text = f"Touchline's own players, with the {kind} {side.source}. {side.style and side.style.description}"
    return f"{text} It played with {' '.join(side.flags())}" if side.flags() else text
