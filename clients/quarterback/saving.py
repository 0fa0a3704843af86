"""The bundled quarterbacks by name, and their files. A file is a msgpack map with arrays of little-endian numbers."""

from pathlib import Path
from typing import Any

import msgpack
import numpy as np

from touchline.clients.quarterback.best import Best
from touchline.clients.quarterback.case_based import Base, CaseBased, Opt, Pr, Random
from touchline.clients.quarterback.learner import Learner, SavedError
from touchline.protocol.files import write_whole
from touchline.protocol.football.wire import MAX_VALUE
from touchline.protocol.records import Array

VARIANTS: dict[str, type[CaseBased | Best]] = {each.variant: each for each in (Base, Opt, Pr, Random, Best)}
FORMAT, VERSION = "touchline-quarterback", 1
MAX_FILE_BYTES = 1 << 30

_TYPES = ("|u1", "<i8", "<f4", "<f8")
_SIGNATURE = bytes(msgpack.packb("format")) + bytes(msgpack.packb(FORMAT))
_MAX_OFFENCES = 256


def save(quarterback: Learner, path: Path) -> None:
    """Write a quarterback to a file, or raise SavedError. An old file stays whole until the new one is complete."""
    arrays = {name: _pack(array) for name, array in quarterback.knowledge().items()}
    fields = {"variant": quarterback.variant, "plays": quarterback.plays, "offences": quarterback.offences}
    try:
        write_whole(path, msgpack.packb({"format": FORMAT, "version": VERSION, **fields, "arrays": arrays}))
    except OSError as error:
        raise SavedError(f"cannot write {path}: {error.strerror}") from None


def load(path: Path) -> Learner:
    """Read a saved quarterback, or raise SavedError. It does not learn until its `learning` is set."""
    try:
        with path.open("rb") as file:
            if file.read(1 + len(_SIGNATURE))[1:] != _SIGNATURE:
                raise SavedError(f"{path} is not a saved quarterback")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise SavedError(f"{path} is larger than {MAX_FILE_BYTES:,} bytes")
        return _unpack_quarterback(msgpack.unpackb(path.read_bytes(), use_list=False), path)
    except OSError as error:
        raise SavedError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, msgpack.UnpackException) as error:
        raise SavedError(f"{path} is cut off or damaged: {error!r:.100}") from None


def _unpack_quarterback(saved: dict[str, Any], path: Path) -> Learner:
    if saved["version"] != VERSION:
        raise SavedError(f"{path} has version {saved['version']!r:.20}, and this program reads {VERSION}")
    if saved["plays"] < 0 or len(saved["offences"]) > _MAX_OFFENCES:
        raise ValueError("its counts are out of range")
    quarterback = VARIANTS[saved["variant"]]()
    knowledge = {name: _unpack(*packed) for name, packed in saved["arrays"].items()}
    quarterback.recall(saved["plays"], tuple(saved["offences"]), knowledge)
    quarterback.learning = False
    return quarterback


def _pack(array: Array) -> tuple[str, tuple[int, ...], bytes]:
    little = array.astype(array.dtype.newbyteorder("<"))
    return little.dtype.str, little.shape, little.tobytes()


def _unpack(kind: str, shape: tuple[int, ...], data: bytes) -> Array:
    if kind not in _TYPES:
        raise ValueError("an array has an unknown type")
    array = np.frombuffer(data, kind).reshape(shape)
    if not (np.abs(array) < MAX_VALUE).all():
        raise ValueError("an array has a number that is out of range")
    return array
