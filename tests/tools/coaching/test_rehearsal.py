"""The search for advice, on a team whose response to it is known."""

import dataclasses
import types

import numpy as np
import pytest
from coach_support import HOMES, scatter, wing_passes

from touchline import grammar
from touchline.clients.coach.lesson import learn
from touchline.clients.coach.phrases import as_text
from touchline.clients.coach.training_data import TeamData
from touchline.tools.coaching.candidates import MODELS, Candidate, Menu
from touchline.tools.coaching.rehearsal import rehearse
from touchline.tools.coaching.search import Search
from touchline.tools.coaching.shapes import STEPS, reshaped, shape_facts


@pytest.fixture(scope="module")
def team_data():
    random = np.random.default_rng(0)
    ball = scatter(random, 15, 1000)
    places = HOMES + ball[:, None] / 3 + scatter(random, 2, 1000, 11)
    return TeamData("Team", 1, ball, places, -places, wing_passes(random, 60), [])


@pytest.fixture(scope="module")
def lesson(team_data):
    return learn(team_data, team_data)


@dataclasses.dataclass
class KnownMatchup:
    team_data: TeamData
    effects: dict[str, float]  # of words in the advice
    played: list[tuple[int, str]] = dataclasses.field(default_factory=list)

    def play_and_read_logs(self, seeds):
        self.played += [(seed, "") for seed in seeds]
        return types.SimpleNamespace(team_data=lambda name: self.team_data), "Team", "Other"

    def goal_difference(self, seed, advice):
        self.played.append((seed, advice))
        luck = np.random.default_rng([seed, len(advice)]).normal(0, 1.5)
        return round(luck + sum(effect for words, effect in self.effects.items() if words in advice))


def test_it_keeps_what_helps_and_soon_stops_trying_what_hurts(team_data, lesson):
    matchup = KnownMatchup(team_data, {"Shoot within": 1.5, "Places: the model's": -2})
    found = rehearse(matchup, lesson, 300, seed=1)
    assert found.facts["kept"] and found.facts["matches"] == len(matchup.played) == 300
    assert "(shoot)" in found.advice and "Places: the model's" not in found.advice
    assert sum("Places: the model's" in advice for _, advice in matchup.played) < 40
    assert not {seed for seed, _ in matchup.played[:-60]} & {seed for seed, _ in matchup.played[-60:]}


def test_it_seldom_advises_a_team_that_nothing_helps(team_data, lesson):
    files = [rehearse(KnownMatchup(team_data, {}), lesson, 100, seed).advice for seed in range(6)]
    assert sum(bool(grammar.read_advice(text)) for text in files) <= 1


def test_every_option_is_valid_advice_alone_and_with_the_others(team_data, lesson):
    menu = Menu(lesson, team_data, np.random.default_rng(0))
    everything = Candidate(dict(menu.options), MODELS, np.full(STEPS, 2.5))
    for candidate in everything, *(Candidate(dict([option])) for option in menu.options):
        text = as_text([], menu.advice(candidate))
        assert "definerule" in text and not grammar.check(text)


def test_a_step_moves_one_line_with_the_ball_in_one_zone(lesson):
    shape = np.eye(STEPS)[0]
    (changed,) = (row for row in shape_facts(shape) if row["forward"])
    assert changed == {"line": "defenders", "ball": "at our goal", "forward": 4.0, "width": 1.0}
    for shirt, grid in reshaped(lesson.places, shape).grids.items():
        moved = (grid - reshaped(lesson.places, 0 * shape).grids[shirt])[0, :, 1]
        assert moved[2] == pytest.approx(4 * 19 / 45 * (lesson.places.roles[shirt] == "defender"))
        assert not moved[3:].any()


def test_the_expected_gain_of_a_searched_shape_is_not_flattered():
    errors, gains = [], []
    for seed in range(12):
        random = np.random.default_rng(seed)
        slopes, search = random.normal(0, 0.16, STEPS), Search([], [MODELS], random)

        def worth(candidate, slopes=slopes):
            return bool(candidate.places) * (slopes @ candidate.shape - 0.08 * candidate.shape @ candidate.shape)

        for _ in range(10):
            for candidate in search.propose([MODELS] * 27 + [""] * 3):
                search.note(candidate, worth(candidate) + random.normal(0, 2.4))
        finalist = search.finalist([MODELS])
        gains.append(worth(finalist))
        errors.append(search.expected_gain(finalist)[0] - gains[-1])
    assert np.mean(gains) > 0.4 and abs(np.mean(errors)) < 0.4
