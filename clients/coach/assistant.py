"""Picks a bundled team's player types beside a user's coach, so that bringing a coach costs the team nothing."""

from collections.abc import Callable, Sequence

from touchline.clients.coach.basic import is_first_wait
from touchline.clients.sdk import Briefing, Coach, CoachCommand, Sight, Substitute
from touchline.clients.sdk.commands import listed
from touchline.protocol.records import Record


class AssistedCoach(Coach):
    """Passes on all that `coach` does, and picks a type before kick-off for each shirt that `coach` leaves alone."""

    def __init__(self, coach: Coach, choose_types: Callable[[Record], Sequence[int]]) -> None:
        self.coach, self._choose_types = coach, choose_types
        self._types: dict[int, int] = {}  # Each shirt is meant to have this type, whoever picked it.
        self._unsent: set[int] = set()
        self._coachs_shirts: set[int] = set()

    def start(self, briefing: Briefing) -> None:
        self._types = dict(enumerate(self._choose_types(briefing.params), 1))
        self._unsent = set(self._types)
        self.coach.brief(briefing)

    def reflect(self) -> None:
        self.coach.reflect()

    @property
    def idle(self) -> bool:
        return not self._unsent and self.coach.idle

    @property
    def dozing(self) -> bool:
        return not self._unsent and self.coach.dozing

    def act(self, sight: Sight) -> list[CoachCommand]:
        own = [] if self.coach.idle else listed(self.coach.act(sight), CoachCommand, "coach")
        if not is_first_wait(sight):
            self._unsent.clear()
            return own
        commands = [command for each in own for command in (*self._make_way_for(each), each)]
        due = sorted(self._unsent & {player.shirt for player in sight.team(self.briefing.side)})
        self._unsent.difference_update(due)
        return [*commands, *(Substitute(shirt, self._types[shirt]) for shirt in due)]

    def _make_way_for(self, command: CoachCommand) -> list[Substitute]:
        """A shirt of ours that has the type which the coach asks for gets the type which the coach gives up."""
        if not isinstance(command, Substitute):
            return []
        self._coachs_shirts.add(command.shirt)
        self._unsent.discard(command.shirt)
        spare = [kind for kind in range(len(self.briefing.types)) if kind not in self._types.values()]
        given_up, self._types[command.shirt] = self._types[command.shirt], command.type
        for shirt in self._types.keys() - self._coachs_shirts:
            if self._types[shirt] == command.type:
                is_on_the_pitch = shirt not in self._unsent
                self._types[shirt] = given_up
                self._unsent.add(shirt)
                # The server allows a type once, so a swap has to pass through a spare one.
                return [Substitute(shirt, spare[0])] if is_on_the_pitch and spare else []
        return []
