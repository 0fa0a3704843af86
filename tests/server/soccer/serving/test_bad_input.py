"""Whatever one client sends, it gets the protocol's answer and the others play on."""

import contextlib
import random
import socket
import subprocess

import msgpack
import psutil
import pytest
from support import PATIENCE, TOUCHLINE, TextClient, serving, wait_until

SYNCH = "server::synch_mode=true", "server::coach_w_referee=true", "server::half_time=-1"
ILLEGAL = "(error illegal_command_form)"
NO_NUL = "(warning message_not_null_terminated)"


@contextlib.contextmanager
def playing(folder, *options):
    """A match in play, and a function that has one well-behaved player see it through some cycles."""
    with serving(folder, *SYNCH, *options) as server, TextClient(server.port, "(init Good (version 19))") as good:
        good.next("(think")
        with TextClient(server.port, "(dispinit version 5)") as monitor:
            monitor.next("(player_type (id 17")
            monitor.send("(change_mode play_on)")
            monitor.send("(dispbye)")
            good.next("(hear 0 referee play_on")

        def play(cycles):
            for _ in range(cycles):
                good.send("(done)")
                body = next(message for message in good.until("(think") if message.startswith("(sense_body"))
            return body

        yield server, play


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    with playing(tmp_path_factory.mktemp("held"), "--synch-wait=inf") as match:
        yield match


@pytest.fixture(scope="module")
def bad(held):
    with TextClient(held[0].port, "(init Bad (version 19))") as client:
        client.next("(ok synch_see")
        yield client


@pytest.mark.parametrize(
    ("datagram", "replies"),
    [
        (b"(dash nan)\0", [ILLEGAL]),
        (b"(turn inf)\0", [ILLEGAL]),
        (b'(say "\xff\xfe")\0', [ILLEGAL]),
        (b"\0", [ILLEGAL]),
        (b"(" * 8000 + b"\0", [ILLEGAL]),
        (b"x" * 30000 + b"\0", [NO_NUL, ILLEGAL]),
        (b"(ear (off Nobody))\0", ["(error no team with name Nobody)"]),
        (b"(gaussian_see)", [NO_NUL, "(ok gaussian_see)"]),
        (b"", []),
        (b"(dash 1e999)(move -1e999 0)(pointto 1e999 1e999)\0", []),
        (b'(say "much too long to be said")\0', []),
    ],
    ids=range(11),
)
def test_a_player_gets_rcssservers_reply(bad, datagram, replies):
    bad.send(datagram)
    bad.send("(score)")
    assert bad.until("(score")[:-1] == replies


def test_where_the_wire_is_silent_the_log_says_why(held, bad):
    bad.send('(say "much too long to be said")(turn 1e300)(score)')
    bad.next("(score")
    assert {"say ignored", "number clamped"} <= {event["event"] for event in held[0].events()}


def test_a_command_on_the_joining_port_is_refused(held, bad):
    bad.socket.sendto(b"(dash 100)\0", ("127.0.0.1", held[0].port))
    assert bad.next("(") == "(error only_init_allowed_on_init_port)"


def native_client(server, **request):
    sock = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    if request:
        sock.sendall(msgpack.packb(["join", {"protocol": 1, **request}]))
    return sock


def read_to_end(sock):
    unpacker = msgpack.Unpacker()
    with contextlib.suppress(ConnectionResetError):
        while data := sock.recv(65536):
            unpacker.feed(data)
    return list(unpacker)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"GET / HTTP/1.1\r\n\r\n", "starts with its name"),
        (b"\xc1", "not msgpack"),
        (b"\xdd\x7f\xff\xff\xff", "too large"),
        (msgpack.packb(["join", "x" * 17000]), "at most 16384 bytes"),
        (b"\x91" * 20 + b"\x00", "nested at most"),
        (msgpack.packb(["join", {"protocol": 2}]), "speaks protocol 1"),
        (msgpack.packb(["join", {"protocol": 1, "role": "player", "team": 5}]), "must be of type str"),
        (msgpack.packb(["do", []]), "first message"),
    ],
    ids=range(8),
)
def test_a_bad_native_message_is_explained_and_ends_the_connection(held, data, cause):
    with native_client(held[0]) as sock:
        sock.sendall(data)
        (error,) = read_to_end(sock)
    assert error[0] == "error"
    assert cause in error[2]


def test_a_player_that_vanishes_is_not_waited_for(tmp_path):
    with playing(tmp_path, "--synch-wait=inf") as (server, play):
        with TextClient(server.port, "(init Bad (version 19))") as ghost:
            ghost.next("(ok synch_see")
        assert play(20).startswith("(sense_body 20 ")


def test_floods_idlers_and_a_client_that_never_reads_hold_nobody_up(tmp_path):
    with playing(tmp_path, "--synch-wait=0.3") as (server, play), contextlib.ExitStack() as stack:
        for _ in range(200):
            stack.enter_context(native_client(server))
        stack.enter_context(native_client(server, role="viewer"))
        stack.enter_context(native_client(server, role="player", team="Bad"))
        flooder = stack.enter_context(TextClient(server.port, "(init Bad (version 19))"))
        flooder.next("(ok synch_see")
        for _ in range(20):
            for _ in range(50):
                flooder.send("(turn 1)" * 500)
                flooder.socket.sendto(b"hello", ("127.0.0.1", server.port + 2))
            last = play(5)
        assert int(last.split()[1]) >= 100
        late = [event for event in server.events() if event["event"].startswith("no (done)")]
    assert len(late) <= 3


def test_a_flood_and_clients_that_never_read_cost_bounded_memory(tmp_path):
    with playing(tmp_path, "--synch-wait=0.2") as (server, play), contextlib.ExitStack() as stack:
        for request in {"role": "viewer"}, {"role": "player", "team": "Bad"}, {"role": "trainer"}:
            deaf = stack.enter_context(native_client(server, **request))
        flooder = stack.enter_context(TextClient(server.port, "(init Bad (version 19))"))
        flooder.next("(ok synch_see")
        sizes = []
        while len(sizes) < 10 or "dropped" not in {event["event"] for event in server.events()}:
            assert len(sizes) < 2000
            flooder.send("(sense_body)" * 600)
            with contextlib.suppress(OSError):  # until it is dropped
                deaf.sendall(msgpack.packb(["look"]) * 1000)
            last = play(20)
            sizes.append(psutil.Process(server.process.pid).memory_info().rss)
        assert int(last.split()[1]) >= 20 * len(sizes)
    assert max(sizes) - sizes[5] < 30e6


def test_killed_players_take_their_shirts_back_while_the_others_play_on(tmp_path):
    def start(wire, *more):
        command = [*TOUCHLINE, "player", "mine:Idle", f"--port={server.port}", f"--wire={wire}", *more]
        return stack.enter_context(subprocess.Popen(command, cwd=tmp_path))

    def seen(event):
        play(1)
        return [each["client"] for each in server.events() if each["event"] == event and "Idle" in each["client"]]

    (tmp_path / "mine.py").write_text(
        "from touchline.clients.sdk import Player\nclass Idle(Player):\n    def act(self, percept): pass"
    )
    with (
        contextlib.ExitStack() as stack,
        playing(tmp_path, "--log-level=debug", "server::drop_ball_time=-1") as (server, play),
        TextClient(server.port + 1, "(init (version 19))") as trainer,
    ):
        trainer.next("(init ok")
        for shirt, wire in enumerate(["udp", "native"], 1):
            trainer.send("(change_mode play_on)")
            victim = start(wire)
            wait_until(lambda shirt=shirt: f"Idle_{shirt}" in seen("joined"))
            victim.kill()
            wait_until(lambda shirt=shirt: f"Idle_{shirt}" in seen("left"))
            trainer.send("(change_mode kick_in_l)")
            start(wire, f"--shirt={shirt}", "--reconnect")
            wait_until(lambda shirt=shirt: seen("joined").count(f"Idle_{shirt}") == 2)
        before = int(play(1).split()[1])
        assert int(play(20).split()[1]) == before + 20
        assert seen("left") == ["Idle_1", "Idle_2"]


def test_random_commands_in_every_role_crash_nothing(tmp_path):
    words = """move change_mode say eye ear look start recover change_player_type team_graphic dispfoul dispplayer
        dispcard dispdiscard check_ball player ball Good on goalie yellow play_on goal_l penalty_ready_r
        0 1 -1 2 99 1e9 nan -inf ² "x" ( ( ) )""".split()
    chance = random.Random(1)

    def tree(depth=0):
        leaves = [*words, 1, 2, -1, 0.5, 2**63, float("nan"), None, b"x", {}, {"a": 1}, True]
        return [
            tree(depth + 1) if depth < 2 and chance.random() < 0.2 else chance.choice(leaves)
            for _ in range(chance.randrange(6))
        ]

    with playing(tmp_path, "--synch-wait=0.05") as (server, _), contextlib.ExitStack() as stack:
        greetings = (0, "(dispinit version 5)"), (1, "(init (version 19))"), (2, "(init Good (version 19))")
        for offset, greeting in greetings:
            with TextClient(server.port + offset, greeting) as client:
                client.next("(player_type (id 17")
                for _ in range(12):
                    for _ in range(50):
                        client.send(
                            f"({chance.choice(words[:15])} {' '.join(chance.choices(words, k=chance.randrange(7)))})"
                        )
                    client.send("(compression -1)")
                    client.next("(ok compression", *(f'(msg {time} 1 "(ok compression' for time in range(3000)))
        for request in {"role": "viewer"}, {"role": "player", "team": "Bad"}, {"role": "coach", "team": "Bad"}:
            sock = stack.enter_context(native_client(server, **request))
            sock.recv(1)
            names = ["do"] if request["role"] == "player" else words[:15]
            messages = [[chance.choice(names), *tree()] for _ in range(600)]
            sock.sendall(b"".join(map(msgpack.packb, messages)))
        sock.sendall(msgpack.packb(["bye"]))
        while sock.recv(65536):
            pass
        assert server.stop() == 0
