import os
import shutil
import subprocess
import sys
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


def test_a_match_can_be_played_without_the_compiler():
    code = """
from touchline.tools.inprocess import play
print(play("balanced", "balanced", seed=3, options=["server::half_time=1", "server::kick_off_wait=5"])[0].cycles)
"""
    assert run(code, NUMBA_DISABLE_JIT="1") == run(code)
