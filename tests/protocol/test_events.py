from types import SimpleNamespace

import numpy as np
import pytest
from log_support import CATCH, HOMES, KICK_FAULT, TACKLE, TACKLE_FAULT, Script, scripted_match

from touchline.clients.sdk.sights import typed_sight
from touchline.protocol import native
from touchline.protocol.events import FrameWatcher, SightWatcher, detect, last_touchers
from touchline.protocol.events.from_frames import touches
from touchline.protocol.logs.reader import read_soccer_log
from touchline.tools.inprocess.driver import Driver
from touchline.tools.matches.fixture import arrange
from touchline.tools.matches.lineup import lineup

L5, L8, L11, R1, R9, R11 = ("l", 5), ("l", 8), ("l", 11), ("r", 1), ("r", 9), ("r", 11)


@pytest.fixture
def story(tmp_path):
    def tell(script):
        events = detect(read_soccer_log(script.save(tmp_path / "log")).frames)[1:]  # after the kick-off
        return [(event.kind, event.outcome, event.side, event.shirt, event.other_shirt) for event in events]

    return tell


def in_play():
    return Script().mode("play_on")


def test_a_whole_story(story):
    assert story(scripted_match()) == [
        ("pass", "complete", 0, 11, 8),
        ("pass", "intercepted", 0, 8, 11),
        ("interception", "", 1, 11, 0),
        ("pass", "complete", 1, 11, 9),
        ("shot", "scored", 1, 9, 0),
        ("goal", "", 1, 9, 0),
        ("restart", "kick_off", 0, 0, 0),
        ("offence", "foul_charge", 1, 0, 0),
        ("card", "yellow", 1, 4, 0),
        ("restart", "free_kick", 0, 0, 0),
    ]


def test_a_pass_has_its_places_and_frames(tmp_path):
    log = read_soccer_log(in_play().kick(L11, L8).kick(L8, L5).save(tmp_path / "log"))
    event = detect(log.frames)[1]
    assert ((event.x, event.y), (event.end_x, event.end_y)) == (HOMES[L11], HOMES[L8])
    assert (event.frame, event.time, event.end_frame, event.mode) == (1, 2, 7, "play_on")
    assert last_touchers(log.frames).tolist() == [-1, -1, *[10] * 6, *[7] * 5]


def test_dribbles_misses_and_lost_balls_are_not_passes(story):
    assert (
        story(in_play().kick(L11, L8).kick(L11, L8).kick(L8, L5, how=KICK_FAULT).kick(R9, R1, how=TACKLE_FAULT)) == []
    )
    assert story(in_play().kick(L11, R11).kick(R11, R9)) == []
    assert story(in_play().kick(L11, L8, how=TACKLE).kick(L8, L5)) == [("tackle", "", 0, 11, 0)]


@pytest.mark.parametrize(("mode", "outcome"), [("kick_in_r", "out"), ("offside_l", "offside")])
def test_passes_that_the_referee_ends(story, mode, outcome):
    assert story(in_play().kick(L11, L8).mode(mode).show())[0] == ("pass", outcome, 0, 11, 0)


def test_shots_and_own_goals(story):
    def shot():
        return in_play().show((30, 0)).show((33, 0), {L11: 2}, velocity=(2.8, 0)).show((50, 0))

    assert story(shot().mode("free_kick_r").show(states={R1: CATCH}))[:2] == [
        ("shot", "saved", 0, 11, 1),
        ("catch", "", 1, 1, 0),
    ]
    assert story(shot().show(states={R9: 2})) == [("shot", "blocked", 0, 11, 9)]
    assert story(shot().mode("goal_kick_r").show())[0] == ("shot", "missed", 0, 11, 0)
    assert story(in_play().kick(R9, (53, 0)).mode("goal_l").score(1, 0).show()) == [("goal", "own_goal", 0, 0, 9)]


def test_the_kick_that_settles_a_shoot_out(story):
    script = Script().mode("penalty_taken_l").kick(L11, (40, 0)).mode("penalty_miss_l").show()
    script.mode("penalty_taken_r").kick(R11, (53, 0)).finish()
    assert story(script) == [("penalty", "missed", 0, 0, 0), ("penalty", "scored", 1, 0, 0)]


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    """A real match's log, its coach's sights, and the engine's count of each player's kicks that met the ball."""
    folder = tmp_path_factory.mktemp("match")
    driver = Driver(arrange([lineup("balanced")] * 2, ["server::half_time=150"], folder, fast=True), seed=5)
    driver.seat_everyone()
    host, sights, kicks = driver.host, [], {}
    while not host.finished:
        before = host.match.players["counts"]["kick"].copy()
        driver.step()
        kicks.setdefault(host.time, set()).update(
            np.flatnonzero(host.match.players["counts"]["kick"] - before).tolist()
        )
        sights.append(typed_sight(native.sight_fields(np.asarray(host.frames)[0])))
    host.recorder.close()
    kicks = {(time, player) for time, players in kicks.items() for player in players}
    return SimpleNamespace(log=read_soccer_log(host.log_paths[0]), sights=sights, kicks=kicks, score=host.score)


def test_a_log_s_kicks_are_the_engine_s(match):
    frames = match.log.frames
    found = {(int(frames.time[step + 1]), player) for step, player in np.argwhere(touches(frames) == 1).tolist()}
    # The kick that starts a half may come before the log's first frame of it.
    assert {kick for kick in match.kicks ^ found if kick[0] not in (1, 1501)} == set()
    assert len(found) > 100
    events = detect(frames)
    assert [sum(event.kind == "goal" and event.side == side for event in events) for side in (0, 1)] == match.score
    for event in events:
        assert event.kind != "pass" or (frames.time[event.frame + 1], event.side * 11 + event.shirt - 1) in match.kicks


def test_a_coach_finds_the_same_kicks_and_passes(match):
    watcher, kicks, events = SightWatcher(), set(), []
    for sight in match.sights:
        events += watcher.see(sight)
        kicks |= {(sight.time, touch.player) for touch in watcher.touches if touch.how == "kick"}
    seen, logged = (
        {(each.time, each.side, each.shirt, each.other_shirt, each.outcome) for each in told if each.kind == "pass"}
        for told in (events, detect(match.log.frames))
    )
    assert len(kicks & match.kicks) >= 0.97 * len(kicks | match.kicks)
    assert len(seen & logged) >= 0.9 * len(seen | logged) > 10


def test_frames_may_come_in_any_batches(match):
    watcher, frames = FrameWatcher(), match.log.frames
    events = [event for first in range(0, len(frames), 7) for event in watcher.see(frames[first : first + 7])]
    assert repr(sorted(events, key=lambda event: event.frame)) == repr(detect(frames))
