"""Matches of bundled players, stepped a cycle at a time with the truth and the minds in view."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

from touchline import grammar
from touchline.protocol import modes
from touchline.tools.inprocess.driver import Driver
from touchline.tools.matches.fixture import arrange
from touchline.tools.matches.lineup import lineup

MIND_FIELDS = ["me", "ball", "intercept", "act", "plan", "tick", "plan_tick", "called"]


class Game:
    """The left team hears `rule`, which is the inside of one CLang rule."""

    def __init__(self, left="balanced", right="balanced", *, seed=1, rule=None, options=()):
        advice = grammar.read_advice(f"(define (definerule R direc {rule})) (rule (on all))") if rule else ()
        sides = [replace(lineup(left), advice=tuple(advice)), lineup(right)]
        self.driver = Driver(arrange(sides, [f"server::{option}" for option in options], None, fast=True), seed)
        self.driver.seat_everyone()
        self.match, self.minds = self.driver.host.match, self.driver.minds

    def run(self, cycles):
        for _ in range(cycles):
            self.driver.step()

    def run_until(self, condition, patience=400):
        for cycle in range(patience):
            if condition():
                return cycle
            self.driver.step()
        pytest.fail(f"it did not happen in {patience} cycles")

    def start_play(self):
        self.run_until(lambda: self.match.mode == modes.PLAY_ON)
        return self

    def record(self, cycles=10_000):
        """The minds are as they were when they chose the commands that were played from that state."""
        truth = self.driver.host.matches.view(np.ndarray)
        minds = self.minds.view(np.ndarray)
        rows = []
        while len(rows) < cycles and not self.driver.host.finished:
            row = [truth[name][0].copy() for name in ("mode", "ball")]
            row += [truth["players"][0][name].copy() for name in ("x", "y")]
            self.driver.step()
            rows.append([*row, *(minds[name][:11].copy() for name in MIND_FIELDS)])
        mode, ball, x, y, *thoughts = (np.array(column) for column in zip(*rows, strict=True))
        return Recording(mode, ball, x, y, dict(zip(MIND_FIELDS, thoughts, strict=True)))


@dataclass
class Recording:
    """Arrays by cycle, and then by player. `minds` has the left team only."""

    mode: np.ndarray
    ball: np.ndarray
    x: np.ndarray
    y: np.ndarray
    minds: dict

    @property
    def playing(self):
        return self.mode == modes.PLAY_ON

    @property
    def from_ball(self):
        return np.hypot(self.x - self.ball["x"][:, None], self.y - self.ball["y"][:, None])

    def chose(self, *kinds):
        """Where a player had the ball in play and chose one of these options."""
        fresh = (self.minds["plan_tick"] == self.minds["tick"]) & self.playing[:, None]
        return fresh & np.isin(self.minds["plan"]["kind"], kinds)


@pytest.fixture(scope="session")
def new_game():
    return Game


@pytest.fixture(scope="session")
def advised():
    """A recording of a half in which the left team has this rule."""
    return lambda rule: Game(rule=rule).record(3000)


@pytest.fixture(scope="session")
def usual():
    return Game().record(3000)
