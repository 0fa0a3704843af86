"""A team's practice: its offence plays its own defence, so that its coach can see how each call does."""

from collections.abc import Iterator

import numpy as np

from touchline.clients.football_coach.learning import OPENING_STEPS, LearningCoach
from touchline.clients.sdk import GameBriefing, Quarterback, SeenDown, Situation
from touchline.protocol.football.game import YARDS_TO_GAIN
from touchline.server.football.field import Field
from touchline.server.football.playbook import Playbook
from touchline.server.shared.seeds import derived_seed
from touchline.tools.football.drill import briefing_for, steps_of_play
from touchline.tools.football.quarterbacks import (
    TRAINING_SEED,
    QuarterbackSetup,
    moment,
    playing_seed,
    quarterback_class,
    supervised_quarterback,
)
from touchline.tools.user_code.isolation import isolated

_LINES = range(10, 81)  # The plays start on each of these yard lines in turn.
_CLOCK = 600


def practise(coach: LearningCoach, setup: QuarterbackSetup, playbook: Playbook, noise: float, plays: int) -> None:
    """Show a coach this many plays with random calls, from both sides. The quarterback learns nothing from them."""
    field = Field(playbook, derived_seed(TRAINING_SEED, "practice"), noise)
    chosen = quarterback_class(setup.name or "") if setup.is_users else Quarterback
    with isolated(chosen, playing_seed(TRAINING_SEED)):
        quarterback = setup.create(TRAINING_SEED)
        setup.train(quarterback, playbook, TRAINING_SEED, noise, int)
        with supervised_quarterback(type(quarterback), lambda: f"at {moment(field)} of practice"):
            quarterback.learning = False
            quarterback.brief(briefing_for(field, playing_seed(TRAINING_SEED)))
            downs = list(_scrimmage(quarterback, field, plays))
    coach.brief(GameBriefing(0, playbook.offences, playbook.defences, _CLOCK, noise))
    coach.practise(downs)


def _scrimmage(quarterback: Quarterback, field: Field, plays: int) -> Iterator[SeenDown]:
    for play in range(plays):
        line = _LINES[play % len(_LINES)]
        quarterback.situation = situation = Situation(play, play, 1, _CLOCK, 0, 1, YARDS_TO_GAIN, line, (0, 0))
        field.snap(line=line)
        seen = [observation["positions"] for observation in steps_of_play(quarterback, field)]
        opening = np.array([*seen, field.observation["positions"]][: OPENING_STEPS + 1], np.float32)
        result = field.result()
        for had_ball, call in (True, field.game["offence"]), (False, field.game["defence"]):
            yield SeenDown(situation, had_ball, int(call), result.outcome, round(result.yards), opening)
