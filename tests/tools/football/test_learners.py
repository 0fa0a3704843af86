import msgpack
import numpy as np
import pytest

from touchline.clients.quarterback import saving
from touchline.clients.quarterback.learner import SavedError
from touchline.clients.sdk import CommandError, Decision, Quarterback
from touchline.server.football.field import Field
from touchline.server.football.playbook import load_playbook
from touchline.tools.football.drill import briefing_for, drill
from touchline.tools.football.quarterbacks import prepare_training
from touchline.tools.football.scripts import RANDOM, run_script

PAPER = load_playbook()
every_variant = pytest.mark.parametrize("variant", saving.VARIANTS)


def trained(kind, plays):
    quarterback = kind()
    drill(quarterback, prepare_training(quarterback, PAPER, 1, 0.0), plays)
    return quarterback


def trial(quarterback, plays=200, playbook=PAPER):
    field, quarterback.learning = Field(playbook, 2), False
    quarterback.brief(briefing_for(field, 3))
    return drill(quarterback, field, plays)


@pytest.fixture(scope="module")
def veterans():
    return {variant: trained(kind, 1250) for variant, kind in saving.VARIANTS.items()}


@every_variant
def test_compiled_drills_teach_the_same_as_a_step_at_a_time(variant):
    class Stepped(saving.VARIANTS[variant]):
        def finish(self, result):
            super().finish(result)

    compiled, stepped = (trained(kind, 270).knowledge() for kind in (saving.VARIANTS[variant], Stepped))
    assert all(np.array_equal(compiled[name], stepped[name]) for name in compiled)


@every_variant
def test_a_loaded_quarterback_plays_as_it_did_and_can_learn_more(veterans, variant, tmp_path):
    saving.save(veterans[variant], path := tmp_path / "saved")
    loaded = saving.load(path)
    assert (loaded.learning, loaded.plays) == (False, 1250)
    assert trial(loaded).tolist() == trial(veterans[variant]).tolist()
    loaded.learning = True
    drill(loaded, Field(PAPER, 4), 250)
    assert loaded.plays == 1500


def test_recognition_starts_after_a_thousand_plays_and_three_steps(veterans):
    assert trained(saving.VARIANTS["pr"], 999).mind["recognition"]["clusters"] == 0
    quarterback, field, meetings = veterans["pr"], Field(PAPER, 5), set()
    quarterback.learning = False
    for _ in range(50):
        field.snap()
        for _ in range(3):
            assert quarterback.act(field.observation).cluster == -1
            field.step(7)
        meetings.add((quarterback.act(field.observation).cluster, field.game["defence"]))
    assert len(dict(meetings)) == len(meetings) >= 5


@pytest.mark.parametrize(("variant", "plays", "gain"), [("pr", 10_000, 15), ("best", 5000, 30)])
def test_training_improves_on_acting_at_random(variant, plays, gain):
    rewards = trial(trained(saving.VARIANTS[variant], plays), 4000).reward
    assert rewards.mean() > run_script(PAPER, RANDOM, 20_000, 2).reward.mean() + gain


def test_a_quarterback_refuses_offensive_plays_that_it_never_learned(veterans):
    with pytest.raises(SavedError, match="has learned the plays"):
        trial(veterans["best"], playbook=load_playbook("wide"))


def test_a_bad_file_gets_a_message(veterans, tmp_path):
    saving.save(veterans["pr"], path := tmp_path / "saved")
    data = path.read_bytes()
    saved = msgpack.unpackb(data)
    kind, shape, actions = saved["arrays"]["actions"]

    def with_actions(*packed):
        return msgpack.packb(saved | {"arrays": saved["arrays"] | {"actions": packed}})

    faults = [
        (b"", "not a saved quarterback"),
        (data[:-9], "cut off or damaged"),
        (msgpack.packb(saved | {"version": 2}), "has version 2"),
        (msgpack.packb(saved | {"variant": "opt"}), "damaged"),
        (with_actions(kind, shape, b"\x08" + actions[1:]), "unknown action"),
        (with_actions("|O", shape, actions), "unknown type"),
    ]
    for content, message in faults:
        path.write_bytes(content)
        with pytest.raises(SavedError, match=message):
            saving.load(path)


@pytest.mark.parametrize("answer", [None, 8, "noop", 1.0, Decision(0, 256), Decision(0, 0, [np.nan] * 8)])
def test_an_answer_that_is_no_action_is_an_error(answer):
    class Confused(Quarterback):
        def act(self, observation):
            return answer

    with pytest.raises(CommandError, match=r"an action is|a cluster is|values are"):
        trial(Confused())
