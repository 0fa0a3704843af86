"""Where and as whom to join."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict, get_args

from touchline.clients.sdk.errors import JoinError
from touchline.protocol import native
from touchline.protocol.addresses import LOOPBACK, USUAL_PORT
from touchline.protocol.names import TEAM_NAME
from touchline.protocol.pitch import TEAM_SIZE

WireName: TypeAlias = Literal["auto", "native", "udp"]

_UDP_PORT_OFFSETS = {"player": 0, "trainer": 1, "coach": 2}
_TEAM_ROLES = ("player", "coach")


class JoinOptions(TypedDict, total=False):
    """The keywords of every function that joins a match. `Request` has their meanings and defaults."""

    host: str
    port: int
    udp_port: int | None
    wire: WireName
    goalie: bool
    shirt: int | None
    reconnect: bool
    name: str | None
    seed: int
    timeout: float


@dataclass(frozen=True)
class Request:
    role: str
    team: str
    host: str = LOOPBACK
    port: int = USUAL_PORT  # server::port, whatever the role
    udp_port: int | None = None  # for a server whose trainer's and coach's ports are not the next two
    wire: WireName = "auto"  # native if the TCP port accepts, and otherwise UDP
    goalie: bool = False
    shirt: int | None = None  # UDP gives out shirts in order, and heeds this only to reconnect
    reconnect: bool = False
    name: str | None = None  # a coach's or a quarterback's own
    seed: int = 0  # passed on in the briefing
    timeout: float = 10.0  # seconds to wait for the server's answer, and for a coach's team to appear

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
        """Those to try, in order."""
        spoken = ("native", "udp") if self.role in _UDP_PORT_OFFSETS else ("native",)
        return tuple(wire for wire in spoken if self.wire in (wire, "auto"))

    @property
    def port_for_udp(self) -> int:
        return self.port + _UDP_PORT_OFFSETS.get(self.role, 0) if self.udp_port is None else self.udp_port

    def fields(self) -> dict[str, Any]:
        """The fields of the "join" message."""
        player = self.role == "player"
        team = self.team if self.role in _TEAM_ROLES else ""
        fields = {"protocol": native.VERSION, "role": self.role, "team": team, "goalie": player and self.goalie}
        extras = {
            "shirt": player and self.shirt,
            "reconnect": self.reconnect,
            "name": self.role in ("coach", "quarterback") and self.name,
        }
        return fields | {key: value for key, value in extras.items() if value}
