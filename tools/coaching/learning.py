"""Learning from game logs, and the account of what was learned."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from touchline.clients.coach.lesson import Lesson, Profile, learn
from touchline.clients.coach.phrases import Section, as_text
from touchline.clients.coach.techniques import TECHNIQUES
from touchline.clients.coach.training_data import TeamData, TooLittleData, joined, match_data_of
from touchline.protocol.logs.reader import read_soccer_log
from touchline.protocol.names import NO_TEAM
from touchline.tools.logs.copies import Fingerprint, find_copies, fingerprint
from touchline.tools.logs.many_logs import game_logs


class _Match(NamedTuple):
    fingerprint: Fingerprint
    teams: list[TeamData]
    remarks: list[str]


def _read_match(path: Path) -> _Match:
    """Read both teams' data from a log. Play after a team lost players or went silent says little, and is left out."""
    log = read_soccer_log(path)
    remarks = [f"{path} is incomplete: {'; '.join(log.problems)}"] * (not log.complete)
    if log.team_faults:
        remarks[0] += "; only the play before that is learned from"
    match_data = match_data_of(replace(log, frames=log.frames[: min(log.team_faults.values(), default=None)]))
    teams = [match_data.team_data(side, name) for side, name in enumerate(log.teams) if name != NO_TEAM]
    return _Match(fingerprint(log), teams, remarks)


class Archive:
    """The data of every team in some logs, or folders of them, with each match once. Raises LogError."""

    def __init__(self, paths: Sequence[Path]) -> None:
        matches = [_read_match(path) for path in game_logs(paths)]
        copies = find_copies([match.fingerprint for match in matches])
        self.copies = list(copies.values())
        self.remarks = [str(copy) for copy in self.copies]
        """These sentences tell the user about copies and faults among the logs."""
        self._parts: dict[str, list[TeamData]] = {}
        for match in (match for index, match in enumerate(matches) if index not in copies):
            self.remarks += match.remarks
            for team_data in match.teams:
                self._parts.setdefault(team_data.name, []).append(team_data)

    def team_data(self, name: str) -> TeamData:
        if name not in self._parts:
            raise TooLittleData(
                f"no team is named {name!r}; these logs have {', '.join(map(repr, self._parts)) or 'none'}"
            )
        return joined(self._parts[name])

    def lesson(self, imitate: str | None, against: str | None, seed: int = 0, techniques: str = TECHNIQUES) -> Lesson:
        """Learn to play like one team and against another, or raise TooLittleData."""
        if not (imitate or against):
            teams = ", ".join(map(repr, self._parts)) or "no teams"
            raise TooLittleData(f"name a team with --imitate, --against or both; these logs have {teams}")
        model, opponent = (self.team_data(name) if name else None for name in (imitate, against))
        lesson = learn(model, opponent, seed, techniques)
        return replace(lesson, gaps=[*self.remarks, *lesson.gaps])


def advice_file(lesson: Lesson, sections: Sequence[Section], *remarks: str) -> str:
    aims = [
        f"{aim} {profile.name}, from {profile.matches} log{'s' * (profile.matches != 1)}."
        for aim, profile in (("Imitates", lesson.model), ("Plays against", lesson.opponent))
        if profile
    ]
    return as_text([" ".join(["Advice learned by Touchline. We attack towards +x.", *aims]), *remarks], sections)


def lesson_facts(lesson: Lesson) -> dict[str, Any]:
    return {
        "imitate": lesson.model and _team_facts(lesson.model),
        "against": lesson.opponent and _team_facts(lesson.opponent),
        "marks": lesson.marks,
    }


def _team_facts(profile: Profile) -> dict[str, Any]:
    homes, passing = profile.formation.homes, profile.passing
    return {
        "team": profile.name,
        "logs": profile.matches,
        "roles": profile.formation.roles,
        "homes": {shirt: [round(box.centre.real, 1), round(box.centre.imag, 1)] for shirt, box in homes.items()},
        "passes": profile.completed_passes,
        "held_out": passing and passing.held_out,
        "accuracy": passing and passing.accuracy,
        "baseline": passing and passing.baseline,
        "regions": passing and len(passing.ends),
    }
