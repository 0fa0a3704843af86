"""A trainer or a monitor changes the scene after a player has sent its command for the cycle."""

import contextlib

import pytest
from support import TextClient, serving

OPTIONS = """--synch-wait=inf server::synch_mode=true server::coach_w_referee=true server::player_rand=0
    server::ball_rand=0 server::kick_rand=0 server::tackle_exponent=100 server::game_logging=false"""


class Scene:
    """A goalie at (-45, 0) with the ball at its feet."""

    def __init__(self, player, trainer, monitor):
        self.player, self.trainer, self.monitor = player, trainer, monitor

    def command(self, text):
        """Return once the server has read it."""
        self.player.send(text + "(score)")
        self.player.next("(score")

    def train(self, *texts):
        for text in texts:
            self.trainer.send(text)
            assert self.trainer.next("(ok", "(error").startswith("(ok")

    def step(self):
        """The body sense, the ball's position and velocity, and the player's with its direction."""
        self.player.send("(done)")
        body = next(message for message in self.player.until("(think") if message.startswith("(sense_body"))
        self.trainer.send("(look)")
        sight = self.trainer.next("(ok look")
        ball, player = (sight.split(name)[1].split(")")[0].split() for name in ("(b)", "goalie)"))
        return body, [float(word) for word in ball], [float(word) for word in player[:5]]


@pytest.fixture
def scene(tmp_path):
    with serving(tmp_path, *OPTIONS.split()) as server, contextlib.ExitStack() as stack:
        player = stack.enter_context(TextClient(server.port, "(init L (version 19) (goalie))"))
        player.next("(think")
        trainer = stack.enter_context(TextClient(server.port + 1, "(init (version 19))"))
        trainer.next("(player_type (id 17")
        monitor = stack.enter_context(TextClient(server.port, "(dispinit version 5)"))
        monitor.next("(player_type (id 17")
        scene = Scene(player, trainer, monitor)
        scene.train("(change_mode play_on)", "(move (player L 1 goalie) -45 0 0 0 0)", "(move (ball) -44.5 0)")
        yield scene


@pytest.mark.parametrize("command", ["kick 100 0", "tackle 0", "catch 0", "turn 90"])
def test_a_command_counts_but_does_not_act_on_the_new_scene(scene, command):
    scene.command(f"({command})")
    scene.train("(change_mode play_on)", "(move (ball) 10.5 5)", "(move (player L 1) 10 5)")
    scene.command("(dash 100)")  # The cycle's body command is spent.
    body, ball, player = scene.step()
    assert (ball, player) == ([10.5, 5, 0, 0], [10, 5, 0, 0, 0])
    assert "(count 1))" in body.split("(tackle")[1] if "tackle" in command else f"({command.split()[0]} 1)" in body


def test_a_dash_acts_at_the_end_of_the_cycle_as_on_rcssserver(scene):
    scene.command("(dash 100)")
    scene.train("(move (player L 1) 10 5 90)")
    assert scene.step()[2][:2] == [10, 5.6]


def test_a_kick_after_the_move_acts_on_the_new_scene(scene):
    scene.train("(move (ball) 10.5 5)", "(move (player L 1) 10 5)")
    scene.command("(kick 100 0)")
    assert scene.step()[1][0] > 13


def test_a_monitor_that_moves_the_kicker_away_leaves_the_ball_its_kick(scene):
    scene.command("(kick 100 0)")
    scene.monitor.send("(dispplayer 1 1 160 80 0)")
    scene.monitor.send("(check_ball)")
    scene.monitor.next('(msg 0 1 "(ok check_ball')
    _, ball, player = scene.step()
    assert ball[0] > -42
    assert player[:2] == [10, 5]
