"""The page's server. It listens on loopback, and answers only its own page."""

import contextlib
import json
import os
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any, TypeAlias

import hypercorn.trio
import trio
from hypercorn.config import Config
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from touchline.protocol.addresses import LOOPBACK
from touchline.protocol.native import Message
from touchline.tools.viewer.feed import Feed
from touchline.tools.viewer.page_files import MEDIA_TYPES, page_files

Referee: TypeAlias = Callable[[Message], Awaitable[bool]]
"""This passes a monitor's command on to the server, and returns whether it could."""

_REFEREES_COMMANDS = ("dispstart", "dispfoul", "dispplayer", "dispcard")
_MAX_COMMAND_BYTES = 256
_HOST_NAMES = (LOOPBACK, "localhost")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class ViewerError(RuntimeError):
    pass


class _Stream(Response):
    """The response that streams the feed to one tab, until the feed ends or the tab goes away."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(_HEADERS | {"Content-Type": "application/octet-stream"})
        async with trio.open_nursery() as nursery:

            async def stop_when_gone() -> None:
                while (await receive())["type"] != "http.disconnect":
                    pass
                nursery.cancel_scope.cancel()

            nursery.start_soon(stop_when_gone)
            await send({"type": "http.response.start", "status": 200, "headers": headers.raw})
            await self._feed.read(lambda data: send({"type": "http.response.body", "body": data, "more_body": True}))
            await send({"type": "http.response.body"})
            nursery.cancel_scope.cancel()


@contextlib.asynccontextmanager
async def serving_page(feed: Feed, port: int = 0, referee: Referee | None = None) -> AsyncIterator[str]:
    """Serve the page while the block lasts, and yield its address. Port 0 is any that is free."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise ViewerError(f"cannot serve the page on port {port}: {cause}") from None
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = Config.from_mapping(bind=[f"fd://{listener.detach()}"], errorlog=None, graceful_timeout=0)
    async with trio.open_nursery() as nursery:
        await nursery.start(partial(hypercorn.trio.serve, _application(feed, referee), config, mode="asgi"))
        yield address
        nursery.cancel_scope.cancel()


def _application(feed: Feed, referee: Referee | None) -> Any:
    files = page_files()
    # Otherwise the browser learns of the modules one level of imports at a time.
    modules = {"Link": ", ".join(f"<{name}>; rel=modulepreload" for name in files if name.endswith(".js"))}

    async def file(request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in files:
            return PlainTextResponse("Not found", 404)
        headers = _HEADERS | modules if name == "index.html" else _HEADERS
        return Response(files[name], headers=headers, media_type=MEDIA_TYPES[name.rpartition(".")[2]])

    async def stream(_: Request) -> Response:
        return _Stream(feed)

    async def order(request: Request) -> Response:
        if not referee:
            return PlainTextResponse("A replay has no referee.", 404)
        if (command := await _read_command(request)) is None:
            return PlainTextResponse("That is not a referee's command.", 400)
        return Response(status_code=204 if await referee(command) else 409)

    routes = [Route("/feed", stream), Route("/referee", order, methods=["POST"]), Route("/{name:path}", file)]
    application = Starlette(routes=routes)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not _is_own_page(Request(scope)):
            await PlainTextResponse("This server answers only its own page.", 403)(scope, receive, send)
        else:
            await application(scope, receive, send)

    return guarded


async def _read_command(request: Request) -> Message | None:
    """Return the monitor's command that a request holds as a JSON array. The match's server checks its arguments."""
    with contextlib.suppress(ValueError, ClientDisconnect):
        if int(request.headers.get("content-length", "")) <= _MAX_COMMAND_BYTES:
            match json.loads(await request.body(), parse_int=float):
                case [name, *arguments] if name in _REFEREES_COMMANDS:
                    return name, *arguments
    return None


def _is_own_page(request: Request) -> bool:
    """Return whether a request comes from our own page.

    Any port will do, so that the page can be forwarded over SSH. Browsers name the origin of every POST.
    """
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    name, _, port = host.partition(":")
    is_loopback = name in _HOST_NAMES and (not port or port.isdigit())
    return is_loopback and (origin == f"http://{host}" or (origin is None and request.method in ("GET", "HEAD")))
