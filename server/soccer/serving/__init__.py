"""The soccer server: a host for one match, a session for each client, the two wires and the logs."""
