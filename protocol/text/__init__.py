"""This is rcssserver's text wire. Servers write it through templates and parse commands, and clients use `reading`."""
