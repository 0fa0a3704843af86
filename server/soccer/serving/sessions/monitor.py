"""A monitor's session: it watches, and its user may act as the referee."""

from collections.abc import Callable
from typing import Any, ClassVar

from touchline.protocol import modes
from touchline.protocol.native import Message
from touchline.protocol.percepts import CARDS, NO_CARD
from touchline.protocol.pitch import LEFT, NOBODY, RIGHT, TEAM_SIZE
from touchline.server.shared.session import BAD_FORM, Refusal
from touchline.server.soccer import halves, interventions, roster
from touchline.server.soccer.serving.sessions.base import Link, Session, SessionHost, number, whole_number
from touchline.server.soccer.serving.sessions.trainer import POWERS, changes_the_scene

_UNITS_A_METRE = 16
_SIDES = {1: LEFT, -1: RIGHT, 0: NOBODY}
_TILES_A_CYCLE = 8
_FOR_ANYONE = ("dispbye", "compression")


class MonitorSession(Session):
    role: ClassVar[str] = "viewer"
    unknown_command: ClassVar[str] = BAD_FORM

    def __init__(self, host: SessionHost, link: Link, version: int) -> None:
        super().__init__(host, link, version, "monitor")
        self.unsent_tiles = dict(host.tiles)

    def receive(self, message: Message) -> None:
        trusted = self.link.is_local and message[0] not in POWERS
        if trusted or self.host.trainer_allowed or message[0] in _FOR_ANYONE:
            super().receive(message)
        else:
            self.refuse(Refusal(BAD_FORM, f"{message[0]!r:.40} from here needs server::coach_w_referee=true"))

    def show(self) -> None:
        self.link.present(False)
        for _ in range(min(len(self.unsent_tiles), _TILES_A_CYCLE)):
            place, rows = self.unsent_tiles.popitem()
            self.link.show_tile(*place, rows)

    @changes_the_scene
    def dispstart(self, *_: Any) -> None:
        halves.kick_off(self.host.match)

    @changes_the_scene
    def dispfoul(self, x: Any = None, y: Any = None, side: Any = None, *_: Any) -> None:
        spot, takers = (_metres(x), _metres(y)), _side(side)
        if modes.IS_SHOOTOUT[self.host.mode]:
            self.report("dispfoul ignored", "a shoot-out is under way")
        elif takers == NOBODY:
            interventions.drop_ball(self.host.match, *spot)
        else:
            interventions.free_kick(self.host.match, takers, *spot)

    @changes_the_scene
    def dispplayer(
        self, side: Any = None, shirt: Any = None, x: Any = None, y: Any = None, body: Any = None, *_: Any
    ) -> None:
        place = _metres(x), _metres(y), number(body)
        if (index := self._player(side, shirt)) is not None:
            interventions.move_player(self.host.match, index, *place, (0.0, 0.0))

    @changes_the_scene
    def dispdiscard(self, side: Any = None, shirt: Any = None, *_: Any) -> None:
        if (index := self._player(side, shirt)) is not None:
            roster.send_off(self.host.match, index)

    @changes_the_scene
    def dispcard(self, side: Any = None, shirt: Any = None, card: Any = None, *_: Any) -> None:
        if card not in CARDS or card == CARDS[NO_CARD]:
            raise Refusal(BAD_FORM, "a card is yellow or red")
        if (index := self._player(side, shirt)) is not None:
            roster.show_card(self.host.match, index, CARDS.index(card))

    def _player(self, side: Any, shirt: Any) -> int | None:
        side, shirt = _side(side), whole_number(shirt)
        index = side * TEAM_SIZE + shirt - 1
        if side != NOBODY and 1 <= shirt <= TEAM_SIZE and self.host.is_connected(index):
            return int(index)
        self.report("command ignored", "no such player is on the pitch")
        return None

    commands: ClassVar[dict[str, Callable[..., None]]] = POWERS | {
        "dispstart": dispstart,
        "dispfoul": dispfoul,
        "dispplayer": dispplayer,
        "dispdiscard": dispdiscard,
        "dispcard": dispcard,
        "dispbye": lambda self, *_: self.leave(),
        "compression": Session.compression,
    }


def _metres(word: Any) -> float:
    return number(word) / _UNITS_A_METRE


def _side(word: Any) -> int:
    if (side := _SIDES.get(whole_number(word))) is None:
        raise Refusal(BAD_FORM, "a side is 1 (left), -1 (right) or 0")
    return side
