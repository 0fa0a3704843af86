"""The two wires: rcssserver's text over UDP, and msgpack over TCP."""
