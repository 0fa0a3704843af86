"""One cycle of the native protocol for each role, as a client of version 1 speaks it."""

import socket

import msgpack
from support import PATIENCE

SOCCER_OPTIONS = "--seed=1", "server::coach_w_referee=true", "server::fullstate_l=true", "server::game_logging=false"
# Each role's keys for `join`, what it sends next, and the message that it then waits for.
SOCCER = {
    "player": ({"team": "Reds", "goalie": False}, [["do", [["clang", 7, 8], ["move", -10, 0]]]], "percept"),
    "coach": ({"team": "Reds"}, [["eye", "on"]], "sight"),
    "trainer": ({}, [["eye", "on"]], "sight"),
    "viewer": ({}, [], "frame"),
}
FOOTBALL = {"quarterback": ({}, [["done"]], "observation")}


def converse(port, roles):
    """Return the last message of each kind that each role was sent."""
    heard, connections = {}, []
    for role, (keys, messages, awaited) in roles.items():
        connections.append(connection := socket.create_connection(("127.0.0.1", port), PATIENCE))
        for message in ["join", {"protocol": 1, "role": role, **keys}], *messages:
            connection.sendall(msgpack.packb(message))
        heard[role] = {}
        for name, *arguments in msgpack.Unpacker(connection.makefile("rb", buffering=0)):
            heard[role][name] = arguments
            if name == awaited:
                break
    for connection in connections:
        connection.close()
    return heard
