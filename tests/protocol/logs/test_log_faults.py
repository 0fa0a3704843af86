"""Which logs hold a result, and who won."""

import io

import msgpack
import pytest
from log_support import HOMES, Script, football_log, play_match

from touchline.clients import sdk
from touchline.protocol.football import log as football
from touchline.protocol.logs.reader import read_log
from touchline.protocol.logs.writer import write_log
from touchline.tools.inprocess.driver import Driver
from touchline.tools.matches.fixture import arrange
from touchline.tools.matches.lineup import lineup

UNFINISHED = "it ends before the match does"
RED_CARD, DISCARDED = 0x80000, 0x100
LEVEL_SHOOTOUT = "half_time=1", "nr_extra_halfs=0", "penalty_shoot_outs=true", "pen_nr_kicks=1", "pen_max_extra_kicks=0"


@pytest.fixture
def read(tmp_path):
    return lambda script: read_log(script.save(tmp_path / "match.rcg"))


def driven(folder, cycles, *options, right="balanced"):
    """The game log and the command log of a match whose server is closed after so many cycles, or at its end."""
    driver = Driver(arrange([lineup("wings"), lineup(right)], options, folder, fast=True), seed=2)
    driver.seat_everyone()
    while not driver.host.finished and driver.host.time < cycles:
        driver.step()
    driver.host.recorder.close()
    driver.isolation.close()  # Otherwise later tests would see the last seat's copy of log_support.
    return [read_log(path) for path in driver.host.log_paths[:2]]


@pytest.mark.parametrize("version", [6, -1])
def test_a_server_that_is_stopped_writes_a_result_but_its_logs_are_not_complete(tmp_path, version):
    game, commands = driven(tmp_path, 50, f"server::game_log_version={version}")
    assert game.notes[-1].text.startswith("(result ")
    for log in game, commands:
        assert (log.complete, log.problems, log.faults, log.winner) == (False, [UNFINISHED], [UNFINISHED], None)


def test_a_session_with_no_final_whistle_is_complete_once_it_is_closed(read):
    script = Script().mode("play_on").wait(150)
    script.lines[1] = "(server_param (half_time -1))"
    assert read(script).faults == [UNFINISHED]
    log = read(script.note("(result 200001010000 Reds_0-vs-Blues_0)"))
    assert (log.complete, log.faults, log.winner) == (True, [], None)


def test_players_who_are_lost_for_good(read):
    script = Script().mode("play_on").wait(9)
    script.players = [player for player in HOMES if player not in [("r", 2), ("r", 7), ("l", 3)]]
    script.wait(5).players.append(("l", 3))
    log = read(script.score(1, 0).wait(5).finish())
    assert log.faults == log.problems == ["Blues lost players 2, 7 from cycle 11 on"]
    assert (log.complete, log.winner) == (False, None)


@pytest.mark.parametrize("state", [RED_CARD, DISCARDED])
def test_a_sending_off_and_a_small_team_are_no_faults(read, state):
    script = Script(players=[("l", 1), ("l", 2), ("r", 1)]).mode("play_on").score(1, 0).wait(9).finish()
    script.lines[-2] = script.lines[-2].replace("(l 2) 0 0x1 ", f"(l 2) 0 {state:#x} ")
    log = read(script)
    assert (log.frames.players.playing[-2:, 1].tolist(), log.faults, log.winner) == ([1, 0], [], 0)


@pytest.mark.parametrize(
    ("cycles", "faults"), [(39, []), (40, ["Blues sent no command for 100 cycles of play, from cycle 11 on"])]
)
def test_a_silence_is_counted_in_cycles_of_play(read, cycles, faults):
    script = Script().mode("play_on").wait(9)
    script.silent = {"r"}
    script.wait(60).mode("kick_in_r").wait(120).mode("play_on").wait(cycles).silent = set()
    assert read(script.wait(5).finish()).faults == faults


class Mute(sdk.Player):
    def act(self, senses):
        return None


def test_a_team_of_agents_that_do_nothing(tmp_path):
    for log in driven(
        tmp_path, 400, "server::half_time=20", right=lineup("balanced", players=dict.fromkeys(range(1, 12), Mute))
    ):
        (fault,) = log.faults
        assert fault.startswith("Balanced sent no command for 100 cycles of play")


def test_a_command_log_shows_who_said_goodbye(tmp_path):
    lines = ["1,0\tRecv A_1: (turn 1)", "2,0\tRecv B_4: (bye)", "3,0\t(referee red_card_l_1)", "3,0\tRecv A_1: (bye)"]
    lines += ["9,0\t(referee time_over)", "9,1\tRecv A_2: (bye)", ""]
    (tmp_path / "a.rcl").write_text("\n".join(lines))
    assert read_log(tmp_path / "a.rcl").faults == ["B lost player 4 from cycle 2 on"]


def test_a_match_with_one_team_or_no_beginning_is_no_result(read):
    assert read(Script(right="null", players=[("l", 1)]).finish()).faults == ["no team played on the right"]
    script = Script().wait(40).finish()
    del script.lines[5:35]
    assert read(script).faults == ["it starts at cycle 31"]


@pytest.mark.parametrize(
    ("penalties", "result", "winner"),
    [
        ((4, 1, 3, 2), "Reds_0_4-vs-Blues_0_3", 0),
        ((), "Reds_Boss_0_2-vs-Blues_0_3", 1),  # The binary formats have only the result.
        ((6, 4, 6, 4), "Reds_0_6w-vs-Blues_0_6", 0),
        ((7, 4, 6, 4), "Reds_0_7-vs-Blues_Boss_0_6w", 1),
        ((7, 4, 6, 4), "Reds_0_7-vs-Blues_0_6", None),
        ((6, 4, 6, 4), "Reds_0_6-vs-Blues_0_6", None),
    ],
)
def test_who_wins_a_shoot_out(read, tmp_path, penalties, result, winner):
    script = Script().mode("penalty_taken_l").show().score(0, 0, *penalties).mode("time_over").show()
    log = read(script.note(f"(result 200001010000 {result})"))
    (tmp_path / "copy").write_bytes(b"".join(write_log(log, -1)))
    assert (log.faults, log.winner, read_log(tmp_path / "copy").winner) == ([], winner, winner)


def test_both_logs_name_the_winner_of_the_toss(tmp_path):
    options = [f"server::{option}" for option in (*LEVEL_SHOOTOUT, "pen_random_winner=true", "pen_taken_wait=1")]
    path, commands = play_match(tmp_path, *options)
    game, commands = read_log(path), read_log(commands)
    assert (game.score, game.penalty_goals) == ((0, 0), (0, 0))
    assert game.winner == commands.winner == (0 if "w-vs-" in path.name else 1)
    path.write_bytes(path.read_bytes().partition(b'(msg %d 1 "(result ' % game.frames.time[-1])[0])
    assert read_log(path).faults == ["it does not say who won the toss after the shoot-out"]


@pytest.mark.parametrize(("plays", "faults"), [(None, []), (3, []), (20, ["it ends after 3 of 20 plays"])])
def test_a_football_series_that_was_stopped(tmp_path, plays, faults):
    log = read_log(football_log(tmp_path / "a.tfl", plays=plays))
    assert (log.faults, log.problems, log.complete) == (faults, faults, not faults)


def test_a_quarterback_that_chooses_nothing(tmp_path):
    data = football_log(tmp_path / "a.tfl").read_bytes()
    header, *messages, end = msgpack.Unpacker(io.BytesIO(data))
    mute = [(name, body | {"action": -1} if name == "frame" else body) for name, body in messages]
    (tmp_path / "a.tfl").write_bytes(football.encode([header, *messages, *mute * 6, end]))
    assert read_log(tmp_path / "a.tfl").faults == ["the quarterback chose no action for 100 steps, from play 1 on"]
