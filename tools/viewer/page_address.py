"""Tells the user where the page is."""

import os
import sys
import threading


def announce(address: str, *, may_open: bool = True) -> None:
    """Print the page's address. Open a browser too, but only for someone at this machine's own screen."""
    print(f"Viewer: {address}", file=sys.stderr, flush=True)
    has_screen = sys.platform in ("darwin", "win32") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if may_open and is_attended() and has_screen and "SSH_CONNECTION" not in os.environ:
        import webbrowser

        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def is_attended() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
