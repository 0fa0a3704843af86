"""Keeps the tables in docs/native-protocol.md true."""

import contextlib
import re
import socket
from pathlib import Path

import msgpack
from support import PATIENCE, serving, wait_until

from touchline import grammar
from touchline.protocol import commands, frames, modes, native, percepts, pitch
from touchline.protocol.records import new_record
from touchline.server.football.serving import game_host
from touchline.server.shared import network, tcp

DOCS = Path(__file__).parents[3] / "docs"
PAGE, PAGE_OF_LIMITS = ((DOCS / name).read_text() for name in ("native-protocol.md", "limits.md"))

SAMPLE_PARAMETERS = ("ball_decay", "player_speed_max")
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
    rows = PAGE_OF_LIMITS.split("## The native wire")[1].split("##")[0]
    limits = [int(number.replace(",", "")) for number in re.findall(r"\| ([\d,]+) \|", rows)]
    sizes = [native.MAX_MESSAGE_BYTES, native.MAX_BACKLOG_BYTES, tcp.MAX_NESTING]
    joining = [tcp.JOIN_SECONDS, tcp.MAX_UNJOINED]
    calls = [1, game_host.CALL_CYCLES]
    assert limits == [*sizes, *joining, network.ALLOWANCE, commands.MAX_COMMANDS, grammar.MAX_LENGTH, *calls]
    assert f"describes version {native.VERSION} of" in PAGE


def test_every_key_of_each_map_is_described():
    frame = new_record(frames.FRAME)
    assert set(native.percept_message(new_record(percepts.PERCEPT))[1]) <= set(names(section("The percept")))
    assert set(native.sight_fields(frame)) <= set(names(section("Coaches and trainers")))
    assert set(native.frame_fields(frame)) <= set(names(section("Viewers")))


class BareClient:
    """A client that knows only what the page says."""

    def __init__(self, connection, **join):
        self.connection, self.messages = connection, msgpack.Unpacker(connection.makefile("rb", buffering=0))
        self.send("join", {"protocol": 1, "team": "", "goalie": False} | join)

    def send(self, *message):
        self.connection.sendall(msgpack.packb(message))

    def next(self, *start):
        return next(message for message in self.messages if message[: len(start)] == list(start))


def test_the_server_speaks_as_the_page_says(tmp_path):
    with serving(tmp_path, "server::coach_w_referee=true") as server, contextlib.ExitStack() as stack:

        def join(**fields):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
            return BareClient(connection, **fields)

        player = join(role="player", team="Reds", shirt=4)
        welcome = player.next("welcome")[1]
        assert set(welcome) == set(re.findall(r'"(\w+)":', section("Joining").split("←")[1])) - set(SAMPLE_PARAMETERS)
        assert (welcome["side"], welcome["shirt"]) == (0, 4)
        assert len(join(role="player", team="Reds", shirt=4).next("error")) == 3

        coach, viewer = join(role="coach", team="Reds"), join(role="viewer")
        assert viewer.next("teams")[1] == "Reds"
        coach.next("welcome")
        player.send("do", [["clang", 7, 8], ["say", "mine"], ["done"]])
        assert player.next("ok", "clang") == ["ok", "clang", ["ver", 7, 8]]
        assert coach.next("clang") == ["clang", ["ver", ["p", "Reds", 4], 7, 8]]
        assert coach.next("hear")[2:] == viewer.next("hear")[2:] == [["p", "Reds", 4], "mine"]
        coach.send("say", "(delete all)")
        assert player.next("hear")[2:] == ["online_coach_left", "(delete all)"]
        assert len(player.next("percept")[1]["body"]) == len(ROWS["body"])

        viewer.send("dispplayer", 1, 4, -160, 32, 0)

        def has_moved():
            row = dict(zip(ROWS["frame_player"], viewer.next("frame")[1]["players"][3], strict=True))
            return (row["x"], row["y"]) == (-10, 2)

        wait_until(has_moved)
        coach.send("look")
        (row,) = coach.next("ok", "look")[2]["players"]
        assert dict(zip(ROWS["sight_player"], row, strict=True))["x"] == -10
