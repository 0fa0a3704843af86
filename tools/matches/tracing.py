"""`--trace`: which players are traced, and the file that they write to."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import msgpack

from touchline.protocol.logs.file_names import stem
from touchline.protocol.logs.trace_format import MAGIC, SUFFIX, TraceWriter
from touchline.protocol.pitch import SIDE_LETTERS, TEAM_SIZE
from touchline.server.shared.config import ConfigError
from touchline.server.shared.log_files import LogFile
from touchline.tools.matches.lineup import SHIRTS, Lineup, LineupError, class_name, is_skilled

if TYPE_CHECKING:
    from touchline.server.soccer.serving.host import Host

# A choice of players, such as "l9", 9, "l9,r1", ["l", "r1"] or "all".
Players: TypeAlias = str | int | Iterable[str | int]

_PLAYER = re.compile(r"([lr]?)([0-9]{0,2})")


def traced_shirts(players: Players | None, sides: Sequence[Lineup]) -> tuple[frozenset[int], ...]:
    """Return each side's traced shirts, or raise LineupError. A side, or "all", stands for those who can be traced."""
    given = [] if players is None else players if isinstance(players, Iterable) else [players]
    words = [word for each in ([given] if isinstance(given, str) else given) for word in str(each).lower().split(",")]
    chosen: list[set[int]] = [set() for _ in sides]
    for word in map(str.strip, words):
        named = _named(word, len(sides))
        traceable = [(side, shirt) for side, shirt in named if not _obstacle(sides[side], shirt)]
        if not traceable:
            raise LineupError(f"cannot trace {word}: {_obstacle(sides[named[0][0]], named[0][1])}")
        for side, shirt in traceable:
            chosen[side].add(shirt)
    return tuple(map(frozenset, chosen))


def _named(word: str, side_count: int) -> list[tuple[int, int]]:
    if word == "all":
        return [(side, shirt) for side in range(side_count) for shirt in SHIRTS]
    found = _PLAYER.fullmatch(word)
    if not (word and found) or int(found[2] or 1) not in SHIRTS or (found[1] and side_count == 1):
        others = ", a player such as l9 or r1, a side (l or r)" if side_count > 1 else ""
        raise LineupError(f"cannot trace {word!r}: give a shirt from 1 to {TEAM_SIZE}{others} or all")
    side = SIDE_LETTERS.index(found[1]) if found[1] else 0
    return [(side, shirt) for shirt in ([int(found[2])] if found[2] else SHIRTS)]


def _obstacle(side: Lineup, shirt: int) -> str:
    if side.command:
        return f"an outside team's players cannot be traced from here ({side.command})"
    if shirt in side.players and not is_skilled(side.players[shirt]):
        return f"{class_name(side.players[shirt])} is not a SkilledPlayer, so it has no world model to record"
    return ""


def warm_up_tracing() -> None:
    """Load the kernels of traced players, so that the processes which are forked later share them."""
    from touchline.clients.player import tracer

    Lineup.load_skills()
    tracer.warm_up()


class TraceFile:
    """A new trace, from its header to its end. Players append to it between the two, from any process."""

    def __init__(self, folder: Path, name: str, *, is_shared: bool, takes_name: bool = False) -> None:
        """Raises ConfigError. `is_shared` says that players in other processes will write to it."""
        from touchline.clients.player.tracer import HEADER

        try:
            self.log = LogFile(folder, name, SUFFIX, 0, takes_name=takes_name)
            self.log.lines += [MAGIC, msgpack.packb(HEADER)]
            self.log.close(None)
            self.writer = TraceWriter(self.log.path, is_shared=is_shared)
        except OSError as error:
            raise ConfigError(f"cannot write a trace in {folder}: {error.strerror}") from None

    def close(self, *, is_finished: bool) -> None:
        if is_finished:
            self.writer.add({"type": "end"})
        self.writer.close()
        self.log.failure = self.log.failure or self.writer.failure


@contextlib.contextmanager
def beside_logs(host: "Host", *, is_shared: bool) -> Iterator[TraceWriter]:
    """Keep a trace with a match's logs, under the game log's name. Leave the block only after the logs are closed."""
    game_log, is_fixed = host.log_files[0], host.settings.server["game_log_fixed"]
    file = TraceFile(game_log.path.parent, stem(game_log.path), is_shared=is_shared, takes_name=is_fixed)
    first_path, host.log_files = game_log.path, [*host.log_files, file.log]
    try:
        yield file.writer
    finally:
        file.close(is_finished=host.finished)
        if not host.recorder.is_wanted:
            file.log.path.unlink(missing_ok=True)
        elif game_log.path != first_path:
            file.log.move(game_log.path.parent / stem(game_log.path))
