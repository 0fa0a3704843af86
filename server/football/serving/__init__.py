"""The football server, on the clock, sessions and wire that it shares with soccer."""
