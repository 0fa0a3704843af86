"""A soccer client's link on the native wire, over a socket."""

import functools
import socket

from touchline.protocol import packed_percept
from touchline.protocol.native import Message
from touchline.protocol.text.templates import Template
from touchline.server.shared import tcp
from touchline.server.shared.network import Network
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.sessions.base import Speech
from touchline.server.soccer.serving.sessions.player import PlayerSession
from touchline.server.soccer.serving.wires.native_link import NativeLink


class NativeConnection(NativeLink, tcp.Connection):
    def __init__(self, network: Network, sock: socket.socket, address: str, host: Host) -> None:
        tcp.Connection.__init__(self, network, sock, address)
        NativeLink.__init__(self, host)

    def hear(self, speech: Speech) -> None:
        if speech.relayed is not None and isinstance(self.session, PlayerSession):
            self.hold(("hear", speech.time, speech.speaker, speech.text))  # A percept always follows advice at once.
        else:
            super().hear(speech)

    @functools.cached_property
    def _packed_percept(self) -> Template:
        assert isinstance(self.session, PlayerSession)
        return Template(packed_percept.percept(), self._host.percepts, self.session.index)

    def _percept_message(self) -> Message:
        return self._packed_percept.text()
