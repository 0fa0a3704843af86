import gzip
import json
import math
import random
import struct

import numpy as np
import pytest
from log_support import Script, play_match, scripted_match

from touchline.protocol import modes
from touchline.protocol.logs import soccer, source
from touchline.protocol.logs.arrays import widened
from touchline.protocol.logs.reader import LogError, read_log, read_soccer_log
from touchline.protocol.logs.writer import write_log
from touchline.tools.inprocess.driver import Driver
from touchline.tools.logs.many_logs import survey
from touchline.tools.matches.fixture import arrange
from touchline.tools.matches.lineup import lineup

TEXT = scripted_match().text().encode()
FRAMES = TEXT.count(b"(show ")


@pytest.fixture
def read(tmp_path):
    def read_bytes(data, name="match.rcg"):
        (tmp_path / name).write_bytes(data)
        return read_log(tmp_path / name)

    return read_bytes


def same_frames(one, other):
    return one.frames.tobytes() == other.frames.tobytes()


@pytest.mark.parametrize(("version", "name"), [(4, "text 4"), (5, "text 5"), (6, "text 6"), (-1, "JSON")])
def test_what_the_server_writes_reads_as_the_frames_it_had(tmp_path, version, name):
    options = ["server::half_time=10", f"server::game_log_version={version}"]
    driver = Driver(arrange([lineup("balanced")] * 2, options, tmp_path, fast=True), seed=2)
    driver.seat_everyone()
    seen = {}
    while not driver.host.finished:
        driver.step()
        seen[driver.host.time, driver.host.stopped] = driver.host.frames.copy()[0]
    driver.host.recorder.close()
    log = read_soccer_log(driver.host.log_paths[0])
    assert (log.format, log.complete, list(log.teams), len(log.types)) == (name, True, driver.host.teams, 18)
    assert log.parameters["server"]["half_time"] == 10
    for frame in widened(log.frames[:99]):
        truth = seen[frame.time, frame.stopped]
        assert frame.mode == truth.mode
        assert frame.ball.item() == pytest.approx(truth.ball.item(), abs=1e-4)
        for field in "side shirt playing goalie type state card attention_side".split():
            assert frame.players[field].tolist() == truth.players[field].tolist(), field
        for field in "x y vx vy body neck view_angle stamina effort recovery".split() + ["capacity"] * (version != 4):
            assert frame.players[field] == pytest.approx(truth.players[field], rel=1e-5, abs=6e-4), field
        assert frame.players["counts"]["dash"].tolist() == truth.players["counts"]["dash"].tolist()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: gzip.compress(text),
        lambda text: gzip.compress(text[:999]) + gzip.compress(text[999:]),
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b" \n\n"),
        lambda text: b"\xef\xbb\xbf" + text.rstrip(),
    ],
)
@pytest.mark.parametrize("name", ["match.rcg", "match.rcg.gz"])
def test_only_the_content_matters(read, change, name):
    log = read(change(TEXT), name)
    assert (log.teams, log.score, len(log.frames), log.problems) == (("Reds", "Blues"), (0, 1), FRAMES, [])
    assert same_frames(log, read(TEXT))


def test_stopped_clocks_short_teams_and_shoot_outs(read):
    script = Script("HELIOS_base", "Blue-2_b", [("l", 1), ("r", 7)]).mode("offside_l").show().show(stopped=True)
    script.show(stopped=True).mode("penalty_score_r").score(0, 0, 0, 1, 1, 0).show().score(0, 0, 3, 1, 5, 0)
    log = read(script.note("(result 1 HELIOS_base_0_3-vs-Blue-2_b_0_5)").text().encode())
    assert (log.teams, log.penalty_goals, log.penalty_misses) == (("HELIOS_base", "Blue-2_b"), (3, 5), (1, 0))
    assert log.frames[["time", "stopped"]].tolist() == [(1, 0), (2, 0), (2, 1), (2, 2), (3, 0)]
    assert log.frames.penalty_goals[-2:].tolist() == [[0, 0], [0, 1]]
    assert np.flatnonzero(log.frames.players.playing[0]).tolist() == [0, 17]
    assert (log.problems, log.winner) == (["it ends before the match does"], None)
    whole = read(script.mode("time_over").show().text().encode())
    assert (whole.complete, whole.winner) == (True, 1)


def test_a_header_alone_is_a_log_with_no_frames(read):
    log = read(b"ULG5\n")
    assert (len(log.frames), log.teams, log.score, log.complete) == (0, ("null", "null"), (0, 0), False)


def test_numbers_in_every_spelling_and_a_monitor_s_status(read):
    player = b"((r 3) 2 0x40001 1e-05 -2.5E+1 -nan .5 0.12345678901234567890123 -0 7 8 (v l 60) (f l 9))"
    log = read(b"ULG4\n(show 9 (pm 3) (tm A B 2 1) ((b) 1 2 3 4) " + player + b")\n")
    got = log.frames[0].players[13]
    assert [got.x, got.y, got.vy, got.body, got.arm_x] == pytest.approx([1e-5, -25, 0.5, 0.1234568, 7])
    assert math.isnan(got.vx) and math.isnan(got.stamina)
    assert (got.card, got.high_quality, got.attention_shirt) == (1, 0, 9)
    assert (log.frames.mode[0], log.score) == (modes.PLAY_ON, (2, 1))


@pytest.mark.parametrize("version", [6, -1])
def test_a_log_cut_off_anywhere_gives_its_whole_frames(read, version):
    whole = read(TEXT)
    data, opening = b"".join(write_log(whole, version)), b"(show " if version == 6 else b'{"show"'
    ending = b")))" if version == 6 else (b"]}}", b"]}},")
    for cut in random.Random(1).sample(range(20_000, data.rindex(opening)), 25):
        log = read(data[:cut])
        assert not log.complete
        assert len(log.frames) == sum(
            line.endswith(ending) for line in data[:cut].split(b"\n") if line.startswith(opening)
        )
        assert log.frames.tobytes() == whole.frames[: len(log.frames)].tobytes()


def test_a_cut_off_gzip_gives_what_it_can(read):
    packed = gzip.compress(TEXT)
    log = read(packed[: len(packed) // 2])
    assert FRAMES // 4 < len(log.frames) < FRAMES
    assert log.problems[0] == "the gzip data is cut off"


def test_a_damaged_line_is_skipped_and_named(read):
    lines = TEXT.split(b"\n")
    lines[9] = lines[9].replace(b"(l 7)", b"(l 77)")
    log = read(b"\n".join(lines))
    assert (len(log.frames), log.problems) == (FRAMES - 1, ["line 10 is damaged"])


@pytest.mark.parametrize("version", [6, -1])
def test_scrambled_logs_are_read_or_refused(read, version):
    script = Script(players=[("l", 1), ("r", 2)]).note("(referee play_on)").wait(3).finish()
    data, chance = b"".join(write_log(read(script.text().encode()), version)), random.Random(2)
    for _ in range(400):
        scrambled = bytearray(data)
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(scrambled))
            scrambled[at : at + chance.randint(0, 3)] = bytes(chance.choices(b'(){}[]":,\\ \n\0\xff-.e019lr', k=2))
        try:
            assert len(read(bytes(scrambled)).frames) <= 5
        except LogError as error:
            assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"hello\nworld", r"it starts with 'hello\\nworld'"),
        (b'[{"name": 1}]', "is not a log"),
        (gzip.compress(bytes(1 << 24)), "is not a log"),
        (b"\x1f\x8b\x08nonsense that is no gzip", "the gzip data is"),
        (TEXT[:99].decode().encode("utf-16"), "UTF-16"),
        (gzip.compress(b"ULG6\n" + b"(" * (1 << 24)), "line 2 is damaged, or longer than 1 MiB"),
        (gzip.compress(b"ULG6") + gzip.compress(b"\n" * (1 << 22)) * 999, "300 times the size of its gzip data"),
        (TEXT.replace(b"\n", b"\r"), "end in a bare CR"),
        (b"ULG6\n" + b"words\n" * 99, "damaged in more than 20 places; the first: line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_get_one_line(read, data, cause):
    with pytest.raises(LogError, match=cause):
        read(data)


def test_limits_of_size(read, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 1 << 22)
    with pytest.raises(LogError, match="once unpacked"):
        read(gzip.compress(b"ULG6\n" + b"\n" * (1 << 23)))
    monkeypatch.setattr(soccer, "MAX_FRAMES", 100)
    with pytest.raises(LogError, match="the limit is 100 frames"):
        read(TEXT)


def test_a_long_log_keeps_every_frame(read):
    log = read(Script(players=[("l", 2), ("r", 2)]).wait(9000).finish().text().encode())
    assert log.frames.time.tolist() == list(range(1, 9003))
    assert (log.frames.players.stamina[:, 12] == 8000 - log.frames.time).all()


def test_text_survives_conversion_to_json_and_back(tmp_path, read):
    path, _ = play_match(tmp_path / "match", "server::record_messages=true", "server::half_time=5")
    as_json = b"".join(write_log(read_log(path), -1))
    assert sum("show" in entry for entry in json.loads(as_json)) == path.read_bytes().count(b"\n(show ")
    assert b"".join(write_log(read(as_json), 6)) == path.read_bytes()


def test_logos_and_odd_names_survive_conversion(read):
    tile = '(team_graphic_r (1 2 "8 8 1 1" "a c #FFFFFF" "aaaaaaaa"))'
    log = read(Script("Équipe{0}", 'a"b').note(tile).finish().text().encode())
    for version in -1, 6:
        log = read(b"".join(write_log(log, version)))
        assert (log.teams, log.tiles) == (("Équipe{0}", 'a"b'), [(1, 1, 2, ["8 8 1 1", "a c #FFFFFF", "aaaaaaaa"])])


def test_json_in_other_layouts(read):
    whole = read(TEXT)
    entries = json.loads(b"".join(write_log(whole, -1)))
    assert same_frames(read(json.dumps(entries, indent=1, sort_keys=True).encode()), whole)
    assert same_frames(read(json.dumps(entries).encode()), whole)
    assert not read(json.dumps(entries[:8] + entries[-3:]).replace('"x": -44,', '"x": "-44",', 1).encode()).complete


def test_indented_json_may_be_cut_into_chunks_anywhere(read):
    compact = b"".join(write_log(read(Script().wait(2).finish().text().encode()), -1))
    whole, text = read(compact), json.dumps(json.loads(compact), indent=1, sort_keys=True).encode()
    start = text.rindex(b"{", 0, text.index(b'"show"'))
    for before in range(120):
        log = read(text[:start] + b" " * (source.CHUNK - start - before) + text[start:])
        assert log.complete and same_frames(log, whole)


@pytest.mark.parametrize("first_line", ["ULG6", "JSON"])
def test_the_json_of_rcssserver_17_and_18(read, first_line):
    player = {"side": "r", "unum": 2, "type": 3, "state": 1, "x": 5, "y": 6, "count": {"kick": 7}}
    entries = [
        {"type": "header", "version": "18.1.3"},
        {"type": "server_param", "params": {"goal_width": 10, "forgotten": 2.5}},
        {"type": "playmode", "time": 1, "mode": "time_over"},
        {
            "type": "team",
            "time": 1,
            "teams": [{"side": "l", "name": "A", "score": 2}, {"side": "r", "name": None, "score": 0}],
        },
        {"type": "show", "time": 1, "ball": {"x": 1, "y": 2, "vx": 3, "vy": 4}, "players": [player]},
    ]
    log = read(f"{first_line}\n{json.dumps(entries)}\n".encode())
    got = log.frames[0].players[12]
    assert (log.teams, log.score, log.complete, log.server["goal_width"]) == (("A", "null"), (2, 0), True, 10)
    assert (log.frames[0].ball.item(), got.type, got.x, got.y, got.counts.kick) == ((1, 2, 3, 4), 3, 5, 6, 7)
    assert b"(forgotten 2.5)" in b"".join(write_log(log, 6))


def binary_log(version):
    teams, words = struct.pack(">16sh16sh", b"Old_1", 2, b"Older", 0), b"(referee time_over)\0"
    if version == 3:
        fine = [round(value * 65536) for value in (10, -5, 0.5, 0, math.pi / 2, 0, math.pi, 4000, 1, 1)]
        player = struct.pack(">hh7ihxx3i8h", 9, 4, *fine[:7], 1, *fine[7:], 1, 2, 3, 4, 5, 6, 7, 8)
        show = struct.pack(">4i", 3 << 16, -4 << 16, 0, 0) + player * 22 + struct.pack(">hxx", 77)
        entries = [b"\0\x08" + bytes(396), b"\0\x09" + bytes(132), b"\0\x07" + bytes(88), b"\0\5\2", b"\0\6" + teams]
    else:
        spots = struct.pack(">6h", 0, 0, 0, 0, 48, -64) + struct.pack(">6h", 9, 1, 1, 90, 160, -80) * 22
        show, entries = b"\2\0" + teams + spots + struct.pack(">h", 77), []
    entries += [b"\0\1" + show, b"\0\2\0\1" + struct.pack(">h", len(words)) * (version > 1) + words, b"\0\1" + show]
    if version == 1:
        return b"".join(entry.ljust(2052, b"\0") for entry in entries)
    return b"ULG%c" % version + b"".join(entries)


def test_an_old_log_counts_rather_than_its_conversion_with_made_up_stamina(read, tmp_path):
    read(b"".join(write_log(read(moving_binary_log(), "old.rcg"), 6)), "converted.rcg")
    report = survey([tmp_path]).report()
    assert [(log["format"], len(report["copies"])) for log in report["logs"]] == [("binary 2", 1)]


def moving_binary_log():
    """Its two frames are of cycles 1 and 2."""
    clock = struct.pack(">2h", -80, 77)
    return binary_log(2).replace(clock, struct.pack(">2h", -80, 1), 1).replace(clock, struct.pack(">2h", -80, 2))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_binary_logs(read, version):
    log = read(binary_log(version))
    frame, player = log.frames[1], log.frames[1].players[12]
    assert (log.format, log.teams, log.score, log.complete) == (f"binary {version}", ("Old_1", "Older"), (2, 0), True)
    assert (frame.time, frame.stopped, frame.ball.x, frame.ball.y) == (77, 1, 3, -4)
    assert [player.side, player.shirt, player.goalie, player.x, player.y, round(player.body)] == [1, 2, 1, 10, -5, 90]
    assert (
        (player.stamina, player.counts.say, player.counts.catch) == (4000, 4, 6)
        if version == 3
        else math.isnan(player.vx)
    )
    assert log.notes == [(1, 77, 1, "(referee time_over)")]
    cut, damaged = read(binary_log(version)[:-9]), read(binary_log(version) * 2 + b"\x7f" * 9)
    assert (len(cut.frames), cut.problems) == (1, ["its last entry is cut off"])
    assert len(damaged.frames) >= 2 and "damaged from byte" in damaged.problems[0]


@pytest.mark.parametrize("options", [[], ["server::record_messages=true"]])
def test_logs_are_the_same_however_many_cycles_a_step_plays(tmp_path, options):
    def logs(most):
        fixture = arrange([lineup("balanced")] * 2, ["server::half_time=15", *options], tmp_path, fast=True)
        driver = Driver(fixture, seed=3)
        driver.seat_everyone()
        while not driver.host.finished:
            driver.step(most)
        driver.host.flush_logs()
        written = [path.read_bytes() for path in driver.host.log_paths]
        driver.host.close()
        return written

    game, commands = logs(1)
    assert game.count(b"(show ") > 250 and commands.count(b"(dash ") > 1000
    assert logs(1000) == [game, commands]
