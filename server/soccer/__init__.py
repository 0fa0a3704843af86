"""The rules of RoboCup 2D soccer, as compiled functions over one match record. Nothing here does I/O."""
