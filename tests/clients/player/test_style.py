import itertools
import subprocess
import sys
from dataclasses import replace

import pytest

from touchline.clients.player.player_types import choose_types
from touchline.clients.player.style import HABITS, load_style, strong_style_names, style_names, style_text
from touchline.server.soccer.setup import new_match


@pytest.fixture
def edited(tmp_path):
    def edit(old, new, encoding="utf-8"):
        text = style_text(load_style("balanced"))
        assert old in text
        path = tmp_path / "mine.toml"
        path.write_text(text.replace(old, new, 1), encoding=encoding)
        return path

    return edit


def test_the_bundled_styles_differ_in_formation_pressing_and_passing():
    styles = [load_style(name) for name in strong_style_names()]
    assert len({style.name for style in styles}) == len(styles) >= 5
    for one, other in itertools.combinations(styles, 2):
        differing = {HABITS[name].section for name in HABITS if one.habits[name] != other.habits[name]}
        assert differing >= {"pressing", "passing"}
        assert one.places != other.places


@pytest.mark.parametrize("name", style_names())
def test_a_style_survives_being_written_out(name, tmp_path):
    path = tmp_path / "copy.toml"
    path.write_text(style_text(load_style(name)), encoding="utf-8")
    assert load_style(path) == load_style(str(path)) == load_style(name)


def test_keys_roles_and_bundled_names_may_be_in_any_letter_case(tmp_path):
    style, path = load_style("Balanced"), tmp_path / "loud.toml"
    path.write_text(style_text(style).upper(), encoding="utf-8")
    assert replace(load_style(path), name=style.name, description=style.description) == style


def test_a_byte_order_mark_is_skipped_and_a_missing_habit_takes_its_default(edited):
    style = load_style(edited("\nsway =", "\n# sway =", encoding="utf-8-sig"))
    assert style.habits["sway"] == HABITS["sway"].default


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("pressers =", "presers =", "unknown key pressing.presers; did you mean pressers"),
        ("[passing]", "[pasing]", "unknown key pasing; did you mean passing"),
        ("[pressing]\n", "", "did you mean pressing.press_line"),
        ("version = 1", "version = 2\nnovelty = 1", "version must be 1, .* not 2"),
        ("version = 1", "", "version is missing"),
        ('"Balanced"', '"My team"', "name must be 1 to 15"),
        ("description = ", "description = 3 # ", "description must be a string"),
        ("sway = ", "sway = nan # ", "shape.sway must be a number from 0 to 0.8"),
        ("sway = ", "sway = true # ", "shape.sway must be a number"),
        ("sway = ", "sway = = ", "line 6"),
        ("sway = ", "Sway = 0.1\nsway = ", "shape.sway is given twice"),
        ('"forward"', '"foward"', "role must be one of defender, midfielder, forward"),
        ("\n11 = ", "\n12 = ", "unknown key players.12"),
        ("\n11 = ", "\n# ", "players.11 is missing"),
        ("\n11 = ", "\n11 = 3 # ", "players.11 must be a table"),
        ("home = [", "home = [1, ", r"players.2.home must be \[x, y\]"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(edited, old, new, complaint):
    with pytest.raises(ValueError, match=f"mine.toml: .*{complaint}"):
        load_style(edited(old, new))


def test_what_is_no_style_file_is_refused(tmp_path, edited):
    with pytest.raises(ValueError, match="did you mean balanced"):
        load_style("balansed")
    for path in tmp_path, edited("Balanced", "Balanced", encoding="utf-16"):
        with pytest.raises(ValueError, match=path.name):
            load_style(path)


def test_reading_styles_does_not_import_numba():
    code = "import sys, touchline.clients.player.style; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("seed", range(3))
def test_the_lineup_takes_distinct_types_and_leaves_out_the_slowest(seed):
    params = new_match({}, seed)[0].params
    chosen = choose_types(load_style("balanced"), params)
    types = params.types[: params.player_types]
    speeds = types["dash_power_rate"] * types["effort_max"] / (1 - types["player_decay"])
    assert len(set(chosen)) == 11
    assert speeds.argmin() not in chosen[1:]


def test_a_lineup_from_few_types_repeats_them_within_the_limit():
    chosen = choose_types(load_style("balanced"), new_match({"player_types": 4, "pt_max": 3}, 0)[0].params)
    assert len(chosen) == 11
    assert set(chosen) <= set(range(4))
    assert max(map(chosen.count, chosen)) <= 3
