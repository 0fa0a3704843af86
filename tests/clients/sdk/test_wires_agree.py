"""With one seed, agents sense the same over UDP as over the native wire, and their commands do the same."""

import pytest
import trio
from sdk_support import join_in_turn, short_match
from support import serving

from touchline.clients import sdk

SCRIPT = {
    2: [sdk.Say("a (1)"), sdk.PointTo(12, 30), sdk.AttendTo(2), sdk.Turn(1e-5)],
    3: [sdk.DashLegs(100, 40), sdk.ChangeFocus(10, 5), sdk.TurnNeck(20)],
    4: [sdk.Ear(True, partial=True), sdk.ChangeView("narrow"), sdk.Dash(60, 45)],
    5: [sdk.Say("all"), sdk.StopAttending(), sdk.Kick(40, 10)],
    9: [sdk.Ear(False, "theirs"), sdk.ChangeView("wide"), sdk.Catch(0)],
    12: [sdk.Say("again"), sdk.Tackle(10, foul=True), sdk.StopPointing()],
    14: [sdk.GaussianSee()],
}


class Actor(sdk.Player):
    def __init__(self):
        self.sensed = []

    def respond_to_fields(self, fields):
        if fields["time"]:
            self.sensed.append(dict(fields))
        return super().respond_to_fields(fields)

    def act(self, percept):
        if percept.time:
            self.sensed.append((percept.advice, percept.trainer_said, percept.fullstate))
        return SCRIPT.get(percept.time)


class Watcher(sdk.Coach):
    def __init__(self):
        self.sensed = []

    def act(self, sight):
        if sight.time:
            self.sensed.append(sight._replace(heard=sorted(sight.heard)))  # on UDP, talk comes in order of arrival
        return [sdk.Substitute(2, 17), sdk.Advise('(freeform "well done")')] if "goal_l_1" in sight.calls else None


class Director(sdk.Trainer):
    def __init__(self):
        self.sensed, self.waited = [], 0

    def act(self, sight):
        if sight.time:
            self.sensed.append(sight._replace(heard=sorted(sight.heard)))
            scenes = {6: sdk.Announce("go on"), 7: sdk.CheckBall(), 20: sdk.MoveBall(52, 0, 2, 0)}
            return scenes.get(sight.time) if sight.mode == "play_on" else None
        self.waited += len(sight.players) == 4
        if self.waited == 4:  # every team name is known by now
            places = [("A", 1, -0.7, 0), ("A", 2, 4, 1), ("B", 1, 25, 5), ("B", 2, -2, 1)]
            moves = [sdk.MovePlayer(*place, body=10) for place in places]
            return [sdk.KickOff(), sdk.ChangeMode("play_on"), *moves, sdk.Substitute(1, 3, "B"), sdk.Recover()]
        return None


async def play(port, wire):
    director, agents = Director(), (Actor(), Watcher(), Actor(), Actor(), Actor())
    async with trio.open_nursery() as nursery, sdk.connect_async(sdk.TrainerRole, port=port, wire=wire) as trainer:
        director.brief(trainer.briefing)
        await anext(trainer)  # left unanswered, this holds the clock, so that everyone joins in the same cycle
        for agent, team in zip(agents, "AAABB", strict=True):
            await join_in_turn(nursery, agent, team, port=port, wire=wire, goalie=agent is agents[0])
        async for sight in trainer:
            trainer.act(director.act(sight))
    return director, *agents


def flat(value):
    if isinstance(value, dict):
        return flat(sorted(value.items()))
    if isinstance(value, tuple | list):
        return ["(", *(item for part in value for item in flat(part)), ")"]
    return [value]


def rounded(value):
    """Text has six digits."""
    return [pytest.approx(x, rel=2e-5, abs=1e-4, nan_ok=True) if isinstance(x, float) else x for x in flat(value)]


def test_both_wires_tell_the_same_story(tmp_path):
    casts = []
    for wire in "native", "udp":
        with serving(tmp_path, "--seed", 7, "server::fullstate_r=true", *short_match(3)) as server:
            casts.append(trio.run(play, server.port, wire))
    for by_native, by_udp in zip(*casts, strict=True):
        assert len(by_native.sensed) > 70
        assert by_udp.briefing.server.keys() >= by_native.briefing.server.keys()
        assert flat(by_udp.briefing.types) == rounded(by_native.briefing.types)
        # The last cycle differs, since on UDP it is the whistle alone.
        for expected, got in list(zip(by_native.sensed, by_udp.sensed, strict=True))[:-2]:
            assert flat(got) == rounded(expected)
    striker = casts[1][1].sensed
    assert (striker[-2]["our_score"], striker[-2]["team_types"][1]) == (1, 17)
    assert any(advice for advice, _, _ in striker[1::2])
