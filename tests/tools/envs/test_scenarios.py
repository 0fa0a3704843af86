"""Scenarios as data: files, changes at reset, scenes from logs, events and rewards."""

import re
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from touchline.protocol import modes
from touchline.protocol.events import detect
from touchline.protocol.logs.reader import read_log
from touchline.tools import envs

ROOT = Path(__file__).parents[3]
LOG = ROOT / "tests" / "released" / "0.1.0" / "match.rcg.gz"
SCENE = """version = 1
ball = { x = 30, y = [-5, 5], vx = 0.5, vy = -1 }
[left]
9 = { origin = "ball", x = -4, y = 1, vx = 0.3, body = 90, stamina = 4000 }
[right]
1 = { x = 50, y = 0 }
4 = { x = -20, y = 10, vy = 0.2 }
"""


def soccer(scenario, **arguments):
    return gymnasium.make("touchline/Soccer-v0", scenario=scenario, **arguments).unwrapped


def truth(env):
    return dict(zip(env.state_names, env.state().tolist(), strict=True))


def played(env, seed, **reset):
    """Each step's reward and info, for the first learner."""
    env.reset(seed=seed, **reset)
    steps = []
    while not steps or not steps[-1][1]["outcome"]:
        _, reward, _, _, info = env.step(0)
        steps.append((reward, info))
    return steps


def test_a_file_sets_the_scene_however_it_was_saved(tmp_path):
    (tmp_path / "a.toml").write_text(SCENE)
    (tmp_path / "B.TOML").write_bytes(
        b"\xef\xbb\xbf" + SCENE.replace("ball", "Ball").replace("\n", "\r\n\r\n").encode()
    )
    sources = tmp_path / "a.toml", str(tmp_path / "B.TOML"), envs.load_scenario(tmp_path / "a.toml")
    first, *others = (soccer(source, observation="state") for source in sources)
    row = first.reset(seed=1)[0]
    assert all(np.array_equal(row, other.reset(seed=1)[0]) for other in others)
    seen = dict(zip(first.observation_names, row.tolist(), strict=True))
    wanted = {"ball.x": 0.6, "ball.vx": 0.5, "ball.vy": -1, "self.x": 0.52, "self.vx": 0.3, "self.body_y": 1}
    wanted |= {"self.y": seen["ball.y"] + 0.02, "self.stamina": 0.5, "player_2.x": -0.4, "player_2.vy": 0.2}
    assert {name: seen[name] for name in wanted} == pytest.approx(wanted)
    places = [50 * first.reset()[0][first.observation_names.index("ball.y")] for _ in range(30)]
    assert -5 <= min(places) < -2 < 2 < max(places) <= 5


@pytest.mark.parametrize("learner", ["left_9", "right_4"])
def test_beliefs_start_as_the_scene_is_even_behind_the_player(tmp_path, learner):
    (tmp_path / "a.toml").write_text(SCENE)
    believed, true = (
        soccer(tmp_path / "a.toml", observation=kind, learners=learner).reset(seed=1)[0] for kind in ("model", "state")
    )
    assert believed == pytest.approx(true, abs=0.06)


def test_a_corner_is_taken_and_play_goes_on():
    env = soccer("corner", autopilot=True)
    row, _ = env.reset(seed=1)
    assert row[env.observation_names.index("our_restart")] == 1
    while not truth(env)["play_on"]:
        assert not env.step(0)[2]
    assert truth(env)["ball.y"] < 33 / 50


def test_options_change_the_scene_until_the_next_change():
    env = gymnasium.make_vec("touchline/Soccer-v0", 2, scenario="3v1", max_cycles=2)

    def ball():
        return (50 * env.state()[:, env.state_names.index("ball.x")]).round(3).tolist()

    env.reset(seed=1, options={"ball": {"x": 10}})
    env.reset(options={"ball": {"x": np.float32(20)}, "reset_mask": np.array([False, True])})
    for _ in range(3):  # The third step starts new episodes.
        env.step([0, 0])
    assert ball() == [10, 20]
    with pytest.raises(ValueError, match=r"ball\.x must be a number from"):
        env.reset(options={"ball": {"x": 99}})
    env.reset(options={"right": {2: {"playing": False}}})
    assert all(31 <= x <= 33 for x in ball())
    assert env.state()[0, env.state_names.index("player_4.known")] == 0
    env.reset(options={"scenario": "empty_goal"})
    assert env.state()[0, [env.state_names.index(f"player_{n}.known") for n in range(5)]].tolist() == [0, 0, 1, 0, 0]


@pytest.mark.parametrize(
    ("scenario", "options", "cause"),
    [
        ("3v1", {"bal": {}}, "no option 'bal'; did you mean 'ball'"),
        ("3v1", {"learners": ["left_9"]}, "no option 'learners'"),
        ("3v1", {"left": {5: {"x": 0, "y": 0}}}, "cannot bring on left_5"),
        ("half_field", {"left": {5: {"x": 0, "y": 0}}}, "cannot bring on left_5"),
        ("3v1", {"scenario": "corner"}, "cannot bring on left_6"),
        ("3v1", {"scenario": "match"}, "same server options"),
        ("keepaway", {"area": {"x": [0, 5]}}, "keepaway_length"),
    ],
)
def test_bad_options_are_named(scenario, options, cause):
    for env in soccer(scenario), envs.parallel_env(scenario), envs.multi_agent_vec(2, scenario):
        with pytest.raises(ValueError, match=cause):
            env.reset(options=options)


def test_football_chooses_both_calls_and_the_line_at_each_snap():
    env = gymnasium.make("touchline/Quarterback-v0", playbook="full", line=30).unwrapped

    def snap(**options):
        env.reset(options=options)
        state = dict(zip(env.state_names, env.state().tolist(), strict=True))
        return [round(100 * state["line"]), *(name for name in state if "fence." in name and state[name])]

    assert snap(offence="Dive", defence=3, line=95) == snap() == [95, "offence.Dive", "defence.Hard Blitz"]
    assert {snap(line=30, offence=None)[1] for _ in range(9)} != {"offence.Dive"}
    assert snap(defence="Man Free")[::2] == [30, "defence.Man Free"]
    for wrong in {"down": 3}, {"defence": "blitz"}, {"line": 0}:
        with pytest.raises(ValueError, match=r"an option of reset|has no play|yard line"):
            gymnasium.make_vec("touchline/Quarterback-v0", 2).reset(options=wrong)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version must be 1"),
        ({"reward": {}}, "unknown key reward; did you mean rewards"),
        ({"left": {12: {"x": 0, "y": 0}}}, "unknown key left.12"),
        ({"left": {9: {"x": 0}}}, r"left\.9\.y is missing"),
        ({"left": [9, 9]}, "shirt twice"),
        ({"left": []}, "at least one player"),
        ({"ball": {"x": [5, 1], "y": 0}}, r"ball\.x must be a number, or a range"),
        ({"ball": {"x": float("nan"), "y": 0}}, r"ball\.x must be a number from"),
        ({"ball": {"x": -5, "y": 0}}, "must be within area.x"),
        ({"ball": {"x": [[[[[1]]]]]}}, "nested too deeply"),
        ({"mode": "free_kick_l", "ball": {"x": 5, "y": 0, "vx": 1}}, "must be at rest"),
        ({"mode": "corner"}, "mode must be one of play_on"),
        ({"ends": ["goal"]}, "area would change nothing"),
        ({"rewards": {"won": 1}}, "never be paid"),
        ({"max_cycles": 1.5}, "whole number"),
        ({"learners": ["left_2"]}, "'left_2' is not one of the players"),
        ({"log": {"file": "nowhere.rcg", "cycle": 1}}, "nowhere.rcg"),
        ({"log": {"file": LOG, "cycle": 99999}}, "not at cycle 99999"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_key(change, cause):
    with pytest.raises(ValueError, match=cause):
        soccer(envs.load_scenario("3v1") | change)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """The log of a match of bundled players, and what a learner of the right team was paid and told in it."""
    rewards = {"goal": 100, "conceded": -100, "pass": 1, "shot": 10, "possession": 0.125}
    scenario = envs.load_scenario("match") | {"rewards": rewards, "max_cycles": 2500}
    env = soccer(scenario, styles=("balanced", "beginner"), autopilot=True, record=True, learners=(0, 1))
    paid, events = map(np.array, zip(*((reward, info["events"]) for reward, info in played(env, 1)), strict=True))
    env.save_log(path := tmp_path_factory.mktemp("recorded") / "match.rcg")
    return path, paid, events


def test_a_scene_starts_from_a_frame_of_a_log(recorded):
    frames = read_log(recorded[0]).frames
    frame = frames[frames["mode"] == modes.PLAY_ON][50]
    after_goal = frames["time"][modes.KIND[frames["mode"]] == modes.GOAL][0]
    assert envs.scene_from_log(recorded[0], after_goal)["mode"].startswith("kick_off")
    log = {"file": recorded[0], "cycle": int(frame["time"])}
    for env, options in (soccer({"log": log}), None), (soccer("match"), {"log": log, "beliefs": "scene"}):
        env.reset(seed=1, options=options)
        state = truth(env)
        assert [50 * state[f"player_{n}.x"] for n in range(22)] == pytest.approx(frame["players"]["x"], abs=1e-4)
        assert (state["ball.vx"], state["play_on"]) == (pytest.approx(frame["ball"]["vx"]), 1)
    few = soccer("3v1")
    few.reset(options={"log": log, "area": {"x": [-52.5, 52.5]}})
    assert 50 * truth(few)["player_0.y"] == pytest.approx(frame["players"]["y"][8], abs=1e-4)


@pytest.mark.parametrize(
    ("changes", "outcome", "reward"),
    [
        ({"ball": {"x": -50, "vx": -2}}, "conceded", -1),
        ({"ball": {"x": 50, "vx": 2}, "rewards": {"goal": 3}}, "goal", 3),
        ({"ball": {"vy": 2}, "area": {"y": [-5, 5]}, "rewards": {"out": -2, "cycle": 0.5}}, "out", -1),
        ({"ball": {"vx": 1}, "ends": ["won"], "rewards": {"won": 7}}, "won", 7),
        ({"ball": {"vx": 1}, "max_cycles": 1, "rewards": {"progress": 2}}, "truncated", 2),
    ],
)
def test_ends_and_rewards_are_the_scenarios(changes, outcome, reward):
    env = soccer({"ball": {"x": 0, "y": 0}, "left": {9: {"x": 8, "y": 0}}})
    steps = played(env, 1, options=changes)
    assert env.outcome_names[steps[-1][1]["outcome"]] == outcome
    assert sum(paid for paid, _ in steps) == pytest.approx(reward, abs=0.15)


def test_events_are_those_that_the_log_tools_find(recorded):
    path, paid, events = recorded
    found = detect(read_log(path).frames)
    for kind in "pass", "shot", "goal":
        sides = [each.side for each in found if each.kind == kind and (kind != "pass" or each.outcome == "complete")]
        column = events[:, envs.EVENTS.index(kind)]
        assert column[column != 0].tolist() == [1 if side else -1 for side in sides] != []
    changes = events[:, envs.EVENTS.index("possession")]
    assert set(np.abs(np.diff(changes[changes != 0]))) == {2}
    assert paid.tolist() == (events @ [1, 10, 0.125, 100]).tolist()


def test_the_manuals_scenario_and_code_run(tmp_path, monkeypatch, recorded):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "scenarios.md").read_text()
    Path("cross.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    Path("match.rcg").write_bytes(recorded[0].read_bytes())
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    assert [name for name in envs.scenario_names() if f"| `{name}` |" not in page] == []
