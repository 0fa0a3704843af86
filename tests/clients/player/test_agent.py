from dataclasses import replace

import pytest
from sdk_support import percept, welcome

from touchline import grammar
from touchline.clients.player.agent import BundledPlayer
from touchline.clients.player.style import load_style
from touchline.clients.sdk import role_for
from touchline.protocol import modes
from touchline.tools.inprocess import lineup, play

ADVICE = "(define (definerule R direc ((true) (do our {0} (pos (pt -20 0)))))) (rule (on all))"


class Balanced(BundledPlayer):
    def __init__(self):
        super().__init__(load_style("balanced"))


def digest(players, advice):
    side = lineup("balanced", players=players)
    side = replace(side, advice=tuple(grammar.read_advice(advice)))
    return play(side, "balanced", seed=3, options=["server::half_time=10"], workers=1)[0].digest


def test_the_sdk_player_plays_and_takes_advice_exactly_as_the_compiled_loop_does():
    through_sdk = dict.fromkeys(range(1, 12), Balanced)
    assert digest(through_sdk, "") == digest({}, "") != digest({}, ADVICE) == digest(through_sdk, ADVICE)


@pytest.mark.parametrize(
    ("synch_mode", "x_at_once"), [(False, pytest.approx(-8, abs=8)), (True, pytest.approx(-40, abs=3))]
)
def test_in_real_time_it_acts_before_it_reads_advice(synch_mode, x_at_once):
    def lines_up_at():
        (_, rows), *_ = role.receive(percept(mode=modes.BEFORE_KICK_OFF)) or role.receive(("think",))
        return next(row[1] for row in rows if row[0] == "move")

    role = role_for(Balanced())
    role.receive(welcome(shirt=9, synch_mode=synch_mode))
    role.receive(("hear", 0, "online_coach_left", "(advice (6000 (true) (do our {9} (home (pt -40 0)))))"))
    assert lines_up_at() == x_at_once
    assert lines_up_at() == pytest.approx(-40, abs=3)
