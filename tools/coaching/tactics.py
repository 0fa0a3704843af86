"""Advice that needs no logs: what a coach might try on any team in open play."""

from collections.abc import Iterable, Mapping

from touchline.clients.coach.formation import DEFENDER, FORWARD, MIDFIELDER
from touchline.clients.coach.phrases import EVERYONE, IN_PLAY, THEY_HAVE_IT, Box, Section, Tip, all_of, disc, do, rule
from touchline.grammar import tree as t
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_LENGTH, TEAM_SIZE

DANGER_LINE = -28.0  # While the ball is behind this x, a team is left to defend in its own way.
LINE_GAP, SHOOTING_RANGE = 5, 10
_ANYONE = (t.Variable("X"),)


def tactics(roles: Mapping[int, str]) -> dict[str, dict[str, Section]]:
    """Return the advice for each option of each tactical choice, for a team with these roles."""
    defenders, midfielders, forwards = (
        [shirt for shirt, role in roles.items() if role == line] for line in (DEFENDER, MIDFIELDER, FORWARD)
    )
    zones = _dont(defenders, t.ShirtAction("mark", EVERYONE)), t.BallIn(_zone(DANGER_LINE, HALF_LENGTH))
    line = t.RegionAction("oline", t.Offset(-LINE_GAP, 0, t.Ball()))
    high_line = do(defenders, line), t.BallIn(_zone(DANGER_LINE, LINE_GAP - 1))
    shot = do(EVERYONE, t.PlainAction("shoot")), t.BallIn(disc(HALF_LENGTH, SHOOTING_RANGE))
    no_dribble = _dont(EVERYONE, t.RegionAction("dribble", _zone(-HALF_LENGTH, 0)))
    feed = do(defenders + midfielders, t.ShirtAction("pass", tuple(forwards)))
    no_clearance = _dont(EVERYONE, t.RegionAction("clear", _zone(PENALTY_AREA_LENGTH - HALF_LENGTH, HALF_LENGTH)))
    return {
        "pressing": {
            "within 3 m": _closing_down("Everyone within 3 m closes the ball down.", True, 0, 3),
            "within 5 m": _closing_down("Everyone within 5 m closes the ball down.", True, 0, 5),
            "by one": _closing_down("Nobody leaves their place to help the first at the ball.", False, 3, 40),
        },
        "marking": {"zones": _tactic("Zones", "Away from our goal, defenders keep to their zones.", *zones)},
        "offside line": {"high": _tactic("Line", f"Hold the line {LINE_GAP} m behind the ball.", *high_line)},
        "shooting": {"at once": _tactic("Shoot", f"Shoot within {SHOOTING_RANGE} m.", *shot)},
        "dribbling": {"not in our half": _tactic("NoRun", "Do not dribble in our half.", no_dribble)},
        "passing": {"to the forwards": _tactic("Feed", "Pass to the forwards.", feed)},
        "clearing": {"only from our box": _tactic("NoClear", "Outside our box, play the ball out.", no_clearance)},
    }


def _tactic(name: str, title: str, directive: t.Directive, *conditions: t.Condition) -> Section:
    return Section(title, [Tip(rule(name, all_of(IN_PLAY, *conditions), directive))])


def _closing_down(title: str, is_wanted: bool, nearest: float, farthest: float) -> Section:
    in_ring = t.PlayersIn("our", _ANYONE, 1, TEAM_SIZE, t.Arc(t.Ball(), nearest, farthest, 0, 360))
    tackling = t.Command(is_wanted, "our", _ANYONE, (t.ShirtAction("tackle", EVERYONE),))
    return _tactic("Press", title, tackling, THEY_HAVE_IT, in_ring)


def _dont(shirts: Iterable[int], action: t.Action) -> t.Command:
    return t.Command(False, "our", tuple(shirts), (action,))


def _zone(from_x: float, to_x: float) -> t.Rectangle:
    return Box((from_x + to_x) / 2, complex(to_x - from_x, 2 * HALF_WIDTH)).region
