"""An online coach's session: advice, substitutions and the team's logo."""

from collections.abc import Callable
from typing import Any, ClassVar

from touchline import grammar
from touchline.protocol import modes
from touchline.protocol.names import COACH_NAMES
from touchline.protocol.pitch import TEAM_SIZE
from touchline.server.shared.session import BAD_FORM, Refusal, warning
from touchline.server.soccer import halves
from touchline.server.soccer.serving.sessions.base import Link, SessionHost, Speech, whole_number
from touchline.server.soccer.serving.sessions.player import PlayerSession
from touchline.server.soccer.serving.sessions.staff import StaffSession

_CLANG_VERSION, _CLANG_NOTICE_VERSION = 7, 8
_LOGO_TILES = (32, 8)
_TILE_SIZE = 8


class CoachSession(StaffSession):
    role: ClassVar[str] = "coach"
    is_slow: ClassVar[bool] = True  # Parsing CLang is slow.

    def __init__(self, host: SessionHost, link: Link, version: int, side: int) -> None:
        super().__init__(host, link, version, f"{host.teams[side]}_Coach")
        self.side = side
        self._team_players = host.match.players[side * TEAM_SIZE : (side + 1) * TEAM_SIZE]

    def note_clang_versions(self, player: PlayerSession) -> None:
        if self.version >= _CLANG_NOTICE_VERSION and player.clang_versions != (0, 0):
            self.link.send(player.clang_notice())

    def say(self, text: Any = None, *_: Any) -> None:
        host, in_play = self.host, self.host.mode == modes.PLAY_ON
        if self.version >= _CLANG_VERSION:
            host.channels[self.side].accept(self._parse(text), host.time, host.play_began if in_play else None)
        elif in_play:
            raise warning("cannot_say_while_playon")
        else:
            host.say_aloud(Speech(host.time, COACH_NAMES[self.side], self.plain_words(text)))
        self.link.send(("ok", "say"))

    def change_player_type(self, shirt: Any = None, kind: Any = None, *_: Any) -> None:
        shirt = whole_number(shirt)
        if kind == "goalie":
            self._appoint_goalie(shirt)
        else:
            self._substitute(shirt, kind := whole_number(kind))
        self.link.send(("ok", "change_player_type", shirt, kind))

    def team_graphic(self, tile: Any = None, *_: Any) -> None:
        if self.host.mode != modes.BEFORE_KICK_OFF:
            raise warning("only_before_kick_off")
        if not isinstance(tile, list | tuple) or len(tile) < 2:
            raise Refusal(BAD_FORM, "expected (team_graphic (X Y ROWS...))")
        x, y = whole_number(tile[0]), whole_number(tile[1])
        if not (0 <= x < _LOGO_TILES[0] and 0 <= y < _LOGO_TILES[1]):
            raise warning("invalid_tile_location")
        self.host.add_tile(self.side, x, y, _xpm_rows(tile[2:]))
        self.link.send(("ok", "team_graphic", x, y))

    def _parse(self, text: Any) -> grammar.Message:
        if not isinstance(text, str):
            raise Refusal("could_not_parse_say", "expected (say MESSAGE)")
        try:
            return grammar.parse(text, max_freeform=self.host.settings.server["say_coach_msg_size"])
        except grammar.ClangError as error:
            raise Refusal("could_not_parse_say", str(error)) from None

    def _substitute(self, shirt: int, kind: int) -> None:
        host, params, team = self.host, self.host.match.params, self.host.match.teams[self.side]
        if host.mode == modes.PLAY_ON:
            raise warning("cannot_sub_while_playon")
        if params.half_cycles >= 0 and host.time >= halves.full_time(params):
            raise warning("cannot_sub_while_penalty_shootouts")
        if team.substitutions >= params.subs_max:
            raise warning("no_subs_left")
        if not 0 <= kind < params.player_types:
            raise Refusal("out_of_range_player_type")
        rationed = kind != 0 or not params.allow_mult_default_type
        if rationed and team.types_used[kind] >= max(params.pt_max, 1):
            raise warning("no_left_of_that_type")
        if not (1 <= shirt <= TEAM_SIZE and self._team_players[shirt - 1].joined):
            raise warning("no_such_player")
        wearers = (self._team_players["type_chosen"] == 1) & (self._team_players["type"] == kind)
        if rationed and wearers.sum() >= params.pt_max and not wearers[shirt - 1]:
            raise warning("max_of_that_type_on_field")
        host.substitute(self.side * TEAM_SIZE + shirt - 1, kind)

    def _appoint_goalie(self, shirt: int) -> None:
        host = self.host
        if host.mode == modes.PLAY_ON:
            raise warning("cannot_change_goalie_while_playon")
        if modes.KIND[host.mode] in (modes.PENALTY_READY, modes.PENALTY_TAKEN):
            raise warning("cannot_change_goalie_while_penalty_taken")
        if (self._team_players["playing"] & self._team_players["goalie"]).any():
            raise Refusal("goalie_already_exists")
        index = self.side * TEAM_SIZE + shirt - 1
        if not (1 <= shirt <= TEAM_SIZE and host.is_connected(index)):
            raise warning("no_such_player")
        host.appoint_goalie(index)

    commands: ClassVar[dict[str, Callable[..., None]]] = StaffSession.commands | {
        "say": say,
        "change_player_type": change_player_type,
        "team_graphic": team_graphic,
        "bye": lambda self, *_: self.leave(),
    }


def _xpm_rows(words: Any) -> list[str]:
    """Check a logo's tile in the XPM format, and return the rows of its header, its colours and its pixels."""
    rows = [str(word).strip('"').replace("\t", " ") for word in words]
    header = rows[0].split() if rows else []
    printable = all(row.isascii() and row.isprintable() for row in rows)
    if not printable or len(header) != 4 or not all(word.isdigit() and len(word) < 5 for word in header):
        raise Refusal("invalid_xpm_data", 'a tile starts with "WIDTH HEIGHT COLOURS CHARACTERS"')
    width, height, colours, characters = map(int, header)
    pixels = rows[1 + colours : 1 + colours + height]
    if len(pixels) != height or any(len(row) != width * characters for row in pixels):
        raise Refusal("invalid_xpm_data", "the rows do not match the header")
    if (width, height) != (_TILE_SIZE, _TILE_SIZE):
        raise warning("invalid_tile_size")
    return rows[: 1 + colours + height]
