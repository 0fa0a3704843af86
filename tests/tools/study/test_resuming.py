"""A folder is resumed only while all that decides its results is as it was."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from released.seeds import FILES
from support import touchline

from touchline.tools.matches.lineup import lineup
from touchline.tools.study.fingerprints import first_settings
from touchline.tools.study.runner import Job, StudyError, open_study
from touchline.tools.user_code.source_files import command_files

PROJECT = {
    "mine.py": """
from pathlib import Path
from tactics.running import POWER
from touchline.clients.sdk import Dash, Player

class Runner(Player):
    def start(self, briefing):
        self.direction = float(Path("weights", f"{briefing.shirt % 1}.txt").read_text())
        Path("notes.txt").write_text(str(briefing.seed))

    def act(self, percept):
        return Dash(POWER, self.direction)
""",
    "tactics/__init__.py": "",
    "tactics/running.py": "from .limits import POWER",
    "tactics/limits.py": "POWER = 50",
    "weights/0.txt": "0",
    "unrelated.py": "",
    "rules.conf": "server::half_time=1\nserver::port=7100",
    "team.toml": (FILES / "team.toml").read_text(),
}
TOURNAMENT = "tournament mine:Runner team.toml --games=2 --out=out include=rules.conf".split()


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    write(folder := tmp_path_factory.mktemp("project"), PROJECT)
    run = touchline(*TOURNAMENT, cwd=folder)
    assert run.returncode == 0, run.stderr
    return folder


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        ({"tactics/limits.py": "POWER = 100"}, "tactics/limits.py has changed"),
        ({"weights/0.txt": "90"}, "weights/0.txt has changed"),
        ({"rules.conf": "server::half_time=2"}, "server::half_time was 1 and is now 2"),
        ({"team.toml": PROJECT["team.toml"].replace('"defender"', '"forward"')}, "the team team.toml has changed"),
    ],
    ids=["module", "data", "include", "team file"],
)
def test_an_edit_that_decides_results_is_named(finished, tmp_path, edit, change):
    write(folder := shutil.copytree(finished, tmp_path / "copy"), edit)
    run = touchline(*TOURNAMENT, cwd=folder)
    assert (run.returncode, run.stdout) == (1, "")
    assert f"({change})" in run.stderr


def test_other_edits_keep_the_results_and_their_number_is_told(finished, tmp_path):
    edits = {"unrelated.py": "x = 1", "notes.txt": "", "team.toml": "# A comment.\n" + PROJECT["team.toml"]}
    write(folder := shutil.copytree(finished, tmp_path / "copy"), edits | {"rules.conf": "server::half_time = 1"})
    run = touchline(*(word.replace("=2", "=3") for word in TOURNAMENT), "server::coach_port=7300", cwd=folder)
    assert (run.returncode, run.stderr) == (0, "Matches: reused 2 of 3 results from out\n")


def test_a_coaching_study_notices_an_edited_include(tmp_path):
    study = "study coaching include=rules.conf --out=out --games=1 --conditions=none --pairing wings counter wings"
    for seconds, status in (1, 0), (2, 1):
        write(tmp_path, {"rules.conf": f"server::half_time={seconds}"})
        run = touchline(*study.split(), cwd=tmp_path)
        assert run.returncode == status, run.stderr
    assert "server::half_time was 1 and is now 2" in run.stderr


def test_an_outside_teams_files_are_found_through_its_scripts(tmp_path, monkeypatch):
    team = {
        "go.sh": "#!/bin/sh\n# See README.md.\ncd python && python3 main.py > output.txt\n../compiled/start.sh $@",
        "python/main.py": "import brain",
        "python/brain.py": "",
        "compiled/start.sh": '#!/bin/sh\n"${DIR}/player"',
        "compiled/player": "ELF",
        "compiled/formations/normal.conf": "",
    }
    others = dict.fromkeys(
        ["README.md", "python/output.txt", "python/other.py", "compiled/1.log", "compiled/log/a"], ""
    )
    write(tmp_path, team | others)
    for name in "go.sh", "compiled/start.sh", "compiled/player":
        (tmp_path / name).chmod(0o755)
    monkeypatch.chdir(tmp_path)
    assert {path for path in command_files("./go.sh -p {port}") if tmp_path in path.parents} == {
        tmp_path / name for name in team
    }


def test_a_program_that_is_rebuilt_during_a_study_stops_it(tmp_path):
    (program := tmp_path / "player").write_text("old")
    program.chmod(0o755)
    jobs = [Job(name, Path.write_text, (program, name), files=[program]) for name in ("new", "newer")]
    with open_study(tmp_path / "out", "test", {}, workers=1) as study, pytest.raises(StudyError, match="player has"):
        study.run(jobs)
    assert len(list(tmp_path.glob("out/jobs/*"))) == 1


def test_a_job_that_exits_is_an_error(tmp_path):
    with open_study(tmp_path, "test", {}, workers=1) as study, pytest.raises(StudyError, match="the job 'a' failed"):
        study.run([Job("a", sys.exit)])


def test_a_team_file_and_its_advice_are_still_recognised_in_a_released_folder():
    side = lineup(FILES / "team.toml", advice=FILES / "advice.clang")
    assert first_settings("the team", side) == {"the team": "6267fd30078a6b7f"}  # Release 0.1.0 gave this.


def test_games_cannot_be_added_under_another_engine(tmp_path):
    folder = shutil.copytree(FILES / "tournament", tmp_path / "out")
    run = touchline("tournament", "balanced", "wings", "--games=5", "server::half_time=30", "--out", folder)
    assert run.returncode == 1
    assert "holds games played by engine 1" in run.stderr
    assert json.loads((folder / "results.json").read_text())["settings"]["games"] == 4


@pytest.mark.parametrize("study", ["coaching", "quarterback"])
def test_a_users_own_file_is_not_overwritten(tmp_path, study):
    write(tmp_path, {"results.csv": "mine"})
    run = touchline("study", study, "--out", tmp_path)
    assert (run.returncode, "results.csv is not from a study" in run.stderr) == (1, True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("results.csv", "mine")]
