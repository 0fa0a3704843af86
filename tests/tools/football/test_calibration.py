"""The game against the paper's rates, with quarterbacks that learn nothing."""

import numpy as np
import pytest

from touchline.protocol.football import terms
from touchline.server.football.playbook import load_playbook
from touchline.tools.football.scripts import RANDOM, best_script, run_script

PAPER = load_playbook("paper")


@pytest.fixture(scope="module")
def answers():
    return [best_script(PAPER, 2000, 11, defence) for defence in range(len(PAPER.defences))]


def share(results, *outcomes):
    return np.isin(results["outcome"], outcomes).mean()


def test_a_poor_quarterback_has_the_papers_rates():
    results = run_script(PAPER, RANDOM, 100_000, 12)
    assert 0.00003 < share(results, terms.TOUCHDOWN) < 0.0004
    assert 0.02 < share(results, terms.INTERCEPTION, terms.FUMBLE) < 0.03


def test_a_good_quarterback_has_the_papers_rates(answers):
    results = np.concatenate([run_script(PAPER, script, 8000, 12, defence) for defence, script in enumerate(answers)])
    assert 0.001 < share(results, terms.TOUCHDOWN) < 0.003
    assert 0.01 < share(results, terms.INTERCEPTION, terms.FUMBLE) < 0.02


def test_each_defence_has_its_own_best_answer(answers):
    for defence, own in enumerate(answers):
        rewards = {script: run_script(PAPER, script, 4000, 13, defence).reward.mean() for script in answers}
        assert rewards.pop(own) > max(rewards.values()) + 5
        assert len(rewards) == 4
