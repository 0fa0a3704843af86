from collections import Counter

import numpy as np
import pytest

from touchline.clients.football_coach.caller import usual_kick
from touchline.clients.football_coach.learning import LearningCoach, PractisedCoach
from touchline.clients.football_coach.repertoire import Repertoire, SeenPlay
from touchline.clients.football_coach.simple import HabitCaller
from touchline.clients.sdk import GameBriefing, KickCall, SeenDown, Situation
from touchline.server.football.field import Field
from touchline.server.football.playbook import load_playbook

BRIEFING = GameBriefing(0, ("a", "b", "c"), ("x", "y", "z"), 900, 0.0, seed=1)
FIRST = Situation(0, 0, 1, 900, 0, 1, 10, 25, (0, 0))
THIRD = FIRST._replace(down=3, distance=2)


@pytest.mark.parametrize(
    ("changes", "kick"),
    [
        ({"down": 3}, None),
        ({"down": 4}, KickCall.PUNT),
        ({"down": 4, "line": 70}, KickCall.FIELD_GOAL),
        ({"down": 4, "line": 70, "distance": 1}, None),
        ({"line": 70, "clock": 10}, KickCall.FIELD_GOAL),
        ({"down": 4, "half": 2, "clock": 60, "score": (0, 3)}, None),
        ({"down": 4, "half": 2, "clock": 60, "score": (0, 3), "line": 70}, KickCall.FIELD_GOAL),
        ({"down": 4, "half": 2, "clock": 60, "score": (0, 4), "line": 70}, None),
    ],
)
def test_the_usual_kicks(changes, kick):
    assert usual_kick(FIRST._replace(**changes)) == kick


def test_habits_depend_on_the_situation_and_differ_between_games():
    favourites = set()
    for seed in range(6):
        (caller := HabitCaller()).brief(GameBriefing(0, "abc", "0123456789", 900, 0.0, seed))
        counts = [Counter(caller.call_defence(each) for _ in range(200)).most_common(1)[0] for each in (FIRST, THIRD)]
        assert all(140 < count < 185 for _, count in counts)
        favourites.add(tuple(call for call, _ in counts))
    assert len(favourites) > 3
    assert any(first != third for first, third in favourites)


def seen(chance, situation, had_ball, call, other):
    """Each call beats the other side's call of the same number, which shows only in how its players move."""
    positions = chance.normal((situation.line, 3 * other), 0.3, (5, 16, 2))
    return SeenDown(situation, had_ball, call, "run", 10 * ((call == other) == had_ball), positions)


@pytest.mark.parametrize("has_ball", [True, False])
@pytest.mark.parametrize("practice", [0, 10])
def test_the_learning_coach_finds_the_answer_to_each_habit(has_ball, practice):
    chance, successes = np.random.default_rng(1), {}
    for kind in LearningCoach, PractisedCoach:
        (coach := kind()).brief(BRIEFING)
        pairs = list(np.ndindex(3, 3)) * practice
        coach.practise([seen(chance, FIRST, has_ball, call, other) for call, other in pairs])
        coach.brief(BRIEFING)
        answers = []
        for situation, habit in [(FIRST, 2), (THIRD, 1)] * 20:
            call = coach.choose(situation, has_ball)
            coach.review(seen(chance, situation, has_ball, call, habit))
            answers.append(call == habit)
        successes[kind] = np.mean(answers[20:])
    assert successes[LearningCoach] > 0.85 > 0.75 > successes[PractisedCoach]


def test_the_books_defences_fall_into_a_cluster_each():
    field, plays, defences = Field(load_playbook("full"), 1, noise=0.2), [], []
    for _ in range(300):
        field.snap(line=30)
        for _ in range(3):
            field.step(7)
        plays.append(SeenPlay(field.observation["positions"][8:].flatten(), 0, 0))
        defences.append(int(field.game["defence"]))
    repertoire = Repertoire(10, 1, 16)
    repertoire.add(plays[:260])
    for play in plays[260:]:
        repertoire.add([play])
    assert len(set(zip(repertoire.clusters, defences, strict=True))) == len(set(repertoire.clusters)) == 10
