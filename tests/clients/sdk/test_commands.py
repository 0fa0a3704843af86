"""A bad command fails in the user's own process, and says why."""

import math

import numpy as np
import pytest
from sdk_support import briefing

from touchline.clients import sdk
from touchline.clients.sdk.commands import player_rows


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: sdk.Dash(math.nan), "Dash's power must be a finite number, not nan"),
        (lambda: sdk.Kick(10, math.inf), "Kick's direction"),
        (lambda: sdk.Turn(None), "Turn's moment"),
        (lambda: sdk.Turn(10**400), "Turn's moment"),
        (lambda: sdk.Say('a"b'), "letters, digits"),
        (lambda: sdk.Say("é"), "letters, digits"),
        (lambda: sdk.Say(""), "one or more"),
        (lambda: sdk.ChangeView("huge"), "'narrow' or 'normal' or 'wide'"),
        (lambda: sdk.AttendTo(12), "from 1 to 11"),
        (lambda: sdk.Ear(True, "left"), "'ours', 'theirs' or None"),
        (lambda: sdk.MoveBall(0, math.nan), "MoveBall's y"),
        (lambda: sdk.MovePlayer(None, 1, 0, 0), "a team's name"),
        (lambda: sdk.ChangeMode("party"), "a play mode"),
        (lambda: sdk.Advise(7), "a CLang message"),
        (lambda: sdk.Advise("(rule (on").messages(briefing()), "not a CLang message"),
        (lambda: sdk.Substitute(1, 18).messages(briefing()), "from 0 to 17"),
        (lambda: sdk.Substitute(1, 1).messages(briefing(team="")), "a team's name"),
        (lambda: player_rows(sdk.Say("elevenchars"), briefing()), "at most 10 characters"),
        (lambda: player_rows([sdk.Dash(1), sdk.Turn(1)], briefing()), "allows one dash, turn"),
        (lambda: player_rows([sdk.TurnNeck(1)] * 32, briefing()), "allows 31 commands"),
        (lambda: player_rows("(dash 100)", briefing()), "not a command for a player"),
        (lambda: player_rows(sdk.Recover(), briefing()), "not a command for a player"),
    ],
)
def test_a_bad_command_is_explained(make, reason):
    with pytest.raises(sdk.CommandError, match=reason):
        make()


def test_numpy_numbers_become_plain_ones():
    rows = player_rows((sdk.Dash(np.float32(50)), sdk.AttendTo(np.int64(3), "theirs")), briefing())
    assert repr(rows) == "[('dash', 50.0, 0.0), ('attentionto', 1, 3)]"
