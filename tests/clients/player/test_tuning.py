from dataclasses import replace

from support import touchline

from touchline.clients.player.style import HABITS, load_style
from touchline.tools.study import tuning

SHORT = tuning.Search(4, (), (), defence=1.0, rate=0.02, seed=0, workers=1, options=("server::half_time=60",))


def test_tuning_writes_a_style_with_only_the_chosen_sections_changed(tmp_path):
    command = "tune balanced server::half_time=60 -o tuned.toml --matches 4 --rate 0.2 --sections passing".split()
    assert touchline(*command, cwd=tmp_path).stdout.startswith("4 matches: ")
    assert "already exists" in touchline(*command, cwd=tmp_path).stderr
    before, after = load_style("balanced"), load_style(tmp_path / "tuned.toml")
    assert {HABITS[name].section for name in HABITS if before.habits[name] != after.habits[name]} == {"passing"}
    assert before.places == after.places


def test_tuning_is_repeatable_and_keeps_a_formation_symmetrical():
    search = replace(SHORT, sections=("players",), against=("counter",), rate=0.2)
    (first, _), (second, _) = (next(tuning.tune(load_style("balanced"), search)) for _ in range(2))
    homes = {place.home for place in first.places.values()}
    assert first == second != load_style("balanced")
    assert homes == {(x, -y) for x, y in homes}


def test_the_search_climbs_a_known_slope(monkeypatch):
    def sway_scores(left, right, seed, options):
        return [left.habits["sway"], right.habits["sway"]]

    monkeypatch.setattr(tuning, "attack_scores", sway_scores)
    *_, (tuned, _) = tuning.tune(load_style("balanced"), replace(SHORT, matches=400, sections=("shape",)))
    assert tuned.habits["sway"] > 0.7


def test_an_unknown_section_is_refused(tmp_path):
    assert "no section 'pasing'" in touchline("tune", "wings", "-o=x", "--sections=pasing", cwd=tmp_path).stderr


def test_a_server_option_may_follow_the_sections(tmp_path):
    run = touchline("tune", "wings", "-o=x", "--sections", "passing", "server::half_time=x", cwd=tmp_path)
    assert "half_time must be a whole number" in run.stderr
