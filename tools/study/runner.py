"""Runs a study's jobs on any executor, saves each result as it comes, and resumes where an earlier run stopped.

A job is a function of its arguments alone, and returns plain JSON data. Only the caller's process touches the folder,
so workers need no shared file system.
"""

import concurrent.futures
import contextlib
import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import filelock

from touchline.protocol.files import write_whole
from touchline.server.log_files import file_name_part
from touchline.tools.runtime.processes import cores, local_pool
from touchline.tools.runtime.progress import progress_bar

VERSION = 1  # of the files in a study's folder

_MANIFEST, _JOBS = "study.json", "jobs"
_PRODUCTS = (_JOBS, "results.json", "report.html")


class StudyError(Exception):
    """A study that cannot start or go on. What it had finished is saved."""


@dataclass(frozen=True)
class Job:
    name: str  # unique in its study
    function: Callable[..., Any]  # importable by the workers
    arguments: tuple[Any, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)  # what its result depends on, beyond the study's


def job_seed(seed: int, *labels: object) -> int:
    """Jobs with the same labels share a seed, whatever other jobs there are."""
    return int.from_bytes(hashlib.sha256(repr((seed, *map(str, labels))).encode()).digest()[:8]) >> 1


class Study:
    """A folder of results that all come from the same settings. Open it with `open_study`."""

    def __init__(self, folder: Path, executor: concurrent.futures.Executor | None, workers: int | None) -> None:
        self.folder, self._executor, self._workers = folder, executor, workers

    def run(self, jobs: Sequence[Job], label: str = "Jobs") -> dict[str, Any]:
        """Each job's result by its name, in the jobs' order. Jobs start in that order, so put the longest first.

        Call it again for a stage whose jobs depend on these results.
        """
        if len({job.name for job in jobs}) < len(jobs):
            raise ValueError("two jobs have the same name")
        saved = {job.name: self._read(job) for job in jobs}
        waiting = [job for job in jobs if saved[job.name] is None]
        with progress_bar(label, len(jobs), len(jobs) - len(waiting)) as advance, self._finishing(waiting) as finished:
            for job, result in finished:
                # Read back, so that a result is the same whether or not the study was interrupted.
                saved[job.name] = json.loads(text := _as_json(self._heading(job) | {"result": result}))
                self.write(self._path(job), text)
                advance(1)
        return {name: record["result"] for name, record in saved.items() if record}

    def write(self, name: str | Path, content: str | bytes) -> Path:
        path = self.folder / name
        try:
            path.parent.mkdir(exist_ok=True)
            write_whole(path, content.encode() if isinstance(content, str) else content)
        except OSError as error:
            raise StudyError(f"cannot write {path}: {error.strerror}") from None
        return path

    def write_results(self, results: Mapping[str, Any]) -> dict[str, Any]:
        """Write results.json, and return what it holds."""
        versioned = {"version": VERSION, **results}
        self.write("results.json", _as_json(versioned, indent=2))
        return versioned

    @contextlib.contextmanager
    def _finishing(self, jobs: Sequence[Job]) -> Iterator[Iterator[tuple[Job, Any]]]:
        workers = min(self._workers or cores(), len(jobs))
        if not self._executor and workers <= 1:
            yield ((job, job.function(*job.arguments)) for job in jobs)
            return
        with contextlib.nullcontext(self._executor) if self._executor else local_pool(workers) as executor:
            futures: dict[concurrent.futures.Future[Any], Job] = {}
            try:
                futures.update((executor.submit(job.function, *job.arguments), job) for job in jobs)
                yield ((futures[future], future.result()) for future in concurrent.futures.as_completed(futures))
            except concurrent.futures.BrokenExecutor:
                raise StudyError("a worker process died; run the same command again to go on") from None
            finally:
                for future in futures if self._executor else ():
                    future.cancel()

    def _path(self, job: Job) -> Path:
        """The hash keeps apart names that differ only in letter case, or in characters that a file's cannot have."""
        return Path(_JOBS, f"{file_name_part(job.name)[:80]}-{hashlib.sha256(job.name.encode()).hexdigest()[:8]}.json")

    def _heading(self, job: Job) -> dict[str, Any]:
        return {"version": VERSION, "job": job.name, "settings": job.settings}

    def _read(self, job: Job) -> dict[str, Any] | None:
        """A file that is missing or damaged is a job still to do."""
        record = _read_json(self.folder / self._path(job))
        if record is None or "result" not in record:
            return None
        _check_same(self.folder, record, self._heading(job))
        return record


@contextlib.contextmanager
def open_study(
    folder: Path,
    name: str,
    settings: Mapping[str, Any],
    *,
    executor: concurrent.futures.Executor | None = None,
    workers: int | None = None,
) -> Iterator[Study]:
    """`settings` is all that every job's result depends on, as JSON data. Raises StudyError.

    Without an executor, jobs run in `workers` processes, by default one for each core. With 1 they run in this one.
    """
    manifest = {"version": VERSION, "study": name, "settings": settings}
    lock = filelock.FileLock(folder / ".lock", timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise StudyError(f"another study is running in {folder}") from None
    except OSError as error:
        raise StudyError(f"cannot use {folder} as a folder: {error.strerror}") from None
    try:
        study = Study(folder, executor, workers)
        if (found := _read_json(folder / _MANIFEST)) is not None:
            _check_same(folder, found, manifest)
        elif strangers := [each for each in (_MANIFEST, *_PRODUCTS) if (folder / each).exists()]:
            raise StudyError(f"{folder / strangers[0]} is not from a study that can be resumed; choose another folder")
        else:
            study.write(_MANIFEST, _as_json(manifest, indent=2))
        yield study
    finally:
        lock.release()


def _as_json(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, indent=indent, allow_nan=False) + "\n"


def _read_json(path: Path) -> dict[str, Any] | None:
    try:
        record = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    return record if isinstance(record, dict) and isinstance(record.get("settings"), dict) else None


def _check_same(folder: Path, found: dict[str, Any], wanted: dict[str, Any]) -> None:
    wanted = json.loads(_as_json(wanted))
    was = {key: found.get(key) for key in wanted} | found["settings"]
    now = wanted | wanted["settings"]
    if changed := [key for key in now | was if key != "settings" and was.get(key) != now.get(key)]:
        changes = "; ".join(f"{key} was {was.get(key)!r:.60} and is now {now.get(key)!r:.60}" for key in changed[:3])
        raise StudyError(f"{folder} holds results from other settings ({changes}). Choose another folder")
