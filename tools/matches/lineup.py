"""A side of a match: a bundled style, a team file, a user's classes, or a command that starts an outside team."""

import hashlib
import inspect
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from touchline import grammar
from touchline.clients.coach import BasicCoach
from touchline.clients.coach.techniques import read_techniques
from touchline.clients.player.style import Style, load_style, nearest_style, style_names
from touchline.clients.sdk import AgentError, Coach, RecordPlayer, load_agent
from touchline.protocol.files import UnreadableFile, read_text
from touchline.protocol.names import MAX_TEAM_NAME
from touchline.protocol.pitch import TEAM_SIZE

# A class, or its name as "module:Class".
AgentClass: TypeAlias = str | type[Any]

SHIRTS = range(1, TEAM_SIZE + 1)
COACH = 0  # in place of a shirt
_CLASS_NAME = re.compile(r"[\w.]+:\w+")


class LineupError(ValueError):
    """A side that cannot be played as given."""


@dataclass(frozen=True)
class Lineup:
    """Make one with `lineup`."""

    source: str  # what was asked for
    name: str  # empty for an outside team, which names itself
    style: Style | None = None
    players: Mapping[int, type[RecordPlayer]] = field(default_factory=dict)  # by shirt; the rest play the style
    coach: type[Coach] | None = None
    advice_file: Path | None = None
    advice: tuple[grammar.Message, ...] = ()
    techniques: str = ""  # that the bundled coach applies during the match
    coach_command: str = ""  # starts an outside coach

    @property
    def command(self) -> str | None:
        return None if self.name else self.source

    @property
    def commands(self) -> list[str]:
        """Those that start outside programs, which need sockets."""
        return [command for command in (self.command, self.coach_command) if command]

    @property
    def is_coached(self) -> bool:
        return bool(self.coach or self.coach_command or self.advice or self.techniques)

    def make_player(self, shirt: int) -> RecordPlayer:
        if shirt in self.players:
            return self.players[shirt]()
        from touchline.clients.player.agent import BundledPlayer  # Numba is slow to import, and not always needed

        assert self.style
        return BundledPlayer(self.style)

    def make_coach(self) -> Coach:
        if self.coach:
            return self.coach()
        from touchline.clients.player.player_types import choose_types

        chooser = partial(choose_types, self.style) if self.style else None
        if not self.techniques:
            return BasicCoach(chooser, self.advice)
        from touchline.clients.coach.online import OnlineCoach

        return OnlineCoach(chooser, self.advice, self.techniques)

    def warm_up(self) -> None:
        if self.style and len(self.players) < TEAM_SIZE:
            from touchline.clients.player.agent import warm_up

            warm_up()


def lineup(
    source: "str | Path | Style | type[RecordPlayer] | Lineup",
    *,
    name: str | None = None,
    players: Mapping[int, AgentClass] | None = None,
    coach: AgentClass | None = None,
    advice: str | Path | None = None,
    techniques: str | None = None,
) -> Lineup:
    """A side from a style's name, a team file, a player class for all shirts, or a start command.

    `players` puts other classes in some shirts, and `coach` is a class or a start command. Otherwise the bundled coach
    sends the file `advice`, and applies `techniques`, such as "FSRM", during the match.
    """
    try:
        side = source if isinstance(source, Lineup) else _resolve(source)
        if side.command and (name or players):
            raise LineupError(f"an outside team brings its own name and players: {side.command}")
        if coach and (advice or techniques):
            raise LineupError(
                "advice and techniques are the bundled coach's, so they cannot go with a coach of your own"
            )
        if wrong := [shirt for shirt in players or () if shirt not in SHIRTS]:
            raise LineupError(f"a shirt is from 1 to {TEAM_SIZE}, not {wrong[0]}")
        chosen = {shirt: agent_class(player, RecordPlayer) for shirt, player in (players or {}).items()}
        side = replace(side, name=name or side.name, players={**side.players, **chosen})
        if isinstance(coach, str) and _is_command(coach):
            side = replace(side, coach_command=coach)
        elif coach:
            side = replace(side, coach=agent_class(coach, Coach))
        if techniques:
            side = replace(side, techniques=read_techniques(techniques))
    except (AgentError, ValueError) as error:
        raise LineupError(str(error)) from None
    return replace(side, advice_file=Path(advice), advice=tuple(read_advice_file(Path(advice)))) if advice else side


def named_apart(sides: Sequence[Lineup]) -> list[Lineup]:
    left, right = sides
    if right.name and right.name == left.name:
        stem = right.name[: MAX_TEAM_NAME - 1]
        right = replace(right, name=stem + ("2" if stem + "2" != left.name else "3"))
    return [left, right]


def fingerprint(*sides: Lineup) -> str:
    """A team file, advice file or class that was edited between runs makes another side."""
    digest = hashlib.sha256()
    for side in sides:
        digest.update(repr((side.style, side.advice, side.commands)).encode())
        for agent in filter(None, [side.coach, *side.players.values()]):
            source = getattr(inspect.getmodule(agent), "__file__", None)
            digest.update(Path(source).read_bytes() if source else b"")
    return digest.hexdigest()[:16]


def agent_class(named: AgentClass, kind: type[Any]) -> type[Any]:
    if isinstance(named, str):
        return load_agent(named, kind)
    if not (isinstance(named, type) and issubclass(named, kind)):
        raise LineupError(f"{named!r} is not a subclass of {kind.__name__}")
    return named


def class_name(agent: type[Any]) -> str:
    return f"{agent.__module__}:{agent.__qualname__}"


def is_class_name(text: str) -> bool:
    return bool(_CLASS_NAME.fullmatch(text))


def agent_seed(team_seed: int, shirt: int) -> int:
    """Each agent's own, from its team's."""
    return int(np.random.SeedSequence([team_seed, shirt]).generate_state(1)[0])


def read_advice_file(path: Path) -> list[grammar.Message]:
    try:
        return grammar.read_advice(read_text(path, grammar.MAX_FILE_CHARACTERS))
    except grammar.ClangError as error:
        raise LineupError(f"{path}, {error}") from None
    except UnreadableFile as error:
        raise LineupError(str(error)) from None


def _is_command(text: str) -> bool:
    return len(text.split()) > 1 or bool(shutil.which(text))


def _resolve(source: "str | Path | Style | type[RecordPlayer]") -> Lineup:
    if isinstance(source, Style):
        return Lineup(source.name, source.name, source)
    if isinstance(source, type) or is_class_name(str(source)):
        player = agent_class(source if isinstance(source, type) else str(source), RecordPlayer)
        name = re.sub(r"\W", "_", player.__name__, flags=re.ASCII)[:MAX_TEAM_NAME]
        return Lineup(class_name(player), name, players=dict.fromkeys(SHIRTS, player))
    text = str(source)
    is_team_file = text.lower().endswith(".toml") and (Path(text).exists() or " " not in text)
    if text.lower() in style_names() or is_team_file:
        try:
            style = load_style(text)
        except ValueError as error:
            raise LineupError(str(error)) from None
        return Lineup(text, style.name, style)
    if _is_command(text):
        return Lineup(text, "")
    nearest = nearest_style(text)
    raise LineupError(
        f"{text!r} is not a style, a .toml team file, a module:Class or a program; the nearest style is {nearest}"
    )
