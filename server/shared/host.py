"""A host owns one game's state and its clients' sessions. This is the part of it that both games share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from touchline.server.shared.barrier import Barrier
from touchline.server.shared.config import Settings
from touchline.server.shared.log_files import LogFile


class BaseHost(ABC):
    """A host is a `clock.Game` that clients can join and that writes logs."""

    finished: bool

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings, self.seed = settings, seed
        server = settings.server
        self.synchronous: bool = server["synch_mode"]
        self.cycle_seconds: float = server["simulator_step"] * server["slow_down_factor"] / 1000
        self.barrier = Barrier()
        self.held = False
        self.excuses_floods = True  # Synch mode does not wait for a client that has sent too much in this cycle.
        self.log_files: Sequence[LogFile] = ()

    @property
    def log_paths(self) -> list[Path]:
        return [file.path for file in self.log_files]

    @property
    def logs_failed(self) -> bool:
        return any(file.failure for file in self.log_files)

    def flush_logs(self) -> None:
        for file in self.log_files:
            file.flush()

    @property
    @abstractmethod
    def is_idling(self) -> bool: ...

    @abstractmethod
    def advance(self) -> None: ...

    def interludes(self) -> Sequence[float]:
        return ()

    def interlude(self) -> None:  # noqa: B027
        """Do what falls between two cycles, if the game has any such thing."""

    @abstractmethod
    def remove(self, session: Any) -> None:
        """Forget a session whose client has left."""

    @abstractmethod
    def close(self) -> None:
        """Finish the logs and give them their final names."""
