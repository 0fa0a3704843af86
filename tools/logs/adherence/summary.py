"""The report on the advice in many logs, as data and as a table."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from touchline import grammar
from touchline.protocol.logs.reader import LogError, SoccerLog, read_soccer_log
from touchline.protocol.logs.soccer import Advice
from touchline.protocol.records import Array
from touchline.tools.logs.adherence.results import ActionReport, RuleReport
from touchline.tools.logs.adherence.tally import adherence
from touchline.tools.logs.command_logs import advice_of, early_end, find_commands
from touchline.tools.logs.copies import Fingerprint, find_copies, fingerprint
from touchline.tools.logs.many_logs import game_logs
from touchline.tools.logs.text_table import aligned
from touchline.tools.runtime.processes import map_in_order
from touchline.tools.runtime.terminal import printable

VERSION = 1

_COLUMNS = ("Rule", "Action", "Cycles", "Followed", "In", "Metres off", "Overruled")


class _Rule(NamedTuple):
    team: str
    report: RuleReport
    spans: list[list[int]]


class _Match(NamedTuple):
    fingerprint: Fingerprint
    teams: tuple[str, str]
    rules: list[_Rule]
    warnings: list[str]


def summarise(
    paths: Sequence[Path], team: str | None = None, unsent: Sequence[grammar.Message] | None = None
) -> dict[str, Any]:
    """Add up each team's rules over some logs, or folders of them. Raises LogError.

    If there is `unsent` advice, `team` is judged by that, as if it had heard it before the kick-off.
    """
    texts = None if unsent is None else list(map(grammar.to_text, unsent))
    first, *rest = [(path, team, texts) for path in game_logs(paths)]
    matches = [_read_match(*first)]  # This runs here, so that the workers start with the kernels loaded.
    matches += map_in_order(_read_match, rest, None)
    copies = find_copies([match.fingerprint for match in matches])
    matches = [match for index, match in enumerate(matches) if index not in copies]
    if team is not None and team not in (names := dict.fromkeys(name for match in matches for name in match.teams)):
        raise LogError(f"no team is named {team!r}; these logs have {', '.join(map(repr, names))}")
    rules: dict[str, dict[str, list[tuple[Path, _Rule]]]] = {}
    for match in matches:
        for rule in match.rules:
            rules.setdefault(rule.team, {}).setdefault(rule.report.name, []).append((match.fingerprint.path, rule))
    teams = {
        name: {
            "logs": len({path for parts in by_name.values() for path, _ in parts}),
            "rules": list(map(_rule_facts, by_name.values())),
        }
        for name, by_name in rules.items()
    }
    warnings = [*map(str, copies.values()), *(warning for match in matches for warning in match.warnings)]
    return {
        "version": VERSION,
        "logs": [str(m.fingerprint.path) for m in matches],
        "teams": teams,
        "warnings": warnings,
    }


def as_text(summary: dict[str, Any]) -> str:
    lines = []
    for name, team in summary["teams"].items():
        rows = [row for rule in team["rules"] for row in _rows(rule)]
        lines += [f"{name}, in {team['logs']} log{'s' * (team['logs'] != 1)}", *aligned([_COLUMNS, *rows], words=2), ""]
    return "\n".join(map(printable, lines[:-1]))


def _read_match(path: Path, team: str | None, unsent: Sequence[str] | None) -> _Match:
    log = read_soccer_log(path)
    warnings = [f"{path} is incomplete: {'; '.join(log.problems)}"] * (not log.complete)
    sides = [side for side, name in enumerate(log.teams) if team in (None, name)]
    if unsent is not None:
        advice = [Advice(0, 0, side, text) for side in sides for text in unsent]
    else:
        advice = [each for each in _delivered(log, warnings) if each.side in sides]
    found = adherence(log, advice)
    warnings += [f"in {path}, {log.teams[side]} ignored advice: {problem}" for side, problem in found.problems]
    rules = [_Rule(log.teams[each.side], each, _spans(each.frames, log.frames["time"])) for each in found.rules]
    return _Match(fingerprint(log), log.teams, rules, warnings)


def _delivered(log: SoccerLog, warnings: list[str]) -> list[Advice]:
    if any(note.text.startswith("(touchline ") for note in log.notes):
        return log.advice
    if (commands := find_commands(log)) is None:
        warnings.append(f"{log.path} has no command log (.rcl) beside it, and rcssserver keeps all advice only there")
    elif (end := early_end(log, commands)) is not None:
        warnings.append(f"{commands.path} stops at cycle {end}, so any later advice is missing")
    elif commands.damage:
        warnings.append(f"{commands.path} is damaged, so some advice may be missing")
    return advice_of(log, commands)


def _spans(frames: Array, time: Array) -> list[list[int]]:
    """Return the first and the last cycle of each unbroken run of frames."""
    firsts, lasts = frames[np.diff(frames, prepend=-2) > 1], frames[np.diff(frames, append=len(time) + 1) > 1]
    return np.stack([time[firsts], time[lasts]], axis=1).tolist()  # type: ignore[no-any-return]


def _rule_facts(parts: Sequence[tuple[Path, _Rule]]) -> dict[str, Any]:
    reports, actions = [rule.report for _, rule in parts], dict[str, ActionReport]()
    for each in (action for report in reports for action in report.actions):
        actions[each.action] = actions[each.action] + each if each.action in actions else each
    return {
        "name": reports[0].name,
        "cycles": sum(len(report.frames) for report in reports),
        "remark": "" if actions else " or ".join(dict.fromkeys(report.remark for report in reports)),
        "actions": [action.as_json() for action in actions.values()],
        "spans": {str(path): rule.spans for path, rule in parts},
    }


def _rows(rule: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    name, cycles = rule["name"], f"{rule['cycles']:,}"
    if not rule["actions"]:
        yield name, f"({rule['remark']})", cycles, "", "", "", ""
    for each in rule["actions"]:
        chances = f"{each['chances']:,} {each['unit']}{'s' * (each['chances'] != 1)}"
        judged = (f"{each['share']:.0%}", chances) if each["chances"] else ("", "no chance to judge")
        distance = "" if each["distance"] is None else f"{each['distance']:.1f}"
        yield name, each["action"], cycles, *judged, distance, f"{each['overruled']:,}" * bool(each["overruled"])
        name = cycles = ""
