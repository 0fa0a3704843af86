"""Says where an agent joins, and as whom."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict, get_args

from touchline.clients.sdk.errors import JoinError
from touchline.protocol import native
from touchline.protocol.addresses import LOOPBACK, USUAL_PORT
from touchline.protocol.names import TEAM_NAME
from touchline.protocol.pitch import TEAM_SIZE

WireName: TypeAlias = Literal["auto", "native", "udp"]

_UDP_PORT_OFFSETS = {"player": 0, "trainer": 1, "coach": 2}
_TEAM_ROLES = ("player", "coach", "football_coach")


class JoinOptions(TypedDict, total=False):
    """Every function that joins a match takes these keywords. docs/sdk.md lists their defaults."""

    host: str
    port: int  # This is `server::port`, whatever the role.
    udp_port: int | None  # Give this if the trainer's and the coach's ports are not the two after `port`.
    wire: WireName  # "auto" is native if the TCP port accepts a connection, and otherwise UDP.
    goalie: bool
    shirt: int | None  # This asks for a shirt. UDP gives out shirts in order, and heeds this only to reconnect.
    reconnect: bool  # True takes back `shirt`, which the player had before.
    name: str | None  # This is a coach's or a quarterback's own name.
    seed: int  # The agent finds this in its briefing.
    timeout: float  # The agent waits this many seconds for the server's answer, and for a coach's team to appear.


@dataclass(frozen=True)
class Request:
    """Holds a role, a team and the `JoinOptions`, with their defaults. Making one checks them."""

    role: str
    team: str
    host: str = LOOPBACK
    port: int = USUAL_PORT
    udp_port: int | None = None
    wire: WireName = "auto"
    goalie: bool = False
    shirt: int | None = None
    reconnect: bool = False
    name: str | None = None
    seed: int = 0
    timeout: float = 10.0

    def __post_init__(self) -> None:
        name_rule = "1 to 15 letters, digits, '-' or '_'"
        faults = {
            f"the wire must be auto, native or udp, not {self.wire!r}": self.wire not in get_args(WireName),
            f"a team's name is {name_rule}, not {self.team!r}": (
                self.role in _TEAM_ROLES and not TEAM_NAME.fullmatch(self.team)
            ),
            f"a {self.role}'s name is {name_rule}, not {self.name!r}": self.name and not TEAM_NAME.fullmatch(self.name),
            f"a shirt is from 1 to {TEAM_SIZE}, not {self.shirt}": self.shirt not in (None, *range(1, TEAM_SIZE + 1)),
            "only a player with a shirt can reconnect": self.reconnect and not (self.role == "player" and self.shirt),
            "football has only the native wire": self.wire == "udp" and not self.wires,
            "a port is from 1 to 65535": not (0 < self.port < 65536 and 0 < self.port_for_udp < 65536),
        }
        for fault, found in faults.items():
            if found:
                raise JoinError(fault)

    @property
    def wires(self) -> tuple[str, ...]:
        """These are the wires to try, in order."""
        spoken = ("native", "udp") if self.role in _UDP_PORT_OFFSETS else ("native",)
        return tuple(wire for wire in spoken if self.wire in (wire, "auto"))

    @property
    def port_for_udp(self) -> int:
        return self.port + _UDP_PORT_OFFSETS.get(self.role, 0) if self.udp_port is None else self.udp_port

    def fields(self) -> dict[str, Any]:
        """Return the fields of the "join" message."""
        player = self.role == "player"
        team = self.team if self.role in (*_TEAM_ROLES, "quarterback") else ""
        fields = {"protocol": native.VERSION, "role": self.role, "team": team, "goalie": player and self.goalie}
        extras = {
            "shirt": player and self.shirt,
            "reconnect": self.reconnect,
            "name": self.role in ("coach", "quarterback", "football_coach") and self.name,
        }
        return fields | {key: value for key, value in extras.items() if value}
