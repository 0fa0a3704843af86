import pytest
from sdk_support import briefing

from touchline.clients.coach import Pacer
from touchline.clients.coach.message_queue import ANSWER_WAIT
from touchline.clients.sdk import BallState, CommandError, Sight
from touchline.grammar import kind, read_advice

OK = ("ok", "say")


def define(name):
    return f"(define (definerule {name} direc ((true) (do our {{2}} (hold)))))"


def pacer_with(*texts, bold=False, **server):
    pacer = Pacer(briefing(**server), bold=bold)
    for text in texts:  # one by one, so that they are not packed together
        pacer.add(read_advice(text))
    return pacer


def step(pacer, time, mode, *replies, calls=()):
    """The kinds of message released."""
    sight = Sight(time, mode, (0, 0), BallState(0, 0, 0, 0), (), calls=calls, replies=replies)
    return [kind(command.advice) for command in pacer.release(sight)]


def times_sent(pacer, times, mode):
    """When each message goes to a server that takes them all."""
    sent, replies = [], []
    for time in times:
        released = step(pacer, time, mode, *replies)
        sent, replies = sent + [time] * len(released), [OK] * len(released)
    return sent


def test_restarts_and_stoppages_take_a_message_every_cycle():
    for mode in "before_kick_off", "kick_in_l":
        pacer = pacer_with(define("A"), define("B"), define("C"))
        assert times_sent(pacer, range(9), mode) == [0, 1, 2]
        assert pacer.empty


def test_play_takes_one_of_a_kind_in_a_window_and_nothing_overtakes():
    pacer = pacer_with(define("A"), "(rule (on A))", define("B"), "(delete A)")
    assert times_sent(pacer, range(10, 400), "play_on") == [10, 11, 312, 313]


def test_a_message_that_play_may_have_caught_is_charged():
    pacer = pacer_with(define("A"), define("B"))
    assert step(pacer, 5, "kick_in_l") == ["define"]
    assert step(pacer, 6, "kick_in_r", OK, calls=("play_on", "kick_in_r")) == []
    assert step(pacer, 7, "offside_l") == ["define"]


def test_a_bold_pacer_risks_a_restart_and_repeats_what_is_refused():
    pacer = pacer_with(define("A"), define("B"), "(rule (on B))", bold=True)
    assert times_sent(pacer, range(1, 5), "play_on") == [1]
    assert step(pacer, 5, "free_kick_l") == ["define"]
    assert step(pacer, 6, "play_on", ("error", "said_too_many_define_messages")) == []
    assert step(pacer, 7, "free_kick_l") == ["define"]
    assert step(pacer, 8, "free_kick_l", OK) == ["rule"]


def test_freeform_waits_for_its_opening_in_play():
    pacer = pacer_with('(freeform "a")')
    assert step(pacer, 99, "kick_in_l") == step(pacer, 100, "play_on", calls=("play_on",)) == []
    assert times_sent(pacer, range(101, 800), "play_on") == [701]
    assert times_sent(pacer_with('(freeform "a")'), range(101, 800), "play_on") == []  # it missed the start of play


def test_an_unanswered_message_goes_again_and_an_unparsed_one_does_not():
    pacer = pacer_with(define("A"))
    assert [time for time in range(ANSWER_WAIT + 2) if step(pacer, time, "kick_in_l")] == [0, ANSWER_WAIT]
    assert step(pacer, 30, "kick_in_l", ("error", "could_not_parse_say")) == []
    assert pacer.empty


@pytest.mark.parametrize("limit", [{"say_coach_cnt_max": 1}, {"say_coach_msg_size": 3}])
def test_freeform_that_could_never_go_is_refused_at_once(limit):
    with pytest.raises(CommandError, match=next(iter(limit))):
        pacer_with('(freeform "a")', '(freeform "long")', **limit)
