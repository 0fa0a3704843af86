"""Imports run one way, so that no agent can see the true state and light commands stay quick."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "grammar": set(),
    "protocol": {"grammar"},
    "server": {"grammar", "protocol"},
    "clients": {"grammar", "protocol"},
}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path}: the kernels' cache follows absolute imports only"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("touchline."))


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    used = {name for path in (ROOT / package).rglob("*.py") for name in imported_packages(path)}
    assert package in used
    assert used <= MAY_IMPORT[package] | {package}


@pytest.mark.parametrize("module", ["touchline.tools.cli", "touchline.clients.sdk", "touchline.grammar"])
def test_light_modules_do_not_import_numba(module):
    code = f"import sys, {module}; print('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"
