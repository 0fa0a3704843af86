"""The coach's orders, as a Python player sees them."""

import numpy as np

from touchline.clients.advice.records import VERBS
from touchline.clients.player.mind import MIND
from touchline.clients.player.mind_access import ORDER, MindAccess, locate, reader
from touchline.clients.player.point import Point
from touchline.protocol.pitch import TEAM_SIZE

_HEADING = reader(ORDER, "given shirts figure_count")
_STARTS = {forbidden: locate(MIND, f"orders.{name}")[0] for forbidden, name in enumerate(("advised", "forbidden"))}


class Order:
    """What the coach's rules now ask for with one CLang action. It names a region, some shirts or neither."""

    __slots__ = ("_measure", "_records", "_shirts", "has_region", "verb")

    verb: str
    """The action's name in CLang, such as "home", "pos", "mark" or "pass"."""
    has_region: bool

    def __init__(self, access: MindAccess, verb: str, record: memoryview) -> None:
        _, self._shirts, figures = _HEADING.unpack(record)
        self.verb, self.has_region = verb, figures > 0
        self._records, self._measure = np.frombuffer(bytearray(record), ORDER), access.kernels.measure_region

    @property
    def shirts(self) -> tuple[int, ...]:
        """The team-mates to pass to, or the opponents to mark or tackle."""
        return tuple(shirt for shirt in range(1, TEAM_SIZE + 1) if self._shirts >> shirt & 1)

    @property
    def middle(self) -> Point | None:
        """A point well inside the region, or None if there is no region."""
        return Point(*self._measure(self._records, 0.0, 0.0)[3:]) if self.has_region else None

    def contains(self, point: tuple[float, float]) -> bool:
        """Return whether the region holds a point."""
        return self._measure(self._records, float(point[0]), float(point[1]))[0]

    def nearest(self, point: tuple[float, float]) -> Point:
        """Return the point of the region that is nearest to this one, or this one itself if there is no region."""
        return Point(*self._measure(self._records, float(point[0]), float(point[1]))[1:3])

    def __repr__(self) -> str:
        return f"Order({self.verb!r}, shirts={self.shirts}, middle={self.middle})"


def read_orders(access: MindAccess, *, forbidden: bool) -> dict[str, Order]:
    start, size = _STARTS[forbidden], ORDER.itemsize
    given = access.memory[start : start + size * len(VERBS)].cast("q")[:: size // 8]
    return {
        verb: Order(access, verb, access.memory[start + size * index : start + size * (index + 1)])
        for index, verb in enumerate(VERBS)
        if given[index]
    }
