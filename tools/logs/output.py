"""Files that a tool writes. Nothing is overwritten unless asked, and a failure leaves no half-written file."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from touchline.protocol.files import drafting


class OutputError(ValueError):
    """An output file that cannot or may not be written."""

    pass


def included_files(options: Iterable[str]) -> list[Path]:
    """Return the files that `include=FILE` options name."""
    pairs = (option.partition("=") for option in options)
    return [Path(value).expanduser() for name, _, value in pairs if name.lstrip("-").lower() == "include"]


def check_free(paths: Iterable[Path], force: bool, inputs: Sequence[Path | str | None] = ()) -> None:
    """Raise OutputError unless all these paths may be written.

    Not even `force` lets a command replace one of its `inputs`, in which a folder stands for its game logs.
    """
    for path in paths:
        if path.is_dir():
            raise OutputError(f"{path} is a folder; name a file")
        if path.exists() and not path.is_file():
            raise OutputError(f"{path} is not a regular file")
        if path.exists() and any(_is_read(path, Path(source)) for source in inputs if source):
            what = "the log itself" if _is_game_log(path) else "an input of this command"
            raise OutputError(f"{path} is {what}; give another name")
        if path.exists() and not force:
            raise OutputError(f"{path} already exists; give another name, or --force to replace it")


def _is_read(path: Path, source: Path) -> bool:
    try:
        if not source.is_dir():
            return path.samefile(source)
    except OSError:  # The source names no file; it may be a style or a start command.
        return False
    return _is_game_log(path) and any(file.is_file() and path.samefile(file) for file in source.rglob("*"))


def _is_game_log(path: Path) -> bool:
    from touchline.protocol.logs.reader import is_game_log  # Importing the reader would slow `--help` down.

    return is_game_log(path)


@contextlib.contextmanager
def writing(path: Path, force: bool) -> Iterator[Path]:
    """Yield a draft that replaces the file which a user named, once it is whole. Raise OutputError on failure."""
    try:
        check_free([path], force)
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafting(path) as draft:
            yield draft
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from None
