"""SkilledPlayer as a user meets it: what the world says, what skills do, and what mistakes cause."""

import json
import math
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import free_port, port_options, touchline

from touchline import grammar
from touchline.clients import sdk
from touchline.clients.player import (
    Clear,
    Dribble,
    Face,
    GoTo,
    Hold,
    Intercept,
    KeepGoal,
    KickTo,
    Mark,
    Pass,
    Point,
    Shoot,
    SkilledPlayer,
    Tackle,
)
from touchline.protocol import modes
from touchline.tools.inprocess import lineup, play
from touchline.tools.inprocess.driver import Driver
from touchline.tools.matches.fixture import arrange

ROOT = Path(__file__).parents[3]
SHORT = ["server::half_time=30"]
ADVICE = """(define (definerule R direc ((true) (do our {2} (home (pt -30 -25)))
    (do our {3} (pos (rec (pt -40 20) (pt -35 25))))
    (do our {7} (mark {9})) (do our {0} (pass {10})) (dont our {0} (shoot))))) (rule (on all))"""
CURIOUS = """
from touchline.clients.player import Shoot, SkilledPlayer, World

FIELDS = [name for name in dir(World) if not name.startswith("_")]

class Curious(SkilledPlayer):
    style = "wings"

    def decide(self, world):
        [getattr(world, name) for name in FIELDS], world.can(Shoot())

class Plain(SkilledPlayer):
    def decide(self, world):
        return None
"""


class Statue(SkilledPlayer):
    def decide(self, world):
        return GoTo(-50, 3 * world.me.shirt + 1) if world.mode == "before_kick_off" else []


class Scene:
    """One player decides by `choose`, and everyone else stands where it is put."""

    def __init__(self, choose, *, ball=(0, 0), me=(-0.6, 0), others=None, side=0, shirt=9, mode=modes.PLAY_ON):
        self.worlds = worlds = []
        self.is_on = False
        scene = self

        class Actor(Statue):
            def decide(self, world):
                worlds.append(world)
                world.me, world.ball, world.opponents, world.teammates, world.time  # noqa: B018
                return choose(world) if scene.is_on else super().decide(world)

        sides = [lineup(Statue, name="A", players={shirt: Actor}), lineup(Statue, name="B")][:: -1 if side else 1]
        self.driver = Driver(arrange(sides, [], None, fast=True), 1)
        self.driver.isolation.new_seat = self.driver.isolation.enter = lambda _: None  # The test shares its state.
        self.driver.seat_everyone()
        self.match = match = self.driver.host.match
        while not match.started:
            self.driver.step()
        self.me, self.ball, sign = match.players[11 * side + shirt - 1], match.ball, 1 - 2 * side
        match.mode = mode
        for index, (x, y) in {11 * side + shirt - 1: me, **(others or {})}.items():
            match.players[index].x, match.players[index].y = sign * x, sign * y
        match.ball.x, match.ball.y = sign * ball[0], sign * ball[1]
        self.run(12)
        self.is_on = True

    def run(self, cycles):
        for _ in range(cycles):
            self.driver.step()
        return self

    @property
    def ball_place(self):
        return Point(self.ball.x, self.ball.y)

    @property
    def place(self):
        return Point(self.me.x, self.me.y)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "curious.py").write_text(CURIOUS)
    (tmp_path / "advice.clang").write_text(ADVICE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "examples")
    yield tmp_path
    for name in "curious", "team":
        sys.modules.pop(name, None)


def test_returning_none_plays_the_styles_match_on_both_drivers_whatever_is_asked(folder):
    advice = folder / "advice.clang"
    (bundled,) = play(lineup("wings", advice=advice), "pressing", seed=2, options=SHORT)
    right = lineup("pressing", players={1: "curious:Plain", 9: "curious:Plain"})
    (direct,) = play(lineup("curious:Curious", advice=advice), right, seed=2, options=SHORT)
    command = (
        "match curious:Curious pressing --advice=advice.clang --right-player=9=curious:Plain --fast --seed=2 --json"
    )
    run = touchline(*command.split(), *SHORT, *port_options(free_port()), cwd=folder)
    assert run.returncode == 0, run.stderr
    assert bundled.digest == direct.digest == json.loads(run.stdout)["digest"]


def test_the_example_team_plays_one_match_on_both_drivers(folder):
    (direct,) = play("team:Team", "amateur", seed=2, options=SHORT)
    command = "match team:Team amateur --fast --seed=2 --json", *SHORT, *port_options(free_port()), f"--out={folder}"
    run = touchline(*command[0].split(), *command[1:], cwd=ROOT / "examples")
    assert direct.digest == json.loads(run.stdout)["digest"]
    assert len((ROOT / "examples" / "team.py").read_text().splitlines()) <= 120


@pytest.mark.parametrize("side", [0, 1])
def test_the_world_is_in_the_teams_own_coordinates_and_in_degrees(side):
    scene = Scene(
        lambda world: Face(10, 30), ball=(20, 12), me=(10, 10), others={11 * (1 - side) + 4: (16, 8)}, side=side
    )
    world = scene.run(4).worlds[-1]
    assert world.me.position.distance_to((10, 10)) < 0.5
    assert world.me.body == pytest.approx(90, abs=8)
    assert world.ball.position.distance_to((20, 12)) < 1
    assert world.opponent(5).position.distance_to((16, 8)) < 1
    assert (world.me.shirt, world.me.can_kick, world.mode, world.time) == (9, False, "play_on", scene.match.time)


def test_the_world_says_who_reaches_the_ball_first():
    seen = []
    Scene(
        lambda world: seen.append((world.arrivals, world.first_to_ball, world.is_quickest)) or [],
        ball=(20, 0),
        me=(10, 0),
        others={15: (17, 1)},
    ).run(1)
    arrivals, first, is_quickest = seen[-1]
    assert (first, first.who, first.shirt, is_quickest) == (arrivals[0], "opponent", 5, True)
    assert arrivals[1].who == "me" and 8 <= arrivals[1].cycles <= 14
    assert first.position.distance_to((20, 0)) < 1.5


@pytest.mark.parametrize(
    ("skill", "cycles", "holds"),
    [
        (GoTo(-15, 10, effort=1), 30, lambda scene: scene.place.distance_to((-15, 10)) < 1.2),
        (KickTo(5, 15), 18, lambda scene: scene.ball_place.distance_to((5, 15)) < 3),
        (KickTo(-40, 0, speed=2.7), 4, lambda scene: scene.ball.vx < -2),
        (Clear(), 15, lambda scene: scene.ball_place.length > 15 and scene.ball.x > -8),
        (Hold(), 20, lambda scene: scene.ball_place.distance_to(scene.place) < 1.1),
        (Tackle(), 2, lambda scene: scene.me.tackle_cycles > 0 and scene.ball_place.length > 1),
    ],
    ids=range(6),
)
def test_a_skill_does_what_it_says(skill, cycles, holds):
    assert holds(Scene(lambda world: skill).run(cycles))


def test_a_player_intercepts_dribbles_and_scores():
    def choose(world):
        return Intercept() if not world.me.can_kick else Shoot() if world.me.position.x > 38 else Dribble(45, 0)

    assert Scene(choose, ball=(15, 8), me=(8, 2)).run(90).match.teams[0].score == 1


def test_a_pass_reaches_its_receiver_and_an_option_can_be_played():
    def by_option(world):
        return next(
            (option for option in world.options if option.receiver == 7 and option.target.distance_to((12, 9)) < 2), []
        )

    for choose in lambda world: Pass(7, 12, 9), by_option:
        scene = Scene(choose, others={6: (12, 9)})
        assert min(scene.run(1).ball_place.distance_to((12, 9)) for _ in range(15)) < 2.5
    assert Scene(lambda world: Pass(7), others={6: (12, 9)}).run(6).ball_place.length > 5


def test_a_marker_stands_goal_side_and_a_goalie_catches():
    scene = Scene(lambda world: Mark(5), ball=(10, 0), me=(-15, 5), others={15: (-8, 8)}).run(30)
    assert scene.place.distance_to((-8, 8)) < 4.5 and scene.me.x < -8
    scene = Scene(lambda world: KeepGoal(), ball=(-36, 0), me=(-50, 0), shirt=1, others={15: (-35.3, 0)})
    scene.ball.vx = -2.0
    assert scene.run(14).me.counts.catch > 0 and scene.match.teams[1].score == 0


def test_a_taker_kicks_once_at_a_restart():
    scene = Scene(
        lambda world: KickTo(5, -25) if world.me.can_kick else Intercept(),
        ball=(5, -34),
        me=(3, -28),
        mode=modes.KICK_IN,
    )
    assert (scene.run(80).match.mode, scene.me.counts.kick) == (modes.PLAY_ON, 1)


@pytest.mark.parametrize("skill", [Shoot(), Pass(9), Hold(), Tackle(), KeepGoal(), Dribble(0, 0), Clear()], ids=repr)
def test_an_impossible_skill_only_turns_the_player_to_the_ball(skill):
    possible = []
    scene = Scene(lambda world: possible.append(world.can(skill)) or skill, ball=(0, 10), me=(0, 0)).run(5)
    assert (any(possible), scene.place.length, scene.me.counts.kick + scene.me.counts.tackle) == (False, 0, 0)
    assert math.degrees(scene.me.body) == pytest.approx(90, abs=10)


def test_raw_commands_take_over_the_body_the_neck_or_the_voice():
    scene = Scene(lambda world: [sdk.Dash(100), sdk.TurnNeck(180), sdk.Say("hello")], ball=(30, 5), me=(-20, 0))
    said = int(scene.me.counts.say)
    scene.run(10)
    assert (scene.me.x > -15, round(math.degrees(scene.me.neck)), scene.me.counts.say - said >= 9) == (True, 90, True)
    assert scene.worlds[-1].me.position.distance_to(scene.place) < 1


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        (lambda world: Shoot, r"write Shoot\(...\)"),
        (lambda world: "shoot", "return a skill, an option, commands or None"),
        (lambda world: [Shoot(), sdk.Turn(5)], "a cycle allows one skill"),
        (lambda world: GoTo(math.nan, 0), "GoTo takes a Point"),
        (lambda world: GoTo(3), "GoTo takes a Point"),
        (lambda world: GoTo(0, 0, effort=100), "at most 1"),
        (lambda world: Pass(12), "a shirt from 1 to 11"),
        (lambda world: sdk.Say("0123456789"), "set talks = False"),
    ],
    ids=range(8),
)
def test_a_wrong_decision_is_an_error_that_says_why(choose, cause):
    with pytest.raises(sdk.CommandError, match=cause):
        Scene(choose).run(2)


def test_the_world_cannot_be_changed_or_asked_after_its_cycle():
    kept = []
    with pytest.raises(sdk.CommandError, match="an option of an earlier cycle"):
        Scene(lambda world: kept[0] if kept else kept.extend(world.options) or []).run(3)
    world = Scene(lambda world: []).run(3).worlds[-2]
    assert world.me.shirt == 9
    with pytest.raises(sdk.AgentError, match="read after its cycle"):
        _ = world.place
    with pytest.raises(AttributeError, match="read-only"):
        world.ball = None


@pytest.mark.parametrize("method", ["act", "respond", "hear"])
def test_defining_the_wrong_method_is_an_error(method):
    with pytest.raises(sdk.LoadError, match=rf"defines {method}\(\), but a SkilledPlayer plays by decide"):
        type(SkilledPlayer)("Muddled", (Statue,), {method: lambda self, *_: None})


def test_the_example_team_follows_advice(folder):
    def means(advice):
        side = replace(lineup("team:Team"), advice=tuple(grammar.read_advice(advice)))
        driver = Driver(arrange([side, lineup("wings")], [], None, fast=True), 3)
        driver.seat_everyone()
        players, rows, passes = driver.host.matches.view(np.ndarray)["players"][0], [], []
        minds = [seat._player._minds[0] for seat in driver._seats[:11]]
        for _ in range(1500):
            driver.step()
            rows.append(players["x"] + 1j * players["y"])
            passes += [int(mind.plan.receiver) for mind in minds if mind.plan_tick == mind.tick]
        places = np.array(rows[100:])
        to_ten = np.mean([receiver == 9 for receiver in passes])
        return (
            places[:, 1].imag.mean(),
            np.median(abs(places[:, 2] - (-37.5 + 22.5j))),
            abs(places[:, 6] - places[:, 19]).mean(),
            to_ten,
        )

    (home, pos, mark, to_ten), plain = means(ADVICE), means("")
    assert (home < plain[0] - 8, pos < 6, mark < plain[2] - 3, to_ten > plain[3]) == (True,) * 4, (
        (home, pos, mark, to_ten),
        plain,
    )


def test_each_step_of_the_tutorial_climbs_the_ladder():
    tutorial = {"__name__": __name__}
    for page in "tutorial.md", "skills.md":
        for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL):
            exec(block, tutorial)

    def margin(name, rung):
        ours, theirs = play(tutorial[name], rung, seed=1, options=["server::half_time=150"], workers=1)[0].score
        return ours - theirs

    assert margin("Chaser", "beginner") > 0 > margin("Chaser", "amateur")
    assert margin("Passer", "amateur") > 0 > margin("Passer", "naive")
    assert margin("Poacher", "naive") > 0


def test_points_have_the_usual_geometry():
    point = Point(3, 4)
    assert (point + Point(1, 1), (1, 1) - point, 2 * point, point / 2, -point) == (
        (4, 5),
        (-2, -3),
        (6, 8),
        (1.5, 2),
        (-3, -4),
    )
    assert (point.length, point.distance_to((3, 0)), point.direction_to((3, 9)), point.dot((1, 2))) == (5, 4, 90, 11)
    assert point.rotated(90) == pytest.approx((-4, 3))
    assert point.towards((13, 4), 2) == pytest.approx((5, 4))
    assert [point.distance_to_segment((0, 0), end) for end in ((10, 0), (-9, 0), (0, 0))] == [4, 5, 5]
