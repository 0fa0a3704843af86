"""A real football server, with bare clients and the SDK's."""

import contextlib
import socket

import msgpack
import numpy as np
import pytest
from support import PATIENCE, serving

from touchline.clients import sdk
from touchline.protocol.football import log, terms

SYNCH = "--game", "football", "--seed", 5, "server::synch_mode=true"


class Client:
    def __init__(self, port, role):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.file = self.socket.makefile("rb", buffering=0)
        self.messages = msgpack.Unpacker(self.file)
        self.send("join", {"protocol": 1, "role": role})

    def send(self, *message):
        self.socket.sendall(msgpack.packb(message))

    def next(self, name):
        return next(message[1:] for message in self.messages if message[0] == name)

    def close(self):
        self.file.close()
        self.socket.close()


@pytest.fixture
def join():
    with contextlib.ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(contextlib.closing(Client(*arguments)))


class Passer(sdk.Quarterback):
    def start(self, briefing):
        self.seen, self.results = [], []

    def act(self, observation):
        self.seen.append(observation)
        action = sdk.Action.THROW_WR2 if observation.step >= 4 else sdk.Action.RIGHT
        return sdk.Decision(action, 3 if observation.step >= 3 else -1, range(8))

    def watch(self, observation):
        self.seen.append(observation)

    def finish(self, result):
        self.results.append(result)


def assert_same(records, others):
    for name in records.dtype.names:
        np.testing.assert_array_equal(records[name], others[name], strict=True)


def test_the_log_and_a_viewer_get_what_the_quarterback_saw_and_thought(tmp_path, join):
    with serving(tmp_path, *SYNCH, "--plays", 4, "--synch-wait", "inf") as server:
        viewer = join(server.port, "viewer")
        (welcome,) = viewer.next("welcome")
        assert sdk.run(passer := Passer(), port=server.port)
        watched = log.read_log(log.encode_start(welcome) + log.encode(viewer.messages))
        assert server.process.wait(PATIENCE) == 0
    data = next(tmp_path.glob("*.tfl")).read_bytes()
    logged = log.read_log(data)
    assert logged.complete
    assert watched.complete
    assert_same(watched.snaps, logged.snaps)
    assert_same(watched.frames, logged.frames)
    assert logged.results.reward == pytest.approx([result.reward for result in passer.results])
    shown = np.delete(logged.frames, logged.starts[1:] - 1)
    assert shown["positions"] == pytest.approx(np.array([each.positions for each in passer.seen]), abs=1e-4)
    throw, flight = logged.frames[logged.starts[1] + 4], logged.frames[logged.starts[1] + 5]
    assert (throw.action, throw.cluster, throw.recognised) == (terms.THROW_WR2, 3, logged.snaps.defence[0])
    assert throw["values"].tolist() == list(range(8))
    assert (flight.carrier, flight.receiver, logged.frames[4].recognised) == (-1, terms.WR2, -1)

    start = len(log.encode_start(logged.header))
    cut_logs = [log.read_log(data[:end]) for end in range(start, len(data), 997)]
    assert {len(cut.snaps) for cut in cut_logs} >= {0, 1, 2, 3}
    for cut in cut_logs:
        assert not cut.complete
        assert_same(cut.frames, logged.frames[: logged.starts[len(cut.snaps)]])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"ULG6", "not a football log"),
        (log.encode([(log.MAGIC, 3, {})]), "version 3"),
        (log.encode_start({})[:-1], "cut"),
    ],
)
def test_other_bytes_are_no_log(data, message):
    with pytest.raises(log.FootballLogError, match=message):
        log.read_log(data)


def test_the_quarterback_is_told_nothing_of_the_defence_or_the_seed(tmp_path, join):
    with serving(tmp_path, *SYNCH) as server:
        client = join(server.port, "quarterback")
        told = {"protocol", "game", "role", "synch_mode", "offences", "defence_count", "noise"}
        assert set(client.next("welcome")[0]) == told
        client.send("done")
        seen = {"play", "step", "offence", "carrier", "line", "ball", "positions", "movements"}
        assert set(client.next("observation")[0]) == seen


def test_bad_clients_get_errors_and_the_game_goes_on(tmp_path, join):
    with serving(tmp_path, *SYNCH, "--synch-wait", 0.02) as server:
        join(server.port, "viewer")  # which never reads
        assert "plays football" in join(server.port, "player").next("error")[1]
        clumsy = join(server.port, "quarterback")
        clumsy.next("think")
        assert join(server.port, "quarterback").next("error") == ["already_have_quarterback"]
        for rest in (), ("fly",), ([],), ("noop", 999), ("noop", 0, [1]), ("noop", 0, [float("nan")] * 8):
            clumsy.send("act", 0, 0, *rest)
            assert clumsy.next("error")[0] == "illegal_command_form"
        clumsy.send("kick", 100)
        assert clumsy.next("error")[0] == "unknown_command"
        clumsy.send("done")
        while clumsy.next("observation")[0]["step"] < 2:  # its silence does not stop the clock
            clumsy.send("act", {}, [], "noop")
        clumsy.send("bye")
        assert ["end"] not in list(clumsy.messages)
        with sdk.connect(sdk.QuarterbackRole, port=server.port) as successor:
            assert next(iter(successor)).play > 0


def test_real_time_and_a_loop_of_ones_own(tmp_path):
    with (
        serving(tmp_path, "--game", "football", "server::simulator_step=10") as server,
        sdk.connect(sdk.QuarterbackRole, port=server.port) as connection,
    ):
        assert connection.briefing.defence_count == 5
        steps = []
        for observation in connection:
            steps.append((observation.play, observation.step))
            if observation.carrier != terms.QB:  # The series has no end, so a late throw can be tried again.
                break
            connection.act(sdk.Action.THROW_RB)
    assert steps == sorted(set(steps))
    assert observation.carrier != terms.QB


def test_the_newest_log_has_the_fixed_name(tmp_path):
    (tmp_path / "rcssserver.tfl").write_text("older")
    with serving(tmp_path, *SYNCH, "server::game_log_fixed=true") as server:
        assert server.stop() == 0
    assert (tmp_path / "rcssserver.2.tfl").read_text() == "older"
    assert (tmp_path / "rcssserver.tfl").stat().st_size > len("older")
