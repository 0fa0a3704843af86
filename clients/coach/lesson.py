"""All that is learned about a model team and the opponent, and the advice that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from touchline.clients.coach.formation import GOALIE, Formation, home_tips, learn_formation
from touchline.clients.coach.marking import assign_marks, marking_tips
from touchline.clients.coach.pass_model import PassModel, learn_passes
from touchline.clients.coach.pass_rules import MOST_RULES, defensive_tips, offensive_tips
from touchline.clients.coach.phrases import Section
from touchline.clients.coach.places import Places, learn_places, place_tips
from touchline.clients.coach.set_play_rules import standing_tips
from touchline.clients.coach.techniques import FORMATION, MARKING, PLACES, RULES, SET_PLAYS, TECHNIQUES
from touchline.clients.coach.training_data import TeamData, TooLittleData
from touchline.protocol.records import Array


@dataclass(frozen=True)
class Profile:
    """What has been learned about one team, in its own coordinates."""

    name: str
    matches: int
    formation: Formation
    completed_passes: int
    passing: PassModel | None


@dataclass(frozen=True)
class Lesson:
    """What has been learned about the team to imitate and the opponent. Its methods turn that into advice."""

    model: Profile | None
    opponent: Profile | None
    ours: Formation  # The coached players are taken to be in this formation.
    set_plays: Section | None = None
    gaps: Sequence[str] = field(default_factory=list)  # These say what could not be learned, and why.
    places: Places | None = None  # These are the model's or, if there is none, the opponent's.

    @property
    def marks(self) -> dict[int, int]:
        return assign_marks(self.ours, self.opponent.formation) if self.opponent else {}

    def sections(self, techniques: str = TECHNIQUES) -> list[Section]:
        """Return the advice of the techniques with these letters."""
        parts = [
            (FORMATION, self.homes()),
            (PLACES, self.moving_homes()),
            (MARKING, self.marking()),
            (RULES, self.offence()),
            (RULES, self.defence()),
            (SET_PLAYS, self.set_plays),  # This comes last, so that its places outrank the others'.
        ]
        return [section for letter, section in parts if section and letter in techniques]

    def homes(self) -> Section | None:
        if not self.model:
            return None
        return Section(f"Formation: the homes of {self.model.name}.", home_tips(self.ours.homes, self.ours.roles))

    def moving_homes(self) -> Section | None:
        if not (self.places and (team := self.model or self.opponent)):
            return None
        title = f"Places: where the players of {team.name} stand, by the place of the ball and by who has it."
        return Section(title, place_tips(self.places))

    def marking(self) -> Section | None:
        if not self.opponent:
            return None
        return Section(f"Marking: our defenders take the forwards of {self.opponent.name}.", marking_tips(self.marks))

    def offence(self, most: int = MOST_RULES) -> Section | None:
        if not (self.model and (passing := self.model.passing)):
            return None
        title = f"Offensive rules: pass as {self.model.name} does. {_credentials(passing)}"
        return Section(title, offensive_tips(passing, self.ours, most))

    def defence(self, most: int = MOST_RULES) -> Section | None:
        if not (self.opponent and (passing := self.opponent.passing)):
            return None
        title = f"Defensive rules: block the passes of {self.opponent.name}. {_credentials(passing)}"
        return Section(title, defensive_tips(passing, self.ours, most))


def learn(model: TeamData | None, opponent: TeamData | None, seed: int = 0, techniques: str = TECHNIQUES) -> Lesson:
    """Learn from a team to imitate, an opponent or both, or raise TooLittleData.

    Without a team to imitate, our players are taken to stand where the opponent's rivals did.
    """
    gaps: list[str] = []

    def profile(team_data: TeamData) -> Profile:
        formation, passing = _formation(team_data.name, team_data.places, seed), None
        try:
            passing = learn_passes(team_data.passes, np.random.default_rng(seed)) if RULES in techniques else None
        except TooLittleData as error:
            gaps.append(f"{team_data.name}: {error}")
        return Profile(team_data.name, team_data.matches, formation, len(team_data.passes), passing)

    imitated, opposed = (profile(team_data) if team_data else None for team_data in (model, opponent))
    if imitated:
        ours = imitated.formation
    elif opponent:
        ours = _formation(f"the teams that {opponent.name} played", -opponent.rivals, seed)
    else:
        raise ValueError("a lesson needs a team to imitate or an opponent")
    set_plays = None
    if opponent and SET_PLAYS in techniques:
        tips, beliefs = standing_tips(opponent.restarts, np.random.default_rng(seed))
        title = f"Set plays: in {len(opponent.restarts)} restarts, the best model of {opponent.name} is"
        set_plays = Section(f'{title} "{beliefs.likeliest}".', tips) if tips else None
    places = None
    if PLACES in techniques and (copied := model or opponent):
        places = learn_places(copied).with_goalie_as_one()
        if not model:
            gaps.append(f"there is no team to imitate, so the places are those of {copied.name}")
    (goalie,) = ours.centres(GOALIE)  # In a coached team, the goalie wears 1.
    return Lesson(imitated, opposed, ours.renumbered({goalie: 1, 1: goalie}), set_plays, gaps, places)


def _formation(name: str, places: Array, seed: int) -> Formation:
    try:
        return learn_formation(places, np.random.default_rng(seed))
    except TooLittleData as error:
        raise TooLittleData(f"there is too little of {name} to learn from: {error}") from None


def _credentials(passing: PassModel) -> str:
    return (
        f"From {passing.passes} passes. Of the {passing.held_out} held out, the tree predicts {passing.accuracy:.0%},"
        f" and the commonest region {passing.baseline:.0%}."
    )
