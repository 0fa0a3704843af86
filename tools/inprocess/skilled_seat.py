"""The seat of a SkilledPlayer in process. It works on the driver's own records, since messages are slow."""

from typing import TYPE_CHECKING, Any

from touchline.clients.sdk.sights import typed_fullstate
from touchline.protocol.commands import Commands
from touchline.protocol.native import Message, frame_fields
from touchline.protocol.records import Records, by_key
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.sessions.base import Speech
from touchline.tools.inprocess.seats import AgentSeat, BundledSeat, Listener

if TYPE_CHECKING:
    from touchline.clients.player.skilled import SkilledPlayer


class SkilledSeat(AgentSeat):
    """It joins as any agent does. Then the compiled loop submits its commands, and its team shares its advice."""

    def __init__(
        self,
        listener: Listener,
        index: int,
        commands: Records[Commands],
        host: Host,
        agent: "SkilledPlayer",
        seed: int,
        request: dict[str, Any],
    ) -> None:
        self._player, self._listener, self._ears = agent, listener, BundledSeat(listener)
        self._records = host.percepts[index : index + 1], by_key(commands)[index : index + 1]
        self._has_percept = False
        super().__init__(host, agent, seed, request)

    @property
    def has_messages(self) -> bool:
        return self._has_percept or super().has_messages

    def take_turn(self) -> None:
        if not self._has_percept:
            return super().take_turn()
        self._has_percept = False
        if getattr(self.session, "has_fullstate", False):
            self._player.see_fullstate(typed_fullstate(frame_fields(self._frame)))
        self._player.take_turn(*self._records, self._listener.program)
        self._player.reflect()

    def present(self, think: bool) -> None:
        self._has_percept = True

    def hear(self, speech: Speech) -> None:
        self._ears.hear(speech)

    def send(self, message: Message) -> None:
        """The percept has all that this player needs of the server's notices."""
