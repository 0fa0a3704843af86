"""The box score of whole football games: each team's totals, from the downs in the logs."""

from collections import Counter
from collections.abc import Mapping

from touchline.protocol.football.game import DOWNS
from touchline.protocol.football.terms import NOBODY, QB
from touchline.protocol.logs.football import FootballLog
from touchline.protocol.records import by_key

ROWS = (
    *("games", "wins", "draws", "losses", "points", "drives", "first_downs", "plays", "total_yards"),
    *("passes", "completions", "passing_yards", "runs", "running_yards", "sacks", "sack_yards"),
    *("third_downs", "third_downs_made", "fourth_downs", "fourth_downs_made", "touchdowns"),
    *("field_goal_attempts", "field_goals", "punts", "interceptions", "fumbles", "safeties_conceded"),
    *("possession_seconds", "missed_calls"),
)

_COUNTED_ENDINGS = {"touchdown": "touchdowns", "field_goal": "field_goals", "punt": "punts"}
_COUNTED_ENDINGS |= {"interception": "interceptions", "fumble": "fumbles", "safety": "safeties_conceded"}
_LATE_DOWNS = {DOWNS - 1: "third_downs", DOWNS: "fourth_downs"}


def box_score(log: FootballLog) -> dict[str, Counter[str]]:
    """Return each team's totals in one game, by its name. A faulty game has no winner."""
    totals = [Counter({"games": 1}), Counter({"games": 1})]
    last_frames = {int(log.frames["play"][end - 1]): by_key(log.frames)[int(end) - 1] for end in log.starts[1:]}
    for down, following in zip(log.downs, [*log.downs[1:], None], strict=False):
        now, team = down.situation, totals[down.situation.side]
        if following and following.situation.half == now.half:
            team["possession_seconds"] += now.clock - following.situation.clock
        elif following or down.is_last:
            team["possession_seconds"] += now.clock
        team["drives"] += bool(down.ending)
        team["field_goal_attempts"] += down.outcome.endswith("field_goal")
        if down.ending in _COUNTED_ENDINGS:
            team[_COUNTED_ENDINGS[down.ending]] += 1
        for side in down.missed_calls:
            totals[side]["missed_calls"] += 1
        if (last := last_frames.get(down.play)) is None:
            continue
        is_made = down.yards >= now.distance
        team.update(plays=1, total_yards=down.yards, first_downs=int(is_made))
        if now.down in _LATE_DOWNS:
            team.update({_LATE_DOWNS[now.down]: 1, f"{_LATE_DOWNS[now.down]}_made": int(is_made)})
        if last["receiver"] != NOBODY:
            team.update(passes=1, completions=int(last["carrier"] != NOBODY), passing_yards=down.yards)
        elif last["carrier"] == QB and last["ball"][0] < now.line:
            team.update(sacks=1, sack_yards=down.yards)
        else:
            team.update(runs=1, running_yards=down.yards)
    for side, team in enumerate(totals):
        team["points"], against = log.score[side], log.score[1 - side]
        if not log.faults:
            team["wins" if team["points"] > against else "losses" if team["points"] < against else "draws"] += 1
    return dict(zip(log.header["teams"], totals, strict=True))


def report(teams: Mapping[str, Counter[str]]) -> dict[str, dict[str, int]]:
    """Return the totals as plain data, with every row."""
    return {name: {row: totals[row] for row in ROWS} for name, totals in teams.items()}
