"""Inputs that once did harm. The long ones would take hours if time grew with the square of their length."""

import json

import msgpack
import pytest
from log_support import football_log

from stress.fuzzing import hosting, join_by_text
from touchline.protocol.football.game import MAX_DRIVE, Down, Situation, down_fields
from touchline.protocol.logs.reader import read_log
from touchline.protocol.toml_file import read_toml
from touchline.server.shared.config import ConfigError, read_options
from touchline.server.soccer.serving.wires import text_joining
from touchline.tools.study.runner import Job, open_study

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


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"\\"." . ', "'a'."])
def test_a_key_of_very_many_parts(tmp_path, line, part):
    (path := tmp_path / "long.toml").write_text(f'text = "{"Go on... " * 99}"\n' + line.format(part * 3000 + "a"))
    with pytest.raises(ValueError, match="line 2 has a dotted key of more than 32 parts"):
        read_toml(path, 1, str)


def test_a_drive_without_an_end(tmp_path):
    path = football_log(tmp_path / "log", half_seconds=60)
    down = Down(Situation(0, 0, 1, 60, 0, 1, 10, 25, (0, 0)), 1, "complete", 7, "", (0, 0), False, ())
    path.write_bytes(path.read_bytes() + msgpack.packb(["down", down_fields(down)]) * 1000)
    log = read_log(path)
    assert len(log.downs) == MAX_DRIVE
    assert "damaged" in log.problems[0]


@pytest.mark.parametrize("damage", [lambda text: text.replace("321", "322"), lambda _: "[" * LONG])
def test_a_saved_result_that_has_changed_is_worked_out_again(tmp_path, damage):
    def run():
        with open_study(tmp_path, "sums", {}, workers=1) as study:
            return study.run([Job("sum", sum, ([300, 21],))])

    run()
    (path,) = tmp_path.glob("jobs/*")
    path.write_text(damage(path.read_text()))
    assert run() == {"sum": 321} == {"sum": json.loads(path.read_text())["result"]}
