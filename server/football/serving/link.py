"""A football client's link on the native wire. It admits the client as an agent or as a viewer."""

from typing import Any

from touchline.protocol import native
from touchline.protocol.native import Message
from touchline.server.football.serving.play_host import PlayHost
from touchline.server.football.serving.sessions import ViewerSession
from touchline.server.shared.message_link import MessageLink
from touchline.server.shared.session import Refusal

MAX_VIEWERS = 64


class FootballLink(MessageLink):
    def __init__(self, host: PlayHost) -> None:
        self._host = host

    def _pass_on(self, message: Message) -> None:
        assert self.session
        self.session.receive(message)

    def _admit(self, request: dict[str, Any]) -> None:
        host, role = self._host, request.get("role")
        welcome = {"protocol": native.VERSION, "game": "football", "role": role, "synch_mode": host.synchronous}
        if role == ViewerSession.role:
            if len(host.viewers) >= MAX_VIEWERS:
                raise Refusal("no_more_monitor")
            self.session = viewer = ViewerSession(host, self)
            host.viewers = [*host.viewers, viewer]
            self.deliver(("welcome", welcome | host.header), *host.announcements)
        else:
            self.session, told = host.admit(self, request)
            self.deliver(("welcome", welcome | told), ("think",))
