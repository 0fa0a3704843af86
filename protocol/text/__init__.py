"""rcssserver's text wire. Servers write it through templates and parse commands; clients use `reading`."""
