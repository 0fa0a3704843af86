"""A match as the server knows it: the engine's record, the teams' names and the settings, but no sessions."""

import datetime

import numpy as np

from touchline.protocol import modes
from touchline.protocol.frames import FRAME
from touchline.protocol.jit import bind
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.pitch import NOBODY, PLAYERS, SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.records import Array, by_key, new_records
from touchline.server.shared.config import Settings
from touchline.server.shared.host import BaseHost
from touchline.server.soccer.player_types import draw_types
from touchline.server.soccer.serving import kernels
from touchline.server.soccer.serving.coach_channel import Channel
from touchline.server.soccer.setup import new_match


class HostedMatch(BaseHost):
    """The part of the host that the sessions and the logs read."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.matches = new_match(settings.values, seed)
        self.match = self.matches[0]
        player = settings.modules["player"] | {"random_seed": int(self.match.params.random_seed)}
        super().__init__(Settings(settings.modules | {"player": player}), seed)
        self.types = draw_types(self.settings.values)
        self.percepts, self.frames = new_records(PERCEPT, PLAYERS), new_records(FRAME, 1)
        self._capture = bind(kernels.capture, self.matches, self.frames)

        server = settings.server
        self.began = datetime.datetime.now().astimezone()
        self.trainer_allowed: bool = server["coach"] or server["coach_w_referee"]
        self.teams, self.coach_names = ["", ""], ["", ""]
        self.tiles: dict[tuple[int, int, int], list[str]] = {}  # The pieces of the logos are kept by side, x and y.
        normal_time = int(self.match.params.half_cycles) * server["nr_normal_halfs"]
        self.channels = [Channel(server, normal_time) for _ in SIDE_LETTERS]
        self.awaits_clients = True  # A launcher clears this when nobody else can come before the kick-off.
        self.play_began = 0  # The play mode last became play_on in this cycle.

        self._players = by_key(self.matches)["players"][0]
        self._voices = by_key(self.matches)["voices"][0]
        self._status: Array = self.matches.view(np.ndarray)[
            ["time", "stopped", "mode", "started", "finished", "cycles", "news"]
        ]
        self._read_status()

    @property
    def score(self) -> list[int]:
        return [int(goals) for goals in self.match.teams["score"]]

    @property
    def is_idling(self) -> bool:
        if not self.started:
            return self.awaits_clients
        return self.mode == modes.TIME_OVER and not self.settings.server["auto_mode"]

    def teams_as_seen_by(self, side: int) -> list[str]:
        """Return the teams' names as one side is told them. An opponent may go by a fixed name, to hide who it is."""
        fixed = [self.settings.server[f"fixed_teamname_{letter}"] for letter in SIDE_LETTERS]
        return [name if side in (NOBODY, own) else name and (fixed[own] or name) for own, name in enumerate(self.teams)]

    def player_label(self, index: int) -> str:
        """Return a player's name in the logs, such as "Left_7"."""
        return f"{self.teams[index // TEAM_SIZE]}_{index % TEAM_SIZE + 1}"

    def capture(self) -> None:
        """Copy the match's present state into `frames`."""
        self._capture(self.matches, self.frames)

    def talk(self) -> list[tuple[int, int, int, str]]:
        """Return the time, side, shirt and words of all that players said in the cycle that has just ended."""
        counts = self._voices["count"].tolist()
        return [
            (time, index // TEAM_SIZE, index % TEAM_SIZE + 1, words)
            for index, count in enumerate(counts)
            for time, words in (self._utterances(index, 0, count) if count else ())
        ]

    def _utterances(self, index: int, first: int, end: int) -> list[tuple[int, str]]:
        rows = self._voices["utterances"][index, first:end].tolist()
        return [(time, text[:length].tobytes().decode()) for time, length, text in rows]

    def _read_status(self) -> int:
        self.time, self.stopped, self.mode, self.started, self.finished, self._cycles, news = self._status.item(0)
        return int(news)
