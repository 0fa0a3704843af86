import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from scipy import stats
from support import PATIENCE, wait_until

from touchline.tools.study import figures, report, statistics
from touchline.tools.study.runner import Job, StudyError, job_seed, open_study

# Its later jobs wait for a file, so that it can be killed half-way.
SCRIPT = """
import json, pathlib, random, time
from touchline.tools.study.runner import Job, job_seed, open_study

def work(number, seed):
    while number >= 3 and not pathlib.Path("go").exists():
        time.sleep(0.01)
    with open("done", "a") as file:
        print(number, file=file)
    return random.Random(seed).random()

if __name__ == "__main__":
    with open_study(pathlib.Path("out"), "test", {}, workers=2) as study:
        print(json.dumps(study.run([Job(str(n), work, (n, job_seed(1, n))) for n in range(6)])))
"""


def run(folder, jobs, settings=None, name="test", **options):
    with open_study(folder, name, settings or {"size": (1, 2)}, **{"workers": 1} | options) as study:
        return study.run(jobs)


def test_a_killed_study_resumes_with_the_same_results(tmp_path):
    killed, whole, command = tmp_path / "killed", tmp_path / "whole", [sys.executable, tmp_path / "script.py"]
    command[1].write_text(SCRIPT)
    for folder in killed, whole:
        folder.mkdir()
    with subprocess.Popen(command, cwd=killed) as process:
        try:
            wait_until(lambda: len(list(killed.glob("out/jobs/*.json"))) == 3)
            with pytest.raises(StudyError, match="another study is running"):
                run(killed / "out", [])
        finally:
            process.kill()
    outputs = []
    for folder in whole, killed:
        (folder / "go").touch()
        outputs.append(subprocess.run(command, cwd=folder, capture_output=True, timeout=PATIENCE, check=True).stdout)
    assert outputs[0] == outputs[1]
    assert list(json.loads(outputs[0])) == sorted((killed / "done").read_text().split()) == list("012345")


def test_any_executor_will_do_and_names_stay_inside_the_folder(tmp_path):
    jobs = [Job(name, divmod, (7, n + 2)) for n, name in enumerate(["../../a", "A", "a"])]
    with ThreadPoolExecutor(2) as executor:
        assert run(tmp_path, jobs, executor=executor) == {"../../a": [3, 1], "A": [2, 1], "a": [1, 3]}
        assert executor.submit(abs, -1).result() == 1
    assert len({path.name.lower() for path in (tmp_path / "jobs").iterdir()}) == 3


def test_results_from_other_settings_are_refused(tmp_path):
    run(tmp_path, jobs := [Job("a", abs, (-1,), {"code": 1})])
    with pytest.raises(StudyError, match=r"size was \[1, 2\] and is now 3"):
        run(tmp_path, jobs, {"size": 3})
    with pytest.raises(StudyError, match="study was 'test' and is now 'other'"):
        run(tmp_path, jobs, name="other")
    with pytest.raises(StudyError, match="code was 1 and is now 2"):
        run(tmp_path, [Job("a", abs, (-1,), {"code": 2})])
    (tmp_path / "study.json").unlink()
    with pytest.raises(StudyError, match="not from a study that can be resumed"):
        run(tmp_path, jobs)


def test_a_saved_job_is_kept_and_a_damaged_one_is_done_again(tmp_path):
    run(tmp_path, [Job("a", abs, (-1,))])
    assert run(tmp_path, [Job("a", abs, (-2,))]) == {"a": 1}
    next(tmp_path.glob("jobs/*")).write_text('{"vers')
    assert run(tmp_path, [Job("a", abs, (-2,))]) == {"a": 2}


def test_a_dead_worker_is_reported(tmp_path):
    with pytest.raises(StudyError, match="a worker process died"):
        run(tmp_path, [Job(name, os._exit, (1,)) for name in "ab"], workers=2)


def test_seeds_depend_on_every_label():
    assert len({job_seed(1, 2), job_seed(2, 1), job_seed(1, 2, 0), job_seed(1, "a")}) == 4


def test_statistics_agree_with_scipy():
    values = [3.0, -1.0, 4.0, 1.5, 2.0]
    test = stats.ttest_1samp(values, 0)
    assert statistics.paired_p(values) == pytest.approx(test.pvalue)
    assert statistics.interval(values) == pytest.approx(list(test.confidence_interval()))
    assert (statistics.paired_p([1]), statistics.interval([1]), statistics.paired_p([0, 0])) == (None, None, None)
    assert (statistics.paired_p([1, 1]), statistics.interval([0.1 + 0.2, 0.3]), statistics.interval([])) == (None,) * 3


def test_users_text_stays_text():
    text = '"><script>$\\oops$'
    figure, _ = figures.new_plot(text, text, (2, 2))
    blocks = report.heading(text), report.table([text], [[text]]), report.picture(figures.png(figure), text)
    assert "<script" not in report.page(text, blocks)
    assert report.csv_text(["name", "n"], [["=1+1", -2]]) == "name,n\n'=1+1,-2\n"
