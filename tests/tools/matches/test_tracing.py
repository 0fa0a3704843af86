"""`--trace`, from the players to the file."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from support import TOUCHLINE, free_port, port_options, serving, touchline, wait_until
from trace_support import ADVICE, Artist, traced_match

from touchline.clients.player import SkilledPlayer
from touchline.clients.sdk import Player
from touchline.protocol.logs import trace_format
from touchline.protocol.logs.reader import read_log
from touchline.server.shared.config import ConfigError
from touchline.tools.inprocess import lineup, play
from touchline.tools.inprocess.series import play_series
from touchline.tools.logs.traces import read_trace_of
from touchline.tools.matches.fixture import arrange
from touchline.tools.matches.lineup import LineupError
from touchline.tools.matches.tracing import traced_shirts

SHORT = ["server::half_time=5"]
EVERYONE = set(range(1, 12))


class Idler(Player):
    def act(self, percept):
        return None


class Unprintable:
    def __str__(self):
        raise RuntimeError


class Careless(SkilledPlayer):
    def decide(self, world):
        places = iter([1, 2])
        self.draw.point(places)
        assert list(places) == [1, 2]
        self.draw.circle((0, 0), "big")
        self.draw.line((0, 0), (float("nan"), 0))
        self.draw.text((0, 0), "hi", colour="mauve")
        self.note(Unprintable(), "\ud800")
        for _ in range(120):
            self.note("x" * 300)
            self.draw.point((0, 0))


class Failing(SkilledPlayer):
    def decide(self, world):
        self.note("about to divide by", 30 - world.time)
        assert 1 / (30 - world.time)


class Contrary(SkilledPlayer):
    def decide(self, world):
        if len(world.options) > 30:
            self.note(world.options[30].worth)
            return world.options[30]
        return None


def with_nine(player, folder, **options):
    return play(
        lineup("balanced", players={9: player}), "pressing", seed=1, options=SHORT, out=folder, workers=1, **options
    )[0]


def test_a_trace_changes_nothing_and_is_the_same_on_both_drivers(tmp_path):
    (tmp_path / "advice.clang").write_text(ADVICE)
    (tmp_path / "artist.py").write_text((Path(__file__).parents[2] / "trace_support.py").read_text())
    words = ["match", "balanced", "pressing", "--player=10=artist:Artist", "--right-advice=advice.clang", "--seed=3"]
    words += ["--json", "--out=logs", "server::half_time=20", *port_options(free_port())]
    results = []
    for extras in ["--in-process"], ["--in-process", "--trace=all"], ["--fast", "--trace=l", "--trace=R9, r1"]:
        run = touchline(*words, *extras, cwd=tmp_path)
        assert run.returncode == 0, run.stderr
        results.append(json.loads(run.stdout))
    assert len({result["digest"] for result in results}) == 1
    assert [Path(path).suffix for path in results[0]["logs"]] == [".rcg", ".rcl"]
    traces = []
    for result in results[1:]:
        game, _, path = (tmp_path / path for path in result["logs"])
        assert path == game.with_suffix(".trace")
        traces.append(read_trace_of(read_log(game), path))
    assert [(len(trace.players), trace.complete) for trace in traces] == [(22, True), (13, True)]
    for player in traces[1].players:
        ones, others = (
            turns[
                (turns["side"] == player.side)
                & (turns["shirt"] == player.shirt)
                & (turns["time"] > 0)
                & (turns["time"] < 400)
            ]
            for turns in (trace.turns for trace in traces)
        )
        assert len(ones) >= 399
        for name in ones.dtype.names:
            np.testing.assert_array_equal(ones[name], others[name], name)


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (None, (set(), set())),
        (9, ({9}, set())),
        ("L9, r1", ({9}, {1})),
        (["r", 2], ({2}, EVERYONE - {5})),
        ("all", (EVERYONE, EVERYONE - {5})),
    ],
)
def test_choosing_players(players, expected):
    assert traced_shirts(players, [lineup("balanced"), lineup("pressing", players={5: Idler, 6: Artist})]) == expected


@pytest.mark.parametrize(
    ("players", "cause"),
    [("l12", "a shirt from 1 to 11"), ("0", "a shirt"), ("9,", "a shirt"), ("r", "outside"), ("l5", "not a Skilled")],
)
def test_players_that_cannot_be_traced(players, cause):
    with pytest.raises(LineupError, match=cause):
        traced_shirts(players, [lineup("balanced", players={5: Idler}), lineup("sh start.sh")])


def test_a_trace_needs_a_soccer_log():
    with pytest.raises(ConfigError, match="--out"):
        play("balanced", "pressing", trace=9)
    run = touchline("match", "--game=football", "--trace=9")
    assert (run.returncode, run.stderr) == (1, "touchline: --trace does not go with --game football\n")


def test_mistakes_become_notes_and_floods_are_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(trace_format, "MAX_USER_BYTES", 100_000)
    monkeypatch.setattr(trace_format, "MAX_PLAYER_BYTES", 120_000)
    result = with_nine(Careless, tmp_path, trace=9)
    assert result.digest == with_nine(Careless, None).digest
    trace = read_log(result.logs[-1])
    notes = trace.notes.values[trace.notes.turn == 0].tolist()
    assert [note.split(":")[0] for note in notes[:4]] == ["draw.point", "draw.circle", "draw.line", "draw.text"]
    assert notes[4:] == ["<a Unprintable that cannot be printed> ?", *["x" * 200] * 15]
    assert np.count_nonzero(trace.shapes.turn == 0) == 100
    assert trace.turns["dropped"][[0, -1]].tolist() == [105 + 20, 245]
    assert "the trace of l9 ends at the limit" in trace.problems[0]
    assert trace.path.stat().st_size < 121_000


def test_an_option_that_a_user_prefers_is_listed_in_its_rank(tmp_path):
    (result,) = play(Contrary, "pressing", seed=1, options=SHORT, out=tmp_path, trace="l", workers=1)
    trace = read_log(result.logs[-1])
    assert len(trace.notes.turn) > 3
    for turn, worth in zip(*trace.notes, strict=True):
        options = trace.options.values[trace.options.turn == turn]
        assert options["worth"][options["chosen"] == 1].tolist() == [pytest.approx(float(worth), abs=1e-6)]
        assert (np.diff(options["worth"]) <= 0).all()


def test_the_cycle_in_which_a_player_fails_is_kept(tmp_path):
    with pytest.raises(Exception, match="division by zero"):
        with_nine(Failing, tmp_path, trace=9)
    (path,) = tmp_path.glob("*.trace")
    trace = read_trace_of(read_log(path.with_suffix(".rcg")), path)
    assert (trace.turns["time"][-1], trace.words["choices"][trace.turns["choice"][-1]]) == (30, "failed")
    assert (trace.notes.values[-1], trace.complete) == ("about to divide by 0", False)


def test_each_match_keeps_a_trace_of_its_own(tmp_path):
    fixed = ["server::game_log_fixed=true", "server::game_log_fixed_name=match"]
    for seed in 1, 2:
        assert traced_match(tmp_path, seed=seed, options=fixed).logs[-1] == str(tmp_path / "match.trace")
    play("balanced", "pressing", games=2, seed=1, options=SHORT, out=tmp_path, trace="r2", workers=2)
    fixture = arrange([lineup("balanced"), lineup("pressing")], SHORT, tmp_path, fast=True, trace=1)
    with ThreadPoolExecutor(1) as elsewhere:
        list(play_series(fixture, [5], None, elsewhere))
    logs = list(tmp_path.glob("*.rcg"))
    assert len(logs) == len(list(tmp_path.glob("*.trace"))) == 5
    assert all(read_trace_of(read_log(log), log.with_suffix(".trace")).complete for log in logs)


def test_a_team_and_a_player_trace_themselves_on_the_text_wire_until_killed(tmp_path):
    with serving(tmp_path, "server::game_logging=false") as server:
        joining = [f"--port={server.port}", "--wire=udp", "--out=traces"]
        for words, players in (["team", "balanced", "--trace=2,9"], 2), (["player", "pressing", "--trace"], 1):
            with subprocess.Popen([*TOUCHLINE, *words, *joining], cwd=tmp_path) as process:
                try:
                    pattern = f"traces/*-{words[1].title()}.trace"
                    (path,) = wait_until(lambda pattern=pattern: list(tmp_path.glob(pattern)), 300)
                    wait_until(lambda path=path: path.stat().st_size > 3000)
                    wait_until(lambda path=path, players=players: len(read_log(path).players) == players)
                finally:
                    process.kill()
            trace = read_log(path)
            assert len(trace.turns) > 5
            assert trace.problems == ["it ends before the match does"]
