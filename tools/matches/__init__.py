"""Setting up a soccer match, and launching it over sockets."""
