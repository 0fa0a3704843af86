"""How a refusal is reported."""

from typing import Self


class ClangError(ValueError):
    """Text that is not valid CLang. Lines and columns count from 1."""

    def __init__(self, line: int, column: int, cause: str) -> None:
        super().__init__(line, column, cause)
        self.line = line
        self.column = column
        self.cause = cause

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.cause}"

    @classmethod
    def at(cls, text: str, offset: int, cause: str) -> Self:
        return cls(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset), cause)


class Refusal(Exception):
    """Raised where only the offset is known; the parser turns it into a `ClangError`."""

    def __init__(self, offset: int | None, cause: str) -> None:
        super().__init__(offset, cause)
        self.offset = offset or 0
        self.cause = cause


def excerpt(text: str) -> str:
    """Some of the user's text, short enough to quote in a cause."""
    return text if len(text) <= 24 else text[:21] + "..."
