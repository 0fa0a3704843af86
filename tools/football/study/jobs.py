"""What the workers do. Every variant in a replication meets the same training plays and the same test plays."""

from typing import Any

import numpy as np

from touchline.clients.quarterback.case_based import Pr
from touchline.clients.quarterback.defence_reading import OPENING_STEPS, SCOUTING_PLAYS
from touchline.protocol.football.log import Result
from touchline.protocol.football.terms import FUMBLE, INTERCEPTION, NOBODY, TOUCHDOWN
from touchline.protocol.records import Records, concatenated
from touchline.server.football.engine import ANY_DEFENCE
from touchline.server.football.field import Field
from touchline.server.football.playbook import Playbook
from touchline.tools.football import scripts
from touchline.tools.football.drill import drill
from touchline.tools.football.quarterbacks import (
    brief_for_training,
    moment,
    playing_seed,
    prepare_training,
    quarterback_class,
    supervised_quarterback,
    training_field,
)
from touchline.tools.user_code.isolation import isolated

PERIOD_PLAYS, TESTS_A_DEFENCE = 250, 10
RECOGNITION_PLAYS = 1000  # This many plays name the clusters, and as many more score them.
SEARCH_PLAYS, SCRIPT_PLAYS = 4000, 20_000


def period_ends(plays: int) -> list[int]:
    return [*range(PERIOD_PLAYS, plays, PERIOD_PLAYS), plays]


def learn(variant: str, playbook: Playbook, noise: float, plays: int, seed: int) -> dict[str, list[float]]:
    """Train a variant and test it after each period. Return each measure's mean in each test."""
    training, testing = training_field(playbook, seed, noise), Field(playbook, seed, noise)
    defences, periods = np.repeat(np.arange(len(playbook.defences)), TESTS_A_DEFENCE), []
    chosen, is_testing = quarterback_class(variant), False

    def when() -> str:
        phase = f"{moment(testing)} of testing" if is_testing else f"{moment(training)} of training"
        return f"at {phase} in the replication with seed {seed}"

    with isolated(chosen, playing_seed(seed)), supervised_quarterback(chosen, when):
        brief_for_training(quarterback := chosen(), training, seed)
        for count in np.diff([0, *period_ends(plays)]).tolist():
            quarterback.learning, is_testing = True, False
            drill(quarterback, training, count)
            quarterback.learning, is_testing = False, True
            periods.append(_means(drill(quarterback, testing, defences)))
    return {name: [period[name] for period in periods] for name in periods[0]}


def recognise(playbook: Playbook, noise: float, seed: int) -> dict[str, float]:
    """Score the recogniser that `pr` has after its first plays. Each cluster stands for its commonest defence."""
    quarterback = Pr()
    drill(quarterback, prepare_training(quarterback, playbook, seed, noise), SCOUTING_PLAYS)
    quarterback.learning, field = False, Field(playbook, seed, noise)
    clusters = int(quarterback.mind["recognition"]["clusters"])
    counts = np.zeros((2, max(clusters, 1), len(playbook.defences)))
    for play in range(2 * RECOGNITION_PLAYS):
        field.snap()
        decision = quarterback.act(field.observation)
        while field.game["step"] < OPENING_STEPS and field.step(decision.action):
            decision = quarterback.act(field.observation)
        if decision.cluster != NOBODY:
            counts[play % 2, decision.cluster, field.game["defence"]] += 1
    naming, scoring = counts
    correct = scoring[np.arange(len(naming)), naming.argmax(axis=1)].sum()
    return {"accuracy": float(correct / max(scoring.sum(), 1)), "clusters": clusters}


def calibrate(playbook: Playbook, seed: int) -> dict[str, Any]:
    """Score fixed scripts, to show how hard the game is. They are chosen on some plays and scored on others."""
    defences = range(len(playbook.defences))
    answers = [scripts.best_script(playbook, SEARCH_PLAYS, seed, defence) for defence in defences]
    blind = scripts.best_script(playbook, SEARCH_PLAYS, seed, ANY_DEFENCE)

    def trial(script: scripts.Script, defence: int, plays: int = SCRIPT_PLAYS) -> Records[Result]:
        return scripts.run_script(playbook, script, plays, seed ^ 1, defence)

    plans = {"random": [scripts.RANDOM] * len(defences), "blind": [blind] * len(defences), "informed": answers}
    return {
        "scripts": {name: _means(concatenated(list(map(trial, plan, defences)))) for name, plan in plans.items()},
        "answers": [
            {
                "defence": name,
                "script": str(script),
                "rewards": [float(trial(script, defence, SEARCH_PLAYS).reward.mean()) for defence in defences],
            }
            for name, script in zip(playbook.defences, answers, strict=True)
        ],
    }


def _means(results: Records[Result]) -> dict[str, float]:
    return {
        "reward": float(results["reward"].mean()),
        "yards": float(results["yards"].mean()),
        "touchdown_rate": float(np.mean(results["outcome"] == TOUCHDOWN)),
        "turnover_rate": float(np.isin(results["outcome"], (INTERCEPTION, FUMBLE)).mean()),
    }
