"""The names of a match's logs, which differ only in their suffixes."""

import re
from pathlib import Path

_LOG_SUFFIXES = re.compile(r"(\.(rcg|rcl|tfl|json|trace))*(\.gz)?$", re.IGNORECASE)


def stem(log: Path) -> str:
    """Return a log's name without its suffixes."""
    return _LOG_SUFFIXES.sub("", log.name, count=1) or "log"
