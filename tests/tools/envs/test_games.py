"""That observations, actions and rewards mean what the manual says."""

import collections
import platform
import zlib

import gymnasium
import numpy as np
import pytest

from touchline.protocol.football.log import read_log as read_football_log
from touchline.protocol.football.terms import OUTCOME_NAMES, Action
from touchline.protocol.logs.reader import read_log
from touchline.tools import envs
from touchline.tools.envs import SKILLS, command


def soccer(scenario="half_field", **arguments):
    return gymnasium.make("touchline/Soccer-v0", scenario=scenario, **arguments).unwrapped


def named(env, observation):
    return dict(zip(env.observation_names, observation.tolist(), strict=True))


def first_possible(info, *skills):
    return next((SKILLS.index(skill) for skill in skills if info["action_mask"][SKILLS.index(skill)]), 0)


def episode(env, seed, policy):
    """The outcome, the rewards and the last observation."""
    observation, info = env.reset(seed=seed)
    rewards, terminated, truncated = [], False, False
    while not (terminated or truncated):
        observation, reward, terminated, truncated, info = env.step(policy(named(env, observation), info))
        rewards.append(reward)
    outcome = env.outcome_names[info["outcome"]]
    assert (terminated, truncated) == (outcome != "truncated", outcome == "truncated")
    return outcome, rewards, named(env, observation)


def striker(seen, info):
    way = 45 if seen["ball.y"] < -0.1 else 315 if seen["ball.y"] > 0.1 else 0
    return first_possible(info, "shoot" if seen["goal.distance"] < 0.25 else f"dribble_{way}", "intercept")


def raw_striker(seen, _):
    thing = "goal" if seen["self.can_kick"] else "ball"
    bearing = np.degrees(np.arctan2(seen[f"{thing}.aside"], seen[f"{thing}.ahead"]))
    return command("kick" if thing == "goal" else "turn" if abs(bearing) > 20 else "dash", 100, bearing)


@pytest.mark.parametrize(
    ("observation", "actions", "policy"),
    [("model", "skills", striker), ("state", "commands", raw_striker), ("model", "commands", raw_striker)],
)
def test_a_simple_striker_scores_into_an_empty_goal(observation, actions, policy):
    env = soccer(players=(1, 0), observation=observation, actions=actions)
    played = [episode(env, seed, policy) for seed in range(10)]
    assert sum(outcome == "goal" for outcome, _, _ in played) >= 7
    assert all(sum(rewards) == rewards[-1] == (outcome == "goal") for outcome, rewards, _ in played)


def test_an_attack_ends_when_the_ball_is_taken_or_out_or_time_is_up():
    assert episode(soccer(players=(1, 4)), 1, lambda *_: 0)[0] == "taken"
    assert (
        episode(soccer(players=(1, 0)), 1, lambda _, info: first_possible(info, "dribble_180", "intercept"))[0] == "out"
    )
    env = soccer(players=(1, 0), max_cycles=7)
    assert episode(env, 1, lambda *_: 0)[:2] == ("truncated", [0] * 7)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_keepers_who_pass_last_longer_than_those_who_hold():
    def mean_length(**arguments):
        env = soccer("keepaway", **arguments)
        played = [episode(env, seed, lambda _, info: first_possible(info, "hold", "intercept")) for seed in range(20)]
        assert {outcome for outcome, _, _ in played} <= {"taken", "out"}
        return np.mean([len(rewards) for _, rewards, _ in played])

    assert mean_length(learners=["right_2"]) > 1.3 * mean_length(players=(1, 2))


def test_a_pass_reaches_its_receiver():
    env = envs.parallel_env("keepaway", players=(2, 0), observation="state", max_cycles=200)
    rows, infos = env.reset(seed=1)
    holders = []
    while env.agents:
        holders += [agent for agent in env.agents if infos[agent]["action_mask"][SKILLS.index("hold")]]
        near = {agent: named(env, row)["ball.distance"] < 0.13 for agent, row in rows.items()}
        actions = {
            agent: first_possible(infos[agent], "pass_2", "pass_3", *["intercept"] * near[agent]) for agent in near
        }
        rows, *_, infos = env.step(actions)
    assert sum(map(str.__ne__, holders, holders[1:])) >= 5


def test_a_match_has_two_halves_and_pays_for_goals(tmp_path):
    env = soccer("match", players=(1, 0), options=["server::half_time=30"], record=True)
    outcome, rewards, last = episode(env, 1, striker)
    env.save_log(tmp_path / "match.rcg")
    log = read_log(tmp_path / "match.rcg")
    assert (outcome, last["clock"], log.complete) == ("full_time", 1, True)
    assert log.score == (sum(rewards), 0) > (0, 0)
    assert len(log.frames) == len(rewards) + 1
    assert log.frames["players"]["x"][-1, 10] == pytest.approx(50 * last["self.x"], abs=1)


@pytest.mark.parametrize(("observation", "landmark"), [("state", "goal"), ("percept", "g_r")])
def test_both_sides_see_themselves_attack_to_the_right(observation, landmark):
    env = envs.parallel_env(players=(1, 1), learners=(1, 1), observation=observation, actions="commands")
    left, right = (named(env, row) for row in env.reset(seed=1)[0].values())
    assert [(seen["our_restart"], seen["their_restart"]) for seen in (left, right)] == [(1, 0), (0, 1)]
    assert left[f"{landmark}.distance"] > 1  # from its own half
    places = [name for name in left if name.endswith((".x", ".y", ".body_x", f"{landmark}.distance", "ball.distance"))]
    assert [left[name] for name in places] == pytest.approx([right[name] for name in places], abs=0.1)


def test_the_model_is_near_the_truth_but_is_not_the_truth():
    env = soccer(players=(3, 3))
    _, info = env.reset(seed=4)
    errors = collections.defaultdict(list)
    for _ in range(20):
        observation, *_, info = env.step(first_possible(info, "hold", "intercept"))
        seen, truth = named(env, observation), dict(zip(env.state_names, env.state().tolist(), strict=True))
        for thing in "ball", "player_0", "player_2", "player_4":
            if seen[f"{thing}.known"] == 1:
                errors[thing].append(
                    50 * np.hypot(*(seen[f"{thing}.{axis}"] - truth[f"{thing}.{axis}"] for axis in "xy"))
                )
    assert len(errors) == 4
    assert all(0 < np.median(values) < 1.5 for values in errors.values())


def test_raw_actions_turn_the_neck_and_change_the_view():
    env = soccer(players=(1, 0), observation="percept", actions="commands")
    env.reset(seed=1)
    sights = [named(env, env.step(command(neck=15, view="wide"))[0]) for _ in range(6)]
    assert sum(seen["self.saw"] for seen in sights) == 2
    assert (sights[-1]["self.neck"], sights[-1]["self.view_width"]) == (pytest.approx(0.5, abs=0.01), 1)


def test_a_play_is_an_episode_and_its_log_has_the_whole_pass(tmp_path):
    env = gymnasium.make("touchline/Quarterback-v0", record=True).unwrapped
    choices = iter([Action.BACK] * 5 + [Action.THROW_WR1])
    outcome, rewards, _ = episode(env, 3, lambda *_: next(choices))
    env.save_log(tmp_path / "play.tfl")
    log = read_football_log((tmp_path / "play.tfl").read_bytes())
    assert rewards == [0] * 5 + [pytest.approx(log.results["reward"][0])]
    assert (log.complete, OUTCOME_NAMES[log.results["outcome"][0]]) == (True, outcome)
    assert log.frames["action"][:7].tolist() == [Action.BACK] * 5 + [Action.THROW_WR1, -1]


def test_only_the_state_tells_the_defence_and_the_true_places():
    names = gymnasium.make("touchline/Quarterback-v0").unwrapped.state_names
    env = gymnasium.make("touchline/Quarterback-v0", noise=1.0, defence=names[-1].removeprefix("defence.")).unwrapped
    seen, state = named(env, env.reset(seed=1)[0]), dict(zip(names, env.state().tolist(), strict=True))
    assert [name for name in state if name not in seen and state[name]] == [names[-1]]
    assert (seen["QB.x"] == state["QB.x"], seen["S1.x"] == state["S1.x"]) == (True, False)


def checksum_of_play(scenario):
    env, chance, checksum = envs.multi_agent_vec(2, scenario), np.random.default_rng(1), 0
    infos = env.reset(seed=3)[1]
    for _ in range(150):
        rows, rewards, *_, infos = env.step(
            (chance.random(infos["action_mask"].shape) * infos["action_mask"]).argmax(2)
        )
        checksum = zlib.crc32(b"".join(part.tobytes() for part in (rows + 0, rewards + 0, infos["outcome"])), checksum)
    return checksum


@pytest.mark.skipif(
    (platform.libc_ver()[0], platform.machine()) != ("glibc", "x86_64"), reason="other systems round sines differently"
)
def test_the_first_three_scenarios_play_their_seeds_as_recorded():
    """These may change only with the engine's number."""
    assert [checksum_of_play(name) for name in ("match", "half_field", "keepaway")] == [
        1112231480,
        1897214828,
        1435187953,
    ]
