"""Describes a log in a few values. Each kind has `format`, `left`, `right`, `score`, `frames` and `complete`."""

from typing import Any

import numpy as np

from touchline.protocol.logs.arrays import moments
from touchline.protocol.logs.reader import CommandLog, FootballLog, Log, Trace
from touchline.tools.runtime.terminal import printable

_COUNTS = {"frames": "frames", "cycles": "cycles", "lines": "lines", "advice": "messages of advice"}
_COUNTS |= {name: name for name in ("turns", "notes", "shapes")} | {"dropped": "notes and shapes dropped"}


def describe(log: Log) -> dict[str, Any]:
    """Return the facts about a log that `touchline log info --json` prints."""
    facts: dict[str, Any] = {"file": str(log.path), "format": log.format, "gzip": log.compressed}
    if isinstance(log, Trace):
        return facts | _describe_trace(log)
    if isinstance(log, FootballLog):
        facts |= {"left": "offence", "right": "defence", "score": None, "frames": len(log.frames)}
        facts |= {"plays": len(log.results), "playbook": str(log.header.get("playbook"))}
        if log.is_game:
            facts |= dict(zip(("left", "right"), log.header["teams"], strict=True)) | {"score": list(log.score)}
    elif isinstance(log, CommandLog):
        cycles = len(np.unique(moments(log.lines["time"], log.lines["stopped"])))
        facts |= {"left": log.teams[0], "right": log.teams[1], "score": list(log.score), "frames": cycles}
        facts |= {"lines": len(log.lines), "penalties": list(log.penalty_goals) if any(log.penalty_goals) else None}
    else:
        facts |= {"left": log.teams[0], "right": log.teams[1], "score": list(log.score), "frames": len(log.frames)}
        has_shootout = any(log.penalty_goals + log.penalty_misses)
        facts |= {"penalties": list(log.penalty_goals) if has_shootout else None}
        facts |= {"cycles": int(log.frames["time"][-1]) if len(log.frames) else 0, "advice": len(log.advice)}
    winner = None if log.winner is None else ("left", "right")[log.winner]
    return facts | {"winner": winner, "complete": log.complete, "problems": log.problems, "faults": log.faults}


def _describe_trace(trace: Trace) -> dict[str, Any]:
    teams, turns = {player.side: player.team for player in trace.players}, trace.turns
    facts: dict[str, Any] = {"left": teams.get(0), "right": teams.get(1), "score": None, "winner": None}
    facts |= {"players": {player.name: player.agent for player in trace.players}}
    facts |= {"frames": len(np.unique(moments(turns["time"], turns["stopped"]))), "turns": len(turns)}
    facts |= {"notes": len(trace.notes.turn), "shapes": len(trace.shapes.turn), "dropped": int(turns["dropped"].sum())}
    return facts | {"complete": trace.complete, "problems": trace.problems, "faults": []}


def headline(facts: dict[str, Any]) -> str:
    """Return a log's result in one line."""
    if "turns" in facts:
        names = {side: [name for name in facts["players"] if name[0] == side[0]] for side in ("left", "right")}
        teams = [f"{', '.join(players)} of {facts[side]}" for side, players in names.items() if players]
        return f"a trace of {' and '.join(teams) or 'nobody'}"
    if facts["score"] is None:
        return f"{facts['plays']} plays of football, from the playbook {facts['playbook']}"
    penalties = ", {} - {} on penalties".format(*facts["penalties"]) if facts.get("penalties") else ""
    line = "{} {} - {} {}{}".format(facts["left"], *facts["score"], facts["right"], penalties)
    is_level = facts["score"][0] == facts["score"][1]
    return f"{line}; {facts[facts['winner']]} won" if is_level and facts["winner"] else line


def as_lines(facts: dict[str, Any]) -> list[str]:
    """Return the facts about a log as lines for the terminal."""
    counts = ", ".join(f"{facts[key]:,} {noun}" for key, noun in _COUNTS.items() if facts.get(key) or key == "frames")
    lines = [facts["file"], f"  {headline(facts)}", f"  {facts['format']}{', gzipped' * facts['gzip']}: {counts}"]
    lines.append("  complete" if facts["complete"] else f"  incomplete: {'; '.join(facts['problems'])}")
    if others := [fault for fault in facts["faults"] if fault not in facts["problems"]]:
        lines.append(f"  no result: {'; '.join(others)}")
    return [printable(line) for line in lines]
