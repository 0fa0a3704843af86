"""The coach that learns its opponent during a game.

It clusters the plays that it has seen by their opening moves, and keeps the mean gain of each of its own calls against
each cluster. Before a down, it forecasts the other side's cluster from what that side did in situations like this one,
and calls the best answer. Practice teaches it the answers. Only the game can teach it the opponent.
"""

import math
from collections.abc import Sequence

import numpy as np

from touchline.clients.football_coach.caller import Caller
from touchline.clients.football_coach.repertoire import Repertoire, SeenPlay
from touchline.clients.sdk import GameBriefing, SeenDown, Situation
from touchline.protocol.football.terms import PLAYERS, RB, RECEIVERS, SIDE_SIZE
from touchline.protocol.records import Array

OPENING_STEPS = 3

# The coach watches these of the other side's players, by whether its own team has the ball. Blockers and the
# quarterback react to the defence, so the back and the receivers say most about an offence.
_WATCHED = {True: range(SIDE_SIZE, PLAYERS), False: range(RB, RB + RECEIVERS)}
_TURNOVER_YARDS = 35  # A turnover costs about as much as a punt would have gained.


class LearningCoach(Caller):
    """Calls the best answer to the play that it expects. Subclass it to change these settings."""

    # It makes a forecast for each of these. In each, all the plays that it knows count as this many of the opponent's.
    # The forecasts are blended by how well they have done, so it does not chase the luck of a caller with no habits.
    prior_plays: tuple[float, ...] = (0.5, 3.0, 1000.0)
    other_down = 0.3  # An earlier down counts this much if it was another of the later downs than this one.
    first_down = 0.05  # It counts this much if one of the two is a first down and the other is not.
    distance_width = 0.5  # Its weight falls as a Gaussian of the log of the distances' ratio, with this deviation.
    curiosity = 8.0  # A call that it has never tried seems this many yards better, and less so with each try.

    def __init__(self) -> None:
        self._repertoires: dict[bool, Repertoire] = {}  # The key says whether this team had the ball.

    def start(self, briefing: GameBriefing) -> None:
        if not self._repertoires:
            for has_ball, players in _WATCHED.items():
                kinds, calls = self.play_count(not has_ball), self.play_count(has_ball)
                self._repertoires[has_ball] = Repertoire(kinds, calls, 2 * len(players))
        # These are the down and the logarithm of the distance in each of this opponent's plays.
        self._situations: dict[bool, list[tuple[int, float]]] = {True: [], False: []}
        self._trust = {has_ball: np.full(len(self.prior_plays), 1 / len(self.prior_plays)) for has_ball in _WATCHED}

    def practise(self, downs: Sequence[SeenDown]) -> None:
        """Learn from a team's practice how its calls do, after a briefing and before the game's own."""
        for has_ball, repertoire in self._repertoires.items():
            repertoire.add([_seen_play(down) for down in downs if down.had_ball == has_ball])

    def review(self, down: SeenDown) -> None:
        if len(down.positions):
            repertoire, situations = self._repertoires[down.had_ball], self._situations[down.had_ball]
            repertoire.add([_seen_play(down)])
            earlier, cluster = repertoire.clusters[-1 - len(situations) : -1], repertoire.clusters[-1]
            trust = self._trust[down.had_ball] * self._forecasts(down.situation, down.had_ball, earlier)[:, cluster]
            self._trust[down.had_ball] = trust / trust.sum()
            situations.append((down.situation.down, math.log(down.situation.distance)))

    def choose(self, situation: Situation, has_ball: bool) -> int:
        repertoire = self._repertoires[has_ball]
        bonus = self.curiosity / np.sqrt(1 + repertoire.counts.sum(axis=0))
        return int(np.argmax(self.forecast(situation, has_ball) @ repertoire.values() + bonus))

    def forecast(self, situation: Situation, has_ball: bool) -> Array:
        """Return the chance of each cluster of the other side's plays."""
        clusters = self._repertoires[has_ball].clusters
        earlier = clusters[len(clusters) - len(self._situations[has_ball]) :]
        return np.asarray(self._trust[has_ball] @ self._forecasts(situation, has_ball, earlier))

    def _forecasts(self, situation: Situation, has_ball: bool, earlier: Array) -> Array:
        """Return a row of chances for each of `prior_plays`, given the clusters of this opponent's earlier plays."""
        chances = np.outer(self.prior_plays, self._repertoires[has_ball].shares())
        if len(earlier):
            downs, distances = np.array(self._situations[has_ball]).T
            weights = np.where((downs == 1) == (situation.down == 1), self.other_down, self.first_down)
            weights[downs == situation.down] = 1.0
            weights *= np.exp(-0.5 * np.square((distances - math.log(situation.distance)) / self.distance_width))
            chances += np.bincount(earlier, weights, chances.shape[1])
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))


class PractisedCoach(LearningCoach):
    """Knows as much from practice, but ignores its opponent's habits. It shows what learning them is worth."""

    def forecast(self, situation: Situation, has_ball: bool) -> Array:
        return self._repertoires[has_ball].shares()


def _seen_play(down: SeenDown) -> SeenPlay:
    assert isinstance(down.call, int)
    opening = down.positions[: OPENING_STEPS + 1][-1][_WATCHED[down.had_ball]] - (down.situation.line, 0)
    gain = -_TURNOVER_YARDS if down.outcome in ("interception", "fumble") else down.yards
    return SeenPlay(opening.ravel(), down.call, gain if down.had_ball else -gain)
