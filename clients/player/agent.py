"""The bundled player behind the SDK's interface."""

from abc import abstractmethod
from collections.abc import Callable

import structlog

from touchline import grammar
from touchline.clients.advice.instructions import Program
from touchline.clients.advice.rule_base import RuleBase
from touchline.clients.player.decide import decide
from touchline.clients.player.mind import MIND, Mind, prepare
from touchline.clients.player.style import Style
from touchline.clients.sdk.agents import RecordPlayer
from touchline.clients.sdk.briefing import Briefing
from touchline.clients.sdk.senses import CoachMessage
from touchline.protocol.commands import COMMANDS, Commands
from touchline.protocol.jit import bind, kernel
from touchline.protocol.names import COACH_NAMES
from touchline.protocol.percepts import PERCEPT, Percept
from touchline.protocol.records import Records, new_records

log = structlog.get_logger()


class MindfulPlayer(RecordPlayer):
    """A player with a mind, which follows its coach's advice. In process, a team's players share one rule base."""

    @abstractmethod
    def take_turn(self, percepts: Records[Percept], commands: Records[Commands], program: Program) -> None:
        """Perceive, choose and act, under this advice."""

    def _prepare(self, briefing: Briefing, style: Style) -> None:
        self._minds, self._rules = new_records(MIND, 1), RuleBase()
        self._unread: list[CoachMessage] = []
        prepare(self._minds[0], style, briefing.params, briefing.side, briefing.shirt, briefing.seed)

    def hear(self, time: int, speaker: str, text: str) -> None:
        """Keep a message from the team's coach.

        In real time it is read only after the player has acted, since eleven players who read a long message at once
        would all miss the cycle.
        """
        if speaker == COACH_NAMES[self.briefing.side]:
            self._unread.append(CoachMessage(time, speaker, text))
            if self.briefing.server["synch_mode"]:
                self._read_advice()

    def _read_advice(self) -> None:
        for message in self._unread:
            try:
                self._rules.hear(message.parse(), message.time)
            except grammar.ClangError as error:
                log.warning("advice not understood", shirt=self.briefing.shirt, cause=str(error))
        self._unread.clear()
        self._rules.program()  # The program is built now, so that the next turn need not wait for it.

    def respond(self, percepts: Records[Percept], commands: Records[Commands]) -> None:
        self.take_turn(percepts, commands, self._rules.program())


class BundledPlayer(MindfulPlayer):
    """One player of the bundled team, which plays in this style."""

    def __init__(self, style: Style) -> None:
        self.style = style

    def start(self, briefing: Briefing) -> None:
        self._prepare(briefing, self.style)
        self._decide = warm_up()

    def take_turn(self, percepts: Records[Percept], commands: Records[Commands], program: Program) -> None:
        self._decide(self._minds, percepts, commands, program)


def warm_up() -> Callable[..., None]:
    """Compile or load every kernel that a BundledPlayer calls, and its parser."""
    grammar.warm_up()
    arguments = new_records(MIND, 1), new_records(PERCEPT, 1), new_records(COMMANDS, 1), RuleBase().program()
    return bind(decide_first, *arguments)


@kernel
def decide_first(
    minds: Records[Mind], percepts: Records[Percept], commands: Records[Commands], program: Program
) -> None:
    """Decide for the first record of each array. Python passes arrays to a kernel more quickly than records."""
    decide(minds[0], percepts[0], commands[0], program)
