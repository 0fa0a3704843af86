import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import cross_val_score

from touchline.clients.quarterback import defence_reading
from touchline.clients.quarterback.recogniser import PlayRecogniser
from touchline.protocol.football.terms import OBSERVATION, SIDE_SIZE
from touchline.protocol.records import new_record


def mixture(plays, count=400):
    """Rows that are a play's own symbols, with a fifth of them redrawn."""
    chance = np.random.default_rng(plays)
    patterns, labels = chance.integers(9, size=(plays, 24)), chance.integers(plays, size=count)
    return np.where(chance.random((count, 24)) < 0.2, chance.integers(9, size=(count, 24)), patterns[labels]), labels


@pytest.mark.parametrize("plays", [1, 3, 7])
def test_it_finds_how_many_plays_there_are_and_tells_them_apart(plays):
    rows, labels = mixture(plays)
    recogniser = PlayRecogniser(random_state=0).fit(rows[:300])
    assert recogniser.n_clusters_ == plays
    assert adjusted_rand_score(labels[300:], recogniser.predict(rows[300:])) == 1


def test_a_start_that_fails_is_tried_again():
    class Unlucky(PlayRecogniser):
        failed = False

        def _add_cluster(self, rows, mixture, chance):
            if rows.shape[0] == 400 and not self.failed:
                self.failed = True
                return mixture
            return super()._add_cluster(rows, mixture, chance)

    assert Unlucky(random_state=0).fit(mixture(3)[0]).n_clusters_ == 3


def test_it_works_as_scikit_learn_expects():
    rows, _ = mixture(3, 90)
    recogniser = PlayRecogniser(random_state=1)
    with pytest.raises(NotFittedError):
        recogniser.predict(rows)
    assert clone(recogniser).fit_predict(rows.tolist()).tolist() == recogniser.fit(rows).predict(rows).tolist()
    assert recogniser.predict_proba(rows).sum(axis=1) == pytest.approx(1)
    single = clone(recogniser).set_params(max_clusters=1)
    assert cross_val_score(recogniser, rows, cv=2).mean() > cross_val_score(single, rows, cv=2).mean()
    assert PlayRecogniser().fit(rows[:1]).n_clusters_ == 1


@pytest.mark.parametrize("symbol", [-1, 9, 0.5])
def test_it_refuses_what_is_no_symbol(symbol):
    with pytest.raises(ValueError, match="whole number from 0 to 8"):
        PlayRecogniser().fit([[0, symbol]] * 10)


def test_directions_are_none_and_eight_points_from_downfield():
    observation, found = new_record(OBSERVATION), []
    for movement in (0, 0), (0.1, 0.1), (np.nan, 0), (1, 0.3), (1, 1), (0, 1), (-1, 0.1), (-1, -0.1), (1, -1):
        observation.movements[SIDE_SIZE] = movement
        found.append(defence_reading.direction(observation, SIDE_SIZE))
    assert found == [0, 0, 0, 1, 2, 3, 5, 5, 8]
