"""Joins a running server as a viewer, and feeds the page."""

import contextlib
from collections.abc import Iterator

import msgpack
import trio

from touchline.protocol import native
from touchline.tools.viewer.feed import Feed
from touchline.tools.viewer.live import LiveFootball, LiveSoccer
from touchline.tools.viewer.packets import notice, packet
from touchline.tools.viewer.web import ViewerError

_PATIENCE = 10  # The server has this many seconds to answer.
# These are large, so that a fast match can run far ahead before the server has to skip frames.
_CHUNK, _BACKLOG = 1 << 18, 1024
_MOST_CHUNKS_AT_ONCE = 64
_REST = 0.02  # A pause of this many seconds lets a fast match be taken in batches, which cost far less.
_CUT_OFF = (
    notice("The server has stopped before the end. What was played can still be replayed."),
    packet("end", cut="The server has stopped"),
)


class Watcher:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._stream: trio.SocketStream | None = None
        self._turn = trio.Lock()  # One match's last packets must not follow the next match's first.
        self._sending = trio.Lock()
        self._matches = 0

    async def referee(self, command: native.Message) -> bool:
        """Send the server a monitor's command, and return whether it was there to take it."""
        with contextlib.suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            if self._stream:
                async with self._sending:
                    await self._stream.send_all(native.pack(command))
                return True
        return False

    async def watch(self, host: str, port: int, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Feed the page until the server hangs up. The task counts as started once it has joined."""
        unpacker = msgpack.Unpacker(use_list=False, max_buffer_size=2 * _CHUNK * _MOST_CHUNKS_AT_ONCE)
        try:
            with trio.fail_after(_PATIENCE):
                stream = await trio.open_tcp_stream(host, port)
                await stream.send_all(native.pack(["join", {"protocol": native.VERSION, "role": "viewer"}]))
                while (answer := next(unpacker, None)) is None and (data := await stream.receive_some()):
                    unpacker.feed(data)
        except (OSError, ValueError, trio.TooSlowError, trio.BrokenResourceError):
            raise ViewerError(f"no Touchline server answers at {host}:{port}") from None
        async with self._turn, stream, trio.open_nursery() as nursery:
            match answer:
                case ("welcome", dict(welcome)):
                    self._matches += 1
                    kind = LiveFootball if welcome["game"] == "football" else LiveSoccer
                    game = kind(welcome, title=f"{host}:{port}", match=self._matches)
                case _:
                    raise ViewerError(f"the server at {host}:{port} refused a viewer: {answer!r:.200}")
            if isinstance(game, LiveSoccer):
                await stream.send_all(native.pack(["commands", "on"]))
            self._stream = stream
            self._feed.publish([game.opening()])
            task_status.started()
            sender, chunks = trio.open_memory_channel[bytes](_BACKLOG)
            nursery.start_soon(_receive, stream, sender)

            def to_packets(batch: list[bytes]) -> list[bytes]:
                unpacker.feed(b"".join(batch))
                return list(game.packets(list(unpacker)))

            async for chunk in chunks:
                batch = [chunk, *_waiting(chunks)]
                self._feed.publish(await trio.to_thread.run_sync(to_packets, batch, abandon_on_cancel=True))
                await trio.sleep(_REST)
            self._feed.publish([packet("end")] if game.is_over else _CUT_OFF)


async def _receive(stream: trio.SocketStream, chunks: trio.MemorySendChannel[bytes]) -> None:
    with chunks, contextlib.suppress(trio.BrokenResourceError):
        await chunks.send(b"")  # This has the reader handle the messages that came with the welcome.
        while data := await stream.receive_some(_CHUNK):
            await chunks.send(bytes(data))
            if len(data) < _CHUNK:
                await trio.sleep(_REST / 4)


def _waiting(chunks: trio.MemoryReceiveChannel[bytes]) -> Iterator[bytes]:
    with contextlib.suppress(trio.WouldBlock, trio.EndOfChannel):
        for _ in range(_MOST_CHUNKS_AT_ONCE - 1):
            yield chunks.receive_nowait()
