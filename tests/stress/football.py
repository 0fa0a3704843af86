"""The fuzzer's targets in football: coaches' calls, the logs of whole games, and saved quarterbacks."""

import contextlib
import io
import json
import socket

import msgpack

from stress.inputs import altered, damaged, damaged_stream, files
from touchline.clients.quarterback import saving
from touchline.clients.sdk import AgentError
from touchline.protocol.logs.reader import FootballLog, LogError, read_log
from touchline.server.football.playbook import load_playbook
from touchline.server.football.serving.game_host import FullGame, GameHost
from touchline.server.football.serving.server import FootballConnection
from touchline.server.shared.config import read_options
from touchline.server.shared.network import Network
from touchline.tools.football import games
from touchline.tools.football.coaches import CoachSetup
from touchline.tools.football.drill import drill
from touchline.tools.football.quarterbacks import QuarterbackSetup, prepare_training
from touchline.tools.football.teams import Team
from touchline.tools.logs.info import as_lines, describe
from touchline.tools.logs.many_logs import survey
from touchline.tools.logs.printing import print_report
from touchline.tools.logs.tables import tables_of, write_table
from touchline.tools.viewer.football import replay

CALLS = [0, 5, 9, "Dive", "hard blitz", "punt", "field_goal"]


class Client:
    """One of a game's four agents, on a real connection. It joins again whenever the server has hung up on it."""

    def __init__(self, network, host, role, team):
        self.network, self.host, self.role, self.connection = network, host, role, None
        self.join = ["join", {"protocol": 1, "role": role, "team": team, "name": "N"}]

    def connect(self):
        self.close()
        self.socket, theirs = socket.socketpair()
        self.socket.setblocking(False)
        self.connection = FootballConnection(self.network, theirs, "127.0.0.1", self.host)

    def send(self, data):
        self.socket.sendall(data)
        for _ in range(len(data) // 1000 + 1):
            if self.connection.open:
                self.connection.read()
        with contextlib.suppress(OSError):
            self.socket.recv(1 << 20)

    def close(self):
        if self.connection:
            self.connection.hang_up()
            self.socket.close()


def calls(chance, folder):
    """Whatever the coaches and the quarterbacks send, the game ends, and its log has every down."""
    game = FullGame(load_playbook("full"), 0.1, half_seconds=60, teams=("A", "B"))
    while True:
        options = f"server::game_log_dir={folder}", f"server::synch_mode={chance.random() < 0.8}"
        host = GameHost(game, read_options(options), chance.randrange(1000))
        with contextlib.closing(host), contextlib.closing(Network()) as network, contextlib.ExitStack() as stack:
            roles = [(role, team) for role in ("football_coach", "quarterback") for team in "AB"]
            clients = [stack.enter_context(contextlib.closing(Client(network, host, *each))) for each in roles]
            while not host.finished:
                for client in clients:
                    if not (client.connection and client.connection.session and client.connection.open):
                        client.connect()
                        client.send(msgpack.packb(client.join) + msgpack.packb(["done"]))
                for _ in range(3):
                    if (client := chance.choice(clients[:2] * 3 + clients[2:])).connection.open:
                        yield (data := _message(chance, host, client))
                        client.send(data)
                for _ in range(chance.choice([1, 1, 20])):
                    if not host.finished:
                        host.advance()
        log = read_log(host.log_paths[0])
        assert log.downs == host.referee.downs
        log.path.unlink()


def _message(chance, host, client):
    now, luck = host.field.game, chance.random()
    call = ["call", host.referee.situation.number, chance.choice(CALLS)]
    act = ["act", int(now["play"]), int(now["step"]), chance.choice(["forward", "throw_wr1"]), 2, [0.5] * 8]
    message = chance.choice([call if client.role == "football_coach" else act] * 9 + [call, act, ["done"], client.join])
    if luck < 0.1:
        return damaged(chance, msgpack.packb(message), [msgpack.packb(call), msgpack.packb(act)])[:20000]
    return msgpack.packb(message if luck > 0.7 else altered(chance, message))


def game_logs(chance, folder):
    """What is read is also turned into a box score, into tables and into the viewer's packets."""

    def read(path):
        as_lines(facts := describe(log := read_log(path)))
        json.dumps([facts, report := survey([path], True).report()], allow_nan=False)
        with contextlib.redirect_stdout(io.StringIO()):
            print_report(report, with_players=True)
        if isinstance(log, FootballLog):
            list(replay(log))
            for pieces in tables_of(log).values():
                write_table(pieces, folder / "table", as_csv=True)

    teams = [Team(name, QuarterbackSetup("random"), CoachSetup("habits")) for name in "AB"]
    settings = read_options([f"server::game_log_dir={folder}"])
    result = games.play_in_process(FullGame(load_playbook("full"), half_seconds=60), teams, settings, 1)
    # Without most of the frames, the edits fall on the other messages more often.
    values = msgpack.Unpacker(io.BytesIO(read_log(result.logs[0]).path.read_bytes()))
    seed = b"".join(msgpack.packb(value) for value in values if value[0] != "frame" or value[1]["step"] % 16 == 0)
    return files(chance, folder / "game", [seed], read, LogError, damaged_stream)


def saved_quarterbacks(chance, folder):
    """What is loaded also plays and learns."""

    def read(path):
        quarterback = saving.load(path)
        quarterback.learning = chance.random() < 0.5
        drill(quarterback, prepare_training(quarterback, book, 1, 0.0), 2)

    book, path, seeds = load_playbook("paper"), folder / "quarterback", []
    for variant in saving.VARIANTS.values():
        drill(quarterback := variant(), prepare_training(quarterback, book, 1, 0.0), 3)
        saving.save(quarterback, path)
        seeds.append(path.read_bytes())
    return files(chance, path, seeds, read, AgentError, damaged_stream)
