"""The rules of RoboCup 2D soccer, as compiled functions over one match record. Only `serving` does any I/O."""
