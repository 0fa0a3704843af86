import pytest

from touchline.tools.inprocess import lineup, play
from touchline.tools.matches.lineup import LineupError
from touchline.tools.study import tournament
from touchline.tools.study.runner import StudyError
from touchline.tools.study.tournament_report import finding, summary

SHORT = ["server::half_time=5"]


def run(folder, *names, **arguments):
    return tournament.run([lineup(name) for name in names], folder, **{"options": SHORT, "workers": 1} | arguments)


def test_each_pair_meets_on_both_sides_and_a_match_can_be_played_again(tmp_path):
    results = run(tmp_path, "wings", "balanced", "counter", games=2, options=[*SHORT, "server::start_goal_l=4"])
    assert len({(match["left"], match["right"]) for match in results["matches"]}) == len(results["matches"]) == 6
    for row in results["table"]:  # the left side's start is too much to make up
        assert [row[key] for key in ("played", "won", "drawn", "lost", "points")] == [4, 2, 0, 2, 1.5]
        assert row["goal_difference_interval"][0] < 0 < row["goal_difference_interval"][1]
    match = results["matches"][-1]
    (again,) = play(match["left"], match["right"], seed=match["seed"], options=results["settings"]["options"])
    assert again.digest == match["digest"]


def test_the_table_is_in_order_of_points(tmp_path):
    results = run(tmp_path, "wings", "balanced", "counter", games=1, options=[*SHORT, "server::start_goal_r=9"])
    assert [(row["team"], row["points"]) for row in results["table"]] == [
        ("wings", 3),
        ("counter", 1.5),
        ("balanced", 0),
    ]
    assert results["table"][-1]["points_interval"] == pytest.approx([0, 3 * 0.6576], abs=1e-3)  # Wilson's, for 0 of 2
    assert summary(results).splitlines()[1].split()[:5] == ["wings", "2", "2", "0", "0"]
    page = (tmp_path / "report.html").read_text()
    assert "wings came first of 3 teams, with 3.00 points a match" in page
    assert "wings cannot be told apart from balanced and counter" in page
    assert "as few as 1 match, which is too few" in page


def test_the_finding_names_whom_the_leader_clearly_outscored():
    rows = [{"team": name, "played": 9, "points": 3 - n, "goal_difference": 1} for n, name in enumerate("bacd")]
    bounds = {"ab": [-3, -1], "bc": [-1, 2], "bd": [-2, -1], "cd": [1, 2]}
    pairs = [{"team": a, "opponent": b, "goal_difference_interval": each} for (a, b), each in bounds.items()]
    said = finding({"table": rows, "pairs": pairs})
    assert said.endswith("b clearly outscored a, and was clearly outscored by d, and cannot be told apart from c.")


def test_teams_can_be_added_to_a_folder_but_the_rules_cannot_change(tmp_path):
    first = run(tmp_path, "wings", "balanced", games=1)
    assert first["matches"][0] in run(tmp_path, "counter", "balanced", "wings", games=1)["matches"]
    assert len(list(tmp_path.glob("jobs/*"))) == 3
    with pytest.raises(StudyError, match="half_time was 5 and is now 6"):
        run(tmp_path, "wings", "balanced", options=["server::half_time=6"])


@pytest.mark.parametrize(
    ("names", "cause"), [(["wings"], "at least two"), (["wings", "counter", "wings"], "wings is in")]
)
def test_bad_fields_are_refused(tmp_path, names, cause):
    with pytest.raises(LineupError, match=cause):
        run(tmp_path, *names)
