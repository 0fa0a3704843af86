import http.client
import json
import os
import pty
import re
import socket
from urllib.parse import urlsplit

import pytest
from log_support import ADVICE, scripted_match
from playwright.sync_api import expect
from support import TextClient, free_port, port_options, serving
from viewer_support import address_in, load, on_pitch, press, viewing

from touchline.protocol.logs.reader import read_log
from touchline.protocol.records import by_key
from touchline.tools.cli import app
from touchline.tools.cli.shared.console import Failure
from touchline.tools.inprocess import play
from touchline.tools.viewer.packets import packet
from touchline.tools.viewer.page_files import single_file
from touchline.tools.viewer.soccer import SoccerPacker

HELD = "server::synch_mode=true", "--synch-wait=inf", "server::text_logging=false", "server::player_rand=0"


class Pacer(TextClient):
    """A player that holds the server's clock, so that a cycle passes only when the test says."""

    def __init__(self, server):
        super().__init__(server.port, "(init Reds (version 19))")
        self.next("(think")

    def step(self, cycles=1, command=""):
        for _ in range(cycles):
            self.send(command + "(done)")
            self.next("(think")

    def obey(self, page, action):
        """Has the page send a referee's command, and plays the cycles that show what came of it."""
        with page.expect_response("**/referee") as sent:
            action()
        assert sent.value.status == 204
        self.step(3)


def test_a_live_match_from_an_empty_pitch_to_a_stopped_server(page, tmp_path):
    state, kick_off, clock, live = (page.locator(name) for name in ("#state", "#kick-off", "#clock", "#live"))
    with serving(tmp_path, "--watch", *HELD, "server::half_time=3") as server:
        page.goto(address_in(tmp_path / "server.err"))
        expect(state).to_contain_text("Before kick-off")
        expect(kick_off).to_be_disabled()
        press(page, "k")
        with Pacer(server) as player, TextClient(server.port + 2, "(init Reds (version 19))") as coach:
            coach.next("(init")
            for message in ADVICE.replace("{2}", "{1}"), "(rule (on all))":
                coach.send(f"(say {message})")
                coach.next("(ok say")
            player.step(2)
            expect(page.locator(".message").first).to_contain_text("definerule Back")
            expect(page.locator(".scoreboard")).to_have_text(re.compile(r"Reds.*Before kick-off\s*No team", re.DOTALL))
            player.obey(page, kick_off.click)
            expect(state).to_contain_text("Kick-off")
            expect(page.locator(".message .when")).to_have_text(["1", "1"])
            press(page, "n")
            player.step(2, "(turn 33)")
            expect(page.locator(".commands")).to_contain_text("(turn 33)")
            expect(page.locator(".orders")).to_have_text("Home (-35, -27)")

            press(page, "Space", "Home", "ArrowRight", "c")
            link = page.url
            assert link.endswith("#cycle=2&player=l1&match=1")
            player.step(30)
            page.goto("about:blank")
            page.goto(link)
            expect(kick_off).to_be_visible()
            expect(clock).to_have_value("2")
            expect(live).to_have_attribute("aria-pressed", "false")
            expect(kick_off).to_be_enabled()
            live.click()
            expect(state).to_have_text("0:03 · Half time")
            expect(page).to_have_url(link.split("#")[0])
            press(page, "Home")
            player.obey(page, kick_off.click)
            expect(state).to_contain_text("Kick-off ▸")
            expect(kick_off).to_be_hidden()
        assert server.stop() == 0
    expect(state).to_contain_text("has stopped")  # The viewer ends with the server, so either may be named.
    expect(live).to_be_hidden()
    press(page, "Home")
    expect(state).to_contain_text("◂ Kick-off")


def post(address, body):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("POST", "/referee", body, {"Origin": address.rstrip("/")})
    status = connection.getresponse().status
    connection.close()
    return status


def test_refereeing_a_server_that_watch_has_joined(page, tmp_path):
    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def click(x, y):
        return lambda: page.mouse.click(*on_pitch(page, x, y))

    page.on("dialog", lambda dialog: dialog.accept())
    page.add_init_script("{ const wait = setTimeout; setTimeout = (action, delay) => wait(action, delay / 20); }")
    with (
        serving(tmp_path, *HELD) as server,
        viewing(tmp_path, "watch", "--port", server.port) as (address, _),
    ):
        page.goto(address)
        expect(page.locator("#title")).to_have_text(f"127.0.0.1:{server.port}")
        page.get_by_role("tab", name="Referee").click()
        expect(page.locator(".hint")).to_have_text("Nobody is on the pitch yet.")
        expect(button("Drop the ball")).to_be_disabled()
        with Pacer(server) as player:
            player.step(2, "(move -20 10)")
            button("Drop the ball").click()
            player.obey(page, click(30, -15))
            expect(page.locator("#state")).to_contain_text("Play on")
            expect(page.locator("#banner")).to_contain_text("The server sends nothing")
            button("Move players").click()
            click(-20, 10)()
            expect(page.locator(".hint")).to_contain_text("Click where Reds 1 is to go")
            player.obey(page, click(10, 20))
            for name, value in {"x": "-7.25", "y": "3", "Facing": "90"}.items():
                page.get_by_label(name, exact=True).fill(value)
            player.obey(page, lambda: press(page, "Enter"))
            button("Free kick to Reds").click()
            player.obey(page, click(-5, 25))
            expect(page.locator("#state")).to_contain_text("◂ Free kick")
            player.obey(page, button("Yellow card").click)
            expect(page.locator("#card")).to_contain_text("booked")

            for body in '["change_mode", "play_on"]', "[", "[[]]", json.dumps(["dispstart", "x" * 300]):
                assert post(address, body) == 400
            assert post(address, '["dispcard", 1, 1, "blue"]') == 204
            expect(page.locator("#notice")).to_have_text("The server refused the referee: a card is yellow or red.")
            button("Red card").click()
            expect(page.locator("#card")).to_contain_text("sent off")
        assert server.stop() == 0
        expect(page.locator("#state")).to_have_text("The server has stopped")
        expect(page.locator("#notice")).to_contain_text("stopped before the end")
        expect(page.locator(".hint")).to_contain_text("still being played")
        assert post(address, '["dispstart"]') == 409
    frames = read_log(next(tmp_path.glob("*.rcg"))).frames
    for places, wanted in (frames.ball, [(30, -15), (-5, 25)]), (frames.players[:, 0], [(10, 20), (-7.25, 3)]):
        assert all((abs(places.x - x) + abs(places.y - y)).min() < 0.4 for x, y in wanted)
    assert 90 in frames.players[:, 0].body
    with pytest.raises(Failure, match=f"no Touchline server answers at 127.0.0.1:{server.port}"):
        app(["watch", "--port", str(server.port)])


def test_a_watched_match_ends_as_it_would_have_although_a_tab_never_reads(page, tmp_path, monkeypatch):
    """At a terminal the page outlasts the match, so the browser cannot come too late."""
    monkeypatch.setenv("SSH_CONNECTION", "")  # This keeps the user's own browser shut.
    options = ["server::half_time=3", "server::kick_off_wait=5", *port_options(free_port())]
    arguments = "match", "balanced", "wings", "--watch", "--fast", "--seed=4", "--json", *options
    screen, terminal = pty.openpty()
    with (
        os.fdopen(screen) as printed,
        viewing(tmp_path, *arguments, stdin=terminal, stdout=terminal) as (address, _),
        socket.socket() as stuck,
    ):
        os.close(terminal)
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stuck.connect(("127.0.0.1", urlsplit(address).port))
        stuck.sendall(b"GET /feed HTTP/1.1\r\nHost: localhost\r\n\r\n")
        result = json.loads(printed.readline())
        load(page, address)
        stuck.close()
    assert result["digest"] == play("balanced", "wings", seed=4, options=options, workers=1)[0].digest
    expect(page.locator("#state")).to_have_text("0:06 · Full time")
    expect(page.locator("#score")).to_have_text(re.compile("{} . {}".format(*result["score"])))
    expect(page.locator("#notice")).to_be_empty()
    frames = read_log(next(tmp_path.glob("*.rcg"))).frames
    expect(page.locator("#timeline")).to_have_attribute("aria-valuemax", str(len(frames) - 1))


def test_the_next_match_of_a_series_is_announced_and_the_last_one_kept(page, tmp_path):
    log = read_log(scripted_match().save(tmp_path / "match.rcg"))
    packer = SoccerPacker(log.server)
    first, second = (packer.opening(log.types, live=True, title="", match=number) for number in (1, 2))
    packets = first, packet("teams", names=log.teams), *packer.add(by_key(log.frames)), packet("end"), second
    (tmp_path / "series.html").write_text(single_file([*packets, packet("end")]), encoding="utf-8")
    load(page, (tmp_path / "series.html").as_uri())
    expect(page.locator("#notice")).to_contain_text(re.compile("Match 2 has begun. Match 1 ended Reds 0 . 1 Blues"))
    expect(page.locator("#waiting")).to_have_text("Nothing was played.")
    page.locator("#match").select_option("1")
    expect(page.locator("#state")).to_contain_text("Full time")
    page.evaluate("location.hash = 'cycle=5&match=7'")
    expect(page.locator("#notice")).to_contain_text("The link is to match 7, which this tab does not have.")
