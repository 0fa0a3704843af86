"""Playing in a plain blocking loop."""

import contextlib
import select
import socket
import time
from collections.abc import Callable, Iterator
from typing import Unpack

from touchline.clients.sdk.agents import Agent
from touchline.clients.sdk.joining import JoinOptions, Request
from touchline.clients.sdk.link import BaseConnection, Link, Result, Steps, looking_up
from touchline.clients.sdk.quarterback import Quarterback
from touchline.clients.sdk.role import Kind, Observation, Role
from touchline.clients.sdk.roles import role_for


class Connection(BaseConnection[Observation, Kind]):
    """Yields a percept or a sight each cycle, until the match is over or the server has gone."""

    def __iter__(self) -> Iterator[Observation]:
        while (observation := _drive(self._link.next_observation())) is not None:
            yield observation


def run(
    agent: Agent | Quarterback,
    team: str = "",
    *,
    on_join: Callable[[], object] = lambda: None,
    **options: Unpack[JoinOptions],
) -> bool:
    """Play a match with this agent. True if it reached the final whistle, and False if the server went away first."""
    with _joined(role_for(agent), team, options) as link:
        on_join()
        while _drive(link.next_turn()):
            link.take_turn()
        return link.role.finished


@contextlib.contextmanager
def connect(
    role: type[Role[Observation, Kind]], team: str = "", **options: Unpack[JoinOptions]
) -> Iterator[Connection[Observation, Kind]]:
    """Join as a PlayerRole, a CoachRole or a TrainerRole, for a loop of one's own."""
    with _joined(role(), team, options) as link:
        yield Connection(link)


@contextlib.contextmanager
def _joined(role: Role[Observation, Kind], team: str, options: JoinOptions) -> Iterator[Link[Observation, Kind]]:
    request = Request(role.name, team, **options)
    with looking_up(request.host):
        addresses = socket.getaddrinfo(request.host, None, type=socket.SOCK_STREAM)
    with contextlib.closing(Link(role, request)) as link:
        _drive(link.join(addresses))
        yield link


def _drive(steps: Steps[Result]) -> Result:
    try:
        wait = next(steps)
        while True:
            wait = steps.send(_is_ready(*wait))
    except StopIteration as stop:
        result: Result = stop.value
        return result


def _is_ready(watched: socket.socket | None, timeout: float | None, writing: bool) -> bool:
    if watched is None:
        time.sleep(timeout or 0.0)
        return False
    if hasattr(select, "poll"):  # select() fails in a process with over a thousand open files
        poll = select.poll()
        poll.register(watched, select.POLLOUT if writing else select.POLLIN)
        return bool(poll.poll(None if timeout is None else timeout * 1000))
    return any(select.select([] if writing else [watched], [watched] if writing else [], [watched], timeout))
