"""The command line, and whatever joins the server to clients."""
