"""`touchline examples`."""

from pathlib import Path

from touchline.tools.cli.shared.console import failing_on
from touchline.tools.logs.output import OutputError, writing


def examples(folder: Path = Path("examples"), /) -> None:
    """Copy the manual's example programs into a folder, to run and to edit. No file is replaced.

    Parameters
    ----------
    folder
        The folder, which is made if it does not exist.
    """
    import ast
    import importlib

    for source in sorted(Path(importlib.import_module("touchline.examples").__path__[0]).glob("*.py")):
        if (path := folder / source.name).exists():
            print(f"{path}: left as it is")
            continue
        with failing_on(OutputError), writing(path, force=False) as draft:
            draft.write_bytes(code := source.read_bytes())
        print(f"{path}: {(ast.get_docstring(ast.parse(code)) or '').splitlines()[0]}")
