"""Who hears which player: range, capacity, attention and ears."""

import numpy as np

from touchline.protocol import percepts
from touchline.protocol.chance import below
from touchline.protocol.commands import EAR_COMPLETE, EAR_PARTIAL
from touchline.protocol.jit import kernel
from touchline.protocol.motion import DEGREES, heading, length, wrap
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.percepts import Percept
from touchline.protocol.pitch import PLAYERS
from touchline.server.soccer.state import Match, Player

# Clients before this version hear at once, without attention or ears, and do not learn who spoke.
ATTENTIVE_VERSION = 8
_ROUNDING_VERSION = 7  # Only this version's heard directions are rounded. The others' are truncated.


@kernel
def speak(match: Match) -> None:
    """Utter what was said this cycle, to those in range before anyone moves."""
    for index in range(PLAYERS):
        voice, speaker = match.voices[index], match.players[index]
        voice.count, voice.pending, voice.relayed, voice.audience = voice.pending, 0, 0, 0
        for other in range(PLAYERS if voice.count else 0):
            listener = match.players[other]
            if other != index and length(listener.x - speaker.x, listener.y - speaker.y) <= match.params.audio_cut_dist:
                voice.audience |= 1 << other


@kernel
def listen(match: Match, index: int, percept: Percept) -> None:
    """Fill in what a player hears while its capacity lasts.

    It hears itself first, then the player that it attends to, and then the others in a random order.
    """
    listener, queue, waiting = match.players[index], match.turn_order, 0
    percept.heard_count = 0
    for number in range(match.voices[index].count):
        _note(match, percept, index, index, number, True)
    for speaker in range(PLAYERS):
        if match.voices[speaker].audience >> index & 1:
            if speaker == listener.attention:
                _hear(match, percept, index, speaker)
            elif listener.ear[match.players[speaker].side] or listener.version < ATTENTIVE_VERSION:
                queue[waiting] = speaker
                waiting += 1
    while waiting:
        pick = below(listener.senses, waiting)
        _hear(match, percept, index, queue[pick])
        waiting -= 1
        queue[pick] = queue[waiting]


@kernel
def regain_capacity(params: Parameters, player: Player) -> None:
    """Give a player one cycle's worth of hearing capacity."""
    for side in range(2):
        player.hearing[side] = min(player.hearing[side] + params.hear_inc, params.hear_max)


@kernel
def _hear(match: Match, percept: Percept, index: int, speaker: int) -> None:
    listener, side = match.players[index], match.players[speaker].side
    ear = listener.ear[side] if listener.version >= ATTENTIVE_VERSION else EAR_COMPLETE
    for number in range(match.voices[speaker].count):
        if listener.hearing[side] < match.params.hear_decay:
            if ear & EAR_PARTIAL:
                _note(match, percept, index, speaker, number, False)
        elif ear & EAR_COMPLETE:
            listener.hearing[side] -= match.params.hear_decay
            _note(match, percept, index, speaker, number, True)


@kernel
def _note(match: Match, percept: Percept, index: int, speaker: int, number: int, complete: bool) -> None:
    if percept.heard_count == percepts.MAX_HEARD:
        return
    listener, talker, heard = match.players[index], match.players[speaker], percept.heard[percept.heard_count]
    percept.heard_count += 1
    heard.time, heard.complete, heard.length, heard.direction = match.time, complete, 0, np.nan
    heard.speaker, heard.shirt = percepts.OPPONENT, 0
    if talker.side == listener.side:
        heard.speaker, heard.shirt = percepts.SELF if speaker == index else percepts.TEAM_MATE, talker.shirt
    if complete:
        utterance = match.voices[speaker].utterances[number]
        heard.length = utterance.length
        for i in range(utterance.length):
            heard.text[i] = utterance.text[i]
        if speaker != index:
            direction = wrap(heading(talker.x - listener.x, talker.y - listener.y) - listener.body) * DEGREES
            heard.direction = np.rint(direction) if listener.version == _ROUNDING_VERSION else np.trunc(direction)
