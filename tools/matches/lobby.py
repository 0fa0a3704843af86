"""The wait before kick-off in a match with outside programs, whose clock runs while they join."""

from touchline.protocol.pitch import TEAM_SIZE
from touchline.server.soccer.serving.host import Host
from touchline.tools.matches.fixture import Fixture

_LAST_CALL = 5  # An outside coach has until this many cycles before kick-off to pick player types.


class Lobby:
    def __init__(self, fixture: Fixture, host: Host) -> None:
        self.is_full = False
        self._host = host
        self._choosers = {side: each.type_chooser() for side, each in enumerate(fixture.sides) if each.coach_command}

    def note_cycle(self) -> None:
        match = self._host.match
        if self._host.started:
            return
        if not self.is_full:  # The server counts only players, and would kick off without a slow coach or trainer.
            match.kick_off_wait = max(match.params.kick_off_wait, 2)
        elif match.kick_off_wait <= _LAST_CALL:
            while self._choosers:
                side, chooser = self._choosers.popitem()
                if chooser:
                    self._give_types(side, chooser(match.params))

    def _give_types(self, side: int, wanted: list[int]) -> None:
        """Give a bundled team its style's types in the shirts that an outside coach has left alone."""
        players = {index: self._host.match.players[index] for index in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE)}
        taken = {int(player.type) for player in players.values() if player.type_chosen}
        for index, player in players.items():
            if not player.type_chosen and wanted[index % TEAM_SIZE] not in taken:
                self._host.substitute(index, wanted[index % TEAM_SIZE])
