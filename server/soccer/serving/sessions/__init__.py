"""Soccer's clients and what each may do, whatever wire they use. Nothing here opens a socket."""
