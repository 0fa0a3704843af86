"""Soccer matches as a study's jobs. Their logs are kept, and one that fails is recorded and played again.

A match's record has the fields of its last `Result`, and `failures`, which lists every attempt that failed. It counts
only if its `faults` are empty. If no attempt reached the final whistle, its `score` is None.
"""

import dataclasses
import functools
import sys
import tempfile
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from zlib_ng import gzip_ng

from touchline.clients.sdk import AgentError
from touchline.protocol.logs import file_names
from touchline.tools.matches.fixture import JoinError, MatchError, Result
from touchline.tools.runtime.errors import first_error
from touchline.tools.runtime.processes import scratch_folder
from touchline.tools.runtime.terminal import printable
from touchline.tools.study.runner import Job, Output, Settings, Study, StudyError, file_stem

MatchRecord: TypeAlias = dict[str, Any]

# A run stops when this many of one side's matches in a row have had no result. The first is for a side that has none.
MOST_FAILURES_AT_FIRST, MOST_FAILURES_LATER = 3, 10
_COMPRESSION = 3
_LONGEST_CAUSE = 4000
_WORKER_DIED = "its process died; an agent may have crashed in compiled code, called os._exit() or run out of memory"


@dataclass(frozen=True)
class MatchPolicy:
    """Which matches leave their logs in the study's folder, and how many times a failed one is played again."""

    keep_logs: Literal["outside", "all", "losses", "none"] = "outside"
    retries: int = 2

    def may_keep_logs(self, has_outside_team: bool) -> bool:
        return has_outside_team if self.keep_logs == "outside" else self.keep_logs != "none"


USUAL_POLICY = MatchPolicy()


@dataclass(frozen=True)
class Match:
    """One match of a study. Its `name`, `settings`, `files` and `first_settings` are those of its `Job`."""

    name: str
    sides: Sequence[str]  # These are the left and the right side's labels.
    seed: int
    play: Callable[[Path | None], Result]  # This plays it on a worker, with its logs in the folder if one is given.
    has_outside_team: bool = False
    own_sides: Collection[str] = ()  # The policy "losses" keeps the logs of these sides' losses.
    measure: Callable[[Path], Any] | None = None  # This turns the game log into the record's `statistics`.
    settings: Settings = field(default_factory=dict)
    files: Collection[Path] = ()
    first_settings: Settings | None = None


class MatchRunner:
    """Plays a study's matches, and stops the study if a side cannot play at all."""

    def __init__(self, study: Study, policy: MatchPolicy = USUAL_POLICY, *, stops_on_faults: bool = False) -> None:
        """With `stops_on_faults`, a match that was played out with faults is taken as one with no result."""
        self._study, self._policy, self._stops_on_faults = study, policy, stops_on_faults
        self._has_played: set[str] = set()
        self._streaks: defaultdict[str, list[tuple[Match, MatchRecord]]] = defaultdict(list)

    def has_saved(self, match: Match) -> bool:
        return self._study.has_saved(self._job(match))

    def run(
        self, matches: Sequence[Match], label: str = "Matches", prepare: Callable[[], object] = str
    ) -> dict[str, Any]:
        """Return each match's record by its name, or raise StudyError."""
        records = self.run_batch(matches, label, prepare)
        self.check_every_side_played()
        return records

    def run_batch(self, matches: Sequence[Match], label: str, prepare: Callable[[], object]) -> dict[str, Any]:
        """Do as `run`, but let a side that has had no result yet get one in a later batch."""
        unjudged, finished = deque(matches), dict[str, Any]()

        def note(job: Job, record: Any, is_new: bool) -> None:
            finished[job.name] = record
            for attempt, failure in enumerate(record["failures"] if is_new else (), 1):
                notice = f"{job.name}, attempt {attempt}, failed: {headline(failure['cause'])}"
                print(printable(notice), file=sys.stderr, flush=True)
            # Failures finish soonest, so only the schedule's order shows how many there are in a row.
            while unjudged and unjudged[0].name in finished:
                self._note_outcome(match := unjudged.popleft(), finished[match.name])
                for side in match.sides:
                    if len(self._streaks[side]) >= self._most_failures(side):
                        raise self._stop(side, [each for each in unjudged if self._is_lost(finished.get(each.name))])

        return self._study.run([self._job(match) for match in matches], label, prepare, note)

    def check_every_side_played(self) -> None:
        for side, streak in self._streaks.items():
            if streak and side not in self._has_played:
                raise self._stop(side)

    def _job(self, match: Match) -> Job:
        sent = dataclasses.replace(match, files=())  # A worker is sent the files' digests instead.
        died = {"cause": _WORKER_DIED, "had_begun": True, "score": None, "logs": []}
        terms = match.settings, match.files, match.first_settings
        return Job(match.name, _play, (sent, self._policy), *terms, functools.partial(_given_up, sent, [died], {}))

    def _most_failures(self, side: str) -> int:
        return MOST_FAILURES_LATER if side in self._has_played else MOST_FAILURES_AT_FIRST

    def _is_lost(self, record: Any) -> bool:
        if not isinstance(record, dict):  # A study's older records may have other forms.
            return False
        return record["score"] is None or bool(self._stops_on_faults and record["faults"])

    def _note_outcome(self, match: Match, record: Any) -> None:
        for side in set(match.sides):
            if self._is_lost(record):
                self._streaks[side].append((match, record))
            else:
                self._has_played.add(side)
                self._streaks[side].clear()

    def _stop(self, side: str, also_failed: Sequence[Match] = ()) -> StudyError:
        """Forget a broken side's failures, so that those matches are played once it is mended. Return the error."""
        streak = self._streaks[side]
        for match in *(match for match, _ in streak), *also_failed:
            self._study.forget(self._job(match))
        last, record = streak[-1]
        what = f"{len(streak)} matches in a row could not be played. The last" if streak[1:] else "the match"
        return StudyError(f"{what}, {last.name}, failed: {record['failures'][-1]['cause']}")


def headline(cause: str) -> str:
    """Return a cause in one line: its first, and the error that ends a traceback or a program's output."""
    first, *rest = cause.partition("\nThe match was ")[0].strip().splitlines() or [""]
    return f"{first} {rest[-1].strip()}" if rest else first


def failure_rows(records: Iterable[Mapping[str, Any]]) -> list[tuple[str, str, str]]:
    """Return the match, the cause and what became of the match, for each failed attempt."""
    return [
        (
            f"{record['left']} v {record['right']}, seed {record['seed']}",
            cause,
            "not counted" if record["faults"] else "played again",
        )
        for record in records
        for cause in [headline(each["cause"]) for each in record["failures"]] or record["faults"]
    ]


def failure_lines(records: Iterable[Mapping[str, Any]]) -> list[str]:
    return [printable(f"{match} ({fate}): {cause}") for match, cause, fate in dict.fromkeys(failure_rows(records))]


def _play(match: Match, policy: MatchPolicy) -> Output:
    """Play a match on a worker until it is sound, or has had all its attempts. Each attempt has the same seed."""
    may_keep = policy.may_keep_logs(match.has_outside_team)
    failures: list[dict[str, Any]] = []
    files: dict[str, bytes] = {}
    record: MatchRecord = {}
    for attempt in range(1, policy.retries + 2):
        with tempfile.TemporaryDirectory(prefix="touchline-", dir=scratch_folder()) as name:
            scratch = Path(name)
            result, error = try_to_play(match.play, scratch if may_keep or match.measure else None)
            is_sound = bool(result and not result.faults)
            stem = file_stem(match.name) + ("" if is_sound else f"-failed-{attempt}")
            is_wanted = may_keep and (policy.keep_logs != "losses" or not is_sound or _is_own_loss(match, result))
            files |= (kept := _packed(scratch, stem) if is_wanted else {})
            logs = [*kept, *(log for log in (result.logs if result else ()) if not Path(log).is_relative_to(scratch))]
            if result:
                record = dataclasses.asdict(result) | {"logs": logs}
            if result and is_sound:
                record |= {"statistics": match.measure(Path(result.logs[0]))} if match.measure else {}
                break
        cause = "; ".join(result.faults) if result else _shortened(str(error))
        began = not isinstance(error, JoinError)
        failures.append({"cause": cause, "had_begun": began, "score": result and result.score, "logs": logs})
    return Output(record | {"failures": failures}, files) if record else _given_up(match, failures, files)


def _given_up(match: Match, failures: list[dict[str, Any]], files: Mapping[str, bytes]) -> Output:
    record: MatchRecord = dict.fromkeys(each.name for each in dataclasses.fields(Result))
    record |= {"seed": match.seed, "left": match.sides[0], "right": match.sides[1], "logs": []}
    record |= {"faults": [headline(failures[-1]["cause"])], "failures": failures}
    return Output(record, files, is_provisional=True)


def try_to_play(play: Callable[[Path | None], Result], logs: Path | None) -> tuple[Result | None, BaseException | None]:
    """Return a match's result, or else how a team spoiled it. Other errors, such as a port in use, end the study."""
    error: BaseException | None = None
    try:
        return play(logs), None
    except* (MatchError, AgentError) as group:
        error = first_error(group)
    return None, error


def _is_own_loss(match: Match, result: Result | None) -> bool:
    return bool(result and result.winner and match.sides[result.winner == "left"] in match.own_sides)


def _packed(folder: Path, stem: str) -> dict[str, bytes]:
    """Return a folder's logs, gzipped, by their paths in the study's folder. The game log is first."""
    packed = {}
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        suffix, content = path.name.removeprefix(file_names.stem(path)).removesuffix(".gz"), path.read_bytes()
        packed[f"logs/{stem}{suffix}.gz"] = content if path.suffix == ".gz" else gzip_ng.compress(content, _COMPRESSION)
    return packed


def _shortened(cause: str) -> str:
    half = _LONGEST_CAUSE // 2
    return cause if len(cause) <= _LONGEST_CAUSE else f"{cause[:half]}\n...\n{cause[-half:]}"
