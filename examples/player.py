"""This player runs to the ball and kicks it at the goal.

Usage: python examples/player.py [TEAM [PORT]]
"""

import sys

from touchline.clients.sdk import LEFT, Briefing, ChangeView, Command, Dash, Kick, Move, Percept, Player, Turn, run


class Chaser(Player):
    def start(self, briefing: Briefing) -> None:
        self.goal = "g r" if briefing.side == LEFT else "g l"

    def act(self, percept: Percept) -> list[Command]:
        if percept.body.view_width != "narrow":
            return [ChangeView("narrow")]  # Only the narrow view sees in every cycle.
        if percept.mode in ("before_kick_off", "goal_l", "goal_r"):
            return [Move(-10, 5 * self.briefing.shirt - 30)]
        ball, goal = percept.ball, percept.flag(self.goal)
        if ball is None or ball.distance is None:
            return [Turn(55)]
        if ball.distance < 1.0:
            return [Kick(100, goal.direction) if goal else Kick(20, 70)]
        if abs(ball.direction) > 15:
            return [Turn(ball.direction)]
        return [Dash(80)]


if __name__ == "__main__":
    team = sys.argv[1] if len(sys.argv) > 1 else "Chasers"
    port = int(sys.argv[2]) if len(sys.argv) > 2 else 6000
    run(Chaser(), team, port=port)
