"""What the servers of both games are built from: the clock, the network, sessions, the TCP wire, options and logs."""
