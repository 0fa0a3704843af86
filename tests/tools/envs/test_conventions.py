"""What every environment promises, in each of its forms."""

import copy
import pickle
import subprocess
import sys
import tracemalloc
import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import parallel_api_test, parallel_seed_test

from touchline.tools import envs

SOCCER, QUARTERBACK = "touchline/Soccer-v0", "touchline/Quarterback-v0"
SCENARIOS = pytest.mark.parametrize("scenario", ["match", "half_field", "keepaway"])
KINDS = pytest.mark.parametrize(
    "kind",
    [
        {"observation": seen, "actions": done}
        for seen in ("state", "model", "percept")
        for done in ("commands", "skills")
    ],
    ids=lambda kind: "-".join(kind.values()),
)
GAMES = pytest.mark.parametrize(
    ("name", "arguments"), [(SOCCER, {"scenario": "half_field", "max_cycles": 15}), (QUARTERBACK, {"noise": 0.5})]
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def play(env, actions):
    return [env.step(action) for action in actions]


@SCENARIOS
@KINDS
def test_gymnasiums_checks_pass(scenario, kind):
    check_env(gymnasium.make(SOCCER, scenario=scenario, **kind).unwrapped)


@pytest.mark.parametrize("scenario", sorted({*envs.scenario_names()} - {"match", "half_field", "keepaway"}))
@pytest.mark.parametrize("kind", [{}, {"observation": "percept", "actions": "legs"}], ids=["skills", "legs"])
def test_both_checkers_pass_for_the_academy(scenario, kind):
    check_env(gymnasium.make(SOCCER, scenario=scenario, demonstrate=True, **kind).unwrapped)
    parallel_api_test(envs.parallel_env(scenario, **kind), 50)
    parallel_seed_test(lambda: envs.parallel_env(scenario, **kind), 20)


def test_gymnasiums_checks_pass_for_the_quarterback():
    check_env(gymnasium.make(QUARTERBACK).unwrapped)


@SCENARIOS
@KINDS
def test_pettingzoos_checks_pass(scenario, kind):
    def make():
        return envs.parallel_env(
            scenario, learners=(2, 1), options=["server::half_time=4"] * (scenario == "match"), **kind
        )

    parallel_api_test(make(), 100)
    parallel_seed_test(make, 20)


@GAMES
@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP, AutoresetMode.DISABLED])
def test_the_native_vector_does_what_gymnasiums_own_does(name, arguments, mode):
    native = gymnasium.make_vec(name, 3, autoreset_mode=mode, **arguments)
    plain = gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **arguments)
    assert isinstance(native, envs.VectorEnv)
    assert (native.observation_space, native.action_space) == (plain.observation_space, plain.action_space)
    assert data_equivalence(native.reset(seed=5), plain.reset(seed=5), exact=True)
    native.action_space.seed(1)
    endings = 0
    for _ in range(50):
        actions = native.action_space.sample()
        (*ours, infos), (*theirs, their_infos) = native.step(actions), plain.step(actions)
        assert data_equivalence(ours, theirs, exact=True)
        assert infos.keys() == their_infos.keys()
        assert np.array_equal(infos["action_mask"], their_infos["action_mask"])
        ended = ours[2] | ours[3]
        endings += ended.sum()
        if ended.any() and mode == AutoresetMode.SAME_STEP:
            assert data_equivalence(list(infos["final_obs"]), list(their_infos["final_obs"]), exact=True)
            assert np.array_equal(infos["final_info"]["outcome"], their_infos["final_info"]["outcome"])
        if ended.any() and mode == AutoresetMode.DISABLED:
            with pytest.raises(ResetNeeded):
                native.step(actions)
            assert np.array_equal(*(env.reset(options={"reset_mask": ended})[0] for env in (native, plain)))
    assert endings >= 9


@GAMES
def test_a_vector_truncates_at_max_episode_steps_as_gymnasiums_own_does(name, arguments):
    native, plain = (gymnasium.make_vec(name, 2, mode, max_episode_steps=5, **arguments) for mode in (None, "sync"))
    native.reset(seed=1)
    plain.reset(seed=1)
    ours, theirs = ([step[:4] for step in play(env, [[1, 1]] * 12)] for env in (native, plain))
    assert data_equivalence(ours, theirs, exact=True)
    assert [number for number, step in enumerate(ours, 1) if step[3].all()] == [5, 11]


@GAMES
def test_threads_play_the_same_episodes(name, arguments):
    one, *more = (gymnasium.make_vec(name, 13, threads=threads, **arguments) for threads in (1, 3, "all"))
    one.action_space.seed(1)
    actions = [one.action_space.sample() for _ in range(40)]
    wanted = one.reset(seed=1), play(one, actions)
    for env in *more, copy.deepcopy(more[0]):
        assert data_equivalence((env.reset(seed=1), play(env, actions)), wanted, exact=True)


def test_an_episode_of_a_vector_takes_at_most_250_kilobytes():
    def allocated(count):
        tracemalloc.start()
        env = envs.multi_agent_vec(count, learners=(11, 11), observation="percept", demonstrate=True)
        env.reset(seed=1)
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return size

    envs.multi_agent_vec(1).reset()
    assert (allocated(101) - allocated(1)) / 100 <= 250_000


@GAMES
def test_every_form_keeps_pictures_or_shows_them(name, arguments, monkeypatch):
    import pygame

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    forms = [
        (partial(gymnasium.make, name, **arguments), 1),
        (partial(gymnasium.make_vec, name, 2, **arguments), [1, 1]),
    ]
    forms += [(partial(envs.parallel_env, "empty_goal"), {"left_11": 1})] * (name == SOCCER)
    for make, action in forms:
        env = make(render_mode="rgb_array_list")
        env.reset(seed=1)
        env.step(action)
        assert np.shape(env.render())[-4:-2] == (2, 480)
        with warnings.catch_warnings(action="ignore"):  # Gymnasium says that it adds a wrapper.
            env = make(render_mode="human")
        env.reset(seed=1)
        assert pygame.surfarray.array3d(pygame.display.get_surface()).any()
        env.close()
        assert not pygame.display.get_init()


def test_the_stable_baselines_adapter_makes_each_learner_an_environment():
    pytest.importorskip("stable_baselines3")

    env, plain = envs.for_stable_baselines(envs.multi_agent_vec(2, "3v1", max_cycles=1)), envs.multi_agent_vec(2, "3v1")
    env.seed(4)
    assert np.array_equal(env.reset(), plain.reset(seed=4)[0].reshape(6, -1))
    assert np.array_equal(env.env_method("action_masks"), plain.action_masks().reshape(6, -1))
    _, rewards, ended, notes = env.step(np.arange(6))
    last = plain.step(np.arange(6).reshape(2, 3))[0].reshape(6, -1)
    assert np.array_equal([note["terminal_observation"] for note in notes], last)
    assert (rewards.shape, ended.all(), notes[5]["TimeLimit.truncated"]) == ((6,), True, True)


def test_the_multi_agent_vector_plays_the_episodes_of_the_parallel_form():
    arguments = {"scenario": "keepaway", "learners": (2, 1), "observation": "percept", "actions": "commands"}
    vector, parallel = envs.multi_agent_vec(2, **arguments), envs.parallel_env(**arguments)
    assert vector.agents == parallel.possible_agents == ["left_2", "left_3", "right_2"]
    vector.reset(seed=7)
    parallel.reset(seed=8)
    vector.action_space.seed(1)
    for _ in range(10):
        actions = vector.action_space.sample()
        observations, rewards, *_ = vector.step(actions)
        seen, paid, *_ = parallel.step(dict(zip(vector.agents, actions[1], strict=True)))
        assert observations in vector.observation_space
        assert np.array_equal(observations[1], list(seen.values()))
        assert rewards[1].tolist() == list(paid.values()) == [1, 1, -1]
    assert np.array_equal(vector.state()[1], parallel.state())
    assert parallel.state() in parallel.state_space


@GAMES
def test_a_snapshot_or_a_copy_has_the_same_future(name, arguments):
    env, other = (gymnasium.make(name, **arguments).unwrapped for _ in range(2))
    env.reset(seed=2)
    observation = env.step(1)[0]
    snapshot, copies = env.snapshot(), [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    future = play(env, [1, 2, 2]), env.reset()
    for each in env, env, other:
        assert np.array_equal(each.restore(snapshot)[0], observation)
        assert data_equivalence((play(each, [1, 2, 2]), each.reset()), future, exact=True)
    for each in copies:
        assert data_equivalence((play(each, [1, 2, 2]), each.reset()), future, exact=True)
    with pytest.raises(ValueError, match="other arguments"):
        gymnasium.make(name).unwrapped.restore(snapshot)


@GAMES
def test_what_was_returned_is_not_overwritten(name, arguments):
    env = gymnasium.make_vec(name, 2, **arguments)
    env.reset(seed=1)
    step = env.step([1, 1])
    kept = copy.deepcopy(step)
    play(env, [[2, 4]] * 20)
    assert data_equivalence(step, kept, exact=True)


@GAMES
def test_rendering_follows_the_play(name, arguments):
    env = gymnasium.make(name, render_mode="rgb_array", **arguments)
    env.reset(seed=1)
    before = env.render()
    play(env, [2] * 4)
    assert (before.dtype, before.shape[0], before.shape[2]) == (np.uint8, 480, 3)
    assert (before != env.render())[60:].any()  # below the clock


@pytest.mark.parametrize(
    ("actions", "action", "cause"),
    [
        ("skills", float("nan"), "must be finite, but has nan"),
        ("skills", 34, "from 0 to 33, but has 34"),
        ("skills", -1, "from 0 to 33"),
        ("skills", 1.5, "whole number"),
        ("skills", [1], r"shape \(\), not \(1,\)"),
        ("skills", "shoot", "must be numeric"),
        ("commands", [0.0] * 8 + [np.inf], r"has inf at \[8\]"),
        ("commands", [0.0] * 8, r"shape \(9,\), not \(8,\)"),
        ("commands", None, "must be numeric"),
    ],
)
def test_a_bad_action_is_named_and_changes_nothing(actions, action, cause):
    single = gymnasium.make(SOCCER, scenario="keepaway", actions=actions).unwrapped
    parallel = envs.parallel_env("keepaway", actions=actions, learners=(2, 0))
    single.reset(seed=1)
    parallel.reset(seed=1)
    before = single.state()
    with pytest.raises(ValueError, match=cause):
        single.step(action)
    with pytest.raises(ValueError, match=f"action of left_3 .*{cause.removeprefix('must')}"):
        parallel.step({"left_2": single.action_space.sample(), "left_3": action})
    assert np.array_equal(single.state(), before)


def test_vectors_and_dicts_of_actions_are_checked():
    vector, parallel = envs.multi_agent_vec(2, "keepaway"), envs.parallel_env("keepaway")
    with pytest.raises(ResetNeeded):
        vector.step(np.zeros((2, 3), int))
    vector.reset()
    parallel.reset()
    with pytest.raises(ValueError, match=r"shape \(2, 3\), not \(3, 2\)"):
        vector.step(np.zeros((3, 2), int))
    with pytest.raises(ValueError, match=r"nan at \[1, 2\]"):
        vector.step([[0, 0, 0], [0, 0, np.nan]])
    with pytest.raises(ValueError, match="no action for left_3, left_4"):
        parallel.step({"left_2": 0})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"scenario": "hfo"}, "scenario must be one of '3v1', 'corner', "),
        ({"observation": "pixels"}, "observation must be one of"),
        ({"players": (12, 11)}, "players on the left must be a whole number from 1 to 11"),
        ({"players": 3}, "players must be a pair"),
        ({"scenario": "keepaway", "learners": (4, 0)}, "learners on the left must be a whole number from 0 to 3"),
        ({"scenario": "keepaway", "learners": ["left_9"]}, "'left_9' is not one of the players: left_2, "),
        ({"learners": (0, 0)}, "at least one learner"),
        ({"learners": (1, 1)}, "one learner, not 2"),
        ({"styles": "blanced"}, "nearest style is balanced"),
        ({"options": ["server::half_tim=3"]}, "half_time"),
        ({"ball_x": (40, 60)}, "ball_x must be a range"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        gymnasium.make(SOCCER, **arguments)


@pytest.mark.parametrize(
    ("module", "use", "extra"),
    [
        ("gymnasium", "import touchline.tools.envs", "rl"),
        ("pettingzoo", "import touchline.tools.envs", "rl"),
        (
            "distributed",
            "from touchline.tools.runtime.cluster import cluster; cluster('scheduler.json').__enter__()",
            "cluster",
        ),
    ],
)
def test_a_missing_extra_is_named(module, use, extra):
    code = f"import sys; sys.modules[{module!r}] = None; {use}"
    assert (
        f"pip install 'touchline[{extra}]'"
        in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    )
