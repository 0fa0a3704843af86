"""The classes that users extend. None of them needs its `__init__` called."""

from abc import ABC, abstractmethod

from touchline.clients.sdk.briefing import Briefing
from touchline.clients.sdk.commands import Choice, Command, player_rows
from touchline.clients.sdk.errors import Complaint
from touchline.clients.sdk.senses import CoachMessage, Percept, typed_percept
from touchline.clients.sdk.sights import FullState, Sight
from touchline.clients.sdk.staff_commands import CoachCommand, TrainerCommand
from touchline.protocol import native
from touchline.protocol.commands import Commands
from touchline.protocol.percepts import Percept as PerceptRecord
from touchline.protocol.records import Records, by_key


class Agent:
    briefing: Briefing

    def brief(self, briefing: Briefing) -> None:
        """Whoever runs an agent calls this once, before anything else."""
        self.briefing = briefing
        self.start(briefing)

    def start(self, briefing: Briefing) -> None:
        """Prepare for a match. The briefing is also kept as `self.briefing`."""

    def reflect(self) -> None:
        """Called after each turn, once its commands have left: the place for slow work that can wait a cycle."""


class RecordPlayer(Agent, ABC):
    """A player that works on the engine's records, as compiled code does."""

    def hear(self, time: int, speaker: str, text: str) -> None:
        """CLang from "online_coach_left" or "online_coach_right", or the words of "coach", who is the trainer."""

    def _read_advice(self) -> None:
        """Called just before `reflect`, for a base class that reads the advice which `hear` has kept."""

    def see_fullstate(self, fullstate: FullState) -> None:
        """The true state, before each `respond`, if the server sends it."""

    def note_error(self, complaint: Complaint) -> None:
        """The server complained. A `ServerWarning` has been issued too."""

    @abstractmethod
    def respond(self, percepts: Records[PerceptRecord], commands: Records[Commands]) -> None:
        """Read `percepts[0]`, a PERCEPT, and fill `commands[0]`, an empty COMMANDS."""


class Player(RecordPlayer):
    """A player that gets typed percepts and gives typed commands."""

    __messages: tuple[CoachMessage, ...] = ()
    __errors: tuple[Complaint, ...] = ()
    __fullstate: FullState | None = None

    @abstractmethod
    def act(self, percept: Percept) -> Choice[Command]:
        """This cycle's commands: one, several or None."""

    def hear(self, time: int, speaker: str, text: str) -> None:
        self.__messages += (CoachMessage(time, speaker, text),)

    def see_fullstate(self, fullstate: FullState) -> None:
        self.__fullstate = fullstate

    def note_error(self, complaint: Complaint) -> None:
        self.__errors += (complaint,)

    def respond(self, percepts: Records[PerceptRecord], commands: Records[Commands]) -> None:
        rows = self.respond_to_fields(native.percept_message(by_key(percepts)[0])[1])
        native.read_commands(rows, commands)

    def respond_to_fields(self, fields: dict[str, object]) -> list[native.Message]:
        """`respond` for a percept that came as a message, with no detour through records."""
        percept = typed_percept(fields, self.__messages, self.__fullstate, self.__errors)
        self.__messages, self.__fullstate, self.__errors = (), None, ()
        return player_rows(self.act(percept), self.briefing)


class Staff(Agent):
    @property
    def idle(self) -> bool:
        """Once this is True, `act` is never called again."""
        return False

    @property
    def dozing(self) -> bool:
        """True promises that `act` has nothing to do until the referee speaks. In process, it may then miss sights."""
        return False


class Coach(Staff, ABC):
    """Watches the whole pitch for one team, advises its players in CLang and substitutes them."""

    @abstractmethod
    def act(self, sight: Sight) -> Choice[CoachCommand]:
        """This cycle's commands: one, several or None."""


class Trainer(Staff, ABC):
    """Moves the ball and the players and sets the mode. The server must have `coach` or `coach_w_referee` on."""

    @abstractmethod
    def act(self, sight: Sight) -> Choice[TrainerCommand]:
        """This cycle's commands: one, several or None."""
