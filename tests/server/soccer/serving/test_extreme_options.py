"""Options at the ends of their ranges give a match that can be played."""

import json

import pytest
from support import touchline

LOWEST = "player_decay=1e-6 ball_decay=1e-6 visible_angle=1 minneckang=0 maxneckang=0 stamina_max=0 max_dash_power=0"
HIGHEST = """player_decay=1 ball_decay=1 player_rand=1 ball_rand=1 visible_angle=360 minneckang=-360 maxneckang=360
    wind_force=100 wind_rand=100"""


@pytest.mark.parametrize("options", ["player_decay=1", LOWEST, HIGHEST], ids=["no friction", "lowest", "highest"])
def test_the_bundled_teams_play_to_the_end(options):
    settings = [f"server::{option}" for option in [*options.split(), "half_time=10"]]
    run = touchline("match", "--in-process", "--json", "--seed=1", *settings)
    assert run.returncode == 0, run.stderr
    assert "Warning" not in run.stderr
    assert json.loads(run.stdout)["cycles"] >= 200
