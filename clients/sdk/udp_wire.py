"""Translates between version 19 of rcssserver's UDP protocol and the native protocol's messages.

The text wire tells a client about the mode, the score and substitutions only when they change, so these wires remember
them. It also spreads a cycle over several datagrams, which these wires gather. A server may exit as soon as it has
called time_over, so that call brings a last percept or sight of its own, with the latest body or positions.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from touchline import grammar
from touchline.clients.sdk.wires import Wire
from touchline.protocol import modes, native, percepts
from touchline.protocol.names import COACH_NAMES
from touchline.protocol.native import Message
from touchline.protocol.pitch import NOBODY, SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.text import reading, reading_senses
from touchline.protocol.text.reading_senses import Row
from touchline.protocol.text.writing import array_text, init_text, player_text

# A player waits these shares of a real-time cycle for a see that is due, and for talk after sense_body.
SEE_WAIT = 0.4
TALK_WAIT = 0.05

_NOTHING_SEEN: dict[str, Any] = {"saw": 0, "flags_seen": (), "balls": (), "players": (), "lines": ()}
_CAPACITIES = {name: percepts.PERCEPT[name].shape[0] for name in percepts.LISTS}


class UdpWire(Wire):
    """This is the base of the UDP wires. It gathers the welcome, and keeps track of the mode and the score."""

    def __init__(self) -> None:
        self._welcome: dict[str, Any] = {}
        self._types: dict[int, dict[str, float]] = {}
        self._welcomed = False
        self._team, self._side, self._shirt = "", NOBODY, 0
        self._mode = 0  # The mode is not known yet.
        self._score = [0, 0]

    def hello(self, request: dict[str, Any]) -> bytes:
        self._team, self._shirt = request["team"], request.get("shirt", 0)
        self._welcome = {"protocol": native.VERSION, "game": "soccer", "role": request["role"], "team": self._team}
        return _datagram(init_text(request))

    def decode(self, data: bytes) -> list[Message]:
        text = data.rstrip(b"\0\n").decode(errors="replace")
        name = text[1:].partition(" ")[0]
        try:
            return self._read(name, text) if self._welcomed else self._read_welcome(name, text)
        except (ValueError, IndexError, grammar.ClangError) as error:
            return [("error", "unreadable_message", f"{error}: {text:.120}")]

    @abstractmethod
    def _read(self, name: str, text: str) -> list[Message]: ...

    def _read_welcome(self, name: str, text: str) -> list[Message]:
        if name in ("server_param", "player_param"):
            module = name.removesuffix("_param")
            self._welcome[module] = reading.read_parameters(text, module)
        elif name == "player_type":
            number, abilities = reading.read_player_type(text)
            self._types[number] = abilities
        elif name in ("init", "reconnect"):
            self._read_init(reading.read_array(text))
        elif name == "error":
            return [reading.read_array(text)]
        types = self._welcome.get("player", {}).get("player_types", -1)
        if "server" not in self._welcome or len(self._types) != types:
            return []
        self._welcomed = True
        place = {"side": self._side, "shirt": self._shirt, "mode": self._mode}
        return [("welcome", self._welcome | place | {"types": [self._types[n] for n in sorted(self._types)]})]

    def _read_init(self, reply: Message) -> None:
        """Read one of the replies (init ok), (init l ok), (init l 7 MODE) and (reconnect l MODE)."""
        if reply[1] in SIDE_LETTERS:
            self._side = SIDE_LETTERS.index(reply[1])
        if len(reply) == 4:
            self._shirt = reply[2]
        self._mode = modes.NUMBERS.get(reply[-1], 0)

    def _follow(self, words: str) -> tuple[int, int, int] | None:
        """Keep the mode and the score up to date with what the referee said, and return it as a call."""
        call = reading.read_call(words)
        match call:
            case modes.CALL_MODE, _, mode:
                self._mode = mode
            case modes.CALL_GOAL, side, goals:
                self._mode, self._score[side] = modes.GOAL + side, goals
        return call


class UdpPlayerWire(UdpWire):
    """Gathers the datagrams of each of a player's cycles into one percept."""

    def __init__(self) -> None:
        super().__init__()
        self._team_types = [0] * TEAM_SIZE
        self._calls: list[Row] = []
        self._heard: list[Row] = []
        self._cycle: dict[str, Any] | None = None  # This is the percept that is being gathered.
        self._cycles_since_see = len(percepts.VIEW_WIDTHS)
        self._asked_score = False
        self._body: Row = ()

    def encode(self, messages: Sequence[Message]) -> list[bytes]:
        datagrams = [_datagram("".join(map(player_text, rows))) for _, rows in messages]
        if not self._asked_score:  # Goals may have been scored before this player joined.
            self._asked_score = True
            datagrams += self.probe()
        return datagrams

    def probe(self) -> list[bytes]:
        return [_datagram("(score)")]

    def lapse(self) -> list[Message]:
        fields, self._cycle, self.patience = self._cycle, None, None
        if fields is None:
            return []
        fields.update(
            mode=self._mode,
            side=self._side,
            shirt=self._shirt,
            our_score=self._score[self._side],
            their_score=self._score[1 - self._side],
            team_types=tuple(self._team_types),
            calls=self._calls,
            heard=self._heard,
        )
        self._calls, self._heard = [], []
        for name, capacity in _CAPACITIES.items():
            if len(fields[name]) > capacity:
                fields[name] = fields[name][-capacity:]
        return [("percept", fields)]

    def _read(self, name: str, text: str) -> list[Message]:
        if name == "sense_body":
            return self._begin_cycle(*reading_senses.read_sense_body(text))
        if name == "see":
            self._cycles_since_see = 0
            if self._cycle is None:  # This see came too late to act on.
                return []
            self._cycle.update(reading_senses.read_see(text, self._team, self._side), saw=1)
            return [] if self.patience is None else self.lapse()
        if text == "(think)":
            return [*self.lapse(), ("think",)]
        if name == "hear":
            return self._hear(text)
        if name == "fullstate":
            return [("fullstate", native.frame_fields(reading_senses.read_fullstate(text, self._side)))]
        match message := reading.read_array(text):
            case "change_player_type", int(shirt), int(player_type):
                self._team_types[shirt - 1] = player_type
            case "score", _, int(ours), int(theirs):
                self._score[self._side], self._score[1 - self._side] = ours, theirs
            case "error" | "warning", _, *_:
                return [message]
        return []

    def _begin_cycle(self, time: int, body: Row) -> list[Message]:
        unfinished = self.lapse()
        self._cycle, self._body = {"time": time, "body": body, **_NOTHING_SEEN}, body
        self._cycles_since_see += 1
        server = self._welcome["server"]
        if not server["synch_mode"]:
            see_is_due = self._cycles_since_see > body[0]  # Each step up in view width adds a cycle between sees.
            wait = SEE_WAIT * server["simulator_step"] + server["synch_see_offset"]
            self.patience = (wait if see_is_due else TALK_WAIT * server["simulator_step"]) / 1000
        return unfinished

    def _hear(self, text: str) -> list[Message]:
        if talk := reading_senses.read_talk(text, self._shirt):
            self._heard.append(talk)
            return []
        time, speaker, words = reading.read_hear(text)
        if speaker == "referee":
            if call := self._follow(words):
                self._calls.append((time, *call))
            if self._mode == modes.TIME_OVER and self._body:
                return self._begin_cycle(time, self._body) + self.lapse()
            return []
        return _relayed(time, speaker, words)


class UdpStaffWire(UdpWire):
    """Serves a coach or a trainer, who is not told the mode or the score until they change."""

    def __init__(self) -> None:
        super().__init__()
        self._teams: list[str] = []
        self._scene: dict[str, Any] = {}

    def encode(self, messages: Sequence[Message]) -> list[bytes]:
        # The server reads only one command from each datagram.
        return [_datagram(array_text(message)) for message in messages]

    def probe(self) -> list[bytes]:
        return [_datagram("(team_names)")]

    def _read(self, name: str, text: str) -> list[Message]:
        if name == "see_global":
            time, ball, players = reading_senses.read_see_global(text, self._teams)
            self._scene = {"ball": ball, "players": players}
            return [self._sight(time)]
        if name == "hear":
            time, speaker, words = reading.read_hear(text)
            if speaker == "referee":
                self._follow(words)
                if self._mode == modes.TIME_OVER and self._scene:
                    return [("hear", time, speaker, words), self._sight(time)]
            return _relayed(time, speaker, words)
        message = reading.read_array(text)
        if message[:2] == ("ok", "team_names"):
            # A team may be named by digits alone.
            self._teams = [word.split()[1].rstrip(")") for word in text.split("(team ")[1:]]
            return [("ok", "team_names", *[("team", *pair) for pair in zip(SIDE_LETTERS, self._teams, strict=False)])]
        return [message]

    def _sight(self, time: int) -> Message:
        mode = self._mode or (modes.PLAY_ON if time else modes.BEFORE_KICK_OFF)
        return "sight", {"time": time, "mode": mode, "score": tuple(self._score), **self._scene}


def _relayed(time: int, speaker: Any, words: str) -> list[Message]:
    """Return a "hear" message, with advice turned from rcssserver's dialect back into standard CLang."""
    if speaker in COACH_NAMES and words.startswith("("):
        advice = grammar.parse_relayed(words)
        return [] if advice is None else [("hear", time, speaker, grammar.to_text(advice))]
    return [("hear", time, speaker, words)]


def _datagram(text: str) -> bytes:
    return text.encode() + b"\0"
