"""Whether advice was followed, in scripted matches whose every kick is known."""

import json
import shutil

import pytest
from log_support import HOMES, KICK, TACKLE, Script, scripted_match

from touchline.protocol.logs.reader import read_soccer_log
from touchline.protocol.logs.soccer import Advice
from touchline.tools import inprocess
from touchline.tools.cli import app
from touchline.tools.cli.shared.console import Failure
from touchline.tools.logs.adherence import adherence

EIGHT = "(pt -16 6)"  # In its own coordinates, the left team's 8 stands here, and the right team's at (-16, -6).


def read(folder, script):
    return read_soccer_log(script.finish().save(folder / "match.rcg"))


def rules_of(log, *messages, side=0):
    """Each message is its text, or its frame and its text."""
    timed = [(0, each) if isinstance(each, str) else each for each in messages]
    return {rule.name: rule for rule in adherence(log, [Advice(at, at, side, text) for at, text in timed]).rules}


def judged(log, directive, condition="(true)", side=0):
    (rule,) = rules_of(log, f"(advice (9999 {condition} {directive}))", side=side).values()
    return rule.actions[0]


def touch(script, player, ball, velocity=(0, 0), how=KICK):
    return script.show(ball).show((ball[0] + velocity[0], ball[1] + velocity[1]), {player: how}, velocity=velocity)


@pytest.fixture(scope="module")
def standing(tmp_path_factory):
    """Nobody moves, and the right team's 11 has the ball at (4, 15). The left team's 11 is nearest to it."""
    script = touch(Script().mode("play_on").show(HOMES["r", 11]), ("r", 11), HOMES["r", 11])
    return read(tmp_path_factory.mktemp("standing"), script.wait(9))


@pytest.fixture(scope="module")
def kicks(tmp_path_factory):
    script = Script().mode("play_on").wait(2).kick(("l", 11), ("l", 8)).kick(("l", 8), ("l", 5))  # Two passes arrive.
    touch(script, ("l", 5), (-28, -3)).wait(6)  # The 5 holds the ball, dribbles 8 m, and loses a pass to the 7.
    touch(script, ("l", 5), (-28, -3), (0, -1))
    touch(script, ("l", 5), (-28, -11), (1, 1.5))
    touch(script, ("r", 3), (-22, -2))
    touch(script, ("l", 2), (-40, -12), (0, -2))  # The 2 clears the ball, and an opponent gets it.
    touch(script, ("r", 4), (-40, -30))
    touch(script, ("l", 9), (40, 0), (2.5, 0))  # The 9 shoots, and the goalie saves.
    touch(script, ("r", 1), (50, 0))
    return read(tmp_path_factory.mktemp("kicks"), script)


@pytest.mark.parametrize(
    ("shirt", "action", "do", "dont"),
    [
        (8, f"(home {EIGHT})", 1, 0),
        (8, "(home (pt -16 10))", 1, 1),
        (8, "(home (pt -16 12))", 0, 1),
        (8, "(home ((pt ball) + (pt -20 -9)))", 1, 0),
        (8, "(pos (rec (pt -20 0) (pt -10 10)))", 1, 0),
        (8, "(pos (pt -16 10))", 0, 1),
        (11, "(pos (pt 0 0))", None, None),  # It is needed at the ball.
        (0, "(oline (rec (pt -41 -5) (pt -39 5)))", 1, 0),
        (0, "(oline (pt -30 0))", 0, 1),
        (0, "(oline (pt 10 0))", None, None),  # The ball is behind that line.
        (10, "(mark {11})", 0, 1),
        (8, "(markl (pt -36 -3))", 1, 0),
        (8, "(markl {9})", 0, 1),
        (8, "(markl {11})", None, None),  # No lane leads to the player who has the ball.
        (8, "(pass {9})", None, None),
        (8, "(tackle {11})", None, None),
        (8, "(intercept)", None, None),
    ],
)
def test_players_without_the_ball_are_judged_in_each_cycle(standing, shirt, action, do, dont):
    for mood, share in ("do", do), ("dont", dont):
        assert judged(standing, f"({mood} our {{{shirt}}} {action})", "(bowner opp {11})").share == share, mood


def test_the_right_team_is_judged_in_its_own_coordinates(standing):
    action = judged(standing, "(do our {8} (pos (pt -16 6)))", side=1)
    assert (action.share, action.distance) == (0, 12)


@pytest.mark.parametrize(
    ("shirt", "action", "do", "dont"),
    [
        (11, "(pass {8})", 1, 0),
        (11, "(bto {5 9})", 0, 1),
        (11, f"(pass (arc {EIGHT} 0 1 0 360))", 1, 0),
        (11, f"(bto (arc {EIGHT} 0 1 0 360) {{p}})", 1, 0),
        (11, f"(bto (arc {EIGHT} 0 1 0 360) {{d c s}})", 0, 1),
        (11, "(hold)", 0, 1),
        (11, "(shoot)", None, None),  # A shot from so far could not be told.
        (11, "(clear (rec (pt -52 -34) (pt -36 34)))", None, None),
        (11, "(clear (rec (pt -10 -34) (pt 0 34)))", 1, 1),  # A pass gets the ball out, but is no clearance.
        (5, "(pass {7})", None, None),  # The pass was lost.
        (5, "(hold)", 1, 0),
        (5, "(dribble (rec (pt -30 -20) (pt -20 -10)))", 1, 0),
        (5, "(dribble (pt -28 -34))", 1, 1),
        (5, "(dribble (pt -28 34))", 0, 1),
        (2, "(clear (rec (pt -52 -20) (pt -36 20)))", 1, 0),
        (2, "(bto (rec (pt -52 -34) (pt 0 -25)) {c})", 1, 0),
        (9, "(shoot)", 1, 0),
        (9, "(bto (rec (pt 52 -7) (pt 54 7)) {s})", 1, 0),
        (9, "(pass {0})", 0, 1),
    ],
)
def test_a_player_with_the_ball_is_judged_once_in_each_possession(kicks, shirt, action, do, dont):
    for mood, share in ("do", do), ("dont", dont):
        found = judged(kicks, f"({mood} our {{{shirt}}} {action})", f"(bowner our {{{shirt}}})")
        assert (found.share, found.chances) == (share, share is not None), mood


def test_marking_tackling_and_intercepting(tmp_path, monkeypatch):
    monkeypatch.setitem(HOMES, ("l", 7), (10, 9))  # The 7 stands by their 9, and the 10 by their 11.
    monkeypatch.setitem(HOMES, ("l", 10), (3, 15))
    script = touch(Script().mode("play_on").show((4, 15)), ("r", 11), (4, 15)).wait(3)
    script.show((4, 15), {("l", 10): TACKLE | 0x2000}).show((4, 15), {("r", 11): KICK})  # The tackle fails.
    for step in range(4):  # The ball rolls away, and the 8 runs to it and takes it.
        monkeypatch.setitem(HOMES, ("l", 8), (-16 + step, 6))
        script.show((-11, 6))
    log = read(tmp_path, script.show((-11, 6), {("l", 8): KICK}))
    assert judged(log, "(do our {7} (mark {9 2}))").distance == 2
    assert judged(log, "(do our {0} (tackle {11}))").by_shirt == {10: (1, 1)}
    assert judged(log, "(do our {0} (tackle {9}))").share is None
    chasing = judged(log, "(do our {8 2} (intercept))", "(bowner opp {0})").by_shirt
    assert chasing == {8: (3, 3), 2: (0, 3)}
    assert judged(log, "(dont our {0} (intercept))", "(bowner opp {0})").by_shirt == {8: (0, 1)}


def test_each_order_is_traced_to_its_rule_as_the_advice_changes(standing):
    rules = rules_of(
        standing,
        f"""(define (definerule Old direc ((true) (do our {{8}} (home {EIGHT}))))
          (definerule New direc ((true) (do our {{8}} (home (pt 0 0)))))
          (definerule Late direc ((time > 9) New))
          (definerule Idle direc ((false) (do our {{2}} (hold))))
          (definerule Off direc ((true) (do our {{2}} (hold))))
          (definerule Guess model ((true) (do our {{2}} (hold)))))""",
        (2, "(rule (on (Old Late Idle Guess)))"),
        (5, "(advice (3 (true) (do our {3} (hold))) (1 (true) (do our {4} (hold))))"),
        (11, "(delete Late)"),
    )
    assert {name: rule.remark or rule.frames.tolist() for name, rule in rules.items()} == {
        "Old": list(range(2, 14)),
        "New": [9, 10],
        "Late": [9, 10],
        "Idle": "never applied",
        "Off": "never switched on",
        "Guess": "orders nothing",
        "timed rule 1": [5, 6],
        "timed rule 2": "never applied",
    }
    (old,), (new,) = rules["Old"].actions, rules["New"].actions
    assert (old.overruled, old.followed, old.chances) == (2, 9, 9)  # The last frame is after the whistle.
    assert (new.overruled, new.followed, new.chances) == (0, 0, 2)


def report(capsys, *arguments):
    app(["clang", "report", *map(str, arguments), "--json"])
    return json.loads(capsys.readouterr().out)


def test_logs_are_added_up_with_each_match_once(tmp_path, capsys):
    first = scripted_match().save(tmp_path / "1.rcg")
    scripted_match(right="Greens").save(tmp_path / "2.rcg")
    shutil.copy(first, tmp_path / "3.rcg")
    (one,), (both,) = (report(capsys, logs)["teams"]["Reds"]["rules"] for logs in (first, tmp_path))
    assert (both["cycles"], both["actions"][0]["chances"]) == (2 * one["cycles"], 2 * one["actions"][0]["chances"])
    assert one["spans"] == {str(first): [[31, 173]]}
    app(["clang", "report", str(tmp_path)])
    shown = capsys.readouterr()
    assert "Reds, in 2 logs" in shown.out and "do mark" in shown.out
    assert "counts once" in shown.err and "no command log" in shown.err
    with pytest.raises(Failure, match="no team is named 'reds'"):
        report(capsys, first, "--team=reds")


def test_rcssservers_advice_comes_from_the_command_log_with_its_delay(tmp_path, capsys):
    log = Script().mode("play_on").wait(80).finish().save(tmp_path / "match.rcg")
    said = "(say (advice (10 (true) (do our {8} (pos (pt -16 -6))))))"
    (tmp_path / "match.rcl").write_text(f"5,0\tRecv Blues_Coach: {said}\n82,0\t(referee time_over)\n")
    (rule,) = (found := report(capsys, log))["teams"]["Blues"]["rules"]
    assert (rule["spans"][str(log)], rule["actions"][0]["share"], found["warnings"]) == ([[56, 64]], 1, [])
    (tmp_path / "match.rcl").write_text(f"5,0\tRecv Blues_Coach: {said}\n")
    assert "stops at cycle 5" in report(capsys, log)["warnings"][0]


def test_players_who_were_told_follow_a_rule_far_more_often_than_those_who_were_not(tmp_path, capsys):
    (file := tmp_path / "wide.clang").write_text("(advice (999 (true) (do our {7} (pos (rec (pt 0 -34) (pt 9 -25))))))")
    shares = []
    for folder, advice in ("told", file), ("untold", None):
        team = inprocess.lineup("balanced", advice=advice)
        inprocess.play(team, "wings", seed=1, out=tmp_path / folder, options=["server::half_time=20"], workers=1)
        found = report(capsys, tmp_path / folder, "--team=Balanced", *([] if advice else [f"--advice={file}"]))
        shares.append(found["teams"]["Balanced"]["rules"][0]["actions"][0]["share"])
    assert shares[0] > 0.5 and shares[1] < 0.1
