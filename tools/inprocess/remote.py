"""Plays a match on a machine that does not share the caller's files, and brings its logs back with its result."""

import dataclasses
import tempfile
from pathlib import Path

from touchline.protocol.logs.file_names import stem
from touchline.protocol.logs.trace_format import SUFFIX
from touchline.server.shared.config import Settings
from touchline.server.shared.log_files import LogFile
from touchline.tools.matches.fixture import Fixture, LogsIncomplete, MatchError, Result

_FOLDERS = ("game_log_dir", "text_log_dir", "keepaway_log_dir")

Log = tuple[str, str, bytes]  # A log is the option that names its folder, its path in that folder, and its content.


def play_remotely(fixture: Fixture, seed: int) -> tuple[Result, list[Log]]:
    from touchline.tools.inprocess.driver import play_one

    with tempfile.TemporaryDirectory(prefix="touchline-") as scratch:
        server = fixture.settings.server | {option: str(Path(scratch, option)) for option in _FOLDERS}
        settings = Settings(fixture.settings.modules | {"server": server})
        result = play_one(dataclasses.replace(fixture, settings=settings), seed)
        paths = [Path(path).relative_to(scratch).parts for path in result.logs]
        return result, [(option, "/".join(rest), Path(scratch, option, *rest).read_bytes()) for option, *rest in paths]


def keep_logs(fixture: Fixture, result: Result, logs: list[Log]) -> Result:
    """Write a remote match's logs where a match on this machine would have written them."""
    paths: list[str] = []
    for option, name, content in logs:
        wanted = Path(fixture.settings.server[option], name).expanduser()
        if wanted.suffix == SUFFIX:  # The game log comes first, and may have been given a number.
            wanted = wanted.with_name(stem(Path(paths[0])) + SUFFIX)
        suffix = "".join(wanted.suffixes[-2 if wanted.suffix == ".gz" else -1 :])
        try:
            file = LogFile(
                wanted.parent,
                wanted.name.removesuffix(suffix),
                suffix,
                0,
                takes_name=fixture.settings.server[option.replace("dir", "fixed")],
            )
        except OSError as error:
            raise MatchError(f"cannot write logs in {wanted.parent} (server::{option}): {error.strerror}") from None
        file.lines.append(content)
        file.close(None)
        paths.append(str(file.path))
        if file.failure:
            raise LogsIncomplete(dataclasses.replace(result, logs=tuple(paths)))
    return dataclasses.replace(result, logs=tuple(paths))
