"""Agents behind their roles, fed messages as the in-process driver feeds them."""

import math
import subprocess
import sys

import pytest
from sdk_support import percept, sight, welcome

from touchline.clients import sdk
from touchline.protocol import modes, native, percepts
from touchline.protocol.commands import COMMANDS, MAX_COMMANDS, TURN
from touchline.protocol.records import new_records

NAN = math.nan


class Recorder(sdk.Player):
    def __init__(self):
        self.percepts = []

    def act(self, percept):
        self.percepts.append(percept)
        return sdk.Turn(percept.time)


def joined(agent, **changes):
    role = sdk.role_for(agent, seed=5)
    role.receive(welcome(**changes))
    return role


def test_importing_the_sdk_is_light():
    code = "import sys, touchline.clients.sdk; print({'numba', 'lark', 'trio'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_player_is_briefed_and_announces_clang():
    player = Recorder()
    greeting = sdk.role_for(player, seed=5).receive(welcome(side=sdk.RIGHT, shirt=7, half_time=10))
    assert greeting == [("do", [("clang", 7, 8)])]
    briefing = player.briefing
    assert (briefing.side_letter, briefing.shirt, briefing.seed, briefing.params.half_cycles) == ("r", 7, 5, 100)


def test_a_player_acts_on_the_percept_in_real_time_and_on_think_in_synch_mode():
    assert joined(Recorder()).receive(percept(time=4)) == [("do", [("turn", 4.0)])]
    role = joined(Recorder(), synch_mode=True)
    assert role.receive(percept(time=4)) == []
    assert role.receive(("think",)) == [("do", [("turn", 4.0), ("done",)])]
    assert role.receive(("think",)) == [("do", [("done",)])]


@pytest.mark.parametrize(("synch_mode", "pause"), [(False, 0.015), (True, 0)])
def test_a_player_lets_others_act_before_it_reads_advice_in_real_time(synch_mode, pause):
    role, pauses = joined(Recorder(), synch_mode=synch_mode), []
    role.absorb(("hear", 3, "online_coach_left", "(delete all)"))
    for time in 4, 5:
        role.absorb(percept(time=time))
        role.act()
        pauses.append(role.pause)
    assert pauses == pytest.approx([pause, 0])


def test_a_player_sees_the_final_whistle_and_says_bye():
    role = joined(player := Recorder(), synch_mode=True)
    assert role.receive(percept(time=9, mode=modes.TIME_OVER)) == [("do", [("turn", 9.0), ("bye",)])]
    assert (role.finished, player.percepts[-1].mode, role.receive(("think",))) == (True, "time_over", [])


def test_a_skipped_cycle_leaves_its_words():
    role = joined(player := Recorder())
    role.absorb(percept(time=1, calls=[(1, modes.CALL_GOAL, 0, 2)], heard=[(1, percepts.OPPONENT, 0, 1, 2, 30, "hi")]))
    role.absorb(percept(time=2))
    role.act()
    (only,) = player.percepts
    assert (only.time, only.calls, only.heard) == (2, ("goal_l_2",), (sdk.Heard(1, "theirs", None, 30, "hi"),))


def test_a_percept_has_names_and_none():
    role = joined(player := Recorder())
    role.receive(("hear", 3, "online_coach_right", "(delete all)"))
    role.receive(("hear", 3, "coach", "again"))
    with pytest.warns(sdk.ServerWarning, match="Us player: illegal_command_form .why."):
        role.receive(("error", "illegal_command_form", "why"))
    seen = {
        "flags_seen": [(0, 30.0, 5.0, NAN, NAN)],
        "balls": [(percepts.FELT_BALL, 1.0, 170.0, NAN, NAN)],
        "players": [(sdk.RIGHT, 0, 0, 0, percepts.KICKED, 40.0, 2.0, *[NAN] * 5)],
    }
    role.receive(percept(side=sdk.RIGHT, saw=1, **seen))
    role.receive(percept())
    first, second = player.percepts
    assert (first.flag("f c"), first.flag("g r")) == (sdk.Seen("f c", 30, 5, None, None), None)
    assert (first.flags[0].position, first.ball.name, first.ball.position) == ((0, 0), "B", None)
    assert first.players == (sdk.SeenPlayer("ours", None, False, False, "kicked", 40, 2, *[None] * 5),)
    assert first.advice[0].parse() == sdk.CoachMessage(0, "", "( delete  all )").parse()
    assert (first.trainer_said[0].text, first.errors[0].code) == ("again", "illegal_command_form")
    assert (second.advice, second.trainer_said, second.errors, second.ball) == ((), (), (), None)
    with pytest.raises(ValueError, match="no flag is named 'goal'"):
        first.flag("goal")


def test_typed_bodies_follow_the_record():
    renamed = tuple(name.replace("attention_team", "attention_side") for name in sdk.Body._fields)
    assert (renamed, sdk.Counts._fields) == (percepts.BODY.names, percepts.COUNTS.names)


def test_a_typed_player_responds_to_records():
    joined(player := Recorder())
    sensed, commands = new_records(percepts.PERCEPT, 1), new_records(COMMANDS, 1)
    sensed[0].time = 12
    player.respond(sensed, commands)
    assert native.command_rows(commands[0]) == [("turn", 12.0)]


def test_a_record_player_gets_an_empty_list_and_may_fill_it():
    class Spinner(sdk.RecordPlayer):
        def respond(self, percepts, commands):
            commands[0].entries[:] = (TURN, percepts[0].time, 0, 0)
            commands[0].count += MAX_COMMANDS

    role = joined(Spinner(), synch_mode=True)
    for time in 1, 2:
        role.receive(percept(time=time))
        assert role.receive(("think",)) == [("do", [("turn", time)] * MAX_COMMANDS), ("do", [("done",)])]


def test_an_idle_coach_closes_its_eye_and_still_leaves_at_the_end():
    class Once(sdk.Coach):
        idle = False

        def act(self, sight):
            self.idle = True
            return sdk.Substitute(2, 3)

    role = joined(Once())
    assert role.receive(sight()) == [("change_player_type", 2, 3), ("eye", "off")]
    assert role.receive(sight()) == []
    assert role.receive(("hear", 9, "referee", "time_over")) == [("bye",)]


def test_another_game_is_refused():
    with pytest.raises(sdk.JoinError, match="playing football"):
        sdk.role_for(Recorder()).receive(("welcome", {"game": "football"}))
