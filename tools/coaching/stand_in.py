"""A bundled team fitted to another's logs, to rehearse against in its place."""

import numpy as np

from touchline.clients.coach.formation import Formation, on_pitch
from touchline.clients.coach.places import ATTACKING, DEFENDING, GRID_X, GRID_Y, learn_places
from touchline.clients.coach.training_data import TeamData, TooLittleData
from touchline.clients.player.formation import END_OF_PLAY
from touchline.clients.player.style import HABITS, OUTFIELD_SHIRTS, Place, Style
from touchline.protocol.pitch import TEAM_SIZE


def fit_stand_in(team_data: TeamData, formation: Formation) -> Style:
    """Return a style that stands where the logged team does, or raise TooLittleData.

    Its places, its roles and the habits `drop` and `sway` are fitted. Its other habits are the defaults.
    """
    if len(formation.homes) < TEAM_SIZE:
        raise TooLittleData(f"a stand-in needs all {TEAM_SIZE} players of {team_data.name}, not {len(formation.homes)}")
    learned = learn_places(team_data).with_goalie_as_one()
    grids, roles = np.array([learned.grids[shirt] for shirt in OUTFIELD_SHIRTS]), learned.roles
    central, midfield = len(GRID_Y) // 2, len(GRID_X) // 2
    drop = (grids[:, ATTACKING] - grids[:, DEFENDING])[:, midfield:].real.mean()
    sway = (grids[:, :, midfield, -1] - grids[:, :, midfield, 0]).imag.mean() / np.ptp(GRID_Y)
    # The two possessions' places are pooled, as a style has one set of them and a drop.
    runs = grids[..., central].mean(axis=1) + drop / 2 * np.clip(1 + GRID_X / END_OF_PLAY, 0, 1)
    places = {}
    for shirt, run in zip(OUTFIELD_SHIRTS, runs, strict=True):
        anchors = on_pitch(np.interp([-END_OF_PLAY, 0, END_OF_PLAY], GRID_X, run)).round(1).tolist()
        places[shirt] = Place(roles[shirt], *((anchor.real, anchor.imag) for anchor in anchors))
    fitted = {"drop": drop, "sway": sway}
    habits = {
        name: round(float(np.clip(fitted.get(name, habit.default), habit.lowest, habit.highest)), 4)
        for name, habit in HABITS.items()
    }
    return Style("StandIn", f"Fitted to the logs of {team_data.name}.", habits, places)
