"""Imports run one way and in no circle, so that no agent can see the true state and each part can be read alone.

Every import statement counts, also one inside a function or under TYPE_CHECKING.
"""

import ast
import graphlib
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "grammar": set(),
    "protocol": {"grammar"},
    "server": {"grammar", "protocol"},
    "clients": {"grammar", "protocol"},
    "tools": {"grammar", "protocol", "server", "clients"},
}
# A module is named by the parts of its path, such as ("server", "shared", "clock") or ("grammar", "__init__").
MODULES = {
    path.relative_to(ROOT).with_suffix("").parts: path for top in MAY_IMPORT for path in (ROOT / top).rglob("*.py")
}


def imported_modules(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"line {node.lineno} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for parts in (tuple(name.split(".")[1:]) for name in names if name.startswith("touchline.")):
            meanings = parts, (*parts, "__init__"), parts[:-1], (*parts[:-1], "__init__")
            yield next(module for module in meanings if module in MODULES)


@pytest.fixture(scope="module")
def imports():
    return {module: set(imported_modules(path.read_text(encoding="utf-8"))) for module, path in MODULES.items()}


def find_circle(imports):
    """Return modules or packages of one folder that import each other in a circle, or None if there are none."""
    graph = defaultdict(set)
    for module, targets in imports.items():
        for target in targets - {module}:
            depth = next(depth for depth, pair in enumerate(zip(module, target, strict=False), 1) if len(set(pair)) > 1)
            graph[".".join(module[:depth])].add(".".join(target[:depth]))
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(imports, package):
    used = {target[0] for module, targets in imports.items() if module[0] == package for target in targets}
    assert package in used
    assert used <= MAY_IMPORT[package] | {package}


def test_no_modules_or_packages_import_each_other_in_a_circle(imports):
    assert find_circle(imports) is None


@pytest.mark.parametrize(
    ("module", "text", "member"),
    [
        (("server", "shared", "network"), "def f():\n import touchline.server.shared.clock", "server.shared.clock"),
        (("tools", "runtime", "progress"), "if TYPE_CHECKING:\n from touchline.tools.cli import tune", "tools.cli"),
    ],
)
def test_a_planted_circle_is_found(imports, module, text, member):
    assert member in find_circle(imports | {module: set(imported_modules(text))})


def test_commands_do_not_import_each_other(imports):
    commands = {module for module in imports if module[:-1] == ("tools", "cli") and module[-1] != "__init__"}
    importers = {module for module, targets in imports.items() if targets & commands}
    assert importers == {("tools", "cli", "__init__")}


@pytest.mark.parametrize(
    ("package", "games"),
    [
        ("server.shared", {"soccer", "football"}),
        ("server.soccer", {"football"}),
        ("server.football", {"soccer"}),
        ("clients.quarterback", {"soccer"}),
        ("tools.football", {"soccer"}),
        ("tools.envs.football", {"soccer"}),
    ],
)
def test_a_game_does_not_import_the_other_even_indirectly(imports, package, games):
    reached = {module for module in imports if ".".join(module).startswith(f"{package}.")}
    assert reached
    while more := {target for module in reached for target in imports[module]} - reached:
        reached |= more
    assert not {module for module in reached if games & set(module)}


@pytest.mark.parametrize("module", ["touchline.tools.cli", "touchline.clients.sdk", "touchline.grammar"])
def test_light_modules_do_not_import_numba(module):
    code = f"import sys, {module}; print('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"
