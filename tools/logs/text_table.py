"""A table as plain lines of text, which no terminal's width cuts short."""

from collections.abc import Iterator, Sequence


def aligned(rows: Sequence[Sequence[str]], words: int = 1) -> Iterator[str]:
    """Yield a line for each row. The first `words` columns are aligned to the left, and the figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [*map(str.ljust, row[:words], widths), *map(str.rjust, row[words:], widths[words:])]
        yield "  ".join(cells).rstrip()
