"""Joining, playing and leaving, on both wires and in both kinds of loop."""

import itertools
import socket
import threading

import pytest
import trio
from sdk_support import short_match
from support import free_port, serving

from touchline.clients import sdk

both_wires = pytest.mark.parametrize("wire", ["native", "udp"])


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    """A real-time server that never kicks off."""
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server.port


class Starter(sdk.Trainer):
    def act(self, sight):
        return sdk.KickOff() if sight.mode == "before_kick_off" and sight.players else None


class Spinner(sdk.Player):
    def act(self, percept):
        self.last = percept
        return sdk.Turn(10)


@both_wires
def test_a_blocking_player_acts_in_every_cycle_until_the_whistle(tmp_path, wire):
    with serving(tmp_path, *short_match(3)) as server:
        trainer = threading.Thread(target=sdk.run, args=[Starter()], kwargs={"port": server.port, "wire": wire})
        trainer.start()
        assert sdk.run(player := Spinner(), "Us", port=server.port, wire=wire, seed=3)
        trainer.join()
    assert (player.last.mode, player.last.time, player.briefing.seed) == ("time_over", 30, 3)
    assert player.last.body.counts.turn >= 29


@both_wires
def test_real_time_brings_a_percept_a_cycle_and_skips_stale_ones(port, wire):
    with sdk.connect(sdk.PlayerRole, "Us", port=port, wire=wire) as player:
        percepts = iter(player)
        assert (player.wire, next(percepts).mode) == (wire, "before_kick_off")
        player.act([sdk.Say("hello"), sdk.PointTo(5, 0)])
        with pytest.raises(sdk.CommandError, match="act once"):
            player.act(None)
        # The arm's countdown is a clock, and another player's percepts show that cycles pass.
        with sdk.connect(sdk.PlayerRole, "Us", port=port, wire=wire) as other:
            assert len(list(itertools.islice(other, 6))) == 6
        late = next(percepts)
        assert late.body.arm_expires <= 16
        assert [heard.text for heard in late.heard] == ["hello"]
        assert any(percept.saw and percept.flags for percept in itertools.islice(percepts, 20))


@both_wires
async def test_a_coach_waits_for_its_team_and_hears_complaints(tmp_path, wire):
    async def player(port):
        await trio.sleep(0.2)
        await sdk.run_async(Spinner(), "Late", port=port, wire=wire)

    with serving(tmp_path) as server:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(player, server.port)
            async with sdk.connect_async(sdk.CoachRole, "Late", port=server.port, wire=wire, name="Boss") as coach:
                with pytest.warns(sdk.ServerWarning, match="Late coach: no_such_player"):
                    async for sight in coach:
                        if sight.errors:
                            break
                        coach.act(sdk.Substitute(9, 1))
            nursery.cancel_scope.cancel()
    assert (sight.errors[0].severity, sight.teams) == ("warning", ("Late", None))


@both_wires
def test_a_player_who_left_can_reconnect(port, wire):
    with (
        sdk.connect(sdk.PlayerRole, "Us", port=port, wire=wire) as first,
        sdk.connect(sdk.PlayerRole, "Us", port=port, wire=wire) as witness,
    ):
        shirt = first.briefing.shirt
        assert witness.briefing.shirt == shirt + 1
    with sdk.connect(sdk.PlayerRole, "Us", port=port, wire=wire, shirt=shirt, reconnect=True) as second:
        assert (second.briefing.shirt, next(iter(second)).time) == (shirt, 0)


@both_wires
def test_a_client_returns_when_the_server_dies(tmp_path, wire):
    class Saboteur(sdk.Player):
        def act(self, percept):
            server.process.kill()

    with serving(tmp_path) as server:
        assert sdk.run(Saboteur(), "Us", port=server.port, wire=wire) is False


def test_auto_prefers_the_native_wire_and_falls_back_on_udp(port):
    with sdk.connect(sdk.PlayerRole, "Them", port=port) as player:
        assert player.wire == "native"
    with sdk.connect(sdk.PlayerRole, "Them", port=free_port(), udp_port=port) as player:
        assert player.wire == "udp"


@both_wires
def test_a_refusal_is_an_error(port, wire):
    with pytest.raises(sdk.JoinError, match="refused the player: no_such_team_or_player"):
        sdk.run(Spinner(), "Nobody", port=port, wire=wire, shirt=3, reconnect=True)


@pytest.mark.parametrize("wire", ["auto", "native", "udp"])
def test_an_absent_server_is_an_error(wire):
    with pytest.raises(sdk.JoinError, match=r"no server answers at 127\.0\.0\.1, (TCP|UDP) port"):
        sdk.run(Spinner(), "Us", port=free_port(), wire=wire, timeout=1)


def test_a_server_of_another_kind_is_an_error():
    def greet():
        with listener.accept()[0] as connection:
            connection.recv(1000)
            connection.sendall(b"HTTP/1.1 400 Bad Request\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=greet).start()
        with pytest.raises(sdk.JoinError, match="not a named array"):
            sdk.run(Spinner(), "Us", port=listener.getsockname()[1], wire="native")


@pytest.mark.parametrize(
    ("team", "options", "reason"),
    [
        ("", {}, "a team's name"),
        ("Two words", {}, "a team's name"),
        ("Us", {"wire": "pigeon"}, "auto, native or udp"),
        ("Us", {"shirt": 12}, "from 1 to 11"),
        ("Us", {"reconnect": True}, "with a shirt"),
        ("Us", {"udp_port": 70000}, "1 to 65535"),
    ],
)
def test_bad_options_are_explained(team, options, reason):
    with pytest.raises(sdk.JoinError, match=reason):
        sdk.run(Spinner(), team, port=free_port(), **options)


@both_wires
def test_an_agent_reflects_after_its_commands_have_reached_the_server(tmp_path, wire):
    class Done(Exception):
        pass

    class Thinker(sdk.Player):
        def act(self, percept):
            return sdk.Say("first")

        def reflect(self):
            assert any(speech.text == "first" for sight in itertools.islice(coach, 50) for speech in sight.heard)
            raise Done

    with (
        serving(tmp_path) as server,
        sdk.connect(sdk.PlayerRole, "Us", port=server.port),
        sdk.connect(sdk.CoachRole, "Us", port=server.port) as coach,
        pytest.raises(Done),
    ):
        sdk.run(Thinker(), "Us", port=server.port, wire=wire)
