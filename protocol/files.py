"""Reading a user's text file, and writing a file so that a kill never leaves half of it."""

import contextlib
import secrets
from collections.abc import Iterator
from pathlib import Path


class UnreadableFile(ValueError):
    """Its message names the file and the cause."""


@contextlib.contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which then takes the file's name."""
    draft = path.parent / f".touchline-{secrets.token_hex(8)}.part"
    try:
        yield draft
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_whole(path: Path, data: bytes) -> None:
    with drafting(path) as draft:
        draft.write_bytes(data)


def read_text(path: Path, most_characters: int) -> str:
    """Raises UnreadableFile."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(most_characters + 1)
    except OSError as error:
        raise UnreadableFile(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UnreadableFile(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:  # a NUL in the name
        raise UnreadableFile(f"cannot read {str(path)!r}: {error}") from None
    if len(text) > most_characters:
        raise UnreadableFile(f"{path} is larger than {most_characters:,} characters")
    return text
