"""Each CLang action without the ball, advised and forbidden: one bundled player among statues."""

import math
from dataclasses import replace

import pytest

from touchline.clients.player.style import ROLES, Place, load_style
from touchline.clients.sdk import Player
from touchline.protocol import modes
from touchline.server.soccer import whistle
from touchline.tools.matches.lineup import lineup

SHIRT = 2
_BASE = load_style("balanced")
STYLE = replace(  # what the scenes rely on, whatever tuning does to the bundled style
    _BASE,
    habits={**_BASE.habits, "tolerance": 0.03, "marking_gap": 1.5, "marking_radius": 12.0, "drop": 2.0, "sway": 0.3},
    places={**_BASE.places, SHIRT: Place("defender", defend=(-47, -3), home=(-15, -5), attack=(-1, -7))},
)
BALL = (10.0, 0.0)
STRIKER, WINGER = (-12.0, -8.0), (-5.0, 25.0)  # their 11 and 9
FAR_AWAY = [(40.0, 3.0 * place - 30.0) for place in range(22)]


class Statue(Player):
    def act(self, percept):
        return None


@pytest.fixture
def scene(new_game):
    """Their 6 stands at the ball, and our 11 faces it. Returns the game after the player has had time to act."""

    def play(directive=None, *, ball=BALL, start=(-15.0, 0.0), holder=True, presser=True, cycles=70, style=STYLE):
        statues = {shirt: Statue for shirt in range(1, 12) if shirt != SHIRT}
        rule = directive and f"((true) ({directive[0]} our {{{SHIRT}}} {directive[1]}))"
        game = new_game(lineup(style, players=statues), Statue, rule=rule)
        game.run_until(lambda: game.match.mode == modes.KICK_OFF)
        whistle.change_mode(game.match, modes.PLAY_ON)
        places = dict(enumerate(FAR_AWAY)) | {SHIRT - 1: start, 21: STRIKER, 19: WINGER}
        places |= {16: (ball[0] + 0.6, ball[1])} if holder else {}
        places |= {10: (ball[0] - 3.0, ball[1])} if presser else {}
        for index, (x, y) in places.items():
            game.match.players[index].x, game.match.players[index].y = x, y
        game.match.ball.x, game.match.ball.y = ball
        game.run(cycles)
        return game

    return play


def place(game):
    player = game.match.players[SHIRT - 1]
    return player.x, player.y


def off_lane(point, end):
    """The distance from the segment between the ball and `end`."""
    lane, offset = complex(*end) - complex(*BALL), complex(*point) - complex(*BALL)
    return abs(offset - min(1, max(0, (offset / lane).real)) * lane)


def test_unadvised_it_marks_the_striker_and_leaves_him_if_told_to(scene):
    assert math.dist(place(scene()), STRIKER) < 6
    assert math.dist(place(scene(("dont", "(mark {11})"))), place(scene())) > 2


def test_mark_follows_the_named_opponent(scene):
    assert math.dist(place(scene(("do", "(mark {9})"))), WINGER) < 6


def test_home_moves_a_player_who_still_follows_the_ball(scene):
    home = "do", "(home (rec (pt -40 5) (pt -30 15)))"
    (x, y), (deeper_x, deeper_y) = (place(scene(home, ball=ball)) for ball in ((0.0, 0.0), (-20.0, 20.0)))
    assert -40 < x < -30
    assert 5 < y < 15
    assert deeper_x < x - 3
    assert deeper_y > y + 2


def test_a_home_that_holds_a_players_whole_run_leaves_it_as_it_was(scene):
    home = "do", "(home (rec (pt -44 -20) (pt -4 10)))"
    for ball in (-40.0, 25.0), (30.0, 25.0):
        assert math.dist(place(scene(home, ball=ball)), place(scene(ball=ball))) < 3


FOLLOWING = "((pt ball) * (pt 0.5 0.25)) + (pt -20 10)"


@pytest.mark.parametrize("action", [f"(home ({FOLLOWING}))", f"(pos (arc ({FOLLOWING}) 0 2 0 360))"])
def test_a_place_that_moves_with_the_ball_is_not_moved_again(scene, action):
    for x, y in (20.0, -20.0), (-10.0, 28.0):
        game = scene(("do", f"{action}) (dont our {{2}} (mark {{0}})"), ball=(x, y), cycles=90)
        assert math.dist(place(game), (x / 2 - 20, y / 4 + 10)) < 3


def test_a_defender_with_a_forwards_home_plays_as_one(scene):
    game = scene(("do", "(home (rec (pt -15 -14) (pt 42 14)))"), ball=(30.0, 25.0), start=(10.0, 0.0))
    assert ROLES[game.minds[SHIRT - 1].role] == "forward"
    assert place(game)[0] > 25


def test_a_marker_holds_the_line_rather_than_follow_its_opponent_behind_it(scene):
    deep, mark = {"ball": (45.0, 25.0), "start": (0.0, -7.0)}, ("do", "(mark {11})")
    assert place(scene(mark, **deep))[0] > STRIKER[0] + 3


def test_the_first_at_the_ball_presses_it_although_told_to_mark(scene):
    assert tackles(scene(("do", "(mark {9})"), presser=False)) > 0


def test_home_is_taken_up_before_kick_off(new_game):
    game = new_game(rule="((true) (do our {2} (home (pt -30 25))))")
    game.run(15)
    assert place(game) == pytest.approx((-30, 25), abs=2.8)


def test_pos_holds_a_player_in_its_region(scene):
    assert math.dist(place(scene(("do", "(pos (arc (pt -30 20) 0 4 0 360))"))), (-30, 20)) < 5


@pytest.mark.parametrize("verb", ["pos", "home", "oline"])
def test_a_forbidden_region_is_avoided(scene, verb):
    region = f"(arc (pt {STRIKER[0]} {STRIKER[1]}) 0 10 0 360)"
    assert math.dist(place(scene(("dont", f"({verb} {region})"))), STRIKER) > 9


def test_oline_sets_a_defenders_depth_but_never_beyond_the_ball(scene):
    for line in -35, 0:
        assert place(scene(("do", f"(oline (pt {line} 0))")))[0] == pytest.approx(line, abs=4)
    assert place(scene(("do", "(oline (pt 30 0))")))[0] < BALL[0]


@pytest.mark.parametrize(("lane", "end"), [("{9}", WINGER), ("(pt 0 -30)", (0, -30))])
def test_markl_blocks_the_lane(scene, lane, end):
    assert off_lane(place(scene(("do", f"(markl {lane})"))), end) < 3 < off_lane(place(scene()), end)


def test_a_forbidden_lane_is_left_open(scene):
    usual = place(scene())
    end = tuple(ball + 1.5 * (at - ball) for ball, at in zip(BALL, usual, strict=True))
    assert off_lane(place(scene(("dont", f"(markl (pt {end[0]:.1f} {end[1]:.1f}))"))), end) > 2


def kicks(game):
    return game.match.players[SHIRT - 1].counts.kick


def test_intercept_fetches_a_ball_that_was_a_team_mates(scene):
    assert kicks(scene(("do", "(intercept)"), holder=False)) > 0 == kicks(scene(holder=False))


def test_a_player_forbidden_to_intercept_leaves_the_ball_except_in_its_own_box(scene):
    forbidden, alone = ("dont", "(intercept)"), {"holder": False, "presser": False}
    assert kicks(scene(forbidden, ball=(-25.0, 10.0), **alone)) == 0 < kicks(scene(ball=(-25.0, 10.0), **alone))
    assert kicks(scene(forbidden, ball=(-40.0, 10.0), **alone)) > 0


def tackles(game):
    return game.match.players[SHIRT - 1].counts.tackle


def test_tackle_goes_for_the_named_opponent_only(scene):
    assert tackles(scene(("do", "(tackle {6})"))) > 0 == tackles(scene(("do", "(tackle {7})")))


def test_a_forbidden_tackle_is_not_made(scene):
    assert tackles(scene(("dont", "(tackle {6})"), presser=False)) == 0 < tackles(scene(presser=False))


def test_a_player_forbidden_to_tackle_does_not_come_to_help_the_presser(scene):
    keen = {"style": replace(STYLE, habits={**STYLE.habits, "pressers": 3.0}), "start": (0.0, 3.0)}
    assert (
        math.dist(place(scene(**keen)), BALL) < 3 < 10 < math.dist(place(scene(("dont", "(tackle {6})"), **keen)), BALL)
    )
