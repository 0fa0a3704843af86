"""Matches with no sockets, on all cores: `play("balanced", "mine:Mine", games=100, seed=1)`."""

from touchline.tools.inprocess.series import play
from touchline.tools.matches.fixture import Result
from touchline.tools.matches.lineup import lineup

__all__ = ["Result", "lineup", "play"]
