"""`touchline serve` as its clients meet it, over real sockets."""

import json
import re
import socket
import sys
import zlib

import pytest
from support import TextClient, free_port, port_options, serving, touchline, wait_until

SYNCH = "server::synch_mode=true", "server::coach_w_referee=true", "--synch-wait=inf"


def join(server, text="(init A (version 19))"):
    client = TextClient(server.port, text)
    client.next("(sense_body")
    return client


def test_it_listens_on_loopback_and_shows_the_seed_that_it_records(tmp_path):
    with serving(tmp_path) as server:
        ready = server.events()[0]
        assert (ready["event"], ready["host"]) == ("ready", "127.0.0.1")
        assert server.stop() == 0
    assert f"(seed {ready['seed']})" in next(tmp_path.glob("*-null-vs-null.rcg")).read_text()


@pytest.mark.parametrize(
    ("kind", "offset", "option"), [(socket.SOCK_DGRAM, 2, "olcoach_port"), (socket.SOCK_STREAM, 0, "port")]
)
def test_a_port_in_use_is_explained_and_leaves_no_log(tmp_path, kind, offset, option):
    port = free_port()
    with socket.socket(type=kind) as squatter:
        squatter.bind(("127.0.0.1", port + offset))
        run = touchline("serve", *port_options(port), cwd=tmp_path)
    assert run.returncode == 1
    assert re.search(f"port {port + offset} on 127.0.0.1 is in use.*server::{option}=N", run.stderr)
    assert not list(tmp_path.iterdir())


def test_a_bad_option_is_one_line(tmp_path):
    run = touchline("serve", "server::synch_mod=1", cwd=tmp_path)
    assert run.stderr == "touchline: unknown option server::synch_mod; the nearest is server::synch_mode\n"


@pytest.mark.parametrize(
    ("view", "sees"), [("normal high", 8), ("narrow high", 16), ("wide high", 4), ("narrow low", 32)]
)
def test_an_older_client_sees_every_150_ms(tmp_path, view, sees):
    with serving(tmp_path, *SYNCH) as server, join(server, "(init A (version 15))") as player:
        player.next("(think")
        player.send(f"(change_view {view})")
        messages = []
        for _ in range(3 + 12):
            player.send("(done)")
            messages.append(player.until("(think"))
    seen = [message for cycle in messages[3:] for message in cycle if message.startswith("(see")]
    assert len(seen) == sees
    assert ("((f r t) 3)" in seen[0]) == view.endswith("low")


def test_in_real_time_sights_fall_between_the_cycles(tmp_path):
    with serving(tmp_path) as server, join(server, "(init A (version 7))") as player:
        player.send("(change_view narrow high)")
        player.next("(sense_body 0 (view_mode high narrow")
        player.next("(sense_body")
        kinds = [message[:4] for _ in range(6) for message in player.until("(sense_body")]
    assert kinds.count("(see") == 8


def test_compression_works_both_ways(tmp_path):
    with serving(tmp_path, *SYNCH) as server, join(server) as player:
        player.next("(think")
        player.send("(compression 6)")
        assert player.next("(ok comp") == "(ok compression 6)"
        stream = zlib.compressobj()
        player.send(stream.compress(b"(score)(compression -1)\0") + stream.flush(zlib.Z_SYNC_FLUSH))
        replies = [zlib.decompressobj().decompress(player.receive_bytes()) for _ in range(2)]
        assert replies == [b"(score 0 0 0)\0", b"(ok compression -1)\0"]
        player.send("(score)")
        assert player.next("(score") == "(score 0 0 0)"


def test_a_shirt_is_taken_back_only_once_its_player_has_gone(tmp_path):
    with serving(tmp_path) as server, join(server) as player, TextClient(server.port) as other:
        other.send("(reconnect A 1)")
        assert other.next("(") == "(error no_such_team_or_player)"
        player.send("(bye)")
        wait_until(lambda: other.send("(reconnect A 1)") or other.next("(") == "(reconnect l before_kick_off)")
        assert other.next("(sense_body").startswith("(sense_body 0 ")


@pytest.mark.parametrize("name", ["B", "Hidden"])
def test_attentionto_takes_the_real_name_and_the_fixed_one(tmp_path, name):
    with (
        serving(tmp_path, "server::fixed_teamname_r=Hidden") as server,
        join(server) as player,
        join(server, "(init B (version 19))"),
    ):
        player.send(f"(attentionto {name} 1)(score)")
        player.next("(score")
        assert "(focus (target r 1) (count 1))" in player.next("(sense_body")


def test_a_trainer_needs_to_be_allowed(tmp_path):
    with serving(tmp_path) as server, TextClient(server.port + 1, "(init (version 19))") as trainer:
        assert trainer.next("(") == "(error connected_offline_coach_without_coach_mode)"


def test_a_monitor_starts_the_match_and_gets_the_teams_logo(tmp_path):
    tile = ["8 8 1 1", "x c #ff0000", *["x" * 8] * 8]
    with serving(tmp_path) as server, join(server), TextClient(server.port + 2, "(init A (version 19))") as coach:
        coach.next("(player_type (id 17")
        coach.send(f"(team_graphic (1 2 {' '.join(map(json.dumps, tile))}))")
        coach.next("(ok team_graphic 1 2")
        with TextClient(server.port, "(dispinit version -1)") as monitor:
            graphic = json.loads(monitor.next('{"team_graphic'))["team_graphic"]
            monitor.send("(dispstart)")
            show = json.loads(monitor.next('{"show":{"time":1,'))["show"]
    assert graphic == {"side": "l", "x": 1, "y": 2, "xpm": tile}
    assert (show["mode"], show["team"]["l"]["name"], show["team"]["r"]["name"]) == ("kick_off_l", "A", None)


def test_a_coachs_advice_is_delayed_and_rationed_during_play(tmp_path):
    with (
        serving(tmp_path, *SYNCH, "server::clang_mess_delay=5") as server,
        join(server) as player,
        TextClient(server.port + 2, "(init A (version 19))") as coach,
        TextClient(server.port + 1, "(init (version 19))") as trainer,
    ):
        player.next("(think")
        player.send("(clang (ver 7 8))")
        coach.next("(clang")
        trainer.next("(player_type (id 17")
        trainer.send("(change_mode play_on)")
        coach.next("(hear 0 referee play_on")
        for reply in "(ok say)", "(error said_too_many_rule_messages)":
            coach.send("(say (rule (on all)))")
            assert coach.next("(") == reply
        heard = []
        for _ in range(8):
            player.send("(done)")
            heard += [message for message in player.until("(think") if "online_coach" in message]
    assert heard == ["(hear 5 online_coach_left (rule (on all)))"]


def test_a_coach_hears_a_player_within_the_cycle(tmp_path):
    with (
        serving(tmp_path, *SYNCH) as server,
        join(server) as player,
        TextClient(server.port + 2, "(init A (version 19))") as coach,
    ):
        coach.next("(player_type (id 17")
        for words in "tired", "very":
            player.send(f'(say "{words}")')
            assert coach.next("(") == f'(hear 0 (p "A" 1) "{words}")'


def test_it_starts_the_teams_in_order_and_ends_them_with_the_match(tmp_path):
    (tmp_path / "team.py").write_text(
        "import signal, socket, sys, time\n"
        "signal.signal(signal.SIGTERM, lambda *_: sys.exit(open(sys.argv[1], 'w').close()))\n"
        "sock = socket.socket(type=socket.SOCK_DGRAM)\n"
        "port = int(open('server.err').read().split('\"port\": ')[1].split(',')[0])\n"
        "sock.sendto(f'(init {sys.argv[1]} (version 19))'.encode(), ('127.0.0.1', port))\n"
        "time.sleep(60)\n"
    )
    starts = [f"server::team_{side}_start='{sys.executable} team.py {name} &'" for side, name in ("lX", "rY")]
    with serving(tmp_path, *starts) as server, TextClient(server.port, "(dispinit version 5)") as monitor:
        wait_until(lambda: "(tm X Y 0 0)" in monitor.next("(show"))
        server.stop()
    assert {"X", "Y"} <= {path.name for path in tmp_path.iterdir()}
