import json
import re
import socket
from urllib.parse import urlsplit

from log_support import ADVICE
from playwright.sync_api import expect
from support import PATIENCE, TextClient, free_port, port_options, serving, touchline
from viewer_support import address_in, viewing

from touchline.protocol.logs.reader import read_log


def cycle(page):
    return int(page.locator("#clock").input_value().split("+")[0])


def test_a_live_match_is_kicked_off_rewound_and_caught_up_with(page, tmp_path):
    with serving(tmp_path, "--watch", "server::simulator_step=50", "server::text_logging=false") as server:
        page.goto(address_in(tmp_path / "server.err"))
        expect(page.locator("#state")).to_contain_text("Before kick-off")
        with TextClient(server.port, "(init Reds (version 19))") as player:
            player.next("(init")
            expect(page.locator("#left")).to_have_text("Reds")
            with TextClient(server.port + 2, "(init Reds (version 19))") as coach:
                coach.next("(init")
                for message in ADVICE.replace("{2}", "{1}"), "(rule (on all))":
                    coach.send(f"(say {message})")
                expect(page.locator(".message").first).to_contain_text("definerule Back")
            page.locator("#kick-off").click()
            expect(page.locator("#state")).to_contain_text("Kick-off")
            page.keyboard.press("n")
            player.send("(turn 33)")
            expect(page.locator(".commands")).to_contain_text("(turn 33)")
            expect(page.locator(".orders")).to_have_text("Home (-35, -27)")

            page.keyboard.press("Space")
            page.keyboard.press("Home")
            expect(page.locator("#live")).to_have_attribute("aria-pressed", "false")
            expect(page.locator("#timeline")).to_have_attribute("aria-valuemax", re.compile(r"[2-9]\d|\d{3}"))
            expect(page.locator("#timeline")).to_have_attribute("aria-valuenow", "0")
            assert cycle(page) <= 1
            page.locator("#live").click()
            expect(page.locator("#live")).to_have_attribute("aria-pressed", "true")
            assert cycle(page) >= 20
        assert server.stop() == 0
    expect(page.locator("#live")).to_be_hidden()
    page.keyboard.press("Home")
    expect(page.locator("#timeline")).to_have_attribute("aria-valuenow", "0")


def test_a_watched_match_ends_as_it_would_have_although_a_tab_never_reads(page, tmp_path):
    options = ["--seed", 4, "--json", "server::half_time=8", *port_options(free_port())]
    with viewing(tmp_path, "match", "--watch", "--fast", *options) as (address, process), socket.socket() as stuck:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stuck.connect(("127.0.0.1", urlsplit(address).port))
        stuck.sendall(b"GET /feed HTTP/1.1\r\nHost: localhost\r\n\r\n")
        page.goto(address)
        result = json.loads(process.communicate(timeout=10 * PATIENCE)[0])
    assert result["digest"] == json.loads(touchline("match", "--in-process", *options).stdout)["digest"]
    expect(page.locator("#state")).to_have_text(re.compile("0:16 . Full time"))
    expect(page.locator("#score")).to_have_text(re.compile("{} . {}".format(*result["score"])))
    frames = read_log(next(tmp_path.glob("*.rcg"))).frames
    expect(page.locator("#timeline")).to_have_attribute("aria-valuemax", str(len(frames) - 1))


def test_watch_joins_a_running_server_or_says_that_there_is_none(page, tmp_path):
    with serving(tmp_path) as server, viewing(tmp_path, "watch", "--port", server.port) as (address, _):
        page.goto(address)
        expect(page.locator("#title")).to_have_text(f"127.0.0.1:{server.port}")
        expect(page.locator("#right")).to_have_text("No team")
    result = touchline("watch", "--port", server.port)
    assert (result.returncode, result.stderr) == (
        1,
        f"touchline: no Touchline server answers at 127.0.0.1:{server.port}\n",
    )
