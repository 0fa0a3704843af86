#!/usr/bin/env python3
"""Build the API reference with pdoc, and fail on any warning. Usage: .ci/reference.py FOLDER"""

import ast
import functools
import importlib
import inspect
import io
import os
import pkgutil
import re
import sys
import tokenize
import warnings
from collections.abc import Iterator
from pathlib import Path

from pdoc import doc, render

ROOT = Path(__file__).resolve().parent.parent

# Each of these modules gets a page. A name that ends in ".*" also stands for every module in that package.
PAGES = """
    grammar grammar.tree
    protocol.commands protocol.percepts protocol.frames protocol.modes protocol.motion protocol.pitch
    protocol.parameters protocol.parameter_records protocol.records protocol.jit
    protocol.events protocol.logs.reader protocol.football.*
    server.football.state server.football.engine server.football.field server.football.playbook
    server.soccer.engine server.soccer.state
    clients.sdk clients.player.* clients.advice clients.advice.records clients.advice.geometry
    clients.coach clients.coach.online clients.quarterback.* clients.football_coach.*
    tools.inprocess tools.envs tools.envs.single tools.envs.vector tools.envs.parallel tools.bench.harness
    tools.study.runner tools.study.statistics tools.study.report tools.football.drill tools.football.scripts
""".split()


def module_names() -> Iterator[str]:
    for page in PAGES:
        name = "touchline." + page.removesuffix(".*")
        yield name
        if page.endswith(".*"):
            yield from (
                found.name for found in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}.")
            )


def load(name: str) -> doc.Module:
    """Import a module, and then the names that it exports only on first use, which pdoc would not find."""
    module = importlib.import_module(name)
    vars(module).update({key: getattr(module, key) for key in getattr(module, "__all__", ())})
    return doc.Module.from_name(name)


@functools.cache
def assignment_comments(module_name: str) -> dict[str, str]:
    """Return the comments on a module's fields and constants, under names such as "Ball.vx".

    A comment stands at the end of the assignment's line, or else on the lines just above it.
    """
    source = inspect.getsource(sys.modules[module_name])
    trailing, whole_lines = {}, {}
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT and (text := re.sub(r"# *(type:|noqa).*", "", token.string).strip("# ")):
            (whole_lines if token.line.lstrip().startswith("#") else trailing)[token.start[0]] = text

    def above(line: int) -> str:
        return f"{above(line - 1)} {whole_lines[line - 1]}".lstrip() if line - 1 in whole_lines else ""

    def walk(scope: ast.AST, prefix: str) -> Iterator[tuple[str, str]]:
        for node in ast.iter_child_nodes(scope):
            if isinstance(node, ast.ClassDef):
                yield from walk(node, f"{prefix}{node.name}.")
            elif isinstance(node, ast.FunctionDef) and node.name == "__init__":
                yield from (
                    (name.replace(".self.", "."), text) for name, text in walk(node, prefix) if ".self." in name
                )
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                for name in target.elts if isinstance(target, ast.Tuple) else [target]:
                    yield prefix + ast.unparse(name), trailing.get(node.lineno) or above(node.lineno)

    return dict(walk(ast.parse(source), ""))


def show_unpacked_constants(module: doc.Module) -> None:
    """Add the constants that pdoc misses because they are assigned together, as in `LEFT, RIGHT = range(2)`."""
    if hasattr(module.obj, "__all__"):
        return
    name = module.fullname
    assigned = [key for key in assignment_comments(name) if key.isidentifier()]
    for key in set(assigned) - set(module.members):
        value = getattr(module.obj, key)
        module.members[key] = doc.Variable(name, key, taken_from=(name, key), docstring="", default_value=value)
    module.members = {key: module.members[key] for key in vars(module.obj) if key in module.members} | module.members


def show_own_properties(module: doc.Module) -> None:
    """Show the properties that our own decorators make as attributes, since pdoc takes them for methods."""
    for cls in (member for member in module.members.values() if isinstance(member, doc.Class)):
        for member in list(cls.members.values()):
            if isinstance(member, doc.Function) and type(member.obj).__module__.startswith("touchline."):
                (getter,) = filter(inspect.isfunction, vars(member.obj).values())
                cls.members[member.name] = doc.Variable(
                    member.modulename,
                    member.qualname,
                    taken_from=member.taken_from,
                    docstring=inspect.getdoc(getter) or "",
                    annotation=inspect.signature(getter, eval_str=True).return_annotation,
                )


def show_comments(namespace: doc.Namespace) -> None:
    """Give each field and constant its comment as a docstring, since pdoc itself reads no comments."""
    for member in namespace.members.values():
        module_name, qualified_name = member.taken_from
        if isinstance(member, doc.Class):
            show_comments(member)
        elif isinstance(member, doc.Variable) and module_name.startswith("touchline."):
            written = "" if member.docstring.startswith("Alias for field number") else member.docstring  # NamedTuple's.
            member.docstring = written or assignment_comments(module_name).get(qualified_name, "")


def check_coverage(modules: dict[str, doc.Module]) -> None:
    """Warn of any name that the manual or an example imports, and that the reference does not show."""
    for path in [*ROOT.glob("docs/*.md"), *ROOT.glob("examples/**/*.py")]:
        for statement in re.findall(r"^from touchline\S* import (?:\([^)]*\)|.*)", path.read_text("utf-8"), re.M):
            (node,) = ast.parse(statement).body
            shown = modules[node.module].members if node.module in modules else ()
            for alias in node.names:
                if alias.name not in shown and f"{node.module}.{alias.name}" not in modules:
                    warnings.warn(
                        f"{path.name} imports {node.module}.{alias.name}, which PAGES leaves out", stacklevel=1
                    )


def build(folder: Path) -> None:
    modules = {name: load(name) for name in sorted(module_names())}
    for module in modules.values():
        show_unpacked_constants(module)
        show_own_properties(module)
        show_comments(module)
    check_coverage(modules)
    render.configure(docformat="markdown")
    files = {f"{name.replace('.', '/')}.html": render.html_module(module, modules) for name, module in modules.items()}
    files |= {"index.html": render.html_index(modules), "search.js": render.search_index(modules)}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    print(f"Open {(folder / 'index.html').resolve().as_uri()}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    os.environ["NUMBA_DISABLE_JIT"] = "1"  # Kernels then stay plain functions, whose signatures pdoc can read.
    with warnings.catch_warnings(record=True) as caught:
        build(Path(sys.argv[1]))
    for warning in caught:
        print(f"error: {warning.message}", file=sys.stderr)
    sys.exit(1 if caught else 0)
