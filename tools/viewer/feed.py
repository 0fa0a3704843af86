"""The feed holds all the packets so far. Each browser tab reads at its own pace, so nothing ever waits for a tab."""

from collections.abc import Awaitable, Callable, Iterable, Iterator

import trio

from touchline.tools.viewer.packets import Opening, Passing

_MOST_AT_ONCE = 64


class Feed:
    def __init__(self) -> None:
        self._packets: list[bytes] = []
        self._passing: bytes | None = None
        self._changed = trio.Event()
        self._is_closed = False
        self.readers = 0

    def publish(self, packets: Iterable[bytes]) -> None:
        for packet in packets:
            if isinstance(packet, Passing):
                self._passing = packet
            else:
                self._packets = [] if isinstance(packet, Opening) else self._packets
                self._packets.append(packet)
                self._passing = None
        self._changed.set()
        self._changed = trio.Event()

    async def publish_all(self, packets: Iterator[bytes]) -> None:
        """Publish packets that are worked out in a thread, so that tabs meanwhile get those that are ready."""
        while packet := await trio.to_thread.run_sync(next, packets, b"", abandon_on_cancel=True):
            self.publish([packet])

    def close(self) -> None:
        self._is_closed = True
        self.publish([])

    async def drain(self) -> None:
        """Wait until every tab has all of a closed feed."""
        while self.readers:  # noqa: ASYNC110
            await trio.sleep(0.02)

    async def read(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        packets, sent, passing = self._packets, 0, None
        self.readers += 1
        try:
            while True:
                if packets is not self._packets and sent == len(packets):  # A tab keeps the match that has ended.
                    packets, sent = self._packets, 0
                if batch := packets[sent : sent + _MOST_AT_ONCE]:
                    sent += len(batch)
                    await send(b"".join(batch))
                elif self._passing and self._passing is not passing:
                    await send(passing := self._passing)
                elif self._is_closed:
                    return
                else:
                    await self._changed.wait()
        finally:
            self.readers -= 1
