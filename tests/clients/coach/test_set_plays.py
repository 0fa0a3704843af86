import numpy as np
import pytest
from coach_support import HOMES, advised, heard, scatter

from touchline.clients.advice import contains
from touchline.clients.advice.records import DRIBBLE, PASS, POS
from touchline.clients.coach.opponent_models import MODELS, Beliefs
from touchline.clients.coach.set_play_rules import plan_tips
from touchline.clients.coach.set_plays import Plan, Step, likely_taker, plan_restart
from touchline.clients.coach.training_data import Scene
from touchline.protocol import modes

KICK_IN = Scene(5 - 34j, HOMES, -HOMES)


def plan(kind, scene):
    return plan_restart(kind, scene, likely_taker(kind, scene), Beliefs().weights, np.random.default_rng(0))


def test_belief_follows_what_opponents_do_even_when_they_change():
    beliefs, random, end = Beliefs(), np.random.default_rng(0), 10 - 20j
    ways = end + HOMES
    for name, moves in ("all go to the ball", 6 * ways / abs(ways)), ("stand still", 0), ("push up", -6):
        for _ in range(4):
            beliefs.update(KICK_IN, Scene(end, HOMES, -HOMES + moves + scatter(random, 1, 11)), 10)
        assert beliefs.likeliest == name
    assert beliefs.weights.sum() == pytest.approx(1) and len(beliefs.weights) == len(MODELS)


@pytest.mark.parametrize("open_wing", [1, -1])
def test_a_plan_goes_where_the_opponents_are_not(open_wing):
    theirs = np.array([50, 45, *(x - open_wing * y * 1j for x in (-12, 0, 12) for y in (2, 12, 22))])
    found = plan(modes.FREE_KICK, Scene(-10 + 0j, HOMES, theirs))
    assert 2 <= len(found.steps) <= 4 and found.safety > 0.7
    assert found.steps[-1].to.imag * open_wing > 5 and found.steps[-1].to.real > 0
    assert not {1, found.taker} & {step.shirt for step in found.steps}


def test_a_plan_keeps_the_laws():
    assert plan(modes.KICK_OFF, Scene(0j, HOMES / 2 - 10, 10 - HOMES / 2)).steps[0].to.real < 0
    goal_kick = plan(modes.GOAL_KICK, Scene(-47 + 9j, HOMES, -HOMES))
    assert goal_kick.taker == 1 and goal_kick.steps[0].to.real > -36
    assert (
        plan(modes.FREE_KICK, Scene(10 + 0j, HOMES, np.array([50, *(20 + 3j * np.arange(10))]))).steps[0].to.real < 20
    )


def test_short_teams_do_not_stop_the_planner():
    nobody = np.full(11, complex("nan"))
    assert plan(modes.KICK_IN, KICK_IN._replace(theirs=nobody)).safety > 0.99
    assert plan(modes.KICK_IN, KICK_IN._replace(ours=nobody)) is None


def test_a_plans_rules_lead_the_players_through_it_and_then_lapse():
    steps = [Step(7, 5 - 24j), Step(11, 15 - 10j), Step(11, 25 - 10j)]
    rules = heard(plan_tips(modes.KICK_IN, Plan(9, steps, 30, 1, 1), expiry=100))
    at_first, at_second = (KICK_IN._replace(ball=step.to) for step in steps[:2])
    assert contains(advised(rules, KICK_IN, 9, owner=-3, mode="ki_our")[PASS], 5, -24)
    assert contains(advised(rules, KICK_IN, 11, owner=-3, mode="ki_our")[POS], 15, -10)
    assert contains(advised(rules, KICK_IN, 11, owner=9)[POS], 15, -10)
    assert contains(advised(rules, at_first, 7, owner=7)[PASS], 15, -10)
    assert contains(advised(rules, at_second, 11, owner=11)[DRIBBLE], 25, -10)
    assert not advised(rules, at_first, 11, owner=-4)[POS].given
    assert not advised(rules, at_first, 11, owner=7, time=100)[POS].given
