"""One policy in training and in matches, users' players in environments, advice and demonstrations."""

import json
import re
import shlex
import sys
import zlib
from pathlib import Path

import gymnasium
import numpy as np
import pyarrow.parquet as pq
import pytest
import trio
from sdk_support import join_in_turn, short_match
from support import serving, touchline

from touchline.clients import sdk
from touchline.clients.player.skilled import PlainPlayer
from touchline.tools import envs
from touchline.tools.envs import SKILLS, command
from touchline.tools.envs.soccer.demonstrations import write_demonstrations
from touchline.tools.inprocess import play
from touchline.tools.user_code.supervision import AgentFailure


def scrambled(observation, mask, width):
    """An action that changes with any bit of the observation."""
    chance = np.random.default_rng(zlib.crc32(observation.tobytes()))
    if mask is None:
        return chance.uniform(-1, 1, width)
    return SKILLS.index("intercept") if chance.random() < 0.6 else (chance.random(width) * mask).argmax()


def striker(observation, mask):
    wanted = "shoot" if observation[5] > 0.75 else "dribble_0"  # The column is ball.x.
    return next(SKILLS.index(name) for name in (wanted, "shoot", "intercept", "wait") if mask[SKILLS.index(name)])


class Striker(envs.PolicyPlayer):
    scenario = "empty_goal"
    policy = staticmethod(striker)


class Seer(Striker):
    observation = "state"


@pytest.mark.parametrize("actions", ["skills", "commands", "legs"])
@pytest.mark.parametrize("observation", ["state", "model", "percept"])
@pytest.mark.parametrize(("scenario", "name"), [("3v1", "left_11"), ("half_field", "left_11"), ("match", "right_9")])
def test_a_player_sees_and_does_what_its_learner_did_in_every_cycle(scenario, name, observation, actions):
    terms = {"scenario": scenario, "observation": observation, "actions": actions, "players": (3, 2)}
    options = ["server::half_time=3"] * (scenario == "match")
    training = envs.parallel_env(**terms, options=options, learners=["left_9", name])
    asked, width = [], len(training.action_names)

    def policy(_, row, mask):
        asked.append((row, mask))
        return scrambled(row, mask, width)

    player = type("Twin", (envs.PolicyPlayer,), terms | {"policy": policy, "learners": [name]})
    playing = envs.parallel_env(**terms, options=options, learners=["left_9"], others={name: player})
    idle = 0 if actions == "skills" else np.zeros(width)
    rows, infos = training.reset(seed=2)
    playing.reset(seed=2)
    for _ in range(75):
        if not training.agents:
            rows, infos = training.reset()
            playing.reset()
        row, mask = rows[name], infos[name].get("action_mask")
        rows, *_, infos = training.step({"left_9": idle, name: scrambled(row, mask, width)})
        playing.step({"left_9": idle})
        assert np.array_equal(asked[-1][0], row) and np.array_equal(asked[-1][1], mask)
        assert np.array_equal(training.state(), playing.state())
    assert len(asked) == 75


class Idle(sdk.Player):
    def act(self, percept):
        return None


@pytest.mark.parametrize(("kind", "wire"), [(Striker, "native"), (Seer, "udp")])
async def test_a_policy_scores_over_either_wire(tmp_path, wire, kind):
    class Referee(sdk.Trainer):
        def act(self, sight):
            self.score = sight.score
            if sight.mode == "before_kick_off" and sight.players:
                return [sdk.ChangeMode("play_on"), sdk.MovePlayer("Us", 1, 33, 0), sdk.MoveBall(35, 0)]

    scenario = {"ball": {"x": 0, "y": 0}, "left": {1: {"x": 0, "y": 0}}}
    player = type("First", (kind,), {"scenario": scenario})
    with serving(tmp_path, "--seed", 1, "server::fullstate_l=true", *short_match(20)) as server:
        async with trio.open_nursery() as nursery:
            await join_in_turn(nursery, player(), "Us", port=server.port, wire=wire)
            await join_in_turn(nursery, referee := Referee(), port=server.port)
    assert referee.score[0] > 0


def test_a_policy_on_the_true_state_needs_fullstate_and_sees_it_on_either_side():
    class Watcher(Seer):
        scenario, opponents, rows = "3v1", "nearest", ()

        def policy(self, observation, mask):
            assert (observation[:2] == 0).all()  # In its drill, the clock and the lead never moved.
            assert (observation[16:45:7] == 1).all()  # Five players are known.
            raise RuntimeError(f"shirt {self.briefing.shirt} is at x {np.sign(observation[45]):.0f}")

        def uses_policy(self, world):
            return world.time == 1

    with pytest.raises(AgentFailure, match=r"trained on the true state.*server::fullstate_r=true"):
        play("naive", Watcher, options=["server::half_time=1", "server::fullstate_l=true"])
    with pytest.raises(AgentFailure, match="shirt 9 is at x -1"):
        play("naive", Watcher, options=["server::half_time=1", "server::fullstate_r=true"])


def test_a_policy_that_saw_few_players_can_play_among_many():
    class Glancer(envs.PolicyPlayer):
        scenario, observation = "3v1", "percept"

        def policy(self, observation, mask):
            return 0

    options = ["server::half_time=2", "server::nr_extra_halfs=0", "server::penalty_shoot_outs=false"]
    assert play(Glancer, "naive", seed=1, options=options)[0].cycles >= 40


def test_mistakes_in_a_policy_are_named():
    class Wild(Striker):
        def policy(self, observation, mask):
            return 99

    env = envs.parallel_env("3v1", learners=["left_9"], others={"left_11": Wild})
    env.reset()
    with pytest.raises(sdk.CommandError, match=r"policy's action must be a whole number(.|\n)*This was left_11"):
        env.step({"left_9": 0})
    with pytest.raises(ValueError, match="no snapshots"):
        env.snapshot()
    with pytest.raises(sdk.LoadError, match="Odd: observation must be one of"):
        type("Odd", (Striker,), {"observation": "pixels"})
    for others, cause in [
        ({"left_10": Striker}, "no policy for left_10"),
        ({"left_9": Idle}, "is a learner"),
        ({"right_7": Idle}, "not one of the players"),
        ({"right": "nowhere:Player"}, "no module named"),
    ]:
        with pytest.raises(ValueError, match=cause):
            envs.parallel_env("3v1", learners=["left_9"], others=others)


def test_any_player_class_can_be_an_opponent():
    class Runner(sdk.Player):
        def act(self, percept):
            return sdk.Dash(100)

    def states(**arguments):
        env = envs.multi_agent_vec(2, "3v1", **arguments)
        env.reset(seed=1)
        return np.array([(env.step(np.zeros((2, 3), int)), env.state())[1] for _ in range(25)]), env.state_names

    (bundled, names), (same, _), (running, _) = states(), *(states(others={"right": c}) for c in (PlainPlayer, Runner))
    assert np.array_equal(bundled, same)
    assert (running[5, :, names.index("player_3.x")] < 48 / 50).all()


def test_advice_coaches_the_bundled_players(tmp_path):
    advice = tmp_path / "wide.clang"
    advice.write_text("(define (definerule R direc ((true) (do our {2} (pos (pt -40 25))))))\n(rule (on R))\n")
    changes = {"ball": {"x": 5, "y": 0}, "right": {1: {"playing": False}}, "ends": ["out"]}
    places = []
    for advised in None, (None, advice):
        vector = gymnasium.make_vec("touchline/Soccer-v0", 2, scenario="3v1", advice=advised)
        single = gymnasium.make("touchline/Soccer-v0", scenario="3v1", advice=advised).unwrapped
        vector.reset(seed=1, options=changes)
        single.reset(seed=2, options=changes)
        for _ in range(25):
            assert np.array_equal(vector.step([0, 0])[0][1], single.step(0)[0])
        places.append(50 * single.state()[single.state_names.index("player_4.y")])
    assert places[1] < -12 < places[0]


def goals_by_following(**arguments):
    env = envs.multi_agent_vec(20, "empty_goal", demonstrate=True, **arguments)
    infos, outcomes = env.reset(seed=1)[1], np.zeros(20, int)
    while not outcomes.all():
        actions = infos["bundled_action"]
        assert actions in env.action_space
        assert "action_mask" not in infos or np.take_along_axis(infos["action_mask"], actions[..., None], 2).all()
        infos = env.step(actions)[-1]
        outcomes = np.where(outcomes, outcomes, infos["outcome"])
    return (outcomes == env.outcome_names.index("goal")).sum()


@pytest.mark.parametrize("actions", ["skills", "commands", "legs"])
@pytest.mark.parametrize("observation", ["state", "model", "percept"])
def test_the_bundled_actions_score(observation, actions):
    assert goals_by_following(observation=observation, actions=actions) >= 11


@pytest.mark.parametrize("autopilot", [False, True])
@pytest.mark.parametrize(("observation", "actions"), [("model", "skills"), ("percept", "legs"), ("model", "commands")])
def test_asking_for_the_bundled_action_changes_nothing(observation, actions, autopilot):
    terms = {"observation": observation, "actions": actions, "autopilot": autopilot}
    has_half_time = actions != "commands"  # The manual gives that exception.
    terms |= {"players": (4, 4), "options": ["server::half_time=4"] * has_half_time}
    asking, plain = (envs.multi_agent_vec(2, "match", demonstrate=asks, **terms) for asks in (True, False))
    infos = asking.reset(seed=1)[1]
    plain.reset(seed=1)
    for _ in range(60):
        rows = plain.step(infos["bundled_action"])[0]
        same, *_, infos = asking.step(infos["bundled_action"])
        assert np.array_equal(rows, same)


def test_a_dash_on_two_legs_steers_and_the_other_columns_keep_their_meaning():
    def after(actions, action):
        env = gymnasium.make("touchline/Soccer-v0", scenario="empty_goal", actions=actions).unwrapped
        env.reset(seed=1, options={"left": {11: {"x": -10, "body": 0}}})
        return dict(zip(env.observation_names, env.step(action)[0].tolist(), strict=True))

    assert after("legs", command("dash", 80, 30, legs=True)) == after("commands", command("dash", 80, 30))
    steered = after("legs", command("dash", 100, 0, right_leg=(50, 0), view="wide"))  # No sight comes to correct it.
    assert (steered["self.body_y"], steered["self.vx"]) == pytest.approx((np.sin(0.3 / 0.6), 0.18), abs=0.05)


def test_the_manuals_code_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    page, names = (Path(__file__).parents[3] / "docs" / "policies.md").read_text(), {}
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    Path("mine.py").write_text(blocks[0])
    write_demonstrations(Path("3v1.parquet"), range(2), {"scenario": "3v1"})
    for block in blocks:
        exec(block, names)
    del sys.modules["mine"]
    assert names["observations"].shape == (len(names["actions"]), 61)


def test_the_command_writes_episodes_that_an_environment_repeats(tmp_path):
    out = tmp_path / "shown.parquet"
    run = touchline("demonstrate", "3v1", "-o", out, "--episodes=70", "--seed=5", "--json")
    table = pq.read_table(out)
    assert json.loads(run.stdout)["rows"] == len(table), run.stderr
    assert table["seed"].unique().to_pylist() == list(range(5, 75))
    env = envs.parallel_env("3v1")
    assert json.loads(table.schema.metadata[b"touchline"])["observation_names"] == list(env.observation_names)
    rows = iter(table.filter(np.equal(table["seed"], 73)).to_pylist())
    observations, infos = env.reset(seed=73)
    while env.agents:
        shown = {row["agent"]: row for _, row in zip(env.agents, rows, strict=False)}
        for agent, row in shown.items():
            assert (row["observation"], row["mask"]) == (
                observations[agent].tolist(),
                infos[agent]["action_mask"].tolist(),
            )
        observations, rewards, terminated, _, infos = env.step({agent: row["action"] for agent, row in shown.items()})
        assert all(
            (row["reward"], row["terminated"]) == (rewards[name], terminated[name]) for name, row in shown.items()
        )
    assert next(rows, None) is None
    assert "already exists" in touchline("demonstrate", "3v1", "-o", out).stderr


def test_the_examples_drill_plays_a_policy_on_a_server(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "examples")
    from drill import goal_rate_on_server
    from goal_rates import at_random, goal_rate

    command = shlex.join([sys.executable, "-m", "touchline.tools", "serve", "--seed=1", "--synch-wait=inf"])
    assert goal_rate_on_server("empty_goal", Striker, command, 4) >= 0.25
    assert goal_rate("3v1", at_random(), 1, 20) < goal_rate("3v1", None, 1, 20)
