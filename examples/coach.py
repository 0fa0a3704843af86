"""This coach calls the defence back whenever the team leads.

Usage: python examples/coach.py [TEAM [PORT]]
"""

import sys

from touchline.clients.coach import Pacer
from touchline.clients.sdk import Advise, Briefing, Coach, Sight, run
from touchline.grammar import read_advice

RULE = "(define (definerule Hold direc ((true) (do our {2 3 4 5} (home (rec (pt -45 -20) (pt -30 20)))))))"


class Cautious(Coach):
    def start(self, briefing: Briefing) -> None:
        self.leading = False
        self.pacer = Pacer(briefing)  # The pacer holds advice back until the server will take it.
        self.pacer.add(read_advice(RULE))

    def act(self, sight: Sight) -> list[Advise]:
        side = self.briefing.side
        leading = sight.score[side] > sight.score[1 - side]
        if leading != self.leading:
            self.leading = leading
            self.pacer.add(read_advice("(rule (on Hold))" if leading else "(rule (off Hold))"))
        # Advice waits for the kick-off, because every player has joined by then.
        return self.pacer.release(sight, hold=sight.time == 0)


if __name__ == "__main__":
    team = sys.argv[1] if len(sys.argv) > 1 else "Chasers"
    port = int(sys.argv[2]) if len(sys.argv) > 2 else 6000
    run(Cautious(), team, port=port)
