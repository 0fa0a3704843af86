"""Tells the user why a first run is slow."""

import functools
import sys


@functools.cache
def announce() -> None:
    print("Compiling for this machine. It takes up to a minute, the first time only.", file=sys.stderr, flush=True)
