"""The coach of every bundled team: it picks the players' types and passes on fixed advice."""

from collections.abc import Callable, Iterable, Sequence

from touchline import grammar
from touchline.clients.coach.message_queue import Pacer
from touchline.clients.sdk import Briefing, Coach, CoachCommand, CommandError, Sight, Substitute
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.pitch import TEAM_SIZE

ANNOUNCEMENT_WAIT = 10  # After this many cycles of play, the coach gives up on players who have not announced CLang.


class BasicCoach(Coach):
    """A coach that chooses player types and sends fixed advice.

    `choose_types` takes the Parameters record, and returns the types of shirts 1 to 11.
    """

    def __init__(
        self, choose_types: Callable[[Parameters], Sequence[int]] | None = None, advice: Iterable[grammar.Message] = ()
    ) -> None:
        self._choose_types, self._advice = choose_types, tuple(advice)
        self._types: dict[int, int] = {}  # This holds each shirt's type until it has been sent.
        self._pacer: Pacer | None = None

    def start(self, briefing: Briefing) -> None:
        if self._choose_types:
            types = [int(chosen) for chosen in self._choose_types(briefing.params)]
            if len(types) != TEAM_SIZE:
                raise CommandError(f"choose_types must return {TEAM_SIZE} types, not {len(types)}")
            self._types = dict(enumerate(types, 1))
        self._pacer = Pacer(briefing)
        self._pacer.add(self._advice)

    @property
    def idle(self) -> bool:
        return self._pacer is not None and self._pacer.empty and not self._types

    def act(self, sight: Sight) -> list[CoachCommand]:
        assert self._pacer is not None, "a coach is briefed before it acts"
        shirts = {player.shirt for player in sight.team(self.briefing.side)}
        return [*self._substitutions(sight, shirts), *self._pacer.release(sight, hold=not _listening(sight, shirts))]

    def _substitutions(self, sight: Sight, shirts: set[int]) -> list[Substitute]:
        if not is_first_wait(sight):  # From now on, substitutions are rationed.
            self._types.clear()
        chosen = {shirt: self._types.pop(shirt) for shirt in sorted(shirts) if shirt in self._types}
        return [Substitute(shirt, kind) for shirt, kind in chosen.items() if sight.team_types.get(shirt) != kind]


def is_first_wait(sight: Sight) -> bool:
    return sight.time == 0 and sight.mode == "before_kick_off"


def _listening(sight: Sight, shirts: set[int]) -> bool:
    """Return whether advice may go yet. Only players who have announced CLang hear it, and it is never repeated."""
    announced = shirts & sight.clang_versions.keys()
    if is_first_wait(sight):
        return len(announced) == TEAM_SIZE
    return bool(announced) and (announced == shirts or sight.time >= ANNOUNCEMENT_WAIT)
