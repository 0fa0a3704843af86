"""What a link on the native wire does in every game: it checks a message's form, and lets a client join and leave."""

from abc import abstractmethod
from typing import Any

from touchline.protocol import native
from touchline.protocol.native import Message
from touchline.server.shared.session import BAD_FORM, BaseLink, BaseSession, Refusal

_JOIN_FIELDS = {"protocol": int, "role": str, "team": str, "goalie": bool, "shirt": int, "reconnect": bool, "name": str}


class MessageLink(BaseLink):
    session: BaseSession | None = None

    @abstractmethod
    def deliver(self, *messages: Message) -> None: ...

    @abstractmethod
    def _admit(self, request: dict[str, Any]) -> None:
        """Give the client a session, or raise Refusal."""

    @abstractmethod
    def _pass_on(self, message: Message) -> None:
        """Handle a well-formed message from a client that has joined."""

    @property
    def is_behind(self) -> bool:
        """Whether the client has yet to read what it was sent before."""
        return False

    def receive(self, message: Any) -> None:
        if not (isinstance(message, native.ARRAY) and message and isinstance(message[0], str)):
            self.refuse(Refusal(BAD_FORM, "a message is an array that starts with its name"))
            self.hang_up()
        elif self.session is None:
            self._join(message)
        else:
            self._pass_on(message)

    def send(self, message: Message) -> None:
        self.deliver(message)

    def hang_up(self) -> None:
        if self.session:
            self.session.leave()
        else:
            self.close()

    def _join(self, message: Message) -> None:
        try:
            self._admit(_read_join(message))
        except Refusal as refusal:
            self.refuse(refusal)
            self.close()


def _read_join(message: Message) -> dict[str, Any]:
    if len(message) != 2 or message[0] != "join" or not isinstance(message[1], dict):
        raise Refusal(BAD_FORM, 'the first message is ["join", {...}]')
    request = {name: value for name, value in message[1].items() if value is not None}
    if request.get("protocol") != native.VERSION:
        raise Refusal("illegal_client_version", f"this server speaks protocol {native.VERSION}")
    for name, value in request.items():
        if name not in _JOIN_FIELDS:
            raise Refusal(BAD_FORM, f"join has no field {name!r:.40}; it has {', '.join(_JOIN_FIELDS)}")
        if not isinstance(value, _JOIN_FIELDS[name]):
            raise Refusal(BAD_FORM, f"join's {name} must be of type {_JOIN_FIELDS[name].__name__}")
    return request
