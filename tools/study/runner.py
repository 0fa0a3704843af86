"""Runs a study's jobs on any executor, saves each result as it comes, and resumes where an earlier run stopped.

A job is a function of its arguments and of the files that it reads, and returns plain JSON data. Only the caller's
process touches the folder, so workers need no shared file system.
"""

import concurrent.futures
import contextlib
import functools
import hashlib
import pickle
import sys
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import filelock

from touchline.protocol.files import write_whole
from touchline.server.shared.log_files import file_name_part
from touchline.tools.runtime.cluster import cluster_size
from touchline.tools.runtime.processes import cores, local_pool
from touchline.tools.runtime.progress import progress_bar
from touchline.tools.study import inputs, saved
from touchline.tools.study.inputs import Inputs
from touchline.tools.study.saved import StudyError, as_json
from touchline.tools.user_code.modules import is_users_module
from touchline.tools.user_code.source_files import module_files
from touchline.tools.user_code.supervision import users_traceback

__all__ = ["Job", "Output", "Study", "StudyError", "job_seed", "open_study"]

RESULTS_VERSION = 1

Settings: TypeAlias = Mapping[str, Any]

_MANIFEST, _JOBS, _INPUTS = "study.json", "jobs", "inputs"
_USUAL_PRODUCTS = ("report.html", "results.csv")


@dataclass(frozen=True)
class Job:
    """One call of a function, whose result a study saves under this name."""

    name: str  # No two jobs of a study have the same name.
    function: Callable[..., Any]  # The workers must be able to import it.
    arguments: tuple[Any, ...] = ()
    settings: Settings = field(default_factory=dict)  # The result depends on these, beyond the study's own.
    files: Collection[Path] = ()  # It also depends on these, and on any others that the job reads through Python.
    # If version 1 recorded other settings than `settings` for this job, they are these.
    first_settings: Settings | None = None
    # This gives the result of a job that kills a local worker twice. Without it, a worker's death ends the study.
    if_worker_dies: Callable[[], Any] | None = None


@dataclass(frozen=True)
class Output:
    """What a job may return instead of its bare result."""

    result: Any
    files: Mapping[str, bytes] = field(default_factory=dict)  # These are written to these paths in the study's folder.
    # If what such a result rests on changes, the job is done again. Any other result makes the study refuse the change.
    is_provisional: bool = False


def file_stem(job_name: str) -> str:
    """Return the name of a job's files, without a suffix.

    A hash keeps apart names that differ only in letter case, or in characters that a file's name cannot have.
    """
    return f"{file_name_part(job_name)[:80]}-{hashlib.sha256(job_name.encode()).hexdigest()[:8]}"


def job_seed(seed: int, *labels: object) -> int:
    """Return a seed that depends only on the study's seed and these labels, whatever other jobs there are."""
    return int.from_bytes(hashlib.sha256(repr((seed, *map(str, labels))).encode()).digest()[:8]) >> 1


class Study:
    """A folder of results that all come from the same settings. Open it with `open_study`."""

    def __init__(self, folder: Path, executor: concurrent.futures.Executor | None, workers: int | None) -> None:
        self.folder, self._executor, self._workers = folder, executor, workers
        self.products: Sequence[str] = ()  # The study writes these files and folders.
        self.engine: int | None = None  # This engine played the folder's games.
        self.engine_now: int | None = None
        self._inputs: Inputs = {}  # Every result so far rests on these versions of the files.
        self._known_inputs: set[str] = set()

    @property
    def capacity(self) -> int:
        """How many jobs can run at once."""
        return self._workers or cluster_size(self._executor) or cores()

    def run(
        self,
        jobs: Sequence[Job],
        label: str = "Jobs",
        prepare: Callable[[], object] = str,
        on_result: Callable[[Job, Any, bool], object] = lambda job, result, is_new: None,
    ) -> dict[str, Any]:
        """Return each job's result by its name, in the jobs' order. Jobs start in that order, so put the longest first.

        `prepare` is called first if any job is still to do here. Call `run` again for a stage that needs these results.
        `on_result` is told each job, its result, and whether that is new.
        """
        if len({job.name for job in jobs}) < len(jobs):
            raise ValueError("two jobs have the same name")
        records = {job.name: self._read(job) for job in jobs}
        waiting = [job for job in jobs if records[job.name] is None]
        if waiting and self.engine != self.engine_now:
            raise StudyError(
                f"{self.folder} holds games played by engine {self.engine}, and this release has engine"
                f" {self.engine_now}, so the {len(waiting)} missing cannot be added. Choose another folder"
            )
        if reused := len(jobs) - len(waiting):
            print(f"{label}: reused {reused} of {len(jobs)} results from {self.folder}", file=sys.stderr, flush=True)
        for job in jobs:
            if record := records[job.name]:
                on_result(job, record["result"], False)
        if waiting and not self._executor:
            prepare()
        with (
            progress_bar(label, len(jobs), reused) as advance,
            contextlib.closing(self._finishing(waiting)) as finished,
        ):
            for job, (result, read) in finished:
                records[job.name] = record = self._save(job, result, read)
                advance(1)
                on_result(job, record["result"], True)
        return {name: record["result"] for name, record in records.items() if record}

    def has_saved(self, job: Job) -> bool:
        """Return whether the folder has a result under this job's name."""
        return (self.folder / self._path(job)).exists()

    def forget(self, job: Job) -> None:
        """Delete a job's result, so that the next run does the job again."""
        (self.folder / self._path(job)).unlink(missing_ok=True)

    def write(self, name: str | Path, content: str | bytes) -> Path:
        """Replace a file in the study's folder as a whole, and return its path."""
        path = self.folder / name
        try:
            path.parent.mkdir(exist_ok=True)
            write_whole(path, content.encode() if isinstance(content, str) else content)
        except OSError as error:
            raise StudyError(f"cannot write {path}: {error.strerror}") from None
        return path

    def write_results(self, results: Mapping[str, Any]) -> dict[str, Any]:
        """Write results.json, and return what it holds."""
        versioned = {"version": RESULTS_VERSION, **results}
        self.write("results.json", as_json(versioned, indent=2))
        return versioned

    def _finishing(self, jobs: Sequence[Job]) -> Generator[tuple[Job, tuple[Any, Inputs]], None, None]:
        """Do the jobs, and yield each with its result and its inputs as it finishes."""
        code_of = functools.cache(_code_of)

        def files_of(job: Job) -> set[Path]:
            return {*job.files, *code_of(getattr(job.function, "__module__", None) or "")}

        def on_workers(some: Sequence[Job], count: int) -> Iterator[tuple[Job, tuple[Any, Inputs]]]:
            with contextlib.nullcontext(self._executor) if self._executor else local_pool(count) as executor:
                futures: dict[concurrent.futures.Future[Any], Job] = {}
                try:
                    for job in some:
                        # An executor's workers may have other files than we have, so ours are the ones to note.
                        files = inputs.snapshot(files_of(job)) if self._executor else files_of(job)
                        futures[executor.submit(functools.partial(_work, job, files))] = job
                    for job, outcome in _in_order_of_finishing(futures):
                        del waiting[job.name]
                        yield job, outcome
                finally:
                    for future in futures if self._executor else ():
                        future.cancel()

        workers, waiting = self._workers or cores(), {job.name: job for job in jobs}
        if not self._executor and (workers == 1 or (len(jobs) == 1 and not jobs[0].if_worker_dies)):
            yield from ((job, _work(job, files_of(job))) for job in jobs)
            return
        while waiting:
            with contextlib.suppress(concurrent.futures.BrokenExecutor):
                yield from on_workers(list(waiting.values()), min(workers, len(waiting)))
            # A dead worker breaks the whole pool. Only doing alone each job that was under way shows which killed it.
            for job in list(waiting.values())[:workers]:
                if self._executor or not job.if_worker_dies:
                    raise StudyError("a worker process died; run the same command again to go on")
                print(f"A worker process died, so {job.name} starts again by itself", file=sys.stderr, flush=True)
                try:
                    yield from on_workers([job], 1)
                except concurrent.futures.BrokenExecutor:
                    yield waiting.pop(job.name), (job.if_worker_dies(), inputs.snapshot(files_of(job)))

    def _path(self, job: Job) -> Path:
        return Path(_JOBS, f"{file_stem(job.name)}.json")

    def _save(self, job: Job, result: Any, read: Inputs) -> dict[str, Any]:
        """Save a result, and return its record as it will be read back, so that an interruption makes no difference."""
        output = result if isinstance(result, Output) else Output(result)
        read = {name: digest for name, digest in read.items() if not self._is_own_file(Path(name))}
        if edited := [name for name, digest in read.items() if self._inputs.setdefault(name, digest) != digest]:
            changes = saved.listed([f"{name} has changed" for name in edited])
            raise StudyError(
                f"the study stopped, because {changes}. Undo the change to go on, or choose another folder"
            )
        key = saved.digest_of(read) if read else None
        if key and key not in self._known_inputs:  # Most jobs share one list of files, which may be long.
            self.write(Path(_INPUTS, f"{key}.json"), as_json(read, indent=2))
            self._known_inputs.add(key)
        heading = {"version": saved.VERSION, "job": job.name, "settings": job.settings, "inputs": key}
        heading |= {"provisional": True} if output.is_provisional else {}
        for name, content in output.files.items():
            self.write(name, content)
        self.write(self._path(job), as_json(record := saved.with_checksum(heading | {"result": output.result})))
        return record

    def _is_own_file(self, path: Path) -> bool:
        return any(path.absolute().is_relative_to(self.folder.absolute() / name) for name in self.products)

    def _read(self, job: Job) -> dict[str, Any] | None:
        """Return a job's saved record.

        If its file is missing or damaged, return None, so that the job is done again.
        """
        record = saved.read_record(self.folder / self._path(job))
        if record is None or "result" not in record:
            return None
        was, now = record["settings"], job.settings
        if record["version"] == 1 and job.first_settings is not None:
            was, now = {key: was.get(key) for key in job.first_settings}, job.first_settings
        changes = saved.differences(was, now)
        if (key := record.get("inputs")) and key not in self._known_inputs:
            read = saved.read_json(self.folder / _INPUTS / f"{file_name_part(str(key))}.json")
            if read is None or saved.digest_of(read) != key:
                return None
            changes += inputs.changes(read)
            if not changes:
                self._inputs |= read
                self._known_inputs.add(key)
        if changes and record.get("provisional"):
            return None
        saved.refuse_changes(self.folder, changes)
        return record


@contextlib.contextmanager
def open_study(
    folder: Path,
    name: str,
    settings: Settings,
    *,
    executor: concurrent.futures.Executor | None = None,
    workers: int | None = None,
    engine: int | None = None,
    products: Collection[str] = _USUAL_PRODUCTS,
    upgrade: Callable[[dict[str, Any]], dict[str, Any]] = dict,
) -> Iterator[Study]:
    """Open or create a study's folder, or raise StudyError.

    `settings` is all that every job's result depends on, as JSON data. Without an executor, jobs run in `workers`
    processes, by default one for each core. With 1 they run in this one. A folder from another `engine` still opens,
    but takes no more jobs. A new study refuses a folder that already has any of the `products` that it would write.
    `upgrade` turns the settings of a folder of version 1 into today's.
    """
    study, lock = Study(folder, executor, workers), filelock.FileLock(folder / ".lock", timeout=0)
    study.products = (_MANIFEST, _JOBS, _INPUTS, "results.json", *products)
    study.engine = study.engine_now = engine
    if not (folder / _MANIFEST).exists():
        _check_no_strangers(study)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise StudyError(f"another study is running in {folder}") from None
    except OSError as error:
        raise StudyError(f"cannot use {folder} as a folder: {error.strerror}") from None
    try:
        if (found := saved.read_record(folder / _MANIFEST)) is None:
            _check_no_strangers(study)
            manifest = {"version": saved.VERSION, "study": name, "engine": engine, "settings": settings}
            study.write(_MANIFEST, as_json(saved.with_checksum(manifest), indent=2))
        else:
            saved.refuse_changes(folder, saved.differences({"study": found.get("study")}, {"study": name}))
            was = upgrade(found["settings"]) if found["version"] == 1 else found["settings"]
            if engine is not None:
                study.engine = was.pop("engine", 1) if found["version"] == 1 else found.get("engine")
            saved.refuse_changes(folder, saved.differences(was, settings))
        yield study
    finally:
        lock.release()


def _check_no_strangers(study: Study) -> None:
    for path in (study.folder / name for name in study.products):
        if path.exists():
            raise StudyError(f"{path} is not from a study that can be resumed; choose another folder")


def _code_of(module: str) -> set[Path]:
    """Return the source files that a job's module needs.

    The script that lists the jobs is left out, since users edit it in order to add jobs.
    """
    return module_files(module) if module != "__main__" and is_users_module(module) else set()


def _work(job: Job, files: set[Path] | Inputs) -> tuple[Any, Inputs]:
    """Do a job on a worker, and return its result with the digests of the files that it depends on.

    `files` is either the paths whose digests are to be taken here, or digests that the caller has taken.
    """
    try:
        with contextlib.nullcontext(files) if isinstance(files, dict) else inputs.recording(files) as read:
            result = job.function(*job.arguments)
    except (Exception, SystemExit) as error:
        if isinstance(error, Exception) and _survives_pickling(error):
            raise
        raise StudyError(f"the job {job.name!r} failed:\n{users_traceback(error)}") from error
    return result, read


def _survives_pickling(error: Exception) -> bool:
    """Return whether an error can be sent back from a worker. One that cannot would look like the worker's death."""
    try:
        return isinstance(pickle.loads(pickle.dumps(error)), Exception)
    except Exception:
        return False


def _in_order_of_finishing(futures: dict[concurrent.futures.Future[Any], Job]) -> Iterator[tuple[Job, Any]]:
    """Yield each job with its result as it finishes. If one fails, all that have finished come before its error.

    Finished futures are taken out of `futures`, since their results may hold whole logs.
    """
    for future in concurrent.futures.as_completed(futures):
        job = futures.pop(future)
        if future.cancelled() or future.exception():
            done = [each for each in futures if each.done() and not (each.cancelled() or each.exception())]
            yield from ((futures.pop(each), each.result()) for each in done)
        yield job, future.result()
