import gzip

import numpy as np
import pytest
from log_support import play_match

from touchline.protocol import commands
from touchline.protocol.logs import source
from touchline.protocol.logs.reader import LogError, read_log, read_soccer_log

LINES = b"""0,3\tRecv Blue-2_b_1: (init Blue-2_b (version 19))
0,4\tRecv A_Coach: (say (freeform "hi"))
7,0\tRecv A_11: (kick 80 -12.5)(say "go")(attentionto our 3)
7,0\tCYCLE_TIMES: 1.5
the rest of a message
8,0\t(referee goal_r_1)
9,0\t(referee time_over)
"""


@pytest.mark.parametrize("data", [LINES, LINES.strip(), LINES.replace(b"\n", b"\r\n"), gzip.compress(LINES)])
def test_lines_senders_and_commands(tmp_path, data):
    (tmp_path / "log").write_bytes(data)
    log = read_log(tmp_path / "log")
    assert (log.teams, log.score, log.complete) == (("Blue-2_b", "A"), (0, 1), True)
    assert log.lines[["time", "stopped"]].tolist() == [(0, 3), (0, 4), (7, 0), (7, 0), (8, 0), (9, 0)]
    assert [log.text(line) for line in log.lines_of("A_Coach")] == ['(say (freeform "hi"))']
    assert [log.text(line) for line in log.lines_of("referee")] == ["goal_r_1", "time_over"]
    assert log.commands()[["side", "shirt", "kind", "first", "second"]].tolist() == [
        (1, 11, commands.KICK, 80, -12.5),
        (1, 11, commands.SAY, 0, 2),
        (1, 11, commands.ATTENTIONTO, 1, 3),
    ]


def test_a_cut_off_or_oversized_command_log(tmp_path, monkeypatch):
    (tmp_path / "log").write_bytes(LINES[:-5])
    assert read_log(tmp_path / "log").problems == ["line 7 is cut off"]
    with pytest.raises(LogError, match="not a soccer game log"):
        read_soccer_log(tmp_path / "log")
    monkeypatch.setattr(source, "MAX_WHOLE_BYTES", 1 << 20)
    (tmp_path / "log").write_bytes(gzip.compress(LINES * 9000))
    with pytest.raises(LogError, match="the limit is 1 MiB"):
        read_log(tmp_path / "log")


def test_a_match_s_commands_are_those_that_its_game_log_counts(tmp_path):
    game, sent = map(read_log, play_match(tmp_path, "server::half_time=10"))
    rows = sent.commands(game.teams)
    rows = rows[(rows.kind == commands.TURN_NECK) & (rows.time >= 1) & (rows.time < 90)]
    counts = game.frames.players.counts.turn_neck
    carried_out = counts[np.searchsorted(game.frames.time, 90)] - counts[0]
    assert np.bincount(rows.side * 11 + rows.shirt - 1, minlength=22).tolist() == carried_out.tolist()
    assert sent.complete and len(rows) > 100
