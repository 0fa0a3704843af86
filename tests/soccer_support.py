"""A match to experiment on, with no server. Players 0 to 10 are the left team's and 11 to 21 the right's."""

from touchline.protocol import modes, native
from touchline.protocol.commands import COMMANDS
from touchline.protocol.percepts import PERCEPT
from touchline.protocol.records import new_records
from touchline.server.soccer import interventions, roster, whistle
from touchline.server.soccer.serving import kernels
from touchline.server.soccer.setup import new_match
from touchline.server.soccer.state import CALLS_KEPT

STILL = {"player_rand": 0, "ball_rand": 0, "kick_rand": 0, "allow_mult_default_type": True}


class Pitch:
    def __init__(self, seed=1, **values):
        self.matches = new_match(values, seed)
        self.match = self.matches[0]
        self.ball, self.players = self.match.ball, self.match.players
        self.percepts, self._commands = new_records(PERCEPT, 22), new_records(COMMANDS, 1)
        self._calls_read = 0

    @property
    def mode(self):
        return modes.NAMES[self.match.mode]

    def add(self, index, x, y, body=0.0, version=19):
        roster.join(self.match, index, version, index % 11 == 0)
        self.put(index, x, y, body)
        return self.players[index]

    def put(self, index, x, y, body=0.0):
        interventions.move_player(self.match, index, x, y, body, (0.0, 0.0))

    def put_ball(self, x, y, vx=0.0, vy=0.0):
        interventions.move_ball(self.match, x, y, (vx, vy))

    def set_mode(self, name):
        whistle.change_mode(self.match, modes.NUMBERS[name])
        self.calls()

    def do(self, index, *rows):
        native.read_commands(rows, self._commands)
        return kernels.submit(self.matches, self._commands, index)

    def step(self, cycles=1):
        for _ in range(cycles):
            kernels.advance(self.matches, self.percepts)

    def step_until(self, prefix, most=1000):
        for cycles in range(most):
            if self.mode.startswith(prefix):
                return cycles
            self.step()
        raise AssertionError(f"still {self.mode} after {most} cycles")

    def calls(self):
        """What the referee has said since the last time."""
        first, self._calls_read = self._calls_read, int(self.match.call_count)
        return [modes.call_text(*self.match.calls[n % CALLS_KEPT].item()[1:]) for n in range(first, self._calls_read)]


def in_play(seed=1, **values):
    pitch = Pitch(seed, **({"drop_ball_time": 0, "half_time": -1} | values))
    pitch.set_mode("play_on")
    return pitch


def near(count, trials, probability):
    """Whether a count is within four standard deviations of what these odds predict."""
    return abs(count - trials * probability) <= 4 * (trials * probability * (1 - probability)) ** 0.5
