"""A log file that overwrites nothing, and that is readable up to its last flush if the server is killed."""

import contextlib
import io
import re
from collections.abc import Iterator
from pathlib import Path

import structlog
from zlib_ng import gzip_ng

log = structlog.get_logger()


def file_name_part(text: str) -> str:
    """Make text safe to use in a file's name. A team's name may hold slashes and colons."""
    return re.sub(r"[^\w+.,=@-]", "_", text)


class LogFile:
    """A log that is being written. If a write fails, as on a full disk, it keeps what it has and takes no more."""

    def __init__(self, folder: Path, stem: str, suffix: str, compression: int, *, takes_name: bool = False) -> None:
        """If the name is taken, this log gets a number. With `takes_name`, the older file gets the number instead."""
        folder.mkdir(parents=True, exist_ok=True)
        self._suffix = suffix + (".gz" if compression else "")
        self.path, self._file = (_take if takes_name else _create)(folder, stem, self._suffix)
        self.failure: OSError | None = None
        self.lines: list[bytes] = []  # Callers append to this list, and `flush` writes it out.
        self._stream: io.BufferedIOBase = (
            gzip_ng.GzipFile("", "wb", compression, self._file) if compression else self._file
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
        if final_stem is not None:
            self.move(self.path.parent / final_stem)  # server::log_date_format may put a folder in the name.

    def move(self, wanted: Path) -> None:
        """Give a closed log this path, which lacks the suffix. If the name is taken, the log gets a number."""
        if not self.failure:
            with self._noting_failure():
                wanted.parent.mkdir(parents=True, exist_ok=True)
                self.path = self.path.replace(_claim(wanted.parent, wanted.name, self._suffix))

    def discard(self) -> None:
        self.close(None)
        self.path.unlink(missing_ok=True)

    @contextlib.contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self.failure:
                log.error("cannot write the log", path=str(self.path), cause=error.strerror)
            self.failure = error


def _create(folder: Path, stem: str, suffix: str) -> tuple[Path, io.BufferedWriter]:
    """Open a new file with this name, or with the first free number before its suffix."""
    number = 1
    while True:
        path = folder / (f"{stem}.{number}{suffix}" if number > 1 else stem + suffix)
        with contextlib.suppress(FileExistsError):
            return path, path.open("xb")
        number += 1


def _claim(folder: Path, stem: str, suffix: str) -> Path:
    """Reserve a free name, so that a file can be moved there without replacing another server's."""
    path, placeholder = _create(folder, stem, suffix)
    placeholder.close()
    return path


def _take(folder: Path, stem: str, suffix: str) -> tuple[Path, io.BufferedWriter]:
    """Open a new file with this name, after moving the file that has it to the first free number."""
    wanted = folder / (stem + suffix)
    if wanted.is_file():
        with contextlib.suppress(FileNotFoundError):  # Another server has just moved it.
            wanted.replace(_claim(folder, stem, suffix))
    return _create(folder, stem, suffix)
