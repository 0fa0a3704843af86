"""Inputs that once did harm. The long ones would take hours if time grew with the square of their length."""

import pytest

from stress.fuzzing import hosting, join_by_text
from touchline.protocol.logs.reader import read_log
from touchline.server.shared.config import ConfigError, read_options
from touchline.server.soccer.serving.wires import text_joining

LONG = 900_000


def test_a_long_number_that_is_none():
    with pytest.raises(ConfigError, match="must be a whole number"):
        read_options([f"server::half_time={'1' * LONG}x"])


def test_a_long_gap_in_an_option():
    with pytest.raises(ConfigError, match="at most 1024"):
        read_options([f"server::team_l_start=a{' ' * LONG}b"])


def test_a_long_gap_in_a_trainers_words():
    with hosting() as host:
        player = join_by_text(host, text_joining.at_player_port, b"(init A (version 19))")
        trainer = join_by_text(host, text_joining.at_trainer_port, b"(init (version 19))")
        trainer.link.receive(b"(say a%bb)\0" % (b" " * LONG))
        assert player.postponed[0].text.strip() == "a"


def test_a_logo_of_escaped_quotes(tmp_path):
    (path := tmp_path / "log").write_text('ULG6\n(msg 0 1 "(team_graphic_l (0 0 "' + '\\"' * (LONG // 2) + '))")\n')
    assert len(read_log(path).tiles) == 1
