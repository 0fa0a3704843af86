"""Turns each play into the messages that are written to the log and sent to viewers."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from touchline.protocol.football.log import RESULT
from touchline.protocol.football.terms import NOBODY, ZONE
from touchline.protocol.football.wire import MAX_CLUSTERS, Decision
from touchline.protocol.native import Message
from touchline.protocol.records import Array
from touchline.server.football.state import Game


class Commentary:
    """Collects the messages of one play at a time.

    The quarterback knows a defence only as a cluster, never by name. So each cluster is named here after the defence
    that it has most often stood for.
    """

    def __init__(self, game: Game, defence_count: int) -> None:
        self.messages: list[Message] = []  # These are the messages of the present play.
        self._game = game
        self._defence_count = defence_count
        self._meetings_of: WeakKeyDictionary[object, Array] = WeakKeyDictionary()
        self._cluster = NOBODY

    def note_snap(self, session: object = None, **told: Any) -> None:
        """Begin a play's messages, with these extra fields. Each quarterback's `session` has clusters of its own."""
        no_meetings = np.zeros((MAX_CLUSTERS, self._defence_count), int)
        self._meetings = self._meetings_of.setdefault(session or self, no_meetings)
        game, players = self._game, self._game["players"]
        fields = {name: game[name].item() for name in ("play", "offence", "defence", "line")}
        routes = np.concatenate([self._positions()[:, None], players["route"]], axis=1)
        fields |= {"routes": routes.tolist(), "tasks": players["task"].tolist(), "marks": players["mark"].tolist()}
        fields |= {"radii": (players["margin"] * (players["task"] == ZONE)).tolist()} | told
        self.messages, self._cluster = [("snap", fields)], NOBODY

    def note_frame(self, decision: Decision) -> None:
        game, ball = self._game, self._game["ball"]
        if decision.cluster != NOBODY:
            self._cluster = decision.cluster
        meetings = self._meetings[self._cluster]
        fields = {name: game[name].item() for name in ("play", "step", "carrier", "receiver")} | {
            "action": decision.action,
            "cluster": self._cluster,
            "recognised": int(meetings.argmax()) if self._cluster != NOBODY and meetings.any() else NOBODY,
            "ball": [ball[name].item() for name in ("x", "y", "z")],
            "aim": [ball[name].item() for name in ("aim_x", "aim_y")],
            "positions": self._positions().tolist(),
            "values": decision.values and [float(value) for value in decision.values],
        }
        self.messages.append(("frame", fields))

    def note_result(self) -> None:
        if self._cluster != NOBODY:
            self._meetings[self._cluster, self._game["defence"]] += 1
        self.messages.append(("result", {name: self._game[name].item() for name in RESULT.names or ()}))

    def _positions(self) -> Array:
        players = self._game["players"]
        return np.column_stack([players["x"], players["y"]])
