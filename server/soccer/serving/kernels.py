"""The engine's entry points for Python. Each takes arrays, which Numba accepts far faster than single records."""

from touchline.protocol import modes
from touchline.protocol.commands import COMMANDS, Commands
from touchline.protocol.frames import FRAME, Frame
from touchline.protocol.jit import kernel
from touchline.protocol.percepts import PERCEPT, YELLOW, Percept
from touchline.protocol.pitch import PLAYERS
from touchline.protocol.records import Records, new_records
from touchline.protocol.text import command_parser
from touchline.protocol.text.command_parser import Parser
from touchline.protocol.text.templates import Template
from touchline.server.soccer import body_commands, engine, halves, intake, roster, senses, snapshot, stamina, vision
from touchline.server.soccer.interventions import drop_ball, free_kick, move_player
from touchline.server.soccer.setup import new_match
from touchline.server.soccer.state import Match
from touchline.server.soccer.whistle import change_mode

# Bits that `submit_text` adds to those of `intake.submit`.
MISTAKE = 1 << 8
STRANGER = 1 << 9


@kernel
def advance(matches: Records[Match], percepts: Records[Percept]) -> None:
    engine.advance(matches[0], percepts)


@kernel
def capture(matches: Records[Match], frames: Records[Frame]) -> None:
    snapshot.capture(matches[0], frames[0])


@kernel
def look_if_due(matches: Records[Match], percepts: Records[Percept], index: int) -> bool:
    vision.look_if_due(matches[0], index, percepts[index])
    return bool(percepts[index].saw)


@kernel
def submit(matches: Records[Match], commands: Records[Commands], index: int) -> int:
    return intake.submit(matches[0], index, commands[0])


@kernel
def submit_text(matches: Records[Match], parsers: Records[Parser], index: int, text: bytes) -> int:
    parser = parsers[0]
    outcome = 0 if command_parser.parse(parser, text, len(text)) else MISTAKE
    return outcome | (STRANGER if parser.stranger_end else 0) | intake.submit(matches[0], index, parser.commands)


def warm_up() -> None:
    """Compile or load every kernel that a session calls, so that none of that happens while a clock runs."""
    matches, percepts, frames = new_match({}, 0), new_records(PERCEPT, PLAYERS), new_records(FRAME, 1)
    match = matches[0]
    roster.join(match, 0, 19, False)
    submit(matches, new_records(COMMANDS, 1), 0)
    submit_text(matches, new_records(command_parser.PARSER, 1), 0, b"")
    advance(matches, percepts)
    capture(matches, frames)
    look_if_due(matches, percepts, 0)
    Template("{time}", frames).text()
    senses.sense_body(match, 0, percepts[0])
    halves.kick_off(match)
    halves.full_time(match.params)
    change_mode(match, modes.PLAY_ON)
    stamina.refresh_everyone(match)
    body_commands.carry_out(match, False)
    move_player(match, 0, 0.0, 0.0)
    free_kick(match, 0, 0.0, 0.0)
    drop_ball(match, 0.0, 0.0)
    roster.substitute(match, 0, 0)
    roster.show_card(match, 0, YELLOW)
    roster.send_off(match, 0)
    roster.leave(match, 0)
