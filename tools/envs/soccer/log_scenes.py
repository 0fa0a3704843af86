"""Makes a scene from a frame of a log."""

import math
from pathlib import Path
from typing import Any

import numpy as np

from touchline.protocol import modes
from touchline.protocol.logs.reader import LogError, SoccerLog, read_soccer_log
from touchline.protocol.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, TEAM_SIZE
from touchline.protocol.records import by_key
from touchline.tools.envs.soccer.episode_plan import SIDES

_CAN_START = modes.IS_RESTART | (np.arange(len(modes.NAMES)) == modes.PLAY_ON)
MODES = tuple(name for name, can_start in zip(modes.NAMES, _CAN_START, strict=True) if can_start)


def scene_from_log(log: str | Path | SoccerLog, cycle: int) -> dict[str, Any]:
    """Return the ball, the players and the play mode at a cycle of a log, as a scenario or as `reset`'s options.

    During a stoppage it takes the restart that follows. A goalie with another shirt changes shirts with number 1.
    """
    try:
        log = log if isinstance(log, SoccerLog) else read_soccer_log(log)
    except LogError as error:
        raise ValueError(str(error)) from None
    frames = by_key(log.frames)
    found = np.flatnonzero((frames["time"] >= cycle) & _CAN_START[frames["mode"]])
    if cycle < 0 or not len(found):
        last = frames["time"][_CAN_START[frames["mode"]]].max(initial=0)
        raise ValueError(f"{log.path} has play from cycle 0 to cycle {last}, and not at cycle {cycle}")
    frame = frames[found[0]]
    mode = int(frame["mode"])
    ball = _mover(frame["ball"], 0.0)
    if mode != modes.PLAY_ON and modes.KIND[mode] != modes.GOAL_KICK:
        ball["vx"] = ball["vy"] = 0.0
    scene: dict[str, Any] = {"mode": modes.NAMES[mode], "ball": ball}
    for number, side in enumerate(SIDES):
        players = frame["players"][number * TEAM_SIZE :][:TEAM_SIZE]
        order, goalie = list(range(TEAM_SIZE)), int((players["goalie"] * players["playing"]).argmax())
        order[0], order[goalie] = goalie, 0
        # The forwards come first, since the first players are those who learn.
        shirts = [shirt for shirt in range(TEAM_SIZE, 0, -1) if players["playing"][order[shirt - 1]]]
        scene[side] = {str(shirt): _player(players[order[shirt - 1]]) for shirt in shirts}
    return scene


def _mover(thing: Any, margin: float) -> dict[str, Any]:
    """The oldest logs have no velocities, so there everything starts at rest."""
    limits = {"x": HALF_LENGTH + margin, "y": HALF_WIDTH + margin, "vx": math.inf, "vy": math.inf}
    return {name: float(np.clip(np.nan_to_num(float(thing[name])), -most, most)) for name, most in limits.items()}


def _player(player: Any) -> dict[str, Any]:
    known = {name: float(player[name]) for name in ("body", "stamina") if not math.isnan(player[name])}
    return _mover(player, MARGIN) | known | {"origin": "pitch", "playing": True}
