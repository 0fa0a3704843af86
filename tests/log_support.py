"""Logs for tests: a scripted one whose every event is known, and those of real matches."""

from touchline.protocol.football import log as football
from touchline.protocol.football import terms
from touchline.tools import inprocess

HOMES = {
    (side, shirt): (sign * 4.0 * (12 - shirt), 3.0 * shirt - 18)
    for side, sign in (("l", -1), ("r", 1))
    for shirt in range(1, 12)
}
ADVICE = (
    '(define (definer "Box" (rec (pt 36 -20) (pt 52 20)))'
    " (definerule Back direc ((true) (do our {2} (home (rec (pt -45 -32) (pt -25 -22)))) (do our {3} (mark {9})))))"
)
KICK, KICK_FAULT, CATCH, TACKLE, TACKLE_FAULT, YELLOW = 0x2, 0x6, 0x10, 0x1000, 0x2000, 0x40000


class Script:
    """Writes a version 6 log in which the players turn on the spot, unless their side is in `silent`."""

    def __init__(self, left="Reds", right="Blues", players=tuple(HOMES)):
        self.teams, self.players = (left, right), players
        self.lines = ["ULG6", "(server_param (ball_decay 0.94)(goal_width 14.02))", "(player_param (player_types 1))"]
        self.time, self.ball, self.booked = 0, (0.0, 0.0), set()
        self.turns, self.silent = dict.fromkeys(HOMES, 0), set()
        self.mode("kick_off_l").score(0, 0).show()

    def mode(self, name):
        self.lines.append(f"(playmode {self.time} {name})")
        return self

    def score(self, *numbers):
        self.lines.append(f"(team {self.time} {' '.join(map(str, (*self.teams, *numbers)))})")
        return self

    def note(self, text):
        self.lines.append(f'(msg {self.time} 1 "{text}")')
        return self

    def show(self, ball=None, states=(), *, stopped=False, velocity=(0, 0)):
        self.time, self.ball = self.time + (not stopped), ball or self.ball
        rows = ["((b) {:.4f} {:.4f} {:.4f} {:.4f})".format(*self.ball, *velocity)]
        for side, shirt in self.players:
            state = 1 | 8 * (shirt == 1) | dict(states).get((side, shirt), 0) | YELLOW * ((side, shirt) in self.booked)
            x, y = HOMES[side, shirt]
            body = f"0 {state:#x} {x:g} {y:g} 0 0 0 0 (v h 90) (fp 0 0) (s {8000 - self.time} 1 1 130600)"
            self.turns[side, shirt] += side not in self.silent
            rows.append(f"(({side} {shirt}) {body} (c 0 0 {self.turns[side, shirt]} 0 0 0 0 0 0 0 0 0))")
        self.lines.append(f"(show {self.time} {' '.join(rows)})")
        return self

    def wait(self, cycles):
        for _ in range(cycles):
            self.show()
        return self

    def kick(self, player, target, cycles=5, how=KICK):
        """The ball goes from the player's feet to a place or to another player."""
        (x, y), (end_x, end_y) = HOMES[player], HOMES.get(target, target)
        step = (end_x - x) / cycles, (end_y - y) / cycles
        self.show((x, y))
        for cycle in range(1, cycles + 1):
            self.show((x + cycle * step[0], y + cycle * step[1]), {player: how} if cycle == 1 else {}, velocity=step)
        return self

    def text(self):
        return "\n".join([*self.lines, ""])

    def finish(self):
        return self.mode("time_over").show().note("(result 200001010000 some-vs-other)")

    def save(self, path):
        path.write_text(self.text(), encoding="utf-8")
        return path


def scripted_match(left="Reds", right="Blues"):
    """Left passes and is intercepted; right scores at cycle 91, and is booked at 112. Advice is heard at 30."""
    script = Script(left, right).mode("play_on").wait(29)
    script.note(f"(online_coach_left 30 {ADVICE})").note("(online_coach_left 30 (rule (on all)))").wait(30)
    script.kick(("l", 11), ("l", 8)).kick(("l", 8), ("l", 5), cycles=6).wait(2)
    script.kick(("r", 11), ("r", 9), cycles=4).kick(("r", 9), (-53, 0), cycles=9)
    script.mode("goal_r").score(0, 1).show().show(stopped=True).show(stopped=True).mode("kick_off_l").show((0.01, 0))
    script.mode("play_on").wait(19).booked.add(("r", 4))
    return script.mode("foul_charge_r").show().mode("free_kick_l").wait(60).finish()


def play_match(folder, *options, seed=1, left="balanced"):
    """Returns the paths of its game log and its command log."""
    inprocess.play(left, "balanced", seed=seed, out=folder, options=["server::half_time=30", *options], workers=1)
    return next(folder.glob("*.rcg*")), next(folder.glob("*.rcl*"))


def football_log(path, defence="Blitz", **terms_of_series):
    """Three plays of ten steps: a catch for 7 yards, an interception, and a touchdown. Each is thrown at step 5."""
    fields = football.header(seed=1, engine=1, playbook="book", noise=0, offences=["Sweep"], defences=[defence, "Zone"])
    fields |= terms_of_series
    places = [(50 + (-3 if player < 8 else 4), 4 * (player % 8) - 14) for player in range(16)]
    routes = [[place, *[(place[0] + 9, place[1])] * terms.MAX_WAYPOINTS] for place in places]
    messages = []
    for play, (outcome, yards) in enumerate([(terms.COMPLETE, 7), (terms.INTERCEPTION, 0), (terms.TOUCHDOWN, 50)], 1):
        snap = {
            "offence": 0,
            "defence": int(play == 2),
            "line": 50,
            "routes": routes,
            "tasks": [1] * 16,
            "marks": [-1] * 16,
        }
        messages.append(("snap", snap | {"play": play}))
        for step in range(10):
            held, known = step <= 5, 0 if step >= 3 else -1
            frame = {"play": play, "step": step, "carrier": held - 1, "receiver": -1 if held else 2, "aim": (57, -6)}
            frame |= {"action": (terms.THROW_WR1 if step == 5 else terms.NOOP) if held else -1, "positions": places}
            frame |= {"cluster": known, "recognised": known, "ball": (47 + step, -6, 2)}
            messages.append(
                ("frame", frame | {"values": [10.5 * action - 20 for action in range(8)] if held else None})
            )
        messages.append(("result", {"play": play, "outcome": outcome, "yards": yards, "reward": 10 * yards}))
    path.write_bytes(football.encode_start(fields) + football.encode([*messages, ("end",)]))
    return path
