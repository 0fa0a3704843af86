"""Links with no socket: one for a Python agent, and one for a bundled player that the compiled loop runs."""

from typing import Any

from touchline import grammar
from touchline.clients.advice.rule_base import RuleBase
from touchline.clients.sdk import Agent, role_for
from touchline.clients.sdk.agents import Staff
from touchline.server.shared.seat import Seat
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.sessions.base import Link, Speech
from touchline.server.soccer.serving.wires.native_link import NativeLink


class AgentSeat(NativeLink, Seat):
    """Passes the native wire's messages between a session and an agent."""

    def __init__(self, host: Host, agent: Agent, seed: int, request: dict[str, Any]) -> None:
        NativeLink.__init__(self, host)
        self._agent = agent
        role = role_for(agent, seed=seed, goalie=request.get("goalie", False))
        Seat.__init__(self, role.receive, {"role": role.name, **request})

    def hear_talk(self) -> None:
        """A coach that has gone idle would drop what players say, so it is spared the work."""
        if getattr(self.session, "watching", True):
            super().hear_talk()

    @property
    def needs_every_cycle(self) -> bool:
        # A command log shows a dozing agent's `done` in every cycle, as it would over a socket.
        is_dozing = isinstance(self._agent, Staff) and not self._host.recorder.keeps_commands and self._agent.dozing
        return bool(self.session and self.session.present and getattr(self.session, "watching", True) and not is_dozing)


class BundledCoachSeat(AgentSeat):
    def hear_talk(self) -> None:
        """The bundled coaches take no notice of what players say."""


class Listener:
    """The advice that all of a team's bundled players have heard, kept once."""

    def __init__(self) -> None:
        self.rules = RuleBase()
        self.program = self.rules.program()
        self.unread: list[Speech] = []

    def read(self) -> None:
        for speech in self.unread:
            self.rules.hear(grammar.parse(speech.text, max_freeform=grammar.MAX_LENGTH), speech.time)
        self.unread.clear()
        self.program = self.rules.program()


class BundledSeat(Link):
    """The link of a bundled player. The compiled loop reads its percept directly, so only advice comes this way."""

    def __init__(self, listener: Listener) -> None:
        self._unread = listener.unread

    def hear(self, speech: Speech) -> None:
        if speech.relayed is not None and not (self._unread and self._unread[-1] is speech):
            self._unread.append(speech)

    def _ignore(self, *_: Any, **__: Any) -> None:
        pass

    welcome = send = present = close = _ignore
