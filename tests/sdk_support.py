"""Native messages for feeding agents without a server, and helpers for matches with one."""

import trio
from support import PATIENCE

from touchline.clients.sdk import Briefing, run_async
from touchline.protocol import native
from touchline.protocol.parameters import DEFAULTS, TYPE_FIRST_VERSION
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.pitch import LEFT
from touchline.protocol.records import new_record


def welcome(team="Us", side=LEFT, shirt=0, **server):
    fields = {"protocol": native.VERSION, "game": "soccer", "team": team, "side": side, "shirt": shirt}
    types = [dict.fromkeys(TYPE_FIRST_VERSION, 1.0)] * DEFAULTS["player"]["player_types"]
    return "welcome", fields | {"server": DEFAULTS["server"] | server, "player": DEFAULTS["player"], "types": types}


def briefing(**changes):
    return Briefing.from_welcome(welcome(**changes)[1])


def percept(**fields):
    return "percept", native.percept_message(new_record(PERCEPT))[1] | {"mode": 3} | fields


def sight(**fields):
    return "sight", {"time": 0, "mode": 1, "score": (0, 0), "ball": (0, 0, 0, 0), "players": ()} | fields


def short_match(seconds):
    """A server's options for one half in synch mode, which a trainer starts."""
    options = f"half_time={seconds} nr_normal_halfs=1 nr_extra_halfs=0 penalty_shoot_outs=false"
    options += " synch_mode=true coach_w_referee=true game_logging=false text_logging=false"
    return ["--synch-wait", "inf", *(f"server::{option}" for option in options.split())]


async def join_in_turn(nursery, agent, team="", **options):
    """Start an agent, and wait until it has joined."""
    nursery.start_soon(lambda: run_async(agent, team, **options))
    with trio.fail_after(PATIENCE):
        while not hasattr(agent, "briefing"):  # noqa: ASYNC110
            await trio.sleep(0.005)
