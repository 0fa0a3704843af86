"""A football client's link on the native wire. It admits the client as the quarterback or as a viewer."""

from typing import Any

from touchline.protocol import native
from touchline.protocol.names import TEAM_NAME
from touchline.protocol.native import Message
from touchline.server.football.serving.host import FootballHost
from touchline.server.football.serving.sessions import QuarterbackSession, ViewerSession
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.session import BAD_FORM, Refusal

MAX_VIEWERS = 64


class FootballLink(MessageLink):
    def __init__(self, host: FootballHost) -> None:
        self._host = host

    def _pass_on(self, message: Message) -> None:
        assert self.session
        self.session.receive(message)

    def _admit(self, request: dict[str, Any]) -> None:
        host, role = self._host, request.get("role")
        welcome = {"protocol": native.VERSION, "game": "football", "role": role, "synch_mode": host.synchronous}
        if role == QuarterbackSession.role:
            if host.quarterback:
                raise Refusal("already_have_quarterback")
            if request.get("name") and not TEAM_NAME.fullmatch(request["name"]):
                raise Refusal(BAD_FORM, "a name is 1 to 15 letters, digits, '-' or '_'")
            self.session = host.quarterback = QuarterbackSession(host, self, request.get("name", ""))
            # Not the log's header, whose seed would foretell every defence.
            told = {"offences": host.header["offences"], "defence_count": len(host.header["defences"])}
            self.deliver(("welcome", welcome | told | {"noise": host.header["noise"]}), ("think",))
        elif role == ViewerSession.role:
            if len(host.viewers) >= MAX_VIEWERS:
                raise Refusal("no_more_monitor")
            self.session = viewer = ViewerSession(host, self)
            host.viewers = [*host.viewers, viewer]
            self.deliver(("welcome", welcome | host.header))
        else:
            raise Refusal(BAD_FORM, "this server plays football: the role is quarterback or viewer")
