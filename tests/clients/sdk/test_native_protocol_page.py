"""Keeps the tables in docs/native-protocol.md true."""

import re
from pathlib import Path

from touchline import grammar
from touchline.protocol import commands, frames, modes, native, percepts, pitch
from touchline.protocol.records import new_record

PAGE = (Path(__file__).parents[3] / "docs" / "native-protocol.md").read_text()

COMMANDS = commands.ARGUMENTS | {"say": ("text",)}
ROWS = {
    "body": percepts.BODY.names,
    "counts": percepts.COUNTS.names,
    "seen": percepts.SEEN.names,
    "seen_player": percepts.SEEN_PLAYER.names,
    "call": modes.CALL.names,
    "heard": percepts.HEARD.names,
    "ball": frames.FRAME_BALL.names,
    "sight_player": frames.COACH_FIELDS,
    "frame_player": frames.FRAME_PLAYER.names,
}


def numbered(**numbers):
    assert sorted(numbers.values()) == list(range(len(numbers)))
    return tuple(sorted(numbers, key=numbers.get))


CONSTANTS = {
    "side": numbered(left=pitch.LEFT, right=pitch.RIGHT),
    "view width": percepts.VIEW_WIDTHS,
    "view quality": numbered(any=commands.ANY_QUALITY, high=commands.HIGH_QUALITY, low=commands.LOW_QUALITY),
    "ear kinds": numbered(
        unused=0, complete=commands.EAR_COMPLETE, partial=commands.EAR_PARTIAL, both=commands.EAR_BOTH
    ),
    "card": percepts.CARDS,
    "action": numbered(none=percepts.IDLE, kicked=percepts.KICKED, tackling=percepts.TACKLING, fouled=percepts.FOULED),
    "speaker": numbered(self=percepts.SELF, team_mate=percepts.TEAM_MATE, opponent=percepts.OPPONENT),
    "ball": numbered(seen=percepts.SEEN_BALL, felt=percepts.FELT_BALL),
    "line": pitch.LINES,
    "flag": numbered(
        **{name: number for number, name in enumerate(pitch.LANDMARKS)},
        felt_flag=percepts.FELT_FLAG,
        felt_goal=percepts.FELT_GOAL,
    ),
    "mode": modes.NAMES,
    "call kind": modes.CALL_TEXTS,
}


def section(title):
    return re.search(rf"^#+ {title}\n(.*?)(?=^#|\Z)", PAGE, re.DOTALL | re.MULTILINE)[1]


def table(title):
    rows = re.findall(r"^\| (.*?) \|(.*)\|$", section(title), re.MULTILINE)[2:]
    return {name.strip("`"): rest.strip() for name, rest in rows}


def names(cell):
    return tuple(re.findall("`(.*?)`", cell))


def test_commands_and_rows():
    for title, truth in ("Commands", COMMANDS), ("Rows", ROWS):
        assert {name: names(cell) for name, cell in table(title).items()} == truth


def test_constants():
    listed = {name: re.findall(r"(\d+) `(.*?)`", cell) for name, cell in table("Constants").items()}
    assert listed == {name: [(str(n), word) for n, word in enumerate(words)] for name, words in CONSTANTS.items()}


def test_limits():
    limits = [int(cell.split()[0]) for cell in table("Framing").values()]
    assert limits == [native.MAX_MESSAGE_BYTES, native.MAX_BACKLOG_BYTES, commands.MAX_COMMANDS, grammar.MAX_LENGTH]
    assert f"Version {native.VERSION}." in PAGE


def test_every_key_of_each_map_is_described():
    frame = new_record(frames.FRAME)
    assert set(native.percept_message(new_record(percepts.PERCEPT))[1]) <= set(names(section("The percept")))
    assert set(native.sight_fields(frame)) <= set(names(section("Coaches and trainers")))
    assert set(native.frame_fields(frame)) <= set(names(section("Viewers")))
