"""Soccer's links on the two wires: rcssserver's text over UDP, and the native wire's msgpack."""
