"""Football with no sockets, and the launcher for football with them."""
