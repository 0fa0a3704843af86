"""This quarterback drops back and throws to an open receiver.

Usage: python examples/quarterback.py [PORT]
"""

import sys

import numpy as np

from touchline.clients.sdk import Action, PlayResult, Quarterback, run

THROWS = (Action.THROW_RB, Action.THROW_WR1, Action.THROW_WR2)


class Reader(Quarterback):
    yards = 0.0

    def act(self, observation: np.record) -> Action:
        passer_and_receivers, defenders = observation.positions[:4], observation.positions[8:]
        room = np.linalg.norm(passer_and_receivers[:, None] - defenders, axis=2).min(axis=1)
        if observation.step >= 5 and (room[1:].max() > 6 or room[0] < 2):
            return THROWS[room[1:].argmax()]
        return Action.BACK if observation.step < 2 else Action.NOOP

    def finish(self, result: PlayResult) -> None:
        self.yards += result.yards


if __name__ == "__main__":
    run(reader := Reader(), port=int(sys.argv[1]) if len(sys.argv) > 1 else 6000)
    print(f"{reader.yards:.0f} yards")
