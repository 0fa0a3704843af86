import csv
import json
import re

import numpy as np
import pytest
from support import touchline

from touchline.server.football.playbook import playbook_path
from touchline.tools.football.study import analysis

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
    assert not re.search(r'<script|href=|src="(?!data:)', page)

    (tmp_path / "mine.py").write_text(MINE.replace("FORWARD", "BACK"))
    assert "mine.py has changed" in study("--plays", 300).stderr
