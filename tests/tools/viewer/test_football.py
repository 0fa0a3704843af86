import itertools
import json
import re
import struct
from pathlib import Path

import msgpack
import numpy as np
from log_support import football_log
from playwright.sync_api import expect
from support import serving
from viewer_support import MARKUP, address_in, exported, load, picture, press

from touchline.clients import sdk
from touchline.protocol.football import log as football
from touchline.protocol.football import terms
from touchline.protocol.logs.reader import read_log
from touchline.server.football.playbook import load_playbook
from touchline.server.football.serving.game_host import FullGame
from touchline.tools.football import games
from touchline.tools.football.coaches import CoachSetup
from touchline.tools.football.quarterbacks import QuarterbackSetup
from touchline.tools.football.teams import Team
from touchline.tools.matches.match_options import match_settings
from touchline.tools.viewer.football import replay
from touchline.tools.viewer.live import LiveFootball

FIRST_RELEASE = Path(__file__).parents[2] / "released" / "0.1.0" / "plays.tfl"


def edited_log(path, **changes):
    """The usual three plays, with other fields in each message of the kinds that are named."""
    unpacker = msgpack.Unpacker()
    unpacker.feed(football_log(path).read_bytes())
    messages = [[name, body[0] | changes[name]] if name in changes else [name, *body] for name, *body in unpacker]
    path.write_bytes(football.encode(messages))
    return path


def test_plays_are_shown_offline_and_their_names_stay_text(page, tmp_path):
    log = football_log(tmp_path / "plays.tfl", MARKUP, playbook=MARKUP, noise=0.5)
    load(page, exported(log, tmp_path) + "#play=1&step=5")
    expect(page.locator(".versus")).to_have_text(f"True defence{MARKUP}Recognised{MARKUP} ✓cluster 0")
    expect(page.locator(".conditions")).to_have_text(f"Quarterback not namedPlaybook {MARKUP}Noise 0.5 yd")
    expect(page.locator(".meter.chosen")).to_have_text("Throw WR132.5")
    drawn = picture(page)
    press(page, "1")
    assert picture(page) != drawn, "the routes"
    drawn = picture(page)
    press(page, "ArrowRight", "ArrowRight")
    assert picture(page) != drawn, "the ball's flight"
    press(page, "]", *["ArrowRight"] * 9)
    expect(page.locator(".versus .bad")).to_have_text(f"{MARKUP} ✗")
    expect(page.locator("#banner")).to_contain_text("Interception")
    expect(page.locator(".plays .what")).to_have_text(["Complete +7.0 yd", "Interception", "Touchdown +50.0 yd"])
    assert page.locator("img").count() == 0
    exported(log, tmp_path, first_play=3)
    page.reload()
    expect(page.locator(".plays .what")).to_have_text(["Touchdown +50.0 yd"])
    expect(page.locator("#notice")).to_contain_text("1 of the log's 3 plays")


def test_zones_have_their_own_size_and_the_best_action_has_the_longest_bar(page, tmp_path):
    values, drawn = [-9, -3, -1, -20, -5, -6, -7, -8], []
    for radius, cluster, why in (3, 2, "No earlier play"), (8, -1, "It threw before recognising"):
        snap = {"tasks": [terms.ZONE] * 16, "radii": [radius] * 16}
        frame = {"values": values, "cluster": cluster, "recognised": -1}
        log = edited_log(tmp_path / "plays.tfl", snap=snap, frame=frame)
        load(page, exported(log, tmp_path / str(radius)) + "#play=1&step=7&player=S1")
        expect(page.locator(".orders")).to_have_text(f"Zone, radius {radius} yd")
        expect(page.locator(".why")).to_contain_text(why)
        drawn.append(picture(page))
    assert drawn[0] != drawn[1]
    lengths = page.locator(".options .bar i").evaluate_all("(bars) => bars.map((bar) => bar.offsetWidth)")
    assert np.argsort(lengths).tolist() == np.argsort(values).tolist()


def test_a_log_that_lacks_the_zones_sizes_says_so(page, tmp_path):
    snaps = read_log(FIRST_RELEASE).snaps
    play, player = np.argwhere(snaps.tasks == terms.ZONE)[0]
    load(page, exported(FIRST_RELEASE, tmp_path) + f"#play={snaps.play[play]}&player={terms.PLAYER_NAMES[player]}")
    expect(page.locator(".orders")).to_have_text("Zone, of a size that this log lacks")


def test_a_live_series_waits_for_its_quarterback_and_names_it(page, tmp_path):
    options = "--game=football", "--watch", "--seed=1", "--noise=0.25", "server::synch_mode=true", "--synch-wait=inf"
    with serving(tmp_path, *options) as server:
        page.goto(address_in(tmp_path / "server.err"))
        expect(page.locator("#waiting")).to_contain_text("Waiting for a quarterback")
        with sdk.connect(sdk.QuarterbackRole, port=server.port, name="Statue") as quarterback:
            for _ in itertools.takewhile(lambda observation: observation.play < 5, quarterback):
                quarterback.act(sdk.Action.NOOP)
        expect(page.locator(".plays .what").nth(5)).to_contain_text(re.compile("^(?!In play)."))
        assert server.stop() == 0
    expect(page.locator("#waiting")).to_be_hidden()
    press(page, "Home", "ArrowRight")
    expect(page.locator("#state")).to_contain_text("Step 1 ")
    expect(page.locator(".conditions")).to_have_text("Quarterback StatuePlaybook paperNoise 0.25 yd")
    log = read_log(next(tmp_path.glob("*.tfl*")))
    expect(page.locator("#right")).to_have_text(log.header["defences"][log.snaps.defence[0]])
    zones, book = log.snaps.tasks[:, 8:] == terms.ZONE, load_playbook("paper").books[0]
    assert zones.any()
    assert (log.snaps.radii[:, 8:] == book["defences"]["players"]["margin"][log.snaps.defence] * zones).all()
    assert log.quarterbacks == ["Statue"] * 6


def packed(packets, kind):
    headers = [json.loads(each[8 : 8 + struct.unpack_from("<I", each)[0]]) for each in packets]
    return [item for header in headers if header["type"] == kind for item in header[kind]]


def test_a_whole_game_shows_its_score_downs_and_drives(page, tmp_path):
    teams = [Team(name, QuarterbackSetup("random"), CoachSetup("random")) for name in "AB"]
    game, settings = FullGame(load_playbook("full"), half_seconds=400), match_settings((), tmp_path, fast=True)
    result = games.play_in_process(game, teams, settings, 1)
    log = read_log(result.logs[0])
    load(page, exported(log.path, tmp_path) + "#play=0&step=1")
    expect(page.locator("#state")).to_have_text("H1 6:40 · 1st & 10 · own 25")
    expect(page.locator(".drives .row")).to_have_count(len(result.drives))
    page.locator(".drives .row.side-1").first.click()
    expect(page.locator("#card")).to_have_class("side-1")
    press(page, "End")
    expect(page.locator("#state")).to_have_text("Final score")
    expect(page.locator("#score")).to_have_text("{} \N{EN DASH} {}".format(*result.score))

    unpacker = msgpack.Unpacker()
    unpacker.feed(log.path.read_bytes())
    (_, _, header), *messages = unpacker
    live, replayed = list(LiveFootball(header).packets(messages)), list(replay(log))
    assert any(down["play"] < 0 for down in packed(live, "downs"))
    for kind in "snaps", "downs":
        assert packed(live, kind) == packed(replayed, kind)
