"""The diagnostic log, which goes to standard error."""

import sys
from typing import Any


def set_up_log(level: str = "info", as_json: bool = False) -> None:
    import structlog

    renderer: Any = structlog.processors.JSONRenderer()
    if not as_json:
        renderer = structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), sort_keys=False, pad_level=False)
    stamper = structlog.processors.TimeStamper("iso" if as_json else "%H:%M:%S", utc=as_json)
    structlog.configure(
        processors=[structlog.processors.add_log_level, stamper, renderer],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )


def ensure_log() -> None:
    """Set up the log if no command has, since structlog would otherwise print everything on standard output."""
    import structlog

    if not structlog.is_configured():
        set_up_log("warning")
