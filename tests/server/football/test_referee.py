from random import Random

import pytest

from touchline.protocol.football import terms
from touchline.protocol.football.calls import KickCall
from touchline.protocol.football.game import drives_of
from touchline.protocol.football.terms import COMPLETE, FUMBLE, INCOMPLETE, INTERCEPTION, SACK, TOUCHDOWN
from touchline.server.football import kicks
from touchline.server.football.referee import Referee


def referee_at(seed=1, **situation):
    referee = Referee(600, seed)
    referee.situation = referee.situation._replace(**situation)
    return referee


def place(referee):
    now = referee.situation
    return now.side, now.down, now.distance, now.line


@pytest.mark.parametrize(
    ("before", "outcome", "spot", "ending", "score", "after"),
    [
        ((0, 1, 10, 25), COMPLETE, 28.4, "", (0, 0), (0, 2, 7, 28)),
        ((0, 2, 10, 25), SACK, 20.0, "", (0, 0), (0, 3, 15, 20)),
        ((0, 4, 3, 25), COMPLETE, 27.6, "", (0, 0), (0, 1, 10, 28)),
        ((0, 1, 10, 80), COMPLETE, 99.8, "", (0, 0), (0, 1, 1, 99)),
        ((0, 2, 1, 99), COMPLETE, 99.8, "", (0, 0), (0, 3, 1, 99)),
        ((0, 1, 10, 2), INCOMPLETE, -4.0, "", (0, 0), (0, 2, 10, 2)),
        ((0, 4, 3, 60), INCOMPLETE, 90.0, "downs", (0, 0), (1, 1, 10, 40)),
        ((1, 1, 10, 70), TOUCHDOWN, 100.2, "touchdown", (0, 7), (0, 1, 10, 25)),
        ((1, 1, 10, 2), SACK, -1.0, "safety", (2, 0), (0, 1, 10, 35)),
        ((0, 1, 10, 30), INTERCEPTION, 45.0, "interception", (0, 0), (1, 1, 10, 55)),
        ((0, 1, 10, 90), INTERCEPTION, 104.0, "interception", (0, 0), (1, 1, 10, 20)),
        ((0, 1, 10, 6), FUMBLE, 4.0, "fumble", (0, 0), (1, 1, 4, 96)),
        ((0, 1, 10, 2), FUMBLE, -1.0, "fumble", (0, 7), (0, 1, 10, 25)),
    ],
)
def test_what_a_play_leads_to(before, outcome, spot, ending, score, after):
    referee = referee_at(**dict(zip(("side", "down", "distance", "line"), before, strict=True)))
    down = referee.rule_on_play(0, outcome, spot, 20)
    assert (down.ending, down.score, place(referee)) == (ending, score, after)
    assert referee.situation.drive == bool(ending)


def test_kicks_change_possession():
    punter = referee_at(line=30)
    length = punter.rule_on_kick(KickCall.PUNT).yards
    assert 25 <= length <= 55
    assert place(punter) == (1, 1, 10, 70 - length)
    (deep := referee_at(line=80)).rule_on_kick(KickCall.PUNT)
    assert place(deep) == (1, 1, 10, 20)
    assert (far := referee_at(line=40)).rule_on_kick(KickCall.FIELD_GOAL).ending == "missed_field_goal"
    assert place(far) == (1, 1, 10, 67)
    assert (near := referee_at(line=99)).rule_on_kick(KickCall.FIELD_GOAL).score == (3, 0)
    assert place(near) == (1, 1, 10, 25)


def test_longer_field_goals_are_good_less_often():
    chance = Random(1)
    shares = [sum(kicks.is_field_goal_good(chance, length) for _ in range(1000)) / 1000 for length in (30, 45, 70)]
    assert shares == pytest.approx([0.92, 0.665, 0], abs=0.04)


def test_the_clock_stops_for_an_incompletion_and_ends_both_halves():
    referee = referee_at()
    referee.rule_on_play(0, INCOMPLETE, 40.0, 15)
    assert referee.situation.clock == 595
    referee.rule_on_play(1, COMPLETE, 40.0, 15)
    assert referee.situation.clock == 560
    referee.situation = referee.situation._replace(clock=3)
    assert not referee.rule_on_play(2, terms.SCRAMBLE, 42.0, 15).is_last
    assert (referee.situation.half, referee.situation.clock, place(referee)) == (2, 600, (1, 1, 10, 25))
    referee.situation = referee.situation._replace(clock=3)
    assert referee.rule_on_play(3, TOUCHDOWN, 100.0, 80).is_last
    drives = [(drive.side, drive.plays, drive.yards, drive.ending) for drive in drives_of(referee.downs)]
    assert drives == [(0, 3, 17, "end_of_half"), (1, 1, 75, "touchdown")]
