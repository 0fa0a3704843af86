"""What servers and clients agree on. Nothing here opens a socket."""
