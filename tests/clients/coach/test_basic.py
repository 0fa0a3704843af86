"""The basic coach on a real server, where any refusal would be a warning."""

import pytest
import trio
from sdk_support import briefing, join_in_turn, short_match
from support import serving

from touchline import grammar
from touchline.clients import sdk
from touchline.clients.coach import BasicCoach

pytestmark = pytest.mark.filterwarnings("error::touchline.clients.sdk.ServerWarning")

TYPES = list(range(17, 6, -1))


def rounds(count):
    """Advice that cannot be packed into one message of each kind."""
    text = (
        '(delete all) (define (definerule R direc ((time > {0}) (do our {{2}} (hold))))) (rule (on R)) (freeform "{0}")'
    )
    return grammar.read_advice(" ".join(map(text.format, range(count))))


class Listener(sdk.Player):
    def __init__(self):
        self.advice = []

    def act(self, percept):
        self.last = percept
        self.advice += [(percept.mode, message.parse()) for message in percept.advice]


class Referee(sdk.Trainer):
    """Keeps the match waiting until `ready`, and then plays, with a stoppage that is over at once every so often."""

    def __init__(self, ready):
        self.ready = ready

    def act(self, sight):
        if sight.mode == "before_kick_off":
            return sdk.ChangeMode("play_on") if self.ready() else None
        if sight.mode == "kick_in_l":
            return sdk.ChangeMode("play_on")
        return sdk.ChangeMode("kick_in_l") if sight.time % 150 == 7 else None


@pytest.mark.parametrize("wire", ["native", "udp"])
async def test_everything_is_settled_before_the_kick_off(tmp_path, wire):
    advice, players = rounds(2), [Listener() for _ in range(11)]
    coach = BasicCoach(lambda params: TYPES, advice)
    with serving(tmp_path, *short_match(1)) as server:
        async with trio.open_nursery() as nursery:
            for agent in Referee(lambda: coach.idle), players[0], coach, *players[1:]:
                await join_in_turn(nursery, agent, "Us", port=server.port, wire=wire)
    for player in players:
        assert player.advice == [("before_kick_off", message) for message in grammar.pack(advice)]
        assert list(player.last.team_types) == TYPES


@pytest.mark.parametrize("wire", ["native", "udp"])
async def test_a_coach_who_joins_during_play_is_never_refused(tmp_path, wire):
    advice = [message for message in rounds(4) if grammar.kind(message) != "freeform"]
    advice += grammar.read_advice('(freeform "last")')
    player, coach = Listener(), BasicCoach(lambda params: TYPES, advice)
    channel = "clang_win_size=40", "clang_mess_delay=5", "freeform_wait_period=30", "freeform_send_period=6"
    with serving(tmp_path, *short_match(40), *(f"server::{option}" for option in channel)) as server:
        async with trio.open_nursery() as nursery:
            await join_in_turn(nursery, referee := Referee(lambda: hasattr(player, "last")), port=server.port)
            await join_in_turn(nursery, player, "Us", port=server.port, wire=wire)
            while not hasattr(player, "last") or player.last.time < 3:
                await trio.lowlevel.checkpoint()
            await join_in_turn(nursery, coach, "Us", port=server.port, wire=wire)
    assert referee.briefing.params.clang_win_size == 40
    assert [message for _, message in player.advice] == grammar.pack(advice)
    assert coach.idle
    assert not any(player.last.team_types)


def test_a_coach_with_nothing_to_do_is_idle_once_briefed():
    coach = BasicCoach()
    assert not coach.idle
    coach.brief(briefing())
    assert coach.idle


def test_too_few_types_are_an_error():
    with pytest.raises(sdk.CommandError, match="11 types, not 2"):
        BasicCoach(lambda params: [1, 2]).brief(briefing())
