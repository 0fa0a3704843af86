"""Runs an agent, or a user's own loop, with plain blocking calls."""

import contextlib
import select
import socket
import time
from collections.abc import Callable, Iterator
from typing import Unpack

from touchline.clients.sdk.agents import Agent
from touchline.clients.sdk.football_coach import FootballCoach
from touchline.clients.sdk.joining import JoinOptions, Request
from touchline.clients.sdk.link import BaseConnection, Link, Result, Steps, looking_up
from touchline.clients.sdk.quarterback import Quarterback
from touchline.clients.sdk.role import Kind, Observation, Role
from touchline.clients.sdk.roles import role_for


class Connection(BaseConnection[Observation, Kind]):
    """Iterate over this to get a percept or a sight in each cycle, and answer each one with `act`.

    The loop ends when the match is over or the server has gone. `briefing` holds the `Briefing`, and `wire` is "native"
    or "udp".
    """

    def __iter__(self) -> Iterator[Observation]:
        while (observation := _drive(self._link.next_observation())) is not None:
            yield observation


def run(
    agent: Agent | Quarterback | FootballCoach,
    team: str = "",
    *,
    on_join: Callable[[], object] = lambda: None,
    **options: Unpack[JoinOptions],
) -> bool:
    """Join a server and play a match with this agent.

    Return True after the final whistle, and False if the server went away first. `on_join` is called once the server
    has accepted the agent. Raise `JoinError` if no server answers, or if it refuses the agent.
    """
    with _joined(role_for(agent), team, options) as link:
        on_join()
        while _drive(link.next_turn()):
            _drive(link.take_turn())
        return link.role.finished


@contextlib.contextmanager
def connect(
    role: type[Role[Observation, Kind]], team: str = "", **options: Unpack[JoinOptions]
) -> Iterator[Connection[Observation, Kind]]:
    """Join a server in a role such as `PlayerRole`, and give a `Connection` for a loop of your own.

    Use it in a `with` statement. Leaving the block says bye to the server.
    """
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
    if hasattr(select, "poll"):  # select() fails in a process with over a thousand open files.
        poll = select.poll()
        poll.register(watched, select.POLLOUT if writing else select.POLLIN)
        return bool(poll.poll(None if timeout is None else timeout * 1000))
    return any(select.select([] if writing else [watched], [watched] if writing else [], [watched], timeout))
