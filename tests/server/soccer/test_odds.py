"""The odds of tackles, catches, fouls and cards."""

from collections import Counter

import pytest
from soccer_support import STILL, in_play, near

from touchline.protocol.percepts import NO_CARD, RED, YELLOW
from touchline.server.soccer import roster

TRIALS = 800


def reset(pitch, *indices):
    pitch.set_mode("play_on")
    for index in indices:
        roster.join(pitch.match, index, 19, False)
        player = pitch.players[index]
        player.tackle_cycles = player.charged_cycles = player.catch_ban = player.card = 0


@pytest.mark.parametrize(("ahead", "aside"), [(1.7, 0.0), (1.5, 1.0), (0.5, 0.0), (2.1, 0.0), (-0.5, 0.0)])
def test_a_tackle_fails_more_often_at_full_stretch(ahead, aside):
    pitch, wins = in_play(**STILL), 0
    pitch.add(1, 0, 0)
    for _ in range(TRIALS):
        reset(pitch, 1)
        pitch.put(1, 0, 0)
        pitch.put_ball(ahead, aside)
        pitch.do(1, ("tackle", 0, 0))
        pitch.step()
        wins += pitch.ball.x != ahead
    odds = max(1 - (ahead / 2) ** 6 - (aside / 1.25) ** 6, 0) if ahead > 0 else 0
    assert near(wins, TRIALS, odds)


def test_a_tackler_stays_down_for_ten_cycles():
    pitch = in_play(**STILL)
    player = pitch.add(1, -20, 0)
    pitch.do(1, ("tackle", 0, 0))
    for _ in range(11):
        pitch.do(1, ("dash", 100, 0))
        pitch.step()
    assert player.counts.dash == 1


@pytest.mark.parametrize(("ahead", "odds"), [(0.9, 0.8), (1.2, 0.4), (1.32, 0.2), (1.5, 0.0)])
def test_a_catch_is_less_sure_in_the_stretch(ahead, odds):
    pitch, catches = in_play(**STILL, catch_probability=0.8), 0
    pitch.match.params.types[0].catchable_area_l_stretch = 1.2
    pitch.add(0, -50, 0)
    for _ in range(TRIALS):
        reset(pitch, 0)
        pitch.put_ball(-50 + ahead, 0)
        pitch.put(0, -50, 0)
        pitch.do(0, ("catch", 0))
        pitch.step()
        catches += pitch.mode == "free_kick_l"
    assert near(catches, TRIALS, odds)


def tackle_from_behind(pitch, intentional, victim_runs=True):
    reset(pitch, 1, 12)
    pitch.put_ball(1.2, 0)
    pitch.put(1, 0, 0)
    pitch.put(12, 0.7, 0)
    pitch.players[12].dash_memory = 0
    pitch.do(1, ("tackle", 0, intentional))
    if victim_runs:
        pitch.do(12, ("dash", 1, 0))
    pitch.step()
    return pitch.mode == "foul_charge_l", pitch.players[1].card


@pytest.mark.parametrize(
    ("intentional", "victim_runs", "expected"),
    [
        (0, True, {NO_CARD: 0.5 * 0.75, YELLOW: 0.5 * 0.25}),
        (1, True, {YELLOW: 0.5 * 0.75, RED: 0.5 * 0.25}),
        (1, False, {NO_CARD: 0.5}),
        (0, False, {}),
    ],
)
def test_fouls_and_cards(intentional, victim_runs, expected):
    pitch = in_play(**STILL, red_card_probability=0.25)
    pitch.add(1, -5, 0)
    pitch.add(12, 5, 0)
    outcomes = Counter(tackle_from_behind(pitch, intentional, victim_runs) for _ in range(TRIALS))
    success = 1 - 0.6 ** (10 if intentional else 6)
    for card in NO_CARD, YELLOW, RED:
        assert near(outcomes[True, card], TRIALS, success * expected.get(card, 0))


def test_a_second_yellow_card_sends_a_player_off():
    pitch = in_play()
    player = pitch.add(1, -5, 0)
    roster.show_card(pitch.match, 1, YELLOW)
    roster.show_card(pitch.match, 1, YELLOW)
    assert pitch.calls() == ["yellow_card_l_2", "yellow_card_l_2", "red_card_l_2"]
    assert (player.playing, player.card) == (0, RED)


def test_the_order_in_which_commands_arrive_changes_nothing():
    def contest(order):
        pitch = in_play(seed=5)
        pitch.add(1, -0.8, 0)
        pitch.add(12, 0.8, 0.1, 180)
        pitch.add(13, 0, -0.9, 90)
        rows = {1: ("tackle", 20, 1), 12: ("dash", 80, 0), 13: ("kick", 70, 10)}
        for _ in range(40):
            for index in order:
                pitch.do(index, rows[index], ("say", f"from {index}"))
            pitch.step()
        return pitch.matches.tobytes(), pitch.percepts.tobytes()

    assert contest([1, 12, 13]) == contest([13, 1, 12]) == contest([12, 13, 1])
