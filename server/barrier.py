"""Synch mode's wait for every client that was told to think."""

from collections.abc import Hashable


class Barrier:
    """A client that lets the wait run out is not waited for again until it answers, so it delays the others once."""

    def __init__(self) -> None:
        self.awaited: set[Hashable] = set()
        self._lagging: set[Hashable] = set()

    def expect(self, thinkers: set[Hashable]) -> None:
        # If all are lagging, waiting holds nobody up, and racing on would rob them of the match.
        self.awaited = thinkers - self._lagging or set(thinkers)

    def arrive(self, client: Hashable) -> None:
        if client in self._lagging:
            self._lagging.discard(client)
            self.awaited -= self._lagging
        self.awaited.discard(client)

    def excuse(self, client: Hashable) -> None:
        self.awaited.discard(client)

    def forget(self, client: Hashable) -> None:
        self.awaited.discard(client)
        self._lagging.discard(client)

    def give_up(self) -> set[Hashable]:
        """Stop waiting, and return those who have only now fallen behind."""
        late, self.awaited = self.awaited - self._lagging, set()
        self._lagging |= late
        return late
