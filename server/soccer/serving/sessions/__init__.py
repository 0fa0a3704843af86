"""A session for each soccer role, which says what that role may do on either wire. Nothing here opens a socket."""
