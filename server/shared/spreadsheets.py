"""Keeps users' text from running as a formula when a table is opened in a spreadsheet."""


def spreadsheet_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would take for a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
