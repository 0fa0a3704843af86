"""A log file that overwrites nothing, and that is readable up to its last flush if the server is killed."""

import contextlib
import gzip
import io
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import structlog

log = structlog.get_logger()


def file_name_part(text: str) -> str:
    """A team's name may hold slashes and colons."""
    return re.sub(r"[^\w+.,=@-]", "_", text)


class LogFile:
    """After a write fails, such as on a full disk, it keeps what it has and takes no more."""

    def __init__(self, folder: Path, stem: str, suffix: str, compression: int) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._suffix = suffix + (".gz" if compression else "")
        self.path = _claim(folder, stem, self._suffix)
        self.failure: OSError | None = None
        self.lines: list[bytes] = []  # callers append to this
        self._file = self.path.open("wb")
        self._stream: io.BufferedIOBase = (
            gzip.GzipFile("", "wb", compression, self._file) if compression else self._file
        )

    def flush(self) -> None:
        if self.lines and not self.failure:
            with self._noting_failure():
                self._stream.write(b"".join(self.lines))
                self._stream.flush()
        self.lines.clear()

    def close(self, final_stem: str | None) -> None:
        self.flush()
        with self._noting_failure(), self._file:
            self._stream.close()
        if final_stem is not None and not self.failure:
            with self._noting_failure():
                wanted = self.path.parent / final_stem  # log_date_format may name a folder
                wanted.parent.mkdir(parents=True, exist_ok=True)
                self.path = self.path.replace(_claim(wanted.parent, wanted.name, self._suffix))

    @contextlib.contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self.failure:
                log.error("cannot write the log", path=str(self.path), cause=error.strerror)
            self.failure = error


def _claim(folder: Path, stem: str, suffix: str) -> Path:
    """Create an empty file with this name, or with the first free number before its suffix."""
    for number in itertools.count(1):
        path = folder / (f"{stem}.{number}{suffix}" if number > 1 else stem + suffix)
        with contextlib.suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    return path
