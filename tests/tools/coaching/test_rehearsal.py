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
from touchline.tools.coaching.candidates import Menu
from touchline.tools.coaching.rehearsal import rehearse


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
    matchup = KnownMatchup(team_data, {"Shoot within": 1.5, "model's formation": -2})
    found = rehearse(matchup, lesson, 300, seed=1)
    assert found.facts["kept"] and found.facts["matches"] == len(matchup.played) == 300
    assert "(shoot)" in found.advice and "model's formation" not in found.advice
    assert sum("model's formation" in advice for _, advice in matchup.played) < 25
    assert not {seed for seed, _ in matchup.played[:-90]} & {seed for seed, _ in matchup.played[-90:]}


def test_it_seldom_advises_a_team_that_nothing_helps(team_data, lesson):
    files = [rehearse(KnownMatchup(team_data, {}), lesson, 100, seed).advice for seed in range(6)]
    assert sum(bool(grammar.read_advice(text)) for text in files) <= 1


def test_every_option_is_valid_advice_alone_and_with_the_others(team_data, lesson):
    menu = Menu(lesson, team_data, np.random.default_rng(0))
    for candidate in dict(menu.options), *(dict([option]) for option in menu.options):
        text = as_text([], menu.advice(candidate))
        assert "definerule" in text and not grammar.check(text)
