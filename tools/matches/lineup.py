"""A side of a match: a bundled style, a team file, a user's classes, or a command that starts an outside team."""

import re
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np

from touchline import grammar
from touchline.clients.coach import BasicCoach
from touchline.clients.coach.assistant import AssistedCoach
from touchline.clients.coach.techniques import read_techniques
from touchline.clients.player.style import Style, load_style, nearest_style, style_names
from touchline.clients.sdk import AgentError, Coach, RecordPlayer, load_agent
from touchline.protocol.files import UnreadableFile, read_text
from touchline.protocol.logs.trace_format import TraceWriter
from touchline.protocol.pitch import TEAM_SIZE
from touchline.tools.matches.naming import as_name, file_team_name, numbered, split_name
from touchline.tools.runtime.compile_notice import announce

# An agent is given as a class, or by its name as "module:Class".
AgentClass: TypeAlias = str | type[Any]

SHIRTS = range(1, TEAM_SIZE + 1)
COACH = 0  # This stands in place of a shirt for the coach.
_CLASS_NAME = re.compile(r"[\w.]+:\w+")


class LineupError(ValueError):
    """A side that cannot be played as given."""


@dataclass(frozen=True)
class Lineup:
    """One side of a match, with its players and its coach. Make one with `lineup`."""

    source: str  # This is what the user typed for the side.
    name: str  # This is empty for an outside team, which names itself.
    style: Style | None = None
    players: Mapping[int, type[RecordPlayer]] = field(default_factory=dict)  # Other shirts play the style.
    coach: type[Coach] | None = None
    advice_file: Path | None = None
    advice: tuple[grammar.Message, ...] = ()
    techniques: str = ""  # The bundled coach applies these during the match.
    coach_command: str = ""  # This starts an outside coach.
    given_name: str = ""  # The user gave this name, as NAME=SIDE.

    @property
    def label(self) -> str:
        """What tables and reports call this side."""
        return self.given_name or self.source

    @property
    def as_typed(self) -> str:
        return f"{self.given_name}={self.source}" if self.given_name else self.source

    @property
    def command(self) -> str | None:
        return None if self.name else self.source

    @property
    def commands(self) -> list[str]:
        """The commands that start this side's outside programs, which need sockets."""
        return [command for command in (self.command, self.coach_command) if command]

    @property
    def is_coached(self) -> bool:
        return bool(self.coach or self.coach_command or self.advice or self.techniques)

    @property
    def is_bundled_style(self) -> bool:
        return self.source.lower() in style_names() and self.style == load_style(self.source)

    @property
    def is_team_file(self) -> bool:
        return self.style is not None and self.source.lower().endswith(".toml")

    @property
    def alias(self) -> str:
        """A name from the team's file or module, for when its opponent has the same name."""
        if self.given_name:
            return self.given_name
        if self.is_team_file:
            return as_name(Path(self.source).stem)
        return as_name(self.source.partition(":")[0].rpartition(".")[2]) if is_class_name(self.source) else self.name

    @property
    def classes(self) -> list[type[Any]]:
        """The user's own classes in this side."""
        return list(dict.fromkeys(filter(None, [self.coach, *self.players.values()])))

    def flags(self, prefix: str = "") -> list[str]:
        """Return what `touchline match` needs besides the source to make this side. The right's prefix is "right-"."""
        players = {shirt: class_name(player) for shirt, player in self.players.items()}
        given = [("player", f"{shirt}={name}") for shirt, name in players.items() if name != self.source]
        given += [("coach", class_name(self.coach) if self.coach else self.coach_command)]
        given += [("advice", str(self.advice_file or "")), ("techniques", self.techniques)]
        return [f"--{prefix}{flag}={value}" for flag, value in given if value]

    def make_player(self, shirt: int, trace: TraceWriter | None = None) -> RecordPlayer:
        if trace:
            return self._make_traced_player(shirt, trace)
        if shirt in self.players:
            player: Any = self.players[shirt]()
            if is_skilled(type(player)):
                player.team_style = self.style
            return cast(RecordPlayer, player)
        from touchline.clients.player.agent import BundledPlayer  # Not every side needs Numba, which is slow.

        assert self.style
        return BundledPlayer(self.style)

    def _make_traced_player(self, shirt: int, trace: TraceWriter) -> RecordPlayer:
        from touchline.clients.player.skilled import PlainPlayer
        from touchline.clients.player.tracer import Tracer

        own = self.players.get(shirt)
        player: Any = (own or PlainPlayer)()
        player.team_style, player._tracer = self.style, Tracer(trace, class_name(own) if own else "bundled")
        return cast(RecordPlayer, player)

    def make_coach(self) -> Coach:
        chooser = self.type_chooser()
        if self.coach:
            return AssistedCoach(self.coach(), chooser) if chooser else self.coach()
        if not self.techniques:
            return BasicCoach(chooser, self.advice)
        from touchline.clients.coach.online import OnlineCoach

        return OnlineCoach(chooser, self.advice, self.techniques)

    def type_chooser(self) -> Callable[[Any], list[int]] | None:
        """Return the function from the parameters to the style's player types. A side with no style has none."""
        if not self.style:
            return None
        from touchline.clients.player.player_types import choose_types

        return partial(choose_types, self.style)

    @property
    def has_bundled_players(self) -> bool:
        return self.style is not None and len(self.players) < TEAM_SIZE

    def warm_up_skills(self) -> None:
        """Load the kernels of this side's SkilledPlayers, so that the processes which are forked later share them."""
        if any(map(is_skilled, self.players.values())):
            self.load_skills()

    @staticmethod
    def load_skills() -> None:
        from touchline.clients.player import entry_points, mind_access
        from touchline.protocol.jit import is_cached

        if not is_cached(entry_points.end_turn):
            announce()
        mind_access.warm_up()

    def warm_up(self) -> None:
        self.warm_up_skills()
        if self.has_bundled_players:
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
    """Make a side from a style's name, a team file, a player class for all shirts, or a start command.

    Text may begin with a name for the side, as in "new=mine.toml".
    `players` puts other classes in some shirts, and `coach` is a class or a start command. Otherwise the bundled coach
    sends the file `advice`, and applies `techniques`, such as "FSRM", during the match.
    """
    try:
        given_name, source = split_name(source) if isinstance(source, str) else ("", source)
        side = source if isinstance(source, Lineup) else _resolve(source)
        if given_name:
            side = replace(side, given_name=given_name, name=side.name and given_name)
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
    """Tell apart two teams with one name, in a way that gives each the same name when they change sides."""
    left, right = sides
    if not left.name or left.name != right.name:
        return [left, right]
    renamed = [replace(side, name=side.alias) for side in sides]
    if renamed[0].name != renamed[1].name:
        return renamed
    plainer = min(sides, key=lambda side: (len(side.flags()), side.source, side.flags(), repr(side.style)))
    return (
        [left, replace(right, name=numbered(right.name))]
        if plainer is left
        else [replace(left, name=numbered(left.name)), right]
    )


def is_skilled(player: type[Any]) -> bool:
    """Return whether a class extends SkilledPlayer. If one does, that module has been imported already."""
    module = sys.modules.get("touchline.clients.player.skilled")
    return module is not None and issubclass(player, module.SkilledPlayer)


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
    """Derive one agent's seed from its team's."""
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
        style = player.loaded_style() if is_skilled(player) else None
        return Lineup(class_name(player), as_name(player.__name__), style, players=dict.fromkeys(SHIRTS, player))
    text = str(source)
    is_team_file = text.lower().endswith(".toml") and (Path(text).exists() or " " not in text)
    if is_team_file and not Path(text).exists():
        raise LineupError(f"there is no team file {text!r}; `touchline teams balanced` prints one to start from")
    if text.lower() in style_names() or is_team_file:
        try:
            style = load_style(text)
        except ValueError as error:
            raise LineupError(str(error)) from None
        return Lineup(text, file_team_name(Path(text), style.name) if is_team_file else style.name, style)
    if _is_command(text):
        return Lineup(text, "")
    if text.lower().endswith(".py"):
        load_agent(text, RecordPlayer)  # This raises the error that suggests module:Class.
    if "/" in text:
        raise LineupError(f"{text!r} is not an executable file" if Path(text).exists() else f"{text!r} does not exist")
    nearest = nearest_style(text)
    raise LineupError(
        f"{text!r} is not a style, a .toml team file, a module:Class or a program; the nearest style is {nearest}"
    )
