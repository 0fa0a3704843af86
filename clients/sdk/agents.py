"""Users extend these classes to write soccer agents. A subclass need not call their `__init__`."""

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
    """This is the base of every soccer agent. Extend `Player`, `RecordPlayer`, `Coach` or `Trainer`."""

    briefing: Briefing

    def brief(self, briefing: Briefing) -> None:
        """Keep the briefing and call `start`. Whoever runs an agent calls this once, before anything else."""
        self.briefing = briefing
        self.start(briefing)

    def start(self, briefing: Briefing) -> None:
        """Prepare for a match. The briefing is also kept as `self.briefing`."""

    def reflect(self) -> None:
        """Do slow work that can wait a cycle. This is called after each turn, once its commands have been sent."""


class RecordPlayer(Agent, ABC):
    """Extend this for a player that reads and fills the engine's records, as compiled code does."""

    def hear(self, time: int, speaker: str, text: str) -> None:
        """Take in a message from the coach or the trainer. This is called before `respond`.

        The speaker is "online_coach_left" or "online_coach_right" for advice in CLang, and "coach" for the trainer's
        words.
        """

    def _read_advice(self) -> None:
        """Called just before `reflect`, for a base class that reads the advice which `hear` has kept."""

    def see_fullstate(self, fullstate: FullState) -> None:
        """Take in the true state. This is called before each `respond`, if the server sends fullstate."""

    def note_error(self, complaint: Complaint) -> None:
        """Take in a complaint from the server. The SDK has also issued it as a `ServerWarning`."""

    @abstractmethod
    def respond(self, percepts: Records[PerceptRecord], commands: Records[Commands]) -> None:
        """Read this cycle's percept from `percepts[0]`, and add commands to `commands[0]`, which starts empty."""


class Player(RecordPlayer):
    """Extend this for a player in plain Python. It gets a `Percept` in each cycle, and answers with commands."""

    __messages: tuple[CoachMessage, ...] = ()
    __errors: tuple[Complaint, ...] = ()
    __fullstate: FullState | None = None

    @abstractmethod
    def act(self, percept: Percept) -> Choice[Command]:
        """Return this cycle's commands, as one command, several or None."""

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
        """Act on the fields of a native percept message, and return the commands' rows. This needs no records."""
        percept = typed_percept(fields, self.__messages, self.__fullstate, self.__errors)
        self.__messages, self.__fullstate, self.__errors = (), None, ()
        return player_rows(self.act(percept), self.briefing)


class Staff(Agent):
    """This is the base of coaches and trainers."""

    @property
    def idle(self) -> bool:
        """Make this True when the agent has nothing left to do. `act` is then never called again."""
        return False

    @property
    def dozing(self) -> bool:
        """Make this True while `act` has nothing to do until the referee speaks.

        The in-process driver may then skip the sights until the referee does.
        """
        return False


class Coach(Staff, ABC):
    """Extend this for a coach, which sees the whole pitch, advises its players in CLang and substitutes them."""

    @abstractmethod
    def act(self, sight: Sight) -> Choice[CoachCommand]:
        """Return this cycle's commands, as one command, several or None."""


class Trainer(Staff, ABC):
    """Extend this for a trainer, which moves the ball and the players and sets the play mode.

    The server must have `server::coach` or `server::coach_w_referee` on.
    """

    @abstractmethod
    def act(self, sight: Sight) -> Choice[TrainerCommand]:
        """Return this cycle's commands, as one command, several or None."""
