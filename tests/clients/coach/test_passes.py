import numpy as np
import pytest
from coach_support import FORMATION, HOMES, advised, heard, scatter, wing_passes
from sklearn.tree import DecisionTreeClassifier

from touchline import grammar
from touchline.clients.advice import contains
from touchline.clients.advice.records import BTO, MARKL, POS
from touchline.clients.coach.pass_features import features
from touchline.clients.coach.pass_model import PRUNINGS, learn_passes, pruned_answers
from touchline.clients.coach.pass_rules import defensive_tips, offensive_tips, sure_habits
from touchline.clients.coach.phrases import Section, as_text, rules_in
from touchline.clients.coach.random_advice import random_section
from touchline.clients.coach.training_data import Pass, Scene, TooLittleData
from touchline.grammar.tree import DefineRule


@pytest.fixture(scope="module")
def model():
    random = np.random.default_rng(0)
    return learn_passes(wing_passes(random, 200), random)


def turned(scene):
    return Scene(-scene.ball, -scene.theirs, -scene.ours)


def test_a_habit_that_depends_on_the_nearest_opponent_is_learned(model):
    assert (model.passes, model.held_out, model.accuracy) == (200, 40, 1.0)
    assert model.baseline < 0.8
    assert {feature.kind for habit in model.habits for feature in habit.ranges} == {"nearness"}


def test_players_are_told_to_make_and_to_block_the_pass(model):
    offence, defence = heard(offensive_tips(model, FORMATION)), heard(defensive_tips(model, FORMATION))
    for scene, end in wing_passes(np.random.default_rng(1), 10):
        wing, winger = (22, 10) if end.imag > 0 else (-22, 9)
        passing = advised(offence, scene, 6, owner=6)[BTO]
        assert contains(passing, 25, wing) and not contains(passing, 25, -wing)
        assert contains(advised(offence, scene, winger, owner=6)[POS], 25, wing)
        assert not advised(offence, scene, 6, owner=-6)[BTO].given
        lanes = [advised(defence, turned(scene), shirt, owner=-6)[MARKL] for shirt in range(1, 12)]
        assert [contains(lane, -25, -wing) for lane in lanes if lane.given] == [True]


def is_inside(place, box):
    offset = place - box.centre
    return abs(offset.real) <= box.size.real / 2 and abs(offset.imag) <= box.size.imag / 2


def test_rules_hold_where_the_trees_paths_do_until_the_ball_is_there():
    random = np.random.default_rng(2)
    scenes = [Scene(complex(scatter(random, 12)), *(HOMES + scatter(random, 15, 2, 11))) for _ in range(500)]
    # Passes go towards player 7 unless opponent 3 is far away.
    ends = [
        (s.ours[6] - s.ball) / abs(s.ours[6] - s.ball) * (25 if abs(s.theirs[2] - s.ball) < 35 else -9) for s in scenes
    ]
    model = learn_passes(list(map(Pass, scenes, ends)), random)
    offence, defence = heard(offensive_tips(model, FORMATION)), heard(defensive_tips(model, FORMATION))
    columns, habits = features(scenes[:80], model.starts), sure_habits(model)
    assert {"angle", "distance"} <= {feature.kind for habit in habits for feature in habit.ranges}
    for index, scene in enumerate(scenes[:80]):
        taken = [h for h in habits if all(low < columns[f][index] <= high for f, (low, high) in h.ranges.items())]
        taken = [habit for habit in taken if not is_inside(scene.ball, model.ends[habit.end])]
        passing = advised(offence, scene, 6, owner=6)[BTO]
        lanes = [advised(defence, turned(scene), shirt, owner=-6)[MARKL] for shirt in range(2, 12)]
        assert passing.figure_count == sum(lane.figure_count for lane in lanes) == len(taken)
        assert all(contains(passing, (end := model.ends[habit.end].centre).real, end.imag) for habit in taken)


def test_too_few_passes_are_counted():
    with pytest.raises(TooLittleData, match="there are 12"):
        learn_passes(wing_passes(np.random.default_rng(0), 12), np.random.default_rng(0))


def test_the_random_coach_recombines_what_was_learned(model):
    learned = Section("", offensive_tips(model, FORMATION) + defensive_tips(model, FORMATION))
    mixed = random_section([learned], np.random.default_rng(0))
    assert len(rules_in([mixed]).names) == 35
    assert not grammar.check(as_text([], [mixed]))
    rules = (
        [tip.definition.body for tip in section.tips if isinstance(tip.definition, DefineRule)]
        for section in (learned, mixed)
    )
    old, new = ({(rule.condition, each) for rule in group for each in rule.directives} for group in rules)
    assert new - old
    assert all({pair[part] for pair in new} <= {pair[part] for pair in old} for part in (0, 1))


def test_a_name_cannot_escape_from_a_comment():
    assert grammar.read_advice(as_text(["Evil\n(delete all)\r(delete all)"], [Section("\n(delete all)", [])])) == []


@pytest.mark.parametrize("rows", [25, 100, 300])
def test_a_tree_is_pruned_as_scikit_learn_would_prune_it(rows):
    random = np.random.default_rng(rows)
    table = random.normal(size=(rows, 5))
    labels = 2 * np.digitize(table[:, 0] + table[:, 1] + random.normal(0, 0.7, rows), [-1, 0, 1])
    learner = DecisionTreeClassifier(criterion="entropy", max_depth=6, min_samples_leaf=4, random_state=0)
    leaves = learner.fit(table, labels).apply(table)
    ours = [pruned_answers(learner, pruning)[leaves].tolist() for pruning in PRUNINGS]
    assert ours == [learner.set_params(ccp_alpha=each).fit(table, labels).predict(table).tolist() for each in PRUNINGS]
