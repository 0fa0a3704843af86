"""Native messages for feeding agents without a server."""

from touchline.clients.sdk import Briefing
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
