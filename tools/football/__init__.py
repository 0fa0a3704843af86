"""Trains quarterbacks, launches series of plays with or without sockets, and runs the quarterback study."""
