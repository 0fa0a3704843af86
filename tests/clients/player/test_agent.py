from dataclasses import replace

from touchline import grammar
from touchline.clients.player.agent import BundledPlayer
from touchline.clients.player.style import load_style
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
