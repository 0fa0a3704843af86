"""Runs agents under trio. trio is imported on first use, which spares each blocking client a tenth of a second."""

import contextlib
import math
import socket
from collections.abc import AsyncIterator
from typing import Self, Unpack

from touchline.clients.sdk.agents import Agent
from touchline.clients.sdk.football_coach import FootballCoach
from touchline.clients.sdk.joining import JoinOptions, Request
from touchline.clients.sdk.link import BaseConnection, Link, Result, Steps, looking_up
from touchline.clients.sdk.quarterback import Quarterback
from touchline.clients.sdk.role import Kind, Observation, Role
from touchline.clients.sdk.roles import role_for


class AsyncConnection(BaseConnection[Observation, Kind]):
    """This is a `Connection` for trio. Iterate over it with `async for`, and call `act` without `await`."""

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Observation:
        observation = await _drive(self._link.next_observation())
        if observation is None:
            raise StopAsyncIteration
        return observation


async def run_async(agent: Agent | Quarterback | FootballCoach, team: str = "", **options: Unpack[JoinOptions]) -> bool:
    """Play a match as `run` does, but under trio. Other tasks do not run while the agent decides."""
    async with _joined(role_for(agent), team, options) as link:
        while await _drive(link.next_turn()):
            await _drive(link.take_turn())
        return link.role.finished


@contextlib.asynccontextmanager
async def connect_async(
    role: type[Role[Observation, Kind]], team: str = "", **options: Unpack[JoinOptions]
) -> AsyncIterator[AsyncConnection[Observation, Kind]]:
    """Join a server as `connect` does, but under trio. Use it in an `async with` statement."""
    async with _joined(role(), team, options) as link:
        yield AsyncConnection(link)


@contextlib.asynccontextmanager
async def _joined(
    role: Role[Observation, Kind], team: str, options: JoinOptions
) -> AsyncIterator[Link[Observation, Kind]]:
    import trio

    request = Request(role.name, team, **options)
    with looking_up(request.host):
        addresses = await trio.socket.getaddrinfo(request.host, None, type=socket.SOCK_STREAM)
    with contextlib.closing(Link(role, request)) as link:
        await _drive(link.join(addresses))
        yield link


async def _drive(steps: Steps[Result]) -> Result:
    import trio

    await trio.lowlevel.checkpoint_if_cancelled()
    try:
        wait = next(steps)
        while True:
            with trio.move_on_after(math.inf if wait.timeout is None else wait.timeout) as scope:
                if wait.socket is None:
                    await trio.sleep_forever()
                else:
                    await (trio.lowlevel.wait_writable if wait.writing else trio.lowlevel.wait_readable)(wait.socket)
            wait = steps.send(not scope.cancelled_caught)
    except StopIteration as stop:
        result: Result = stop.value
        return result
