import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(code, **environment):
    done = subprocess.run(
        [sys.executable, "-P", "-c", code], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("cache", ["cache", "touchline/protocol/jit.py/unwritable"])
def test_a_change_in_a_called_kernels_file_reaches_the_cached_caller(tmp_path, cache):
    package = tmp_path / "touchline" / "protocol"
    shutil.copytree(ROOT / "protocol", package)
    header = "from touchline.protocol.jit import kernel\n"
    (package / "outer.py").write_text(header + "from touchline.protocol.inner import f\n@kernel\ndef g(): return f()")
    answers = []
    for value in 1, 2:
        (package / "inner.py").write_text(header + f"@kernel\ndef f(): return {value}")
        code = "from touchline.protocol.outer import g; print(g())"
        answers.append(
            run(code, PYTHONPATH=str(tmp_path), NUMBA_CACHE_DIR=str(tmp_path / cache), PYTHONDONTWRITEBYTECODE="1")
        )
    assert answers == ["1\n", "2\n"]


KERNELS = "from touchline.protocol.jit import kernel\n@kernel\ndef double(x): return 2 * x"


def test_several_first_runs_at_once_leave_a_correct_cache(tmp_path):
    (tmp_path / "mine.py").write_text(KERNELS)
    environment = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    values = ["3", "0.25", "1j", "True"]
    with ThreadPoolExecutor() as pool:
        first = pool.map(lambda value: run(f"from mine import double; print(double({value}))", **environment), values)
    code = f"from mine import double; print(*map(double, [{', '.join(values)}]), len(double.stats.cache_hits))"
    assert run(code, **environment).split() == [*"".join(first).split(), "4"] == ["6", "0.5", "2j", "2", "4"]


@pytest.mark.skipif(os.name != "posix", reason="it needs a limit on files' size")
def test_code_that_does_not_fit_on_the_disk_still_runs(tmp_path):
    (tmp_path / "mine.py").write_text(KERNELS)
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)); "
    for start in full, "":
        code = start + "from mine import double; print(double(4))"
        assert run(code, PYTHONPATH=str(tmp_path), NUMBA_CACHE_DIR=str(tmp_path / "cache")) == "8\n"


def test_compiling_removes_only_our_folders_that_were_not_used_for_a_month(tmp_path):
    (tmp_path / "mine.py").write_text(KERNELS)
    ages = {f"old-{'0' * 16}.kernels": 31, f"recent-{'0' * 16}.kernels": 29, "another_programs": 400}
    for name, days in ages.items():
        (folder := tmp_path / "cache" / name).mkdir(parents=True)
        os.utime(folder, (time.time() - days * 86400,) * 2)
    run("from mine import double; double(4)", PYTHONPATH=str(tmp_path), NUMBA_CACHE_DIR=str(tmp_path / "cache"))
    assert [(tmp_path / "cache" / name).exists() for name in ages] == [False, True, True]


def test_a_match_can_be_played_without_the_compiler():
    code = """
from touchline.tools.inprocess import play
print(play("balanced", "balanced", seed=3, options=["server::half_time=1", "server::kick_off_wait=5"])[0].cycles)
"""
    assert run(code, NUMBA_DISABLE_JIT="1") == run(code)
