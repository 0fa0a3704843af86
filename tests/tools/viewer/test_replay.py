import http.client
import re
import socket
from urllib.parse import urlsplit

import pytest
from log_support import HOMES, scripted_match
from playwright.sync_api import expect
from viewer_support import MARKUP, colour_at, load, on_pitch, picture, press, viewing

from touchline.tools.cli import app
from touchline.tools.cli.shared.console import Failure


def save_match(folder, left="Reds"):
    kick = f"65,0\tRecv {left}_8: (kick 55.55555 -10)(turn_neck 5)(done)\n"
    (folder / "match.rcl").write_text(kick + "173,0\t(referee time_over)\n")
    return scripted_match(left).save(folder / "match.rcg")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay")
    with viewing(folder, "replay", save_match(folder)) as (address, process):
        yield address
    assert process.returncode == 0


def test_playing_stepping_and_links(page, address):
    load(page, address + "#cycle=90")
    clock = page.locator("#clock")
    expect(clock).to_have_value("90")
    expect(page.locator(".scoreboard")).to_have_text(re.compile(r"Reds\s*0 . 0.*Play on\s*Blues"))
    press(page, "ArrowRight", "ArrowRight")
    expect(clock).to_have_value("91+1")
    expect(page.locator("#banner")).to_have_text("GoalBlues 9")
    expect(page.locator("#score")).to_have_text(re.compile("0 . 1"))
    expect(page).to_have_url(re.compile("#cycle=91&stopped=1$"))
    press(page, "g", "4", "0", "Enter", "Shift+ArrowRight", "ArrowLeft")
    expect(clock).to_have_value("89")
    press(page, "g", *"1,2", "Enter")
    assert clock.evaluate("(box) => box.validationMessage") == "Type a whole number, such as 1234."
    press(page, "Escape")
    expect(clock).to_have_value("89")
    press(page, "Home", "]")
    expect(clock).to_have_value("31")
    press(page, *["ArrowUp"] * 4, "Space")
    expect(page.locator("#speed")).to_have_value("16")
    expect(page.locator("#state")).to_contain_text("Full time")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    page.get_by_role("tab", name="Statistics").click()
    expect(page.locator(".stat", has_text="Pass success")).to_have_text("50%Pass success100%")


def test_the_scrub_bar_and_its_marks(page, address):
    load(page, address + "#cycle=1")
    box = page.locator("#timeline").bounding_box()
    for frame, label in (30, "Advice to Reds"), (90, "Goal, Blues 9"), (113, "Yellow card, Blues 4"):
        page.mouse.move(box["x"] + box["width"] * frame / 174, box["y"] + 8)
        expect(page.locator(".tip")).to_contain_text(label)
    page.mouse.move(box["x"] + 5, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 60 / 174, box["y"] - 99, steps=5)
    expect(page.locator("#clock")).to_have_value("61")


def test_selecting_a_player_and_zooming(page, address):
    load(page, address + "#cycle=65")
    x, y = HOMES["l", 8]
    ahead, behind = colour_at(page, x + 6, y + 3), colour_at(page, x - 6, y + 3)
    page.mouse.click(*on_pitch(page, x, y))
    expect(page.locator("#card")).to_contain_text("8Reds")
    expect(page.locator("#card")).to_contain_text("Stamina7935")
    expect(page.locator(".commands")).to_have_text("65 (kick 55.56 -10) (turn_neck 5)")
    assert sum(colour_at(page, x + 6, y + 3)) > sum(ahead) + 50, "the view cone"
    assert colour_at(page, x - 6, y + 3) == behind
    whole = picture(page)
    page.mouse.wheel(0, -400)
    assert picture(page) != whole
    press(page, "0")
    assert picture(page) == whole


def test_advice_appears_when_it_is_heard(page, address):
    load(page, address + "#cycle=30")
    home, region, mark = (
        (-30, -25),
        (44, 17),
        [(one + other) / 2 for one, other in zip(HOMES["l", 3], HOMES["r", 9], strict=True)],
    )
    places = [home, region, mark, (30, 25)]
    before = [colour_at(page, *place) for place in places]
    expect(page.locator(".message.ahead")).to_have_count(2)
    press(page, "ArrowRight")
    expect(page.locator(".message:not(.ahead)").first).to_contain_text('(definer "Box" (rec (pt 36 -20) (pt 52 20)))')
    assert [colour_at(page, *place) != old for place, old in zip(places, before, strict=True)] == [True] * 3 + [False]
    press(page, "n", "n")
    expect(page.locator(".orders")).to_have_text("Home (-35, -27)")
    press(page, "Escape", "1", "2")
    assert [colour_at(page, *place) for place in places] == before
    page.get_by_role("button", name="Rules").click()
    expect(page.locator(".rule.applies .row")).to_have_text("Back145 cycles")
    expect(page.locator(".action")).to_have_text(
        [re.compile(r"do home: followed in 0% of \d+ player-cycles, 10.0\sm off"), re.compile("do mark: followed")]
    )
    press(page, "Home")
    expect(page.locator(".rule.applies")).to_have_count(0)
    page.locator(".rule .row").click()
    expect(page.locator("#clock")).to_have_value("31")


def test_an_exported_match_plays_offline_and_its_names_stay_text(page, tmp_path):
    app(["replay", str(save_match(tmp_path, MARKUP)), "--export", str(tmp_path / "out.html")])
    assert "onerror" not in (tmp_path / "out.html").read_text()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    load(page, (tmp_path / "out.html").as_uri() + "#cycle=65&player=l3")
    expect(page.locator("#left")).to_have_text(MARKUP)
    expect(page.locator("#card")).to_contain_text(MARKUP)
    expect(page.locator(".orders")).to_have_text("Mark 9")
    press(page, "Space")
    expect(page.locator("#clock")).not_to_have_value("65")
    assert page.locator("img").count() == 0
    assert {url for url in requests if not url.startswith("data:")} <= {(tmp_path / "out.html").as_uri()}
    with pytest.raises(Failure, match="already exists"):
        app(["replay", str(tmp_path / "match.rcg"), "--export", str(tmp_path / "out.html")])


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/", {}, 200),
        ("GET", "/feed", {"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ("GET", "/feed", {"Host": "rebound.example"}, 403),
        ("GET", "/", {"Host": "127.0.0.1.example"}, 403),
        ("GET", "/feed", {"Origin": "http://other.example"}, 403),
        ("GET", "/feed", {"Origin": "null"}, 403),
        ("POST", "/referee", {}, 403),
        ("POST", "/referee", {"Host": "localhost", "Origin": "http://localhost"}, 404),
        ("GET", "/../web.py", {}, 404),
        ("GET", "/%2e%2e/web.py", {}, 404),
        ("GET", "/match.rcg", {}, 404),
    ],
)
def test_the_server_answers_only_its_own_page(address, method, path, headers, status):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request(method, path, headers=headers)
    assert connection.getresponse().status == status
    connection.close()


def test_what_cannot_be_replayed(tmp_path, address):
    log = save_match(tmp_path)
    (tmp_path / "empty").write_text("ULG6\n")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        causes = {
            "is a command log": [tmp_path / "match.rcl"],
            "has no frames": [tmp_path / "empty"],
            "is not a command log": [log, "--commands", log],
            "is the log itself": [log, "--export", log, "--force"],
            "Address already in use": [log, "--port", taken.getsockname()[1]],
        }
        for cause, arguments in causes.items():
            with pytest.raises(Failure, match=cause):
                app(["replay", *map(str, arguments)])
    assert urlsplit(address).hostname == "127.0.0.1"
