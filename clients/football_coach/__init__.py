"""The bundled football coaches, which call the plays of a whole game."""
