"""The client's reading of the text wire. tests/clients/sdk/test_wires_agree.py compares it with the native wire."""

import math

import pytest

from touchline.protocol import modes, percepts
from touchline.protocol.pitch import LANDMARKS, LEFT, NOBODY, RIGHT
from touchline.protocol.text import reading, reading_senses

BODY = (
    "(sense_body 41 (view_mode high wide) (stamina 7012.5 0.9 99000) (speed 0.31 -12) (head_angle 45) (kick 1)"
    " (dash 2) (turn 3) (say 8) (turn_neck 6) (catch 4) (move 5) (change_view 7) (change_focus 12)"
    " (arm (movable 2) (expires 17) (target 9.5 -30) (count 10)) (focus (target r 9) (count 11))"
    " (tackle (expires 6) (count 9)) (collision (ball) (post)) (foul (charged 3) (card yellow)) (focus_point 4 -8))"
)


def without_nan(row):
    return tuple(None if isinstance(value, float) and math.isnan(value) else value for value in row)


def test_sense_body_fills_each_field():
    time, row = reading_senses.read_sense_body(BODY)
    assert time == 41
    assert row[:12] == (percepts.WIDE, 1, 2, 17, RIGHT, 9, 6, 1, 0, 1, 3, percepts.YELLOW)
    assert row[12:] == (7012.5, 0.9, 99000, 0.31, -12, 45, 9.5, -30, 4, -8, tuple(range(1, 13)))


def test_see_sorts_things_into_lists():
    text = "(see 7 ((g r) 40 2) ((f c) 5 -8 0.1 -0.2) ((f moon) 1 1) ((F) 2 170) ((B) 1 99) ((l t) 14))"
    seen = reading_senses.read_see(text, "Us", LEFT)
    names = list(LANDMARKS)
    assert list(map(without_nan, seen["flags_seen"])) == [
        (names.index("g r"), 40, 2, None, None),
        (names.index("f c"), 5, -8, 0.1, -0.2),
        (percepts.FELT_FLAG, 2, 170, None, None),
    ]
    assert without_nan(*seen["balls"]) == (percepts.FELT_BALL, 1, 99, None, None)
    assert without_nan(*seen["lines"]) == (2, None, 14, None, None)
    assert not any(reading_senses.read_see("(see 7)", "Us", LEFT).values())


@pytest.mark.parametrize(
    ("text", "identity", "numbers"),
    [
        ('(p "Us" 4) 8 1 2 3 4 5', (RIGHT, 4, 0, 0, percepts.IDLE), (8, 1, 2, 3, 4, 5, None)),
        ('(p "Them" 1 goalie) 8 1 2 3 4 5 6 t', (LEFT, 1, 1, 0, percepts.TACKLING), (8, 1, 2, 3, 4, 5, 6)),
        ('(p "Them") 45 -3 k', (LEFT, 0, 0, 0, percepts.KICKED), (45, -3, None, None, None, None, None)),
        ('(p "Us") 45 -3 60', (RIGHT, 0, 0, 0, percepts.IDLE), (45, -3, None, None, None, None, 60)),
        ("(p) 12", (NOBODY, 0, 0, 0, percepts.IDLE), (None, 12, None, None, None, None, None)),
        ("(P) 2 150", (NOBODY, 0, 0, 1, percepts.IDLE), (2, 150, None, None, None, None, None)),
    ],
)
def test_a_players_details_fade(text, identity, numbers):
    (row,) = reading_senses.read_see(f"(see 0 ({text}))", "Us", RIGHT)["players"]
    assert without_nan(row) == identity + numbers


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ('(hear 5 self "a (b)")', (5, percepts.SELF, 9, 1, 5, None, "a (b)")),
        ('(hear 5 -40 our 3 "go")', (5, percepts.TEAM_MATE, 3, 1, 2, -40, "go")),
        ('(hear 5 12 opp "7")', (5, percepts.OPPONENT, 0, 1, 1, 12, "7")),
        ("(hear 5 our 3)", (5, percepts.TEAM_MATE, 3, 0, 0, None, "")),
        ("(hear 5 opp)", (5, percepts.OPPONENT, 0, 0, 0, None, "")),
    ],
)
def test_talk(text, row):
    assert without_nan(reading_senses.read_talk(text, 9)) == row


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("(hear 30 referee corner_kick_r)", (30, "referee", "corner_kick_r")),
        ("(hear referee 30 corner_kick_r)", (30, "referee", "corner_kick_r")),
        ('(hear 30 referee "time_over")', (30, "coach", "time_over")),
        ("(hear 30 referee once more)", (30, "coach", "once more")),
        ('(hear 30 (p "Us" 1 goalie) "mine")', (30, ("p", "Us", 1), "mine")),
        ("(hear 30 online_coach_right (delete all))", (30, "online_coach_right", "(delete all)")),
    ],
)
def test_other_speakers(text, heard):
    assert reading_senses.read_talk(text, 9) is None
    assert reading.read_hear(text) == heard


def test_every_call_reads_back():
    calls = [(modes.CALL_MODE, modes.SIDE[mode], mode) for mode in modes.NUMBERS.values()]
    for kind, text in enumerate(modes.CALL_TEXTS[1:], 1):
        calls.append((kind, RIGHT if "{side}" in text else NOBODY, 10 if "{number}" in text else 0))
    assert [reading.read_call(modes.call_text(*call)) for call in calls] == calls
    assert reading.read_call("training Dribble 1") is None


def test_see_global_tells_sides_by_name():
    text = '(see_global 9 ((b) 1 2 3 4) ((p "B" 1 goalie) 5 6 0 0 90 10 -45 k y) ((p "B" 2) 1 1 0 0 0 0 f))'
    time, ball, players = reading_senses.read_see_global(text, ["A"])
    assert (time, ball) == (9, (1, 2, 3, 4))
    assert list(map(without_nan, players)) == [
        (RIGHT, 1, 1, 5, 6, 0, 0, 90, 10, -45, percepts.KICKED, percepts.YELLOW),
        (RIGHT, 2, 0, 1, 1, 0, 0, 0, 0, None, percepts.FOULED, percepts.NO_CARD),
    ]


def test_fullstate_puts_the_score_left_first():
    text = (
        "(fullstate 8 (pmode goalie_catch_ball_r) (vmode high normal) (score 3 1) ((b) 50 1 0 0)"
        " ((p r 1 g 4) 50 1 0 0 170 20 5 1.5708 (focus_point 0 0) (stamina 7000 1 0.9 100) t r))"
    )
    frame = reading_senses.read_fullstate(text, RIGHT)
    goalie = frame["players"][11]
    assert (modes.NAMES[frame["mode"]], frame["held"], frame["score"].tolist()) == ("free_kick_r", 1, [1, 3])
    assert goalie[["playing", "goalie", "type", "action", "card"]].item() == (1, 1, 4, percepts.TACKLING, percepts.RED)
    assert goalie["pointing"] == pytest.approx(-80, abs=0.01)
    assert frame["players"]["playing"].sum() == 1


def test_parameters_take_their_types():
    values = reading.read_parameters(
        '(server_param (synch_mode 1)(port 7)(maxpower 50)(team_l_start "a (b)"))', "server"
    )
    chosen = [values[name] for name in ("synch_mode", "port", "maxpower", "team_l_start", "ball_decay")]
    assert repr(chosen) == "[True, 7, 50.0, 'a (b)', 0.94]"


@pytest.mark.parametrize("text", ["", "ok", "()", "(ok", "(ok))", "(ok)(ok)"])
def test_an_array_must_be_one_list(text):
    with pytest.raises(ValueError, match="one list"):
        reading.read_array(text)
