"""Writes the frames of an episode as a game log."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from touchline.protocol.frames import FRAME
from touchline.protocol.logs.arrays import LOG_FRAME, copy_fields
from touchline.protocol.logs.soccer import Note, SoccerLog, Standing
from touchline.protocol.logs.writer import write_log
from touchline.protocol.records import Array, new_records
from touchline.protocol.text.monitor_messages import MESSAGE_BOARD
from touchline.server.shared.config import Settings
from touchline.server.soccer.player_types import draw_types
from touchline.tools.envs.soccer.episode_plan import SIDES


def log_of(history: Sequence[Array], settings: Settings) -> bytes:
    """Return the log of these frames, each of which is given as its bytes."""
    frames = new_records(LOG_FRAME, len(history))
    copy_fields(np.concatenate(history).view(FRAME)[:, 0], frames)
    last = frames[-1]
    standing = Standing(*(tuple(last[name].tolist()) for name in Standing._fields))
    # This note marks a log as whole.
    result = f"(result 000000000000 left_{last['score'][0]}-vs-right_{last['score'][1]})"
    notes = [Note(len(frames), int(last["time"]), MESSAGE_BOARD, result)]
    parameters = {module: settings.modules[module] for module in ("server", "player")}
    types = draw_types(settings.values)
    log = SoccerLog(
        Path(),
        "",
        False,
        SIDES,
        *standing,
        frames,
        parameters,
        types,
        notes,
        tiles=[],
        toss_winner=None,
        damage=[],
    )
    return b"".join(write_log(log, settings.server["game_log_version"]))
