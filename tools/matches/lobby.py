"""The wait before kick-off in a match over sockets. With outside programs, the clock runs while they join."""

from touchline.protocol.pitch import TEAM_SIZE
from touchline.server.soccer.serving.host import Host
from touchline.tools.matches.fixture import Fixture

_LAST_CALL = 5  # An outside coach has until this many cycles before kick-off to pick player types.


class Lobby:
    def __init__(self, fixture: Fixture, host: Host) -> None:
        self.is_full = False
        self._host = host
        self._has_trainer = fixture.trainer is not None
        self._choosers = {side: each.type_chooser() for side, each in enumerate(fixture.sides) if each.coach_command}

    def note_cycle(self) -> None:
        match = self._host.match
        if self._host.started:
            return
        self._host.awaits_clients = not self._has_everyone()
        if not self.is_full:  # The server counts only players, and would kick off without a slow coach or trainer.
            match.kick_off_wait = max(match.params.kick_off_wait, 2)
        elif match.kick_off_wait <= _LAST_CALL:
            while self._choosers:
                side, chooser = self._choosers.popitem()
                if chooser:
                    self._give_types(side, chooser(match.params))

    def _has_everyone(self) -> bool:
        """Return whether every place is taken and every client keeps up, so that slow cycles would help nobody.

        An outside team may start its coach after its players, and nothing tells us whether it will.
        """
        host = self._host
        return (
            self.is_full
            and all(coach and coach.has_watched for coach in host.coaches)
            and (self._has_trainer or not host.trainer_allowed)
            and all(host.players)
            and not host.barrier.left_behind
        )

    def _give_types(self, side: int, wanted: list[int]) -> None:
        """Give a bundled team its style's types in the shirts that an outside coach has left alone."""
        players = {index: self._host.match.players[index] for index in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE)}
        taken = {int(player.type) for player in players.values() if player.type_chosen}
        for index, player in players.items():
            if not player.type_chosen and wanted[index % TEAM_SIZE] not in taken:
                self._host.substitute(index, wanted[index % TEAM_SIZE])
