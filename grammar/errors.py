"""These errors say where and why CLang was refused."""

from typing import Self


class ClangError(ValueError):
    """The text is not valid CLang. `line` and `column` count from 1, and `cause` says what is wrong there."""

    def __init__(self, line: int, column: int, cause: str) -> None:
        super().__init__(line, column, cause)
        self.line = line
        self.column = column
        self.cause = cause

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.cause}"

    @classmethod
    def at(cls, text: str, offset: int, cause: str) -> Self:
        """Return an error for the character at this offset in the text."""
        return cls(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset), cause)


class Refusal(Exception):
    """This is raised where only the offset is known. The parser turns it into a `ClangError`."""

    def __init__(self, offset: int, cause: str) -> None:
        super().__init__(offset, cause)
        self.offset = offset
        self.cause = cause


def excerpt(text: str) -> str:
    """Shorten the user's text enough to quote it in a cause."""
    return text if len(text) <= 24 else text[:21] + "..."
