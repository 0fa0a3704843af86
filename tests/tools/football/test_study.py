import csv
import json
import re

import numpy as np
import pytest
from support import touchline

from touchline.server.football.playbook import load_playbook, playbook_path
from touchline.tools.cli.shared.console import Failure
from touchline.tools.cli.shared.football_options import read_noise_levels
from touchline.tools.football.study import analysis, experiment, findings, jobs, noise_levels

MINE = """
from touchline.clients.sdk import Action, Quarterback

class Runner(Quarterback):
    def act(self, observation):
        return Action.FORWARD
"""


def test_the_papers_measures():
    flat, rising = np.zeros((3, 21)), np.linspace(0, 100, 21) + np.array([[-1], [0], [1]])
    against_flat, against_itself = (analysis.describe(each, rising, range(21)) for each in (flat, rising))
    assert (against_flat["pr_regret"], against_flat["pr_advantage"]) == pytest.approx((0.5, 77.5))
    assert against_flat["p"] == against_flat["p_regret"] > against_flat["p_advantage"]
    assert (against_flat["plays_to_match_pr"], against_itself["plays_to_match_pr"]) == (None, 20)
    assert (against_itself["asymptote"], against_itself["p"]) == (77.5, None)
    assert analysis.describe(flat[:1], rising[:1], range(21))["p"] is None
    assert analysis.describe(flat, None, range(21))["pr_regret"] is None


def test_a_small_study_with_a_users_quarterback_and_playbook(tmp_path):
    text = playbook_path("paper").read_text().replace("Half-And-Half", "<script>")
    (tmp_path / "book.toml").write_text(text[: text.index('[defence."Pass Blanket"]')])
    (tmp_path / "mine.py").write_text(MINE)

    def study(*options):
        terms = "--out", "out", "--replications", 2, "--playbook", "book.toml", "--variants", "PR,mine:Runner"
        return touchline("study", "quarterback", *terms, *options, cwd=tmp_path)

    first = study("--plays", 300, "--json")
    assert first.returncode == 0, first.stderr
    results = json.loads((tmp_path / "out/results.json").read_text())
    assert results == json.loads(first.stdout)
    assert results["recognition_accuracy"] >= 0.99 > results["recognition_by_noise"][-1]["accuracy"]
    assert results["clusters"] >= 2
    keys = {"asymptote", "turnover_rate", "touchdown_rate", "pr_regret", "pr_advantage", "p"}
    assert {name: keys <= set(each) for name, each in results["variants"].items()} == {"pr": True, "mine:Runner": True}
    rows = list(csv.DictReader((tmp_path / "out/results.csv").read_text().splitlines()))
    assert [row["plays"] for row in rows] == ["250", "300"] * 4
    assert np.mean([float(row["reward"]) for row in rows[:4]]) == pytest.approx(results["variants"]["pr"]["asymptote"])
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert re.search(r'</h1>\s*<p class="finding">The quarterback that recognises', page)
    assert re.findall(r"<dt>(base|opt|pr|random|best|mine:Runner)</dt>", page) == ["pr", "mine:Runner"]
    assert page.count('class="warning"') == 3
    assert not re.search(r'<script|href=|src="(?!data:)', page)

    (tmp_path / "mine.py").write_text(MINE.replace("FORWARD", "BACK"))
    assert "mine.py has changed" in study("--plays", 300).stderr


def test_the_finding_says_who_won_and_what_is_not_known():
    def variant(advantage, p):
        return {"pr_regret": advantage, "pr_advantage": advantage, "p": p}

    variants = {"pr": variant(0, None), "base": variant(5, 0.001), "random": variant(9, 0.001)}
    variants |= {"opt": variant(5, 0.02), "best": variant(-5, 0.001)}
    results = {"variants": variants, "settings": {"plays": 100_000, "replications": 10}}
    assert findings.verdict(results).endswith(
        "beat base and random (p < 0.01). It lost to best (p < 0.01). It could not be told apart from opt at p < 0.01."
    )
    assert not list(findings.warnings(results))


def test_each_level_of_noise_is_a_study_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(experiment, "NOISE_LEVELS", ())
    for name in "RECOGNITION_PLAYS", "SCOUTING_PLAYS", "SEARCH_PLAYS", "SCRIPT_PLAYS":
        monkeypatch.setattr(jobs, name, 5)
    plan = experiment.Plan(load_playbook(), ("base",), plays=100, replications=1)
    results = noise_levels.run(plan, read_noise_levels(["0.5,", "0", "0.50"]), tmp_path, workers=1)
    assert [level["folder"] for level in results["levels"]] == ["noise-0", "noise-0.5"]
    exact, noisy = results["levels"]
    assert json.loads((tmp_path / "noise-0.5/results.json").read_text()).items() <= noisy.items()
    assert noisy["settings"]["noise"] == 0.5
    assert exact["variants"] != noisy["variants"]
    assert (tmp_path / "noise.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "report.html").read_text(encoding="utf-8").count('class="finding"') == 2


@pytest.mark.parametrize("text", ["", "loud", "0,11", "nan"])
def test_bad_levels_of_noise_are_refused(text):
    with pytest.raises(Failure, match="--noise"):
        read_noise_levels([text])
