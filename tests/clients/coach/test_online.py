"""The online coach in whole matches, where any refusal would be a warning."""

import pickle

import numpy as np
import pytest

from touchline import grammar
from touchline.clients.coach.training_data import SightRecorder, match_data_of
from touchline.clients.sdk import Coach
from touchline.grammar import tree
from touchline.protocol import modes
from touchline.protocol.events import SightWatcher
from touchline.protocol.logs.reader import read_soccer_log
from touchline.tools.inprocess import lineup, play

pytestmark = pytest.mark.filterwarnings("error::touchline.clients.sdk.ServerWarning")


def match(left, right, seconds, out=None):
    options = [f"server::half_time={seconds}", "server::text_logging=false"]
    return play(left, right, seed=5, options=options, out=out, workers=1)[0]


def test_with_no_logs_it_learns_on_either_side_and_plans_each_restart_in_time(tmp_path):
    sides = (lineup(style, techniques="FSRM") for style in ("balanced", "possession"))
    log = read_soccer_log(match(*sides, 150, tmp_path).logs[0])
    for side in 0, 1:
        names, plan_stands = set(), False
        for advice in (each for each in log.advice if each.side == side):
            message = grammar.parse(advice.text)
            mentioned = {node.text for node in tree.walk(message) if isinstance(node, tree.RuleName)}
            names |= {name.rstrip("0123456789") for name in mentioned}
            if "Set0" in mentioned and not isinstance(message, tree.Define):
                assert plan_stands == isinstance(message, tree.Delete)
                plan_stands = not plan_stands
                mode = log.frames["mode"][advice.frame]
                assert not plan_stands or (modes.IS_RESTART[mode] and modes.SIDE[mode] == side)
        assert {"Set", "Mark"} <= names and {"Pass", "Block"} & names


def test_dozing_between_restarts_changes_nothing(tmp_path):
    coached = lineup("balanced", techniques="S")
    # While a log is written, the coach is shown every cycle.
    assert match(coached, "wings", 80).digest == match(coached, "wings", 80, tmp_path).digest
    assert match(coached, "wings", 80).digest != match("balanced", "wings", 80).digest


def test_a_coachs_own_data_agrees_with_the_logs(tmp_path):
    recorder = SightRecorder(SightWatcher())

    class Filming(Coach):
        def act(self, sight):
            recorder.see(sight)
            if sight.mode == "time_over":  # The seat has its own copy of the recorder.
                (tmp_path / "seen").write_bytes(pickle.dumps(recorder.match_data()))

    log = read_soccer_log(match("balanced", lineup("possession", coach=Filming), 60, tmp_path).logs[0])
    own = pickle.loads((tmp_path / "seen").read_bytes())
    seen, logged = (match_data.team_data(1, "Right") for match_data in (own, match_data_of(log)))
    assert np.allclose(seen.places, logged.places, atol=0.01, equal_nan=True)
    assert seen.places[:, 0].real.mean() < -40
    # A coach must infer who touched the ball, where a log says so.
    assert len(logged.passes) > 3 and len(seen.passes) == pytest.approx(len(logged.passes), rel=0.1, abs=1)
