import gzip
import json
import re
import zlib

import pytest
from support import TextClient, serving, wait_until

SHORT = [
    f"server::{option}"
    for option in "auto_mode=1 synch_mode=1 connect_wait=1 half_time=1 nr_extra_halfs=0 penalty_shoot_outs=0".split()
]


def play_alone(folder, *options):
    with serving(folder, *SHORT, *options) as server:
        assert server.process.wait(20) == 0


def test_a_game_log_has_each_frame_once_and_the_result(tmp_path):
    play_alone(tmp_path)
    (path,) = tmp_path.glob("*.rcg")
    lines = path.read_text().splitlines()
    assert re.fullmatch(r"\d{14}-null-vs-null.rcg", path.name)
    assert lines[0] == "ULG6"
    assert [int(line.split()[1]) for line in lines if line.startswith("(show")] == [*range(1, 10), *range(11, 21)]
    assert [line for line in lines if line.startswith("(playmode")][-1] == "(playmode 20 time_over)"
    assert re.fullmatch(r'\(msg 20 1 "\(result \d{12} null-vs-null\)"\)', lines[-2])
    assert "10,0\t(referee half_time)\n" in path.with_suffix(".rcl").read_text()


def test_a_gzipped_json_log_is_one_valid_document(tmp_path):
    play_alone(tmp_path, "server::game_log_version=-1", "server::game_log_compression=6")
    entries = json.loads(gzip.decompress(next(tmp_path.glob("*.rcg.gz")).read_bytes()))
    assert [entry["show"]["time"] for entry in entries if "show" in entry][-1] == 20


@pytest.mark.parametrize("naming", ["server::game_log_dated=false", "server::game_log_fixed=true"])
def test_a_log_never_overwrites_another(tmp_path, naming):
    (tmp_path / "incomplete.rcg").write_text("an earlier crash")
    for seed in 1, 2:
        play_alone(tmp_path, naming, f"--seed={seed}")
    texts = [path.read_text() for path in tmp_path.glob("*.rcg")]
    assert sorted(re.findall(r"seed \d\)|crash", "".join(texts))) == ["crash", "seed 1)", "seed 2)"]


def test_the_newest_log_has_the_fixed_name(tmp_path):
    for name in "rcssserver.rcg", "rcssserver.2.rcg", "rcssserver.rcl", "rcssserver.kwy":
        (tmp_path / name).write_text(name)
    fixed = [f"server::{kind}_log_fixed=true" for kind in ("game", "text", "keepaway")]
    play_alone(tmp_path, *fixed, "server::keepaway=true", "--seed=7")
    assert "(seed 7)" in (tmp_path / "rcssserver.rcg").read_text()
    assert {path.name: text for path in tmp_path.iterdir() if (text := path.read_text()).startswith("rcssserver")} == {
        "rcssserver.2.rcg": "rcssserver.2.rcg",
        "rcssserver.3.rcg": "rcssserver.rcg",
        "rcssserver.2.rcl": "rcssserver.rcl",
        "rcssserver.2.kwy": "rcssserver.kwy",
    }


@pytest.mark.parametrize("compression", [0, 6])
def test_a_killed_server_leaves_a_readable_log(tmp_path, compression):
    def text():
        data = next(tmp_path.glob("incomplete.rcg*")).read_bytes()
        return zlib.decompressobj(wbits=31).decompress(data) if compression else data

    with serving(
        tmp_path, "server::auto_mode=1", "server::connect_wait=1", f"server::game_log_compression={compression}"
    ) as server:
        wait_until(lambda: b"(show 3 " in text())
        server.process.kill()
    assert text().endswith(b")))\n")


def test_a_clients_text_stays_text(tmp_path):
    with (
        serving(tmp_path, "CSVSaver::save=true") as server,
        TextClient(server.port, "(init =../x (version 19))") as player,
    ):
        player.next("(sense_body")
        player.send(b"(turn 1)\n0,0\t(referee goal_l_1)\xff\0")
        player.next("(error")
        server.stop()
    (commands,) = tmp_path.glob("*-=.._x_0-vs-null.rcl")
    assert commands.read_text().splitlines()[-1].endswith("Recv =../x_1: (turn 1) 0,0 (referee goal_l_1)?")
    row = (tmp_path / "rcssserver.csv").read_text().splitlines()[1]
    assert re.fullmatch(r"""[-\d]{10} [:\d]{8}, "'=\.\./x", NULL, NULL, NULL, 0, 0(, NULL){5}""", row)


def test_a_keepaway_log_has_a_line_for_each_episode(tmp_path):
    with (
        serving(tmp_path, "server::keepaway=true", "server::coach_w_referee=true") as server,
        TextClient(server.port + 1, "(init (version 19))") as trainer,
    ):
        trainer.next("(init ok")
        for command in "(ear on)", "(start)":
            trainer.send(command)
            trainer.next("(ok")
        for _ in range(2):
            trainer.send("(move (ball) 15 0)")
            while "training Keepaway 1" not in trainer.next("(hear"):
                pass
        server.stop()
    lines = next(tmp_path.glob("*-vs-*.kwy")).read_text().splitlines()
    first, second = (line.split("\t") for line in lines if line[0] != "#")
    assert "# Region:  20 x 20" in lines
    assert first == ["1", "0", first[2], first[2], "o"]
    assert second == ["2", first[2], second[2], str(int(second[2]) - int(first[2])), "o"]
