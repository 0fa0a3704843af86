import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from trace_support import MARKUP, traced_match
from viewer_support import colour_at, exported, load, picture

from touchline.protocol.logs.reader import read_log
from touchline.tools.cli.shared.console import Failure

MAGENTA = [255, 0, 255]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return Path(traced_match(tmp_path_factory.mktemp("traced"), "l,r9").logs[0])


def test_a_right_players_trace_is_turned_and_its_words_stay_text(page, game, tmp_path):
    load(page, exported(game, tmp_path) + "#cycle=58&player=r9")
    expect(page.locator("#card .orders")).to_have_text("Position (10, 30) · Mark 4, 5")
    pane = page.locator(".trace")
    expect(pane.locator(".choice")).to_have_text(re.compile(r"GoTo\s+\(-20.0, 10.0\)"))
    expect(pane.locator(".note")).to_have_text(f"{MARKUP} 58")
    expect(pane.locator(".order")).to_have_text(["Position (10.0, 30.0)", "Mark 4, 5"])
    expect(pane.locator(".belief").first).to_have_text(re.compile(r"Itself.*, 0\.\d m off"))
    assert (colour_at(page, -30, 20), page.locator("img").count()) == (MAGENTA, 0)
    for layer in "Beliefs", "Choice", "Drawings":
        before = picture(page)
        page.get_by_role("button", name=layer).click()
        assert picture(page) != before
    assert colour_at(page, -30, 20) != MAGENTA
    page.keyboard.press("ArrowRight")
    expect(pane).to_contain_text(re.compile("Shoot.*That was impossible"))


def test_an_export_shows_options_and_offers_the_traced_players(page, game, tmp_path):
    trace = read_log(game.with_suffix(".trace"))
    index = next(
        turn for turn in trace.options.turn if trace.turns[turn]["play"] >= 0 and trace.turns[turn]["time"] > 20
    )
    turn, options = trace.turns[index], trace.options.values[trace.options.turn == index]
    load(page, exported(game, tmp_path) + f"#cycle={turn['time']}&stopped={turn['stopped']}&player=r2")
    expect(page.locator(".traced button")).to_have_count(12)
    page.get_by_role("button", name=f"l{turn['shirt']}", exact=True).click()
    expect(page.locator(".trace")).to_contain_text("Choice of the bundled player")
    expect(page.locator(".option")).to_have_count(len(options))
    expect(page.locator(".option.chosen")).to_have_text(re.compile(f"^A.*%{options['worth'][0]:.3f}$"))


def test_a_trace_can_be_left_out_or_named(page, game, tmp_path, capsys):
    load(page, exported(game, tmp_path / "plain", no_trace=True))
    expect(page.get_by_role("tab")).to_have_text(["Events", "Advice", "Statistics"])
    other = Path(traced_match(tmp_path, seed=2).logs[0])
    with pytest.raises(Failure, match="another match"):
        exported(other, tmp_path, trace=[game.with_suffix(".trace")])
    other.with_suffix(".trace").write_bytes(game.with_suffix(".trace").read_bytes())
    exported(other, tmp_path)
    assert "another match" in capsys.readouterr().err
    (cut := tmp_path / "cut").write_bytes(game.with_suffix(".trace").read_bytes()[:200_000])
    load(page, exported(game, tmp_path, trace=[cut]) + "#cycle=190")
    expect(page.locator("#notice")).to_contain_text("The trace is incomplete")
    expect(page.locator(".trace")).to_contain_text("nothing for this cycle")
