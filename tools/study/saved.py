"""A study's saved records, and whether they still answer what is now being asked."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

# Version 2 of study.json and the jobs' files added the files that each job read, and version 3 their checksums.
VERSION = 3
MAX_FILE_BYTES = 1 << 30

_DIGEST = re.compile(r"[0-9a-f]{16}")
_MOST_CHANGES_NAMED = 3


class StudyError(Exception):
    """A study that cannot start or go on. What it had finished is saved."""


def as_json(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, indent=indent, allow_nan=False) + "\n"


def digest_of(data: Any) -> str:
    """Return a short hash of JSON data that is too long to save with every job."""
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def read_json(path: Path) -> dict[str, Any] | None:
    """Return what a JSON file holds, or None if it is missing or damaged. Raises StudyError."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise StudyError(f"{path} is too large: the limit is {MAX_FILE_BYTES >> 30} GiB")
        record = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def read_record(path: Path) -> dict[str, Any] | None:
    """Return what study.json or a job's file holds, or None if it is missing or damaged. Raises StudyError."""
    record = read_json(path)
    if record is None or not isinstance(record.get("settings"), dict):
        return None
    if record.get("version") not in range(1, VERSION + 1):
        raise StudyError(f"{path} has version {record.get('version')!r:.20}, so it needs a later release of Touchline")
    if "checksum" not in record and record["version"] < 3:
        return record
    return record if record.pop("checksum", None) == digest_of(record) else None


def with_checksum(record: Mapping[str, Any]) -> dict[str, Any]:
    """Return a record as it will be read back, with a checksum that shows any damage or edit."""
    plain = json.loads(as_json(record))
    return dict(plain, checksum=digest_of(plain))


def differences(was: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    """Say in words how saved settings differ from the present ones."""
    now = json.loads(as_json(now))
    return [_difference(key, was.get(key), now.get(key)) for key in {**now, **was} if was.get(key) != now.get(key)]


def listed(changes: list[str]) -> str:
    more = len(changes) - _MOST_CHANGES_NAMED
    return "; ".join(changes[:_MOST_CHANGES_NAMED]) + f"; and {more} more" * (more > 0)


def refuse_changes(folder: Path, changes: list[str]) -> None:
    if changes:
        raise StudyError(
            f"{folder} holds results from other settings ({listed(changes)}). Choose another folder, or undo the change"
        )


def _difference(key: str, was: Any, now: Any) -> str:
    if any(isinstance(value, str) and _DIGEST.fullmatch(value) for value in (was, now)):
        return f"{key.removesuffix('_digest')} has changed"
    unset = "the default" if "::" in key else "not set"
    return f"{key} was {unset if was is None else repr(was):.60} and is now {unset if now is None else repr(now):.60}"
