import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from touchline.protocol import imports

ROOT = Path(__file__).parents[2]


def run(code, **environment):
    done = subprocess.run(
        [sys.executable, "-P", "-c", code], env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def answers_as_a_called_kernel_changes(tmp_path, caller, cache="cache"):
    package = tmp_path / "touchline" / "protocol"
    shutil.copytree(ROOT / "protocol", package)
    header = "from touchline.protocol.jit import kernel\n"
    (package / "outer.py").write_text(header + caller)
    environment = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / cache)}
    answers = []
    for value in 1, 2:
        (package / "inner.py").write_text(header + f"@kernel\ndef f(): return {value}")
        answers.append(
            run("from touchline.protocol.outer import g; print(g())", PYTHONDONTWRITEBYTECODE="1", **environment)
        )
    return answers


@pytest.mark.parametrize("cache", ["cache", "touchline/protocol/jit.py/unwritable"])
def test_a_change_in_a_called_kernels_file_reaches_the_cached_caller(tmp_path, cache):
    caller = "from touchline.protocol.inner import f\n@kernel\ndef g(): return f()"
    assert answers_as_a_called_kernel_changes(tmp_path, caller, cache) == ["1\n", "2\n"]


def test_a_change_reaches_a_cached_caller_that_imports_the_whole_module(tmp_path):
    caller = "import touchline.protocol.inner\n@kernel\ndef g(): return touchline.protocol.inner.f()"
    assert answers_as_a_called_kernel_changes(tmp_path, caller) == ["1\n", "2\n"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("import touchline.protocol.pitch as pitch", ["protocol/__init__.py", "protocol/pitch.py"]),
        ("import os, touchline.grammar.tree", ["grammar/__init__.py", "grammar/tree.py"]),
        ("from touchline import grammar", ["grammar/__init__.py"]),
        ("from touchline.protocol import (\n  # (note)\n  pitch,\n)", ["protocol/__init__.py", "protocol/pitch.py"]),
        ("def f():\n    from touchline.protocol.pitch import LEFT", ["protocol/pitch.py"]),
        ("from .state import MATCH", ["server/soccer/state.py"]),
        ("from . import state", ["server/soccer/__init__.py", "server/soccer/state.py"]),
        ("from ...protocol.pitch import LEFT", ["protocol/pitch.py"]),
        ("import protocol.pitch\n'''\nfrom touchline.protocol.pitch import LEFT\n'''", []),
    ],
)
def test_imports_are_found_in_every_form(tmp_path, text, expected):
    source = imports.ROOT / "server" / "soccer" / "new.py"

    def found():
        files = imports.imported_files(source, text.encode(), tmp_path)
        return sorted(file.relative_to(imports.ROOT).as_posix() for file in files)

    assert found() == found() == expected  # The second call reads the memo.
    (memo,) = tmp_path.iterdir()
    memo.write_bytes(memo.read_bytes()[:-1])
    assert found() == expected


KERNELS = "from touchline.protocol.jit import kernel\n@kernel\ndef double(x): return 2 * x"


def run_with_kernels(tmp_path, code, kernels=KERNELS):
    (tmp_path / "mine.py").write_text(kernels)
    return run(code, PYTHONPATH=str(tmp_path), NUMBA_CACHE_DIR=str(tmp_path / "cache"))


def test_a_kernel_is_compiled_once_for_all_the_constants_that_it_is_passed(tmp_path):
    kernels = KERNELS + "\n@kernel\ndef both(): return double(3) + double(4)"
    assert run_with_kernels(tmp_path, "import mine; print(mine.both(), mine.double.signatures)", kernels) == "14 []\n"
    assert len(list(tmp_path.glob("cache/mine-*/double-*"))) == 1


CHAIN = """
@kernel
def inverse(x):
    if x == 0:
        raise ValueError("nothing")
    return 1 / x
@kernel
def middle(x): return inverse(double(max(x, 0)))
@kernel
def first(x): return middle(x) + double(0.25)
@kernel
def second(x): return -middle(x)
"""


@pytest.mark.parametrize("lost", [None, "double"])
def test_another_process_links_the_saved_subroutines_and_remakes_any_that_are_lost(tmp_path, lost):
    assert run_with_kernels(tmp_path, "import mine; print(mine.first(2))", KERNELS + CHAIN) == "0.75\n"
    for file in tmp_path.glob(f"cache/mine-*/{lost}-*"):
        file.unlink()
    code = """
import mine, pytest
from touchline.protocol import kernel_linking
translate = kernel_linking._translate
kernel_linking._translate = lambda kernel, *rest: print(kernel.__name__) or translate(kernel, *rest)
print(mine.second(4))
pytest.raises(ValueError, mine.second, -1).match("nothing")
"""
    remade = ["middle", "double"] if lost else []
    assert run_with_kernels(tmp_path, code, KERNELS + CHAIN).split() == [*remade, "-0.125"]


def test_a_subroutines_indices_are_checked_in_the_tests(tmp_path):
    kernels = KERNELS + "\n@kernel\ndef third(row): return row[2]\n@kernel\ndef outer(row): return third(row)"
    with pytest.raises(AssertionError, match="IndexError"):
        run_with_kernels(tmp_path, "import mine, numpy; mine.outer(numpy.zeros(2))", kernels)


def test_a_users_own_numba_function_can_call_kernels(tmp_path):
    code = "import mine, numba; print(numba.njit(lambda x: mine.middle(x) + mine.double(x))(2))"
    assert run_with_kernels(tmp_path, code, KERNELS + CHAIN) == "4.25\n"


def test_code_is_saved_under_a_lock_where_is_cached_finds_it(tmp_path):
    code = """
import filelock, mine
from touchline.protocol.jit import is_cached
enter = filelock.FileLock.__enter__
filelock.FileLock.__enter__ = lambda lock: print("locked", is_cached(mine.double)) or enter(lock)
print(is_cached(mine.double), mine.double(4), is_cached(mine.double))
"""
    assert run_with_kernels(tmp_path, code) == "locked False\nFalse 8 True\n"


def test_cached_code_loads_without_importing_the_compiler(tmp_path):
    code = "import sys, mine; mine.double(4); print('numba.np.linalg' in sys.modules)"
    assert [run_with_kernels(tmp_path, code) for _ in range(2)] == ["True\n", "False\n"]


def test_a_kernel_cannot_allocate(tmp_path):
    kernels = KERNELS + "\nimport numpy\n@kernel\ndef fresh(): return numpy.zeros(3)[0]"
    with pytest.raises(AssertionError, match="TypingError"):
        run_with_kernels(tmp_path, "import mine; mine.fresh()", kernels)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("del dispatcher._DispatcherBase.get_call_template", "get_call_template"),
        ("del caching.Cache.save_overload, caching._Cache.save_overload", "save_overload"),
        ("del caching.Cache.load_overload, caching._Cache.load_overload", "'load_overload"),
        ("del caching.Cache._load_overload", "_load_overload"),
        ("del codegen.CPUCodeLibrary._optimize_final_module", "_optimize_final_module"),
        ("caching.UserProvidedCacheLocator.from_function = lambda *_: None", "would keep compiled code in"),
    ],
)
def test_a_numba_with_other_internals_is_refused_with_the_cause(tmp_path, change, cause):
    code = f"import touchline.protocol.jit; from numba.core import caching, codegen, dispatcher; {change}; import mine"
    with pytest.raises(AssertionError, match=f"Touchline cannot use Numba .*{cause}"):
        run_with_kernels(tmp_path, code)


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
