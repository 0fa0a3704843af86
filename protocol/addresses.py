"""Where servers listen and clients look, unless told otherwise."""

LOOPBACK = "127.0.0.1"
USUAL_PORT = 6000  # This is the default of server::port.
