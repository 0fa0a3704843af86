"""A whole team as separate processes: eleven players and a coach."""

import gc
import multiprocessing.connection
import signal
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from touchline.clients import sdk
from touchline.protocol.logs.trace_format import TraceWriter
from touchline.tools.matches.fixture import MatchError
from touchline.tools.matches.lineup import COACH, SHIRTS, Lineup, agent_seed
from touchline.tools.runtime.processes import CONTEXT, become_child
from touchline.tools.user_code.isolation import seed_global_generators


def run_team(
    lineup: Lineup, *, coached: bool = True, traces: Mapping[int, Path] = {}, **options: Unpack[sdk.JoinOptions]
) -> None:
    """Return when every member has finished. If one fails, end the others and raise MatchError.

    `traces` has the file that each traced shirt appends to.
    """
    lineup.warm_up()
    replace(lineup, coach=None).make_coach()  # This imports the bundled coach here, so that the children share it too.
    gc.freeze()  # The collector would otherwise copy every shared page into every child.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    members: dict[Any, Any] = {}
    try:
        # One by one, since the UDP wire gives out shirts in order of arrival.
        for shirt in (*SHIRTS, COACH) if coached else SHIRTS:
            listening, telling = CONTEXT.Pipe(duplex=False)
            name = f"{lineup.name}'s " + (f"player {shirt}" if shirt else "coach")
            member = CONTEXT.Process(
                target=_take_part, args=(lineup, shirt, traces.get(shirt), options, telling), name=name
            )
            member.start()
            members[member.sentinel] = member
            with listening, telling:
                if listening not in multiprocessing.connection.wait([listening, member.sentinel]):
                    raise MatchError(f"{name} could not start")
                if refusal := listening.recv():
                    raise MatchError(f"{name} could not join: {refusal}")
        while members:
            for sentinel in multiprocessing.connection.wait(list(members)):
                (member := members.pop(sentinel)).join()
                if member.exitcode:
                    raise MatchError(f"{member.name} failed with exit status {member.exitcode}")
    finally:
        for member in members.values():
            member.terminate()
        for member in members.values():
            member.join()


def _take_part(lineup: Lineup, shirt: int, trace: Path | None, options: sdk.JoinOptions, telling: Any) -> None:
    become_child()
    lineup.warm_up()
    options = options | {"seed": agent_seed(options.get("seed", 0), shirt)}
    seed_global_generators(options["seed"])
    if shirt != COACH:
        options |= {"shirt": shirt, "goalie": shirt == 1}
    writer = TraceWriter(trace, is_shared=True) if trace else None
    agent = lineup.make_coach() if shirt == COACH else lineup.make_player(shirt, writer)
    try:
        sdk.run(agent, lineup.name, on_join=lambda: (telling.send(""), telling.close()), **options)
    except sdk.AgentError as error:
        if telling.closed:  # Once play has begun, the traceback shows where a user's agent went wrong.
            raise
        telling.send(str(error))
