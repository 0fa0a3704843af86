"""One long match with much advice, in windows of every size."""

import itertools
import re

import pytest
from log_support import HOMES, Script, play_match
from playwright.sync_api import expect
from viewer_support import colour_at, exported, load, press, settle

from touchline.tools.cli.shared.console import Failure

RULE = "(definerule R{} direc ((time < 0) (do our {{2}} (pos (arc (pt -10.5 -20.5) 0 1.5 0 360)))))"
SPOT = "(arc (pt {} {}) 0 2 0 360)".format(*HOMES["l", 7])
SET_PLAY = f"(definerule Set direc ((true) (do our {{6 7 8}} (pos {SPOT}) (pass {SPOT}))))"
GOAL = 1100
# This notes the box of each text that the page has drawn since it last cleared the field.
RECORD_TEXTS = """() => {
  const { fillText, resetTransform } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.resetTransform = function () {
    window.texts = [];
    resetTransform.call(this);
  };
  CanvasRenderingContext2D.prototype.fillText = function (words, x, y) {
    const { e, f } = this.getTransform();
    window.texts?.push([words, e, f, this.measureText(words).width]);
    fillText.call(this, words, x, y);
  };
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """It has 400 kick-ins, 40 long messages, a goal with advice just after it, and a set play at the end."""
    script = Script()
    script.lines[1] = "(server_param (half_time 120))"
    for side in "left", "right":
        script.note(f'(online_coach_{side} 1 (define (definer "Corner" (rec (pt 30 -30) (pt 50 -20)))))')
    for turn in range(400):
        script.mode("kick_in_l").show().mode("play_on").show()
        if turn % 10 == 0:
            script.note(f"(online_coach_left {script.time} (define {' '.join(map(RULE.format, range(1 + turn % 7)))}))")
    script.wait(GOAL - 1 - script.time).mode("goal_l").score(1, 0).show().mode("play_on").wait(4)
    script.note(f"(online_coach_left {script.time} (define {SET_PLAY}))").wait(1199 - script.time)
    script.note("(online_coach_left 1199 (rule (on Set)))").show().mode("kick_off_r").wait(200).finish()
    folder = tmp_path_factory.mktemp("long")
    return exported(script.save(folder / "match.rcg"), folder)


def test_the_lists_keep_to_the_moment_and_hold_every_row(page, address):
    load(page, address + "#cycle=704")
    expect(page.locator(".message.current .when")).to_have_text("704")
    expect(page.locator(".message.current .row")).to_be_in_viewport(ratio=1)
    page.get_by_role("tab", name="Events").click()
    expect(page.locator(".events .current")).to_be_in_viewport(ratio=1)
    press(page, "Home")
    page.get_by_role("button", name="104 later").click()
    expect(page.locator(".events .row").nth(99)).to_be_in_viewport()
    expect(page.locator(".events .turner")).to_have_text("200 earlier…")
    expect(page.locator(".events .what").nth(-2)).to_have_text("Half time")
    press(page, "g", *"1,234", "Enter")
    expect(page.locator("#clock")).to_have_value("1234")

    box = page.locator("#timeline").bounding_box()
    for cycle, label, landing in (GOAL + 6, "Goal", GOAL - 40), (1201, "Half time", 1201):
        page.mouse.click(box["x"] + box["width"] * (cycle - 1) / 1400, box["y"] + 8)
        expect(page.locator(".tip")).to_contain_text(label)
        expect(page.locator("#clock")).to_have_value(str(landing))


def test_labels_keep_apart_and_each_teams_regions_have_its_colour(page, address):
    load(page, address + "#cycle=1300&player=l7")
    page.evaluate(RECORD_TEXTS)
    press(page, "ArrowRight")
    settle(page)
    texts = page.evaluate("texts")
    assert {"6 position", "7 position", "7 pass", "8 position"} <= {words for words, *_ in texts}
    for (words, x, y, width), (others, other_x, other_y, other_width) in itertools.combinations(texts, 2):
        if not (words.isdigit() and others.isdigit()):
            assert abs(x - other_x) >= (width + other_width) / 2 or abs(y - other_y) >= 14, (words, others)
    press(page, "Escape")
    spots = (42, -25), (-42, 25)
    tinted = [colour_at(page, *spot) for spot in spots]
    press(page, "2")
    (left_red, _, left_blue), (right_red, _, right_blue) = (
        [one - other for one, other in zip(colour, colour_at(page, *spot), strict=True)]
        for colour, spot in zip(tinted, spots, strict=True)
    )
    assert (left_red > left_blue + 4, right_blue > right_red + 4) == (True, True)


def test_everything_is_within_reach_in_small_windows(page, address):
    # This gives each control that something else covers, or that is off the screen.
    hidden = """(controls) => controls.filter((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map((control) => control.id || control.textContent)"""
    controls = page.locator("#link, #help, .zoom button, .transport > *, #clock, #timeline, #tabs button")
    load(page, address + "#cycle=704&player=l7")
    for width, height in (844, 390), (640, 360), (375, 667), (768, 1024):
        page.set_viewport_size({"width": width, "height": height})
        assert controls.evaluate_all(hidden) == [], (width, height)
        for tab, content in ("Details", "#card"), ("Events", ".events"):
            page.get_by_role("tab", name=tab).dispatch_event("click")
            assert page.locator(content).bounding_box()["height"] >= 180
        expect(page.locator(".events .current")).to_be_in_viewport()
        if (menu := page.locator("#layer-menu[aria-expanded=false]")).is_visible():
            menu.click()
        assert page.locator("#layers button").evaluate_all(hidden) == []


def test_the_keyboard_soon_reaches_play_and_scrolls_a_focused_panel(page, address):
    load(page, address + "#cycle=1")
    press(page, *["Tab"] * 5)
    expect(page.locator("#play")).to_be_focused()
    page.get_by_role("tab", name="Events").press("Enter")
    press(page, "Tab", "Tab", "Tab")
    expect(page.locator(".events")).to_be_focused()
    press(page, "ArrowDown", "PageDown", "ArrowRight")
    expect(page.locator(".events .row").first).not_to_be_in_viewport()
    expect(page.locator("#speed")).to_have_value("1")
    expect(page.locator("#clock")).to_have_value("2")


def test_a_command_log_that_is_cut_short_or_another_matchs_is_not_passed_off(page, tmp_path, capsys):
    (game, commands), (_, others) = (
        play_match(tmp_path / str(seed), "server::half_time=8", seed=seed) for seed in (1, 2)
    )
    commands.write_text(re.split(r"^71,0", commands.read_text(), flags=re.MULTILINE)[0])
    load(page, exported(game, tmp_path) + "#cycle=70&player=l7")
    expect(page.locator("#notice")).to_contain_text("The command log ends at cycle 70")
    expect(page.locator(".commands")).to_have_text(re.compile(r"^70 \("))
    press(page, "ArrowRight")
    expect(page.locator(".commands")).to_have_text("The command log ends at cycle 70.")
    assert "ends at cycle 70, before the match does" in capsys.readouterr().err
    with pytest.raises(Failure, match="command log of another match"):
        exported(game, tmp_path, commands=others)
    commands.write_bytes(others.read_bytes())
    exported(game, tmp_path)
    page.reload()
    expect(page.locator("#notice")).to_contain_text("another match's")
    expect(page.locator(".commands")).to_have_text("There is no command log.")
    page.locator("#notice button").press("Enter")
    expect(page.locator("#notice")).to_be_empty()
