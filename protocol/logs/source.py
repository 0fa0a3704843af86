"""A log's bytes, whether or not they are gzipped, and the limits on their size."""

import contextlib
import gzip
import io
import itertools
import zlib
from collections.abc import Iterator
from pathlib import Path

MAX_BYTES = 1 << 30  # A log may be this large once it is unpacked.
MAX_WHOLE_BYTES = 256 << 20  # This is the limit for the kinds of log that are held in memory whole.
MAX_SHRINKAGE = 300  # Under gzip a match shrinks about 5 times, and one in which nobody moves about 100.
MAX_FRAMES = 200_000
MAX_ENTRIES = 4_000_000  # A log may have this many entries that are not frames.
MAX_DAMAGED = 20
CHUNK = 1 << 20  # This much is read at once, so it is also the longest line.

_GZIP = b"\x1f\x8b"
_SMALL = 16 << 20  # This many bytes are quick to read, however much they shrank.
_PIECE = 1 << 16  # This much is unpacked at once, so that damage costs little of what came before it.


class LogError(ValueError):
    """A file that cannot be read as a log. The message is one line."""


class Source:
    """The bytes of an open log. Damage to a gzip stream ends them early, and is noted in `problems`."""

    def __init__(self, path: Path, file: io.BufferedReader) -> None:
        self.path = path
        self.file_size = path.stat().st_size
        self.compressed = file.peek(len(_GZIP)).startswith(_GZIP)
        self.problems: list[str] = []
        self._stream: io.BufferedIOBase = gzip.GzipFile(fileobj=file) if self.compressed else file
        self._file, self._size = file, 0
        self._broken = False
        self._unread = b""

    def peek(self, size: int) -> bytes:
        self._unread = self.read(size)
        return self._unread

    def read(self, size: int = CHUNK) -> bytes:
        """Return this many bytes, or fewer only at the end."""
        buffer = bytearray(size)
        return bytes(buffer[: self.read_into(memoryview(buffer))])

    def read_all(self) -> bytes:
        chunks = list(itertools.islice(iter(self.read, b""), MAX_WHOLE_BYTES // CHUNK))
        if self.read(1):
            raise self.too_large(f"{MAX_WHOLE_BYTES >> 20} MiB for a log of this kind")
        return b"".join(chunks)

    def read_into(self, buffer: memoryview) -> int:
        filled = min(len(self._unread), len(buffer))
        buffer[:filled], self._unread = self._unread[:filled], self._unread[filled:]
        while filled < len(buffer) and (count := self._read_some(buffer[filled:])):
            filled += count
        return filled

    def damaged(self, problem: str) -> None:
        """Note something that had to be skipped."""
        self.problems.append(problem)
        if len(self.problems) > MAX_DAMAGED:
            raise LogError(f"{self.path} is damaged in more than {MAX_DAMAGED} places; the first: {self.problems[0]}")

    def too_large(self, limit: str) -> LogError:
        return LogError(f"{self.path} is too large: the limit is {limit}")

    def _read_some(self, buffer: memoryview) -> int:
        count = 0
        try:
            if not self._broken:
                count = self._stream.readinto1(buffer[:_PIECE] if self.compressed else buffer)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            self._broken = True
            self.problems.append(f"the gzip data is {'cut off' if isinstance(error, EOFError) else 'damaged'}")
        self._size += count
        if self._size > MAX_BYTES:
            raise self.too_large(f"{MAX_BYTES >> 30} GiB once unpacked")
        if self._size > _SMALL and self._file.seekable() and self._size > MAX_SHRINKAGE * self._file.tell():
            raise self.too_large(f"{MAX_SHRINKAGE} times the size of its gzip data")
        return count


@contextlib.contextmanager
def open_source(path: Path) -> Iterator[Source]:
    """Open a log for reading. Any failure to read it raises LogError."""
    try:
        with path.open("rb") as file:
            source = Source(path, file)
            if source.file_size > MAX_BYTES:
                raise source.too_large(f"{MAX_BYTES >> 30} GiB")
            yield source
    except OSError as error:
        raise LogError(f"cannot read {path}: {error.strerror}") from None
