"""The fuzzer's targets among the files of experiments: scenarios, changes of scene and comparisons' folders."""

import contextlib
import io
import json

import numpy as np
from log_support import Script

from stress.inputs import altered, damaged, files
from touchline.tools import envs
from touchline.tools.comparison import experiment
from touchline.tools.comparison.schedule import Plan
from touchline.tools.envs.soccer.scenario_file import FOLDER, SCENE_KEYS
from touchline.tools.matches.lineup import lineup
from touchline.tools.study.runner import StudyError

EVERY_KEY = b"""mode = "free_kick_l"\nbeliefs = "first_sight"\ntypes = "chosen"\nlearners = ["left_9", "right_1"]
ball = { x = [30, 40], y = 5 }\narea = { x = [0, 52.5], y = [-30, 30] }\nends = ["goal", "won", "out"]\nmax_cycles = 2
rewards = { goal = 1, won = -0.5, cycle = 0.01, progress = 0.1, pass = 2 }\nplayers = [2, 1]
options = ["server::ball_decay=0.9", "server::stamina_max=4000", "server::half_time=1"]
[left]\n9 = { origin = "ball", x = -1, y = 0, vx = [0, 0.3], body = 90, stamina = [100, 2000] }\n7 = { playing = false }
[right]\n1 = { x = 51, y = 0 }\n"""
FROM_A_LOG = b'log = { file = "match.rcg", cycle = 1 }\nleft = [1, 11]\nmax_cycles = 20\n'
# Making an environment for 22 players takes too long to do it so often.
BUNDLED = [path for path in sorted(FOLDER.glob("*.toml")) if path.stem != "match"]


def _save_a_log(folder):
    script = Script(players=[("l", 1), ("l", 11), ("r", 11)]).mode("play_on")
    return script.kick(("l", 11), ("r", 11), cycles=2).finish().save(folder / "match.rcg")


def _play(env, steps):
    """Follow the bundled player. Nothing that a scenario may say can make a number that is not finite."""
    observations, infos = env.reset(seed=1)
    for _ in range(steps):
        assert np.isfinite(observations).all()
        observations, rewards, *_, infos = env.step(infos["bundled_action"])
        assert np.isfinite(rewards).all()


def scenarios(chance, folder):
    """A scenario that makes an environment must also play."""

    def read(path):
        try:
            env = envs.multi_agent_vec(1, path, demonstrate=True)
        except ValueError:
            return
        _play(env, 5)

    _save_a_log(folder)
    seeds = [EVERY_KEY] * 5 + [FROM_A_LOG] * 2 + [path.read_bytes() for path in BUNDLED]
    seeds = [b"\n".join(line for line in seed.split(b"\n") if not line.startswith((b"#", b"desc"))) for seed in seeds]
    return files(chance, folder / "scenario.toml", seeds, read, ())


def scene_changes(chance, folder):
    """These are the options of `reset`, which are a scenario's keys as Python's values."""
    (path := folder / "scenario.toml").write_bytes(EVERY_KEY)
    log, choices = {"file": str(_save_a_log(folder)), "cycle": 1}, []
    for source in path, "corner", "keepaway":
        scene = {key: value for key, value in envs.load_scenario(source).items() if key in SCENE_KEYS}
        env = envs.multi_agent_vec(1, source, demonstrate=True)
        choices += [(env, scene)] * 3 + [(env, {"log": log, "scenario": envs.load_scenario(source)})]
    while True:
        env, options = chance.choice(choices)
        for _ in range(chance.choice([1, 1, 2, 3])):
            key = chance.choice(list(options))
            options = options | {key: altered(chance, options[key])}
        yield repr(options).encode()
        try:
            env.reset(options=options)
        except ValueError:
            continue
        _play(env, 5)


def comparison_folders(chance, folder):
    """Resuming from a damaged file either is refused, or gives the results of the sound folder."""

    def resume():
        with contextlib.redirect_stderr(io.StringIO()):
            return experiment.run(plan, folder / "out", workers=1)

    first = lineup("wings", players={9: "trace_support:Artist"})  # A user's class gives the folder a file of inputs.
    plan = Plan(first, lineup("counter"), max_games=2, options=["server::half_time=1"])
    expected = resume()
    sound = {path: path.read_bytes() for path in sorted(folder.glob("out/**/*.json")) if path.name != "results.json"}
    while True:
        path = chance.choice(list(sound))
        if chance.random() < 0.5:
            data = damaged(chance, sound[path], list(sound.values()))
        else:
            data = json.dumps(altered(chance, json.loads(sound[path])), default=str).encode()
        yield data
        path.write_bytes(data)
        with contextlib.suppress(StudyError):
            assert resume() == expected
        path.write_bytes(sound[path])
