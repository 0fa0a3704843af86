"""The files that a user's class or an outside team consists of, as far as can be told without running it."""

import ast
import itertools
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from touchline.tools.user_code.modules import is_library_file, source_files, syntax_nodes

MAX_FOLDER_FILES = 5000
_LONGEST_SCRIPT = 1 << 20
_SYSTEM_FOLDERS = ("/bin/", "/dev/", "/etc/", "/lib", "/proc/", "/run/", "/sbin/", "/sys/", "/usr/", "/var/run/")
# What teams and servers write, and what Python and Numba cache.
_OUTPUT = re.compile(r"^logs?$|^core$|^__pycache__$|\.(log|out|err|pid|rcg|rcl|ocl|dcl|kwy|tfl|nb[ic])(\.gz)?$", re.I)
_REDIRECTION_OR_COMMENT = re.compile(r"""(?:^|\s)#.*|(?:>|\btee(?: -a)?\s)\s*\S+""")
_VARIABLE = re.compile(r"\$\{?\w+\}?")
_WORD = re.compile(r"[\w.~/+@-]+")
_QUOTED = re.compile(r""""([^"\n]+)"|'([^'\n]+)'""")
_CHANGE_OF_FOLDER = re.compile(rf"\bcd\s+({_WORD.pattern})")
_MODULE = re.compile(r"([\w.]+):\w|-m\s+([\w.]+)")


def is_input(path: Path) -> bool:
    """Return whether this file can be one that a user edits to change how an agent plays."""
    own_part = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    is_systems = own_part.is_absolute() and str(path).startswith(_SYSTEM_FOLDERS) and "/local/" not in str(path)
    is_hidden = any(part.startswith(".") for part in own_part.parts)
    return not (is_systems or is_hidden or is_library_file(path) or _OUTPUT.search(path.name)) and _is_file(path)


def module_files(module: str, folder: Path | None = None) -> set[Path]:
    """Return a module's file, those of the user's modules that it imports, and the files that their strings name."""
    sources = source_files(module, [str(folder or Path.cwd())])
    named = {
        _absolute(base, node.value)
        for source in sources
        for node in syntax_nodes(source)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and _WORD.fullmatch(node.value)
        for base in (Path.cwd(), source.parent)
    }
    return sources | set(filter(is_input, named))


def command_files(command: str) -> set[Path]:
    """Return the files that a start command names, those that its scripts name, and all in a program's own folder."""
    found: set[Path] = set()
    texts = [(command, Path.cwd())]
    while texts:
        text, home = texts.pop()
        for path in set(_named_files(text, home)) - found:
            found.add(path)
            if path.suffix == ".py":
                found |= module_files(path.stem, path.parent)
            elif script := _script_text(path):
                texts.append((script, path.parent))
        for match in _MODULE.finditer(text):
            found |= {path for path in module_files(match[1] or match[2], home) if not is_library_file(path)}
    # A compiled team reads formations from beside its binary, by names that no script need mention.
    homes = {path.parent for path in found if os.access(path, os.X_OK)}
    on_path = set(map(Path, os.get_exec_path()))
    return found.union(*(_files_under(home) for home in homes - on_path if not Path.cwd().is_relative_to(home)))


def _named_files(text: str, home: Path) -> Iterator[Path]:
    """Yield the files that a text names. A path such as ${DIR}/player is taken to start in the script's own folder."""
    text = _VARIABLE.sub(" .", _REDIRECTION_OR_COMMENT.sub(" ", text))
    words = [*_WORD.findall(text), *map("".join, _QUOTED.findall(text))]
    bases = {Path.cwd(), home, *(_absolute(home, word) for word in _CHANGE_OF_FOLDER.findall(text))}
    for word in words:
        paths = {_absolute(base, word) for base in bases}
        for path in paths | {Path(program).absolute() for program in [shutil.which(word)] if program}:
            if is_input(path):
                yield path
            elif home in path.parents and path not in bases and os.path.isdir(path):  # noqa: PTH112 (any word may be too long for a name)
                yield from _files_under(path)


def _files_under(folder: Path) -> Iterator[Path]:
    def walk() -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(name for name in folders if not (name.startswith(".") or _OUTPUT.search(name)))
            yield from (Path(parent, name) for name in sorted(names))

    is_skipped = bool(_OUTPUT.search(folder.name)) or (folder / "pyvenv.cfg").exists()
    return filter(is_input, itertools.islice(walk(), 0 if is_skipped else MAX_FOLDER_FILES))


def _script_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            start = file.read(2)
            is_script = start == b"#!" or path.suffix in (".sh", ".bash")
            return (start + file.read(_LONGEST_SCRIPT)).decode(errors="replace") if is_script else ""
    except OSError:
        return ""


def _absolute(base: Path, name: str) -> Path:
    return Path(os.path.normpath(base / os.path.expanduser(name)))  # noqa: PTH111 (an unknown ~name is no error)


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (any word may be too long for a name)
