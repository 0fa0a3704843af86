"""Places that follow the ball: learning them, and teaching them during a match."""

from types import SimpleNamespace

import numpy as np
import pytest
from coach_support import HOMES, advised, heard, scatter

from touchline.clients.advice import records as verbs
from touchline.clients.coach.imitation import Imitator
from touchline.clients.coach.places import LAG, learn_places, place_tips
from touchline.clients.coach.training_data import MatchData, Scene, TeamData, TooLittleData
from touchline.grammar import tree
from touchline.protocol import modes
from touchline.protocol.logs.reader import read_soccer_log
from touchline.tools.inprocess import lineup, play


def true_places(ball, is_defending):
    return 0.7 * HOMES + 0.5 * np.real(ball) + 0.2j * np.imag(ball) - 6 * is_defending


@pytest.fixture(scope="module")
def team_data():
    """The ball rolls from touch to touch, and the players trail behind their places for the next one."""
    random = np.random.default_rng(0)
    stops = random.uniform(-45, 45, 1500) + 1j * random.uniform(-30, 30, 1500)
    stop, cycle = np.divmod(np.arange(40 * (len(stops) - 1)), 40)
    ball = stops[stop] + (stops[stop + 1] - stops[stop]) * (cycle + 1) / 40
    is_defending = (random.random(len(stops)) < 0.5)[stop]
    places = true_places(stops[stop + 1, None], is_defending[:, None])
    for time in range(1, len(places)):
        places[time] = (LAG * places[time - 1] + places[time]) / (LAG + 1)
    places += scatter(random, 0.5, *places.shape)
    rivals = np.full_like(places, 52 + 34j)
    rivals[(cycle == 39) & is_defending, 5] = ball[(cycle == 39) & is_defending]
    takers = abs(places - ball[:, None])[:, 1:].argmin(axis=1) + 1
    ours = np.flatnonzero((cycle == 39) & ~is_defending)
    places[ours, takers[ours]] = ball[ours]
    return TeamData("Team", 1, ball, places, rivals, [], [])


def test_the_advice_gives_the_true_place_for_any_ball_and_owner(team_data):
    rules = heard(place_tips(learn_places(team_data)))
    for ball in -30 - 20j, 0j, 19 + 5j, 35 + 25j:
        for owner in 4, -4:
            for shirt in 2, 7, 11:
                home = advised(rules, Scene(ball, HOMES, -HOMES), shirt, owner=owner)[verbs.HOME].figures[0]
                assert abs(complex(home.x[0], home.y[0]) - true_places(ball, owner < 0)[shirt - 1]) < 2.5


def test_a_model_whose_goalie_wears_another_shirt_leaves_our_goalie_alone(team_data):
    swapped = team_data.places[:, [10, *range(1, 10), 0]]
    places = learn_places(TeamData("Team", 1, team_data.ball, swapped, team_data.rivals, [], [])).with_goalie_as_one()
    assert list(places.grids) == list(range(2, 12)) and places.roles[11] == "forward"


def test_a_few_cycles_are_refused(team_data):
    with pytest.raises(TooLittleData, match="too little of Team"):
        learn_places(TeamData("Team", 1, team_data.ball[:50], team_data.places[:50], team_data.rivals[:50], [], []))


class Replay:
    """Stands for the recorder of a match in midfield, in which the two teams have these places."""

    def __init__(self, ball, ours, theirs):
        players = np.concatenate([ours, -theirs], axis=1)
        self.match_data = lambda: MatchData(np.full(len(ball), modes.PLAY_ON), ball, players, [])


def said(imitator, time, score, mode="goal_r"):
    return imitator.see(SimpleNamespace(time=time, score=score, mode=mode), may_speak=True)


def imitator_of(deeper):
    """Our players stand this many metres deeper than theirs do."""
    ball = 20 * np.sin(np.arange(1500) / 40) + 0j
    ours, theirs = true_places(ball[:, None], 0) - deeper, true_places(-ball[:, None], 0)
    ours[:, 5], theirs[:, 5] = ball, -ball  # Somebody must play the ball.
    return Imitator(0, Replay(ball, ours, theirs))


def test_it_teaches_only_a_team_that_is_outplayed_and_stands_differently():
    assert not said(imitator_of(12), 1500, (0, 1))
    assert not said(imitator_of(0), 1500, (0, 9))
    assert not said(imitator_of(8), 1500, (0, 3)) and said(imitator_of(8), 1500, (0, 9))
    assert not said(imitator_of(12), 1500, (0, 3), "play_on")
    assert [type(message) for message in said(imitator_of(12), 1500, (0, 3))] == [tree.Define, tree.Activate]


@pytest.mark.parametrize(("conceded", "is_withdrawn"), [(3, False), (6, True)])
def test_it_withdraws_advice_under_which_play_gets_worse(conceded, is_withdrawn):
    imitator = imitator_of(12)
    _, switch = said(imitator, 1500, (0, 2))
    assert (said(imitator, 3200, (0, conceded)) == [tree.Delete(switch.switches[0].rules)]) == is_withdrawn
    assert not (is_withdrawn and said(imitator, 5000, (0, 9)))


@pytest.mark.filterwarnings("error::touchline.clients.sdk.ServerWarning")
def test_a_novice_is_taught_all_its_places_within_one_break(tmp_path):
    options = ["server::half_time=150", "server::text_logging=false"]
    (result,) = play("balanced", lineup("naive", techniques="P"), seed=1, options=options, out=tmp_path, workers=1)
    log = read_soccer_log(result.logs[0])
    switched = next(index for index, advice in enumerate(log.advice) if advice.text.startswith("(rule"))
    first = log.advice[: switched + 1]
    assert sum(advice.text.count("definerule") for advice in first) == 24
    assert len({log.frames["time"][advice.frame] for advice in first}) == 1
