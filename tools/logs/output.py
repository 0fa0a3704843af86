"""Files that a tool writes. Nothing is overwritten unless asked, and a failure leaves no half-written file."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from touchline.protocol.files import drafting

_LOG_SUFFIXES = re.compile(r"(\.(rcg|rcl|tfl|json))*(\.gz)?$", re.IGNORECASE)


class OutputError(ValueError):
    pass


def stem(log: Path) -> str:
    return _LOG_SUFFIXES.sub("", log.name, count=1) or "log"


def check_free(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if path.is_dir():
            raise OutputError(f"{path} is a folder; name a file")
        if path.exists() and not path.is_file():
            raise OutputError(f"{path} is not a regular file")
        if path.exists() and not force:
            raise OutputError(f"{path} already exists; give another name, or --force to replace it")


@contextlib.contextmanager
def writing(path: Path, force: bool) -> Iterator[Path]:
    """`drafting`, for a file that a user named. Raises OutputError."""
    try:
        check_free([path], force)
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafting(path) as draft:
            yield draft
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from None
