"""Each of our parsers under damaged input. A target yields an input, and is resumed to feed it to the parser."""

import contextlib
import gzip
import io
import json
import math
import random
import socket
import tempfile
import time
import traceback
from pathlib import Path

import msgpack
from log_support import ADVICE, Script, football_log
from trace_support import traced_match

from stress import experiments, football
from stress.inputs import altered, clang, damaged, damaged_stream, files
from touchline import grammar
from touchline.clients.advice import ORDERS, SITUATION, RuleBase, evaluate
from touchline.clients.player.style import load_style, style_text
from touchline.grammar import tree
from touchline.protocol.logs.reader import CommandLog, FootballLog, LogError, Trace, read_log
from touchline.protocol.logs.writer import write_log
from touchline.protocol.records import new_record
from touchline.server.football.playbook import PlaybookError, load_playbook, playbook_path
from touchline.server.football.serving.host import FootballHost, Series
from touchline.server.football.serving.server import FootballConnection
from touchline.server.shared.config import ConfigError, read_options
from touchline.server.shared.network import Network
from touchline.server.shared.session import Refusal
from touchline.server.soccer.serving import kernels
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.wires import text_joining
from touchline.server.soccer.serving.wires.native_connection import NativeConnection
from touchline.server.soccer.serving.wires.text_links import MAX_DATAGRAM
from touchline.tools.logs import football_stats
from touchline.tools.logs.info import describe
from touchline.tools.logs.stats import match_totals
from touchline.tools.logs.tables import tables_of, write_table
from touchline.tools.logs.traces import read_trace_of
from touchline.tools.viewer.trace_packets import trace_packets

INPUTS_A_MATCH = 300

PLAYER = """(dash 80 45)(turn_neck 10)(done) | (dash (l 50 0) (r -20 30)) | (turn -30.5)(say "ab 1") | (kick 100 1e1)
    | (tackle 20 on) | (catch 45) | (move -10 5) | (change_view narrow high)(change_focus 5 -3) | (pointto 10 20)
    | (attentionto our 2)(attentionto off) | (ear (off A partial)) | (clang (ver 7 8)) | (score)(sense_body)
    | (synch_see)(gaussian_see) | (compression -1) | (attentionto B 1)"""
STAFF = """(say (freeform "hi")) | (say (rule (on all))) | (say go on) | (eye on) | (ear on) | (look) | (team_names)
    | (change_player_type 1 2) | (change_player_type 1 goalie) | (change_player_type A 1 3) | (check_ball) | (start)
    | (team_graphic (1 2 "8 8 1 1" "x c #f00" ROWS)) | (change_mode play_on) | (change_mode penalty_ready_l) | (recover)
    | (move (ball) 50 3 0 2.5 0) | (move (player A 1) 1 2 90 0 0) | (dispfoul 160 -32 1) | (dispplayer 1 1 16 16 90)
    | (dispcard 1 1 yellow) | (dispdiscard -1 1) | (dispstart) | (done)""".replace("ROWS", '"xxxxxxxx" ' * 8)
JOINS = """(init A (version 19) (goalie)) | (init B (version 7.03)) | (reconnect A 1) | (dispinit version 5)
    | (dispinit version -1) | (init (version 19)) | (init A Boss (version 19))"""
ACTIONS = [["dash", 80, 0], ["say", "ab"], ["ear", 1, -1, 3], ["attentionto", 0, 2], ["change_view", 0, 1], ["done"]]
ACTIONS += [["tackle", 5.5, 1], ["clang", 7, 8], ["compression", 0], ["move", -9, 9], ["kick", 50, 0], ["sense_body"]]
MESSAGES = {
    "player": [["do", ACTIONS[:6]], ["do", ACTIONS[6:]], *(["do", [action]] for action in ACTIONS)],
    "coach": [["say", ADVICE], ["eye", "on"], ["change_player_type", 1, 2], ["team_graphic", [1, 2, "8 8 1 1"]]],
    "trainer": [["move", ["ball"], 1, 2], ["move", ["player", "A", 1], 1, 2, 3, 0, 0], ["change_mode", "play_on"]],
    "viewer": [["commands", "on"], ["dispfoul", 1, 2, 1], ["dispcard", 1, 1, "red"], ["change_player_type", "A", 1, 1]],
    "quarterback": [["act", 1, 0, "noop", 2, [0.5] * 8], ["act", 1, 1, "throw_wr1"], ["done"]],
}
CONFIG = b"""/* a match */ server::half_time = 300 # seconds\nserver::team_l_start = 'a \\' b' // left
player::player_types=3\nserver::ball_decay = 0.94\nserver::synch_mode = true\nserver::fixed_teamname_l = "A"
server::wind_force = 2\nplayer::kickable_margin_delta_min = -0.1\nserver::dash_angle_step=45\ninclude = other.conf\n"""
COMMAND_LOG = b"""0,1\tRecv A_1: (init A (version 19))\n1,0\tRecv A_1: (dash 50)(say "x")(attentionto B 1)
1,0\tRecv B_Coach: (say (delete all))\n2,0\tRecv B_11: (ear (off A))
2,0\t(referee goal_l_1)\n3,0\t(referee time_over)\n"""


def samples(text):
    return [sample.strip().encode() for sample in text.split("|")]


@contextlib.contextmanager
def hosting(*options):
    rules = "coach_w_referee=true auto_mode=true connect_wait=2 kick_off_wait=2 fullstate_r=true record_messages=true"
    with tempfile.TemporaryDirectory() as folder:
        given = [*rules.split(), f"game_log_dir={folder}", f"text_log_dir={folder}"]
        host = Host(read_options([*(f"server::{option}" for option in given), *options]), 1)
        with contextlib.closing(host.recorder):
            yield host


class Nowhere:
    """In place of a UDP socket and its sender."""

    takes_pairs = False

    def __init__(self):
        self.socket = self.sender = self

    def send(self, *_):
        pass

    close = send


def join_by_text(host, port, text):
    return port(host, text.decode(errors="replace"), lambda kind: kind(Nowhere(), "127.0.0.1", True))


def text_commands(chance, greetings, sentences):
    seeds = samples(sentences)
    while True:
        with hosting() as host:
            join_by_text(host, text_joining.at_player_port, b"(init A (version 19))")
            join_by_text(host, text_joining.at_player_port, b"(init B (version 7))")
            sessions = [join_by_text(host, port, greeting) for port, greeting in greetings]
            for _ in range(INPUTS_A_MATCH):
                yield (data := damaged(chance, chance.choice(seeds), seeds)[: MAX_DATAGRAM - 1] + b"\0")
                if (session := chance.choice(sessions)).present:
                    session.link.receive(data)
                    session.link.compress(-1)
                if chance.random() < 0.2:
                    host.advance()


def player_commands(chance, _):
    greetings = [(text_joining.at_player_port, b"(init A (version %d))" % version) for version in (3, 8, 13, 19)]
    return text_commands(chance, greetings, PLAYER)


def staff_commands(chance, _):
    greetings = [
        (text_joining.at_coach_port, b"(init A (version 19))"),
        (text_joining.at_coach_port, b"(init B (version 6))"),
        (text_joining.at_trainer_port, b"(init (version 19))"),
        (text_joining.at_player_port, b"(dispinit version 5)"),
    ]
    return text_commands(chance, greetings, STAFF)


def greetings(chance, _):
    ports = text_joining.at_player_port, text_joining.at_coach_port, text_joining.at_trainer_port
    seeds = samples(JOINS)
    while True:
        with hosting("server::max_monitors=2") as host:
            for _ in range(INPUTS_A_MATCH):
                yield (data := damaged(chance, chance.choice(seeds), seeds)[:MAX_DATAGRAM].partition(b"\0")[0])
                with contextlib.suppress(Refusal):
                    join_by_text(host, chance.choice(ports), data)
            host.advance()


def msgpack_frames(chance, _):
    packed = [msgpack.packb(message) for messages in MESSAGES.values() for message in messages]
    settings = read_options(["server::game_logging=false", "server::synch_mode=true"])
    series = Series(load_playbook("paper"))
    while True:
        with hosting() as soccer, contextlib.closing(Network()) as network:
            join_by_text(soccer, text_joining.at_player_port, b"(init A (version 19))")
            football = FootballHost(series, settings, 1)
            for _ in range(INPUTS_A_MATCH // 10):
                role = chance.choice(list(MESSAGES))
                kind, host = (FootballConnection, football) if role == "quarterback" else (NativeConnection, soccer)
                ours, theirs = socket.socketpair()
                with ours:
                    connection = kind(network, theirs, "127.0.0.1", host)
                    join = ["join", {"protocol": 1, "role": role, "team": "A", "name": "N", "shirt": None}]
                    for message in join, *chance.choices(MESSAGES[role], k=30):
                        luck = chance.random()
                        data = msgpack.packb(message if message is join and luck > 0.3 else altered(chance, message))
                        yield (data := damaged(chance, msgpack.packb(message), packed)[:20000] if luck < 0.1 else data)
                        ours.sendall(data)
                        for _ in range(len(data) // 1000 + 1):
                            if connection.open:
                                connection.read()
                        if luck > 0.9:
                            host.advance()
                        if not connection.open:
                            break
                    connection.hang_up()


def clang_messages(chance, _):
    situation, orders, seeds = new_record(SITUATION), new_record(ORDERS), [ADVICE.encode()]
    situation.shirt, situation.known[:] = 5, True
    while True:
        rules = RuleBase()
        for cycle in range(INPUTS_A_MATCH // 10):
            seeds[1:] = [*seeds[-5:], clang(chance).encode()]
            yield (data := seeds[-1] if chance.random() < 0.2 else damaged(chance, seeds[-1], seeds))
            try:
                message = grammar.parse(data.decode(errors="replace"))
            except grammar.ClangError:
                continue
            assert grammar.parse(grammar.to_text(message), max_length=10**6) == message
            try:
                grammar.parse_relayed(grammar.to_relayed_text(message))
            except grammar.ClangError:  # the dialect drops a variable's quotes, and so makes a shirt of "14"
                names = (node.name for node in tree.walk(message) if isinstance(node, tree.Variable))
                if all(map(str.isidentifier, names)):
                    raise
            for each in message, grammar.parse("(rule (on all))"):
                rules.hear(each, cycle)
            evaluate(rules.program(), situation, orders)


def configurations(chance, folder):
    def read(path):
        text = path.read_text(errors="replace").replace("\0", "")
        is_file = chance.random() < 0.7
        settings = read_options([f"include={path}"] if is_file else text.split("\n")[2:-2])
        settings.server.update(game_logging=False, text_logging=False, auto_mode=True, connect_wait=1)
        host = Host(settings, 1)
        join_by_text(host, text_joining.at_player_port, b"(init Z (version 19))")
        for _ in range(3):
            host.advance()

    (folder / "other.conf").write_text("server::stamina_max = 4000")
    return files(chance, folder / "server.conf", [CONFIG], read, ConfigError)


def advice_files(chance, folder):
    seeds = [f"# ours\n{ADVICE}\n{clang(chance)}\n(rule (on all))".encode() for _ in range(20)]
    return files(chance, folder / "advice", seeds, lambda path: grammar.check(path.read_text(errors="replace")), ())


def team_files(chance, folder):
    return files(chance, folder / "team.toml", [style_text(load_style("wings")).encode()], load_style, ValueError)


def playbooks(chance, folder):
    return files(chance, folder / "book.toml", [playbook_path("paper").read_bytes()], load_playbook, PlaybookError)


def logs(chance, folder):
    """What is read is also used, as the log tools would."""

    def read(path):
        log = read_log(path)
        json.dumps(describe(log))
        if isinstance(log, CommandLog):
            log.commands()
        elif isinstance(log, FootballLog):
            football_stats.plays_of(log)
        elif chance.random() < 0.1:
            match_totals(log)
            list(write_log(log, chance.choice([6, -1])))

    script = Script(players=[("l", 1), ("l", 11), ("r", 11)]).mode("play_on").note(f"(online_coach_left 1 {ADVICE})")
    text = script.kick(("l", 11), ("r", 11), cycles=2).score(0, 1, 1, 0, 0, 1).finish().save(folder / "log")
    entries = b"".join(write_log(read_log(text), -1)).split(b"\n")
    as_json = b"\n".join(entry for entry in entries if b"_param" not in entry[:20])
    seeds = [text.read_bytes()] * 3 + [as_json] * 2 + [COMMAND_LOG] * 2 + [gzip.compress(text.read_bytes())]
    seeds += [football_log(folder / "football").read_bytes()[:6000], *binary_logs()]
    return files(chance, folder / "log", seeds, read, LogError)


def traces(chance, folder):
    """What is read is also turned into tables and into the viewer's packets."""

    def read(path):
        json.dumps(describe(trace := read_log(path)))
        if isinstance(trace, Trace):
            for pieces in tables_of(trace).values():
                write_table(pieces, folder / "table", as_csv=True)
            list(trace_packets(game, [trace]))
            read_trace_of(game, path)

    logs = traced_match(folder, options=["server::half_time=1", "server::kick_off_wait=1"]).logs
    game = read_log(logs[0])
    # The start introduces the players, and the turns that follow are from the end, when the ball is in play.
    values = [msgpack.packb(value) for value in msgpack.Unpacker(io.BytesIO(Path(logs[-1]).read_bytes()))]
    return files(chance, folder / "trace", [b"".join(values[:6] + values[-8:])], read, LogError, damaged_stream)


def binary_logs():
    """Versions 1 to 3, with each kind of entry."""
    teams, message = b"Reds".ljust(18, b"\0") + b"Blues".ljust(18, b"\0"), b"\0\2\0\1\0\3hi\0"
    coarse = b"\0\1\3\0" + teams + (b"\0\1" + bytes(10)) * 23 + b"\0\1"
    fine = b"\0\1" + bytes(16) + (b"\0\1" + bytes(62)) * 22 + b"\0\1\0\0"
    version_3 = b"ULG\3\0\x08" + bytes(396) + b"\0\7" + bytes(88) + b"\0\5\3\0\6" + teams + fine + message + fine
    return [coarse.ljust(2052, b"\0") * 2, b"ULG\2" + coarse + message + coarse, version_3]


# With each one's share of a run.
TARGETS = {
    player_commands: 30,
    staff_commands: 15,
    greetings: 5,
    msgpack_frames: 20,
    clang_messages: 14,
    configurations: 5,
    logs: 7,
    football.calls: 5,
    football.game_logs: 2,
    football.saved_quarterbacks: 1,
    experiments.scenarios: 2,
    experiments.scene_changes: 2,
    experiments.comparison_folders: 1,
    traces: 2,
    advice_files: 1,
    team_files: 1,
    playbooks: 1,
}


def fuzz(target, count, seed, slow_seconds=math.inf):
    """The shortest input for each place at which something went wrong, by what it was."""
    kernels.warm_up()
    chance, found, inputs, data = random.Random(seed), {}, None, b""
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(count + 1):
            patience = slow_seconds if inputs else math.inf  # A target's first step only sets it up.
            inputs, began, fed = inputs or target(chance, Path(folder)), time.process_time(), data
            try:
                data, fault = next(inputs), None
                if time.process_time() - began > patience:
                    fault = "slow"
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                inputs, fault = None, f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            if fault:
                found[fault] = min(fed, found.get(fault, fed), key=len)
        if inputs:
            inputs.close()
    return found
