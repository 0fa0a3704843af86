import numpy as np
import pytest
from coach_support import FORMATION, HOMES, ROLES, scatter

from touchline.clients.coach.formation import best_rectangle, learn_formation, relax
from touchline.clients.coach.marking import assign_marks
from touchline.clients.coach.training_data import TooLittleData


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_a_rectangle_holds_most_of_a_track_but_not_its_strays(random):
    track = 20 - 10j + random.uniform(-12, 12, 3000) + 1j * random.uniform(-5, 5, 3000)
    track[:30] = -45 + 30j
    box = best_rectangle(track, random)
    assert abs(box.centre - (20 - 10j)) < 2
    assert abs(box.size - (24 + 10j)) < 4


def test_springs_settle_where_the_papers_energy_is_least(random):
    # Two players 10 m apart, who are usually 30 m apart. Each moves until its two springs balance.
    pair, anchor = 0.1 * np.exp(-0.01 * 30), 0.05
    moved = 20 * pair / (anchor + 2 * pair)
    centres = relax(np.array([-5, 5 + 0j]), np.array([[0, 30.0], [30, 0]]), random)
    assert centres == pytest.approx([-5 - moved, 5 + moved], abs=0.01)


def test_homes_and_roles_are_found_although_the_team_moves_as_one(random):
    formation = learn_formation(HOMES + scatter(random, 3, 2000, 11) + random.normal(0, 6, (2000, 1)), random)
    assert formation.roles == ROLES
    assert [box.centre for box in formation.homes.values()] == pytest.approx(HOMES, abs=3)
    assert [box.size for box in formation.homes.values()] == [box.size for box in formation.unrelaxed.values()]


def test_an_absent_player_gets_no_home(random):
    places = HOMES + scatter(random, 3, 1000, 11)
    places[:, 5] = places[500:, 8] = places[:500, 9] = np.nan
    formation = learn_formation(places, random)
    assert formation.roles == {shirt: role for shirt, role in ROLES.items() if shirt != 6}
    with pytest.raises(TooLittleData, match="200 cycles"):
        learn_formation(places[:100], random)


def test_defenders_mark_the_forwards_on_their_own_wing():
    marks = assign_marks(FORMATION, FORMATION)
    assert (marks.pop(4), marks.pop(5), list(marks.values())) == (10, 9, [11])
