"""In synch mode, the barrier holds a cycle until every client that was told to think has said `(done)`."""

from collections import Counter
from collections.abc import Callable, Hashable

import structlog

MOST_MISSES = 20  # rcssserver shuts down after this many cycles in a row in which a client has not answered.

log = structlog.get_logger()


class Barrier:
    """Every client is waited for in every cycle, unless it has missed `MOST_MISSES` in a row and not answered since."""

    def __init__(self) -> None:
        self.awaited: set[Hashable] = set()
        self.on_left_behind: Callable[[Hashable], None] = lambda client: None
        self.left_behind: set[Hashable] = set()
        self._misses: Counter[Hashable] = Counter()  # These are the cycles in a row without any answer.
        # A client that wakes from a pause may answer each cycle that it missed. If its first answer ended the wait,
        # it would stay behind, and all its commands would act late.
        self._answers_owed: Counter[Hashable] = Counter()

    def expect(self, thinkers: set[Hashable]) -> None:
        # If all are left behind, waiting holds nobody up, and racing on would rob them of the match.
        self.awaited = thinkers - self.left_behind or set(thinkers)

    def arrive(self, client: Hashable) -> None:
        if client in self._misses:
            self._answers_owed[client] = 0 if client in self.left_behind else self._misses[client]
            del self._misses[client]
            if client in self.left_behind:
                self.left_behind.discard(client)
                self.awaited -= self.left_behind
        if self._answers_owed and self._answers_owed[client]:
            self._answers_owed[client] -= 1
        else:
            self.awaited.discard(client)

    def excuse(self, client: Hashable) -> None:
        self.awaited.discard(client)

    def forget(self, client: Hashable) -> None:
        self.awaited.discard(client)
        self.left_behind.discard(client)
        del self._misses[client]

    def end_wait(self) -> None:
        """Count a miss for each client that is still awaited, unless it was busy answering earlier cycles."""
        for client in self.awaited.difference(self.left_behind, self._answers_owed):
            self._misses[client] += 1
            if self._misses[client] == 1:
                log.warning("missed a cycle", client=str(client))
            elif self._misses[client] == MOST_MISSES:
                log.warning(f"no (done) in {MOST_MISSES} cycles; going on until it answers", client=str(client))
                self.left_behind.add(client)
                self.on_left_behind(client)
        self.awaited = set()
        self._answers_owed.clear()
