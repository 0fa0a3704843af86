"""The render modes that Gymnasium adds to a single environment, for the forms to which it does not add them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from touchline.protocol.records import Array

_WIDEST = 1600  # A window is at most this many pixels wide.


class Screen:
    """Keeps the pictures of every step, or shows them in a window."""

    def __init__(self, mode: str, frames_a_second: int, draw: Callable[[], list[Array]]) -> None:
        self._mode, self._frames_a_second, self._draw = mode, frames_a_second, draw
        self._kept: list[list[Array]] = []
        self._clock: Any = None

    def update(self, is_reset: bool) -> None:
        if self._mode == "human":
            self._show(self._draw())
        else:
            self._kept = [] if is_reset else self._kept
            self._kept.append(self._draw())

    def take(self) -> list[list[Array]]:
        """Return each step's pictures since the last call or reset."""
        kept, self._kept = self._kept, []
        return kept

    def close(self) -> None:
        if self._clock:
            _pygame().display.quit()
            self._clock = None

    def _show(self, pictures: list[Array]) -> None:
        pygame, across = _pygame(), math.ceil(math.sqrt(len(pictures)))
        pictures += [np.zeros_like(pictures[0])] * (-len(pictures) % across)
        grid = np.vstack([np.hstack(pictures[first : first + across]) for first in range(0, len(pictures), across)])
        surface = pygame.surfarray.make_surface(grid.swapaxes(0, 1))
        surface = pygame.transform.smoothscale_by(surface, min(1.0, _WIDEST / grid.shape[1]))
        if not self._clock:
            pygame.display.init()
            pygame.display.set_mode(surface.get_size())
            self._clock = pygame.time.Clock()
        pygame.display.get_surface().blit(surface, (0, 0))
        pygame.event.pump()
        self._clock.tick(self._frames_a_second)
        pygame.display.flip()


def _pygame() -> Any:
    import pygame

    return pygame
